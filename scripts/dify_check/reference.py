"""What Dify should hold: the same package's answer to the same node, in a process of our own."""

from __future__ import annotations

import io
import re
import tempfile
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from scripts.dify_check.console import CheckError, Json
from scripts.dify_check.pictures import taking_uploads, without_ids
from scripts.plugin.host import Host

_VARIABLE = re.compile(r"\{\{#([\w.]+)#\}\}")


class Segment(NamedTuple):
    content: str
    answer: str = ""
    children: tuple[str, ...] = ()


def _segment(content: str, answer: str = "", children: Iterable[str] = ()) -> Segment:
    return Segment(without_ids(content), without_ids(answer), tuple(map(without_ids, children)))


def from_result(result: Any) -> list[Segment]:
    """A tool's `result`, in any of the three structures."""
    if isinstance(result, list):
        return [_segment(text) for text in result]
    if "qa_chunks" in result:
        return [_segment(pair["question"], pair["answer"]) for pair in result["qa_chunks"]]
    return [
        _segment(parent["parent_content"], children=parent["child_contents"])
        for parent in result["parent_child_chunks"]
    ]


def from_stored(segments: Iterable[Json]) -> list[Segment]:
    def in_order(items: Iterable[Json]) -> list[Json]:
        return sorted(items, key=lambda item: item["position"])

    return [
        _segment(
            segment["content"],
            segment["answer"] or "",
            (child["content"] for child in in_order(segment["child_chunks"] or ())),
        )
        for segment in in_order(segments)
    ]


def require_equal(theirs: Iterable[object], ours: Iterable[object], what: str = "segment") -> None:
    for number, (their, our) in enumerate(zip_longest(theirs, ours), 1):
        if their != our:
            raise CheckError(f"{what} {number} is {their!r:.400} in Dify, and {our!r:.400} here")


def require_same_words(theirs: Iterable[Segment], ours: Iterable[Segment]) -> None:
    """For cuts that depend on the workspace's model, whose vectors Dify's API does not give."""
    their, our = ({w for s in side for w in s.content.split()} for side in (theirs, ours))
    if their != our:
        raise CheckError(f"words on one side only: {sorted(their ^ our)[:20]}")


def arguments(node: Json, variables: Mapping[str, Any]) -> Json:
    """A tool node's parameters. `variables` are by their dotted selectors."""

    def value(given: Json) -> Any:
        if given["type"] == "variable":
            return variables[".".join(given["value"])]
        if given["type"] == "mixed":
            return _VARIABLE.sub(lambda found: str(variables[found[1]]), given["value"])
        return given["value"]

    given = node["tool_configurations"] | node["tool_parameters"]
    return {name: value(item) for name, item in given.items()}


class Reference(NamedTuple):
    host: Host
    folder: Path

    def outputs(self, node: Json, variables: Mapping[str, Any]) -> Json:
        def embed(texts: list[str]) -> list[list[float]]:
            return [[1.0, len(text) % 7] for text in texts]

        reply = self.host.call(node["tool_name"], embed, **arguments(node, variables))
        if reply.error:
            raise CheckError(f"{node['tool_name']} failed outside Dify: {reply.error}")
        return reply.variables

    def form(self, tool: str) -> Json:
        """The settings that Dify's editor saves in a new node: each default of the form."""
        declared = yaml.safe_load((self.folder / "tools" / f"{tool}.yaml").read_bytes())
        return {
            field["name"]: {"type": "constant", "value": field["default"]}
            for field in declared["parameters"]
            if field["form"] == "form" and "default" in field
        }


@contextmanager
def running(package: bytes) -> Iterator[Reference]:
    with tempfile.TemporaryDirectory() as name, zipfile.ZipFile(io.BytesIO(package)) as archive:
        archive.extractall(name)
        with closing(Host(Path(name))) as host, taking_uploads() as host.upload_url:
            yield Reference(host, Path(name))
