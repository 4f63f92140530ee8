"""Bonds: what stands on the two sides of a line end can make it a worse place to cut."""

from __future__ import annotations

from typing import NamedTuple

from seamcut.cut import ranks
from seamcut.cut import traits as t


class Bond(NamedTuple):
    family: str  # A strategy takes some families and not others.
    before: int
    after: int
    rank: int


# The first row that fits decides.
BONDS = (
    Bond("heading", t.HEADING, t.ANY, ranks.STRONG_BOND),
    Bond("label", t.CAPTION_ABOVE | t.OPENER, t.ANY, ranks.STRONG_BOND),
    Bond("page", t.PAGE, t.ANY, ranks.STRONG_BOND),
    Bond("heading", t.ANY, t.HEADING, ranks.BLOCK),
    Bond("label", t.ANY, t.CAPTION_BELOW | t.CLOSER | t.ANSWER, ranks.STRONG_BOND),
    Bond("label", t.TABLE | t.IMAGE, t.NOTE, ranks.SOFT_BOND),
    Bond("label", t.IMAGE, t.IMAGE, ranks.NESTED),
    Bond("page", t.UNFINISHED, t.PAGE, ranks.WORD),
    Bond("page", t.IMAGE, t.PAGE, ranks.DEEP),  # Its caption may be on the next page.
    Bond("label", t.COMMENT, t.COMMENT, ranks.SOFT_BOND),
    Bond("label", t.COMMENT, t.ANY, ranks.DEEP),
    Bond("nesting", t.ITEM | t.INDENTED, t.ITEM, ranks.ITEM),
    Bond("label", t.TITLE, t.TITLE | t.QUESTION, ranks.ITEM),
    Bond("label", t.QUESTION, t.QUESTION, ranks.ITEM),
    Bond("label", t.TITLE | t.QUESTION, t.ANY, ranks.STRONG_BOND),
    Bond("list", t.LEAD_IN, t.ITEM, ranks.STRONG_BOND),
    Bond("list", t.SHORT, t.ITEM, ranks.SOFT_BOND),
    Bond("page", t.UNFINISHED | t.CLOSER, t.LOWER_CASE, ranks.SOFT_BOND),
    Bond("lead-in", t.LEAD_IN, t.ANY, ranks.SOFT_BOND),
    Bond("list", t.ITEM, t.INDENTED, ranks.SOFT_BOND),
    Bond("nesting", t.ANY, t.DEEP, ranks.DEEP),
    Bond("nesting", t.ANY, t.INDENTED, ranks.NESTED),
    Bond("nesting", t.QUOTED, t.QUOTED, ranks.NESTED),
)


class BondRanks(dict[tuple[int, int], int]):
    """The rank for the traits on both sides, under some families of bonds."""

    def __init__(self, *families: str) -> None:
        self.bonds = [bond for bond in BONDS if bond.family in families]

    def __missing__(self, sides: tuple[int, int]) -> int:
        before, after = sides[0] | t.SOME, sides[1] | t.SOME
        fitting = (b.rank for b in self.bonds if b.before & before and b.after & after)
        rank = self[sides] = next(fitting, ranks.SECTION)
        return rank
