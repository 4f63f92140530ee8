"""Cut documents at their seams for retrieval."""

from seamcut.chunk import Chunk
from seamcut.config import (
    AdaptiveSizeConfig,
    ChunkConfig,
    ChunkerConfig,
    ChunkingMode,
    ChunkingStrategy,
    StreamingConfig,
    TableGroupingConfig,
    TokenizerSpec,
)
from seamcut.errors import LimitError, MissingExtraError
from seamcut.render import (
    render_dify_style,
    render_inline_metadata,
    render_json,
    render_with_embedded_overlap,
    render_with_prev_overlap,
)
from seamcut.size import use_embedding_sets
from seamcut.version import CHUNKER_VERSION, __version__

__all__ = [
    "CHUNKER_VERSION",
    "AdaptiveSizeConfig",
    "Chunk",
    "ChunkConfig",
    "ChunkerConfig",
    "ChunkingMode",
    "ChunkingStrategy",
    "LimitError",
    "MissingExtraError",
    "StreamingConfig",
    "TableGroupingConfig",
    "TokenizerSpec",
    "__version__",
    "render_dify_style",
    "render_inline_metadata",
    "render_json",
    "render_with_embedded_overlap",
    "render_with_prev_overlap",
    "use_embedding_sets",
]
