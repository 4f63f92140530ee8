"""Dify's console API, as of 1.14."""

from __future__ import annotations

import base64
import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any

import httpx
import yaml

Json = dict[str, Any]

WAIT_SECONDS = 900
_PLUGINS = "workspaces/current/plugin"


class CheckError(Exception):
    """Dify refused a request, or did something other than what was expected."""


def _until_done(what: str) -> Iterator[None]:
    deadline = time.monotonic() + WAIT_SECONDS
    while time.monotonic() < deadline:
        yield
        time.sleep(1)
    raise CheckError(f"{what} did not finish in {WAIT_SECONDS} s; are the worker and daemon up?")


class Console:
    def __init__(self, client: httpx.Client) -> None:
        self._client = client

    def _send(self, method: str, path: str, **request: Any) -> httpx.Response:
        # Under HTTPS the cookie's name has a prefix.
        cookies = self._client.cookies.jar
        token = next((c.value for c in cookies if c.name.endswith("csrf_token")), None)
        headers = {"X-CSRF-Token": token} if token else {}
        response = self._client.request(method, f"console/api/{path}", headers=headers, **request)
        if not response.is_success:
            raise CheckError(f"{method} {path}: HTTP {response.status_code} {response.text[:500]}")
        return response

    def _json(self, method: str, path: str, **request: Any) -> Any:
        response = self._send(method, path, **request)
        try:
            return response.json()
        except ValueError as error:
            raise CheckError(f"{response.url} gave no JSON; is this Dify's address?") from error

    def get(self, path: str, **query: Any) -> Any:
        return self._json("GET", path, params=query)

    def post(self, path: str, **body: Any) -> Any:
        return self._json("POST", path, json=body)

    def log_in(self, email: str, password: str) -> str:
        """Returns the server's version."""
        body = {"email": email, "password": base64.b64encode(password.encode()).decode()}
        return str(self._send("POST", "login", json=body).headers.get("X-Version", "unknown"))

    @contextmanager
    def knowledge_key(self) -> Iterator[str]:
        """Yield a new key of the Knowledge API, and delete it afterwards."""
        made = self.post("datasets/api-keys")
        try:
            yield made["token"]
        finally:
            self._send("DELETE", f"datasets/api-keys/{made['id']}")

    def embedding_model(self) -> Json:
        """The workspace's default, as a tool's model selector holds it."""
        found = self.get("workspaces/current/default-model", model_type="text-embedding")["data"]
        if not found:
            raise CheckError("the workspace has no embedding model: add one under Model Provider")
        provider = found["provider"]["provider"]
        return {"provider": provider, "model": found["model"], "model_type": "text-embedding"}

    def vision_model(self, name: str) -> Json:
        """The workspace's LLM of that name, as a tool's model selector holds it."""
        for provider in self.get("workspaces/current/models/model-types/llm")["data"]:
            for model in provider["models"]:
                if model["model"] == name and "vision" in (model["features"] or ()):
                    chosen = {"provider": provider["provider"], "model": name, "model_type": "llm"}
                    return chosen | {"mode": "chat", "completion_params": {}}
        raise CheckError(f"the workspace has no LLM with vision that is named {name}")

    def require_picture(self, link: str) -> None:
        """Load a link as a browser does from one of Dify's pages."""
        response = self._client.get(link)
        kind = response.headers.get("Content-Type", "")
        if not (response.is_success and kind.startswith("image/") and response.content):
            raise CheckError(f"{link} gave HTTP {response.status_code} and {kind}, not a picture")

    def plugins(self) -> dict[str, Json]:
        listed = self.get(f"{_PLUGINS}/list", page_size=256)["plugins"]
        return {plugin["plugin_id"]: plugin for plugin in listed}

    def install(self, package: bytes) -> Json:
        """As the Plugins page does with a local file: another version is removed first."""
        files = {"pkg": ("plugin.difypkg", package)}
        identifier = self._json("POST", f"{_PLUGINS}/upload/pkg", files=files)["unique_identifier"]
        name = identifier.partition(":")[0]
        if old := self.plugins().get(name):
            self.post(f"{_PLUGINS}/uninstall", plugin_installation_id=old["installation_id"])
        started = self.post(f"{_PLUGINS}/install/pkg", plugin_unique_identifiers=[identifier])
        if not started["all_installed"]:
            for _ in _until_done(f"installing {name}"):
                task = self.get(f"{_PLUGINS}/tasks/{started['task_id']}")["task"]
                if task["status"] == "failed":
                    raise CheckError(f"{name} did not install: {task['plugins'][0]['message']}")
                if task["status"] == "success":
                    break
        installed = self.plugins().get(name)
        if not installed or installed["plugin_unique_identifier"] != identifier:
            raise CheckError(f"Dify does not list {identifier} after installing it")
        return installed

    def readme(self, plugin: Json, language: str) -> str:
        asked = {"plugin_unique_identifier": plugin["plugin_unique_identifier"]}
        return str(self.get(f"{_PLUGINS}/readme", language=language, **asked)["readme"])

    def upload(self, name: str, data: bytes) -> Json:
        # The pages name the source in the query. In the form, it would limit the extensions.
        form = {"files": {"file": (name, data)}, "params": {"source": "datasets"}}
        return dict(self._json("POST", "files/upload", **form))

    def import_example(self, example: Json) -> Json:
        """A warning is a failure."""
        path = "apps/imports" if example["kind"] == "app" else "rag/pipelines/imports"
        done: Json = self.post(path, mode="yaml-content", yaml_content=yaml.safe_dump(example))
        if done["status"] != "completed":
            raise CheckError(f"the import ended as {done['status']}: {done}")
        return done

    def run_workflow(self, app: str, **inputs: str) -> Json:
        path = f"apps/{app}/workflows/draft/run"
        stream = self._send("POST", path, json={"inputs": inputs, "files": []}).content
        events = [json.loads(line[5:]) for line in stream.splitlines() if line.startswith(b"data:")]
        ends = [event["data"] for event in events if event["event"] == "workflow_finished"]
        if not ends or ends[0]["status"] != "succeeded":
            raise CheckError(f"the workflow failed: {ends[0]['error'] if ends else events[-1:]}")
        return dict(ends[0]["outputs"])


