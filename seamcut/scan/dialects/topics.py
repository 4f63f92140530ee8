"""Labels that give a line of plain text a role: a question, an answer, the title of an article."""

from __future__ import annotations

import re

from seamcut.scan import roles
from seamcut.scan.dialect import Dialect, Mark
from seamcut.scan.lines import MAX_UNDERLINED, NO_PARAGRAPH, Line, LineReader, Opener
from seamcut.scan.outline import Outline
from seamcut.scan.roles import MAX_QUESTION, MAX_TITLE, Start
from seamcut.scan.syntax import LIST_MARKER
from seamcut.text import lazy_pattern

# The labels of questions and answers, for cuts and for `chunk_qa` alike.
QUESTION_WORDS = "Q|Ｑ|В|P|FAQ|Question|Frage|Pregunta|Pergunta|Вопрос|问|问题|問|問題|提问|質問"
ANSWER_WORDS = "A|Ａ|О|O|R|Ans|Answer|Antwort|Respuesta|Resposta|Ответ|答|答案|答复|回答|解答"


def _label(words: str) -> tuple[str, str]:
    """The characters that a label may begin with, and its pattern: `Q:`, `**Q1:**` or `Q1.`."""
    initials = "*_" + "".join(word[0] for word in words.split("|"))
    return initials, rf"(?:\*\*|__)?(?:{words})(?: ?\d{{0,3}}(?:\*\*)?[:：]|\d{{1,3}}[.．)])"


QUESTION_INITIALS, QUESTION = _label(QUESTION_WORDS)
ANSWER_INITIALS, ANSWER = _label(ANSWER_WORDS)

HAN_NUMBER = r"[\d一二三四五六七八九十百千零〇]{1,8}"
PART_WORDS = "Part|Title|Teil|Partie|Titre|Parte|Título|Часть|Раздел"
CHAPTER_WORDS = "Chapter|Kapitel|Chapitre|Capítulo|Capitolo|Глава"
APPENDIX_WORDS = (
    "Appendix|Annex|Schedule|Exhibit|Anhang|Anlage|Annexe|Anexo|Apéndice|Appendice|Приложение"
    "|附录|附件|付録|부록"
)
SECTION_WORDS = r"Section|Sec\.|Abschnitt|Sección|Sezione|§"
ARTICLE_WORDS = r"Article|Artikel|Artículo|Articolo|Artigo|Art\.|Clause|Статья|Стаття|المادة"
DIVISION = (
    rf"(?:(?i:{CHAPTER_WORDS}|{SECTION_WORDS}|{ARTICLE_WORDS}|Раздел) ?[\dIVX]+\b(?! [a-zа-я])"
    rf"|第{HAN_NUMBER}[章节節条條](?![^\s:：、(（]))"
)
DIVISION_INITIALS = "CKSA§ГСРا第"

_IN_ITEM = "-*+0123456789"
# A paragraph that starts a topic, as a heading would.
_TOPIC = lazy_pattern(
    rf"(?<=\n\n)(?:\*\*[^\n]{{1,{MAX_QUESTION}}}\*\*[ \t]*\n|{QUESTION}|{DIVISION})"
)


_ANSWERS = lazy_pattern(rf"^[ \t]*{ANSWER}", re.M)
_ASKS = lazy_pattern(rf"^[ \t]*{QUESTION}", re.M)


def _read_rule(reader: LineReader, line: Line) -> int:
    """A rule right under a question's answer parts two pairs, and makes no heading of them."""
    text, above = reader.text, reader.paragraph
    if above == NO_PARAGRAPH or line.start - above > MAX_UNDERLINED:
        return 0
    answer = _ANSWERS.search(text, above, line.start)
    if not (answer and _ASKS.search(text, max(above - 2 * MAX_QUESTION, 0), answer.start())):
        return 0
    reader.enter(line.depth)
    return line.end


def _find_topics(outline: Outline, marked: list[int]) -> None:
    outline.topics = [start - 2 for start in marked if _TOPIC.match(outline.text, start)]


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
