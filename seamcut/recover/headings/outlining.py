"""Add headings to a document that marks none, or too few to be its structure."""

from __future__ import annotations

from collections.abc import Callable

from seamcut.config import ChunkerConfig
from seamcut.recover.headings import sequence
from seamcut.recover.headings.inference import Inference
from seamcut.recover.pages import margins
from seamcut.recover.signs import is_stray, stands_apart
from seamcut.recover.wording import is_title
from seamcut.scan.blocks import HEADING
from seamcut.scan.outline import Block, Heading, Outline
from seamcut.scan.scanner import link
from seamcut.text import Range

# A header is known by the headings on its page, those by the titles after them, and those again by
# their subsections and by what is furniture around them.
_REACH = margins.LONGEST_PAGE + sequence.REACH + sequence.PARENT_REACH + margins.REACH


def _is_comment(outline: Outline, heading: Heading) -> bool:
    """Say whether a heading is only `# a comment` in a listing or, in a PDF's text, a line that
    begins with the sign for a number or stands above a row of dashes."""
    text, (start, end, level, source) = outline.text, heading
    if not outline.facts.is_typeset:
        return level == 1 and text[start] == "#" and not stands_apart(text, heading)
    is_alone = stands_apart(text, heading) and text[end + 1 : end + 2] in "\n"
    is_meant = (is_alone or (start < 2 and text[start] == "#")) and is_title(source)
    return text[start] != "<" and not (is_meant and text.count("\n", start, end) < 2)


def _demote(
    outline: Outline, headings: list[Heading], is_text: Callable[[Outline, Heading], bool]
) -> list[Heading]:
    """Drop the blocks of the headings that are only text, and return the other headings."""
    if starts := {heading[0] for heading in headings if is_text(outline, heading)}:
        outline.set_blocks([block for block in outline.blocks if block.start not in starts])
    return [heading for heading in headings if heading[0] not in starts]


def infer_headings(outline: Outline, config: ChunkerConfig, no_titles: list[Range]) -> None:
    """Add a bare text's headings, and link its sections anew. No line of `no_titles` counts."""
    facts = outline.facts
    outline.reach = max(outline.reach, _REACH)
    scanned = outline.headings
    headings = _demote(outline, scanned, is_stray)
    blocks = outline.blocks
    own = _demote(outline, headings, _is_comment)
    inference = Inference(outline, no_titles)
    if facts.families is None:
        facts.families = inference.scheme(own)
    if not (facts.families or facts.is_typeset):  # Nothing shows that they are comments.
        outline.set_blocks(blocks)
        own = headings
    outline.trail = inference.walk(own, facts.families, len(outline.text))[0]
    steps = [step for step in outline.trail if step.level]
    outline.add_headings([Block(step.start, step.end, HEADING) for step in steps if step.is_block])
    outline.headings = sorted(own + [step[:4] for step in steps])
    if outline.headings != scanned:
        guessed = {section.start for section in outline.sections if section.is_inferred}
        link(outline, config, guessed | {step.start for step in steps})
