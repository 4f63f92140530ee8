import json
import os
import re
import subprocess
import sys
from collections import Counter
from functools import partial
from pathlib import Path

import openpyxl
import pypdfium2
import pytest
from huggingface_hub import hf_hub_download

from scripts import benchmark
from scripts.benchmarks import chunkers, faults, indexed, pdfs, pipelines, speed, verdicts
from scripts.benchmarks.placing import placed
from seamcut.search.model_files import DEFAULT
from seamcut.tune.noise import Interval
from tests.tune.sample import GUIDE, QUESTIONS, catalogue

DOCS = Path(benchmark.__file__).parents[1] / "docs"  # It holds one PDF, of five pages.
TEXT = "# Title\n\nSome words here.\n\n```\none\ntwo\n```\n\nThe end of it.\n"


@pytest.fixture
def folder(tmp_path):
    docs = tmp_path / "bees" / "docs"
    docs.mkdir(parents=True)
    (docs / "guide.md").write_text(GUIDE)
    (docs / "parts.md").write_text(catalogue(6)[0])
    lines = [json.dumps({"question": q, "quotation": a}) for q, a in QUESTIONS]
    (docs.parent / "questions.jsonl").write_text("\n".join(lines))
    return docs.parent


def test_every_part_runs_and_fills_the_page(folder, tmp_path):
    page, shapes = tmp_path / "page.md", tmp_path / "shapes.py"
    page.write_text("Intro\n\n<!-- speed -->\nstale\n<!-- /speed -->\n\nOutro\n")
    shapes.write_text("SHAPES = {'one_word': lambda length: 'x' * length}")
    command = [sys.executable, benchmark.__file__, folder, "--page", page, "--rounds", "1"]
    flags = ["--parts", "all", "--scale", "0.002", "--sizes", "1000", "--shapes", shapes, "--dense"]
    flags += ["--pdfs", DOCS]
    tokenizer = ["--tokenizer", hf_hub_download(DEFAULT, "tokenizer.json")]
    subprocess.run([*command, *flags, *tokenizer], check=True, cwd=tmp_path, capture_output=True)

    def tables():
        text = page.read_text(encoding="utf-8")
        parts = [part for part in benchmark.PARTS if part != "files"]  # It has a test of its own.
        return {p: text.split(f"<!-- {p} -->")[1].split("<!--")[0] for p in parts}

    first = tables()
    assert all("| --- |" in table for table in first.values())
    assert all(peer in first["speed"] for peer in chunkers.PEERS)
    assert "stale" not in first["speed"]
    assert first["retrieval"].count("| seamcut, passages | 1.000 |") == 2
    assert page.read_text(encoding="utf-8").startswith("Intro")
    assert (tmp_path / "benchmark.png").read_bytes().startswith(b"\x89PNG")

    assert benchmark.main([*map(str, command[2:]), "--parts", "faults", "--skip", "chonkie"]) == 0
    second = tables()
    assert [part for part in first if first[part] != second[part]] == ["faults"]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Bees swarm in May, and the Russian word for a swarm is рой.", "English"),
        ("Вызовите `hive.inspect()` весной.", "Russian"),
        ("春天调用 `hive.inspect()`。", "Chinese"),
        ("1 + 1", "English"),
    ],
)
def test_a_document_has_the_language_of_its_letters(text, language):
    assert speed.language_of(text) == language


def test_the_manual_names_every_part_and_agrees_with_its_record():
    page = (DOCS / "benchmarks.md").read_text(encoding="utf-8")
    kept = json.loads((DOCS / "benchmark.json").read_bytes())
    assert [part for part in benchmark.PARTS if f"`{part}`" not in page] == []
    assert set(re.findall(r"<!-- (\w+) -->", page)) == {*kept, "losses", "machine"}
    assert [loss for part in kept.values() for loss in part["losses"] if loss not in page] == []


