"""Score texts for a question, by shared words or by embedding."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable
from typing import TYPE_CHECKING

import regex

from seamcut.errors import require
from seamcut.text import lazy_pattern

require("numpy", "search")

import numpy as np  # noqa: E402
from numpy.typing import NDArray  # noqa: E402

if TYPE_CHECKING:
    from seamcut.search.embedder import Embed

# From texts and questions to scores: a row for each question, a column for each text.
Retriever = Callable[[list[str], list[str]], NDArray[np.float32]]

_UNASKED = "*"
_PLAIN_WORD = lazy_pattern(r"\w\w+")
_OTHER_LETTER = regex.compile(r"(?V1)[\p{L}--[\p{Latin}\p{Greek}\p{Common}]]")
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_RUN_OR_WORD = regex.compile(rf"([{_UNSPACED}]+)|([^\W{_UNSPACED}]{{2,}})")


def bm25(texts: list[str], questions: list[str], only_pairs: bool = False) -> NDArray[np.float32]:
    """Score by BM25 as `bm25s` sets it up, without English stop words. English is not stemmed.

    Text without spaces is read as characters and pairs of them, or with `only_pairs` as pairs.
    """
    bm25s = require("bm25s", "search")
    # The plain rule is several times as quick, and what it misreads no question could match.
    is_plain = not any(map(_OTHER_LETTER.search, questions))
    split = _PLAIN_WORD.findall if is_plain else _any_script(only_pairs)
    stop_words = frozenset(bm25s.stopwords.STOPWORDS_EN)

    def terms(text: str) -> list[str]:
        return [term for term in split(text.lower()) if term not in stop_words]

    scores = np.zeros((len(questions), len(texts)), np.float32)
    queries = list(map(terms, questions))
    # A term that no question has adds only to its text's length, so one stands for all of them.
    asked = {term for query in queries for term in query}
    corpus = [[term if term in asked else _UNASKED for term in terms(text)] for text in texts]
    if any(corpus):
        index = bm25s.BM25()
        index.index(corpus, show_progress=False)
        for row, query in zip(scores, queries, strict=True):
            if query:
                row[:] = index.get_scores(query)
    return scores


def _any_script(only_pairs: bool) -> Callable[[str], list[str]]:
    """Return a splitter that stems Russian words, and takes apart text without spaces."""
    stem = require("Stemmer", "search").Stemmer("russian").stemWord
    stop_words = frozenset(require("bm25s.stopwords", "search").STOPWORDS_RUSSIAN)

    def split(text: str) -> list[str]:
        terms: list[str] = []
        for run, word in _RUN_OR_WORD.findall(unicodedata.normalize("NFKC", text)):
            if run:
                terms += () if only_pairs else run
                terms += (run[i : i + 2] for i in range(len(run) - 1))
            elif word not in stop_words:
                terms.append(stem(word))
        return terms

    return split


def dense(embed: Embed) -> Retriever:
    """Return a retriever by cosine similarity, given an embedder of unit vectors."""
    return lambda texts, questions: embed(questions, query=True) @ embed(texts).T
