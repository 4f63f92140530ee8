"""The names that `seamcut` exports. Each is stable once released."""

from seamcut.analysis import (
    ContentAnalysis,
    FencedBlock,
    Header,
    LatexBlock,
    ListBlock,
    ListItem,
    TableBlock,
)
from seamcut.api import (
    MarkdownChunker,
    StreamingChunker,
    analyze_markdown,
    chunk_file,
    chunk_file_streaming,
    chunk_hierarchical,
    chunk_markdown,
    chunk_text,
    chunk_with_analysis,
    chunk_with_metrics,
    iter_chunks,
)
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
from seamcut.hierarchy import HierarchyBuilder
from seamcut.parent_child import ParentChunk, chunk_parent_child
from seamcut.qa import QAPair, chunk_qa
from seamcut.render import (
    render_dify_style,
    render_inline_metadata,
    render_json,
    render_with_embedded_overlap,
    render_with_prev_overlap,
)
from seamcut.results import ChunkingMetrics, ChunkingResult
from seamcut.size import use_embedding_sets
from seamcut.strategies import detect_strategy, get_strategy, register_strategy
from seamcut.tree import HierarchicalChunkingResult
from seamcut.version import CHUNKER_VERSION, __version__

__all__ = [
    "CHUNKER_VERSION",
    "AdaptiveSizeConfig",
    "Chunk",
    "ChunkConfig",
    "ChunkerConfig",
    "ChunkingMetrics",
    "ChunkingMode",
    "ChunkingResult",
    "ChunkingStrategy",
    "ContentAnalysis",
    "FencedBlock",
    "Header",
    "HierarchicalChunkingResult",
    "HierarchyBuilder",
    "LatexBlock",
    "LimitError",
    "ListBlock",
    "ListItem",
    "MarkdownChunker",
    "MissingExtraError",
    "ParentChunk",
    "QAPair",
    "StreamingChunker",
    "StreamingConfig",
    "TableBlock",
    "TableGroupingConfig",
    "TokenizerSpec",
    "__version__",
    "analyze_markdown",
    "chunk_file",
    "chunk_file_streaming",
    "chunk_hierarchical",
    "chunk_markdown",
    "chunk_parent_child",
    "chunk_qa",
    "chunk_text",
    "chunk_with_analysis",
    "chunk_with_metrics",
    "detect_strategy",
    "get_strategy",
    "iter_chunks",
    "register_strategy",
    "render_dify_style",
    "render_inline_metadata",
    "render_json",
    "render_with_embedded_overlap",
    "render_with_prev_overlap",
    "use_embedding_sets",
]
