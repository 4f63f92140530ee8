"""Labels that give a line of plain text a role: a question, an answer, the title of an article."""

from __future__ import annotations

import re

from seamcut.scan import roles
from seamcut.scan.dialect import Dialect, Mark
from seamcut.scan.outline import Outline
from seamcut.scan.roles import MAX_QUESTION, MAX_TITLE, Start

_BOLD = r"(?:\*\*|__)?"
_NUMBERED = r"(?: ?\d{0,3}(?:\*\*)?[:：]|\d{1,3}[.．)])"
QUESTION = rf"{_BOLD}(?:[QＱВ]|Question|Frage|Pregunta|Вопрос|问题?|問|質問){_NUMBERED}"
QUESTION_INITIALS = "*_QＱВFP问問質"
ANSWER = rf"{_BOLD}(?:[AＡО]|Answer|Antwort|Respuesta|Ответ|答案?|回答){_NUMBERED}"
ANSWER_INITIALS = "*_AＡRО答回"

HAN_NUMBER = r"[\d一二三四五六七八九十百零〇]{1,6}"
PART_WORDS = "Part|Title|Teil|Часть|Раздел"
CHAPTER_WORDS = "Chapter|Kapitel|Chapitre|Capítulo|Глава"
SECTION_WORDS = "Section|Abschnitt|§"
ARTICLE_WORDS = r"Article|Artikel|Artículo|Artigo|Art\.|Статья|المادة"
DIVISION = (
    rf"(?:(?i:{CHAPTER_WORDS}|{SECTION_WORDS}|{ARTICLE_WORDS}|Раздел) ?[\dIVX]+\b(?! [a-zа-я])"
    rf"|第{HAN_NUMBER}[章节節条條](?![^\s:：、(（]))"
)
DIVISION_INITIALS = "CKSA§ГСРا第"

# A paragraph that starts a topic, as a heading would.
_TOPIC = re.compile(
    rf"(?<=\n\n)(?:\*\*[^\n]{{1,{MAX_QUESTION}}}\*\*[ \t]*\n|{QUESTION}|{DIVISION})"
)


def _find_topics(outline: Outline, marked: list[int]) -> None:
    outline.topics = [start - 2 for start in marked if _TOPIC.match(outline.text, start)]


DIALECT = Dialect(
    example="Q: Is the ferry running?\n\nA: Until dusk.",
    marks=(Mark(QUESTION_INITIALS + DIVISION_INITIALS, _TOPIC.pattern),),
    finish=_find_topics,
    starts=(
        Start("-*+", rf". {QUESTION}", roles.ITEM | roles.QUESTION),
        Start("-*+", rf". {ANSWER}", roles.ITEM | roles.ANSWER),
        Start(QUESTION_INITIALS, QUESTION, roles.QUESTION),
        Start(ANSWER_INITIALS, ANSWER, roles.ANSWER),
        Start(DIVISION_INITIALS, rf"{DIVISION}[^\n。]{{0,{MAX_TITLE}}}$", roles.TITLE),
    ),
)
