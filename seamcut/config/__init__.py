"""Define the settings, which are checked when they are made."""

from seamcut.config.chunker import ChunkConfig as ChunkConfig
from seamcut.config.chunker import ChunkerConfig as ChunkerConfig
from seamcut.config.groups import AdaptiveSizeConfig as AdaptiveSizeConfig
from seamcut.config.groups import StreamingConfig as StreamingConfig
from seamcut.config.groups import TableGroupingConfig as TableGroupingConfig
from seamcut.config.groups import TokenizerSpec as TokenizerSpec
from seamcut.config.settings import config_from_settings as config_from_settings
from seamcut.config.strategy_names import ChunkingMode as ChunkingMode
