"""Open the document that a native tool was given, as text or as a file."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from tempfile import SpooledTemporaryFile
from typing import IO, Any, NamedTuple

import httpx
from dify_plugin.entities.tool import ToolInvokeMessage
from dify_plugin.file.file import File

from seamcut import ChunkerConfig, Document
from seamcut.config.checks import invalid
from seamcut.errors import UnreadableError
from seamcut.read.decoding import HOW_TO_CHOOSE, checked_encoding
from seamcut.read.opening import open_stream
from tools.support import messages
from tools.support.warnings import gathered
from tools.support.work import LARGE_DOCUMENT, off_loop, off_loop_cutting, turn

DOWNLOAD_SECONDS = 60
MAX_WARNINGS = 5
FIRST_TRIAL = 1_000_000  # characters
_EXTRACT = (
    "convert it first with the Dify Extractor tool or the Doc Extractor node, "
    "and give that text to input_text"
)

Build = Callable[[Document], dict[str, Any]]  # Makes a tool's variables.


class Input(NamedTuple):
    document: Document
    name: str  # For messages.
    warnings: list[str]  # Filled while it is cut.
    chosen_encoding: str | None = None  # If it is neither UTF-8 nor the one asked for.

    @property
    def text(self) -> str:
        return self.document.text

    def variables(self, build: Build) -> list[ToolInvokeMessage]:
        """Return the messages of the variables that `build` makes, once all have been measured."""
        # Again, since `&lt;|endoftext|>` or an escape in front matter is decoded on the way.
        with gathered(self.warnings):
            values = messages.each_string(messages.harmless, build(self.document))
        result = values["result"]
        if not (all(result.values()) if isinstance(result, dict) else result):
            raise self.blank()
        return [messages.variable(name, value, self.text) for name, value in values.items()]

    def _refuse_if_hopeless(self, build: Build) -> None:
        """Try ever longer starts of a long text, and stop at one whose variables cannot be sent.

        So nothing much larger than the limit is built. The text's length alone does not tell:
        base64 images give a small result, and small chunks a large one.
        """
        length = FIRST_TRIAL
        while length < len(self.text):
            start = self.text[:length]
            built = build(replace(self.document, text=start))
            size, name = max((messages.measured(v)[1], k) for k, v in built.items())
            share = size / messages.MAX_VALUE_BYTES
            if share > 1.02:  # With a margin, since a start may be cut a little differently.
                raise messages.too_large(name, size, start)
            length = min(int(length * 1.1 / share), length + messages.MAX_VALUE_BYTES)

    def bounded_variables(self, build: Build) -> list[ToolInvokeMessage]:
        """Return `variables`, made off the event loop and given up once they pass the limit."""

        def work() -> list[ToolInvokeMessage]:
            self._refuse_if_hopeless(build)
            return self.variables(build)

        return off_loop_cutting(self.text, work)

    def blank(self) -> ValueError:
        """Return the error for an empty list, on which a Knowledge Base node fails silently."""
        return ValueError(f"{self.name} is empty or blank: it has no text to embed")

    def notes(self) -> Iterator[ToolInvokeMessage]:
        """Yield an encoding that seamcut chose, and any warnings, for the node's `text` output."""
        if self.chosen_encoding:
            yield messages.text(f"Read {self.name} as {self.chosen_encoding}.\n")
        for warning in [*dict.fromkeys(self.warnings)][:MAX_WARNINGS]:
            yield messages.text(f"{self.name}: {warning}.\n")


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


def _read(data: IO[bytes], name: str, asked: str) -> tuple[Document, str | None]:
    """Return the document, and its encoding if that is neither UTF-8 nor the one asked for."""
    data.seek(0)
    try:
        opened = open_stream(
            data, asked, name, ChunkerConfig.max_input_size, instead_of_converting=_EXTRACT
        )
        document, reader = opened.read()
    except UnreadableError as error:
        advice = "save it as UTF-8, or name its encoding in the parameter `encoding`"
        raise ValueError(str(error).replace(HOW_TO_CHOOSE, advice)) from error
    chosen = reader.encoding if reader and reader.encoding not in ("utf-8", asked) else None
    return replace(document, text=messages.harmless(document.text)), chosen


def string(values: Mapping[str, Any], name: str) -> str | None:
    """Return a string parameter made harmless, like the text in which it may be looked for."""
    if not isinstance(value := values[name], str | None):
        raise invalid(name, "a string", type(value).__name__)
    return value and messages.harmless(value)


@contextmanager
def opened(values: Mapping[str, Any]) -> Iterator[Input]:
    """Open the one of `input_text` and `file` that is set. A large one waits for its turn.

    The text is made harmless before it is cut, so that limits hold for the strings as sent.
    """
    text, file, title = string(values, "input_text"), values["file"], string(values, "title")
    if not file:
        if text is None:
            raise ValueError("input_text is empty and there is no file: give one of the two")
        with turn(len(text)):
            yield Input(Document(text, title=title), "input_text", [])
        return
    if text and not text.isspace():
        raise ValueError("both input_text and file are set: give only one of the two")
    if isinstance(file, list) and len(file) == 1:
        file = file[0]
    if not isinstance(file, File):
        raise invalid("file", "one Dify file variable", type(file).__name__)
    name = file.filename or "file"
    encoding = checked_encoding(str(values["encoding"]).strip().lower() or "auto")
    # The URL expires, so a large file is downloaded at once and waits on disk.
    with SpooledTemporaryFile(LARGE_DOCUMENT) as data:
        _download(file, name, data)
        with turn(data.tell()):
            document, chosen = off_loop(_read, data, name, encoding)
            file_name = messages.harmless(file.filename or "")
            yield Input(replace(document, name=file_name, title=title), name, [], chosen)