def test_the_readme_has_the_recorded_figures():
    readme = (DOCS.parent / "README.md").read_text(encoding="utf-8")
    columns = json.loads((DOCS / "benchmark.json").read_bytes())["files"]["figures"].values()
    for name in (indexed.PASSAGES, indexed.GENERAL, pipelines.DIFY, pipelines.FLAT):
        assert " | ".join([name, *(f"{column[name]:.2f}" for column in columns)]) in readme


def test_a_gap_whose_interval_holds_zero_is_listed_as_a_tie():
    gaps = {
        "behind": Interval(0.1, 0.01, 0.2),
        "nearly behind": Interval(0.1, 0, 0.2),
        "nearly ahead": Interval(-0.1, -0.2, 0),
        "ahead": Interval(-0.1, -0.2, -0.01),
    }
    assert list(verdicts.not_won("We", gaps)) == [
        "We lose to ahead (by 0.100).",
        "We tie with nearly behind; nearly ahead.",
    ]


@pytest.fixture
def sheet(tmp_path):
    (tmp_path / "crops" / "files").mkdir(parents=True)
    book = openpyxl.Workbook()
    for row in (["Sowing"], [], [None, "Week", "Depth"], ["Leek", 9, 2]):
        book.active.append(row)
    book.save(path := tmp_path / "crops" / "files" / "crops.xlsx")
    return path


def test_difys_two_ways_to_read_a_sheet(sheet):
    peers = pipelines.peers([sheet])
    assert [text for text, _ in peers[pipelines.DIFY_UPLOAD](sheet)] == ['"Week":"9";"Depth":"2"']
    assert [text for text, _ in peers[pipelines.DIFY](sheet)] == [
        "## Sheet",
        "| Sowing | column_2 | column_3 |\n| --- | --- | --- |\n"
        "| | Week | Depth |\n| Leek | 9 | 2 |",
    ]
    assert pipelines.BARE_NESTED not in peers
    assert pipelines.DIFY not in pipelines.peers([sheet, Path("notes.docx")])


@pytest.mark.skipif("SEAMCUT_SHARED" not in os.environ, reason="needs the judge")
def test_files_are_scored_by_the_judge(sheet, capsys, monkeypatch):
    monkeypatch.setattr(pipelines, "find_spec", lambda name: None)
    monkeypatch.setenv("ORT_DISABLE_TELEMETRY", "1")
    question = {"question": "When is leek sown?", "file": sheet.name, "evidence": [["Leek", "9"]]}
    (sheet.parents[1] / "questions.jsonl").write_text(json.dumps(question))
    judge = Path(os.environ["SEAMCUT_SHARED"], "tools", "answers.py")
    flags = ["--parts", "files", "--judge", str(judge), "--scope-all", str(sheet.parents[1])]
    assert benchmark.main([*flags, "--dense"]) == 0
    out = capsys.readouterr().out
    assert f"| {indexed.PASSAGES} | 1.00 (1.00–1.00) | 1.00 (1.00–1.00) |" in out
    assert f"| {pipelines.DIFY_UPLOAD} | 0.00 (0.00–0.00) |" in out
    assert f"| {pipelines.DIFY_UPLOAD} | +1.00 (+1.00, +1.00) |" in out
    assert f"- crops, MiniLM: our passages tie with {pipelines.DIFY}.\n" in out

    sheet.with_name("broken.pdf").write_bytes(b"%PDF-1.7\n\0\0")
    monkeypatch.setattr(pipelines, "peers", lambda paths: {})
    assert benchmark.main(flags) == 1
    assert "no chunks for broken.pdf" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("chunks", "expected"),
    [
        ([TEXT[:25], TEXT[27:]], {}),
        ([TEXT[:25], TEXT[27:42]], {faults.LOST: 11}),
        ([TEXT[:34], TEXT[35:]], {faults.CUT: 1}),
        ([TEXT[:7], TEXT[9:42], TEXT[44:]], {faults.STRANDED: 1}),
        ([TEXT[:25].replace("\n\n", "\n"), TEXT[27:]], {faults.ALTERED: 1}),
        ([TEXT[:-6], "it."], {faults.OVER: 1, faults.CRUMBS: 1, faults.LOST: 1}),
    ],
)
def test_each_fault_is_counted(chunks, expected):
    assert faults.count_faults(TEXT, chunks, 40) == Counter(expected, chunks=len(chunks))


