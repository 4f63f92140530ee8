"""Every word that a reader sees is embedded with its chunk, in order.

markdown-it-py says what is seen. The stretches in which the scanner departs from it by design are
passed over, and so is what `_MAY_GO` names.
"""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from seamcut import Chunk, chunk_parent_child, chunk_qa
from tests.property import furniture, referee
from tests.property.cases import Case, with_lf

_PARSER = MarkdownIt("commonmark", {"maxNesting": 250}).enable("table").disable("text_join")
_IS_SAFE_LINK = _PARSER.validateLink  # CommonMark itself takes a script for a link's target too.
_PARSER.validateLink = lambda target: target.startswith("javascript:") or _IS_SAFE_LINK(target)
_WORD = re.compile(r"[一-鿿]|[^\W_一-鿿]+")  # Chinese counts by character.
_NOT_SHOWN = re.compile(r"<!(?=--).*?-->|<(script|style)\b.*?</\1>|<[^<>]*>|&#?\w+;", re.S | re.I)
_TARGET = re.compile(r"\]\([^\n]*\)|\]\[[^\]]*\]|\[[^\]]*\]:.*")
_BASE64 = r"data:[\w.+/;=-]*;base64,(?a:[\w+/=%-]+(?:\n[\w+/=]{40,})*)"
_MAY_GO = re.compile(f"{_BASE64}|{furniture.PAGE_LINE}", re.M)
# Backticks pair up otherwise in a paragraph that a formula parts, or with a comment that holds
# another opener. Its code then counts as prose.
_PAIRED_OTHERWISE = re.compile(
    r"(?s)\A(?=.*`).*(?:(?:\A|\n)[ \t]*(?:\$\$|\\\[|\\begin)|<!--(?:(?!-->).)*<!--)"
)
_HEADING_ID = re.compile(r"\{[:/* ]*(?:[#.]|[\w-]+=)[^{}]*\}\s*$")  # "{#id}" is not CommonMark.
_BLOCK_ID = re.compile(r"\^[A-Za-z0-9-]+(?=[ \t]*$)", re.M)


class Seen(NamedTuple):
    first: int  # Lines count from 1, and both ends are included.
    last: int
    text: str


def _inline_text(token: Token) -> str:
    """No exception applies to code."""
    parts, prose = [], ""
    for child in token.children or ():
        if child.type in ("code_inline", "image"):
            inner = _inline_text(child) if child.children else child.content
            parts += [_MAY_GO.sub(" ", prose), inner]
            prose = ""
        elif child.type.endswith("break"):
            prose += "\n"
        else:
            is_text = child.type == "text" or child.info == "escape"
            prose += child.content if is_text else " "
    return " ".join([*parts, _MAY_GO.sub(" ", prose)])


def _may_pass_for_prose(lines: list[str], first: int) -> bool:
    """The scanner does not look for indented code inside a formula or an HTML table."""
    return bool(re.search(r"\$\$|\\\[|\\begin|<table", "\n".join(lines[:first])))


def _seen_in(lines: list[str], offset: int, definitions: dict) -> Iterator[Seen]:
    tokens, row = _PARSER.parse("\n".join([*lines, ""]), definitions), [0, 0]
    for before, token in zip([None, *tokens], tokens, strict=False):
        row = token.map or row
        if token.type == "inline":
            text = _inline_text(token)
            if before.type == "heading_open":
                text = _HEADING_ID.sub("", text)
            if _PAIRED_OTHERWISE.search(token.content):
                text = _MAY_GO.sub(" ", _NOT_SHOWN.sub(" ", text))
        elif token.type == "html_block" or (
            token.type == "code_block" and _may_pass_for_prose(lines, row[0])
        ):
            text = _TARGET.sub(" ", token.content) if token.type == "code_block" else token.content
            text = _MAY_GO.sub(" ", _NOT_SHOWN.sub(" ", text))
        elif token.type in ("fence", "code_block"):
            text = token.content
        else:
            continue
        yield Seen(offset + row[0] + 1, offset + row[1], text)


