"""Tell a picture that shows something from a logo, an icon or a rule. Lengths are in points."""

from __future__ import annotations

Size = tuple[float, float]

POINTS_PER_PIXEL = 0.75
_THIN, _SMALL = 20, 54  # A picture is tiny if one side is under the first, or both the second.
_LARGE = 40_000  # An area. It is 8% of A4.
_PAGE = 250_000  # Half of A4.
_OFTEN = 3


def is_tiny(size: Size) -> bool:
    return min(size) < _THIN or max(size) < _SMALL


def is_large(size: Size) -> bool:
    return size[0] * size[1] > _LARGE


def fills_page(size: Size) -> bool:
    return size[0] * size[1] > _PAGE


def is_logo(size: Size, count: int, pages: int) -> bool:
    """Say whether a picture that stands in `count` places is a logo or a background. `pages` is 0
    in a file that has none. A large figure may well be shown again on a few slides."""
    is_often, is_on_most = count >= _OFTEN, count > max(pages / 2, 1) and pages > 0
    return (is_often and is_on_most) if is_large(size) else (is_often or is_on_most)
