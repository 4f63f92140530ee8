"""Converted files and whole folders, through the commands."""

import json
import shutil
from pathlib import Path

import pytest

from seamcut import chunk_file, convert_file
from seamcut.integrations.store import ChunkStore
from seamcut.read.formats import FORMATS, ON_REQUEST
from tests.convert import files
from tests.convert.files import BODY, MAKERS


@pytest.fixture
def folder(write):
    return sorted(str(write(f"d/a.{kind}", make())) for kind, make in MAKERS.items())


@pytest.mark.parametrize("command", ["chunk", "parent-child", "qa"])
def test_records_come_from_every_kind(seamcut, folder, command):
    outcome = seamcut(command, "d", "--all-formats")
    assert (outcome.status, outcome.sources) == (0, folder)
    assert {r["source"] for r in outcome.records if BODY[:-1] in str(r)} == {*folder}


def test_preview_and_tune(seamcut, write, folder):
    assert BODY in seamcut("preview", "d/a.docx").out
    write("q.csv", "question,quotation\nHow to close?,Close the tap\n")
    flags = "--all-formats --questions q.csv --sizes 300 --strategies auto"
    assert "1 question, 5 documents" in seamcut("tune", "d", *flags.split()).out


def test_convert_writes_the_text_that_is_cut(seamcut, folder):
    assert seamcut("convert", "d/a.pdf", "-o", "a.txt").status == 0
    assert Path("a.txt").read_bytes().decode() == convert_file("d/a.pdf")
    assert seamcut("convert", "d/a.pdf", "-o", "d/a.pdf").status == 2
    assert seamcut("convert", "d").status == 2
    assert seamcut("convert", "gone.pdf").status == 1


@pytest.mark.parametrize("kind", ["pdf", "xlsx"])
def test_standard_input_is_converted(seamcut, folder, kind):
    path = Path(f"d/a.{kind}")
    assert seamcut("convert", "-", stdin=path.read_bytes()).out == convert_file(path)


def test_a_refusal_or_warning_is_one_line_and_the_rest_go_on(seamcut, write, no_ocr):
    write("a.pdf", files.locked_pdf()), write("b.pdf", files.pdf([BODY], None))
    outcome = seamcut("chunk", "a.pdf", "b.pdf")
    assert (outcome.status, outcome.sources) == (1, ["b.pdf"])
    starts = ["seamcut: a.pdf: this is a PDF file, but", "seamcut: b.pdf: warning: little or no"]
    assert all(line.startswith(s) for line, s in zip(outcome.errors, starts, strict=True))


def test_the_store_gives_the_text_back_and_follows_a_copy(seamcut, folder, tmp_path):
    assert seamcut("index", "d", "--all-formats", "--no-title", "--db", "d/c.db").status == 0
    with ChunkStore("d/c.db") as store:
        for path in folder:
            texts = [store.text(row["content_hash"]) for row in store.rows(str(tmp_path / path))]
            assert texts == [chunk.text_for_embedding for chunk in chunk_file(path)]
    shutil.copytree("d", "e")
    again = seamcut("index", "e", "--all-formats", "--no-title", "--db", "e/c.db", "--json")
    assert json.loads(again.out)["added"] == 0


def test_prune_covers_what_the_flag_adds_to_include(seamcut, folder):
    index = ["index", "d", "--all-formats", "--include", "*.py", "--prune", "--json"]
    seamcut(*index)
    Path("d/a.pdf").unlink()
    assert json.loads(seamcut(*index).out)["pruned"] == 1


def test_the_count_of_skipped_files_names_the_flag(seamcut, write, folder):
    write("e/a.csv")
    assert "see --all-formats" in seamcut("stats", "e").errors[0]
    write("d/a.md"), write("d/a.gif", b"GIF89a")
    assert "; --all-formats reads 1 of them\n" in seamcut("stats", "d").out
    write("d/~$a.docx", b"\x05Owner")
    assert "6 files; 2 skipped (1 .docx, 1 .gif)\n" in seamcut("stats", "d", "--all-formats").out


def test_qa_takes_the_names_of_columns_in_a_workbook_or_csv(seamcut, write):
    write("a.xlsx", files.xlsx(S=[["Help"], ["Topic", "Reply"], ["Opening", "May."]]))
    write("b.csv", "Topic,Reply\nOpening,May.\n")
    assert "b.csv: warning: no question and answer pair" in seamcut("qa", "b.csv").errors[0]
    outcome = seamcut("qa", "a.xlsx", "b.csv", "--question-column=Topic", "--answer-column=Reply")
    assert [r["answer"] for r in outcome.records if r["is_faq"]] == ["May.", "May."]
    assert outcome.errors == []


def test_the_flag_takes_each_text_format(seamcut, write):
    rows = [row for row in FORMATS if row.taken <= ON_REQUEST and not row.reader]
    names = [f"d/a.{name}" for row in rows for name in row.extensions.split()]
    for name in names:
        write(name, "Text.\n")
    assert seamcut("chunk", "d", "--all-formats").sources == sorted(names)
