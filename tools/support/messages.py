"""Messages that the daemon can read. One line over its limit would kill the process."""

from __future__ import annotations

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import gevent
import orjson
from dify_plugin.entities.tool import ToolInvokeMessage

MAX_LINE_BYTES = 5_242_879
ENVELOPE_BYTES = 512  # The SDK wraps a value in about 210, with the session's id.
MAX_FILE_BYTES = 30 * 1024 * 1024
MAX_PIECE_BYTES = 8192
MAX_ERROR_CHARACTERS = 2000
SPLIT_IT = "Split the document, or use the tool chunk with `output: file`."


def without_surrogates(value: Any) -> Any:
    """A copy with U+FFFD for each lone surrogate, which the SDK cannot write."""
    if isinstance(value, str):
        return value.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    if isinstance(value, dict):
        return {without_surrogates(key): without_surrogates(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [without_surrogates(item) for item in value]
    return value


def too_large(name: str, size: str, advice: str) -> ValueError:
    return ValueError(
        f"{name} is too large: it takes {size} bytes, and Dify's limit for one line of "
        f"a plugin's output is 5 MiB. {advice}"
    )


def variable(name: str, value: Any, advice: str) -> ToolInvokeMessage:
    """A variable's message. If it does not fit one line, an error that ends with `advice`."""
    try:
        size = len(orjson.dumps(value))
    except orjson.JSONEncodeError:
        value = without_surrogates(value)
        size = len(orjson.dumps(value))
    if size > MAX_LINE_BYTES - ENVELOPE_BYTES:
        raise too_large(name, f"{size:,}", advice)
    return ToolInvokeMessage(
        type=ToolInvokeMessage.MessageType.VARIABLE,
        message=ToolInvokeMessage.VariableMessage(variable_name=name, variable_value=value),
    )


def text(note: str) -> ToolInvokeMessage:
    """A short note for the node's `text` output."""
    return ToolInvokeMessage(
        type=ToolInvokeMessage.MessageType.TEXT, message=ToolInvokeMessage.TextMessage(text=note)
    )


def file(data: bytes | bytearray, name: str, mime_type: str) -> Iterator[ToolInvokeMessage]:
    """A file's messages, the last one empty.

    The SDK would send the same pieces, but from a second copy and with no pause for heartbeats.
    """
    identity = uuid.uuid4().hex
    starts = [*range(0, len(data), MAX_PIECE_BYTES), len(data)]
    for sequence, start in enumerate(starts):
        yield ToolInvokeMessage(
            type=ToolInvokeMessage.MessageType.BLOB_CHUNK,
            message=ToolInvokeMessage.BlobChunkMessage(
                id=identity,
                sequence=sequence,
                total_length=len(data),
                blob=bytes(data[start : start + MAX_PIECE_BYTES]),
                end=start == len(data),
            ),
            meta={"mime_type": mime_type, "filename": name},
        )
        gevent.sleep(0)


@contextmanager
def short_errors() -> Iterator[None]:
    """Keep an error that quotes a huge parameter within one line, and free of surrogates."""
    try:
        yield
    except Exception as error:
        message = str(error)
        half = MAX_ERROR_CHARACTERS // 2
        short = message if len(message) <= 2 * half else f"{message[:half]} … {message[-half:]}"
        if (short := without_surrogates(short)) == message:
            raise
        # The SDK sends the traceback too, and that would quote the cause in full.
        raise ValueError(short) from None
