import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from seamcut import Chunk, chunk_file
from seamcut.cli import main

sa = pytest.importorskip("sqlalchemy")

from seamcut.integrations.store import ChunkStore  # noqa: E402

FILES = ["docs/a.md", "docs/b.txt", "docs/sub/c.md", "docs-old/d.md"]
AS_IN_THE_LIBRARY = [
    "--no-title",
    "--max-block-size=0",
]  # So that a text can be too large for a row.


def section(name):
    return f"# {name}\n\n" + f"All about {name}, at some length. " * 6 + "\n\n"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in FILES:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(section(name) + section(f"more {name}"))


@pytest.fixture
def index(capsys):
    def run(*arguments, status=0):
        assert (
            main(["index", "--json", *AS_IN_THE_LIBRARY, "--max-chunk-size=300", *arguments])
            == status
        )
        out, run.err = capsys.readouterr()
        return json.loads(out) if out else None

    return run


def stored(url="seamcut.db"):
    with ChunkStore(url) as store:
        return {os.path.relpath(name) for name in store.document_ids()}


def test_index_edit_and_prune(index, url, sql):
    first = index("docs", "--db", url)
    assert (first["documents"], first["added"], len(first["needs_embedding"])) == (3, 6, 6)
    rows = sql("SELECT * FROM chunks ORDER BY 1, 2")
    again = index("./docs/", os.path.abspath("docs/a.md"), "--db", url)
    assert (again["added"], again["unchanged"], again["needs_embedding"]) == (0, 6, [])
    assert sql("SELECT * FROM chunks ORDER BY 1, 2") == rows

    Path("docs/a.md").write_text(section("new") + Path("docs/a.md").read_text())
    os.remove("docs/b.txt")
    assert len(index("docs", "--db", url)["needs_embedding"]) == 1
    assert "docs/b.txt" in stored(url)
    pruned = index("docs", "docs/*", "--db", url, "--prune")
    assert (pruned["pruned"], pruned["removed"], len(pruned["unused"])) == (1, 2, 2)
    assert stored(url) == {"docs/a.md", "docs/sub/c.md"}


def test_two_jobs_store_what_one_does(index, url):
    flags = ["docs", "--db", url, "--max-chunk-size", "300", "--jobs", "2", *AS_IN_THE_LIBRARY]
    subprocess.run([sys.executable, "-m", "seamcut", "index", *flags], check=True)
    report = index("docs", "--db", url)
    assert (report["added"], report["removed"], report["unchanged"]) == (0, 0, 6)


def test_the_counts_in_words(capsys):
    assert main(["index", "docs/a.md"]) == 0
    assert capsys.readouterr().out == (
        "1 document indexed, 0 failed, 0 pruned; "
        "1 chunk added, 0 removed, 0 unchanged; 1 to embed\n"
    )
    with ChunkStore() as store:
        [row] = store.rows(os.path.abspath("docs/a.md"))
    [chunk] = chunk_file("docs/a.md", title="a")
    assert (row["text"], row["chunk_hash"]) == (chunk.text_for_embedding, chunk.chunk_hash)


def test_moved_passages_and_renamed_files_need_no_embedding(index):
    index("docs")
    Path("docs/a.md").write_text(section("docs/a.md"))
    Path("docs/z.md").write_text(section("more docs/a.md"))
    os.rename("docs/b.txt", "docs/renamed.txt")
    report = index("docs", "--prune")
    assert (report["added"], report["needs_embedding"], report["unused"]) == (3, [], [])


@pytest.mark.parametrize(
    ("arguments", "pruned"),
    [
        (["docs"], FILES[:3]),
        (["docs/sub"], ["docs/sub/c.md"]),
        (["docs/a.md"], ["docs/a.md"]),
        (["docs/*.md"], ["docs/a.md"]),
        (["docs/**.md"], ["docs/a.md"]),
        (["**/*.md"], ["docs/a.md", "docs/sub/c.md", "docs-old/d.md"]),
        (["docs/s*"], ["docs/sub/c.md"]),
        (["docs", "--include", "*.txt"], ["docs/b.txt"]),
        (["docs", "--exclude", "sub", "--exclude", "*.txt"], ["docs/a.md"]),
    ],
)
def test_prune_keeps_to_the_paths_and_filters_given(index, arguments, pruned):
    index(".")
    with ChunkStore() as store:
        store.sync("not a path", [Chunk("text", 1, 1)])
    for name in FILES:
        os.remove(name)
    assert index(*arguments, "--prune", "--max-prune=4")["pruned"] == len(pruned)
    assert stored() == {*FILES, "not a path"} - set(pruned)


