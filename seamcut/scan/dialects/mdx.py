"""Group and label the blocks inside MDX components, such as `<Tabs>`."""

from __future__ import annotations

from seamcut.scan.containers import QUOTE
from seamcut.scan.dialect import Dialect
from seamcut.scan.labelling import PREFIX, REACH, label_groups, title_among
from seamcut.scan.lines import Line, LineReader, Opener
from seamcut.scan.outline import Outline
from seamcut.scan.roles import CLOSER, OPENER, Start
from seamcut.text import lazy_pattern

_NAME = r"[A-Z]+[a-z][\w.]*"  # Names in capitals alone are old HTML.
_TAG = lazy_pattern(rf"<(/?)({_NAME})(?![^ >\n])")
_ATTRIBUTES = r'\s[^<>"{]*(?:(?:"[^"]*"|\{[^{}]*\})[^<>"{]*)*'
_OPENER = lazy_pattern(rf"{PREFIX}<({_NAME})({_ATTRIBUTES})?(?<!/)>")
_INDENT = lazy_pattern(r"\n{1,2}([ \t]+)\S")


def _read(reader: LineReader, line: Line) -> int:
    depth, end = line.depth, line.end
    closes, name = _TAG.match(line.text, line.at).groups()  # type: ignore[union-attr]
    if closes or not line.text.rstrip().endswith(("/>", f"</{name}>")):
        reader.groups.mark(name, not closes, line.start, end)
    reader.enter(depth)
    # MDX has no indented code: what a component indents is Markdown.
    body = not closes and _INDENT.match(reader.text, end)
    if body and QUOTE not in reader.stack and depth < reader.max_depth:
        width = len(body[1].expandtabs(4)) - sum(reader.stack)
        reader.stack += [width] * (width > 0)
    return end


def _label(outline: Outline, _: list[int]) -> None:
    label_groups(outline, _OPENER, lambda tag: title_among(tag[1], tag[2] or ""))


DIALECT = Dialect(
    example='<Tab title="Spring">\n\nLook for eggs.\n\n</Tab>',
    openers=(Opener("<", _TAG, _read, closes_all=True),),
    reach=REACH,
    finish=_label,
    starts=(
        Start("<", rf"<{_NAME}(?![^\n]*(?:/>|</))", OPENER),
        Start("<", rf"</{_NAME}>", CLOSER),
    ),
)
