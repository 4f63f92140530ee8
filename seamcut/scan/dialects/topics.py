"""Define the labels of questions and answers, and start a topic at a question or an article."""

from __future__ import annotations

import re

from seamcut.scan import roles
from seamcut.scan.dialect import Dialect, Mark
from seamcut.scan.heading_numbers import DIVISION, DIVISION_INITIALS
from seamcut.scan.lines import MAX_UNDERLINED, NO_PARAGRAPH, Line, LineReader, Opener
from seamcut.scan.outline import Outline
from seamcut.scan.roles import MAX_QUESTION, MAX_TITLE, Start
from seamcut.scan.syntax import LIST_MARKER
from seamcut.text import lazy_pattern

QUESTION_WORDS = "Q|Ｑ|В|P|FAQ|Question|Frage|Pregunta|Pergunta|Вопрос|问|问题|問|問題|提问|質問"
ANSWER_WORDS = "A|Ａ|О|O|R|Ans|Answer|Antwort|Respuesta|Resposta|Ответ|答|答案|答复|回答|解答"
BOLD = r"(?:\*\*|__)"
STOP = r"[.)、．](?![a-z]\.)"
_NUMBER = r" ?(?:[#№]?\d{1,4}|[一二三四五六七八九十]{1,3})?"


def _label(words: str) -> str:
    """Return the pattern of `Q:`, `Q1.` or `【问】`. "P1." and "R1." number other things."""
    return (
        rf"【(?:{words}){_NUMBER}】[:：]?|(?:{words})"
        rf"(?:{_NUMBER}{BOLD}? ?[:：]|(?-i:(?<!\b[a-zPOR]))\d{{1,4}}{STOP})"
    )


# The labels of questions and answers, for cuts and for `chunk_qa` alike. "A." alone is none.
QUESTION_LABEL, ANSWER_LABEL = f"{_label(QUESTION_WORDS)}|(?-i:Q){STOP}", _label(ANSWER_WORDS)
QUESTION, ANSWER = (f"{BOLD}?(?:{label})" for label in (QUESTION_LABEL, ANSWER_LABEL))
QUESTION_INITIALS, ANSWER_INITIALS = (
    "*_【" + "".join(word[0] for word in words.split("|"))
    for words in (QUESTION_WORDS, ANSWER_WORDS)
)

_IN_ITEM = "-*+0123456789"
# A paragraph that starts a topic, as a heading would.
_TOPIC = lazy_pattern(
    rf"(?<=\n\n)(?:\*\*[^\n]{{1,{MAX_QUESTION}}}\*\*[ \t]*\n|{QUESTION}|{DIVISION})"
)
_ANSWERS = lazy_pattern(rf"^[ \t]*{ANSWER}", re.M)
_ASKS = lazy_pattern(rf"^[ \t]*{QUESTION}", re.M)


def _read_rule(reader: LineReader, line: Line) -> int:
    """Take a rule right under a question's answer as a divider, and not as an underline."""
    text, above = reader.text, reader.paragraph
    if above == NO_PARAGRAPH or line.start - above > MAX_UNDERLINED:
        return 0
    answer = _ANSWERS.search(text, above, line.start)
    if not (answer and _ASKS.search(text, max(above - 2 * MAX_QUESTION, 0), answer.start())):
        return 0
    reader.enter(line.depth)
    return line.end


def _find_topics(outline: Outline, marked: list[int]) -> None:
    """Record the line end before each topic. Nothing can be cut above the first marked line."""
    outline.topics = [start - 2 for start in marked[1:] if _TOPIC.match(outline.text, start)]


DIALECT = Dialect(
    example="Q: Is the ferry running?\n\nA: Until dusk.",
    openers=(Opener("-", lazy_pattern("---+ *$"), _read_rule),),
    marks=(Mark(QUESTION_INITIALS + DIVISION_INITIALS, _TOPIC.pattern),),
    finish=_find_topics,
    starts=(
        Start(
            _IN_ITEM,
            rf"{LIST_MARKER} (?=[{QUESTION_INITIALS}]){QUESTION}",
            roles.ITEM | roles.QUESTION,
        ),
        Start(
            _IN_ITEM, rf"{LIST_MARKER} (?=[{ANSWER_INITIALS}]){ANSWER}", roles.ITEM | roles.ANSWER
        ),
        Start(QUESTION_INITIALS, QUESTION, roles.QUESTION),
        Start(ANSWER_INITIALS, ANSWER, roles.ANSWER),
        Start(DIVISION_INITIALS, rf"{DIVISION}[^\n。]{{0,{MAX_TITLE}}}$", roles.TITLE),
    ),
)
