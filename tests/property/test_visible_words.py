"""No word that a reader sees is missing from what is embedded."""

import os
from pathlib import Path

import pytest
from hypothesis import given, settings

from seamcut.describe import table_context as tables
from tests.conftest import cases, even_bytes
from tests.property import markdown, words
from tests.property.cases import Case

SHARED = os.environ.get("SEAMCUT_SHARED")
every_shape = pytest.mark.parametrize("check", words.CHECKS, ids=lambda check: check.__name__)


@given(cases())
def test_general_chunks_under_every_strategy(case):
    for each in case.native():
        words.visible_words_are_embedded(each)


HIDING = (
    *("`", "``", "\\", "<!--", "-->", "<!-- note -->", '<a id="a"></a>', "data:a/b;base64,QUJD"),
    *("word", "word", " ", "\n", "\n", "\n\n", "\n- ", "\n1. ", "\n2. ", "\n> ", "\n# ", "\n***\n"),
    *("|", "| a | b |\n|-|-|\n", "<code>", "</code>", "\n--- Page 2 ---\n", "  "),
)


@settings(max_examples=10 * settings().max_examples)
@given(even_bytes(14))
def test_what_hides_text_among_what_quotes_it(data):
    words.visible_words_are_embedded(Case(markdown.scraps(data, HIDING)))


@given(cases())
def test_children_and_pairs(case):
    words.children_embed_the_visible_words(case)
    words.pairs_hold_the_visible_words(case)


@pytest.mark.skipif(not SHARED, reason="SEAMCUT_SHARED names no folder of real documents")
@every_shape
def test_real_documents(check):
    paths = sorted(Path(SHARED, "corpus").glob("*/**/*.md"))
    assert paths
    for path in paths:
        check(Case(path.read_bytes().decode(), {"max_chunk_size": 1000}))


@pytest.mark.parametrize("check", words.CHECKS[:2], ids=lambda check: check.__name__)
@pytest.mark.parametrize("text", ["One two.", "- a `two` b", "| a |\n|-|\n| two |", "<p>two</p>"])
def test_a_dropped_word_is_noticed(monkeypatch, check, text):
    monkeypatch.setattr(tables, "shown_of", lambda *span: span[3].replace("two", ""))
    with pytest.raises(AssertionError, match="'two'"):
        check(Case(f"{text}\n\n# Next\n\n" + "Far on. " * 600 + "two"))


def test_a_dropped_pair_is_noticed(monkeypatch):
    real = words.chunk_qa
    monkeypatch.setattr(words, "chunk_qa", lambda text: real(text)[1:])
    with pytest.raises(AssertionError, match="'Why' is in no pair"):
        words.pairs_hold_the_visible_words(Case("Q: Why?\nA: So.\n\nQ: How?\nA: So."))
