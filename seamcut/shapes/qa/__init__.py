"""Question and answer pairs from FAQ-style Markdown."""

from seamcut.shapes.qa.pairs import QAPair, chunk_qa

__all__ = ["QAPair", "chunk_qa"]
