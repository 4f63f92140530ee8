import hashlib
import json
import signal
import socket
import subprocess
import sys
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from seamcut import CHUNKER_VERSION, Chunk

sa = pytest.importorskip("sqlalchemy")

from seamcut.integrations.store import ChunkStore, StoreError, SyncResult  # noqa: E402

ROOT = Path(__file__).parents[2]


def sha(text):
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()


def chunks(*texts):
    return [Chunk(text, 1, 1, {"chunk_index": index}) for index, text in enumerate(texts)]


def texts(store, document_id="doc"):
    return [store.text(row["content_hash"]) for row in store.rows(document_id)]


@pytest.fixture
def store(url):
    with ChunkStore(url, max_text_size=1000) as opened:
        yield opened


def test_the_row_format(store, sql):
    metadata = {"section_path": ["A"], "captions": ["T"], "token_count": 4}
    chunk = Chunk("body", 2, 3, {**metadata, "page_start": 7, "page_end": 8}, 5, 9, "A\nbody")
    store.sync("doc", [chunk], "s3://bucket/doc.json")
    [(*row, meta)] = sql(
        "SELECT document_id, chunk_index, chunk_hash, content_hash, text, text_uri, "
        "page_start, page_end, meta_json FROM chunks"
    )
    chunk_hash = sha(f"{CHUNKER_VERSION}:0:A\nbody")
    assert row == ["doc", 0, chunk_hash, sha("A\nbody"), "A\nbody", None, 7, 8]
    assert json.loads(meta) == {
        **metadata,
        "chunker_version": CHUNKER_VERSION,
        "source_artifact": "s3://bucket/doc.json",
        **{"start_line": 2, "end_line": 3, "start_offset": 5, "end_offset": 9},
    }
    assert sql("SELECT version FROM seamcut_schema") == [(1,)]
    with pytest.raises(sa.exc.IntegrityError):
        sql(f"INSERT INTO chunks VALUES ('doc', 1, '{chunk_hash}', '', '', NULL, 1, 1, '')")


def test_a_second_run_adds_nothing(store, url):
    document = chunks("a", "b", "a", "")
    assert store.sync("doc", document) == SyncResult(4, 0, 0, [sha("a"), sha("b")], [])
    with ChunkStore(url) as again:
        assert again.sync("doc", document) == SyncResult(0, 0, 4, [], [])
        assert again.content_hashes() == {sha("a"), sha("b")}


def test_a_chunk_that_only_moved_needs_no_embedding(store):
    store.sync("doc", chunks("a", "b", "c", "gone"))
    result = store.sync("doc", chunks("a", "new", "b", "c"))
    assert result == SyncResult(3, 3, 1, [sha("new")], [sha("gone")])
    assert texts(store) == ["a", "new", "b", "c"]


def test_documents_share_embeddings(store):
    many = [f"text {number}" for number in range(1200)]
    store.sync("doc", chunks(*many))
    assert store.sync("it's; a copy", chunks(*many, "own")).needs_embedding == [sha("own")]
    assert store.remove("it's; a copy") == SyncResult(0, 1201, 0, [], [sha("own")])
    assert store.document_ids() == ["doc"]
    with pytest.raises(KeyError):
        store.text(sha("own"))


def test_a_kept_row_follows_its_lines(store):
    store.sync("doc", [Chunk("a", 1, 1, {}, 0, 1), Chunk("b", 2, 2, {}, 2, 3)])
    result = store.sync("doc", [Chunk("a", 1, 4, {}, 0, 1), Chunk("b", 5, 5, {}, 5, 6)])
    assert result == SyncResult(0, 0, 2, [], [])
    assert [json.loads(row["meta_json"])["end_line"] for row in store.rows("doc")] == [4, 5]


def test_filtered_chunks_are_numbered_again(store):
    store.sync("doc", chunks("a", "b", "c")[::2])
    stored = [(row["chunk_index"], row["chunk_hash"]) for row in store.rows("doc")]
    assert stored == [(index, chunk.chunk_hash) for index, chunk in enumerate(chunks("a", "c"))]


def test_a_large_text_lives_in_a_file_while_a_row_needs_it(store, tmp_path):
    large = "Привет\r\n" * 500
    store.sync("doc", chunks(large))
    store.sync("other", chunks(large))
    [file], [row] = tmp_path.glob("seamcut-texts/*/*"), store.rows("doc")
    assert (row["text"], row["text_uri"]) == (large[:500], file.as_uri())
    store.remove("other")
    assert texts(store) == [large]
    file.unlink()
    with pytest.raises(StoreError, match="sync doc again"):
        texts(store)
    store.sync("doc", chunks(large))
    assert file.read_bytes() == large.encode()
    store.remove("doc")
    assert not file.exists()


def test_two_stores_can_share_a_text_folder(store, tmp_path):
    with ChunkStore(tmp_path / "second.db", max_text_size=1000) as second:
        store.sync("doc", chunks("x" * 2000))
        second.sync("doc", chunks("x" * 2000))
        second.remove("doc")
    assert texts(store) == ["x" * 2000]


