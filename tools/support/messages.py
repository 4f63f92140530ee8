"""Make messages that the daemon can read. One line over its limit would kill the process."""

from __future__ import annotations

import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO, Any

import gevent
import orjson
from dify_plugin.entities.tool import ToolInvokeMessage

from seamcut.dify.text import harmless, without_surrogates

MAX_LINE_BYTES = 5_242_879
ENVELOPE_BYTES = 512  # The SDK wraps a value in about 210, with the session's id.
MAX_VALUE_BYTES = MAX_LINE_BYTES - ENVELOPE_BYTES
MAX_FILE_BYTES = 30 * 1024 * 1024
MAX_PIECE_BYTES = 8192
MAX_ERROR_CHARACTERS = 2000


def each_string(change: Callable[[str], str], value: Any) -> Any:
    """Return a copy of a JSON value, with every string changed."""
    if isinstance(value, str):
        return change(value)
    if isinstance(value, dict):
        return {each_string(change, k): each_string(change, item) for k, item in value.items()}
    if isinstance(value, list | tuple):
        return [each_string(change, item) for item in value]
    return value


def measured(value: Any) -> tuple[Any, int]:
    """Return a value that the SDK can write, and its size as JSON."""
    try:
        return value, len(orjson.dumps(value))
    except orjson.JSONEncodeError:
        value = each_string(without_surrogates, value)
        return value, len(orjson.dumps(value))


def too_large(name: str, size: int, source: str) -> ValueError:
    """Return the error for a variable that takes `size` bytes when made of the text `source`."""
    fits = len(source.encode(errors="replace")) * MAX_VALUE_BYTES / size
    advice = "Split it into smaller files, and add each to the knowledge base"
    if name == "records":
        advice = "Turn include_records off, or get the records from a node with `output: file`"
    return ValueError(
        f"{name} is too large for Dify, whose limit for one variable is 5 MiB. With these "
        f"settings, about {0.95 * fits / 10**6:.2g} MB of this document fits. {advice}."
    )


def variable(name: str, value: Any, source: str) -> ToolInvokeMessage:
    """Return the message of a variable made of the text `source`. Refuse one that is too large."""
    value, size = measured(value)
    if size > MAX_VALUE_BYTES:
        raise too_large(name, size, source)
    return ToolInvokeMessage(
        type=ToolInvokeMessage.MessageType.VARIABLE,
        message=ToolInvokeMessage.VariableMessage(variable_name=name, variable_value=value),
    )


def text(note: str) -> ToolInvokeMessage:
    """Return a short note for the node's `text` output."""
    message = ToolInvokeMessage.TextMessage(text=harmless(note))
    return ToolInvokeMessage(type=ToolInvokeMessage.MessageType.TEXT, message=message)


def file(data: IO[bytes], size: int, name: str, mime_type: str) -> Iterator[ToolInvokeMessage]:
    """Yield the messages of a file that holds the next `size` bytes of `data`. The last is empty.

    The SDK would send the same pieces, but from memory and with no pause for heartbeats.
    """
    identity = uuid.uuid4().hex
    starts = [*range(0, size, MAX_PIECE_BYTES), size]
    for sequence, start in enumerate(starts):
        yield ToolInvokeMessage(
            type=ToolInvokeMessage.MessageType.BLOB_CHUNK,
            message=ToolInvokeMessage.BlobChunkMessage(
                id=identity,
                sequence=sequence,
                total_length=size,
                blob=data.read(min(MAX_PIECE_BYTES, size - start)),
                end=start == size,
            ),
            meta={"mime_type": mime_type, "filename": name},
        )
        gevent.sleep(0)


@contextmanager
def short_errors() -> Iterator[None]:
    """Keep an error that quotes a huge parameter within one line, and readable by Dify."""
    try:
        yield
    except Exception as error:
        message = str(error)
        half = MAX_ERROR_CHARACTERS // 2
        short = message if len(message) <= 2 * half else f"{message[:half]} … {message[-half:]}"
        if (short := harmless(without_surrogates(short))) == message:
            raise
        # The SDK sends the traceback too, and that would quote the cause in full.
        raise ValueError(short) from None
