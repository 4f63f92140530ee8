import subprocess
import sys

import pytest

import seamcut

PROMISED = """
    __version__ Chunk chunk_markdown chunk_text chunk_file chunk_file_streaming iter_chunks
    chunk_hierarchical chunk_with_analysis chunk_with_metrics analyze_markdown ChunkingResult
    ChunkingMetrics ContentAnalysis Header ListItem FencedBlock TableBlock LatexBlock ListBlock
    MarkdownChunker ChunkingStrategy ChunkingMode get_strategy register_strategy detect_strategy
    ChunkerConfig ChunkConfig AdaptiveSizeConfig TableGroupingConfig StreamingConfig
    render_dify_style render_with_embedded_overlap render_with_prev_overlap render_json
    render_inline_metadata HierarchyBuilder HierarchicalChunkingResult StreamingChunker
"""


def test_every_promised_name_is_exported():
    assert set(PROMISED.split()) <= set(seamcut.__all__)


def test_every_exported_name_exists():
    assert [name for name in seamcut.__all__ if not hasattr(seamcut, name)] == []
    with pytest.raises(AttributeError, match="chunk_pdf"):
        _ = seamcut.chunk_pdf


def test_chunking_loads_no_extra_and_not_the_v2_engine():
    script = "import sys, seamcut; seamcut.chunk_markdown('# A\\n\\nB.'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    heavy = {"seamcut.v2", "dify_plugin", "docling_core", "sqlalchemy", "tokenizers", "numpy"}
    heavy |= {"anydoc", "nbformat", "pypdfium2"}
    assert heavy.isdisjoint(loaded)
