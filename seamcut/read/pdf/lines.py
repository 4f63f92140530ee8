"""Join runs into longer ones, group them into lines, and join the text of wrapped lines."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import TypeVar

from seamcut.read.pdf.bidi import RIGHT_TO_LEFT, as_read
from seamcut.read.pdf.model import Item, Run
from seamcut.read.symbols import LOWERED, RAISED
from seamcut.text import lazy_pattern

Line = list[Run]  # From left to right.
Span = tuple[float, float]
_Item = TypeVar("_Item", bound=Item)

BREAK = "\ufffe"  # A hyphen at a line's end, which may or may not be the word's own.
BULLETS = "•●▪■◦○‣∙·➢➤►▶❖◆⚫\uf0b7\uf0a7\uf0d8"
MARKER = (
    rf"[{BULLETS}*–—o✓✔☐☒☑‒-]|\(?(?:\d{{1,3}}|[a-zA-Zа-я]|[ivxIVX]{{1,5}})[.)]"
    r"|\[\d{1,3}\]|(?:\d{1,2}\.)+\d{1,2}\.?"
)
IS_MARKER = lazy_pattern(MARKER)
_SCRIPT = lazy_pattern(r"[-−+(]?\d{1,3}[-−+)]?(?:[, ]{0,2}\(?\d{1,3}\)?)*")
_POWER = lazy_pattern(r"[-−+]?(?:[\d.]*\d|[\d.]*[ijkmnptxyzN](?:[-−+]\d+)?)")
_SPACELESS = lazy_pattern("[\u0e00-\u0e7f\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef]")
_CURRENCIES = ("$", "€", "£", "¥", "US$", "($")
_UNITS = ("%", ")", ")%", "%)")
_DROP_CAP, _MAX_DROP_CAPS = 18, 20  # Its least size, and the most on a page.
_WIDE_GAP = 0.8  # In sizes of the type. It may part two columns.

by_left, by_base, by_order = attrgetter("left"), attrgetter("base"), attrgetter("order")


def _as_script(part: Run, beside: Run, before: str = "") -> str:
    """Return a run's text, with its digits raised or lowered if it is set so beside another. Any
    other power of the number `before` it gets a caret, or the two would read as one value."""
    size, text = beside.style.size, part.text
    if part.style.size >= 0.87 * size:
        return text
    if (rise := beside.base - part.base) > 0.15 * size:
        if _SCRIPT.fullmatch(text):
            return text.translate(RAISED)
        is_power = _POWER.fullmatch(text) and (before.isdecimal() or text[-1].isdecimal())
        return f"^{text}" if is_power and before.isalnum() else text
    return text.translate(LOWERED) if rise < -0.07 * size and _SCRIPT.fullmatch(text) else text


def merged(parts: Sequence[Run]) -> Run:
    """Return the runs of one line as one."""
    first = parts[0]
    if len(parts) == 1:
        return first
    main = max(parts, key=lambda part: len(part.text) * part.style.size**3)
    style, before = main.style, first
    texts, odd = [_as_script(first, main)], 0
    for part in parts:
        own = part.style
        if own is not style and (own.is_bold < style.is_bold or own.size > 1.1 * style.size):
            odd += sum(map(str.isalpha, part.text))
        if part is not first:
            gap = max(part.left - before.right, before.left - part.right)
            is_spaced = not -1 < gap / style.size < 0.15 or (
                part.is_spaced and gap > -0.1 * style.size
            )
            if is_spaced and not part.is_spaced and RIGHT_TO_LEFT.match(part.text):
                is_spaced = gap > style.size / 2  # The boxes of joined letters may not touch.
            texts += (
                " " * is_spaced,
                part.text
                if own is style
                else _as_script(part, main, "" if is_spaced else before.text[-1]),
            )
            before = part
    if style.is_mono and not all(part.style.is_mono for part in parts):
        style = style._replace(is_mono=False)
    text = "".join(texts)
    left, right = min(map(by_left, parts)), max([part.right for part in parts])
    run = Run(text, left, right, main.base, style, first.order, first.is_spaced, main.tag)
    run.is_artifact = main.is_artifact
    run.is_even = odd <= 1 and all(part.is_even for part in parts)
    return run


def _is_near(parts: list[Run], later: Run) -> bool:
    """Say whether a run goes on with those drawn before it. A bullet or a currency's sign holds
    on to its text across a wider gap."""
    run = parts[-1]
    size = max(run.style.size, later.style.size)
    rise = min(0.55 * size, 1.3 * min(run.style.size, later.style.size))
    if abs(run.base - later.base) > rise or run.is_artifact != later.is_artifact:
        return False
    gap = max(later.left - run.right, run.left - later.right)
    if gap < (1.4 if run.style.is_mono else _WIDE_GAP) * size:
        return later.left > run.left - size
    if later.left < run.left:
        return False
    if run.text in _CURRENCIES or later.text in _UNITS:
        return gap < 9 * size and (len(parts) == 1 or later.text in _UNITS)
    is_marker = len(parts) == 1 and gap < 4 * size and IS_MARKER.fullmatch(run.text)
    return bool(is_marker) and (run.text in BULLETS or later.text.lstrip("“\"'(«")[:1].isalpha())


def _without_drop_caps(runs: list[Run]) -> list[Run]:
    """Put each large first letter before the highest line beside it."""
    capitals = [run for run in runs if run.style.size > _DROP_CAP and len(run.text) == 1]
    for capital in capitals if len(capitals) < _MAX_DROP_CAPS else ():
        size = capital.style.size
        beside = [
            run
            for run in runs
            if run.style.size < size / 1.8 and abs(run.left - capital.right) < run.style.size
            if capital.base - 0.9 * size < run.base < capital.base + 2
        ]
        if capital.text.isupper() and len({round(run.base) for run in beside}) > 1:
            first = min(beside, key=by_base)
            first.text = capital.text + first.text
            runs = [run for run in runs if run is not capital]
    return runs


def phrases(runs: list[Run]) -> list[Run]:
    """Join the runs that are drawn one after another with no wide gap between them."""
    found: list[Run] = []
    parts: list[Run] = []
    for run in _without_drop_caps(runs):
        if parts and not _is_near(parts, run):
            found.append(merged(parts))
            parts = []
        parts.append(run)
    found += [merged(parts)] if parts else []
    return [
        replace(run, text=as_read(run.text))
        if not run.text.isascii() and RIGHT_TO_LEFT.search(run.text)
        else run
        for run in found
    ]


def lines_of(runs: Iterable[Run]) -> list[Line]:
    """Group runs by their baselines, from the top down."""
    lines: list[Line] = []
    base = size = 0.0
    for run in sorted(runs, key=by_base):
        own = run.style.size
        if lines and run.base - base < 0.55 * min(own, size) + 0.15 * min(abs(own - size), own):
            lines[-1].append(run)
            if own > size:
                base, size = run.base, own
        else:
            lines.append([run])
            base, size = run.base, own
    for line in lines:
        line.sort(key=by_left)
    return lines


def glued(text: str, line: str) -> str:
    """Return what stands for the line end between a text and its next line, with that line."""
    if text.endswith(BREAK) or (_SPACELESS.match(text[-1]) and _SPACELESS.match(line)):
        return line
    return f" {line}"


def marked_break(text: str) -> str:
    """Mark a hyphen that ends a wrapped line, as PDFium marks those that it sees."""
    return text[:-1] + BREAK if text.endswith("-") and text[-2:-1].isalnum() else text


def unwrapped(lines: Iterable[str]) -> str:
    parts: list[str] = []
    for line in filter(None, lines):
        if parts:
            parts[-1] = marked_break(parts[-1])
        parts.append(glued(parts[-1], line) if parts else line)
    return "".join(parts)


def strips_of(items: Iterable[_Item]) -> Iterator[list[_Item]]:
    """Group items from the top down, wherever a level line can pass between them."""
    strip: list[_Item] = []
    floor = 0.0
    for item in sorted(items, key=attrgetter("top")):
        if strip and item.top >= floor:
            yield strip
            strip = []
        floor = max(floor, item.bottom) if strip else item.bottom
        strip.append(item)
    if strip:
        yield strip


def bands(known: list[Span], items: Iterable[Item], gap: float) -> list[Span]:
    """Return the stretches of x that `known` and the items cover, with `gap` or more between."""
    found: list[Span] = []
    for left, right in sorted([*known, *[(item.left, item.right) for item in items]]):
        if not found or left - found[-1][1] >= gap:
            found.append((left, right))
        elif right > found[-1][1]:
            found[-1] = found[-1][0], right
    return found
