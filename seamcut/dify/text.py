"""Make text safe for a Dify knowledge base, whether the plugin or `seamcut push` sends it."""

from __future__ import annotations

import re

# The special tokens of OpenAI's encodings. Dify's OpenAI and Azure plugins raise on each.
_SPECIAL_TOKEN = re.compile(r"<(\|(?:endoftext|endofprompt|fim_(?:prefix|middle|suffix))\|)>")


def harmless(text: str) -> str:
    """Return the text at the same length, less what fails a knowledge base.

    Dify's database refuses NUL, and its API splits a plugin's reply at U+0085: each becomes a
    space. `<|endoftext|>` and its like become `[|endoftext|]`.
    """
    return _SPECIAL_TOKEN.sub(r"[\1]", text.replace("\0", " ").replace("\x85", " "))


def without_surrogates(text: str) -> str:
    """Return the text with U+FFFD for each lone surrogate, which UTF-8 cannot hold."""
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
