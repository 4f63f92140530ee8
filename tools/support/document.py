"""The document that a native tool was given, as text or as a file."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import Any, NamedTuple, TypeVar

import httpx
from dify_plugin.entities.tool import ToolInvokeMessage
from dify_plugin.file.file import File

from seamcut import iter_chunks
from seamcut.config.checks import invalid
from seamcut.source import HOW_TO_CHOOSE, UnreadableError, checked_encoding, decode
from tools.support import messages
from tools.support.work import LARGE_DOCUMENT, off_loop, turn

T = TypeVar("T")

DOWNLOAD_SECONDS = 60
# With a margin, since each tool shows a little more or less of a text.
_HOPELESS = messages.MAX_LINE_BYTES * 5 // 4


class Document(NamedTuple):
    text: str
    name: str
    chosen_encoding: str | None = None  # If it is neither UTF-8 nor the one asked for.

    def refuse_if_hopeless(self, advice: str = messages.SPLIT_IT) -> None:
        """Spend no memory or embeddings on a `result` that cannot fit one line.

        The length does not tell: a text full of base64 images gives a small result.
        """
        size = 0
        for chunk in iter_chunks(self.text) if len(self.text) > _HOPELESS else ():
            size += min(chunk.size, len(chunk.text_for_embedding))
            if size > _HOPELESS:
                raise messages.too_large("result", f"over {messages.MAX_LINE_BYTES:,}", advice)

    def found(self, chunks: list[T]) -> list[T]:
        """Refuse an empty list, on which a Knowledge Base node would fail without saying why."""
        if not chunks:
            raise ValueError(f"{self.name} is empty or blank: it has no text to embed")
        return chunks

    def notes(self) -> Iterator[ToolInvokeMessage]:
        """Name an encoding that seamcut chose, in the node's `text` output."""
        if self.chosen_encoding:
            yield messages.text(f"Read {self.name} as {self.chosen_encoding}.\n")


def _download(file: File, name: str) -> bytes:
    """`File.blob` gives up after 5 s, follows no redirect, and shows the signed URL in errors."""
    try:
        response = httpx.get(file.url, timeout=DOWNLOAD_SECONDS, follow_redirects=True)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        cause = f"{type(error).__name__}: {error}"
    else:
        if response.is_success:
            return response.content
        cause = f"HTTP {response.status_code}"
    raise ValueError(
        f"could not download {name} ({cause}). Check that the Dify server's FILES_URL, or "
        "INTERNAL_FILES_URL if that is set, is an address that the plugin daemon can reach"
    )


def _decoded(data: bytes, name: str, asked: str) -> Document:
    try:
        text, encoding = decode(data, asked, name)
    except UnreadableError as error:
        advice = "save it as UTF-8, or name its encoding in the parameter `encoding`"
        raise ValueError(str(error).replace(HOW_TO_CHOOSE, advice)) from error
    return Document(text, name, None if encoding in ("utf-8", asked) else encoding)


@contextmanager
def opened(values: Mapping[str, Any]) -> Iterator[Document]:
    """The one of `input_text` and `file` that is set. A large one waits for its turn."""
    text, file = values["input_text"], values["file"]
    if text is not None and not isinstance(text, str):
        raise invalid("input_text", "a string", type(text).__name__)
    if not file:
        if text is None:
            raise ValueError("input_text is empty and there is no file: give one of the two")
        with turn(len(text)):
            yield Document(text, "input_text")
        return
    if text and not text.isspace():
        raise ValueError("both input_text and file are set: give only one of the two")
    if isinstance(file, list) and len(file) == 1:
        file = file[0]
    if not isinstance(file, File):
        raise invalid("file", "one Dify file variable", type(file).__name__)
    name = file.filename or "file"
    encoding = checked_encoding(str(values["encoding"]).strip().lower() or "auto")
    with ExitStack() as turns:
        turns.enter_context(turn(declared := file.size or 0))
        data = _download(file, name)
        if declared <= LARGE_DOCUMENT:  # A remote file's size may be unknown until now.
            turns.enter_context(turn(len(data)))
        document = off_loop(_decoded, data, name, encoding)
        del data
        yield document
