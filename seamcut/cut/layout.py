"""Apply the settings to an outline: find the spans to keep whole, and the cuts to be made."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from seamcut.config import ChunkerConfig, TableGroupingConfig
from seamcut.config.custom_rules import find_matches
from seamcut.cut.ruler import Ruler
from seamcut.scan import Block, BlockKind, Outline
from seamcut.scan.blocks import HEADING
from seamcut.scan.outline import block_split_by

# Kinds of block that are made here, each around others.
GROUP = BlockKind("group")
TABLE_GROUP = BlockKind("table_group", oversize_reason="table_integrity")
KEPT = BlockKind("kept", oversize_reason="custom_rule")


def is_atomic(block: Block, config: ChunkerConfig) -> bool:
    """Say whether the block may pass the maximum, to stay whole. A user's own rule knows no
    bound."""
    kind, bound = block.kind, config.max_block_size
    if bound and block.end - block.start > bound and kind is not KEPT:
        return False
    return bool(kind.oversize_reason and (not kind.kept_by or getattr(config, kind.kept_by)))


def _matches(outline: Outline, config: ChunkerConfig, action: str) -> Iterator[tuple[int, int]]:
    for rule in config.custom_rules:
        if rule["action"] == action:
            yield from find_matches(rule["pattern"], outline.text)


def _table_groups(outline: Outline, limits: TableGroupingConfig) -> Iterator[tuple[int, int]]:
    group: list[Block] = []
    heading_between = False
    for block in outline.blocks:
        heading_between |= block.kind is HEADING
        if block.kind.content_type != "table":
            continue
        if group and not (
            len(group) < limits.max_grouped_tables
            and block.end - group[0].start <= limits.max_group_size
            and outline.text.count("\n", group[-1].end, block.start) <= limits.max_distance_lines
            and not (heading_between and limits.require_same_section)
        ):
            group = []
        group.append(block)
        heading_between = False
        if len(group) > 1:
            yield group[0].start, block.end


def _has_wall(walls: list[int], start: int, end: int) -> bool:
    return bisect_right(walls, start) < bisect_left(walls, end)


def _widened(blocks: list[Block], starts: list[int], wrapper: Block) -> Block:
    """Widen a span that begins or ends inside a block to all of that block."""
    for at in (wrapper.start, wrapper.end):
        if block := block_split_by(blocks, starts, at):
            wrapper.start = min(wrapper.start, block.start)
            wrapper.end = max(wrapper.end, block.end)
    return wrapper


def whole_spans(
    outline: Outline, config: ChunkerConfig, ruler: Ruler, walls: list[int]
) -> list[Block]:
    """Return the outline's blocks, with each run that should stay together made one block."""
    text, blocks = outline.text, outline.blocks
    if not (outline.groups or config.group_related_tables or config.custom_rules):
        return blocks
    wrappers = [Block(start, end, GROUP) for start, end in outline.groups]
    if config.group_related_tables:
        limits = config.table_grouping_config or TableGroupingConfig()
        wrappers += [Block(*span, TABLE_GROUP) for span in _table_groups(outline, limits)]
    for start, end in _matches(outline, config, "keep_together"):
        if found := text[start:end].strip():
            start = text.index(found[0], start)
            wrappers.append(Block(start, start + len(found), KEPT))

    starts = outline.block_starts
    kept = []
    for wrapper in (_widened(blocks, starts, wrapper) for wrapper in wrappers):
        start, end = wrapper.start, wrapper.end
        if _has_wall(walls, start, end):
            continue
        if (is_atomic(wrapper, config) and not ruler.hard) or ruler.fits(start, end):
            kept.append(wrapper)

    merged: list[Block] = []
    for block in sorted(kept + blocks, key=lambda block: (block.start, -block.end)):
        if not merged or block.start >= merged[-1].end:
            merged.append(block)
        elif block.end > merged[-1].end:  # Only wrappers overlap, and then both must hold.
            merged[-1] = Block(merged[-1].start, block.end, KEPT)
    return merged


def forced_cuts(
    outline: Outline, config: ChunkerConfig, ruler: Ruler, at_every_heading: bool
) -> list[int]:
    """Return the offsets that no chunk passes, in order."""
    sections = outline.sections
    facts = outline.facts
    resume = outline.resume
    walls = []
    if at_every_heading:
        walls = outline.section_starts[:]
    elif config.extract_preamble and sections and facts.has_headings and not resume.section:
        start, first = resume.offset, sections[0].start
        if resume.continues or (
            first > start
            and ruler.size(start, min(first - 1, start + ruler.reach)) >= ruler.sizes.min
        ):
            walls = [first]
    if facts.is_markup:  # The text after a side box must not be read under the box's heading.
        walls = sorted({*walls, *(each.start for each in sections if each.start == each.end)})
    if facts.pages_are_records:  # One record's values must not be read under the next one's name.
        ends = (page.end for page in outline.pages[:-1] if page.end > resume.offset)
        free = (
            end for end in ends if not block_split_by(outline.blocks, outline.block_starts, end)
        )
        walls = sorted({*walls, *free})
    if not config.custom_rules:
        return walls

    for at, _ in _matches(outline, config, "split_before"):
        block = block_split_by(outline.blocks, outline.block_starts, at)
        if block and block.kind is HEADING:
            walls.append(block.start)
        elif not (block and is_atomic(block, config)):
            walls.append(at)
    return sorted(set(walls))
