"""Convert a file in a child process, so that its crash, time or memory fails one call alone."""

from __future__ import annotations

import pickle
import signal
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress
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


class _Lane:
    """Hold the memory that one child may use. It is 0 while no lane is taken."""

    memory = 0

    def take(self, least: int, seconds: float = 0) -> bool:
        """Move to the smallest lane that has `least` memory, if one is free within `seconds`."""
        with _freed:
            if not _freed.wait_for(lambda: max(_free, default=-1) >= least, seconds):
                return False
            self.close()
            self.memory = min(each for each in _free if each >= least)
            _free.remove(self.memory)
        return True

    def close(self) -> None:
        with _freed:
            if self.memory:
                _free.append(self.memory)
                self.memory = 0
                _freed.notify_all()


def _fits(child: subprocess.Popen[bytes], lane: _Lane, name: str, deadline: Deadline) -> bool:
    """Wait for the child's end, and say whether it kept within its lane, or a larger free one.

    A limit of the system would make allocations fail, and PDFium then leaves out what it cannot
    decode, with no error.
    """
    with suppress(psutil.NoSuchProcess):  # It has just ended.
        watched = psutil.Process(child.pid)
        while child.poll() is None:
            if (used := watched.memory_info().rss) > lane.memory and not lane.take(used):
                return False
            if not deadline.left:
                raise ValueError(f"{name}: it was not converted in this call's time; split it")
            time.sleep(_LOOK_SECONDS)
    child.wait()
    return True


def _ran(folder: Path, lane: _Lane, name: str, deadline: Deadline) -> bool:
    """Run one child, and say whether its memory was enough. Call it on the event loop."""
    command = [sys.executable, "-m", "tools.support.child", str(folder)]
    with open(folder / "log", "wb") as log:
        child = subprocess.Popen(
            command, cwd=_ROOT, stdin=subprocess.DEVNULL, stdout=log, stderr=log
        )
    try:
        if not _fits(child, lane, name, deadline):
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
    """Convert the folder's file, and return the outcome's size.

    A child that outgrows its lane while no larger one is free is ended, and run again in one.
    """
    (folder / ORDER).write_bytes(pickle.dumps(tuple(order)))
    least = 0
    while least <= max(LANES):
        with closing(_Lane()) as lane:
            if not lane.take(least, deadline.left):
                raise ValueError(
                    f"{order.name}: other files were converted for all of this call's time"
                )
            if _ran(folder, lane, order.name, deadline):
                return (folder / OUTCOME).stat().st_size
            least = lane.memory + 1
    raise ValueError(
        f"{order.name}: converting it takes over {max(LANES) // MIB:,} MiB of memory; "
        "split it, or save a large sheet as CSV"
    )


def outcome(folder: Path) -> Document | ValueError:
    """Return the document that `convert` left, or the error that refused its file."""
    with open(folder / OUTCOME, "rb") as file:
        found: Document | ValueError = pickle.load(file)
    return found
