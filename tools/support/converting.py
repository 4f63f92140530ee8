"""Convert a file in a child process, so that its crash, time or memory fails one call alone."""

from __future__ import annotations

import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from seamcut.document import Document
from tools.support.child import ORDER, OUTCOME, Order
from tools.support.retries import Deadline

MIB = 2**20
# The memory of each child that may run at once. With the plugin's own, it is what the manifest
# declares. A 2,000-page PDF takes 140 MiB, and a sheet takes 2 KB for each cell.
LANES = (256 * MIB, 256 * MIB, 1152 * MIB)
_LOOK_SECONDS = 0.01
_ROOT = Path(__file__).resolve().parents[2]

_free = [*LANES]
_freed = threading.Condition()  # The SDK has made this gevent's.


@contextmanager
def _lane(least: int, name: str, deadline: Deadline) -> Iterator[int]:
    """Wait for the smallest free lane that has `least` memory, and yield its memory."""
    with _freed:
        if not _freed.wait_for(lambda: max(_free, default=-1) >= least, deadline.left):
            raise ValueError(f"{name}: other files were converted for all of this call's time")
        _free.remove(memory := min(each for each in _free if each >= least))
    try:
        yield memory
    finally:
        with _freed:
            _free.append(memory)
            _freed.notify_all()


def _fits(child: subprocess.Popen[bytes], memory: int, name: str, deadline: Deadline) -> bool:
    """Wait for the child's end, and say whether it kept within `memory` until then.

    A limit of the system would make allocations fail, and PDFium then leaves out what it cannot
    decode, with no error.
    """
    with suppress(psutil.NoSuchProcess):  # It has just ended.
        watched = psutil.Process(child.pid)
        while child.poll() is None:
            if watched.memory_info().rss > memory:
                return False
            if not deadline.left:
                raise ValueError(f"{name}: it was not converted in this call's time; split it")
            time.sleep(_LOOK_SECONDS)
    child.wait()
    return True


def _ran(folder: Path, memory: int, name: str, deadline: Deadline) -> bool:
    """Run one child, and say whether its memory was enough. Call it on the event loop."""
    command = [sys.executable, "-m", "tools.support.child", str(folder)]
    with open(folder / "log", "wb") as log:
        child = subprocess.Popen(
            command, cwd=_ROOT, stdin=subprocess.DEVNULL, stdout=log, stderr=log
        )
    try:
        if not _fits(child, memory, name, deadline):
            return False
    finally:
        child.kill()
        child.wait()
    if code := child.returncode:
        *_, last = "", *(folder / "log").read_text("utf-8", "replace").splitlines()
        cause = signal.strsignal(-code) if code < 0 else last
        raise ValueError(f"{name}: the process that converted it failed ({cause})")
    return True


def convert(folder: Path, order: Order, deadline: Deadline) -> int:
    """Convert the folder's file, again in a larger lane if need be. Return the outcome's size."""
    (folder / ORDER).write_bytes(pickle.dumps(tuple(order)))
    least = 0
    while least <= max(LANES):
        with _lane(least, order.name, deadline) as memory:
            if _ran(folder, memory, order.name, deadline):
                return (folder / OUTCOME).stat().st_size
        least = memory + 1
    raise ValueError(
        f"{order.name}: converting it takes over {max(LANES) // MIB:,} MiB of memory; "
        "split it, or save a large sheet as CSV"
    )


def outcome(folder: Path) -> Document | ValueError:
    """Return the document that `convert` left, or the error that refused its file."""
    with open(folder / OUTCOME, "rb") as file:
        found: Document | ValueError = pickle.load(file)
    return found
