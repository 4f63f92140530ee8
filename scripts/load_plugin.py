"""Load the packaged Dify plugin in a real process, and check its heartbeats and memory.

It needs Linux, and Python 3.12 with the extra `dev` installed. It exits 1 if a bar is missed.
"""

from __future__ import annotations

import argparse
import re
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from functools import partial
from itertools import cycle, islice, pairwise
from pathlib import Path
from typing import Any

import psutil

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from scripts.benchmarks.office_files import WRITERS
from scripts.benchmarks.pdfs import build
from scripts.plugin.declarations import load
from scripts.plugin.host import Host, Reply, unpack, uploads
from scripts.plugin.package import ROOT, gather

MIB = 2**20
MAX_GAP_SECONDS = 20
MAX_GROWTH_MIB = 2  # The allocator's noise is under 1.
DIMENSIONS = 3072  # As many as text-embedding-3-large gives.
TOOLS = ("chunk", "chunk_parent_child", "chunk_qa", "chunk_semantic")
MODEL = {"provider": "stand-in", "model": "vowels", "model_type": "text-embedding"}

Upload = Callable[[str, bytes], dict[str, Any]]
Figure = tuple[str, bool]


def _embed(texts: list[str]) -> list[list[float]]:
    return [[text.count(vowel) + 1 for vowel in "aeiou"] for text in texts]


