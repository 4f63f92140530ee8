"""Run `seamcut index`, and see which files it opens."""

import json
import os
from pathlib import Path

from seamcut.cli import main, source
from tests.convert.files import pdf

TEXT = "".join(f"# Part {n}\n\n" + f"All about part {n}, at length. " * 9 + "\n\n" for n in "123")
FILES = ["a.md", "b.pdf"]


class Indexer:
    """Index `docs` in the current folder. `read` names the files that the last run opened."""

    def __init__(self, monkeypatch, capsys, url="seamcut.db"):
        def counting(path, *arguments, open_file=source.open_file):
            self.read.append(os.path.basename(path))
            self.on_open(path)
            return open_file(path, *arguments)

        monkeypatch.setattr(source, "open_file", counting)
        self.url, self._capsys, self.on_open = url, capsys, lambda path: None
        Path("docs").mkdir()
        Path("docs/a.md").write_text(TEXT)
        Path("docs/b.pdf").write_bytes(pdf(["A kiln is fired in three stages."]))

    def __call__(self, *flags, path="docs", status=0):
        self.read = []
        found = main(["index", path, "--json", "--db", self.url, *flags])
        out, self.err = self._capsys.readouterr()
        assert found == status, self.err
        return json.loads(out) if out else None
