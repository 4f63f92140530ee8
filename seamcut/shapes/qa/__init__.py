"""Cut an FAQ into pairs of a question and an answer."""

from seamcut.shapes.qa.pairs import QAPair, chunk_qa

__all__ = ["QAPair", "chunk_qa"]
