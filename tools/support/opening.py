"""Open the document that a native tool was given, as text or as a file of any format."""

from __future__ import annotations

import os
import shutil
import time
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import SpooledTemporaryFile, TemporaryDirectory
from typing import IO, Any

import httpx
from dify_plugin.core.runtime import Session
from dify_plugin.file.file import File

from seamcut import ChunkerConfig, Document
from seamcut.config.checks import invalid
from seamcut.dify.text import harmless
from seamcut.errors import LimitError, UnreadableError
from seamcut.read.decoding import HOW_TO_CHOOSE, checked_encoding
from seamcut.read.formats import ON_REQUEST, suffixes
from seamcut.read.opening import needs_converting, open_stream
from tools.support import child
from tools.support.converting import convert, outcome
from tools.support.images import Kept, with_images_uploaded
from tools.support.inputs import Input, string
from tools.support.retries import Deadline
from tools.support.vision import VisionModel
from tools.support.work import LARGE_DOCUMENT, off_loop, turn

DOWNLOAD_SECONDS = 60
_EXTENSIONS = frozenset(suffixes(ON_REQUEST))  # Not those of programs: Node.js is a title.


def _download(file: File, name: str, into: IO[bytes]) -> None:
    """Download a file. `File.blob` waits 5 s, follows no redirect, and shows the signed URL."""
    try:
        with httpx.stream("GET", file.url, timeout=DOWNLOAD_SECONDS, follow_redirects=True) as got:
            if got.is_success:
                for piece in got.iter_bytes():
                    into.write(piece)
                return
            cause = f"HTTP {got.status_code}"
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        cause = f"{type(error).__name__}: {error}"
    raise ValueError(
        f"could not download {name} ({cause}). Check that the Dify server's INTERNAL_FILES_URL "
        "is an address that the plugin daemon can reach, such as http://api:5001 under Docker"
    )


def _title(values: Mapping[str, Any]) -> str | None:
    """Return the title. It is often wired to a file's name, and then loses the extension."""
    title = string(values, "title")
    stem, extension = os.path.splitext((title or "").strip())
    return stem if extension.lower() in _EXTENSIONS else title


def _decoded(data: IO[bytes], name: str, asked: str) -> tuple[Document, str | None]:
    """Return a text file's document, and its encoding if that is neither UTF-8 nor `asked`."""
    try:
        document, reader = open_stream(data, asked, name, ChunkerConfig.max_input_size).read()
    except UnreadableError as error:
        advice = "save it as UTF-8, or name its encoding in the parameter `encoding`"
        raise ValueError(str(error).replace(HOW_TO_CHOOSE, advice)) from error
    return document, reader.encoding if reader and reader.encoding not in ("utf-8", asked) else None


def _convert(folder: Path, order: child.Order, model: VisionModel | None, end: Deadline) -> int:
    """Convert the folder's file, and return the outcome's size.

    A first child leaves the pictures to read, and a second is given their texts. So no child
    holds its memory, or a lane, while the model works.
    """
    texts: dict[str, str] = {}
    while True:
        started = time.monotonic()
        size = convert(folder, order._replace(texts=texts) if model else order, end)
        scans = sorted(scan for scan in (folder / child.SCANS).iterdir() if scan.name not in texts)
        if not (model and scans):
            return size
        if size < LARGE_DOCUMENT and isinstance(refusal := outcome(folder), LimitError):
            raise refusal
        texts |= model.read(scans, order.name, Deadline(end.left - (time.monotonic() - started)))


def _converted(folder: Path) -> Document:
    if isinstance(found := outcome(folder), ValueError):
        raise found
    return found


@contextmanager
def _file(
    data: IO[bytes], name: str, values: Mapping[str, Any], model: VisionModel | None, end: Deadline
) -> Iterator[tuple[Document, str | None, Kept | None]]:
    """Yield a file's document, the encoding chosen for it, and its pictures, in its turn."""
    encoding = checked_encoding(str(values["encoding"]).strip().lower() or "auto")
    size = data.tell()
    if not needs_converting(data, name):
        with turn(size):
            yield *off_loop(_decoded, data, name, encoding), None
        return
    with TemporaryDirectory(prefix="seamcut-") as path:
        folder = Path(path)
        for inner in child.SCANS, child.PICTURES:
            (folder / inner).mkdir()
        with open(folder / child.FILE, "wb") as file:
            off_loop(shutil.copyfileobj, data, file)
        link = f"/{uuid.uuid4().hex}/" if values.get("upload_images") else ""  # In no text.
        with turn(_convert(folder, child.Order(name, link), model, end)):
            kept = Kept(folder / child.PICTURES, link) if link else None
            yield off_loop(_converted, folder), None, kept


@contextmanager
def opened(
    session: Session, values: Mapping[str, Any], deadline: Deadline | None = None
) -> Iterator[Input]:
    """Open the one of `input_text` and `file` that is set. A large one waits for its turn.

    The text is made harmless before it is cut, so that limits hold for the strings as sent.
    """
    text, file, title = string(values, "input_text"), values["file"], _title(values)
    model = VisionModel(session, values["vision_model"]) if values["vision_model"] else None

    def ready(document: Document, kept: Kept | None = None) -> Document:
        document = replace(document, title=title)
        wants_images = values.get("upload_images")  # Dify shows none in a Q&A answer.
        return with_images_uploaded(session, document, kept) if wants_images else document

    if not file:
        if text is None:
            raise ValueError("input_text is empty and there is no file: give one of the two")
        with turn(len(text)):
            yield Input(ready(Document(text)), "input_text", [])
        return
    if text and not text.isspace():
        raise ValueError("both input_text and file are set: give only one of the two")
    if isinstance(file, list) and len(file) == 1:
        file = file[0]
    if not isinstance(file, File):
        raise invalid("file", "one Dify file variable", type(file).__name__)
    name, deadline = file.filename or "file", deadline or Deadline()
    # The URL expires, so a large file is downloaded at once and waits on disk.
    with SpooledTemporaryFile(LARGE_DOCUMENT) as data:
        _download(file, name, data)
        with _file(data, name, values, model, deadline) as (document, chosen, kept):
            text, file_name = map(harmless, (document.text, file.filename or ""))
            document = ready(replace(document, text=text, name=file_name), kept)
            yield Input(document, name, [*document.warnings], chosen)
