"""Install the plugin on a scratch Dify, run every example and tool, and check what Dify stores.

It replaces any seamcut in the workspace, and leaves its knowledge bases and workflows there. Set
DIFY_EMAIL and DIFY_PASSWORD to the owner's. The workspace needs a default embedding model and the
Dify Extractor plugin. This Python must be 3.12, with requirements.txt installed.
"""

from __future__ import annotations

import argparse
import os
import sys
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx
import yaml

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from scripts.dify_check import samples
from scripts.dify_check.console import WAIT_SECONDS, CheckError, Console, Json, KnowledgeBase
from scripts.dify_check.reference import (
    Reference,
    from_result,
    from_stored,
    require_equal,
    require_same_words,
    running,
)
from scripts.dify_check.samples import CONTROLS, CSV, MANUAL, PDF, TABLE, WORD, Sample
from scripts.plugin.host import HostError, uploads
from scripts.plugin.package import ROOT, gather, zipped

EXTRACTOR = "langgenius/dify_extractor"
SEMANTIC, PREDECESSOR = "chunk_semantic", "markdown_chunk_tool"
TOOLS = ("chunk", "chunk_parent_child", "chunk_qa", SEMANTIC, PREDECESSOR)
# An example, the tool to put in place of its own, and the documents to index.
PIPELINES = (
    ("knowledge.pipeline", None, (MANUAL, CONTROLS, TABLE)),
    ("parent-child.pipeline", None, (MANUAL, CONTROLS, TABLE)),
    ("qa.pipeline", None, (MANUAL, CONTROLS, samples.TABLE_AS_ANSWER)),
    ("pdf-word.pipeline", None, (PDF, WORD, CSV)),
    ("knowledge.pipeline", SEMANTIC, (MANUAL, CONTROLS, TABLE)),
    # It keeps the predecessor's bytes, so it gets no document that Dify cannot store as it is.
    ("pdf-word.pipeline", PREDECESSOR, (MANUAL,)),
)


def _example(name: str) -> Json:
    return dict(yaml.safe_load((ROOT / "examples" / name).read_bytes()))


def _tool_node(example: Json) -> Json:
    return example["workflow"]["graph"]["nodes"][-2]["data"]  # type: ignore[no-any-return]


