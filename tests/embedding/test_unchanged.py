"""`index` reads a file again exactly when its rows might differ."""

import os
import shutil
import sys
from importlib import metadata
from pathlib import Path

import pytest

from seamcut import Chunk, version
from seamcut.cli import main

pytest.importorskip("sqlalchemy")

from seamcut.integrations.store import ChunkStore
from tests.convert.files import pdf
from tests.embedding.indexing import FILES, TEXT, Indexer

LARGE = "```\n" + "x = 1\n" * 7000 + "```\n"


@pytest.fixture
def index(url, monkeypatch, capsys):
    return Indexer(monkeypatch, capsys, url)


def test_a_second_run_converts_nothing_and_counts_every_row(index, capsys):
    first = index()
    assert (index.read, first["reused"]) == (FILES, 0)
    os.utime("docs/b.pdf", (1, 1))
    again = index()
    assert (index.read, again["documents"], again["reused"]) == ([], 2, 2)
    assert again["unchanged"] == first["added"]
    main(["index", "docs", "--db", index.url])
    assert capsys.readouterr().out.startswith("2 documents indexed (2 not read again), 0 failed")
    index("--reread")
    assert index.read == FILES
    assert index()["reused"] == 2


def test_an_edit_that_keeps_the_size_and_the_time_is_read(index):
    index()
    before = os.stat("docs/a.md")
    Path("docs/a.md").write_text(TEXT.replace("part 2", "part 9"))
    os.utime("docs/a.md", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert index()["needs_embedding"]
    assert index.read == ["a.md"]


def test_a_file_that_changes_as_it_is_read_is_not_taken_for_what_it_was(index):
    index.on_open = lambda _: Path("docs/a.md").write_text("For a moment.")
    index()
    index.on_open = lambda _: None
    Path("docs/a.md").write_text(TEXT)
    index()
    assert index.read == ["a.md"]


def test_a_partial_run_leaves_the_rest_to_be_cut_with_its_settings(index):
    index()
    index("--max-chunk-size=300", path="docs/b.pdf")
    assert index()["added"] >= 3
    assert index.read == ["a.md"]


def test_an_interrupted_run_is_finished_by_the_next(index):
    def interrupt(path):
        if path.endswith(".pdf"):
            raise KeyboardInterrupt

    index()
    index.on_open = interrupt
    index("--title=Kilns", status=130)
    index.on_open = lambda _: None
    assert index()["added"] == 1
    assert index.read == ["b.pdf"]


@pytest.mark.parametrize("name", ["__version__", "CHUNKER_VERSION"])
def test_another_release_reads_everything(index, monkeypatch, name):
    index()
    monkeypatch.setattr(version, name, "99")
    index()
    assert index.read == FILES


@pytest.mark.parametrize(("library", "read"), [("pypdfium2", ["b.pdf"]), ("nbformat", [])])
def test_a_new_library_rereads_only_its_files(index, monkeypatch, library, read):
    index()
    real = metadata.version
    monkeypatch.setattr(metadata, "version", lambda name: "99" if name == library else real(name))
    index()
    assert index.read == read


@pytest.mark.parametrize(("mode", "read"), [("pages", ["b.pdf"]), ("off", [])])
def test_installing_ocr_rereads_what_it_could_change(index, monkeypatch, mode, read):
    pytest.importorskip("rapidocr")
    with monkeypatch.context() as without:
        without.setitem(sys.modules, "rapidocr", None)
        index("--ocr", mode)
    index()
    assert index.read == read


def test_a_file_that_failed_fails_again(index):
    index()
    Path("docs/b.pdf").write_bytes(b"%PDF-1.7\n")
    for _ in range(2):
        assert index(status=1)["failed"] == [os.path.join("docs", "b.pdf")]
        assert index.read == ["b.pdf"]


@pytest.mark.parametrize("streamed", [False, True])
def test_warnings_are_repeated_under_the_name_in_use(index, monkeypatch, streamed):
    if streamed:
        monkeypatch.setattr("seamcut.cli.batch.STREAM_FROM", 0)
    Path("docs/a.md").write_text(TEXT, encoding="utf-16")
    Path("docs/b.pdf").write_bytes(pdf(["Some text."], None))
    index("--ocr=off")
    said = index.err
    assert "a.md: read as" in said
    assert "b.pdf: warning: " in said
    index(path=os.path.abspath("docs"))
    assert (index.read, index.err.replace(os.getcwd() + os.sep, "")) == ([], said)


def test_a_file_with_no_chunks_is_remembered_until_it_is_pruned(index):
    Path("docs/empty.md").touch()
    index()
    assert index("--prune")["reused"] == 3
    os.remove("docs/empty.md")
    assert index("--prune")["pruned"] == 0
    with ChunkStore(index.url) as store:
        assert store.blank_ids() == []


@pytest.mark.parametrize("chunks", [[], [Chunk("From Python.", 1, 1)]])
def test_a_write_from_python_is_noticed(index, chunks):
    index()
    with ChunkStore(index.url) as store:
        store.sync(os.path.abspath("docs/b.pdf"), chunks)
    assert index()["added"] == 1
    assert index.read == ["b.pdf"]


@pytest.mark.parametrize(
    "change",
    ["DELETE FROM chunks", "UPDATE chunks SET chunk_hash = 'v2'", "UPDATE chunks SET page_end = 7"],
)
def test_a_writer_that_knows_no_receipts_is_noticed(index, sql, change):
    index()
    rows = sql("SELECT * FROM chunks ORDER BY 1, 2")
    sql(f"{change} WHERE page_start = 1")
    index()
    assert (index.read, sql("SELECT * FROM chunks ORDER BY 1, 2")) == (["b.pdf"], rows)


@pytest.mark.parametrize("harm", [Path.unlink, lambda path: path.write_text("Cut short.")])
def test_a_lost_large_text_is_written_again(index, harm):
    Path("docs/a.md").write_text(LARGE)
    index("--max-block-size=0")
    assert index()["reused"] == 2
    (file,) = Path("seamcut-texts").glob("*/*")
    whole = file.read_bytes()
    harm(file)
    index()
    assert (index.read, file.read_bytes()) == (["a.md"], whole)


@pytest.mark.parametrize("carry", [shutil.move, shutil.copytree])
def test_files_that_go_along_with_their_store_are_not_read(tmp_path, monkeypatch, capsys, carry):
    (tmp_path / "p").mkdir()
    monkeypatch.chdir(tmp_path / "p")
    index = Indexer(monkeypatch, capsys)
    Path("docs/a.md").write_text(LARGE)
    Path("docs/empty.md").touch()
    index("--max-block-size=0")
    monkeypatch.chdir(tmp_path)
    carry("p", "q")
    monkeypatch.chdir("q")
    report = index()
    assert (index.read, report["reused"], len(report["moved"])) == ([], 3, 2)
