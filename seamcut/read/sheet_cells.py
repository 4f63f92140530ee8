"""Check and mend a workbook's XML, so that anydoc gives each cell as it is seen."""

from __future__ import annotations

import re

from seamcut.read.drawings import mend_runs
from seamcut.read.job import Job
from seamcut.read.package import PREFIX, Package
from seamcut.text import lazy_pattern

BREAK = "\u2028"  # anydoc makes a space of a line feed in a cell, and keeps this.
_TEXT_WITH_BREAK = lazy_pattern(rb"(<" + PREFIX + rb"t(?:\s[^<>]*)?(?<!/)>)([^<\n]*\n[^<]*)")
_END = lazy_pattern(rb"</%s(?:worksheet|sst)\s*>|<%s(?:worksheet|sst)\b[^<>]*/>" % (PREFIX, PREFIX))
_MAX_NODES = 2_000_000  # anydoc's limit for one part. It takes a gigabyte to find that out.

_DATE, _TIME, _BOTH = "14", "21", "22"
_BUILT_IN = {  # The formats of Chinese, Japanese, Korean and Thai, which a file gives by number.
    **dict.fromkeys([*range(27, 32), 36, 50, 51, 54, 57, 58, *range(71, 75), 81], _DATE),
    **dict.fromkeys([32, 33, 75, 76], _TIME),
    **dict.fromkeys([34, 35, 52, 53, 55, 56, 77], _BOTH),  # Which of the two depends on the locale.
}
_MAY_HAVE_DATES = lazy_pattern(
    rb"""numFmtId=["'](?:2[7-9]|3[0-6]|5[0-8]|7[1-7]|81)["']|<\S*numFmt """
)
_LITERAL = lazy_pattern(r'"[^"]*"|\[[^\]]*\]|[\\_*].|general|am/pm|a/p|;.*', re.I)
# The start of a format for negative numbers in which only a colour tells them from the others.
_ONLY_COLOURED = lazy_pattern(
    r"^[^;<>=]*;\[(?:[A-Za-z]{3,7}|Color ?\d+)\](?=[^;(−▲△▼<>=-]*[0#][^;()−-]*(?:;|$))"
)
_EAST_ASIAN = lazy_pattern(r"[^\0-\u0dff]|\[DBNum|\[\$-|aaa|ge", re.I)


def check_whole(package: Package, job: Job, names: dict[str, str]) -> None:
    """Refuse a workbook if a part that is read, of those with `names`, is cut off or too large."""
    names = names | {part: "its list of texts" for part, _ in package.rooted(b"sst")}
    for part, data in package.rooted(b"worksheet", b"sst"):
        if part not in names:
            continue
        if not _END.search(data, max(len(data) - 2000, 0)):
            raise job.damaged("a workbook", f"{names[part]} breaks off")
        if (tags := data.count(b"<")) > _MAX_NODES // 2:
            texts = sum(data.count(end) for end in (b"</v>", b"</t>", b"</f>"))
            if tags - data.count(b"</") + texts > _MAX_NODES:
                advice = "split it, or save a large sheet as CSV"
                raise job.refusal(f"{names[part]} is too large to convert; {advice}")


def _plain_format(code: str) -> str | None:
    """Return the number of a built-in format that can stand for an East Asian date or time."""
    letters = set(_LITERAL.sub("", code).lower())
    if not _EAST_ASIAN.search(code) or letters & {"0", "#", "?", "@"} or "[h" in code.lower():
        return None
    has_time = bool(letters & {"h", "s"})
    if letters & {"y", "d", "e", "a"} or ("m" in letters and not has_time):
        return _BOTH if has_time else _DATE
    return _TIME if has_time else None


def _mend_formats(package: Package, part: str) -> None:
    root = package.tree(part)
    plain: dict[str, str | None] = {str(number): each for number, each in _BUILT_IN.items()}
    for own in root.iterfind("{*}numFmts/{*}numFmt"):
        plain[own.get("numFmtId")] = _plain_format(own.get("formatCode", ""))
        own.set("formatCode", _ONLY_COLOURED.sub(r"\g<0>-", own.get("formatCode", ""), 1))
    for style in root.iter("{*}xf"):
        if number := plain.get(style.get("numFmtId")):
            style.set("numFmtId", number)
    package.put(part, root)


def mend_cells(package: Package) -> None:
    """Keep the cells' line breaks, their raised and lowered digits, and their dates."""

    def marked(text: re.Match[bytes]) -> bytes:
        return text[1] + re.sub(rb"(?:_x000D_|&#13;|\r)*\n", BREAK.encode(), text[2])

    for part, data in [*package.rooted(b"sst", b"worksheet")]:
        package.parts[part] = _TEXT_WITH_BREAK.sub(marked, data.replace(b"&#10;", b"\n"))
        if b"vertAlign" in data and (b"superscript" in data or b"subscript" in data):
            root = package.tree(part)
            for cell in root.iter("{*}si", "{*}is"):
                mend_runs(cell)
            package.put(part, root)
    for part, data in [*package.rooted(b"styleSheet")]:
        if _MAY_HAVE_DATES.search(data):
            _mend_formats(package, part)