def test_prune_takes_a_deleted_subfolder_but_not_a_missing_argument(index):
    index(".")
    shutil.rmtree("docs/sub")
    for path in ("docs/sub", "docs/sub/*.md", "docs/sub/c.md"):
        assert index(path, "--prune", status=1)["pruned"] == 0
    assert index("docs", "--prune")["pruned"] == 1


def test_prune_keeps_what_merely_cannot_be_read(index):
    index(".")
    Path("docs/a.md").write_bytes(b"%PDF-1.7\n")
    os.remove("docs/b.txt")
    os.symlink("unmounted/b.txt", "docs/b.txt")
    shutil.rmtree("docs/sub")
    os.symlink("unmounted", "docs/sub")
    report = index(".", "--prune", status=1)
    assert (report["failed"], report["documents"]) == (["docs/a.md", "docs/b.txt"], 1)
    assert "docs/a.md: this is a PDF" in index.err
    assert stored() == set(FILES)


def test_prune_from_another_folder_leaves_files_of_the_same_name(index, monkeypatch):
    database = os.path.abspath("seamcut.db")
    index("docs")
    Path("docs-old/docs").mkdir()
    Path("docs-old/docs/other.md").write_text("Other.")
    monkeypatch.chdir("docs-old")
    assert index("docs", "--db", database, "--prune")["pruned"] == 0
    assert len(stored(database)) == 4


def test_an_emptied_file_loses_its_rows(index):
    index("docs")
    Path("docs/a.md").write_text("")
    assert index("docs")["removed"] == 2


def test_the_stores_own_text_files_are_not_indexed(index):
    Path("docs/code.md").write_text("```\n" + "x = 1\n" * 7000 + "```\n")
    index(".")
    assert [*Path("seamcut-texts").glob("*/*")]
    assert index(".")["added"] == 0


def test_a_name_that_is_not_unicode_fails_alone(index):
    Path(os.fsdecode(b"docs/\xff.md")).write_text("Text.")
    assert index("docs", status=1)["documents"] == 3
    assert "valid Unicode" in index.err


def test_standard_input_and_a_misplaced_url_are_refused(index):
    index("-", status=2)
    assert "standard input has no name" in index.err
    index("docs", "postgresql://me:hunter2@127.0.0.1/db", status=2)
    assert "after --db" in index.err
    assert "hunter2" not in index.err


def test_a_wrong_password_is_not_shown(index):
    server = os.environ.get("SEAMCUT_TEST_POSTGRES") or pytest.skip("no SEAMCUT_TEST_POSTGRES")
    wrong = sa.make_url(server).set(password="hunter2").render_as_string(hide_password=False)
    index("docs", "--db", wrong, status=2)
    assert "authentication failed" in index.err
    assert "hunter2" not in index.err


@pytest.mark.parametrize(
    "url",
    ["sqlite://", "sqlite:///", ":memory:", "sqlite:///file:a?mode=memory&uri=true"],
)
def test_a_database_that_saves_nothing_is_refused(index, url):
    assert index("docs", "--db", url, status=2) is None
    assert "nothing would be saved" in index.err


def test_past_max_prune_nothing_is_removed(index, url):
    index(".", "--db", url)
    shutil.rmtree("docs")
    os.mkdir("docs")  # As a disk that is not mounted leaves it.
    Path("docs-old/new.md").write_text("New.")
    flags = ["docs", "docs/*", "docs-old", "--db", url, "--prune", "--max-prune"]
    report = index(*flags, "2", status=2)
    assert (report["pruned"], report["added"], report["complete"]) == (0, 1, False)
    assert "would remove 3 documents" in index.err
    assert stored(url) == {*FILES, "docs-old/new.md"}
    assert index(*flags, "3")["pruned"] == 3
    assert "docs: warning: every document" in index.err
    assert index(*flags[2:], "0")["complete"]


@pytest.mark.parametrize("flags", [["--max-prune=1"], ["--prune", "--max-prune=-1"]])
def test_a_max_prune_that_means_nothing_is_refused(index, flags):
    assert index("docs", *flags, status=2) is None
    assert "--max-prune takes" in index.err


@pytest.mark.parametrize("path", ["docs", "docs/**/*", "."])
def test_a_disk_that_is_not_mounted_loses_nothing(index, path):
    index(".")
    shutil.rmtree("docs")
    os.mkdir("docs")
    for _ in range(2):
        report = index(path, "--prune", status=2)
        assert (report["pruned"], report["unused"], stored()) == (0, [], set(FILES))
        assert "is a disk not mounted?" in index.err
        assert index.err.endswith("run again with --max-prune 3\n")
    assert index(path, "--prune", "--max-prune=3")["pruned"] == 3


