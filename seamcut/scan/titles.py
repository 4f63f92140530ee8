"""Turn a heading's inline markup into the words that a reader sees.

Patterns do it, in linear time. A full parser takes seconds a megabyte on titles full of brackets.
"""

from __future__ import annotations

import html
import re
from html.entities import html5

from seamcut.scan.syntax import TAG_ATTRIBUTE
from seamcut.scan.web.notation import formula, script_signs
from seamcut.scan.web.tokens import Tokens
from seamcut.text import MAX_TITLE, lazy_pattern, tidy_title

_MAY_BE_MARKUP = lazy_pattern(r"[`*\[<&\\{~_]")
# A title with no markup but code around names, as in "The `match` arms".
_NAMES_IN_CODE = lazy_pattern(r"(?:[^`*\[<&\\{~_]*`[\w.:()!-]+`(?!`))*[^`*\[<&\\{~_]*")
_WORD = lazy_pattern(r"[^\s_.:-]+")
ATTRIBUTES = lazy_pattern(r"(?<=.)\\?\{(?::? ?[#.][^\W\d]|:? ?[\w-]+=|/\* ?#)[^{}]*\}$")
# Image data, permanent links and footnote marks.
_NOT_WORDS = lazy_pattern(
    r"(?<=\()data:[^\s()]*|(?<!!)\[[¶#§🔗\u200b]?\]\([^()]{1,500}\)|\[\^[\w-]{1,40}\]"
)
_BREAKS = ("br", "wbr", "hr")
_SIGNS = {"br": " ", "del": "~~", "s": "~~"}  # What is struck out must not read as if it held.
# What binds more tightly than links and emphasis. The last group of a match names it.
_ATOM = lazy_pattern(
    r"`(?P<ticks>`*)(?!`)(?:(?P<code>.+?)(?<!`)`(?P=ticks)(?!`))?"
    r"|\\(?<!\b[a-z]:\\)(?P<escaped>[!-/:-@\[-`{-~])"
    r"|<(?:(?P<address>[a-z][a-z0-9+.-]{1,31}:[^\s<>]*|[\w.+-]+@[\w.-]+)"
    r"|(?P<comment>!--(?:(?!-->|<!--).)*--)"
    rf"|/?(?P<tag>[a-z][a-z0-9-]*)(?:{TAG_ATTRIBUTE})* */?)>"
    r"|&(?P<entity>#?\w{1,32});"
    r"|(?P<literal>\*(?<=[a-z0-9)]\*)(?=[a-z0-9(])|\*(?<![^\s/\\]\*)(?=\.\w))",
    re.I | re.S,
)
_NOTATION = lazy_pattern(
    r"`[^`]*`|<(?P<script>su[bp])>(?P<words>[^<>]*)</su[bp]>|<math[\s>](?:(?!<math).)*?</math>"
)
_LABEL = r"((?:[^\[\]]|\[[^\[\]]*\])*)"
# A match of these is replaced by its last group.
_LINK = lazy_pattern(
    r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]+)\]\](?!\()"
    # Not "handlers[i](x)" or "[Smith](2020)".
    rf"|!?\[(?!(?<=[A-Za-z0-9]\[)\w*\]\([^/#)]*\)){_LABEL}\]\((?!#?\d[\d/:.,#-]*\))"
    r""" *(?:[^\s()]|\([^\s()]*\))*(?: +(?:"[^"]*"|'[^']*'))? *\)"""
    r"|!?\[(?<![\w\]`]\[)([^\[\]]{1,200})\]\[[\w -]{0,80}\]"
)
_EMPHASIS = lazy_pattern(
    r"\*\*([^\s*](?:[^*]*[^\s*])?)\*\*|\*([^\s*](?:[^*]*[^\s*])?)\*"
    # An underscore between two letters or digits is never markup.
    r"|_(?<!\w_)(_{0,2})((?![\s_])(?:[^_]|(?<=[^\W_])_(?=[^\W_]))+(?<!\s))\3_(?!\w)"
)
# While markup is taken out, punctuation that is only text is moved to a private plane of Unicode.
_SHIELDED = lazy_pattern(r"[!()*\[\]_|~]")
_SHIELD = {ord(mark): 0x10FF00 + ord(mark) for mark in "!()*[]_|~"}
_UNSHIELD = {shielded: mark for mark, shielded in _SHIELD.items()}


def _atom(match: re.Match[str]) -> str:
    kind = match.lastgroup or ""
    if kind == "tag":
        name = match["tag"].lower()
        # `List<String>` and "the <title> tag" are words, unless a closing tag makes them markup.
        is_word = match[0][1:-1] == match["tag"] and f"</{match['tag']}>" not in match.string
        return match[0] if is_word and name not in _BREAKS else _SIGNS.get(name, "")
    if kind == "code":
        code = match["code"]
        text = code[1:-1] if code[0] == code[-1] == " " and code.strip() else code
    elif kind == "entity":
        is_known = match[0][1] == "#" or match[0][1:] in html5
        text = html.unescape(match[0]) if is_known else match[0]
    else:
        text = {"comment": "", "ticks": match[0]}.get(kind, match[kind])
    return text.translate(_SHIELD) if _SHIELDED.search(text) else text


def _inner(match: re.Match[str]) -> str:
    return match[match.lastindex or 0]


def _written_out(match: re.Match[str]) -> str:
    """Return a formula, or raised or lowered words, with signs in the place of the tags."""
    source, (start, end) = match.string, match.span()
    if match["script"]:
        before, after = source[:start][-1:], source[end : end + 8]
        opening, closing = script_signs(match["script"], before, match["words"], after)
        return literal(opening) + match["words"] + closing
    if match[0][0] == "`" or 0 not in (tokens := Tokens(match[0])).closers:
        return match[0]
    seen, at = " " * source[:start][-1:].isalnum(), 0
    for first, last, sign in formula(match[0], tokens, 0):
        seen, at = seen + match[0][at:first] + literal(sign), last
    return seen


def _unmarked(source: str) -> str:
    if "[" in source:
        source = _NOT_WORDS.sub("", source)
    source = source[: 4 * MAX_TITLE]
    if "</" in source:
        source = _NOTATION.sub(_written_out, source)
    if source.endswith("}"):
        source = ATTRIBUTES.sub("", source)
    if _NAMES_IN_CODE.fullmatch(source) and source.isprintable():  # Quicker than what follows.
        return source.replace("`", "")
    source = _ATOM.sub(_atom, source)
    for pattern in (_LINK, _EMPHASIS) if _SHIELDED.search(source) else ():
        for _ in range(3):  # As deep as markup nests in a title.
            source, found = pattern.subn(_inner, source)
            if not found:
                break
    return source if source.isprintable() else source.translate(_UNSHIELD)


def literal(words: str) -> str:
    """The source of a title that is these very words, whatever marks they hold."""
    return _MAY_BE_MARKUP.sub(r"\\\g<0>", words)


def same_title(one: str, other: str) -> bool:
    """As a file's name may write it: in another case, or with other marks between its words."""
    return _WORD.findall(one.casefold()) == _WORD.findall(other.casefold())


def plain_title(source: str) -> str:
    if _MAY_BE_MARKUP.search(source):
        return tidy_title(_unmarked(source))
    is_tidy = len(source) <= MAX_TITLE and source.isprintable() and "  " not in source
    return source if is_tidy else tidy_title(source)


def title_key(title: str) -> str:
    """Its letters and digits in lower case, which a header or a contents page keeps too."""
    return "".join(filter(str.isalnum, title.lower()))
