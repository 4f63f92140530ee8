"""Measure what a retriever finds with given chunks. Needs the extra `tune`."""

from seamcut.search.embedder import load_embedder

__all__ = ["load_embedder"]
