"""Find the columns of a table that hold the questions and the answers."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass

from seamcut.config.checks import invalid, quoted
from seamcut.scan.dialects.topics import ANSWER_WORDS, QUESTION_WORDS
from seamcut.scan.titles import plain_title
from seamcut.text import MAX_TITLE

# With the plurals that head a table's columns.
_ASKS = f"{QUESTION_WORDS}|questions|常见问题|вопросы|perguntas|fragen|preguntas"
_ANSWERS = f"{ANSWER_WORDS}|answers|ответы|respostas|antworten|respuestas"
# Words that may stand beside those, as in "Answer text". "ID" and "type" may not.
_BESIDE = (
    "faq|text|title|body|content|html|customer|user|standard|en|de|es|pt|ru|zh|ja|english"
    "|texto|текст|标准|内容|文"
)
_SAMPLE = 4000


def _ranks(words: str, others: str) -> list[re.Pattern[str]]:
    """Return patterns for a column's name, the surest first. The last takes a single letter."""
    longer = rf"(?!faq$|\w$)(?:{words})|[问問答]"
    beside = rf"(?: ?(?:{_BESIDE}) ?){{0,2}}"
    patterns = (
        longer,
        rf"{beside}(?!faq)(?:{longer}|вопроса|ответа){beside}",
        f"faq|{others}",
        words,
    )
    return [re.compile(pattern, re.I) for pattern in patterns]


_QUESTION = _ranks(_ASKS, "problem|issue|проблема")
_ANSWER = _ranks(_ANSWERS, "solution|解决方[案法]|решение")


def _key(name: str) -> str:
    """Return a name without markup, case or punctuation: `answer text` for `**Answer_text:**`."""
    plain = plain_title(name[:MAX_TITLE]).casefold()
    return " ".join(re.findall(r"[^\W_]+", plain)) or plain.strip()


def _column(keys: list[str], named: str | None, ranks: list[re.Pattern[str]]) -> int | None:
    if named:
        return keys.index(_key(named)) if _key(named) in keys else None
    if sum(len(key) == 1 and key.isalpha() for key in keys) > 2:  # As in a truth table.
        ranks = ranks[:-1]
    return next((at for rank in ranks for at, key in enumerate(keys) if rank.fullmatch(key)), None)


@dataclass(frozen=True)
class Columns:
    """The names that the user gave. Without one, the usual names are looked for."""

    question: str | None = None
    answer: str | None = None

    def __post_init__(self) -> None:
        for role, name in vars(self).items():
            if not isinstance(name, str | None):
                raise invalid(f"{role}_column", "a column's name", quoted(name))
        if self.question and self.answer and _key(self.question) == _key(self.answer):
            raise ValueError("question_column and answer_column must name different columns")

    def among(self, header: Sequence[str]) -> tuple[int, int] | None:
        """Return the indexes of the question and the answer, if the header has both."""
        lowest = [name.rpartition(" / ")[2] for name in header]  # Of a sheet's two header rows.
        for names in header, lowest:
            keys = [*map(_key, names)]
            question = _column(keys, self.question, _QUESTION)
            answer = _column(keys, self.answer, _ANSWER)
            if question is not None and answer is not None and question != answer:
                return question, answer
        return None

    def is_csv_of_pairs(self, text: str) -> bool:
        """Say whether a text begins with a CSV header and a record that have both columns."""
        sample = text[:_SAMPLE].lstrip("\r\n")
        for delimiter in ",;\t" if not sample.startswith(("|", "#")) else ():
            lines = io.StringIO(sample.replace("\0", " "), newline="")
            records = csv.reader(lines, delimiter=delimiter)
            if (found := self.among(next(records, []))) and len(next(records, [])) > max(found):
                return True
        return False
