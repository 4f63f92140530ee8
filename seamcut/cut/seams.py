"""Find and rank the seams in one window of the text."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from typing import NamedTuple
from zlib import crc32

from seamcut.cut import bonds, prose, ranks
from seamcut.cut.binding import Binding
from seamcut.cut.bonds import BLOCK_TRAITS, BondRanks, line_traits, start_traits
from seamcut.scan.outline import HTML, Block
from seamcut.scan.syntax import LIST_MARKER

Seam = tuple[int, int]  # A rank and an offset.
NOTHING: Seam = (ranks.NO_SEAM, 0)
LATE = 0.25  # The share of a window, at its end, in which equal seams count as equally good.

_WHITESPACE = re.compile(r"\s*")


def skip_whitespace(text: str, at: int) -> int:
    return _WHITESPACE.match(text, at).end()  # type: ignore[union-attr]


def trim_end(text: str, start: int, end: int) -> int:
    return start + len(text[start:end].rstrip()) if text[end - 1].isspace() else end


class SeamKind(NamedTuple):
    rank: int  # The best that such a seam can be.
    find: Callable[[Seams, int, int], list[int]]  # Candidates from one offset through another.
    judge: Callable[[Seams, int], int]


class Seams:
    """The packer sets `start`, `stop` and `splitting` for each window."""

    def __init__(
        self,
        text: str,
        blocks: list[Block],
        bond_ranks: BondRanks,
        binding: Binding,
        inline: re.Pattern[str],
    ) -> None:
        self.text = text
        # A block at each end spares every look-up a test for the ends of the list.
        self.blocks = [Block(-1, -1, ""), *blocks, Block(len(text) + 1, len(text) + 1, "")]
        self.starts = [block.start for block in self.blocks]
        self.bond_ranks = bond_ranks
        self.binding = binding
        self.inline = inline
        self.start = self.stop = 0
        self.splitting: Block | None = None  # The one block that may be cut.
        self._inline_range = (0, 0, 0)
        self._inline_edges: list[int] = []

    def block_at(self, at: int) -> Block | None:
        """The block that a cut at `at` would split."""
        block = self.blocks[bisect_left(self.starts, at) - 1]
        return block if block.end > at else None

    def checksum(self, cut: int) -> int:
        """Orders equal seams by the text at them, so cuts fall back into step after an edit."""
        return crc32(self.text[max(cut - 24, 0) : cut + 24].encode("utf-8", "surrogatepass"))

    def best(self, kind: SeamKind, low: int, high: int, late: int) -> Seam:
        """The best seam of a kind. Of equals: by checksum from `late` on, else the last."""
        base, find, judge = kind
        cuts = find(self, low, high)
        if not cuts:
            return NOTHING
        cuts.reverse()
        if len(cuts) > 1 and cuts[1] >= late:
            count = sum(cut >= late for cut in cuts)
            cuts[:count] = sorted(cuts[:count], key=self.checksum)
        best = NOTHING
        for cut in cuts:
            rank = judge(self, cut)
            if rank <= base:
                return base, cut
            if rank < best[0]:
                best = rank, cut
        return best

    def first(self, kinds: tuple[SeamKind, ...], low: int, high: int, worst: int) -> Seam:
        """The first seam that is no worse than `worst`."""
        found = NOTHING
        for base, find, judge in kinds:
            for cut in find(self, low, high) if base <= worst else ():
                if (rank := judge(self, cut)) <= worst:
                    found, high = (max(rank, base), cut), cut - 1
                    break
        return found

    def judge_line_end(self, cut: int) -> int:
        """The rank that bonds leave to the line end at `cut`."""
        text = self.text
        index = bisect_right(self.starts, cut)
        earlier, later = self.blocks[index - 1], self.blocks[index]
        if earlier.end > cut:
            return ranks.LINE if earlier is self.splitting else ranks.NO_SEAM
        end = trim_end(text, self.start, cut)
        visible = skip_whitespace(text, cut)
        if end <= self.start or visible >= self.stop:
            return ranks.NO_SEAM
        next_line = text.rfind("\n", cut, visible) + 1
        after = start_traits(text, next_line)
        rank = ranks.SECTION
        reach = self.binding.reach
        block_follows = later.start == next_line
        if block_follows:
            after |= BLOCK_TRAITS.get(later.kind, 0)
        if earlier.end == end:
            before = BLOCK_TRAITS.get(earlier.kind, 0)
            if earlier.kind == HTML or text[earlier.start] in " \t>":
                before |= start_traits(text, text.rfind("\n", earlier.start - 1, end) + 1)
            if earlier.kind in reach and not after & bonds.HEADING:
                rank = self.binding.rank_after(earlier, visible, later)
        else:
            before = line_traits(text, text.rfind("\n", 0, end) + 1, end)
            if block_follows and later.kind in reach:
                rank = self.binding.rank_before(later, end)
            if before & (bonds.TITLE | bonds.QUESTION) and not block_follows:
                line = text[next_line : visible + 2 * bonds.MAX_QUESTION].partition("\n")[0]
                after |= line_traits(text, next_line, next_line + len(line.rstrip()))
            if before & bonds.UNFINISHED and "\f" in text[end:visible]:
                after |= bonds.PAGE
        return max(rank, self.bond_ranks[before, after])

    def judge_wrapped_line(self, cut: int) -> int:
        """A line end that may lie inside a paragraph."""
        return max(self.judge_line_end(cut), self.judge_word(cut))

    def judge_closed_line(self, cut: int) -> int:
        is_sentence = prose.sentence_rank(self.text, cut) <= ranks.DOUBTFUL_SENTENCE
        return (
            self.judge_wrapped_line(cut)
            if is_sentence
            else max(ranks.LINE, self.judge_wrapped_line(cut))
        )

    def judge_sentence(self, cut: int) -> int:
        return max(self.judge_within_line(cut), prose.sentence_rank(self.text, cut))

    def judge_within_line(self, cut: int) -> int:
        """For a seam found by punctuation or a space, which may yet be at a line's end."""
        if "\n" in self.text[cut : skip_whitespace(self.text, cut)]:
            return self.judge_wrapped_line(self.text.index("\n", cut))
        return self.judge_word(cut)

    def judge_word(self, cut: int) -> int:
        if (block := self.block_at(cut)) and block is not self.splitting:
            return ranks.NO_SEAM
        if not self.start < cut < self.stop:
            return ranks.NO_SEAM
        edges = self.inline_edges(cut)
        index = bisect_left(edges, cut)
        return ranks.INLINE if index % 2 and edges[index] != cut else ranks.SECTION

    def inline_edges(self, at: int) -> list[int]:
        """The starts and ends of the links, code spans and tags in the paragraph around `at`."""
        window, low, high = self._inline_range
        if window != self.start or not low <= at <= high:
            text = self.text
            low = max(self.start, text.rfind("\n\n", self.start, at))
            end = text.find("\n\n", at, at + prose.MAX_INLINE)
            high = end
            if end < 0:
                high, end = at + prose.MAX_INLINE // 3, at + prose.MAX_INLINE
            self._inline_range = self.start, low, high
            self._inline_edges = [e for m in self.inline.finditer(text, low, end) for e in m.span()]
        return self._inline_edges


