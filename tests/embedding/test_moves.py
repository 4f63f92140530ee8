"""A store follows the documents that move with it, and leaves all others as they are."""

import json
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from seamcut import Chunk
from seamcut.cli import main

pytest.importorskip("sqlalchemy")

from seamcut.integrations.store import ChunkStore

LARGE = "```\n" + "x = 1\n" * 7000 + "```"
FILES = {
    "README.md": "A kiln is fired in three stages.",
    "docs/glaze.md": "Dip each pot once, and wipe its foot.",
    "docs/code.md": LARGE,
    "docs/sub/clay.md": "Глину месят, пока не выйдет весь воздух.",
}


def write(folder, files):
    for name, text in files.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_text(text, encoding="utf-8")


@pytest.fixture
def index(tmp_path, monkeypatch, capsys):
    """Runs `seamcut index` in a folder. The project p is there already."""
    monkeypatch.chdir(tmp_path)
    write("p", FILES)

    def run(folder, *arguments):
        with monkeypatch.context() as inside:
            inside.chdir(folder)
            assert main(["index", "--json", "--max-block-size", "0", *arguments]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def ids(database):
    with ChunkStore(database) as store:
        return {os.path.relpath(name) for name in store.document_ids()}


def under(folder, names=FILES):
    return {f"{folder}/{name}" for name in names}


def has_large_text(database, **options):
    with ChunkStore(database, **options) as store:
        return any(text.count("x = 1") == 7000 for text in map(store.text, store.content_hashes()))


@pytest.mark.parametrize("carry", [shutil.move, shutil.copytree])
@pytest.mark.parametrize(
    ("to", "database", "more"),
    [
        ("q", "seamcut.db", []),
        ("far away/é/p", "data/s.db", []),
        ("q", "seamcut.db", ["--text-dir", "var/texts"]),
        ("q", "seamcut.db", ["--text-dir", "../outside"]),
    ],
)
def test_a_store_goes_along_with_its_documents(index, carry, to, database, more):
    flags = [".", "--db", database, "--prune", *more]
    os.mkdir("p/data")
    index("p", *flags)
    carry("p", to)
    assert has_large_text(f"{to}/{database}")

    report = index(to, *flags)
    assert (report["added"], report["needs_embedding"], report["unused"]) == (0, [], [])
    assert report["moved"] == {
        os.path.abspath(f"p/{n}"): os.path.abspath(f"{to}/{n}") for n in FILES
    }
    assert ids(f"{to}/{database}") == under(to)
    assert has_large_text(f"{to}/{database}")

    os.remove(f"{to}/docs/code.md")
    report = index(to, *flags)
    assert (report["pruned"], report["moved"], [*Path(to).rglob("*.chunk")]) == (1, {}, [])
    if carry is shutil.copytree:
        assert ids(f"p/{database}") == under("p")
        assert has_large_text(f"p/{database}")


@pytest.mark.parametrize("carry", [shutil.move, shutil.copytree])
@pytest.mark.parametrize("deleted", ["README.md", "docs/sub/clay.md"])
def test_edits_made_before_the_next_run_are_followed_too(index, carry, deleted):
    index("p", ".")
    carry("p", "q")
    os.remove(f"q/{deleted}")
    write("q", {"docs/glaze.md": "Wholly rewritten.", "new.md": "New."})
    index("q", "new.md")
    with ChunkStore("q/seamcut.db") as store:
        (row,) = store.rows(os.path.abspath("q/docs/code.md"))
    assert json.loads(row["meta_json"])["source_artifact"] == Path(row["document_id"]).as_uri()
    assert row["text_uri"].startswith(Path("q").absolute().as_uri())
    assert index("q", ".", "--prune", "--max-prune=1")["pruned"] == 1
    assert ids("q/seamcut.db") == under("q", {*FILES, "new.md"} - {deleted})


@pytest.mark.parametrize("indexed_first", [False, True])
def test_a_store_that_recorded_no_path_follows_only_later_moves(index, indexed_first):
    index("p", ".")
    with closing(sqlite3.connect("p/seamcut.db")) as connection:
        connection.execute("DROP TABLE seamcut_home")  # 0.1.0 did not write it.
    if indexed_first:
        index("p", ".")
    shutil.move("p", "q")
    assert has_large_text("q/seamcut.db")
    report = index("q", ".", "--prune")
    assert (report["needs_embedding"], report["unused"]) == ([], [])
    assert ids("q/seamcut.db") == under("q") | (set() if indexed_first else under("p"))
    assert has_large_text("q/seamcut.db")


def test_a_moved_document_may_be_wholly_rewritten(index):
    index("p", "README.md")
    shutil.move("p", "q")
    write("q", {"README.md": "Wholly rewritten."})
    index("q", "README.md")
    assert ids("q/seamcut.db") == {"q/README.md"}


def test_documents_outside_the_project_keep_their_ids(index):
    write("w", {"shared/a.md": "It stays here.", "offline/b.md": "Its disk is not mounted."})
    shutil.move("p", "w/p")
    index("w/p", ".", "../shared", "../offline")
    shutil.rmtree("w/offline")
    shutil.move("w/p", "x/p")
    index("x/p", ".", "--prune")
    assert ids("x/p/seamcut.db") == under("x/p") | {"w/shared/a.md", "w/offline/b.md"}


@pytest.mark.parametrize("carry", [shutil.move, shutil.copy])
@pytest.mark.parametrize("offline", [False, True])
def test_a_store_that_leaves_its_documents_keeps_them(index, carry, offline):
    index("p", ".")
    other = {"README.md": "Another project has this name too.", "docs/glaze.md": "And this one."}
    write("q", other)
    carry("p/seamcut.db", "q")
    if offline:
        shutil.move("p", "unmounted")
    report = index("q", ".", "--prune")
    assert (report["moved"], report["removed"]) == ({}, 0)
    assert ids("q/seamcut.db") == under("p") | under("q", other)
    if not offline:
        assert has_large_text("q/seamcut.db")
        assert len([*Path("p").rglob("*.chunk")]) == 1


@pytest.mark.parametrize("carry", [shutil.move, shutil.copy])
def test_a_store_beside_a_twin_goes_on_indexing_the_originals(index, carry):
    index("p", ".")
    write("q", FILES)
    carry("p/seamcut.db", "q")
    assert index("q", "../p/docs")["added"] == 0
    assert ids("q/seamcut.db") == under("p")


def test_an_unmounted_disk_is_not_taken_for_a_move(index):
    write("q", FILES)
    index("q", "../p")
    shutil.rmtree("p")
    os.mkdir("p")
    assert index("q", ".")["moved"] == {}


def test_a_link_to_the_project_is_a_move_only_if_the_documents_are_named_by_it(index):
    index("p", ".")
    os.symlink("p", "link")
    write("p", {"new.md": "New."})
    assert index(".", "p/new.md", "--db", "link/seamcut.db")["moved"] == {}
    assert index("p", ".")["added"] == 0
    shutil.move("p", "q")
    os.symlink("q", "p")
    index("q", ".")
    assert ids("q/seamcut.db") == under("q", [*FILES, "new.md"])
    assert has_large_text("q/seamcut.db")


def test_a_copy_spares_a_text_folder_that_it_shares_by_a_link(index):
    os.mkdir("texts")
    os.symlink("../texts", "p/seamcut-texts")
    index("p", ".")
    shutil.copytree("p", "copy", symlinks=True)
    shutil.move("p", "q")
    os.remove("copy/docs/code.md")
    assert index("copy", ".", "--prune")["moved"]
    assert has_large_text("q/seamcut.db")


def test_a_backup_in_a_moved_project_spares_the_texts_of_its_original(index):
    index("p", ".")
    shutil.copy("p/seamcut.db", "p/backup.db")
    shutil.move("p", "q")
    with ChunkStore("q/backup.db") as backup:
        assert backup.remove(os.path.abspath("p/docs/code.md")).removed == 1
    assert has_large_text("q/seamcut.db")


def test_the_library_keeps_its_own_ids_and_owns_its_texts_after_one_write(index):
    with ChunkStore("p/s.db") as store:
        store.sync("code", [Chunk(LARGE, 1, 1)])
    shutil.copytree("p", "q")
    shutil.rmtree("q/seamcut-texts")
    with ChunkStore("q/s.db") as store:
        store.sync("other", [Chunk("Other.", 1, 1)])
        assert (store.follow_move(), store.document_ids()) == ({}, ["code", "other"])
    shutil.rmtree("p")
    assert has_large_text("q/s.db")


def test_a_database_that_stays_is_unharmed_and_finds_its_moved_texts(url, index):
    flags = [".", "--db", url, "--prune", "--text-dir", "texts"]
    index("p", *flags)
    shutil.move("p", "q")
    assert has_large_text(url, text_dir="q/texts")
    report = index("q", *flags)
    assert (report["moved"], report["removed"], report["needs_embedding"]) == ({}, 0, [])
    assert ids(url) == under("p") | under("q")
    assert has_large_text(url, text_dir="q/texts")
