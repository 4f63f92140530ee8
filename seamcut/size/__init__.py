"""Measure text as an embedding model will."""

from seamcut.size.limit import TokenLimit as TokenLimit
from seamcut.size.limit import bytes_limit as bytes_limit
from seamcut.size.limit import token_limit as token_limit
from seamcut.size.limit import with_resolved_set as with_resolved_set
from seamcut.size.sets import use_embedding_sets as use_embedding_sets
from seamcut.size.specs import named_tokenizer as named_tokenizer
