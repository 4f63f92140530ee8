"""Say where two lists of records first differ."""

from __future__ import annotations

import difflib
import json
from collections.abc import Sequence
from itertools import islice, zip_longest
from typing import Any

from scripts.parity.observe import Record

DIFF_LINES = 12
WINDOW = 120


def dumps(value: Any) -> str:
    """Equal only if key order and types agree too: `==` would take 1 for true."""
    return json.dumps(value, ensure_ascii=False)


def mismatch(name: str, expected: Sequence[Record], actual: Sequence[Record]) -> str | None:
    """The document, case, chunk and field of the first difference, with a short diff."""
    for number, (want, got) in enumerate(zip_longest(expected, actual), 1):
        if dumps(want) == dumps(got):
            continue
        record = want or got
        case = f", case {record['case']}" if "case" in record else ""
        index = record.get("chunk_index")
        place = f"{name}{case}, {f'record {number}' if index is None else f'chunk {index}'}"
        if want is None or got is None:
            counts = f"expected {len(expected)} records, got {len(actual)}"
            return f"{place}, field count: {counts}\n{_diff(want, got)}"
        path, want, got = _first_field(want, got)
        return f"{place}, field {'.'.join(path)}:\n{_diff(want, got)}"
    return None


def _first_field(want: Any, got: Any) -> tuple[list[str], Any, Any]:
    if isinstance(want, list) and isinstance(got, list) and len(want) == len(got):
        want, got = dict(enumerate(want)), dict(enumerate(got))
    if not (isinstance(want, dict) and isinstance(got, dict)):
        return [], want, got
    for key in (*want, *got):
        values = want.get(key, "<absent>"), got.get(key, "<absent>")
        if dumps(values[0]) != dumps(values[1]):
            path, *values_there = _first_field(*values)
            return [str(key), *path], values_there[0], values_there[1]
    return ["<key order>"], list(want), list(got)


def _diff(want: Any, got: Any) -> str:
    """A window around the first difference. `repr` shows whitespace, and defuses escape codes."""
    are_texts = isinstance(want, str) and isinstance(got, str)
    sides = [value if are_texts else dumps(value) for value in (want, got)]
    first = next((n for n, (a, b) in enumerate(zip_longest(*sides)) if a != b), 0)
    start = max(first - WINDOW // 2, 0)
    old, new = ([repr(line) for line in s[start : start + WINDOW].split("\n")] for s in sides)
    diff = difflib.unified_diff(old, new, "expected", "actual", n=1, lineterm="")
    return "\n".join(islice(diff, DIFF_LINES))