def test_equal_chunks_are_placed_in_order():
    spans = [passage[:2] for passage in placed("a b\na b\nc", ["a b", "a  b", "other"])]
    assert spans == [(0, 3), (4, 7), (0, 0)]


def test_dense_rows_can_be_left_out(folder, capsys):
    flags = [str(folder), "--parts", "retrieval", "--sizes", "200", "--dense", "--dense-skip"]
    assert benchmark.main([*flags, indexed.SECTIONS, "--dense-sets", "bees"]) == 0
    out = capsys.readouterr().out
    assert "at size 1000 only" in out
    assert f"| {indexed.SECTIONS} | not run |" in out
    assert benchmark.main([*flags, "sections"]) == 1
    assert "sections is not one of" in capsys.readouterr().err


def test_the_control_says_the_title_once_in_each_chunk():
    cut = indexed.with_title(partial(indexed.flat, lambda size: str.splitlines), 0)
    assert [p.text for p in cut("# Bees<a></a>\nThey fly.")] == ["# Bees<a></a>", "Bees\nThey fly."]
    assert [p.text for p in cut("Bees\nThey fly.")] == ["Bees", "They fly."]


def test_a_peer_that_raises_is_reported(monkeypatch):
    monkeypatch.setitem(chunkers.PEERS, "chonkie", lambda size: int)
    peers = chunkers.Peers([])
    assert peers["chonkie"](100)("text") == []
    assert "chonkie raised `ValueError` on 1 of the texts" in peers.failures()


def test_pdfs_are_timed_beside_the_peers_that_are_installed(monkeypatch, capsys):
    seen = []
    monkeypatch.setattr(pdfs, "PEERS", {"orjson": lambda: seen.append, "no_such_reader": None})
    monkeypatch.setenv("ORT_DISABLE_TELEMETRY", "1")
    flags = ["--parts", "pdfs", "--pdfs", str(DOCS), "--rounds", "1", "--scale", "0.01"]
    assert benchmark.main(flags) == 0
    out = capsys.readouterr().out
    assert set(seen) == {DOCS / "pump-guide.pdf"}
    assert "All files: 1 PDFs, 5 pages." in out
    assert out.count(f"| {pdfs.OURS} |") == out.count(f"| {pdfs.YARDSTICK} |") == 2
    assert "| no_such_reader | not installed |" in out
    assert pdfs.INSTALL in out
    assert "\n| 2 |" in out and "\n| 20 |" in out


def test_a_long_pdf_repeats_real_pages(tmp_path):
    def pages(path):
        return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path)]

    pdfs.build([DOCS / "pump-guide.pdf"], 7, 3, tmp_path / "long.pdf")
    real = pages(DOCS / "pump-guide.pdf")
    assert pages(tmp_path / "long.pdf") == (real + real[:2]) * 3


def test_missing_input_is_named(tmp_path, capsys):
    assert benchmark.main([str(tmp_path)]) == 1
    assert benchmark.main([str(tmp_path), "--parts", "shapes"]) == 1
    assert benchmark.main(["--parts", "pdfs"]) == 1
    assert benchmark.main(["--parts", "pdfs", "--pdfs", str(tmp_path)]) == 1
    assert benchmark.main(["--parts", "files", "--scope-all", str(tmp_path)]) == 1
    assert benchmark.main([]) == 1
    errors = capsys.readouterr().err
    assert "no Markdown text" in errors
    assert "needs --shapes" in errors
    assert "needs --pdfs" in errors
    assert "needs --judge" in errors
    assert "no PDF in" in errors
    assert "name a FOLDER" in errors
