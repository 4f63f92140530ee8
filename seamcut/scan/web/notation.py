"""Write raised and lowered text and MathML on one line, so that each keeps its value."""

from __future__ import annotations

import html
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, cycle, pairwise

from seamcut.scan.web.tokens import NONE, Attributes, Tokens, decoded
from seamcut.text import lazy_pattern

_ONE_TERM = lazy_pattern(r"[-−–+]?(?:[\w.,]*|\(.*\))", re.S)
_SCRIPT_START = lazy_pattern(r"[-−–+(]?\w")
_UNSEEN = frozenset({"annotation", "annotation-xml", "mphantom"})
# The signs before an element's second child and those after it.
_SIGNS = {
    **dict.fromkeys(("msub", "munder"), ("_",)),
    **dict.fromkeys(("msup", "mover"), ("^",)),
    **dict.fromkeys(("msubsup", "munderover", "mmultiscripts"), ("_", "^")),
    "mfrac": ("/",),
    "mroot": ("^(1/",),
}
_LISTS = {"mtable": "; ", "mtr": ", ", "mlabeledtr": ", ", "mfenced": ", "}
_INVISIBLE = "\u2061\u2062\u2063\u2064"  # Operators, such as the "times" of "2x".


def script_signs(name: str, before: str, words: str, after: str) -> tuple[str, str]:
    """Return what stands for the tags of a `sup` or `sub`, given its words, the character that
    is seen before them, and the source after them.

    Without them, "10<sup>3</sup>" would read as 103. "H<sub>2</sub>O" needs none.
    """
    is_numerator, after = after.startswith(("⁄", "&frasl;", "/<sub")), after[:1]
    gap = " " * after.isalnum()
    if not _SCRIPT_START.match(words):
        return "", ""
    if not before.strip() or before in "/⁄":
        return "", gap
    if name == "sup" and is_numerator and before.isdigit():  # The half of "1½".
        return " ", ""
    if name == "sub" and words.isdigit() and not (before.isdigit() or after.isdigit()):
        return "", ""
    sign = "^" if name == "sup" else "_"
    return (sign, gap) if _ONE_TERM.fullmatch(words) else (f"{sign}(", ")")


@dataclass(slots=True, eq=False)
class _Term:
    """Holds an element of a formula. One that only wraps another takes its `name` and `words`."""

    name: str
    first: int  # The indices of its tags.
    last: int
    words: str = ""  # Its first text.
    is_single: bool = True  # It is one number, name or operator.
    children: list[_Term] = field(default_factory=list)

    @property
    def is_operator(self) -> bool:
        return self.name == "mo" and not self.words.isalpha()


class _Signs(defaultdict[int, str]):
    """Maps the index of each tag of a formula to the signs that stand for it."""

    def _put(self, before: str, term: _Term, after: str = "") -> None:
        self[term.first] = before + self[term.first]
        self[term.last] += after

    def _row(self, terms: list[_Term]) -> None:
        """Part two neighbours that would read as one, as the 2 and the 1 of "2½" would."""
        for left, right in pairwise(terms):
            if left.name == "mfrac" and (not right.is_operator or right.words == "("):
                self._put("(", left, ")")
            elif not (left.is_operator or right.is_operator):
                is_factor = left.is_single and (left.name == "mn" or len(left.words) == 1)
                is_letter = len(right.words) == 1 and right.words.isalpha()
                self._put("" if is_factor and is_letter and right.name != "mfrac" else " ", right)

    def close(self, term: _Term, attributes: Attributes) -> None:
        """Put in the signs of an element whose children have theirs."""
        name, terms = term.name, term.children
        if name in _SIGNS:
            is_stack = attributes.get("linethickness", "").rstrip("empxt") == "0"  # A binomial.
            signs = chain([""], cycle("¦" if is_stack else _SIGNS[name]))
            for sign, child in zip(signs, terms, strict=False):
                is_bare = child.is_single or child.name == "mfenced"
                if child.words:
                    self._put(sign + "(" * (not is_bare), child, ")" * (not is_bare))
            self._put("", term, ")" * (name == "mroot"))
        elif name in _LISTS:
            for child in terms[1:]:
                self._put(decoded(attributes.get("separators", ""))[:1] or _LISTS[name], child)
            if name == "mfenced":
                opener, closer = attributes.get("open", "("), attributes.get("close", ")")
                self._put(decoded(opener)[:1], term, decoded(closer)[:1])
        else:
            self._row(terms)
            brackets = [t for t in terms if t.is_operator and t.words in "()"]
            if name == "msqrt":
                self._put("√(", term, ")")
            elif len(terms) == 1:
                term.name, term.words = terms[0].name, terms[0].words
                term.is_single = terms[0].is_single
                return
            elif brackets == [terms[0], terms[-1]]:
                term.name = "mfenced"
        term.words, term.is_single = terms[0].words or " ", False


def formula(text: str, tokens: Tokens, first: int) -> Iterator[tuple[int, int, str]]:
    """Yield each stretch of markup in the `<math>` whose tag has this index, with its stand-in.

    The formula's numbers, names and operators are the text between the stretches.
    """
    tags, last = tokens.tags, tokens.closers[first]
    signs, stack, index = _Signs(str), [_Term("", first, last)], first
    has_text = set()  # The tags that text follows.
    while index < last:
        name, closer = tags[index][2].rpartition(":")[2], tokens.closers.get(index, last)
        if name in _UNSEEN and closer < last:
            index = closer
        elif closer < last:
            stack.append(_Term(name, index, closer))
        written = text[tags[index][1] : tags[index + 1][0]]
        while len(stack) > 1 and stack[-1].last <= index:
            if (term := stack.pop()).children:
                signs.close(term, tags[term.first][3])
            if term.words or term.name in ("none", "mrow", "mi", "mtd"):
                stack[-1].children.append(term)
        if words := html.unescape(written[:80]).strip().strip(_INVISIBLE) or written[80:].strip():
            has_text.add(index)
            stack[-1].words, stack[-1].is_single = words, " " not in words
        index += 1
    if stack[0].children:
        signs.close(stack[0], NONE)
    start, end = tags[first][0], tags[last][1]
    seen = " " * (text[start - 1 : start].isalnum() or text[start - 1 : start] == ">")
    for index in range(first, last):
        seen += signs[index]
        if index in has_text:
            written = text[tags[index][1] : tags[index + 1][0]]
            yield start, tags[index + 1][0] - len(written.lstrip()), seen
            start, seen = tags[index][1] + len(written.rstrip()), ""
    yield start, end, seen + signs[last] + " " * text[end : end + 1].isalnum()
