"""Code that must be cut is cut between definitions."""

import textwrap

import pytest

from seamcut import chunk_file, chunk_file_streaming, detect_strategy
from tests.unit.programs import PROGRAMS
from tests.unit.support import EN, assert_whole, contents, cut, doc, holder, sized, sizes

each_language = pytest.mark.parametrize("language", PROGRAMS)


def program(language, gap="\n\n"):
    """The source, its definitions, and the least size that holds each."""
    parts = PROGRAMS[language][1]
    return gap.join(parts), parts[1:], max(map(len, parts)) + 24


@each_language
@pytest.mark.parametrize("gap", ["\n\n", "\n"], ids=["spaced", "packed"])
def test_a_fence_under_a_hard_limit(language, gap):
    source, definitions, least = program(language, gap)
    assert_whole(doc(EN, f"```{language}\n{source}\n```"), definitions, least, hard_limit=True)


@each_language
def test_a_fence_in_a_list_item(language):
    source, definitions, _ = program(language)
    text = "1. Save this:\n\n" + textwrap.indent(f"```{language}\n{source}\n```", "   ")
    definitions = [textwrap.indent(definition, "   ") for definition in definitions]
    assert_whole(text, definitions, max(map(len, definitions)) + 30, hard_limit=True)


@each_language
def test_a_file(language, tmp_path):
    source, definitions, least = program(language)
    path = tmp_path / f"water{PROGRAMS[language][0]}"
    path.write_text(source, encoding="utf-8")
    for size in sizes(least, len(source)):
        chunks = chunk_file(path, sized(size))
        for definition in definitions:
            assert holder(chunks, definition).size <= size
        assert {(c.heading, c.metadata["content_type"]) for c in chunks} == {(None, "code")}
    streamed = chunk_file_streaming(path, sized(least))
    assert contents(streamed) == contents(chunk_file(path, sized(least)))


# The C++ sample shows too few signs of a program, and needs its extension.
@pytest.mark.parametrize("language", [language for language in PROGRAMS if language != "cpp"])
def test_a_program_with_no_file_name_is_recognised(language):
    source, definitions, least = program(language)
    assert detect_strategy(source) == "fixed_size"
    assert_whole(source, definitions, least)


@each_language
def test_a_definition_too_large_is_cut_between_lines_and_each_piece_reopens_the_fence(language):
    source = program(language)[0]
    text = doc("## Water", f"~~~~{language}\n{source}\n~~~~")
    for size in (90, 120, 150):
        for chunk in cut(text, size, hard_limit=True):
            assert set(chunk.content.split("\n")) <= set(text.split("\n"))
            assert chunk.text_for_embedding.count(f"~~~~{language}\n") == 1
            assert chunk.content.strip("~\n") not in ("", language)


def test_a_class_too_large_is_cut_between_its_methods():
    methods = [
        f"    # Step.\n    @traced\n    def step_{n}(self):\n        a = {n}\n\n        return a"
        for n in range(8)
    ]
    text = "```python\nclass Schedule:\n" + "\n\n".join(methods) + "\n```"
    assert_whole(text, methods, len(methods[0]) + 30, hard_limit=True)


def test_a_line_longer_than_the_limit_is_cut_too():
    chunks = cut('```json\n{"beds": [' + "1234, " * 100 + "0]}\n```", 80, hard_limit=True)
    assert all("```json" in chunk.text_for_embedding for chunk in chunks)
    assert sum(chunk.content.count("1234") for chunk in chunks) == 100


def test_a_document_that_quotes_code_is_no_program():
    text = doc("# Water", "import the module first, as below.", "def water(bed):\n    pass", EN)
    assert cut(text, 1000)[0].heading == "Water"
