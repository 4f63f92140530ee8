"""Chunk Docling's documents. Nothing here imports Docling until one is met."""

from seamcut.integrations.docling.factory import ChunkerFactory, is_docling_json

__all__ = ["ChunkerFactory", "is_docling_json"]
