"""Downloads and uploads, each against a stand-in on loopback."""

import base64
import io
import json
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from PIL import Image

from scripts.plugin.host import Host, ProviderError
from tests.convert import files as documents
from tests.plugin.schemas import NATIVE, call, error, result

PIXELS = b"\x89PNG\r\n" + bytes(range(256))
IMAGE = f"![A valve](data:image/png;base64,{base64.b64encode(PIXELS).decode()})"


@contextmanager
def serving(answer):
    """The address of a server. `answer` maps a request to its status, headers and body."""

    class Handler(BaseHTTPRequestHandler):
        def respond(self):
            self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            status, headers, body = answer(self)
            self.send_response(status)
            for name, value in {"Content-Length": len(body), **headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

        do_GET = do_HEAD = do_POST = respond

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def test_a_stalled_tokenizer_download_stops_nothing_else(
    unpacked, plugin_python, tmp_path, monkeypatch
):
    stalled, released = threading.Event(), threading.Event()

    def hub(request):
        if request.command == "HEAD":
            xet = {"X-Xet-Hash": "a" * 64, "X-Xet-Refresh-Route": f"{url}/token"}
            return (
                200,
                {"X-Repo-Commit": "b" * 40, "ETag": "c" * 64, "Content-Length": 9} | xet,
                b"",
            )
        if request.path == "/token":
            access = {"casUrl": url, "accessToken": "none", "exp": 2**32}
            names = ("X-Xet-Cas-Url", "X-Xet-Access-Token", "X-Xet-Token-Expiration")
            return 200, dict(zip(names, access.values(), strict=True)), json.dumps(access).encode()
        if "/api/" not in request.path:
            stalled.set()
            released.wait(60)
        return 404, {}, b""

    for name in ("HF_HUB_DISABLE_XET", "HF_HUB_OFFLINE", "HF_HUB_CACHE"):
        monkeypatch.delenv(name, raising=False)
    with serving(hub) as url, ThreadPoolExecutor(1) as threads:
        env = {"HF_ENDPOINT": url, "HF_HOME": str(tmp_path), "HEARTBEAT_INTERVAL": "0.05"}
        with closing(Host(unpacked, plugin_python, env)) as host:
            limit = {"max_tokens": 9, "tokenizer": "huggingface:acme/words"}
            slow = threads.submit(call, host, "chunk", input_text="a", **limit)
            try:
                assert stalled.wait(60)
                time.sleep(0.1)
                beats = len(host.heartbeats)
                assert host.call("chunk", None, 10, input_text="Still here.").variables
                time.sleep(0.5)
                assert len(host.heartbeats) > beats
            finally:
                released.set()
            assert "cannot load the tokenizer huggingface:acme/words" in slow.result().error


def test_a_large_file_is_downloaded_before_it_waits_its_turn(plugin, upload):
    text = f"The pump hums. The vent rattles. <!--{' ' * 2_100_000}-->"
    holding, downloaded = threading.Event(), threading.Event()

    def hold_the_turn(texts):
        holding.set()
        raise ProviderError("downloaded" if downloaded.wait(10) else "still waiting")

    def files(_):
        downloaded.set()
        return 200, {}, text.encode()

    with serving(files) as url, ThreadPoolExecutor(1) as threads:
        prose = "The pump hums. " * 200
        first = threads.submit(
            call, plugin, "chunk_semantic", hold_the_turn, input_text=prose + text
        )
        assert holding.wait(60)
        file = upload("large.md", text.encode()) | {"url": url}
        assert "The pump hums." in result(plugin, "chunk", file=file)[0]
        assert first.result().error.endswith("downloaded")


@pytest.fixture
def stored(plugin):
    """The bodies of the uploads that Dify's stand-in has taken."""
    bodies = []

    def store(request):
        bodies.append(request.body)
        file = {
            "id": f"f{bodies.index(request.body) + 1}",
            "name": "a",
            "size": 1,
            "extension": ".png",
        }
        return 201, {}, json.dumps(file | {"mime_type": "image/png"}).encode()

    with serving(store) as plugin.upload_url:
        yield bodies


def parents(plugin, text, **parameters):
    found = result(plugin, "chunk_parent_child", input_text=text, **parameters)
    return "\n".join(parent["parent_content"] for parent in found["parent_child_chunks"])


def test_inline_images_are_uploaded_once_and_linked_but_not_from_code(plugin, stored):
    text = f"# Pump\r\n\r\n{IMAGE}\n\nAgain: {IMAGE}\n\n`{IMAGE}`\n\n```\n{IMAGE}\n```"
    assert "/files/" not in parents(plugin, text)
    assert stored == []
    linked = parents(plugin, text, upload_images=True)
    assert linked.count("![A valve](/files/tools/f1.png)") == linked.count(IMAGE) == 2
    (body,) = stored
    assert PIXELS in body
    assert b"Content-Type: image/png" in body


def photo(seed):
    picture = Image.frombytes("RGB", (400, 300), random.Random(seed).randbytes(360_000))
    picture.save(data := io.BytesIO(), "PNG")
    return data


@pytest.mark.parametrize("tool", [tool for tool in NATIVE if tool != "chunk_qa"])
def test_the_picture_of_a_word_file_is_linked_where_it_stands(plugin, upload, stored, tool):
    from docx import Document

    document = Document(io.BytesIO(documents.docx()))
    document.add_picture(photo(1))
    document.add_paragraph("Then open the tap.")
    document.save(data := io.BytesIO())
    file = upload("care.docx", data.getvalue())
    assert "/files/" not in str(result(plugin, tool, file=file))
    assert stored == []
    text = str(result(plugin, tool, file=file, upload_images=True))
    assert text.index("Close the tap") < text.index("](/files/tools/f1.png)") < text.index("Then")
    (body,) = stored
    assert photo(1).getvalue() in body


def test_links_leave_the_pages_of_later_chunks_right(plugin, upload, stored):
    from pptx import Presentation

    deck = Presentation(io.BytesIO(documents.pptx(*((f"Step {n}", f"Do {n}.") for n in range(9)))))
    for number, slide in enumerate(deck.slides):
        slide.shapes.add_picture(photo(number), 900_000, 3_000_000)
    deck.save(data := io.BytesIO())
    file = upload("steps.pptx", data.getvalue())
    asked = {"upload_images": True, "include_records": True, "strategy": "markdown_header"}
    records = call(plugin, "chunk", file=file, **asked).variables["records"]
    shown = [record for record in records if "/files/tools/" in record["content"]]
    assert [record["metadata"]["page_start"] for record in shown] == [*range(1, 10)]
    assert len(stored) == 9


def test_an_image_in_a_program_is_not_uploaded(plugin, upload, stored):
    file = upload("icons.py", f'ICON = "{IMAGE}"'.encode())
    assert result(plugin, "chunk_parent_child", file=file, upload_images=True)
    assert stored == []


@pytest.mark.parametrize(("length", "cause"), [(5, "base64"), (14_000_000, "10 MiB")])
def test_a_bad_image_is_named_before_any_is_uploaded(plugin, stored, length, cause):
    text = f"{IMAGE}\n\n![](data:image/png;base64,{'A' * length})"
    message = error(plugin, "chunk_parent_child", input_text=text, upload_images=True)
    assert "image at line 3" in message
    assert cause in message
    assert stored == []


def test_a_failed_upload_names_the_setting_and_hides_the_signature(plugin):
    plugin.upload_url = "/files/upload/for-plugin?sign=secret"  # As with no INTERNAL_FILES_URL.
    message = error(plugin, "chunk_parent_child", input_text=IMAGE, upload_images=True)
    assert "INTERNAL_FILES_URL" in message
    assert "secret" not in message
