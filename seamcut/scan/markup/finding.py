"""Build the patterns that find inline markup, and pass over code and formulas on the way.

Whatever opens first wins. The last group of a match names it, and a match with none is literal.
"""

from __future__ import annotations

import re
from functools import cache
from typing import Literal

from seamcut.scan.inline import MAX_INLINE

Setting = Literal["prose", "cells", "html"]  # Where the markup stands.

REACH = 6000  # Markup that is longer stays as it is written.

# A line end after which the paragraph surely goes on.
_WRAP = r"\n(?![ \t]*(?:[-+>#=:?/<|\n]|!!|\*[ \t]|[*_][ \t*_]*\n|\d+[.)]))"
_ALPHANUMERIC = r"0-9A-Za-z\u00c0-\u052f"  # Of scripts that put spaces between words.
_MARKS = r"`\\\[*_<&$"
_ATTRIBUTE = (
    r"\s{1,80}[\w:@.-]{1,60}"
    r"""(?:\s?=\s?(?:"[^"]{0,3000}"|'[^']{0,3000}'|\{(?:[^{}]|\{[^{}]{0,300}\}){0,300}\}"""
    r"""|[^\s"'<>`{]{1,2000}))?"""
)
_TITLE = r"""(?:[ ]+(?:"(?:[^"\\\n]|\\.){0,500}"|'[^'\n]{0,500}'))?[ ]*"""
# A date, a time, a fraction, a ticket's number or a mail address: a value, and no link's target.
VALUE = r"(?:#?\d[\d/:.,#-]*|[\w.+-]+@[\w.-]+)(?![^\s)])"
_PATH = rf"\((?!data:|{VALUE})[^()\\ |\n</]{{0,200}}/[^()\\ |\n]{{0,1000}}\)"
_ENTITY = r"&(?P<entity>#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});"
_COMMENT = rf"<!--(?:(?!<!--|\n\n)[\s\S]){{0,{MAX_INLINE}}}?-->"
_TAG = rf"<(?P<tag>/?[A-Za-z][A-Za-z0-9]{{0,30}})(?:{_ATTRIBUTE}){{0,30}}\s{{0,80}}/?>"
_CODE_ELEMENT = (
    r"<(?P<element>code|pre|kbd|samp|tt)(?: [^<>\n]{0,300})?>"
    rf"(?P<listing>(?:(?!<(?P=element)|\n\n|\\<)[^`]){{0,{MAX_INLINE}}}?)</(?P=element)>"
)
_MATHML = (
    r"<(?P<mathml>(?:m:|mml:)?math)[\s>]"
    rf"(?:(?!<(?P=mathml)[\s>]|\n\n)[^`]){{0,{REACH}}}?</(?P=mathml)>"
    # KaTeX draws the formula again, in spans. This may take a few spans more than those.
    r"(?:</span><span [^<>]{0,80}aria-hidden[^<>]{1,80}>"
    r"(?:[^<\n`*\[\]]{0,40}</?(?:span|svg|path)\b[^<>]{0,2000}>){1,400})?"
)
# Not a sentence that begins "<script> tags are".
_SCRIPT = (
    r"<(?P<script>(?i:script|style))(?:\s[^<>]{0,1000})?>(?! [a-z]+ [a-z]+ [a-z])"
    r"(?:[^<]*<(?!/?(?i:(?P=script))[\s>]))*[^<]*</(?i:(?P=script))>"
)


def _run(stops: str, others: str, most: int = 40) -> str:
    """Match any characters but `stops`, with up to `most` of `others` among them. It cannot
    backtrack far, since each of `others` begins with one of `stops`."""
    plain = f"[^{stops}]{{0,{MAX_INLINE}}}"
    return f"{plain}(?:(?:{others}){plain}){{0,{most}}}"


def _address(depth: int) -> str:
    """Match a run with no space, whose round brackets are in pairs, up to `depth` deep."""
    pair = rf"|\({_address(depth - 1)}\)" if depth else ""
    return _run(r"\s()\\", rf"\\\S{pair}")


# "[Tides]: /tides.md". With no address, as in "[Note]: Important", it may well be text.
_DEFINITION = (
    r"\[(?P<definition>[^\[\]\n^][^\[\]\n]{0,200})\]:[ \t]*"
    rf"(?!{VALUE})"
    r"(?=[^\s/#]{0,200}(?:[/#]|\.[a-z]{2}|:\w))(?=\S{1,2000}(?!\S))"
    rf"(?:<[^\s<>]+>|(?!<){_address(2)}){_TITLE}(?![^\n])\n{{0,2}}"
)


