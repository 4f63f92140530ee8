"""Find the token limit that a config asks for."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from seamcut.config.checks import invalid
from seamcut.config.chunker import ChunkerConfig
from seamcut.config.groups import TokenizerSpec
from seamcut.size.counters import Counter, checked_counter, count_bytes, load_counter
from seamcut.size.estimate import Estimator
from seamcut.size.sets import resolve_set
from seamcut.size.specs import parse_tokenizer

_REMEMBERED = 64  # Counts that `count_cached` keeps.
_MAX_SPECIAL = 3  # The tokens that a model may add to a text.
_COSTLY_ASCII = "q7;Z~x|0^j"  # It takes about a token a character.


@dataclass(frozen=True)
class TokenLimit:
    """Hold a limit, and the `count` of the tokens that the model sees, special ones included."""

    max_tokens: int
    count: Counter

    @cached_property
    def estimate(self) -> Estimator:
        return Estimator(self.count)

    @cached_property
    def count_cached(self) -> Counter:
        """Return `count` with a small cache, for texts that come again soon, as a context does."""
        return lru_cache(_REMEMBERED)(self.count)

    def fits(self, text: str) -> bool:
        return self.count(text) <= self.max_tokens

    @cached_property
    def _length_bounds_ascii(self) -> bool:
        """Say whether ASCII takes at most a token a character, which a user's counter may not."""
        return self.count(_COSTLY_ASCII) <= len(_COSTLY_ASCII) + _MAX_SPECIAL

    def is_within(self, text: str, share: int) -> bool:
        """Say whether `text` takes at most `share` tokens. Short ASCII needs no count."""
        is_short = text.isascii() and len(text) + _MAX_SPECIAL <= share
        return (is_short and self._length_bounds_ascii) or self.count_cached(text) <= share

    def too_small(self, character: str) -> ValueError:
        """Return the error for a piece that does not fit and cannot be cut further."""
        rule = f"at least {self.count(character)} to hold {character!r}, special tokens included"
        return invalid("max_tokens", rule, self.max_tokens)


def _tokenizer(config: ChunkerConfig) -> TokenizerSpec | Counter:
    tokenizer = config.tokenizer
    if config.embedding_set_id is not None:
        if tokenizer is not None:
            raise invalid("tokenizer", "left unset when embedding_set_id names one", tokenizer)
        return resolve_set(config.embedding_set_id)
    if tokenizer is None:
        return TokenizerSpec()
    return parse_tokenizer(tokenizer) if isinstance(tokenizer, str) else tokenizer


def with_resolved_set(config: ChunkerConfig) -> ChunkerConfig:
    """Return the same settings for another process, which lacks this one's embedding sets."""
    if config.embedding_set_id is None:
        return config
    return replace(config, tokenizer=_tokenizer(config), embedding_set_id=None)


def _max_tokens(config: ChunkerConfig, tokenizer: TokenizerSpec | Counter) -> int:
    """Return the lower of the config's limit and the model's."""
    limits = [config.max_tokens, isinstance(tokenizer, TokenizerSpec) and tokenizer.max_tokens]
    if not any(limits):
        raise invalid("max_tokens", "set in the config or in its embedding set", None)
    return min(filter(None, limits))


def bytes_limit(config: ChunkerConfig) -> TokenLimit:
    """Return the config's limit without its tokenizer: a token a byte, and three special ones."""
    return TokenLimit(
        _max_tokens(config, _tokenizer(config)), lambda text: count_bytes(text) + _MAX_SPECIAL
    )


def token_limit(config: ChunkerConfig) -> TokenLimit | None:
    """Return the config's token limit, or `None` if sizes are characters."""
    if config.max_tokens is None and config.tokenizer is None and config.embedding_set_id is None:
        return None
    tokenizer = _tokenizer(config)
    count = checked_counter(tokenizer) if callable(tokenizer) else load_counter(tokenizer)
    limit = TokenLimit(_max_tokens(config, tokenizer), count)
    if not limit.fits("a"):
        raise limit.too_small("a")
    return limit
