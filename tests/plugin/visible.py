"""A referee for lost text, which shares no code with the chunker."""

import html
import re
from collections import Counter
from functools import lru_cache

from markdown_it import MarkdownIt

from tests.property.words import without_furniture

_MARKDOWN = MarkdownIt("commonmark").enable("table")
_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)\n.*?\n\1\n", re.DOTALL)
# What MkDocs hides and CommonMark shows: a comment in an admonition, a heading's attributes.
_HIDDEN = re.compile(r"<!--.*?-->|\{ ?(?:#|id=)[\w-]+ ?\}$", re.MULTILINE)
_UNSEEN = re.compile(r"<!--.*?-->|<(script|style)\b.*?</\1>|<[^>]*>", re.DOTALL)
_WORD = re.compile(r"[A-Za-zА-яЁё]+|\d+|[^\W_]")  # Chinese counts by character.


@lru_cache(maxsize=1)
def _visible(text):
    text = without_furniture(text)
    page = _MARKDOWN.render(_HIDDEN.sub("<!-- -->", _FRONT_MATTER.sub("", text)))
    return Counter(_WORD.findall(html.unescape(_UNSEEN.sub(" ", page))))


def lost_words(text, strings):
    """The words that the rendered page shows more often than the strings hold them."""
    kept = "\n".join(strings)
    # An entity is a character in prose, and stands for itself in code.
    held = Counter(_WORD.findall(kept)) | Counter(_WORD.findall(html.unescape(kept)))
    return dict(_visible(text) - held)
