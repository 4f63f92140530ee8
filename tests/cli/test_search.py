"""`seamcut search`."""

import argparse
import sqlite3
from contextlib import closing

import pytest

from seamcut.cli import push
from seamcut.cli.files import one_file
from seamcut.cli.settings import read_settings
from seamcut.cli.source import Source
from seamcut.search.ranking import rankings
from seamcut.search.retrievers import bm25
from tests.cli.running import TABLE
from tests.unit.support import EN, EN2, EN3, RU, RU2, ZH, ZH2, doc

pytest.importorskip("bm25s")

GARDEN = doc("# Garden", "## Vents", EN, "## Seedlings", EN2, "## Compost", EN3)
SMALL = ("--max-chunk-size", 200)


def test_the_best_chunks_come_first_with_their_place(seamcut, write):
    write("d/garden.md", GARDEN)
    write("d/other.md", "A fork lies beside the plate.")
    outcome = seamcut("search", "When is compost turned with a fork?", "d", *SMALL)
    best, *others = outcome.records
    assert (outcome.status, outcome.errors) == (0, [])
    assert (best["rank"], best["source"], best["start_line"]) == (1, "d/garden.md", 11)
    assert best["metadata"]["section_path"] == ["Garden", "Compost"]
    assert others and all(0 < other["score"] < best["score"] for other in others)
    assert len(seamcut("search", "fork", "d", *SMALL, "--top", 1).records) == 1


@pytest.mark.parametrize(("question", "answer"), [("высаживать рассаду", RU2), ("幼苗移栽", ZH2)])
def test_other_scripts(seamcut, write, question, answer):
    for number, text in enumerate((RU, RU2, ZH, ZH2)):
        write(f"d/{number}.md", text)
    assert seamcut("search", question, "d").records[0]["content"] == answer


def test_text_names_the_page_or_the_lines_and_cannot_command_a_terminal(seamcut, write):
    write("a.md", doc("# Vents", EN, "<!-- page 4 -->", "# Compost", f"{EN3}\n\n```\n\x1b[2J\n```"))
    write("b.md", GARDEN)
    out = seamcut("search", "compost", "a.md", "b.md", *SMALL, "--format", "text").out
    assert "a.md, page 4 · score " in out and "\x1b" not in out and "\\x1b[2J" in out
    assert "b.md:11-14 · score " in out and f"\nGarden > Compost\n\n{EN3}\n" in out


def test_text_names_standard_input(seamcut):
    outcome = seamcut("search", "compost", "-", "--format", "text", stdin=EN3.encode())
    assert outcome.out.startswith("── 1 · standard input:1-1 · ")


def test_a_passage_is_found_by_a_child_and_shown_whole(seamcut, write):
    write("a.md", doc("# Garden", *[EN] * 9, EN3, EN2))
    (hit,) = seamcut("search", "woodland", "a.md", "--passages", "--preset", "dify").records
    assert f"{EN}\n\n{EN3}" in hit["content"] and hit["size"] <= 1024


@pytest.mark.parametrize("flags", [[], ["--child-size", "90", "--ocr", "off", "--title", "Beds"]])
def test_passages_are_those_that_push_sends(seamcut, write, flags):
    write("a.md", doc("# Garden", *[EN] * 9, TABLE, "Peat\0moss, [bark](https://x.example).", EN2))
    parser = argparse.ArgumentParser()
    push.add_arguments(parser)
    args = parser.parse_args(["a.md", "--url", "unused", "--dataset", "unused", *flags])
    source = Source(one_file("a.md", ""), read_settings(args))
    sent = [*push._cutter(args, "passages")(source)]
    question = "garden moss"
    (ranking,) = rankings([children for _, children in sent], [question], bm25)
    found = seamcut("search", question, "a.md", "--passages", "--top", 99, *flags).records
    assert len(found) > 1
    assert [(hit["text_for_embedding"], hit["score"]) for hit in found] == [
        (sent[index][0], round(score, 4)) for index, score in ranking
    ]


def test_passages_take_a_setting_that_changes_nothing(seamcut, write):
    write("a.md", GARDEN)
    write("c.yaml", "min_chunk_size:\ntitle_from_name:\n")
    asked = "search", "compost", "a.md", "--passages"
    (hit,) = seamcut(*asked).records
    flags = "--engine", "native", "--strategy", "auto", "--config", "c.yaml"
    assert seamcut(*asked, *flags).records == [hit]


def test_a_model_finds_what_shares_no_word_and_keeps_its_vectors(seamcut, write):
    write("a.md", GARDEN)
    asked = "search", "rotting organic waste", "a.md", *SMALL
    assert seamcut(*asked).records == []
    found = seamcut(*asked, "--model", "Xenova/all-MiniLM-L6-v2", "--cache", "v.db").records
    assert EN3 in found[0]["content"]
    with closing(sqlite3.connect("v.db")) as cache:
        assert cache.execute("select count(*) from vectors").fetchone() == (len(found) + 1,)


def test_no_match_and_skipped_files_are_said(seamcut, write):
    write("d/garden.md", GARDEN)
    write("d/stock.csv", "part,count\nzebra bolt,4\n")
    outcome = seamcut("search", "zebra", "d")
    assert (outcome.status, outcome.out) == (0, "")
    assert outcome.errors == [
        "seamcut: no match in 1 chunk of 1 file; 1 skipped (1 .csv); --all-formats reads 1 of them"
    ]
    assert seamcut("search", "zebra", "d", "--all-formats").sources == ["d/stock.csv"]


def test_a_bad_file_does_not_stop_the_search(seamcut, write):
    write("a.md", GARDEN)
    outcome = seamcut("search", "compost", "gone.md", "a.md")
    assert (outcome.status, outcome.sources) == (1, ["a.md"])


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ([" ", "a.md"], "the question is blank"),
        (["why", "a.md", "--cache", "v.db"], "only with --model"),
        (["why", "a.md", "--child-size", "90"], "only with --passages"),
        (["why", "a.md", "--top", "0"], "above 0"),
        (["why", "a.md", "--passages", "--strategy", "sentence"], "cannot be set for passages"),
        (["why", "a.md", "-o", "a.md"], "would replace an input"),
    ],
)
def test_errors_name_their_cause(seamcut, write, args, cause):
    write("a.md", GARDEN)
    outcome = seamcut("search", *args)
    assert outcome.status == 2 and cause in outcome.errors[-1]
