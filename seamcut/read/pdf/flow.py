"""Join what the end of a column or a page broke, and move footnotes to where they are cited."""

from __future__ import annotations

from collections.abc import Iterable

from seamcut.read.pdf.grid import has_header, is_figure
from seamcut.read.pdf.lines import BREAK, glued, marked_break, unwrapped
from seamcut.read.pdf.model import Block, Paragraph, Style, Table
from seamcut.read.pdf.wrapping import OPENS_ITEM
from seamcut.read.symbols import RAISED
from seamcut.recover.wording import ends_sentence
from seamcut.scan.dialects.captions import is_caption
from seamcut.text import lazy_pattern

_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_NOTE = lazy_pattern(rf"[{_DIGITS}]{{1,3}}|\d{{1,3}}(?=\.? ?[^\W\d])|[*†‡]{{1,3}}")
_CITED = lazy_pattern(rf"(?<=.)[{_DIGITS}]+")
_MAX_BETWEEN = 6  # Blocks that may stand between the halves of a sentence.


def _is_note(block: Block, body: Style) -> bool:
    return (
        isinstance(block, Paragraph) and not block.is_code and block.style.size < 0.95 * body.size
    )


def set_notes_aside(blocks: list[Block], body: Style) -> list[Block]:
    """Return a page's blocks, with each footnote after the one paragraph that cites it."""
    citing: dict[str, list[Paragraph]] = {}
    for block in blocks:
        if isinstance(block, Paragraph) and not block.text.isascii():
            for mark in _CITED.findall(block.text):
                citing.setdefault(mark, []).append(block)
    notes: dict[Block, list[Block]] = {}
    host: Block | None = None
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        if not (isinstance(block, Paragraph) and _is_note(block, body)):
            host = None
            continue
        if mark := _NOTE.match(block.text):
            # Small print that ordinary text follows in the same column is no footnote.
            is_at_foot = not isinstance(following, Paragraph) or _is_note(following, body)
            is_at_foot = is_at_foot or following.first.base < block.last.base  # type: ignore[union-attr]
            hosts = citing.get(mark[0].translate(RAISED), [])
            is_cited = len(hosts) == 1 and not _NOTE.match(hosts[0].text)
            host = (hosts[0] if is_cited else block) if is_at_foot else None
            if is_at_foot and is_cited and not block.text.startswith(".", mark.end()):
                block.text = mark[0].translate(RAISED) + block.text[mark.end() :]
        if host:
            block.is_aside = True
            notes.setdefault(host, []).append(block)
    moved = {note for held in notes.values() for note in held}
    return [each for b in blocks for each in [b] * (b not in moved) + notes.get(b, [])]


def _goes_on(above: Paragraph, below: Paragraph) -> bool:
    """Say whether a paragraph at a column's top is the rest of one in the column before."""
    if below.page == above.page and below.first.base > above.last.base:
        return False
    if above.is_code or below.is_code:
        return above.is_code and below.is_code and below.page > above.page
    if above.style[:2] != below.style[:2] or (below.first.tag and below.first.tag.level):
        return False
    if ends_sentence(above.text) or OPENS_ITEM.match(below.text) or above.text[-1] in ":：":
        return False
    if below.text[0].islower():
        return above.is_open or above.lines > 1
    return (
        above.is_open and not above.style.is_bold and (below.lines > 1 or ends_sentence(below.text))
    )


def _join(above: Paragraph, below: Paragraph) -> None:
    """Add `below` to `above`. A page break takes the place of a space, and so splits no word."""
    text = above.text if above.is_code else marked_break(above.text)
    more = f"\n{below.text}" if above.is_code else glued(text, below.text)
    if below.page > (above.turns[-1] if above.turns else above.page):
        above.turns.append(below.page)
        if above.is_code:
            more = f"\f{more}"
        elif text.endswith(BREAK):
            more = more.replace(" ", "\f", 1) if " " in more else f"{more}\f"
        else:
            more = "\f" + more.removeprefix(" ")
    above.text, above.last, above.is_open = text + more, below.last, below.is_open
    above.lines += below.lines


def _columns_in(above: Table, below: Table) -> list[int] | None:
    """Return which of `above`'s columns each of `below`'s is, if they stand in the same places."""
    if len(above.spans) == len(below.spans) and above.rows[0] == below.rows[0]:
        return [*range(len(above.spans))]
    found = []
    for left, right in below.spans:
        shared = [min(right, b) - max(left, a) for a, b in above.spans]
        if max(shared) <= 0 or sum(width > 6 for width in shared) > 1:
            return None
        found.append(shared.index(max(shared)))
    return found if len(set(found)) == len(found) > len(above.spans) / 2 else None


def _extend(above: Table, below: Table) -> bool:
    """Add the rows of a table on the next page, less its repeated header, if it is the same one."""
    last = above.turns[-1][1] if above.turns else above.page
    if below.page != last + 1 or (columns := _columns_in(above, below)) is None:
        return False
    rows = [[""] * len(above.spans) for _ in below.rows]
    for row, cells in zip(rows, below.rows, strict=True):
        for at, cell in zip(columns, cells, strict=True):
            row[at] = cell
    same = next(
        (n for n, (a, b) in enumerate(zip(above.rows, rows[:-1], strict=False)) if a != b), None
    )
    same = min(len(above.rows), len(rows) - 1) if same is None else same
    if not same and (has_header(below) or not above.ends_low):
        return False
    rest = rows[same]
    if (
        not rest[0]
        and above.rows[-1][0]
        and any(cell[:1].islower() for cell in rest)
        and not any(map(is_figure, rest))
    ):
        above.rows[-1] = [
            *map(unwrapped, zip(above.rows[-1], rest, strict=True))
        ]  # The break cut it.
        same += 1
    above.turns.append((len(above.rows), below.page))
    above.rows += rows[same:]
    above.ends_low = below.ends_low
    return True


def _floats(block: Block) -> bool:
    return isinstance(block, Table) or block.is_aside or is_caption(block.text)


def _is_beside(block: Block, table: Table) -> bool:
    """Say whether a block may stand between a table's parts: an aside, or a page's last lines."""
    if isinstance(block, Table):
        return False
    is_note = block.lines == 1 and not (block.style.is_bold or is_caption(block.text))
    return block.is_aside or (is_note and block.page < table.page and block.text[-1] not in ":：")


def flowed(pages: Iterable[list[Block]]) -> list[Block]:
    """Return the blocks of all pages. What stood between a paragraph's halves comes after it."""
    found: list[Block] = []
    for blocks in pages:
        for block in blocks:
            near = found[: -_MAX_BETWEEN - 1 : -1]
            if isinstance(block, Table):
                above = next((b for b in near if not _is_beside(b, block)), None)
                if isinstance(above, Table) and _extend(above, block):
                    continue
            elif not _floats(block):
                passes = _floats if block.text[0].islower() else lambda b: getattr(b, "is_aside", 0)
                above = next((b for b in near if not passes(b)), None)
                if isinstance(above, Paragraph) and _goes_on(above, block):
                    _join(above, block)
                    continue
            found.append(block)
    return found
