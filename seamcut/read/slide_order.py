"""Put a slide's shapes in the order in which they are read."""

from __future__ import annotations

from collections.abc import Iterable
from statistics import fmean
from typing import Any, NamedTuple

from seamcut.read.drawings import words_in
from seamcut.read.pictures.marks import MARK
from seamcut.text import lazy_pattern

Span = tuple[float, float]
Places = dict[str, tuple[Span, Span]]  # Of a layout's placeholders, by their index and their type.

_RIGHT_TO_LEFT = lazy_pattern("[\u0590-\u08ff]")
_ACROSS, _DOWN = 0, 1
_SLACK = 0.1  # Neighbours may overlap by this share of their size.
_MAX_DEPTH = 12
_CHART = 100  # The length that is taken for a chart or an object, whose text is elsewhere.


class _Box(NamedTuple):
    spans: tuple[Span, Span]
    length: int  # Of its text.
    made: int  # Its place in the file.
    shape: Any


def _keys(shape: Any) -> list[str]:
    mark = shape.find("*/{*}nvPr/{*}ph")
    return [] if mark is None else [mark.get("idx", "0"), mark.get("type", "body")]


def _place(shape: Any, inherited: Places) -> tuple[Span, Span] | None:
    frame = next(shape.iter("{*}xfrm"), None)
    if frame is None or len(frame) < 2:
        return next((inherited[key] for key in _keys(shape) if key in inherited), None)
    try:
        x, y = (int(frame[0].get(name, "")) for name in ("x", "y"))
        width, height = (int(frame[1].get(name, "")) * (0.5 - _SLACK) for name in ("cx", "cy"))
        is_turned = round(int(frame.get("rot", "0")) / 5_400_000) % 2
    except ValueError:  # A length may have a unit, and the shape's place is then not known.
        return None
    x, y = round(x + width / (1 - 2 * _SLACK)), round(y + height / (1 - 2 * _SLACK))
    width, height = (height, width) if is_turned else (width, height)
    return (x - width, x + width), (y - height, y + height)


def places(layout: Any, inherited: Places) -> Places:
    """Return where the placeholders of a layout or a master stand."""
    by_type = {key: place for key, place in inherited.items() if not key.isdecimal()}
    found = ((shape, _place(shape, by_type)) for shape in layout.iter("{*}sp"))
    return by_type | {key: place for shape, place in found if place for key in _keys(shape)}


def _parted(boxes: Iterable[_Box], axis: int) -> list[list[_Box]]:
    """Return the columns or the rows that empty strips part."""
    groups: list[list[_Box]] = []
    reach = float("-inf")
    for box in sorted(boxes, key=lambda box: box.spans[axis][0]):
        if box.spans[axis][0] >= reach:
            groups.append([])
        groups[-1].append(box)
        reach = max(reach, box.spans[axis][1])
    return groups


def _labelling(groups: list[list[_Box]]) -> float:
    """Return how much longer the texts are after the first group, as they are after labels."""
    rest = fmean(box.length for group in groups[1:] for box in group)
    return rest / fmean(box.length for box in groups[0])


def _groups(boxes: list[_Box]) -> list[list[_Box]]:
    rows, columns = _parted(boxes, _DOWN), _parted(boxes, _ACROSS)
    if len(columns) == 1:  # What spans the columns, such as a title, parts those above and below.
        bands: list[list[_Box]] = []
        above: list[_Box] = []
        for row in rows:
            if len(_parted(above, _ACROSS)) > 1 and len(_parted(above + row, _ACROSS)) > 1:
                bands[-1] += row
                above = row if len(_parted(row, _ACROSS)) > 1 else above
            else:
                bands.append([*(above := row)])
        return bands if len(bands) > 1 else rows
    if len(rows) == 1 or any(len(_parted(row, _DOWN)) > 1 for row in rows):
        return columns
    # A grid is read by rows, unless its labels stand at its top.
    return columns if _labelling(rows) > 1.2 * max(_labelling(columns), 1) else rows


def _in_order(boxes: list[_Box], depth: int = 0) -> list[_Box]:
    if len(boxes) < 2 or depth > _MAX_DEPTH or len(groups := _groups(boxes)) == 1:
        return sorted(boxes, key=lambda box: box.made)  # Where they overlap, the file decides.
    return [box for group in groups for box in _in_order(group, depth + 1)]


def _rank(picture: Any, boxes: list[_Box], inherited: Places, is_mirrored: bool) -> float:
    """Return a picture's place among the boxes: beside the nearest one in its column if it is to
    be linked, and else last."""
    is_marked = any(MARK.match(label.get("descr", "")) for label in picture.iter("{*}cNvPr"))
    if not (is_marked and (place := _place(picture, inherited))):
        return len(boxes)
    (left, right), (top, bottom) = place
    left, right = (-right, -left) if is_mirrored else (left, right)
    near = (
        (max(first - bottom, top - last), at + (0.5 if first < top else -0.5))
        for at, ((start, end), (first, last)) in enumerate(box.spans for box in boxes)
        if start < right and left < end
    )
    return min(near, default=(0, len(boxes)))[1]


def arrange(group: Any, inherited: Places) -> None:
    """Sort the shapes of a slide or a group. If one with words has no known place, none moves."""
    for inner in group.iterfind("{*}grpSp"):
        arrange(inner, inherited)
    boxes: list[_Box] = []
    pictures, words = [], words_in(group)
    is_right_to_left = 2 * len(_RIGHT_TO_LEFT.findall(words)) > sum(map(str.isalpha, words))
    for shape in group.iterfind("*"):
        if "title" in "".join(_keys(shape)).lower():
            continue
        if (length := len(words_in(shape))) or shape.tag.endswith("}graphicFrame"):
            if not (place := _place(shape, inherited)):
                return
            (left, right), down = place
            across = (-right, -left) if is_right_to_left else (left, right)
            boxes.append(_Box((across, down), length or _CHART, len(boxes), shape))
        elif next(shape.iter("{*}pic"), None) is not None:
            pictures.append(shape)
    ordered = _in_order(boxes)
    ranks = {box.shape: float(at) for at, box in enumerate(ordered)}
    ranks |= {shape: _rank(shape, ordered, inherited, is_right_to_left) for shape in pictures}
    group.extend(sorted(ranks, key=ranks.__getitem__))
