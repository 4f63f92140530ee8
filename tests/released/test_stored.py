"""What a release wrote opens whole, whatever cuts and hashes today's engine would give."""

import hashlib
import json
import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from scripts.releases.samples import COMMANDS, MAX_TEXT_SIZE, SETTINGS, TEXTS_URI
from seamcut import Chunk, ChunkerConfig, chunk_markdown
from seamcut.cli import main
from seamcut.integrations.store import ChunkStore
from tests.released.promises import RELEASES, recorded


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


def records(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def only(keys, values):
    """Later releases may add keys."""
    return {key: values[key] for key in keys}


@pytest.mark.parametrize("name", COMMANDS)
def test_json_lines_keep_every_field_and_hash(release, name):
    lines = (release / name).read_bytes().splitlines()
    assert len(lines) > 3
    for line in lines:
        record = json.loads(line)
        del record["source"]
        assert only(record, Chunk.from_json(line).to_dict()) == record


@pytest.mark.parametrize("name", COMMANDS)
def test_the_same_command_still_writes_every_key(release, name, tmp_path, monkeypatch):
    """Every key that all the old records have. The others depend on where the cuts fall."""

    def keys(record):
        return {*record, *(f"metadata.{key}" for key in record["metadata"])}

    monkeypatch.chdir(release.parents[2])
    old = records(release / name)
    sources = dict.fromkeys(record["source"] for record in old)
    assert main([*COMMANDS[name].split(), *sources, "--output", str(tmp_path / name)]) == 0
    missing = set.intersection(*map(keys, old)).difference(*map(keys, records(tmp_path / name)))
    assert missing == set()


class Stored:
    """A release's store, laid out as that release would have left it in `folder`."""

    def __init__(self, release, folder):
        self.path = folder / "seamcut.db"
        own = hashlib.sha256(os.fsencode(self.path)).hexdigest()[:12]
        self.texts = shutil.copytree(release / "texts", folder / "seamcut-texts" / own)
        dump = (release / "store.sql").read_bytes().decode()
        with closing(sqlite3.connect(self.path)) as connection:
            connection.executescript(dump.replace(TEXTS_URI, self.texts.as_uri()))
            connection.row_factory = sqlite3.Row
            query = "SELECT * FROM chunks ORDER BY document_id, chunk_index"
            self.rows = [*map(dict, connection.execute(query))]
        self.records = records(release / "native.jsonl")
        self.documents = {}
        for record in self.records:
            self.documents.setdefault(record["source"], []).append(Chunk.from_dict(record))

    def open(self):
        return ChunkStore(self.path, max_text_size=MAX_TEXT_SIZE)


@pytest.fixture
def stored(release, tmp_path):
    return Stored(release, tmp_path)


def test_a_store_gives_every_row_and_whole_text(stored):
    texts = {record["content_hash"]: record["text_for_embedding"] for record in stored.records}
    assert {bool(row["text_uri"]) for row in stored.rows} == {True, False}
    with stored.open() as store:
        assert store.document_ids() == sorted(stored.documents)
        rows = [row for name in store.document_ids() for row in store.rows(name)]
        assert [only(stored.rows[0], row) for row in rows] == stored.rows
        assert {key: store.text(key) for key in store.content_hashes()} == texts


def test_a_store_knows_the_chunks_that_it_was_given(stored):
    with stored.open() as store:
        for name, chunks in stored.documents.items():
            result = store.sync(name, chunks, name)
            assert (result.added, result.removed, result.unchanged) == (0, 0, len(chunks))
            assert result.needs_embedding == result.unused == []


def test_a_store_takes_new_chunks_and_deletes_the_files_of_the_old(stored):
    unused = set()
    with stored.open() as store:
        for name in stored.documents:
            (chunk,) = chunk_markdown(f"All that is left of {name}.")
            result = store.sync(name, [chunk])
            assert result.needs_embedding == [chunk.content_hash]
            assert store.text(chunk.content_hash) == chunk.text_for_embedding
            unused.update(result.unused)
    assert unused == {row["content_hash"] for row in stored.rows}
    assert [*stored.texts.iterdir()] == []


def test_a_saved_config_keeps_every_setting(release):
    saved = recorded(release, "config.json")
    config = ChunkerConfig.from_dict(saved)
    assert config == ChunkerConfig.from_dict(SETTINGS)
    assert (config.max_chunk_size, config.table_grouping_config.max_group_size) == (400, 300)
    assert saved.keys() <= config.to_dict().keys()
