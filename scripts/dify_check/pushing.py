"""Check `seamcut push` against a Dify: what it stores, what an edit sends, and runs that die."""

from __future__ import annotations

import json
import shutil
import subprocess
import sys
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from scripts.dify_check.console import CheckError, Json
from scripts.dify_check.relay import Kill, Relay, Run, relaying
from scripts.plugin.package import ROOT
from seamcut.dify.text import harmless

Step = Callable[[str], AbstractContextManager[list[str]]]
Held = dict[str, list[tuple[str, list[str]]]]  # By path, each segment with its children, sorted.

STRUCTURES = {"passages": "parent-child", "general": "chunk"}  # With the command that cuts so.
_GUIDE = "care/guide.md"
_ADDING = r"^POST .*/segments$"
# The first request that matches `_ADDING` only tries the plan. The last kill is during an edit.
KILLS = {
    "the knowledge base is made": Kill("^POST /v1/datasets$"),
    "a document is made": Kill("create-by-text$"),
    "a document is marked": Kill("documents/metadata$", 1),
    "segments are added": Kill(_ADDING, 1),
    "a parent gets its text": Kill("^POST .*/segments/[^/]+$", 1),
    "an edit's segment is added": Kill(_ADDING, 1),
}


def _guide(edited: bool, sections: int = 12) -> str:
    def sentence(part: int, number: int) -> str:
        verb = "must never be opened" if edited and (part, number) == (3, 9) else "is rinsed"
        return f"Valve {number} of pump {part} {verb} on each day of the season."

    parts = (" ".join(sentence(part, n) for n in range(14)) for part in range(sections))
    return "".join(f"## Pump {number}\n\n{text}\n\n" for number, text in enumerate(parts))


def _write(folder: Path, name: str, text: str) -> None:
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(text, encoding="utf-8")


def _expected(folder: Path, structure: str) -> Held:
    command = [sys.executable, "-m", "seamcut", STRUCTURES[structure], "--preset", "dify", folder]
    done = subprocess.run([*map(str, command)], cwd=ROOT, capture_output=True)
    if done.returncode:
        raise CheckError(done.stderr.decode())
    held: Held = {}
    for record in map(json.loads, done.stdout.splitlines()):
        if text := record.get("parent_content") or record["text_for_embedding"]:
            path = Path(record["source"]).relative_to(folder).as_posix()
            children = sorted(map(harmless, record.get("child_contents", ())))
            held.setdefault(path, []).append((harmless(text), children))
    return {path: sorted(segments) for path, segments in held.items()}


class Pushing:
    def __init__(self, dify: httpx.Client, key: str, relay: Relay, structure: str) -> None:
        self._dify, self._key, self._relay, self._structure = dify, key, relay, structure

    def _listed(self, path: str, **query: str) -> Iterator[Json]:
        headers = {"Authorization": f"Bearer {self._key}"}
        for page in count(1):
            asked = {"page": str(page), "limit": "100", **query}
            found = self._dify.get(f"/v1/{path}", params=asked, headers=headers).json()
            yield from found["data"]
            if not found["has_more"]:
                return

    def _held(self, name: str) -> Held:
        (base,) = self._listed("datasets", keyword=name)
        held: Held = {}
        for document in self._listed(path := f"datasets/{base['id']}/documents"):
            segments = [*self._listed(f"{path}/{document['id']}/segments")]
            fields = {field["name"]: field["value"] for field in document["doc_metadata"]}
            if document["name"] in held or fields.get("seamcut_path") != document["name"]:
                raise CheckError(f"{document['name']} is there twice, or lacks its path")
            if any(each["status"] != "completed" or not each["enabled"] for each in segments):
                raise CheckError(f"{document['name']} has a segment that cannot be found")
            held[document["name"]] = sorted(
                (each["content"], sorted(child["content"] for child in each["child_chunks"]))
                for each in segments
            )
        return held

    def _push(self, folder: Path, name: str, *flags: str, kill: Kill | None = None) -> Run:
        asked = "--dataset", name, "--structure", self._structure, "--json", *flags
        run = self._relay.push(folder, *asked, kill=kill)
        if run.status > 0 or bool(run.status) != bool(kill):
            raise CheckError(f"push ended with status {run.status}: {run.errors[-1000:]}")
        return run

    def _require_equal(self, folder: Path, name: str) -> str:
        held, ours = self._held(name), _expected(folder, self._structure)
        if wrong := sorted(path for path in {*held, *ours} if held.get(path) != ours.get(path)):
            raise CheckError(f"{len(wrong)} documents differ from ours, such as {wrong[0]}")
        return f"{len(held)} documents, {sum(map(len, held.values()))} segments"

    def syncs(self, step: Step, folder: Path) -> None:
        name, label = f"push-{uuid.uuid4().hex}", f"push as {self._structure}"
        _write(folder, _GUIDE, _guide(edited=False))
        _write(folder, "old.md", "This page goes away. Its <|endoftext|> does no harm.")
        with step(f"{label}: the stored segments equal ours") as notes:
            self._push(folder, name)
            notes.append(self._require_equal(folder, name))
        with step(f"{label}: a second run, from a copy under another name, sends nothing"):
            copy = shutil.copytree(folder, folder.with_name(f"clone-{self._structure}"))
            if writes := self._push(copy, name, "--prune").writes:
                raise CheckError(f"it sent {writes[0].request}")
        with step(f"{label}: an edit of one sentence, and a deleted file") as notes:
            _write(folder, _GUIDE, _guide(edited=True))
            (folder / "old.md").unlink()
            bodies = [
                json.loads(w.body or "{}") for w in self._push(folder, name, "--prune").writes
            ]
            sent = sum(len(body.get("segments", ())) for body in bodies)
            notes.append(f"{sent} segments sent, in {len(bodies)} requests")
            if not 0 < sent <= 2:
                raise CheckError(notes[0])
            self._require_equal(folder, name)

    def kills(self, step: Step, folder: Path) -> None:
        for point, kill in KILLS.items():
            if "parent" in point and self._structure == "general":
                continue
            with step(f"push as {self._structure}: killed once {point}, then run again"):
                name = f"push-{uuid.uuid4().hex}"
                _write(folder, "a.md", "A short page.")
                _write(folder, _GUIDE, _guide(edited=False, sections=5))
                if "edit" in point:
                    self._push(folder, name)
                    before = self._held(name)[_GUIDE]
                    _write(folder, _GUIDE, _guide(edited=True, sections=5))
                self._push(folder, name, kill=kill)
                if "edit" in point and any(each not in self._held(name)[_GUIDE] for each in before):
                    raise CheckError("the old text went before the new was complete")
                self._push(folder, name)
                self._require_equal(folder, name)


def check_push(step: Step, dify: httpx.Client, key: str, files: Sequence[Path]) -> None:
    """Push `files` and two pages of our own in each structure."""
    with TemporaryDirectory() as temporary, relaying(dify, key) as relay:
        (folder := Path(temporary, "library")).mkdir()
        for file in files:
            shutil.copy(file, folder)
        for structure in STRUCTURES:
            pushing = Pushing(dify, key, relay, structure)
            pushing.syncs(step, folder)
            pushing.kills(step, Path(temporary, "small"))
