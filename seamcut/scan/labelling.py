"""Record the labels of tabs, boxes and speakers, and find those that hold at an offset."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate
from operator import attrgetter

from seamcut.scan.outline import Label, Outline
from seamcut.scan.titles import plain_title
from seamcut.text import lazy_pattern, trim_end

REACH = 16_000  # No label holds further than this.
MAX_OPENER = 500
PREFIX = r"[-*+>0-9.) \t]{0,80}"  # Of a line in quotes and list items.

_MAX_NESTED = 3
_KINDS_OF_BOX = frozenset(
    """
    abstract attention bug caution danger deprecated error example failure hint important info
    note question success summary tip todo warning
    """.split()  # noqa: SIM905
)
_TITLES = ("label", "title", "header", "heading", "summary")
_TAB_TITLES = (*_TITLES, "tabName", "name", "value")
_KEYS = "|".join((*_TAB_TITLES, "type", "style"))
_ATTRIBUTE = lazy_pattern(rf"""[ \t\n{{]({_KEYS})=\{{?(["'])(.*?)\2""")
_ICON = lazy_pattern(r"(?<![\w:]):[a-z][a-z0-9_+-]*:(?![\w:])")


def kind_of_box(name: str) -> str:
    """Return the label of a box with no title: "Warning" for `warning`, and "" for `column`."""
    return name.capitalize() if name.lower() in _KINDS_OF_BOX else ""


def title_among(name: str, attributes: str) -> str:
    """Return the title in the attributes of a component or shortcode, or else its kind."""
    values = {found[1]: found[3] for found in _ATTRIBUTE.finditer(attributes)}
    if not values:
        return kind_of_box(name)
    titles = (values.get(key) for key in (_TAB_TITLES if "tab" in name.lower() else _TITLES))
    kind = values.get("type") or values.get("style") or ""
    return next(filter(None, titles), "") or kind_of_box(kind) or kind_of_box(name)


def add_label(outline: Outline, start: int, end: int, source: str) -> None:
    """Label the text between an opener and its closer, if they are within reach of each other."""
    if source and end - start <= REACH - MAX_OPENER:
        outline.labels.append(Label(start, trim_end(outline.text, start, end), source))


def label_groups(
    outline: Outline, opener: re.Pattern[str], title_of: Callable[[re.Match[str]], str]
) -> None:
    """Label each group that `opener` begins, down to the line that closes it."""
    text = outline.text
    for start, end in outline.groups:
        if found := opener.match(text, start, start + MAX_OPENER):
            add_label(outline, found.end(), text.rfind("\n", start, end), title_of(found))


@lru_cache(maxsize=_MAX_NESTED)  # Each piece asks, and under a token limit many times.
def _words(source: str) -> str:
    """Return a label's plain text, without icons such as ":material-apple:"."""
    return plain_title(_ICON.sub("", source).strip())


def _index(outline: Outline) -> tuple[list[int], list[int]]:
    """Sort the labels. Return their starts, and the furthest end of those up to each."""
    labels = outline.labels
    labels.sort(key=attrgetter("start"))
    ends = accumulate([label.end for label in labels], max, initial=0)
    index = outline.memo[_index] = [label.start for label in labels], [*ends]
    return index


def labels_at(outline: Outline, at: int) -> list[str]:
    """Return the words of the innermost labels that hold at `at`, the outer before the inner."""
    starts, ends = outline.memo.get(_index) or _index(outline)
    index = bisect_right(starts, at)
    found: list[str] = []
    while ends[index] > at and len(found) < _MAX_NESTED:
        index -= 1
        label = outline.labels[index]
        if label.end > at and (words := _words(label.source)) and words not in found:
            found.insert(0, words)
    return found
