"""Stand between `seamcut push` and Dify on loopback, to see what it sends and to kill it."""

from __future__ import annotations

import os
import re
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple

import httpx

from scripts.plugin.package import ROOT


class Write(NamedTuple):
    request: str  # Its method and path.
    body: bytes


class Run(NamedTuple):
    status: int
    out: str
    errors: str
    writes: list[Write]


class Kill(NamedTuple):
    """Kill the command once Dify has carried out a request, before the answer gets back."""

    pattern: str  # Of the request's method and path.
    passed: int = 0  # So many such requests go through first.


class Relay:
    def __init__(self, dify: httpx.Client, key: str) -> None:
        self._dify, self._key, self.url = dify, key, ""
        self._writes: list[Write] = []
        self._kill: Kill | None = None
        self._process: subprocess.Popen[str] | None = None

    def pass_on(self, method: str, path: str, body: bytes, key: str) -> httpx.Response:
        headers = {"Authorization": key, "Content-Type": "application/json"}
        reply = self._dify.request(method, path, content=body, headers=headers)
        if method != "GET":
            self._writes.append(Write(f"{method} {path}", body))
        if (kill := self._kill) and self._process:
            met = [write for write in self._writes if re.search(kill.pattern, write.request)]
            if len(met) > kill.passed:
                self._process.kill()
        return reply

    def push(self, *arguments: str | Path, kill: Kill | None = None) -> Run:
        self._writes, self._kill = [], kill
        self._process = process = subprocess.Popen(
            [sys.executable, "-m", "seamcut", "push", "--url", self.url, *map(str, arguments)],
            cwd=ROOT,
            env=os.environ | {"DIFY_API_KEY": self._key},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        out, errors = process.communicate()
        return Run(process.returncode, out, errors, self._writes)


@contextmanager
def relaying(dify: httpx.Client, key: str) -> Iterator[Relay]:
    relay = Relay(dify, key)

    class Handler(BaseHTTPRequestHandler):
        def answer(self) -> None:
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            reply = relay.pass_on(self.command, self.path, body, self.headers["Authorization"])
            with suppress(ConnectionError):  # The command was killed.
                self.send_response_only(reply.status_code)
                for name in {"content-type", "retry-after"}.intersection(reply.headers):
                    self.send_header(name, reply.headers[name])
                self.end_headers()
                self.wfile.write(reply.content)

        do_GET = do_POST = do_DELETE = answer

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        relay.url = f"http://127.0.0.1:{server.server_port}"
        try:
            yield relay
        finally:
            server.shutdown()
