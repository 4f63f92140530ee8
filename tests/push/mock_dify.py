"""Dify's Knowledge API on loopback. Its replies and its quirks are those of 1.14.2."""

import json
import re
import threading
import uuid
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

KEY = "dataset-sesame"
RATE_LIMIT = "Sorry, you have reached the knowledge base request rate limit of your subscription."
FREE_PLAN = (
    "To unlock this feature and elevate your Dify experience, please upgrade to a paid plan."
)


class Refusal(Exception):
    def __init__(self, status, message, code="error"):
        self.reply = status, {"code": code, "message": message, "status": status}


def model_error(message):
    trace = 'Traceback:\n  File "connectionpool.py", line 503'
    return "req_id: 1 PluginInvokeError: " + json.dumps(
        {"args": {"traceback": trace}, "error_type": "InvokeError", "message": message}
    )


def _new(into, **fields):
    into.append({"id": str(uuid.uuid4()), **fields})
    return into[-1]


def _one(items, identity, what):
    for item in items:
        if item["id"] == identity:
            return item
    raise Refusal(404, f"{what} not found.", "not_found")


def _shown(item):
    return {key: value for key, value in item.items() if key[0] != "_"}


class Dify:
    """`before` may refuse a request. `after` may delay the answer to one that took effect."""

    def __init__(self):
        self.datasets, self.writes, self.embedded, self.url = [], [], [], ""
        self.before = self.after = lambda request: None
        self.model = lambda texts: None  # Returns an error's text to refuse them.
        self.is_free, self.page_size, self.max_batch = False, 100, 0
        self.lock = threading.Lock()

    def add_dataset(self, name, **fields):
        usual = {"indexing_technique": "high_quality", "provider": "vendor", "doc_form": None}
        own = {"enable_api": True, "embedding_available": True, "_documents": [], "_fields": []}
        return _new(self.datasets, name=name, **usual | own | fields)

    def add_document(self, dataset, name, text, doc_form="hierarchical_model", rule=None):
        dataset["doc_form"] = doc_form
        same = (each for each in dataset["_documents"] if each["name"] == name[:200])
        document = next(same, None) or _new(dataset["_documents"], name=name[:200], doc_metadata=[])
        document.update(enabled=True, archived=False, error=None, word_count=len(text))
        document.update(indexing_status="waiting", display_status="queuing", doc_form=doc_form)
        document.update(_segments=[], _rule=rule or {"mode": "automatic", "rules": None}, _waits=1)
        if text.strip("."):
            self._segment(document, text, None)
        return document

    def _segment(self, document, text, error):
        state = {"status": "error" if error else "completed", "enabled": not error, "error": error}
        segment = _new(document["_segments"], content=text, child_chunks=[], **state)
        if document["doc_form"] == "hierarchical_model" and not error:
            rule = (document["_rule"]["rules"] or {}).get("subchunk_segmentation", {})
            for child in text.split(rule.get("separator", "\n")):
                _new(segment["child_chunks"], content=child.removeprefix(".").strip())
        return segment

    def _embed(self, texts):
        if not (error := self.model(texts)):
            self.embedded += texts
        return error and model_error(error)

    def _page(self, items, query):
        items = [each for each in items if query.get("keyword", "") in each.get("name", "")]
        size = min(int(query.get("limit", 20)), self.page_size)
        page = items[(int(query.get("page", 1)) - 1) * size :][:size]
        return {"data": [*map(_shown, page)], "total": len(items), "has_more": len(page) == size}

    def answer(self, method, names, query, body):
        if names == ["datasets"]:
            if method == "GET":
                return self._page(self.datasets, query)
            if any(each["name"] == body["name"] for each in self.datasets):
                raise Refusal(409, "The dataset name already exists.")
            return _shown(self.add_dataset(**body))
        dataset, rest = _one(self.datasets, names[1], "Dataset"), names[2:]
        if self.is_free and method == "POST" and "segments" in rest:
            raise Refusal(403, FREE_PLAN)
        if not rest:
            return self.datasets.remove(dataset)
        if rest == ["metadata"]:
            if method == "GET":
                return {"doc_metadata": dataset["_fields"]}
            if any(each["name"] == body["name"] for each in dataset["_fields"]):
                raise Refusal(400, "Metadata name already exists.")
            return _new(dataset["_fields"], **body)
        if rest == ["document", "create-by-text"]:
            if dataset["doc_form"] not in (None, body["doc_form"]):
                raise Refusal(400, "doc_form is different from the dataset doc_form.")
            given = (body[key] for key in ("name", "text", "doc_form", "process_rule"))
            return {"document": _shown(self.add_document(dataset, *given)), "batch": "1"}
        if rest == ["documents"]:
            return self._page(dataset["_documents"][::-1], query)
        if rest == ["documents", "metadata"]:
            for operation in body["operation_data"]:
                document = _one(dataset["_documents"], operation["document_id"], "Document")
                document["doc_metadata"] = operation["metadata_list"]
            return {"result": "success"}
        document = _one(dataset["_documents"], rest[1], "Document")
        if rest[2:]:
            return self._in_document(document, method, rest[3:], query, body)
        if method == "DELETE":
            return dataset["_documents"].remove(document)
        document["_waits"] -= 1
        if document["_waits"] < 0 and document["indexing_status"] == "waiting":
            document.update(indexing_status="completed", display_status="available")
        return _shown(document) | {"document_process_rule": document["_rule"]}

    def _in_document(self, document, method, rest, query, body):
        if method == "GET":
            return self._page(document["_segments"], query)
        if not rest:
            if document["indexing_status"] != "completed":
                raise Refusal(404, "Document is not completed.")
            texts = [each["content"] for each in body["segments"]]
            if 0 < self.max_batch < len(texts):
                raise Refusal(400, f"Exceeded maximum segments limit of {self.max_batch}.")
            error = self._embed(texts)
            document["word_count"] += sum(map(len, texts))
            return {"data": [self._segment(document, text, error) for text in texts]}
        segment = _one(document["_segments"], rest[0], "Segment")
        if not rest[1:] and method == "POST":
            segment["content"] = body["segment"]["content"]
            return {"data": segment}
        if not rest[1:]:
            return document["_segments"].remove(segment)
        children = segment["child_chunks"]
        if method == "DELETE":
            return children.remove(_one(children, rest[2], "Child chunk"))
        if error := self._embed([body["content"]]):
            raise Refusal(500, error, "child_chunk_indexing_error")
        return {"data": _new(children, **body)}

    def reply(self, method, target, key, body):
        """The status and the JSON, as text."""
        address = urlsplit(target)
        request = f"{method} {address.path}"
        try:
            if key != f"Bearer {KEY}":
                raise Refusal(401, f"Access token is invalid: {key}")
            with self.lock:
                self.before(request)
                self.writes += [request] * (method != "GET")
                names, query = address.path.split("/")[2:], dict(parse_qsl(address.query))
                found = self.answer(method, names, query, body and json.loads(body))
                status, text = (204, "") if found is None else (200, json.dumps(found))
            self.after(request)
        except Refusal as refusal:
            return refusal.reply[0], json.dumps(refusal.reply[1])
        return status, text


@contextmanager
def serving():
    dify = Dify()

    class Handler(BaseHTTPRequestHandler):
        def respond(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            status, kind, text = 404, "text/html", "<p>No such page</p>"
            if re.match("/v1/datasets", self.path):
                kind, key = "application/json", self.headers["Authorization"]
                status, text = dify.reply(self.command, self.path, key, body)
            with suppress(ConnectionError):  # The client has given up.
                self.send_response_only(status)
                self.send_header("Content-Type", kind)
                self.end_headers()
                self.wfile.write(text.encode())

        do_GET = do_POST = do_DELETE = respond

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        dify.url = f"http://127.0.0.1:{server.server_port}"
        try:
            yield dify
        finally:
            server.shutdown()
