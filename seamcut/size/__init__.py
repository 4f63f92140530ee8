"""Measure text as an embedding model will."""

from seamcut.size.limit import TokenLimit, bytes_limit, token_limit, with_resolved_set
from seamcut.size.sets import use_embedding_sets
from seamcut.size.specs import named_tokenizer

__all__ = [
    "TokenLimit",
    "bytes_limit",
    "named_tokenizer",
    "token_limit",
    "use_embedding_sets",
    "with_resolved_set",
]
