"""Choose and load the tokenizer that a form names."""

from __future__ import annotations

import gevent

from seamcut.config import ChunkerConfig, TokenizerSpec
from seamcut.size import named_tokenizer, token_limit

TOKENIZER_SECONDS = 120


def chosen_tokenizer(name: str | None) -> TokenizerSpec | None:
    """Return the named tokenizer, or None for an empty field or `bytes`. A path is an error."""
    tokenizer = named_tokenizer(name) if name else None
    return tokenizer if tokenizer and tokenizer.kind != "bytes" else None


def load_tokenizer(config: ChunkerConfig) -> None:
    """Call this on the event loop, where a slow download holds no thread and can be stopped."""
    late = ValueError(f"the tokenizer did not load in {TOKENIZER_SECONDS} s; is there internet?")
    with gevent.Timeout(TOKENIZER_SECONDS, late):  # tiktoken would wait for ever.
        token_limit(config)