def _starts(pattern: str, slack: int = 16) -> Callable[[Seams, int, int], list[int]]:
    """A finder for seams where a pattern starts. It may look `slack` characters past them."""
    finditer = re.compile(pattern, re.M).finditer

    def find(seams: Seams, low: int, high: int) -> list[int]:
        cuts = [match.start() for match in finditer(seams.text, low, high + slack)]
        while cuts and cuts[-1] > high:
            cuts.pop()
        return cuts

    return find


def _ends(pattern: re.Pattern[str], back: int = 0) -> Callable[[Seams, int, int], list[int]]:
    def find(seams: Seams, low: int, high: int) -> list[int]:
        matches = pattern.finditer(seams.text, max(low - 8, seams.start), high + 2)
        return [cut for match in matches if low <= (cut := match.end() - back) <= high]

    return find


def _block_edges(seams: Seams, low: int, high: int) -> list[int]:
    """Where a block meets its neighbour with no blank line between them."""
    text = seams.text
    near = seams.blocks[bisect_left(seams.starts, low) - 1 : bisect_right(seams.starts, high + 1)]
    edges = (edge for block in near for edge in (block.start - 1, block.end))
    return [
        e
        for e in edges
        if low <= e <= high and "\n\n" not in text[e - 1 : e + 2] and "\n" in text[e : e + 80]
    ]