class _Syntax:
    """Markdown's branches, for text in which nothing runs across the characters `breaks`."""

    def __init__(self, breaks: str, wrap: str) -> None:
        self._breaks, self._wrap = breaks, wrap
        single, double = _run(f"`{breaks}", wrap, 3), _run(f"`{breaks}", rf"`(?!`)|{wrap}", 6)
        self.code = rf"`(?:(?!`){single}`|`(?!`){double}(?<!`)``)(?!`)"

    def _content(self, name: str, own: str, nested: str) -> str:
        """Match what stands between two marks. The group `name` is as much as holds no other
        markup."""
        others = rf"{self._wrap}|{self.code}|\\[^\n]|{nested}"
        stops = rf"{own}`\\{self._breaks}"
        plain = f"[^{_MARKS}{own}{self._breaks}]"
        return f"(?P<{name}>{plain}{{0,{MAX_INLINE}}})(?!{plain}){_run(stops, others)}"

    def link(self) -> str:
        """Match "[words](target)", "[words][label]" or "[label]", with or without a "!" before."""
        words = self._content("plain_words", r"\[\]", rf"\[[^\[\]{self._breaks}]{{0,500}}\]")
        stops = rf"()\\ {self._breaks}"
        bare = _run(stops, rf"\\[^\n]|\([^{stops}]{{0,200}}(?:\\[^\n][^{stops}]{{0,200}})*\)")
        target = rf"\([ ]*(?P<link><[^<>{self._breaks}]{{0,2000}}>|(?![< ]){bare}){_TITLE}\)"
        label = rf"\[(?P<reference>[^\[\]{self._breaks}]{{0,200}})\](?!\()"
        return rf"\[(?P<words>{words})\](?:(?=\(data:)(?P<inlined>)|{target}|{label})?"

    def emphasis(self) -> list[str]:
        """Match emphasis, but not "2*3*4", "*.md", "/usr/*/bin/*", "snake_case" or "__init__"."""
        inner = r"(?<![^\s(])(?:\*\*?)[^\s*][^*`\n]{0,200}(?<!\s)\*\*?(?![^\s),.])"
        strong = self._content("plain_strong", "*", r"\*(?!\*)|\*(?=\*\*(?!\*))")
        light = self._content("plain_light", "*", inner)
        low = self._content("plain_low", "_", r"(?<=[^\W_])_(?=[^\W_])")
        before = rf"(?<![{_ALPHANUMERIC}*/)\]]\*)"
        return [
            rf"\*{before}(?P<stars>\*\*?)(?![\s/]|\*\*)(?P<strong>{strong})(?<!\s)"
            r"(?P=stars)\*(?![*\d])",
            rf"\*{before}(?=[\w`\[\"'“«(])(?P<light>{light})(?<![\s/(])\*(?![*\w])",
            r"_(?<![\w/\\.}=$>-]_)(?P<bars>_(?!_|[a-z0-9_]+__)|(?!_))(?![\s{]|[/.:-]__)"
            rf"(?P<low>{low})(?<![\s_])(?P=bars)_(?![\w{{(*])",
        ]

    def formulas(self) -> list[str]:
        stops = f"`{self._breaks}"
        return [
            rf"\$\${_run(f'${stops}', self._wrap, 10)}\$\$",
            rf"\$(?!\s)[^${stops}]{{1,1000}}(?<!\s)\$(?!\d)",
            # "\(x^2\)", but not the escaped brackets of "\(per Region\)".
            rf"\\[(\[](?=(?:[^\\{stops}]|\\[^)\]]){{0,100}}?(?:\\[A-Za-z]|(?<!\\)[=^_{{]))"
            rf"(?:(?!\]\([^()]{{0,200}}[./#])[^\\{stops}]|\\[^()\[\]`.]){{1,500}}\\[)\]]",
        ]


def _other_code(line_end: str) -> str:
    """Code with more backticks, or a backtick whose partner is in doubt. Then all that may be code
    is passed over."""
    return (
        rf"`(?P<ticks>``+)(?!`)[^`\n]{{1,{MAX_INLINE}}}`(?P=ticks)(?!`)"
        rf"|`[\s\S]{{0,{MAX_INLINE}}}?(?={line_end}|\Z)|`[\s\S]{{{MAX_INLINE}}}[^\n]{{0,{MAX_INLINE}}}"
    )


def may_hide(text: str) -> bool:
    """Say whether the text has a mark that opens more than code or a formula. Six searches for one
    character take a tenth of the time of the pattern's one search for any of them."""
    return "[" in text or "*" in text or "<" in text or "_" in text or "\\" in text or "&" in text


@cache
def markup_pattern(setting: Setting) -> re.Pattern[str]:
    """Compile the pattern for a setting. Every branch begins with a character, so that the engine
    skips plain text at a glance."""
    syntax = _Syntax(r"|\n", "(?!)") if setting == "cells" else _Syntax(r"\n", _WRAP)
    if setting == "html":
        return re.compile("|".join([syntax.code, _COMMENT, _SCRIPT, _MATHML, _TAG, _ENTITY]))
    is_prose = setting == "prose"
    branches = [
        rf"`[^`|\n]{{1,{MAX_INLINE}}}`(?!`)",  # Most code, and quicker.
        syntax.code,
        _other_code(r"\n[ \t>]*\n|\n[-*+] \S" if is_prose else r"\n"),
        *[_DEFINITION] * is_prose,
        # "[label]" and "[words](a/path)" with no other markup. Most brackets, and quicker.
        rf"\[(?<!!\[)(?P<shortcut>[^{_MARKS}\]|\n]{{1,200}})\](?:(?![(\[])|(?P<path>{_PATH}))",
        syntax.link(),
        *syntax.emphasis(),
        *(_COMMENT, _CODE_ELEMENT, _MATHML, _TAG, _ENTITY),
        *syntax.formulas(),
        r"\\(?:(?P<escape>[`*_{}\[\]()#+.!<>~$&=-])|[\\|])",
    ]
    return re.compile("|".join(branches))
