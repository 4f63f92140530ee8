"""The names that `seamcut` exports. Each is stable once released.

`X as X` tells type checkers that a name is exported. `seamcut.__all__` is made from these lines.
"""

from seamcut.analysis import ContentAnalysis as ContentAnalysis
from seamcut.analysis import FencedBlock as FencedBlock
from seamcut.analysis import Header as Header
from seamcut.analysis import LatexBlock as LatexBlock
from seamcut.analysis import ListBlock as ListBlock
from seamcut.analysis import ListItem as ListItem
from seamcut.analysis import TableBlock as TableBlock
from seamcut.api import MarkdownChunker as MarkdownChunker
from seamcut.api import StreamingChunker as StreamingChunker
from seamcut.api import analyze_markdown as analyze_markdown
from seamcut.api import chunk_file as chunk_file
from seamcut.api import chunk_file_streaming as chunk_file_streaming
from seamcut.api import chunk_hierarchical as chunk_hierarchical
from seamcut.api import chunk_markdown as chunk_markdown
from seamcut.api import chunk_text as chunk_text
from seamcut.api import chunk_with_analysis as chunk_with_analysis
from seamcut.api import chunk_with_metrics as chunk_with_metrics
from seamcut.api import convert_file as convert_file
from seamcut.api import iter_chunks as iter_chunks
from seamcut.api import read_file as read_file
from seamcut.chunk import Chunk as Chunk
from seamcut.config import AdaptiveSizeConfig as AdaptiveSizeConfig
from seamcut.config import ChunkConfig as ChunkConfig
from seamcut.config import ChunkerConfig as ChunkerConfig
from seamcut.config import ChunkingMode as ChunkingMode
from seamcut.config import StreamingConfig as StreamingConfig
from seamcut.config import TableGroupingConfig as TableGroupingConfig
from seamcut.config import TokenizerSpec as TokenizerSpec
from seamcut.document import Document as Document
from seamcut.errors import LimitError as LimitError
from seamcut.errors import MissingExtraError as MissingExtraError
from seamcut.errors import UnreadableError as UnreadableError
from seamcut.results import ChunkingMetrics as ChunkingMetrics
from seamcut.results import ChunkingResult as ChunkingResult
from seamcut.results import HierarchicalChunkingResult as HierarchicalChunkingResult
from seamcut.shapes.hierarchy import HierarchyBuilder as HierarchyBuilder
from seamcut.shapes.parent_child import ParentChunk as ParentChunk
from seamcut.shapes.parent_child import chunk_parent_child as chunk_parent_child
from seamcut.shapes.qa import QAPair as QAPair
from seamcut.shapes.qa import chunk_qa as chunk_qa
from seamcut.shapes.render import render_dify_style as render_dify_style
from seamcut.shapes.render import render_inline_metadata as render_inline_metadata
from seamcut.shapes.render import render_json as render_json
from seamcut.shapes.render import render_with_embedded_overlap as render_with_embedded_overlap
from seamcut.shapes.render import render_with_prev_overlap as render_with_prev_overlap
from seamcut.size import use_embedding_sets as use_embedding_sets
from seamcut.strategies import ChunkingStrategy as ChunkingStrategy
from seamcut.strategies import detect_strategy as detect_strategy
from seamcut.strategies import get_strategy as get_strategy
from seamcut.strategies import register_strategy as register_strategy
from seamcut.version import CHUNKER_VERSION as CHUNKER_VERSION
from seamcut.version import __version__ as __version__
