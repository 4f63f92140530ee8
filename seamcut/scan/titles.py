"""Turn a title's source into the words that a reader sees, and compare titles."""

from __future__ import annotations

import re

from seamcut.scan.markup.heading_marks import ATTRIBUTES
from seamcut.scan.markup.reader import Reader
from seamcut.text import MAX_TITLE, lazy_pattern, tidy_title

_MAY_BE_MARKUP = lazy_pattern(r"[`*\[<&\\{_]")
# A title with no markup but code around names, as in "The `match` arms", and names like "max_size".
_WORDS = r"[^`*\[<&\\_]*(?:(?<=[^\W_])_(?=[^\W_])[^`*\[<&\\_]*)*"
_NAMES_IN_CODE = lazy_pattern(rf"(?:{_WORDS}`[^`\s]+`(?!`))*{_WORDS}")
_WORD = lazy_pattern(r"[^\s_.:-]+")
_DATA = lazy_pattern(r"(?<=\()data:[^\s()]*")
# Marks that the body keeps and a title drops, leaving the match's last group: backticks, comments,
# permanent links, footnote marks, components' tags, unclosed anchors, the backslash before a bar,
# and the brackets of wiki links and addresses.
_ONLY_IN_BODY = lazy_pattern(
    r"\\[`\[<]|(?P<ticks>`+)(?!`)(?:(?P<code>.+?)(?<!`)(?P=ticks)(?!`))?"
    r"|(?:<!--(?:(?!-->|<!--).)*-->|(?<!!)\[[¶#§🔗\u200b]?\]\([^()]{1,500}\)|\[\^[\w-]{1,40}\]"
    r"|<[A-Z][a-z]\w* [^<>]*/>|<a (?:id|name)=[^<>]*>(?!.*</a>)|\\(?=\|))()"
    r"|<(?P<name>[A-Z][a-z]\w*)(?: [^<>]*)?>([^<>`]*)</(?P=name)>"
    r"|\[\[(?:[^\[\]|]*\|)?([^\[\]|]+)\]\](?!\()"
    r"|<([A-Za-z][A-Za-z0-9+.-]{1,31}:[^\s<>]*|[\w.+-]+@[\w.-]+)>",
    re.S,
)
_NOT_ALNUM = bytes(code for code in range(128) if not chr(code).isalnum())
_NOT_WORD = lazy_pattern(r"[\W_]+")


def _for_title(match: re.Match[str]) -> str:
    if code := match["code"]:
        return literal(code[1:-1] if code[0] == code[-1] == " " and code.strip() else code)
    return match[match.lastindex] if match.lastindex else match[0]


def _unmarked(source: str) -> str:
    """Return what the markup reader leaves of a title."""
    source = (_DATA.sub("", source) if "(data:" in source else source)[: 4 * MAX_TITLE]
    if source.endswith("}"):
        source = ATTRIBUTES.sub("", source)
    if _NAMES_IN_CODE.fullmatch(source):
        return source.replace("`", "")
    source = f" {_ONLY_IN_BODY.sub(_for_title, source)} "  # So that no tag fills a line.
    reader = Reader(source, keeps_targets=False, is_plain=False)
    reader.read(0, len(source), "prose")
    edits = reader.edits
    # The definitions are out of sight, so "[words][label]" is a link unless it follows a name.
    for _, start, first, last, end in reader.references.uses:
        if end > last + 1 and not (source[start - 1].isalnum() or source[start - 1] in "_]"):
            edits.edges += start, first, last, end
    edges = [0, *sorted(edits.edges + reader.targets), len(source)]
    seen = (source[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    return "".join(
        part + edits.stand_ins.pop(end, "") for part, end in zip(seen, edges[1::2], strict=True)
    )


def literal(words: str) -> str:
    """Return a title's source that reads as exactly these words, whatever marks they hold."""
    return _MAY_BE_MARKUP.sub(lambda mark: f"&#{ord(mark[0])};", words)


def same_title(one: str, other: str) -> bool:
    """Say whether two titles differ only in case, or in the marks between their words."""
    return _WORD.findall(one.casefold()) == _WORD.findall(other.casefold())


def plain_title(source: str) -> str:
    if _MAY_BE_MARKUP.search(source):
        return tidy_title(_unmarked(source))
    is_tidy = len(source) <= MAX_TITLE and source.isprintable() and "  " not in source
    return source if is_tidy else tidy_title(source)


def title_key(title: str) -> str:
    """Return its letters and digits in lower case, which a header or a contents page keeps too."""
    if title.isascii():  # Bytes are filtered several times as quickly.
        return title.encode().lower().translate(None, _NOT_ALNUM).decode()
    return _NOT_WORD.sub("", title.lower())
