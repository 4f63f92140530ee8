"""Run an unpacked plugin as Dify's daemon does: one process, JSON lines on its stdio."""

from __future__ import annotations

import base64
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any
from urllib.parse import quote

from scripts.plugin.package import Files

MAX_LINE_BYTES = 5_242_879
MAX_PIECE_BYTES = 8192
_FREE = {"unit_price": 0, "price_unit": 0, "total_price": 0, "currency": "USD"}

Embed = Callable[[list[str]], list[list[float]]]
See = Callable[[bytes], str | tuple[str, str]]  # From a picture to its text, and why that ends.


class HostError(RuntimeError):
    """The process died, hung, or wrote what the daemon would not accept."""


class ProviderError(Exception):
    """Raised by a stand-in model to refuse a request."""


@dataclass
class Reply:
    """A call's outputs, gathered as a workflow's tool node gathers them."""

    variables: dict[str, Any] = field(default_factory=dict)
    files: dict[str, bytearray] = field(default_factory=dict)
    text: str = ""
    error: str | None = None

    def add(self, message: Mapping[str, Any]) -> None:
        body = message["message"]
        if message["type"] == "variable":
            self.variables[body["variable_name"]] = body["variable_value"]
        elif message["type"] == "text":
            self.text += body["text"]
        elif message["type"] == "blob_chunk":
            data = self.files.setdefault(message["meta"]["filename"], bytearray())
            data += (piece := base64.b64decode(body["blob"]))
            if len(piece) > MAX_PIECE_BYTES or (body["end"] and len(data) != body["total_length"]):
                raise HostError(f"piece {body['sequence']} of a file has a wrong length")


def _seen(request: Mapping[str, Any], see: See) -> Iterator[dict[str, Any]]:
    """Yield a vision model's answer as Dify streams it, in two pieces."""
    (message,) = request["prompt_messages"]
    (image,) = (part for part in message["content"] if part["type"] == "image")
    answer = see(base64.b64decode(image["base64_data"]))
    text, reason = (answer, "stop") if isinstance(answer, str) else answer
    for piece, end in (text[:5], None), (text[5:], reason):
        delta = {"index": 0, "message": {"content": piece}, "finish_reason": end}
        yield {"model": request["model"], "delta": delta}


def unpack(files: Files, folder: Path) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