def _sample(folder: Path, size: int) -> str:
    """The folder's Markdown, repeated to `size` bytes."""
    data = b"\n\n".join(path.read_bytes() for path in sorted(folder.rglob("*.md")))
    if not data:
        sys.exit(f"{folder} has no Markdown files")
    # One emoji makes Python spend four bytes on every character: the worst case for memory.
    return "\N{SPOOL OF THREAD}\n\n" + (data * (size // len(data) + 1))[:size].decode(
        errors="ignore"
    )


def _memory(host: Host, field: str) -> float:
    status = Path(f"/proc/{host.process.pid}/status").read_text()
    return int(re.findall(rf"{field}:\s*(\d+)", status)[0]) / 1024


@contextmanager
def _family_peak(host: Host) -> Iterator[list[float]]:
    """Yield a list that holds the most memory that the plugin and its children had together."""
    plugin, peak, done = psutil.Process(host.process.pid), [0.0], threading.Event()

    def watch() -> None:
        while not done.wait(0.01):
            with suppress(psutil.NoSuchProcess):  # A child has just ended.
                family = plugin, *plugin.children()
                peak[0] = max(peak[0], sum(each.memory_info().rss for each in family) / MIB)

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield peak
    finally:
        done.set()


def _call(host: Host, number: int, text: str) -> Reply:
    tool = TOOLS[number % len(TOOLS)]
    return host.call(tool, _embed, input_text=f"# Call {number}\n\n{text}", model=MODEL)


def _crowd(host: Host, upload: Upload, folder: Path, megabytes: int) -> Iterator[Figure]:
    """A large file, and 20 other calls while it is being cut."""
    file = upload("large.md", _sample(folder, megabytes * 10**6).encode())
    text = _sample(folder, 500_000)
    started = time.monotonic()
    with ThreadPoolExecutor(21) as threads:
        large = threads.submit(host.call, "chunk", file=file, output="file")
        replies = list(threads.map(lambda number: _call(host, number, text), range(20)))
        seconds = time.monotonic() - started
        own = sum(f"Call {n}" in str(reply.variables) for n, reply in enumerate(replies))
        yield (
            f"20 calls of 0.5 MB at once: {own} got their own result, in {seconds:.1f} s",
            own == 20,
        )
        reply = large.result()
    sizes = ", ".join(f"{len(data) / MIB:.1f} MiB" for data in reply.files.values())
    outcome = f"{reply.error or sizes}, in {time.monotonic() - started:.1f} s"
    yield f"a {megabytes} MB file beside them: {outcome}", bool(reply.files) and not reply.error
    for tool in TOOLS[:3]:
        error = host.call(tool, file=file).error or ""
        refused = "too large" in error
        yield f"the same file to {tool}'s result: {'refused' if refused else error}", refused


def _in_tokens(host: Host, upload: Upload, folder: Path) -> Iterator[Figure]:
    """Small chunks, which take the most memory for a document's size."""
    file = upload("tokens.md", _sample(folder, 15 * 10**6).encode())
    started = time.monotonic()
    reply = host.call("chunk", file=file, max_tokens=128, output="file")
    outcome = f"{reply.error or f'{len(reply.files)} files'}, in {time.monotonic() - started:.1f} s"
    yield f"15 MB at max_tokens=128 to files: {outcome}", bool(reply.files) and not reply.error
    for tool in TOOLS[:2]:
        error = host.call(tool, file=file, max_tokens=128).error or ""
        yield f"the same to {tool}'s result: {error}", "too large" in error


def _ten(host: Host, upload: Upload, folder: Path) -> Iterator[Figure]:
    """Ten files at once, as a pipeline sends them."""
    sizes = [15 * 10**6, 3 * 10**6] + [19 * 10**5] * 8

    def ask(number: int) -> Reply:
        file = upload(f"{number}.md", _sample(folder, sizes[number]).encode())
        output = "variable" if number else "file"
        return host.call("chunk", file=file, max_tokens=128, output=output)

    started = time.monotonic()
    with ThreadPoolExecutor(len(sizes)) as threads:
        errors = [reply.error for reply in threads.map(ask, range(len(sizes))) if reply.error]
    failed = [error for error in errors if "too large" not in error]
    outcome = failed or f"{len(sizes) - len(errors)} finish, {len(errors)} refused as too large"
    seconds = time.monotonic() - started
    yield f"ten files of 1.9 to 15 MB at max_tokens=128: {outcome}, in {seconds:.1f} s", not failed


def _mixed(host: Host, upload: Upload, _: Path, pdfs: Path) -> Iterator[Figure]:
    """Ten files that need converting at once, and then a child that is killed beside another."""
    files = {}
    with tempfile.TemporaryDirectory() as folder:
        build(sorted(pdfs.glob("*.pdf")), 150, 10, path := Path(folder, "1500-pages.pdf"))
        files[path.name] = upload(path.name, path.read_bytes())
        kinds = [(kind, 200) for kind in ("docx", "pptx", "xlsx", "odt", "rtf", "epub", "eml")]
        for kind, count in ("xlsx", 6250), ("docx", 3000), *kinds:  # A count makes 80 cells.
            WRITERS[kind](path := Path(folder, f"{count}.{kind}"), count)
            files[path.name] = upload(path.name, path.read_bytes())

    def ask(name: str) -> tuple[Reply, float]:
        output = "file" if name in ("1500-pages.pdf", "6250.xlsx") else "variable"
        started = time.monotonic()
        return host.call("chunk", file=files[name], output=output), time.monotonic() - started

    with ThreadPoolExecutor(len(files)) as threads:
        replies = dict(zip(files, threads.map(ask, files), strict=True))
        for name, (reply, seconds) in replies.items():
            yield (
                f"{name} of ten at once: {reply.error or 'cut'}, in {seconds:.1f} s",
                not reply.error,
            )
        doomed = threads.submit(ask, "1500-pages.pdf")
        while not (children := psutil.Process(host.process.pid).children()):
            time.sleep(0.01)
        other = threads.submit(ask, "3000.docx")
        time.sleep(0.2)
        children[0].kill()
        errors = doomed.result()[0].error, other.result()[0].error
    yield f"a killed child, and the call beside it: {errors}", bool(errors[0] and not errors[1])


def _ten_by_topic(host: Host, upload: Upload, folder: Path) -> Iterator[Figure]:
    """Ten files at once to `chunk_semantic`, where the vectors take the memory."""
    file = upload("topics.md", _sample(folder, 200_000).encode())

    def wide(texts: list[str]) -> list[list[float]]:
        return [[*islice(cycle(vector), DIMENSIONS)] for vector in _embed(texts)]

    def ask(_: int) -> Reply:
        return host.call("chunk_semantic", wide, file=file, model=MODEL)

    started = time.monotonic()
    with ThreadPoolExecutor(10) as threads:
        errors = [reply.error for reply in threads.map(ask, range(10)) if reply.error]
    outcome = f"{errors or 'all finish'}, in {time.monotonic() - started:.1f} s"
    yield f"ten files of 0.2 MB with vectors of {DIMENSIONS:,} numbers: {outcome}", not errors


def _largest(host: Host, upload: Upload, folder: Path) -> Iterator[Figure]:
    """The largest file whose result a Knowledge Base node can take, to a tenth of a megabyte."""

    def refusal(tool: str, settings: dict[str, Any], tenths: int) -> str:
        file = upload("largest.md", _sample(folder, tenths * 10**5).encode())
        error = host.call(tool, file=file, **settings).error or ""
        if error and "too large" not in error:
            sys.exit(f"{tool} failed: {error}")
        return error

    trials: list[tuple[str, dict[str, Any]]] = [(tool, {}) for tool in TOOLS[:3]]
    trials += ("chunk", {"max_tokens": 128}), ("chunk_parent_child", {"parent_mode": "passage"})
    for tool, settings in trials:
        advice = re.findall(r"about ([\d.]+) MB", refusal(tool, settings, 100))[0]
        tenths = advised = int(float(advice) * 10)
        while not refusal(tool, settings, tenths):
            tenths += 1
        outcome = f"{(tenths - 1) / 10} MB" if tenths > advised else "less than advised"
        figure = f"largest file for {tool} {settings or 'at its defaults'}: {outcome}"
        yield f"{figure}; its error advises {advice} MB", tenths > advised


def _growth(host: Host, folder: Path, calls: int) -> Figure:
    text = _sample(folder, 10_000)

    def after(numbers: range) -> float:
        for number in numbers:
            if error := _call(host, number, text).error:
                sys.exit(f"call {number} failed: {error}")
            if number % 10 == 0:  # Failures must not leak either.
                host.call("chunk", input_text=text, max_chunk_size=-1)
        return _memory(host, "VmRSS")

    before, later = after(range(100)), after(range(100, 100 + calls))
    figure = f"memory around {calls:,} calls: {before:.1f} MiB, then {later:.1f} MiB"
    return figure, later - before < MAX_GROWTH_MIB


def _figures(arguments: argparse.Namespace) -> Iterator[Figure]:
    files = gather()
    declared = load(files, "manifest.yaml")["resource"]["memory"] / MIB
    with tempfile.TemporaryDirectory() as folder, uploads() as upload:
        unpack(files, Path(folder))
        crowd = partial(_crowd, megabytes=arguments.megabytes)
        mixed = partial(_mixed, pdfs=arguments.pdfs)
        for figures in (mixed, crowd, _in_tokens, _ten, _ten_by_topic, _largest):
            with closing(Host(Path(folder))) as host, _family_peak(host) as together:
                yield from figures(host, upload, arguments.folder)
                gap = max(b - a for a, b in pairwise([*host.heartbeats, time.monotonic()]))
                yield f"longest heartbeat gap: {gap:.1f} s (10 when idle)", gap <= MAX_GAP_SECONDS
                peak = max(_memory(host, "VmHWM"), *together)
                yield (
                    f"peak memory, with children: {peak:.0f} MiB of {declared:.0f} declared",
                    peak < declared,
                )
        # A fresh process, since memory freed by the large file would hide a leak.
        with closing(Host(Path(folder))) as host:
            yield _growth(host, arguments.folder, arguments.calls)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "folder", type=Path, nargs="?", default=ROOT / "docs", help="Markdown to make the load of"
    )
    parser.add_argument("--pdfs", type=Path, default=ROOT / "docs", help="a folder of PDFs")
    parser.add_argument("--megabytes", type=int, default=20, help="of the large file (default: 20)")
    parser.add_argument("--calls", type=int, default=1000, help="in a row (default: 1000)")
    missed = 0
    for figure, met in _figures(parser.parse_args()):
        print("ok    " if met else "MISSED", figure, flush=True)
        missed += not met
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
