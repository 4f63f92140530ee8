"""What the parts measure: the documents given, and larger ones built from them."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from seamcut.read.decoding import read_text
from seamcut.text import with_lf

SIZE = 1000  # The chunk size, where a part does not vary it.
MEGABYTE = 1_000_000


def read_document(path: Path) -> str:
    """With LF line ends, so that no peer is marked down for how it treats the others."""
    return with_lf(read_text(path, "auto"))


def _ends_in_code(text: str) -> bool:
    """A fence left open would turn the documents after it into one cheap block."""
    from scripts.benchmarks.referee import blocks  # A measured process must not hold its parser.

    return blocks(f"{text}\n\nThe end.")[-1].kind == "fence"


def size_label(size: int) -> str:
    return f"{size / MEGABYTE:.3g} MB"


@dataclass
class Inputs:
    """The command's arguments. `--help` explains them."""

    folders: Sequence[Path]
    rounds: int
    scale: float
    sizes: Sequence[int]
    modes: Sequence[str]
    skip: Sequence[str]
    dense: bool
    dense_sizes: Sequence[int]
    dense_sets: Sequence[str]
    dense_skip: Sequence[str]
    model: str
    cache: Path | None
    tokenizer: str
    shapes: Path | None
    bare: Path | None
    pdfs: Path | None
    office: Path | None
    judge: Path | None
    scope_file: Sequence[Path]
    scope_all: Sequence[Path]

    @property
    def file_sets(self) -> list[tuple[Path, str]]:
        """Folders that hold `questions.jsonl` and `files/`, each with its scope."""
        scopes = {"file": self.scope_file, "all": self.scope_all}
        return [(folder, scope) for scope, folders in scopes.items() for folder in folders]

    @cached_property
    def question_sets(self) -> list[Path]:
        """Folders that hold `questions.jsonl` and `docs/`."""
        files = [
            file for folder in self.folders for file in sorted(folder.rglob("questions.jsonl"))
        ]
        return [file.parent for file in files if (file.parent / "docs").is_dir()]

    @cached_property
    def texts(self) -> list[str]:
        """The Markdown documents. Those of question sets count only if there are no others."""
        paths = []
        for folder in self.folders:
            found = sorted(path for path in folder.rglob("*.md") if path.is_file())
            # A README beside folders alone describes the collection, and is not part of it.
            loose = [path for path in found if path.parent == folder]
            about = loose if loose == [folder / "README.md"] != found else []
            paths += [path for path in found if path not in about]
        apart = [path for path in paths if not set(path.parents) & set(self.question_sets)]
        texts = [read_document(path).removeprefix("\ufeff") for path in apart or paths]
        if not any(map(str.strip, texts)):
            raise ValueError(f"no Markdown text in {', '.join(map(str, self.folders))}")
        return texts

    @cached_property
    def bare_texts(self) -> list[str]:
        """Return the texts of `--bare`, with the line ends that their extractor gave them."""
        paths = sorted(self.bare.glob("*.txt")) if self.bare else []
        if self.bare and not paths:
            raise ValueError(f"no .txt file in {self.bare}")
        return [path.read_bytes().decode() for path in paths]

    @cached_property
    def pdf_files(self) -> list[Path]:
        """Return the PDFs of `--pdfs`, in the order of their names."""
        paths = sorted(self.pdfs.glob("*.[pP][dD][fF]")) if self.pdfs else []
        if not paths:
            raise ValueError(f"no PDF in {self.pdfs}")
        return paths

    @property
    def total_bytes(self) -> int:
        return sum(len(text.encode()) for text in self.texts)

    @property
    def described(self) -> str:
        return f"{len(self.texts)} documents, {size_label(self.total_bytes)}"

    @property
    def unit(self) -> int:
        """A megabyte, unless the run is scaled down."""
        return max(round(MEGABYTE * self.scale), 1000)

    @cached_property
    def unit_document(self) -> str:
        """Shuffled documents, joined to `unit` bytes. Larger inputs repeat it, so they compare."""
        closed = [text for text in self.texts if not _ends_in_code(text)]
        pieces = [f"{text}\n\n".encode() for text in closed or self.texts]
        random.Random(0).shuffle(pieces)
        joined = bytearray()
        # Whole documents while they fit: one cut inside a fence would turn the next repeat to code.
        while len(joined) + min(map(len, pieces)) <= self.unit:
            for piece in pieces:
                if len(joined) + len(piece) <= self.unit:
                    joined += piece
        filler = b"Plain words fill what is left of the document.\n\n" if joined else pieces[0]
        joined += filler * (1 + (self.unit - len(joined)) // len(filler))
        return joined[: self.unit - 2].decode(errors="ignore") + "\n\n"
