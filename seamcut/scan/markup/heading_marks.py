"""Hide the marks around a heading's words."""

from __future__ import annotations

from seamcut.scan.markup.reader import Reader
from seamcut.scan.outline import Block
from seamcut.text import lazy_pattern

ATTRIBUTES = lazy_pattern(r"(?<=.)\\?\{(?::? ?[#.][^\W\d]|:? ?[\w-]+=|/\* ?#)[^{}]*\}$")
_PLAIN = lazy_pattern(r"#{1,6} +(?! )(?=[^`\\\[*_<&{#=\n]*\Z)")
# The same with code or an id, as in "## The `match` arms {#arms}". Each group is hidden.
_SIMPLE = lazy_pattern(r"(#{1,6} +)[^\s\\\[*_<&{#=][^\\\[*_<&{#=\n]*(\{#[a-z][\w-]{0,200}\}|)")
# "## ", "== " or a line above the title, after the marks of any quote or list.
_BEFORE = lazy_pattern(
    r"[-*+>0-9.) \t\f]*?(#{1,6}(?:[ \t]+|\Z)|=(?: ?=){0,5} |([-=~^*#+])\2{2,}\n)"
)
_AFTER = lazy_pattern(r"(?:\n[ \t>]*([-=~^*#+])\1*|[ \t](?:#+|=(?: ?=){0,5}))\Z")
_MAX_AFTER = 300


def read_heading(reader: Reader, block: Block) -> None:
    text, start, end = reader.text, block.start, block.end
    if marks := _PLAIN.match(text, start, end):  # Most headings, and quicker.
        reader.edits.edges += marks.span()
        return
    if not reader.is_plain and (simple := _SIMPLE.fullmatch(text, start, end)):
        reader.edits.edges += simple.span(1)
        reader.edits.hide(*simple.span(2))
        return
    if before := _BEFORE.match(text, start, end):
        reader.edits.hide(*before.span(1))
        start = before.end()
    after = text[end - 1] in "-=~^*#+" and _AFTER.search(text, max(start, end - _MAX_AFTER), end)
    last = after.start() if after else end
    may_have_id = text[last - 1] == "}" and not reader.is_plain
    if may_have_id and (more := ATTRIBUTES.search(text, max(start, last - 300), last)):
        last = more.start()
    reader.edits.hide(last, end)
    reader.read(start, last, "prose")
