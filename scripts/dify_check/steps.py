"""The steps of the check, in their order."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from scripts.dify_check import samples
from scripts.dify_check.console import CheckError, Console, Json, KnowledgeBase
from scripts.dify_check.examples import SEMANTIC, TOOLS, load, tool_node, with_settings, with_tool
from scripts.dify_check.pictures import LINK
from scripts.dify_check.reference import (
    Reference,
    from_result,
    from_stored,
    require_equal,
    require_same_words,
    running,
)
from scripts.dify_check.samples import CONTROLS, MANUAL, PDF, TABLE, WORD, Sample
from scripts.plugin.host import uploads

# An example, the tool to put in place of its own, and the documents to index.
PIPELINES = (
    ("knowledge.pipeline", None, samples.EVERY_KIND),
    ("parent-child.pipeline", None, samples.EVERY_KIND),
    ("qa.pipeline", None, samples.AS_ANSWERS),
    ("knowledge.pipeline", SEMANTIC, (MANUAL, CONTROLS, PDF, WORD, TABLE)),
)
RECOMMENDED = "parent-child.pipeline"


def _require_found(base: KnowledgeBase, document: str, query: str, by_words: bool = False) -> None:
    hits = [hit for hit in base.retrieve(query, by_words) if hit["document_id"] == document]
    if not any(query in hit["content"] for hit in hits):
        raise CheckError(f"a search for {query!r} did not find it")


class Check:
    def __init__(self, console: Console, vision_model: str, scan_text: str) -> None:
        self.console = console
        self.model = console.embedding_model()
        self.vision_model = console.vision_model(vision_model)
        self.scan = samples.scan(scan_text)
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

    def saved_workflow(self, tool: str, reference: Reference) -> tuple[str, Json]:
        example = with_tool(load("workflow.yml"), tool, reference, self.model)
        del example["workflow"]["graph"]["nodes"][-1]["data"]["outputs"][1:]  # Only `result`.
        return self.console.import_example(example)["app_id"], example

    def workflow(self, app: str, example: Json, sample: Sample, reference: Reference) -> None:
        node, text = tool_node(example), sample.data.decode()
        theirs = self.console.run_workflow(app, document=text)
        ours = reference.outputs(node, {"start.document": text})
        compare = require_same_words if node["tool_name"] == SEMANTIC else require_equal
        compare(from_result(theirs["chunks"]), from_result(ours["result"]))
        require_equal(theirs.get("records", ()), ours.get("records", ()), "record")

    def pictures(self, segments: list[Json], expected: int) -> None:
        """Load each picture that the segments show, by the link that Dify signs."""
        links = LINK.findall(" ".join(f"{s['sign_content']} {s['answer'] or ''}" for s in segments))
        if len(links) != expected:
            raise CheckError(f"its segments show {len(links)} pictures, not {expected}")
        for link in links:
            self.console.require_picture(link)

    def document(
        self, base: KnowledgeBase, node: Json, sample: Sample, ours: Reference, **inputs: int
    ) -> int:
        """Index, compare and retrieve. Returns the number of segments."""
        document, recorded = base.index(sample.name, sample.data, **inputs)
        segments = list(base.segments(document))
        stored = from_stored(segments)
        with uploads() as serve:
            file = serve(sample.name, sample.data)
            variables = {"upload.file": file, "rag.shared.size": inputs.get("size")}
            expected = from_result(ours.outputs(node, variables)["result"])
        if node["tool_name"] == SEMANTIC:
            require_same_words(stored, expected)
            expected = from_result(recorded["cut"]["result"])
        require_equal(stored, expected)
        # An approximate index finds one odd row among thousands of equal ones only by chance.
        _require_found(base, document, sample.query, by_words=sample is TABLE)
        self.pictures(segments, sample.pictures)
        return len(stored)

    def pipelines(self, reference: Reference) -> None:
        for name, tool, documents in PIPELINES:
            example = load(name)
            if tool:
                with_settings(with_tool(example, tool, reference, self.model), upload_images=True)
            node = tool_node(example)
            label = f"{name} with {node['tool_name']}"
            base = None
            with self.step(f"{label}: import and publish"):
                base = KnowledgeBase(self.console, example, self.model)
            if not base:
                continue
            for sample in documents:
                with self.step(f"{label}: {sample.name}") as notes:
                    notes.append(f"{self.document(base, node, sample, reference)} stored")
            if not tool:
                with self.step(f"{label}: a size from the upload page") as notes:
                    count = self.document(base, node, MANUAL, reference, size=300)
                    notes.append(f"{count} stored")

    def scans(self) -> None:
        name, data = self.scan.name, self.scan.data
        with self.step("a scan without a vision model fails, and names vision_model"):
            base = KnowledgeBase(self.console, load(RECOMMENDED), self.model)
            try:
                base.index(name, data)
            except CheckError as error:
                if "vision_model" not in str(error):
                    raise
            else:
                raise CheckError("it was indexed")
        with self.step(f"a scan is read by {self.vision_model['model']}"):
            example = with_settings(load(RECOMMENDED), vision_model=self.vision_model)
            base = KnowledgeBase(self.console, example, self.model)
            _require_found(base, base.index(name, data)[0], self.scan.query)

    def upgrade(self, older: bytes, package: bytes, reference: Reference) -> Json:
        """Save a workflow for each tool and a pipeline under the older package, then run them."""
        saved = {}
        with running(older) as before:
            self.install(older)
            for tool in TOOLS:
                with self.step(f"workflow with {tool}, before the upgrade"):
                    saved[tool] = self.saved_workflow(tool, before)
                    self.workflow(*saved[tool], MANUAL, before)
            pipeline = with_tool(load("knowledge.pipeline"), "chunk", before, self.model)
            base = KnowledgeBase(self.console, pipeline, self.model)
        plugin = self.install(package)
        for tool, (app, example) in saved.items():
            with self.step(f"saved workflow with {tool}, after the upgrade"):
                self.workflow(app, example, MANUAL, reference)
        with self.step("published pipeline, after the upgrade"):
            self.document(base, tool_node(pipeline), WORD._replace(pictures=0), reference)
        return plugin

    def everything(self, package: bytes, older: bytes | None) -> None:
        with running(package) as reference:
            plugin = self.upgrade(older, package, reference) if older else self.install(package)
            for language, page in (("en_US", "README"), ("zh_Hans", "readme/README_zh_Hans")):
                with self.step(f"the plugin's page in {language}"):
                    packed = (reference.folder / f"{page}.md").read_text("utf-8")
                    require_equal([self.console.readme(plugin, language)], [packed], "page")
            with self.step("workflow.yml"):
                example = load("workflow.yml")
                app = self.console.import_example(example)["app_id"]
                self.workflow(app, example, MANUAL, reference)
            for tool in TOOLS:
                with self.step(f"workflow with a new node of {tool}"):
                    self.workflow(*self.saved_workflow(tool, reference), MANUAL, reference)
            self.scans()
            self.pipelines(reference)
