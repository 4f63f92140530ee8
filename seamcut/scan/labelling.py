"""What the dialects of tabs, boxes and speakers share, and which labels hold at a place."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable
from itertools import islice

from seamcut.scan.outline import Label, Outline
from seamcut.scan.titles import plain_title
from seamcut.text import trim_end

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
_ATTRIBUTE = re.compile(r"""(?<![\w-])(\w+)=\{?(["'])(.*?)\2""")
_TITLES = ("label", "title", "header", "heading", "summary")
_TAB_TITLES = (*_TITLES, "tabName", "name", "value")
_ICON = re.compile(r"(?<![\w:]):[a-z][a-z0-9_+-]*:(?![\w:])")


def kind_of_box(name: str) -> str:
    """What a box without a title shows: "Warning" for `warning`, and nothing for `column`."""
    return name.capitalize() if name.lower() in _KINDS_OF_BOX else ""


def title_among(name: str, attributes: str) -> str:
    """The title in the attributes of a component or shortcode, or else its kind."""
    values = {found[1]: found[3] for found in _ATTRIBUTE.finditer(attributes)}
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


def _stretches(labels: list[Label]) -> tuple[list[int], list[list[Label]]]:
    """Each offset at which a label starts or ends, and the innermost that hold from there on."""
    edges = [(e, x) for x in labels if x.start < x.end for e in (x.start, x.end)]
    edges.sort(key=lambda edge: edge[0])
    holding: dict[Label, None] = {}
    found: list[list[Label]] = [[]]
    for at, label in edges:
        if at == label.start:
            holding[label] = None
        else:
            del holding[label]
        found.append([*islice(reversed(holding), _MAX_NESTED)])
    return [at for at, _ in edges], found


def labels_at(outline: Outline, at: int) -> list[str]:
    """The words of the labels that hold at `at`, from the outermost."""
    if _stretches not in outline.memo:
        outline.memo[_stretches] = _stretches(outline.labels)
    offsets, found = outline.memo[_stretches]
    if not (labels := found[bisect_right(offsets, at)]):
        return []
    # An icon, as in ":material-apple: macOS", is no word.
    words = (plain_title(_ICON.sub("", label.source).strip()) for label in reversed(labels))
    return [*dict.fromkeys(filter(None, words))]