class KnowledgeBase:
    """An imported pipeline, given the embedding model and published, as a user would do."""

    def __init__(self, console: Console, example: Json, model: Json) -> None:
        imported = console.import_example(example)
        self._console = console
        self._pipeline = f"rag/pipelines/{imported['pipeline_id']}"
        self._dataset = f"datasets/{imported['dataset_id']}"
        draft = console.get(f"{self._pipeline}/workflows/draft")
        source, *_, index = draft["graph"]["nodes"]
        self._source = source["id"]
        index["data"]["embedding_model_provider"] = model["provider"]
        index["data"]["embedding_model"] = model["model"]
        kept = {key: draft[key] for key in ("graph", "hash", "rag_pipeline_variables")}
        console.post(f"{self._pipeline}/workflows/draft", **kept)
        console.post(f"{self._pipeline}/workflows/publish")

    def index(self, name: str, data: bytes, **inputs: Any) -> tuple[str, dict[str, Json]]:
        """The document's id, and each node's outputs as Dify recorded them."""
        console = self._console
        file = console.upload(name, data)
        earlier = {run["id"] for run in self._runs()}
        started = console.post(
            f"{self._pipeline}/workflows/published/run",
            inputs=inputs,
            start_node_id=self._source,
            datasource_type="local_file",
            datasource_info_list=[{**file, "related_id": file["id"]}],
            response_mode="blocking",
        )
        document = started["documents"][0]["id"]
        for _ in _until_done(f"indexing {name}"):
            runs = [run for run in self._runs() if run["id"] not in earlier]
            if runs and runs[0]["status"] != "running":
                break
        run = f"{self._pipeline}/workflow-runs/{runs[0]['id']}"
        if runs[0]["status"] != "succeeded":
            raise CheckError(f"the pipeline failed: {str(console.get(run)['error'])[:500]}")
        state = console.get(f"{self._dataset}/documents/{document}/indexing-status")
        if state["indexing_status"] != "completed":
            raise CheckError(f"the document is {state['indexing_status']}: {state['error']}")
        nodes = console.get(f"{run}/node-executions")["data"]
        return document, {node["node_id"]: node["outputs"] for node in nodes}

    def _runs(self) -> list[Json]:
        return list(self._console.get(f"{self._pipeline}/workflow-runs", limit=100)["data"])

    def segments(self, document: str) -> Iterator[Json]:
        for page in count(1):
            path = f"{self._dataset}/documents/{document}/segments"
            found = self._console.get(path, page=page, limit=100)
            yield from found["data"]
            if page >= found["total_pages"]:
                return

    def retrieve(self, query: str, by_words: bool = False) -> list[Json]:
        """The segments found, with the pipeline's own retrieval settings or by full-text search."""
        words = {"search_method": "full_text_search", "top_k": 10}
        words |= {"reranking_enable": False, "score_threshold_enabled": False}
        more = {"retrieval_model": words} if by_words else {}
        found = self._console.post(f"{self._dataset}/hit-testing", query=query, **more)
        return [record["segment"] for record in found["records"]]
