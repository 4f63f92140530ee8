"""Parse the strings that name a tokenizer."""

from __future__ import annotations

import re

from seamcut.config.checks import invalid, quoted
from seamcut.config.groups import TokenizerSpec
from seamcut.text import lazy_pattern

NAME_FORMS = "huggingface:NAME, tiktoken:NAME or bytes"
_NAME = lazy_pattern(r"\w[\w.-]*(/\w[\w.-]*)?", re.ASCII)


def parse_tokenizer(text: str) -> TokenizerSpec:
    """Parse a tokenizer's name. Any string of no known form is the path of a `tokenizer.json`."""
    kind, colon, name = text.strip().partition(":")
    kind = kind.lower()
    if colon and kind in ("huggingface", "tiktoken"):
        return TokenizerSpec(kind, name.strip())
    if not colon and kind == "bytes":
        return TokenizerSpec()
    if not text.strip():
        raise invalid("tokenizer", f"a tokenizer.json path, {NAME_FORMS}", quoted(text))
    return TokenizerSpec("file", text)


def named_tokenizer(text: object) -> TokenizerSpec:
    """Parse a tokenizer's name and refuse a path, for a server that keeps its files private."""
    if isinstance(text, str) and text.strip():
        spec = parse_tokenizer(text)
        if spec.kind == "bytes" or (spec.kind != "file" and _NAME.fullmatch(spec.name)):
            return spec
    raise invalid("tokenizer", f"a name, not a path: {NAME_FORMS}", quoted(text))