class Check:
    def __init__(self, console: Console) -> None:
        self.console = console
        self.model = console.embedding_model()
        self.passed = self.failed = 0

    @contextmanager
    def step(self, name: str) -> Iterator[list[str]]:
        """Report one step, with the notes added to the list, and go on if it fails."""
        notes: list[str] = []
        try:
            yield notes
        except CheckError as error:
            self.failed += 1
            print(f"FAIL {name}: {error}", flush=True)
        else:
            self.passed += 1
            print(f"ok   {', '.join([name, *notes])}", flush=True)

    def install(self, package: bytes) -> Json:
        plugin = self.console.install(package)
        signed = "verified" if plugin["declaration"]["verified"] else "not verified"
        print(f"Installed {plugin['plugin_unique_identifier']}, signature {signed}", flush=True)
        return plugin

    def with_tool(self, example: Json, tool: str, reference: Reference) -> Json:
        node = _tool_node(example)
        node.update(tool_name=tool, tool_label=tool, tool_configurations=reference.form(tool))
        if tool == SEMANTIC:
            node["tool_configurations"]["model"] = {"type": "constant", "value": self.model}
        if tool == PREDECESSOR:
            node["tool_parameters"] = {"input_text": node["tool_parameters"]["input_text"]}
        return example

    def saved_workflow(self, tool: str, reference: Reference) -> tuple[str, Json]:
        example = self.with_tool(_example("workflow.yml"), tool, reference)
        del example["workflow"]["graph"]["nodes"][-1]["data"]["outputs"][1:]  # Only `result`.
        return self.console.import_example(example)["app_id"], example

    def workflow(self, app: str, example: Json, sample: Sample, reference: Reference) -> None:
        node, text = _tool_node(example), sample.data.decode()
        theirs = self.console.run_workflow(app, document=text)
        ours = reference.outputs(node, {"start.document": text})
        compare = require_same_words if node["tool_name"] == SEMANTIC else require_equal
        compare(from_result(theirs["chunks"]), from_result(ours["result"]))
        require_equal(theirs.get("records", ()), ours.get("records", ()), "record")

    def document(self, base: KnowledgeBase, node: Json, sample: Sample, ours: Reference) -> int:
        """Index, compare and retrieve. Returns the number of segments."""
        document, recorded = base.index(sample.name, sample.data)
        stored = from_stored(base.segments(document))
        with uploads() as serve:
            variables = {
                "upload.file": serve(sample.name, sample.data),
                "upload.file.name": sample.name,
                "extract.text": recorded.get("extract", {}).get("text"),
            }
            expected = from_result(ours.outputs(node, variables)["result"])
        if node["tool_name"] == SEMANTIC:
            require_same_words(stored, expected)
            expected = from_result(recorded["cut"]["result"])
        require_equal(stored, expected)
        hits = [hit for hit in base.retrieve(sample.query) if hit["document_id"] == document]
        if not any(sample.query in hit["content"] for hit in hits):
            raise CheckError(f"a search for {sample.query!r} did not find it")
        return len(stored)

    def pipelines(self, reference: Reference) -> None:
        for name, tool, documents in PIPELINES:
            example = self.with_tool(_example(name), tool, reference) if tool else _example(name)
            node = _tool_node(example)
            label = f"{name} with {node['tool_name']}"
            base = None
            with self.step(f"{label}: import and publish"):
                base = KnowledgeBase(self.console, example, self.model)
            for sample in documents if base else ():
                assert base
                with self.step(f"{label}: {sample.name}") as notes:
                    notes.append(f"{self.document(base, node, sample, reference)} stored")

    def before_upgrade(self, package: bytes) -> dict[str, tuple[str, Json]]:
        """A workflow for each tool, saved and run under the older package."""
        saved = {}
        with running(package) as reference:
            self.install(package)
            for tool in TOOLS:
                with self.step(f"workflow with {tool}, before the upgrade"):
                    saved[tool] = self.saved_workflow(tool, reference)
                    self.workflow(*saved[tool], MANUAL, reference)
        return saved

    def everything(self, package: bytes, older: bytes | None) -> None:
        if EXTRACTOR not in self.console.plugins():
            raise CheckError("install the Dify Extractor plugin first: an example needs it")
        with running(package) as reference:
            saved = self.before_upgrade(older) if older else {}
            plugin = self.install(package)
            for page in reference.folder.glob("readme/README_*.md"):
                with self.step(page.name):
                    shown = self.console.readme(plugin, page.stem.removeprefix("README_"))
                    require_equal([shown], [page.read_text("utf-8")], "page")
            for tool, (app, example) in saved.items():
                with self.step(f"saved workflow with {tool}, after the upgrade"):
                    self.workflow(app, example, MANUAL, reference)
            with self.step("workflow.yml"):
                example = _example("workflow.yml")
                app = self.console.import_example(example)["app_id"]
                self.workflow(app, example, MANUAL, reference)
            self.pipelines(reference)


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--url", required=True, help="the server, such as http://localhost")
    parser.add_argument(
        "--package", type=Path, metavar="FILE", help="default: this checkout's, unsigned"
    )
    parser.add_argument(
        "--upgrade-from",
        type=Path,
        metavar="FILE",
        help="an older package, under which to save workflows first; install its requirements too",
    )
    arguments = parser.parse_args()
    if not (os.environ.get("DIFY_EMAIL") and os.environ.get("DIFY_PASSWORD")):
        parser.error("set DIFY_EMAIL and DIFY_PASSWORD to those of the workspace's owner")
    return arguments


def main() -> int:
    arguments = _arguments()
    try:
        package = arguments.package.read_bytes() if arguments.package else zipped(gather())
        older = arguments.upgrade_from.read_bytes() if arguments.upgrade_from else None
        with httpx.Client(base_url=arguments.url, timeout=WAIT_SECONDS) as client:
            console = Console(client)
            version = console.log_in(os.environ["DIFY_EMAIL"], os.environ["DIFY_PASSWORD"])
            check = Check(console)
            print(f"Dify {version}, embedding with {check.model['model']}", flush=True)
            check.everything(package, older)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        print(f"error: {arguments.url}: {error}", file=sys.stderr)
        return 1
    except (CheckError, HostError, OSError, zipfile.BadZipFile) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    print(f"{check.passed} passed, {check.failed} failed")
    return 1 if check.failed else 0


if __name__ == "__main__":
    sys.exit(main())
