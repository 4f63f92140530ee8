"""Define the kinds of seam: how good each can be, how it is found, and how it is judged."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable

from seamcut.cut import ranks, sentences
from seamcut.cut.seams import SeamKind, Seams
from seamcut.cut.window import Window
from seamcut.scan.lists import is_wrapped_item
from seamcut.scan.syntax import ITEM_INITIALS, ITEM_MARK
from seamcut.text import lazy_pattern

Finder = Callable[[Seams, Window, int, int], list[int]]


def _starts(pattern: str, slack: int = 16) -> Finder:
    """Find seams where a pattern starts. It may look `slack` characters past them."""
    seam = lazy_pattern(pattern, re.M)

    def find(seams: Seams, window: Window, low: int, high: int) -> list[int]:
        matches = seam.finditer(seams.text, low, high + slack)
        return [cut for match in matches if (cut := match.start()) <= high]

    return find


def _ends(pattern_for: Callable[[bool], re.Pattern[str]], back: int = 0) -> Finder:
    """Find seams where a pattern ends. `pattern_for` is told whether all the text is ASCII."""

    def find(seams: Seams, window: Window, low: int, high: int) -> list[int]:
        pattern = pattern_for(seams.text.isascii())
        matches = pattern.finditer(seams.text, max(low - 64, window.start), high + 4)
        return [cut for match in matches if low <= (cut := match.end() - back) <= high]

    return find


def _topics(seams: Seams, window: Window, low: int, high: int) -> list[int]:
    topics = seams.outline.topics
    return topics[bisect_left(topics, low) : bisect_right(topics, high)]


def _block_edges(seams: Seams, window: Window, low: int, high: int) -> list[int]:
    """Find where a block meets its neighbour with no blank line between them."""
    text = seams.text
    edges: list[int] = []
    first = bisect_left(seams.starts, low) - 1
    last = bisect_right(seams.starts, high + 1, first, len(seams.starts) - 1)
    for block in seams.blocks[first:last]:
        before, after = block.start - 1, block.end
        is_new = low <= before <= high and not (edges and edges[-1] == before)
        if is_new and text[before - 1] != "\n" == text[before : before + 1]:
            edges.append(before)
        if low <= after <= high and text[after : after + 2] != "\n\n":
            end = text.find("\n", after, after + 80)
            if end >= 0 and not text[after:end].strip():
                edges.append(after)
    return edges


def _judge_block_edge(seams: Seams, window: Window, cut: int) -> int:
    return seams.judge_line_end(window, seams.text.index("\n", cut))


def _judge_item(seams: Seams, window: Window, cut: int) -> int:
    rank = seams.judge_line_end(window, cut)
    return ranks.LINE if rank < ranks.LINE and is_wrapped_item(seams.text, cut) else rank


def _inline_edges(seams: Seams, window: Window, low: int, high: int) -> list[int]:
    """Text without spaces may be cut beside a link, and a row of HTML beside a tag."""
    text = seams.text
    edges = (edge for edge in seams.markup_edges(window.start, high) if low <= edge <= high)
    return [e for e in edges if text[e - 1 : e + 1] == "><" or not text[e - 1 : e + 1].isascii()]


TOPICS = SeamKind(ranks.TOPIC, _topics, Seams.judge_line_end)
GAPS = SeamKind(ranks.BLOCK, _starts(r"\n\s*\n"), Seams.judge_line_end)
EDGES = SeamKind(ranks.BLOCK, _block_edges, _judge_block_edge)
# A character right after the line end lets these patterns pass over other lines at a glance.
_ITEM = rf"\n[{re.escape(ITEM_INITIALS)}](?<!\n\n.)(?<=(?={ITEM_MARK}).)"
ITEMS = SeamKind(ranks.ITEM, _starts(_ITEM), _judge_item)
_NESTED_ITEM = rf"\n[ \t>](?:[ \t>]*(?![ \t>]){ITEM_MARK}|(?<=>)[ >]*$)"
NESTED_ITEMS = SeamKind(ranks.NESTED, _starts(_NESTED_ITEM, 256), Seams.judge_line_end)
CLOSED_LINES = SeamKind(
    ranks.CLOSED_LINE, _ends(sentences.closed_line_end, 1), Seams.judge_closed_line
)
SENTENCES = SeamKind(ranks.SENTENCE, _ends(sentences.sentence_end), Seams.judge_sentence)
LINES = SeamKind(ranks.LINE, _starts(r"\n\s*"), Seams.judge_wrapped_line)
CLAUSES = SeamKind(ranks.CLAUSE, _ends(lambda _: sentences.CLAUSE_END), Seams.judge_within_line)
WORDS = SeamKind(
    ranks.WORD, _starts(r"[^\S\xa0\u2007\u202f]\s*|\u200b", 1), Seams.judge_within_line
)
INLINE_EDGES = SeamKind(ranks.WORD, _inline_edges, Seams.judge_word)

BETWEEN_BLOCKS = (GAPS, EDGES, ITEMS, NESTED_ITEMS)
_SENTENCE_OR_BLOCK = (*BETWEEN_BLOCKS, SENTENCES)


def _find_any(seams: Seams, window: Window, low: int, high: int) -> list[int]:
    found = (kind.find(seams, window, low, high) for kind in _SENTENCE_OR_BLOCK)
    return sorted({cut for cuts in found for cut in cuts})


def _judge_any(seams: Seams, window: Window, cut: int) -> int:
    kinds = (kind for kind in _SENTENCE_OR_BLOCK if kind.find(seams, window, cut, cut))
    rank = min(
        (max(kind.rank, kind.judge(seams, window, cut)) for kind in kinds), default=ranks.LINE
    )
    if rank == ranks.DOUBTFUL_SENTENCE:
        return ranks.DEEP
    return ranks.BLOCK if rank < ranks.DOUBTFUL_SENTENCE else rank


# For strategies to which the end of a sentence is as good as the end of a block.
SENTENCE_OR_BLOCK = SeamKind(ranks.BLOCK, _find_any, _judge_any)
