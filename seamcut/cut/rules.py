"""Each structural strategy, as a row of rules for the packer."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property

from seamcut.cut import kinds, ranks
from seamcut.cut.bonds import BondRanks
from seamcut.cut.seams import SeamKind


@dataclass(frozen=True)
class Tier:
    """The seams around one unit of text. A unit that fits in a chunk is not cut."""

    kinds: tuple[SeamKind, ...]
    worst: int
    leaves_crumbs: bool = False  # To keep a unit whole, it may end a chunk however early.

    @cached_property
    def without_topics(self) -> Tier:
        """For the many documents that have none, so that no window is searched for them."""
        return replace(self, kinds=tuple(k for k in self.kinds if k is not kinds.TOPICS))


_TOPICS = Tier((kinds.TOPICS, *kinds.BETWEEN_BLOCKS), ranks.DEEP)
_BLOCKS = Tier(kinds.BETWEEN_BLOCKS, ranks.DEEP)
_PARAGRAPHS = Tier((kinds.GAPS, kinds.EDGES), ranks.DEEP, leaves_crumbs=True)
_SENTENCES = Tier((kinds.CLOSED_LINES, kinds.SENTENCES), ranks.DOUBTFUL_SENTENCE)
_WORDS = Tier((kinds.WORDS, kinds.INLINE_EDGES), ranks.WORD, leaves_crumbs=True)
_PHRASES = replace(_WORDS, kinds=(kinds.LINES, kinds.CLAUSES, *_WORDS.kinds))


@dataclass(frozen=True)
class Rules:
    blocks: Tier = _BLOCKS
    prose: tuple[Tier, ...] = (_SENTENCES, _PHRASES)
    bonds: BondRanks = field(default_factory=lambda: BondRanks("heading"))
    binds_code: bool = False
    follows_sections: bool = True  # A heading is a better seam than any other block.
    merges_sections: bool = True  # Whole sections share a chunk while they fit.
    one_chunk_a_section: bool = False
    fills: bool = False  # Take the last of equal seams, and go on filling after a cut paragraph.
    joins_past_target: bool = True  # A short tail joins the chunk before it, up to the maximum.
    keeps_indent: bool = True


_ALWAYS = ("heading", "label", "page", "nesting")
_PARAGRAPH = Rules(_PARAGRAPHS, (_WORDS,), follows_sections=False, fills=True, keeps_indent=False)

RULES = {
    "auto": Rules(_TOPICS, bonds=BondRanks(*_ALWAYS, "list", "lead-in"), binds_code=True),
    "code_aware": Rules(bonds=BondRanks(*_ALWAYS, "lead-in"), binds_code=True),
    "list_aware": Rules(bonds=BondRanks(*_ALWAYS, "list")),
    "structural": Rules(bonds=BondRanks(*_ALWAYS), merges_sections=False),
    "fallback": Rules(bonds=BondRanks("heading", "nesting"), follows_sections=False, fills=True),
    "paragraph": _PARAGRAPH,
    "markdown_header": replace(_PARAGRAPH, one_chunk_a_section=True),
    "sentence": Rules(
        Tier((kinds.SENTENCE_OR_BLOCK,), ranks.DEEP, leaves_crumbs=True),
        (_PHRASES,),
        follows_sections=False,
        fills=True,
        joins_past_target=False,
    ),
    "semantic": Rules(bonds=BondRanks(*_ALWAYS, "list"), follows_sections=False, fills=True),
}