class Host:
    """`call` may be used from many threads at once. `heartbeats` holds the time of each.

    `upload_url` is where the plugin is told to post a file that it wants to upload. `see`
    stands in for the workspace's vision model.
    """

    def __init__(
        self,
        folder: Path,
        python: str = sys.executable,
        env: Mapping[str, str] | None = None,
        start_seconds: float = 120,
    ) -> None:
        self.heartbeats: list[float] = []
        self.upload_url = ""
        self.see: See | None = None
        self._sessions: dict[str, SimpleQueue[Any]] = {}
        self._writing = threading.Lock()
        self._ready = threading.Event()
        self._fault = ""
        self._stderr = tempfile.TemporaryFile()  # noqa: SIM115 - closed by close()
        inherited = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
        self.process = subprocess.Popen(
            [python, "-m", "main"],
            cwd=folder,
            env={**inherited, "INSTALL_METHOD": "local", **(env or {})},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._stderr,
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        if not self._ready.wait(start_seconds) or self._fault:
            message = f"the plugin did not start within {start_seconds} s\n{self.stderr()}"
            self.close()
            raise HostError(message)

    def stderr(self) -> str:
        self._stderr.seek(0)
        return self._stderr.read().decode(errors="replace")

    def close(self) -> None:
        self.process.kill()
        self._reader.join()
        self.process.communicate()
        self._stderr.close()

    def _read(self) -> None:
        assert self.process.stdout
        try:
            for line in self.process.stdout:
                if len(line) > MAX_LINE_BYTES + 1:
                    raise ValueError(f"it has {len(line):,} bytes")
                event = json.loads(line) if line.strip() else {}
                if event.get("event") == "heartbeat":
                    self.heartbeats.append(time.monotonic())
                    self._ready.set()
                elif event.get("event") == "session" and event["session_id"] in self._sessions:
                    self._sessions[event["session_id"]].put(event["data"])
            self._fault = "the plugin exited"
        except ValueError as error:
            self._fault = f"the plugin wrote a line that the daemon cannot read: {error}"
            self.process.kill()
        self._ready.set()
        for messages in list(self._sessions.values()):
            messages.put(None)

    def _write(self, session: str, event: str, data: Mapping[str, Any]) -> None:
        assert self.process.stdin
        line = json.dumps({"session_id": session, "event": event, "data": data}, sort_keys=True)
        with self._writing:
            self.process.stdin.write(line.encode() + b"\n")
            self.process.stdin.flush()

    def _answer(self, session: str, asked: Mapping[str, Any], embed: Embed | None) -> None:
        def respond(event: str, message: str = "", data: object = None) -> None:
            reply = {"event": event, "message": message, "data": data}
            identity = {"backwards_request_id": asked["backwards_request_id"]}
            self._write(session, "backwards_response", identity | reply)

        request = asked["request"]
        try:
            if asked["type"] == "upload_file":
                respond("response", "", {"url": self.upload_url})
            elif asked["type"] == "llm" and self.see:
                for piece in _seen(request, self.see):
                    respond("response", "", piece)
            elif embed:
                usage = {"tokens": 0, "total_tokens": 0, "latency": 0, **_FREE}
                answer = {"model": request["model"], "embeddings": embed(request["texts"])}
                respond("response", "", answer | {"usage": usage})
        except ProviderError as error:
            respond("error", str(error))
        respond("end")

    def call(
        self, tool: str, embed: Embed | None = None, seconds: float = 600, /, **parameters: Any
    ) -> Reply:
        """Invoke a tool. `embed` stands in for the workspace's embedding model."""
        session = str(uuid.uuid4())
        messages = self._sessions[session] = SimpleQueue()
        request = {"type": "tool", "action": "invoke_tool", "provider": "seamcut", "tool": tool}
        caller = {"user_id": "user", "credentials": {}, "tool_parameters": parameters}
        reply = Reply()
        try:
            if not self._fault:
                self._write(session, "request", request | caller)
            while not self._fault and (message := messages.get(timeout=seconds)):
                if message["type"] == "end":
                    return reply
                if message["type"] == "error":
                    reply.error = message["data"]["message"]
                elif message["type"] == "invoke" and message["data"]["type"] == "llm":
                    asked = session, message["data"], None  # Several may be open at once.
                    threading.Thread(target=self._answer, args=asked, daemon=True).start()
                elif message["type"] == "invoke":
                    self._answer(session, message["data"], embed)
                else:
                    reply.add(message["data"])
        except Empty:
            raise HostError(f"{tool} was silent for {seconds} s\n{self.stderr()}") from None
        finally:
            del self._sessions[session]
        raise HostError(f"{self._fault}\n{self.stderr()}")


class _QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: Any) -> None:
        """A line for each download would bury the results."""


@contextmanager
def uploads() -> Iterator[Callable[[str, bytes], dict[str, Any]]]:
    """Serve files on loopback. The function given makes a file variable of a name and bytes."""
    with tempfile.TemporaryDirectory() as folder:
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_QuietFiles, directory=folder))
        threading.Thread(target=server.serve_forever, daemon=True).start()

        def upload(name: str, data: bytes) -> dict[str, Any]:
            Path(folder, name).write_bytes(data)
            return {
                "dify_model_identity": "__dify__file__",
                "url": f"http://127.0.0.1:{server.server_port}/{quote(name)}",
                "filename": name,
                "size": len(data),
                "type": "document",
            }

        try:
            yield upload
        finally:
            server.shutdown()
            server.server_close()