def _without(found: Seen, may_go: dict[int, str]) -> Seen:
    lines = (may_go.get(line, "") for line in range(found.first, found.last + 1))
    excused = set(_WORD.findall(" ".join(lines)))
    return found._replace(
        text=_WORD.sub(lambda word: word[0] * (word[0] not in excused), found.text)
    )


def seen(case: Case) -> list[Seen]:
    """The texts of the rendered page, each with the lines that it comes from."""
    text = with_lf(case.text)
    excused = [lines for _, lines in referee.departures(text)]
    may_go, text = furniture.may_go(text, case.chunks), referee.in_commonmark(text)
    if case.config.strip_obsidian_block_ids:
        text = _BLOCK_ID.sub("^", text)
    lines = text.split("\n")
    edges = [0, *(edge for lines in excused for edge in (lines.start, lines.stop)), len(lines)]
    stretches = zip(edges[::2], edges[1::2], strict=True)
    definitions = {}  # A link's label may be defined in another stretch.
    if excused:
        _PARSER.parse(text, definitions)
    texts = (found for a, b in stretches for found in _seen_in(lines[a:b], a, definitions))
    return [_without(found, may_go) for found in texts] if may_go else [*texts]


def _letters(text: str) -> str:
    return "".join(_WORD.findall(text))


def _is_cut_in_a_word(case: Case, chunks: Sequence[Chunk]) -> bool:
    edges = (edge for chunk in chunks for edge in (chunk.start_offset, chunk.end_offset))
    return any(edge and case.text[edge - 1 : edge + 1].isalnum() for edge in edges)


def are_embedded(case: Case, chunks: Sequence[Chunk]) -> None:
    texts = [_letters(chunk.text_for_embedding) for chunk in chunks]
    embedded, starts = "".join(texts), [0, *accumulate(map(len, texts))]
    first_lines, last_lines = [c.start_line for c in chunks], [c.end_line for c in chunks]
    at = 0
    for first, last, text in seen(case):
        low, high = bisect_left(last_lines, first), bisect_right(first_lines, last)
        at = max(at, starts[low])
        words = _WORD.findall(text)
        for word in "".join(words) if _is_cut_in_a_word(case, chunks[low:high]) else words:
            at = embedded.find(word, at, starts[high])
            assert at >= 0, f"{word!r}, of line {first}, is not embedded: {text[:200]!r}"
            at += len(word)


def visible_words_are_embedded(case: Case) -> None:
    are_embedded(case, case.chunks)


def children_embed_the_visible_words(case: Case) -> None:
    size = case.config.max_chunk_size
    families = chunk_parent_child(case.text, size, size // 3 + 1)
    are_embedded(Case(case.text), [child for _, children in families for child in children])


_LABELS = re.compile(r"(?i)q|a|question|answer|вопрос|ответ|[问题答案]")
_MARKUP_IN_TITLES = re.compile(r"\{[^{}]*\}\s*$|\[\^[\w-]+\]|\[\[[^\[\]|]*\||\]\[[\w -]*\]")


def spanning(text: str) -> str:
    """The header cells that span two rows. A table that renders says them once."""
    found = re.findall(r"(?m)^(\|.*)\n[|: -]+\n(\|.*)", text)
    rows = ([row.split("|") for row in pair] for pair in found)
    return " ".join(
        a for pair in rows for a, b in zip(*pair, strict=False) if a.strip() == b.strip()
    )


def pairs_hold_the_visible_words(case: Case) -> None:
    """A title may be said after the pairs under it, so the words are only counted."""
    held = _letters(" ".join(f"{pair.question} {pair.answer}" for pair in chunk_qa(case.text)))
    texts = (_MARKUP_IN_TITLES.sub(" ", found.text) for found in seen(Case(case.text)))
    shown = Counter(_WORD.findall(" ".join(texts))) - Counter(_WORD.findall(spanning(case.text)))
    for word, count in shown.items():
        assert held.count(word) >= count or _LABELS.fullmatch(word), f"{word!r} is in no pair"


CHECKS = (
    visible_words_are_embedded,
    children_embed_the_visible_words,
    pairs_hold_the_visible_words,
)
