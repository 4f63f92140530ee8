"""List the programming languages that are known, and tell code from prose."""

from __future__ import annotations

import re
from typing import NamedTuple

from seamcut.text import lazy_pattern

SAMPLE = 4000  # How much of a text's start may show its format or its language.


class Language(NamedTuple):
    """Holds a language's names, and patterns for one line without its indentation."""

    names: str  # As in a fence's info string or a file's extension.
    definition: str
    attached: str  # A line that belongs to the one after it: a comment or a decorator.
    spanning: str = r"/\*.*?\*/|//[^\n]*"  # Comments and strings, matched in the running text.


_C_COMMENT = r"//|/\*|\*"
_WITH_BACKTICKS = r"/\*.*?\*/|//[^\n]*|`[^`]+`"
_C_FUNCTION = (
    r"(?!(?:if|else|for|while|switch|return|do|case|catch|try|throw|new|await|yield)\b)"
    r"[\w~<][\w:<>,*&~\[\] ]{0,200}\([^;]*$"
)

LANGUAGES = {
    "python": Language(
        "python py pyi python3 py3",
        r"(?:async +)?def |class ",
        r"#|@",
        '""".*?"""|\'{3}.*?\'{3}|#[^\n]*',
    ),
    "javascript": Language(
        "javascript js jsx mjs cjs typescript ts tsx mts",
        r"export |(?:declare |abstract |async )*(?:function|class|interface|enum|namespace)\b"
        rf"|type \w|(?:const|let|var) .*(?:=>|function)|{_C_FUNCTION}",
        rf"{_C_COMMENT}|@",
        _WITH_BACKTICKS,
    ),
    "go": Language("go golang", r"func |type |(?:var|const) \(", _C_COMMENT, _WITH_BACKTICKS),
    "rust": Language(
        "rust rs",
        r'(?:pub(?:\([\w: ]+\))? |async |unsafe |const |extern "\w+" )*'
        r"(?:fn|struct|enum|union|trait|impl|mod|type|static|macro_rules)\b",
        rf"{_C_COMMENT}|#\[",
    ),
    "java": Language(
        "java kotlin kt scala csharp cs c# swift php dart",
        rf"(?:\w+ ){{0,4}}(?:class|interface|enum|record|object|struct|fun|func|def) "
        rf"|{_C_FUNCTION}",
        rf"{_C_COMMENT}|@|\[\w",
    ),
    "c": Language(
        "c h cpp c++ cc cxx hpp hh cuda cu",
        rf"(?:typedef|struct|class|enum|union|namespace)\b|{_C_FUNCTION}",
        # A return type may stand on a line of its own.
        rf"{_C_COMMENT}|template\b|\[\[|__attribute__|[a-z_][\w *&]*$",
    ),
    "sql": Language(
        "sql mysql postgresql psql plsql plpgsql sqlite tsql",
        r"(?i:create|alter|drop|insert|update|delete|select|with|grant|merge|begin)\b",
        r"--|/\*|\*",
        r"/\*.*?\*/|--[^\n]*|\$\w*\$.*?\$\w*\$",
    ),
    "ruby": Language("ruby rb", r"(?:def|class|module) ", "#", ""),
    "shell": Language("shell sh bash zsh", r"function \w|\w+ ?\(\)", "#", ""),
}
OTHER = Language("", r"(?!)", rf"#|--|{_C_COMMENT}", "")
_BY_NAME = {name: key for key, row in LANGUAGES.items() for name in row.names.split()}


def language_named(name: str) -> str | None:
    """Return the key in `LANGUAGES` for a fence's language or a file's extension."""
    return _BY_NAME.get(name.lstrip(".").lower())


# Lines at the first column that only a program has.
_SIGNS = {
    "python": r"def \w+\(|async def \w+\(|class \w+[(:]|from [\w.]+ import |import [\w.]+$",
    "go": r"func [\w(]|package \w+$",
    "rust": r"(?:pub )?fn \w+[(<]|use \w+::|impl[ <]|pub (?:struct|enum) ",
    "javascript": r"(?:export )?(?:async )?function[ *]|export (?:default|const|class|interface) "
    r"|const \w+ = |import .* from ['\"]|interface \w+ \{|class \w+ (?:extends [\w.]+ )?\{",
    "java": r"public (?:final |abstract )?(?:class|interface|enum) |(?:package|import) [\w.*]+;",
    "c": r"#include ?[<\"]|(?:static |int |void )[\w *]*\w\(",
    "sql": r"(?:CREATE|create|ALTER|alter) (?i:table|view|index|function|procedure|or replace) "
    r"|INSERT INTO |SELECT ",
}
_SIGN = lazy_pattern(
    r"\n(?=[#a-zACIS])(?:" + "|".join(f"(?P<{k}>{v})" for k, v in _SIGNS.items()) + ")", re.M
)
_CODE_LINE = lazy_pattern(
    r"[ \t@]|.*(?:[;{}(\[,]|[\w)\]]:|\w\(.*\))$|[\w.]+ = |[)\]]|import |from "
)
_COMMENT_LINE = lazy_pattern(r"\s*(?:#|//|/\*|\*|--|$)")
_DOCSTRING = lazy_pattern(r'"""(?s:.*?)(?:"""|\Z)|^[ \t]*/\*(?s:.*?)(?:\*/|\Z)', re.M)


def detect_language(text: str) -> str | None:
    """Return the language of a program, or None for a document, even one that quotes code."""
    if text.find("\n```", 0, SAMPLE) >= 0:
        return None
    sample = "\n" + text[:SAMPLE].removeprefix("\ufeff")
    if sample.startswith("\n```") or "\n~~~" in sample or not _SIGN.search(sample):
        return None
    lines = [x for x in _DOCSTRING.sub("", sample).split("\n") if not _COMMENT_LINE.match(x)]
    prose = sum(not (_CODE_LINE.match(x[-200:]) or _SIGN.match(f"\n{x}")) for x in lines)
    sentences = sum(x[0].isalpha() and x.endswith((".", "。")) for x in lines)
    has_markup = any(x.startswith(("<", ":::", "|")) for x in lines)
    signs = [str(match.lastgroup) for match in _SIGN.finditer(sample)]
    is_sql = signs.count("sql") == len(signs)  # Its clauses begin at the first column.
    if not lines or sentences or has_markup or prose > len(lines) * (0.7 if is_sql else 0.2):
        return None
    return max(_SIGNS, key=signs.count)
