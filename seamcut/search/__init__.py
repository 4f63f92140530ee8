"""Rank texts for a question, by their words or by an embedding model. Needs the extra `tune`."""

from seamcut.errors import require

require("numpy", "tune")
