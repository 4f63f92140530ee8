"""Choose among the encodings that carry no mark."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from charset_normalizer import from_bytes

from seamcut.source.refusal import HOW_TO_CHOOSE, refusal


def detect(blocks: Callable[[], Iterator[bytes]], fits: Callable[[str], bool], name: str) -> str:
    """The encoding of bytes that are not valid UTF-8."""
    sample = next(block for block in blocks() if not block.isascii())
    best = from_bytes(sample, cp_isolation=["cp1251", "cp1252", "gb18030", "cp932"]).best()
    if best is None or not fits(best.encoding):
        raise refusal(name, f"this is not UTF-8, and its encoding is unclear; {HOW_TO_CHOOSE}")
    return best.encoding
