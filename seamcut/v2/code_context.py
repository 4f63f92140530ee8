"""What the prose around a code block says of it, and which blocks belong together."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import pairwise

from seamcut.config import ChunkerConfig
from seamcut.v2.outline import FencedBlock, Outline

_MARKER_LINE = re.compile(r"^(?:output|result|console|stdout):?\s*$", re.IGNORECASE | re.MULTILINE)
_ROLE_OF_LANGUAGE = {
    **dict.fromkeys(("output", "console", "stdout", "result"), "output"),
    **dict.fromkeys(("error", "traceback"), "error"),
}
_SETUP = r"first,?\s+(?:you\s+)?need\s+to|install|import|require|setup|configuration|initialize"
# The first row that matches the folded lead-in wins.
_ROLE_OF_LEAD_IN = (
    (re.compile(_MARKER_LINE.pattern, re.MULTILINE), "output"),
    (re.compile(_SETUP), "setup"),
    (re.compile(r"before[:\s]"), "before"),
    (re.compile(r"after[:\s]"), "after"),
    (re.compile(r"old\s+(?:code|version)"), "before"),
    (re.compile(r"new\s+(?:code|version)"), "after"),
)
_ROLE_OF_WORD = {"problematic": "before", "fixed": "after"}
_SCOPES = {
    (True, True): "both",
    (True, False): "before",
    (False, True): "after",
    (False, False): "none",
}
_MAKES_OUTPUT = ("example", "setup")
_OUTPUT_REACH = 6
_EXPLANATION_LINES = 11


@dataclass
class Snippet:
    """A code block in its context. `scope` says on which sides it is explained."""

    block: FencedBlock
    role: str
    scope: str
    related_count: int = 0
    is_related_to_next: bool = False
    has_output: bool = False

    def distance_to(self, other: Snippet) -> int:
        """Not symmetric: measured to an earlier block, it spans both."""
        return abs(self.block.end_line - other.block.start_line)

    def contrasts_with(self, other: Snippet) -> bool:
        return {self.role, other.role} == {"before", "after"}

    def is_related_to(self, other: Snippet, gap: int) -> bool:
        distance = self.distance_to(other)
        roles = {self.role, other.role}
        shows_output = "output" in roles and not roles.isdisjoint(_MAKES_OUTPUT)
        return (
            (self.block.language == other.block.language and distance <= gap)
            or self.contrasts_with(other)
            or (shows_output and distance <= _OUTPUT_REACH)
        )


def _role(outline: Outline, block: FencedBlock) -> str:
    if role := _ROLE_OF_LANGUAGE.get((block.language or "").lower()):
        return role
    lead_in = outline.span(block.start_line - 6, block.start_line - 1)[-100:].strip()
    # The same matches as re.IGNORECASE gives, several times as fast. Positions stay as they are.
    folded = lead_in.replace("İ", "i").replace("ı", "i").replace("ſ", "s").lower()
    for pattern, role in _ROLE_OF_LEAD_IN:
        if pattern.search(folded):
            return role
    for word, role in _ROLE_OF_WORD.items():
        if (at := folded.find(word)) >= 0:
            return role if lead_in[at : at + len(word)].isascii() else "example"
    return "example"


def _scope(outline: Outline, block: FencedBlock, config: ChunkerConfig) -> str:
    before = outline.span(block.start_line - _EXPLANATION_LINES, block.start_line - 1)
    if len(before) > config.max_context_chars_before:
        before = before[-config.max_context_chars_before :]
        if (stop := before.find(". ")) > 0:
            before = before[stop + 2 :]
    after = outline.span(block.end_line + 1, block.end_line + _EXPLANATION_LINES)
    return _SCOPES[bool(before.strip()), bool(after[: config.max_context_chars_after].strip())]


def _is_output_of(outline: Outline, source: Snippet, shown: Snippet) -> bool:
    if source.role not in _MAKES_OUTPUT or source.distance_to(shown) > _OUTPUT_REACH:
        return False
    between = outline.span(source.block.end_line + 1, shown.block.start_line - 1)
    is_announced = not shown.block.language and _MARKER_LINE.search(between)
    return shown.role == "output" or bool(is_announced)


def _snippets(outline: Outline, config: ChunkerConfig) -> list[Snippet]:
    snippets = [
        Snippet(block, _role(outline, block), _scope(outline, block, config))
        for block in outline.code_blocks
    ]
    for earlier, later in pairwise(snippets):
        earlier.is_related_to_next = earlier.is_related_to(later, config.related_block_max_gap)
        earlier.related_count += earlier.is_related_to_next
        later.related_count += later.is_related_to(earlier, config.related_block_max_gap)
        earlier.has_output = _is_output_of(outline, earlier, later)
    return snippets


def code_groups(outline: Outline, config: ChunkerConfig) -> list[list[Snippet]]:
    """Every code block, in one group each. Only a group's first member brings in others."""
    snippets = _snippets(outline, config)
    groups = []
    taken: set[int] = set()
    for index, leader in enumerate(snippets):
        if index in taken:
            continue
        wanted = set()
        if leader.is_related_to_next or (config.bind_output_blocks and leader.has_output):
            wanted.add(index + 1)
        if config.preserve_before_after_pairs:
            wanted.update(_contrasts(snippets, index, config.related_block_max_gap))
        groups.append([leader, *(snippets[member] for member in sorted(wanted - taken))])
        taken |= wanted
    return groups


def _contrasts(snippets: list[Snippet], index: int, gap: int) -> list[int]:
    found = []
    for later in range(index + 1, len(snippets)):
        if snippets[index].distance_to(snippets[later]) > gap:
            break
        if snippets[index].contrasts_with(snippets[later]):
            found.append(later)
    return found
