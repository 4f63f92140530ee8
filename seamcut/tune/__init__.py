"""Measure what a retriever finds with given chunks. Needs the extra `tune`."""

from seamcut.errors import require

require("numpy", "tune")

from seamcut.tune.embedder import load_embedder  # noqa: E402
from seamcut.tune.model_files import DEFAULT  # noqa: E402

__all__ = ["DEFAULT", "load_embedder"]
