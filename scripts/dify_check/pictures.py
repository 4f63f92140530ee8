"""Compare texts whose pictures were uploaded twice: to Dify, and to a stand-in of our own."""

from __future__ import annotations

import json
import re
import threading
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

LINK = re.compile(r"/files/tools/[0-9a-f-]{36}\.\w+(?:\?[^\s)]*)?")


def without_ids(text: str) -> str:
    """Return the text with the same link for each picture, since every upload gets a new id."""
    return LINK.sub("/files/tools/ID", text)


class _Uploads(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        form = self.rfile.read(int(self.headers["Content-Length"]))
        name = form.partition(b'filename="')[2].partition(b'"')[0].decode()
        kind = name.rpartition(".")[2]
        file = {"name": name, "size": len(form), "extension": kind, "mime_type": f"image/{kind}"}
        self.send_response(201)
        self.end_headers()
        self.wfile.write(json.dumps({"id": str(uuid.uuid4()), **file}).encode())

    def log_message(self, format: str, *args: object) -> None:
        """A line for each upload would bury the results."""


@contextmanager
def taking_uploads() -> Iterator[str]:
    """Yield an address on loopback that answers an upload as Dify does."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Uploads) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
