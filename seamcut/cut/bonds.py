"""Bonds: what stands on the two sides of a line end can make it a worse place to cut."""

from __future__ import annotations

from typing import NamedTuple

from seamcut.cut import ranks
from seamcut.scan import roles as r


class Bond(NamedTuple):
    family: str  # A strategy takes some families and not others.
    before: int
    after: int
    rank: int


# The first row that fits decides.
BONDS = (
    Bond("heading", r.HEADING, r.ANY, ranks.STRONG_BOND),
    Bond("label", r.OPENER, r.OPENER, ranks.LINE),  # Deep nesting has to be cut somewhere.
    Bond("label", r.CLOSER, r.CLOSER, ranks.LINE),
    Bond("label", r.CAPTION_ABOVE | r.OPENER, r.ANY, ranks.STRONG_BOND),
    Bond("page", r.PAGE, r.ANY, ranks.STRONG_BOND),
    Bond("heading", r.ANY, r.HEADING, ranks.BLOCK),
    Bond("label", r.ANY, r.CAPTION_BELOW | r.CLOSER | r.ANSWER, ranks.STRONG_BOND),
    Bond("label", r.TABLE | r.IMAGE, r.NOTE, ranks.SOFT_BOND),
    Bond("label", r.IMAGE, r.IMAGE, ranks.NESTED),
    Bond("page", r.UNFINISHED, r.PAGE, ranks.WORD),
    Bond("page", r.IMAGE, r.PAGE, ranks.DEEP),  # Its caption may be on the next page.
    Bond("label", r.COMMENT, r.ANY, ranks.DEEP),
    Bond("nesting", r.ITEM | r.INDENTED, r.ITEM, ranks.ITEM),
    Bond("label", r.TITLE, r.TITLE | r.QUESTION, ranks.ITEM),
    Bond("label", r.QUESTION, r.QUESTION, ranks.ITEM),
    Bond("label", r.TITLE | r.QUESTION, r.ANY, ranks.STRONG_BOND),
    Bond("list", r.LEAD_IN, r.ITEM, ranks.STRONG_BOND),
    Bond("list", r.SHORT, r.ITEM, ranks.SOFT_BOND),
    Bond("page", r.UNFINISHED | r.CLOSER, r.LOWER_CASE, ranks.SOFT_BOND),
    Bond("lead-in", r.LEAD_IN, r.ANY, ranks.SOFT_BOND),
    Bond("list", r.ITEM, r.INDENTED, ranks.SOFT_BOND),
    Bond("nesting", r.ANY, r.DEEP, ranks.DEEP),
    Bond("nesting", r.ANY, r.INDENTED, ranks.NESTED),
    Bond("nesting", r.QUOTED, r.QUOTED, ranks.NESTED),
)


class BondRanks(dict[tuple[int, int], int]):
    """The rank for the roles on both sides, under some families of bonds."""

    def __init__(self, *families: str) -> None:
        self.bonds = [bond for bond in BONDS if bond.family in families]

    def __missing__(self, sides: tuple[int, int]) -> int:
        before, after = sides[0] | r.OTHER, sides[1] | r.OTHER
        fitting = (b.rank for b in self.bonds if b.before & before and b.after & after)
        rank = self[sides] = next(fitting, ranks.SECTION)
        return rank
