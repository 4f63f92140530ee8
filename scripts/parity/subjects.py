"""The two implementations behind one interface. The reference is only ever called."""

from __future__ import annotations

import hashlib
import importlib
import runpy
import subprocess
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import seamcut

PROJECT = Path(__file__).resolve().parents[2]
COMMIT = "120d008bafd0525853cc977ab62fab6a94a410d7"
SOURCES = ("markdown_chunker/**/*.py", "markdown_chunker_v2/**/*.py", "tools/markdown_chunk_tool.*")
SOURCES_DIGEST = "456c050407e1def3fb8b5506d58bb6a475eee98dee07134cd9409421bed7caeb"


@dataclass
class Subject:
    """`config` takes a dict of v2's settings, and `chunker` takes what it returns."""

    root: Path
    config: Callable[[Mapping[str, Any]], Any]
    chunker: Callable[[Any], Any]

    @cached_property
    def tool(self) -> Any:
        """Loaded by path, since both projects have a package named `tools`. Needs the Dify SDK."""
        module = runpy.run_path(str(self.root / "tools" / "markdown_chunk_tool.py"))
        return module["MarkdownChunkTool"].from_credentials({})


def ours() -> Subject:
    return Subject(
        PROJECT,
        lambda settings: seamcut.ChunkerConfig.from_dict({**settings, "engine": "v2"}),
        seamcut.MarkdownChunker,
    )


def reference(root: Path) -> Subject:
    check_pin(root)
    sys.dont_write_bytecode = True  # The checkout stays as it was found.
    sys.path.insert(1, str(root.resolve()))
    package = importlib.import_module("markdown_chunker_v2")
    adaptive = importlib.import_module("markdown_chunker_v2.adaptive_sizing")
    groups = {
        "adaptive_config": adaptive.AdaptiveSizeConfig,
        "table_grouping_config": package.TableGroupingConfig,
    }

    def config(settings: Mapping[str, Any]) -> Any:
        # Not its from_dict, which drops the nested groups.
        given = {key for key, value in settings.items() if value is not None}
        built = {key: group(**settings[key]) for key, group in groups.items() if key in given}
        return package.ChunkConfig(**{**settings, **built})

    return Subject(root, config, package.MarkdownChunker)


def sources_digest(root: Path) -> str:
    """Of every file that can affect the reference's output, whatever git did to its line ends."""
    names = sorted(p.relative_to(root).as_posix() for glob in SOURCES for p in root.glob(glob))
    digest = hashlib.sha256()
    for name in names:
        digest.update(b"%s\0%s\0" % (name.encode(), (root / name).read_bytes().replace(b"\r", b"")))
    return digest.hexdigest()


def check_pin(root: Path) -> None:
    """A clone must be at the pinned commit. An unpacked archive has only its digest to show."""
    if not (root / "markdown_chunker_v2").is_dir():
        raise ValueError(
            f"{root} is not dify-markdown-chunker 2.1.4: it has no markdown_chunker_v2"
        )
    if (root / ".git").exists():
        command = ["git", "-C", str(root), "rev-parse", "HEAD"]
        git = subprocess.run(command, capture_output=True, text=True)
        if git.returncode:
            raise ValueError(f"git cannot tell the commit of {root}: {git.stderr.strip()}")
        if git.stdout.strip() != COMMIT:
            raise ValueError(f"{root} is at {git.stdout.strip()}, not the pinned commit {COMMIT}")
    if sources_digest(root) != SOURCES_DIGEST:
        raise ValueError(f"the sources in {root} differ from those of the pinned commit {COMMIT}")