def _judge_block_edge(seams: Seams, cut: int) -> int:
    return seams.judge_line_end(seams.text.index("\n", cut))


def _inline_edges(seams: Seams, low: int, high: int) -> list[int]:
    """Text without spaces may be cut beside a link, and a row of HTML beside a tag."""
    text = seams.text
    edges = (edge for edge in seams.inline_edges(high) if low <= edge <= high)
    return [e for e in edges if text[e - 1 : e + 1] == "><" or not text[e - 1 : e + 1].isascii()]


_GAP = r"\n[^\S\n]*\n"
_BOLD_LINE = rf"\*\*[^\n]{{1,{bonds.MAX_QUESTION}}}\*\*[ \t]*\n"
_LABELLED = rf"{_BOLD_LINE}|{bonds.QUESTION_LABEL}|{bonds.ARTICLE_LABEL}"

TOPICS = SeamKind(ranks.TOPIC, _starts(rf"\n\n(?={_LABELLED})", 256), Seams.judge_line_end)
GAPS = SeamKind(ranks.BLOCK, _starts(rf"{_GAP}\s*"), Seams.judge_line_end)
EDGES = SeamKind(ranks.BLOCK, _block_edges, _judge_block_edge)
ITEMS = SeamKind(ranks.ITEM, _starts(rf"\n(?:{LIST_MARKER}[ \t]|[•●▪])"), Seams.judge_line_end)
NESTED_ITEMS = SeamKind(
    ranks.NESTED,
    _starts(rf"\n(?:[ \t>]+{LIST_MARKER}[ \t]|>[ >]*\n)", 256),
    Seams.judge_line_end,
)
CLOSED_LINES = SeamKind(ranks.CLOSED_LINE, _ends(prose.CLOSED_LINE_END, 1), Seams.judge_closed_line)
SENTENCES = SeamKind(ranks.SENTENCE, _ends(prose.SENTENCE_END), Seams.judge_sentence)
LINES = SeamKind(ranks.LINE, _starts(r"\n\s*"), Seams.judge_wrapped_line)
CLAUSES = SeamKind(ranks.CLAUSE, _ends(prose.CLAUSE_END), Seams.judge_within_line)
WORDS = SeamKind(
    ranks.WORD, _starts(r"[^\S\xa0\u2007\u202f]\s*|\u200b", 1), Seams.judge_within_line
)
INLINE_EDGES = SeamKind(ranks.WORD, _inline_edges, Seams.judge_word)


def merged(*kinds: SeamKind) -> SeamKind:
    """One kind in which the sentence ends and better seams of several all count as equal."""

    def find(seams: Seams, low: int, high: int) -> list[int]:
        return sorted({cut for kind in kinds for cut in kind.find(seams, low, high)})

    def judge(seams: Seams, cut: int) -> int:
        rank = min(
            (max(k.rank, k.judge(seams, cut)) for k in kinds if k.find(seams, cut, cut)),
            default=ranks.LINE,
        )
        return ranks.BLOCK if rank <= ranks.DOUBTFUL_SENTENCE else rank

    return SeamKind(ranks.BLOCK, find, judge)
