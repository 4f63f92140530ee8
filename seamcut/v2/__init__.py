"""The output of dify-markdown-chunker 2.1.4, byte for byte, defects included.

This package is frozen: knowledge bases hold its exact output. BASELINE.md says how that is proved.
"""

from seamcut.v2.pipeline import chunk, chunk_hierarchical, chunk_with_analysis

__all__ = ["chunk", "chunk_hierarchical", "chunk_with_analysis"]
