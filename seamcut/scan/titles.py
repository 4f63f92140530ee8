"""Turn a heading's inline markup into the words that a reader sees."""

from __future__ import annotations

import re
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Iterator

    from markdown_it import MarkdownIt
    from markdown_it.token import Token

MAX_TITLE = 500  # Each chunk of a section repeats its title, so it must be bounded.

# An underscore between two letters or digits is never markup.
_MARKUP = re.compile(r"[`*\[<&\\{\0]|~~|_(?<![^\W_]_)|_(?![^\W_])")
# Once attributes are gone: brackets are markup only in a link, and "&" only in an entity.
_NEEDS_PARSER = re.compile(r"[`*<\\\0]|\[\[|\]\(|&(?! \w)|~~|_(?<![^\W_]_)|_(?![^\W_])")
_WORDS = r"[^\W_](?:[^`*\[\]<&\\_~]*[^\W_])?"
_ATTRIBUTES = re.compile(r"(?<=.)\\?\{(?::? ?[#.][^\W\d]|:? ?[\w-]+=|/\* ?#)[^{}]*\}$")
# Image data, permanent links and footnote marks.
_NOT_WORDS = re.compile(
    r"(?<=\()data:[^\s()]*|(?<!!)\[[¶#§🔗\u200b]?\]\([^()]{1,500}\)|\[\^[\w-]{1,40}\]"
)
_REFERENCE = re.compile(r"(?<![\w\]`])\[([^\[\]]{1,200})\]\[[\w -]{0,80}\]")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]+)\]\](?!\()")
# The commonest markup, where it cannot be anything else: code, an escape, bold, a tag, a comment.
_SIMPLE = re.compile(
    r"""`([^`]+)`(?!`)|\\([!-/:-@\[-`{-~])|<a name="[^"<>]*"></a>|<!-- [^-]* -->"""
    rf"""|\*\*({_WORDS})\*\*|</?(?:figcaption|small|span)>|<span class="[\w -]*">"""
)
_LINK = re.compile(rf"\[({_WORDS})\]\([\w./:#?=%-]+\)")
_MAY_NEED_WORK = re.compile(r"[`*\[<&\\{~_]")


@cache
def _parser() -> MarkdownIt:
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").enable("strikethrough")


def _words(tokens: list[Token]) -> Iterator[str]:
    for token in tokens:
        if token.children is not None:
            yield from _words(token.children)
        elif token.type in ("text", "text_special", "code_inline"):
            yield token.content
        elif token.type.endswith("break") or token.content.lower().startswith("<br"):
            yield " "


def shorten(title: str) -> str:
    return title if len(title) <= MAX_TITLE else title[: MAX_TITLE - 1].rstrip() + "…"


def _unmarked(source: str) -> str:
    if "[" in source:
        source = _REFERENCE.sub(r"\1", _NOT_WORDS.sub("", source))
    source = source[: 4 * MAX_TITLE]
    if source.endswith("}"):
        source = _ATTRIBUTES.sub("", source)
    if whole := _LINK.fullmatch(source):
        return whole[1]
    parts = _SIMPLE.split(source)
    if not _NEEDS_PARSER.search(" ".join(parts[::4])):
        return "".join(filter(None, parts))
    return "".join(_words(_parser().parseInline(_WIKI_LINK.sub(r"\1", source))))


def plain_title(source: str) -> str:
    is_tidy = len(source) <= MAX_TITLE and source.isprintable() and "  " not in source
    if is_tidy and not _MAY_NEED_WORK.search(source):
        return source
    if _MARKUP.search(source):
        source = _unmarked(source)
    return shorten(" ".join(source.split()))
