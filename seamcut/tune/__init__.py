"""Measure what a retriever finds with given chunks. Needs the extra `tune`."""

from seamcut.errors import require

require("numpy", "tune")

from seamcut.tune.embedder import DEFAULT, load_embedder  # noqa: E402

__all__ = ["DEFAULT", "load_embedder"]
