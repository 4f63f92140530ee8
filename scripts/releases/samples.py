"""Write what users keep: JSON Lines, a chunk store and a saved config."""

from __future__ import annotations

import json
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

DOCUMENTS = ("mixed_content.md", "russian.md", "table_groups.md")
FIXTURES = Path("tests/baseline/fixtures")
# The file that each command line writes.
COMMANDS = {
    "native.jsonl": "chunk --max-chunk-size 400 --overlap-size 40",
    "tokens.jsonl": "chunk --max-tokens 700 --overlap-size 0",
    "v2.jsonl": "chunk --engine v2 --max-chunk-size 700 --overlap-size 40",
}
SETTINGS = {
    "max_chunk_size": 400,
    "min_chunk_size": 50,
    "overlap_size": 40,
    "custom_rules": [{"pattern": "^Note", "action": "split_before"}],
    "table_grouping_config": {"max_group_size": 300},
}
MAX_TEXT_SIZE = 300  # Low, so that a text behind `text_uri` need not be long.
TEXTS_URI = "file:///TEXTS"  # Stands in store.sql for the folder of large texts.


def write_json_lines(checkout: Path, folder: Path) -> None:
    """Run from the checkout, so that `-m` finds its package and each `source` is relative."""
    paths = [(FIXTURES / name).as_posix() for name in DOCUMENTS]
    for name, command in COMMANDS.items():
        output = ["--output", str(folder / name)]
        run = [sys.executable, "-m", "seamcut", *command.split(), *paths, *output]
        subprocess.run(run, cwd=checkout, check=True)


def write_store(folder: Path) -> None:
    """Write a store of the chunks in native.jsonl, as SQL, and its large texts."""
    from seamcut import Chunk
    from seamcut.integrations.store import ChunkStore

    records = [*map(json.loads, (folder / "native.jsonl").read_bytes().splitlines())]
    with tempfile.TemporaryDirectory() as work:
        path = Path(work, "store.db")
        with ChunkStore(path, max_text_size=MAX_TEXT_SIZE) as store:
            for source in dict.fromkeys(record["source"] for record in records):
                chunks = [Chunk.from_dict(r) for r in records if r["source"] == source]
                store.sync(source, chunks, source)
        (texts,) = Path(work, "seamcut-texts").iterdir()
        shutil.copytree(texts, folder / "texts")
        with closing(sqlite3.connect(path)) as connection:
            dump = "".join(f"{statement}\n" for statement in connection.iterdump())
    (folder / "store.sql").write_bytes(dump.replace(texts.as_uri(), TEXTS_URI).encode())


def write_config(folder: Path) -> None:
    """Write a config as JSON."""
    from seamcut import ChunkerConfig

    saved = json.dumps(ChunkerConfig.from_dict(SETTINGS).to_dict(), indent=1)
    (folder / "config.json").write_bytes(f"{saved}\n".encode())
