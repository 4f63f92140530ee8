"""Settings, checked when they are made."""

from seamcut.config.chunker import ChunkConfig, ChunkerConfig
from seamcut.config.groups import (
    AdaptiveSizeConfig,
    StreamingConfig,
    TableGroupingConfig,
    TokenizerSpec,
)
from seamcut.config.names import ChunkingMode, ChunkingStrategy
from seamcut.config.settings import config_from_settings

__all__ = [
    "AdaptiveSizeConfig",
    "ChunkConfig",
    "ChunkerConfig",
    "ChunkingMode",
    "ChunkingStrategy",
    "StreamingConfig",
    "TableGroupingConfig",
    "TokenizerSpec",
    "config_from_settings",
]