def test_a_path_keeps_its_last_documents_whatever_else_is_in_it(index):
    index("docs-old")
    os.rename("docs-old/d.md", "docs-old/.not-mounted")
    index("docs-old", "--prune", status=2)
    assert stored() == {"docs-old/d.md"}


def test_an_empty_subfolder_keeps_its_documents_while_others_are_pruned(index):
    index("docs")
    os.remove("docs/b.txt")
    os.remove("docs/sub/c.md")
    assert index("docs", "--prune", status=2)["pruned"] == 1
    assert stored() == {"docs/a.md", "docs/sub/c.md"}
    assert f"{os.path.abspath('docs/sub')}: warning: every document" in index.err
    assert index.err.endswith("--max-prune 1\n")
    os.rmdir("docs/sub")
    assert (index("docs", "--prune")["pruned"], index.err) == (1, "")


@pytest.mark.parametrize(
    "pattern", ["docs/**/*.md", "docs/**", "docs/**/*/*.md", "docs/**/**/", "doc?", "doc?/"]
)
def test_prune_sees_a_glob_as_reading_does(index, pattern):
    os.symlink("../docs-old", "docs/link")
    Path("docs/.hidden.md").write_text("Hidden.")
    index("docs", "docs/link", "docs/.hidden.md")
    for name in ("docs-old/d.md", "docs/.hidden.md", "docs/sub/c.md"):
        os.remove(name)
    index(pattern, "--prune", "--max-prune=4")
    assert stored() == {"docs/a.md", "docs/b.txt", "docs/link/d.md", "docs/.hidden.md"}
    assert index("docs/*/**/*.md", "--prune", "--max-prune=4")["pruned"] == 1


def test_prune_is_quick_with_many_stars(index):
    deep = Path("docs", *"a" * 25, "x.md")
    deep.parent.mkdir(parents=True)
    deep.write_text("Deep.")
    index("docs")
    deep.unlink()
    assert index("docs/" + "**/" * 25 + "*.txt", "--prune")["pruned"] == 0


def test_skipped_files_are_counted_but_not_the_stores_own(index, capsys):
    Path("docs/code.md").write_text("```\n" + "x = 1\n" * 7000 + "```\n")
    for name in ("a.csv", "b.csv", "c.gif"):
        Path("docs", name).touch()
    index(".")
    assert index(".")["skipped"] == {".csv": 2, ".gif": 1}
    main(["index", "."])
    assert capsys.readouterr().out.endswith(
        "; 3 skipped (2 .csv, 1 .gif); --all-formats reads 2 of them\n"
    )


def hashes(url="seamcut.db"):
    with ChunkStore(url) as store:
        return store.content_hashes()


def test_a_disk_error_reports_what_was_committed_and_names_its_files(index, url, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    Path("docs/code.md").write_text("```\n" + "x = 1\n" * 7000 + "```\n")
    monkeypatch.setattr(os, "fsync", full)
    report = index("docs", "--db", url, status=2)
    assert (report["documents"], report["complete"]) == (2, False)
    assert set(report["needs_embedding"]) == hashes(url) != set()
    assert index.err.startswith("seamcut: docs/code.md: cannot be stored: ")
    assert index.err.endswith(".chunk: No space left on device\n")


def test_a_text_that_cannot_be_deleted_loses_no_hash(index):
    Path("docs/a.md").write_text("```\n" + "x = 1\n" * 7000 + "```\n")
    large = index("docs/a.md")["needs_embedding"]
    (file,) = Path("seamcut-texts").glob("*/*")
    file.unlink()
    file.mkdir()
    Path("docs/a.md").write_text("Short.")
    assert index("docs/a.md")["unused"] == large
    assert "could not be deleted" in index.err


@pytest.mark.parametrize(("signals", "documents"), [(1, 1), (2, 0)])
def test_only_a_second_ctrl_c_parts_a_commit_from_its_report(
    index, monkeypatch, request, signals, documents
):
    def interrupted(*arguments, sync=ChunkStore.sync):
        result = sync(*arguments)
        for _ in range(signals):
            signal.raise_signal(signal.SIGINT)
        return result

    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job has none.
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))
    monkeypatch.setattr(ChunkStore, "sync", interrupted)
    report = index("docs", status=130)
    assert (report["documents"], report["complete"]) == (documents, False)
    assert set(report["needs_embedding"]) == (hashes() if documents else set())
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
