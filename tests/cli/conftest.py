import io
from pathlib import Path
from typing import NamedTuple

import pytest

from seamcut.cli import main
from tests.cli.running import GUIDE, records


class Outcome(NamedTuple):
    status: int
    out: str
    errors: list

    @property
    def records(self):
        return records(self.out)

    @property
    def sources(self):
        return list(dict.fromkeys(record["source"] for record in self.records))


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Makes a file in an empty working folder."""
    monkeypatch.chdir(tmp_path)

    def write(name, content=GUIDE):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def seamcut(write, capfd, monkeypatch):
    """Runs the command in this process, which is quicker than starting one."""

    def run(*args, stdin=b""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        try:
            status = main(list(map(str, args)))
        except SystemExit as stop:
            status = stop.code
        out, errors = capfd.readouterr()
        return Outcome(status, out, errors.splitlines())

    return run