def test_no_row_points_to_a_file_that_could_not_be_written(store, tmp_path):
    store.sync("doc", chunks("old"))
    (tmp_path / "seamcut-texts").write_text("in the way")
    with pytest.raises(OSError, match="seamcut-texts"):
        store.sync("doc", chunks("new", "x" * 2000))
    assert texts(store) == ["old"]


def test_nul_and_lone_surrogates_are_replaced_and_keep_their_hash(store, sql, url):
    document = [Chunk("a\0b\ud800", 1, 1, {"section_path": ["\0", "\\u0000"]})]
    assert store.sync("doc", document).needs_embedding == [sha("a\0b\ud800")]
    assert texts(store) == ["a\ufffdb\ufffd"]
    assert store.sync("doc", document) == SyncResult(0, 0, 1, [], [])
    if url.startswith("postgresql"):
        found = sql("SELECT meta_json::jsonb -> 'section_path' FROM chunks")
        assert found == [(["\ufffd", "\\u0000"],)]


@pytest.mark.parametrize("document_id", ["", "a\0", "a\udcff", "я" * 1001])
def test_an_id_that_cannot_be_stored_is_refused(document_id):
    with ChunkStore("sqlite://") as store, pytest.raises(ValueError, match="document_id must be"):
        store.sync(document_id, chunks("a"))


def test_a_newer_schema_is_refused_untouched(store, sql, url, tmp_path):
    store.sync("doc", chunks("old"))
    sql("UPDATE seamcut_schema SET version = 2")
    files = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for attempt in (lambda: ChunkStore(url), lambda: store.sync("doc", chunks("x" * 2000))):
        with pytest.raises(StoreError, match="schema version 2"):
            attempt()
    assert sql("SELECT text FROM chunks") == [("old",)]
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == files


def test_another_programs_table_is_refused(url, sql):
    sql("CREATE TABLE chunks (id integer)")
    with pytest.raises(StoreError, match="seamcut did not make"):
        ChunkStore(url)


def test_a_file_that_is_no_database_is_refused(tmp_path):
    (tmp_path / "notes.md").write_text("# Notes\n" * 100)
    with pytest.raises(StoreError, match=r"notes\.md: file is not a database"):
        ChunkStore(tmp_path / "notes.md")


@pytest.mark.parametrize(
    "form",
    [
        "postgresql://me:hunter2@{host}/db",
        "postgres://me@{host}/db?password=hunter2",
        "postgresql://me:a@hunter2@{host}/db",
        "postgresql://me:hunter2/db",
        "postgresql+nothing://me:hunter2@{host}/db",
        "postgresql:/me:hunter2@{host}/db",
        "mysql://me:hunter2@{host}/db",
        "sqlite://me:hunter2@{host}/db",
        "host={host} password=hunter2",
    ],
)
def test_no_error_shows_the_password(form):
    pytest.importorskip("psycopg")
    with socket.socket() as closed_port:
        closed_port.bind(("127.0.0.1", 0))
        location = form.format(host=f"127.0.0.1:{closed_port.getsockname()[1]}")
        with pytest.raises((StoreError, ValueError)) as caught:
            ChunkStore(location)
    assert "hunter2" not in "".join(traceback.format_exception(caught.value))


WRITER = """
import os, signal, sys
import sqlalchemy as sa
from seamcut import Chunk
from seamcut.integrations.store import ChunkStore

url, name, rounds, die_after = sys.argv[1:]
with ChunkStore(url, max_text_size=1000) as store:
    @sa.event.listens_for(sa.Engine, "after_cursor_execute")
    def die(connection, cursor, statement, *rest):
        if statement.startswith(die_after):
            os.kill(os.getpid(), signal.SIGKILL)

    for round in range(int(rounds)):
        store.sync("doc", [Chunk(f"{name}{round} " * size, 1, 1) for size in range(1, 500, 10)])
"""


def writer(url, name, rounds, die_after="never"):
    command = [sys.executable, "-c", WRITER, url, name, str(rounds), die_after]
    return subprocess.Popen(command, env={"PYTHONPATH": str(ROOT)})


def test_two_writers_at_once_never_show_a_mixed_document(store, url):
    writers = [writer(url, name, 12) for name in "ab"]
    seen = set()
    while any(process.poll() is None for process in writers):
        if rows := store.rows("doc"):
            versions = {row["text"].split()[0] for row in rows}
            assert (len(rows), len(versions)) == (50, 1)
            seen |= versions
        time.sleep(0.005)
    assert [process.returncode for process in writers] == [0, 0]
    assert len(seen) > 1
    assert {text.split()[0] for text in texts(store)} in ({"a11"}, {"b11"})


def test_writers_that_race_to_create_the_store_report_a_text_once(url):
    def write(number):
        with ChunkStore(url) as store:
            return store.sync(f"doc {number}", chunks("shared")).needs_embedding

    with ThreadPoolExecutor(6) as pool:
        assert sorted(pool.map(write, range(6))) == [[]] * 5 + [[sha("shared")]]


@pytest.mark.parametrize("die_after", ["DELETE", "INSERT"])
def test_a_killed_writer_leaves_the_old_document(store, url, die_after):
    old = ["old", "old " * 500]
    store.sync("doc", chunks(*old))
    assert writer(url, "new", 1, die_after).wait() == -signal.SIGKILL
    assert texts(store) == old
    assert store.sync("doc", chunks("next")).removed == 2
