"""Find the members of YAML among its parser's events. No value is built, and no tag is run."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from seamcut.scan.formats.format import FormatError
from seamcut.scan.records import NAMING_KEYS, Records
from seamcut.text import Range, lazy_pattern

_MAX_NESTING = 200  # The parser's time grows with the square of it.
# The actions of Helm and Jinja: a line of nothing else, or one within a line.
_ACTION = r"\{[{%](?:(?![}%]\}|\{[{%])[^\0]){0,2000}[}%]\}"
_TEMPLATE = lazy_pattern(rf"(?P<line>^(?:[ \t]*{_ACTION})+[ \t]*$)|{_ACTION}", re.M)
_REFUSED = lazy_pattern(r"[\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")
_DASH = lazy_pattern(r"^[ \t:?]*-(?=\s)", re.M)


def _masked(text: str) -> str:
    """Return the text at the same length, with template actions and refused characters masked."""
    if "{{" in text or "{%" in text:
        text = _TEMPLATE.sub(lambda found: ("\n" if found["line"] else "_") * len(found[0]), text)
    return _REFUSED.sub("_", text)


def _events(text: str, offset: int) -> Iterator[Any]:
    import yaml

    parser = getattr(yaml, "CBaseLoader", yaml.BaseLoader)(text)
    try:
        yield from iter(parser.get_event, None)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        raise FormatError(str(error.problem), offset + (mark.index if mark else 0)) from error
    finally:
        parser.dispose()


def _with_comments(text: str, floor: int, at: int) -> int:
    """Return the start of the comments right above the member at `at`, if it opens its line."""
    line = text.rfind("\n", floor, at)
    while line >= 0 and (above := text.rfind("\n", floor, line)) >= 0:
        comment = text[above + 1 : line].lstrip()
        if not comment.startswith("#"):
            break
        at, line = line - len(comment), above
    return at


def yaml_records(source: str, start: int, end: int, quoted: list[Range] | None = None) -> Records:
    """Return the members, and add the range of each quoted scalar to `quoted`.

    Raises `FormatError` unless all of `start..end` is YAML, or a template of it.
    """
    text, records = _masked(source[start:end]), Records(end)
    # What each open node expects next: a "key", a "value", a block's "item" or a "flow" item.
    expects: list[str] = []
    key, done = "", 0  # `done` is where the latest text that the parser took ends.
    for event in _events(text, start):
        kind = type(event).__name__
        if kind == "DocumentStartEvent":
            records.add(start + event.start_mark.index if records.keys else start, 0, None)
            expects = ["root"]
        elif kind in ("MappingEndEvent", "SequenceEndEvent"):
            expects.pop()
        elif kind not in ("DocumentEndEvent", "StreamStartEvent", "StreamEndEvent"):
            role, depth, at = expects[-1], len(expects) - 1, event.start_mark.index
            is_scalar, last = kind == "ScalarEvent", event.end_mark.index
            if is_scalar and quoted is not None and event.style in ('"', "'"):
                quoted.append((start + at, start + last))
            if role == "value":
                expects[-1] = "key"
                if is_scalar and key in NAMING_KEYS and depth == records.depths[-1]:
                    records.name(depth, key, _words(event, source, start))
            elif role != "root":
                if role == "key":
                    expects[-1], key = "value", _words(event, source, start) if is_scalar else ""
                elif role == "item" and (dash := _dash(text, done, at)) >= 0:
                    at = dash
                if text.find("#", done, at) >= 0:
                    at = _with_comments(text, max(done - 1, 0), at)
                records.add(start + at, depth, key if role == "key" else None)
            if kind == "MappingStartEvent":
                expects.append("key")
            elif kind == "SequenceStartEvent":
                expects.append("flow" if event.flow_style else "item")
                last = max(at, done)  # The event may take in the first item's dash.
            if depth > _MAX_NESTING:
                raise FormatError("nesting too deep to read", start + at)
            done = last
    return records


def _dash(text: str, done: int, at: int) -> int:
    """Return where the dash of the item at `at` is, or -1."""
    if text.startswith("- ", at - 2) and at - 2 >= done:
        return at - 2
    found = _DASH.search(text, done, at + 1)
    return found.end() - 1 if found else -1


def _words(scalar: Any, source: str, start: int) -> str:
    """Return a scalar's value, or its source if a template's action was masked in it."""
    value: str = scalar.value
    if "____" in value:
        return source[start + scalar.start_mark.index : start + scalar.end_mark.index]
    return value
