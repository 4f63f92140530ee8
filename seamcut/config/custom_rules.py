"""Check and compile users' own patterns, and run them with a time limit."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from seamcut.config.checks import clipped, invalid, quoted
from seamcut.text import with_lf

if TYPE_CHECKING:
    import regex

ACTIONS = ("split_before", "keep_together")
SECONDS_ALLOWED = 1.0
SECONDS_PER_CHARACTER = 1e-6
MAX_REPEATS = 100_000


def _repeats(pattern: str) -> int:
    """Return a bound on how far the compiler, which has no time limit, unrolls `{n}` counts."""
    import regex

    total = 0
    groups = [0]  # For each open group, the greatest count inside it.
    last = 1  # The count of what a quantifier here would repeat.
    for mark in regex.finditer(r"(?s)\\.|\{\s*(\d{1,12})[\d,\s]*\}|.", pattern):
        if mark[1]:
            last *= max(int(mark[1]), 1)
            total += last
        elif mark[0] == "(":
            groups.append(0)
        elif mark[0] == ")" and len(groups) > 1:
            last = max(groups.pop(), 1)
        else:
            last = 1
        groups[-1] = max(groups[-1], last)
    return total


def compile_pattern(pattern: str) -> regex.Pattern[str]:
    """Check and compile a user's pattern, in which `^` and `$` match at every line."""
    import regex

    key = "a custom_rules pattern"
    # What JSON and YAML make of \b, \P{...} and \N{...} between double quotes.
    if regex.search("\b|[\u2029\x85][{]", pattern):
        rule = "free of control characters; in double quotes, write a backslash twice, as in \\\\b"
        raise invalid(key, rule, quoted(pattern))
    if _repeats(pattern) > MAX_REPEATS:
        raise invalid(key, f"within {MAX_REPEATS} counted repeats", pattern)
    try:
        return regex.compile(pattern, regex.MULTILINE)
    except (regex.error, RecursionError, OverflowError) as error:
        raise invalid(key, f"a valid regular expression ({error})", pattern) from error


def checked_rules(rules: object) -> list[dict[str, str]]:
    """Return a copy of `custom_rules` in which every pattern compiles."""
    if rules is None:
        return []
    if not isinstance(rules, list | tuple):
        raise invalid("custom_rules", "a list of {pattern, action} items", quoted(rules))
    for rule in rules:
        if not isinstance(rule, Mapping) or set(rule) != {"pattern", "action"}:
            raise invalid("custom_rules", "a list of {pattern, action} items", quoted(rule))
        if rule["action"] not in ACTIONS:
            raise invalid("a custom_rules action", " or ".join(ACTIONS), rule["action"])
        if not isinstance(rule["pattern"], str) or not rule["pattern"]:
            raise invalid("a custom_rules pattern", "a non-empty string", quoted(rule["pattern"]))
        compile_pattern(rule["pattern"])
    return [dict(rule) for rule in rules]


def delimiter_rule(delimiter: object) -> dict[str, str]:
    """Return the rule that cuts before a string where it begins a line, and elsewhere after it.

    `\\n` and `\\t` in the string stand for a line end and a tab, as in Dify's own chunkers.
    """
    if not isinstance(delimiter, str):
        raise invalid("delimiter", "a string", quoted(delimiter))
    plain = with_lf(delimiter.replace("\\r", "\r").replace("\\n", "\n").replace("\\t", "\t"))
    mark = "".join(c if c.isalnum() or c > "\u2029" else f"\\u{ord(c):04x}" for c in plain)
    # Repeats count once, so "##" is not found twice in "####". At the text's end it cuts nothing.
    pattern = rf"^(?:{mark})++(?!\s*\Z)|(?:{mark})++\K(?!\s*\Z)"
    return {"pattern": pattern, "action": "split_before"}


def _run(pattern: str, text: str, source: str, partial: bool = False) -> list[tuple[int, int]]:
    """Run `source`, which is or holds a user's `pattern`. Other threads run meanwhile."""
    seconds = SECONDS_ALLOWED + SECONDS_PER_CHARACTER * len(text)
    try:
        search = compile_pattern(source).finditer
        return [m.span() for m in search(text, concurrent=True, timeout=seconds, partial=partial)]
    except (TimeoutError, MemoryError) as error:
        raise ValueError(
            f"the custom_rules pattern {clipped(pattern)} ran away and was stopped "
            f"({seconds:.0f} s are allowed); look for nested or overlapping repeats"
        ) from error


def find_matches(pattern: str, text: str) -> list[tuple[int, int]]:
    """Return the spans that a user's pattern matches."""
    return _run(pattern, text, pattern)


def unfinished_match(pattern: str, text: str) -> int:
    """Return where the first match starts that more text could complete, or else the text's end."""
    import regex

    ends_comment = "\n" if compile_pattern(pattern).flags & regex.VERBOSE else ""
    # Whole matches are skipped, so only one that runs into the end of the text is found.
    found = _run(pattern, text, f"(?>{pattern}{ends_comment})(*SKIP)(*FAIL)", partial=True)
    return found[0][0] if found else len(text)
