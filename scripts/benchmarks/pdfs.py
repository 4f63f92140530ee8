"""Time a PDF's way to chunks beside other readers, and see how time and memory grow with pages."""

from __future__ import annotations

import math
import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from functools import partial
from importlib.metadata import version
from importlib.util import find_spec
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2

from scripts.benchmarks.child import PDF, measure
from scripts.benchmarks.chunkers import ours_from_file
from scripts.benchmarks.inputs import SIZE, Inputs
from scripts.benchmarks.report import Report, paragraphs, table
from scripts.benchmarks.timing import best_seconds

Read = Callable[[Path], object]

OURS = "seamcut, to chunks"
YARDSTICK = "PDFium's bare text"
INSTALL = 'pip install "markitdown[pdf]" liteparse pymupdf4llm'
_PAGES = 200  # In the shorter file that is built. The longer has ten times as many.
_STRIDE = 3  # The slow peers read every third file.


def bare_text(path: Path) -> list[str]:
    with closing(pypdfium2.PdfDocument(path)) as document:
        return [page.get_textpage().get_text_range() for page in document]


def _liteparse() -> Read:
    from liteparse import LiteParse

    parser = LiteParse(ocr_enabled=False, output_format="markdown", max_pages=10**6, quiet=True)
    return lambda path: parser.parse(path).text


def _markitdown() -> Read:
    from markitdown import MarkItDown

    converter = MarkItDown()
    return lambda path: converter.convert_local(path).markdown


def _pymupdf4llm() -> Read:
    from pymupdf4llm import to_markdown

    return lambda path: to_markdown(str(path), use_ocr=False)


# Each is named as its module and its package are.
PEERS = {"liteparse": _liteparse, "markitdown": _markitdown, "pymupdf4llm": _pymupdf4llm}
_SLOW = ("markitdown", "pymupdf4llm")


def _page_count(path: Path) -> int:
    try:
        with closing(pypdfium2.PdfDocument(path)) as document:
            return len(document)
    except pypdfium2.PdfiumError as error:
        raise ValueError(f"{path}: {error}") from error


def _read_all(read: Read, paths: Sequence[Path]) -> None:
    for path in paths:
        read(path)


def _milliseconds(
    readers: Mapping[str, Read], pages: Mapping[Path, int], rounds: int
) -> dict[str, float]:
    """Return each reader's CPU time for a page of these files."""
    for read in readers.values():  # A first call may import a library, or load a model.
        read(min(pages, key=pages.__getitem__))
    jobs = {name: partial(_read_all, read, [*pages]) for name, read in readers.items()}
    total = sum(pages.values())
    return {name: 1000 * spent / total for name, spent in best_seconds(jobs, rounds).items()}


def _speeds(inputs: Inputs) -> Report:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # The slow peers load onnxruntime.
    pages = {path: _page_count(path) for path in inputs.pdf_files}
    sample = {path: pages[path] for path in inputs.pdf_files[::_STRIDE]}
    installed = [name for name in PEERS if find_spec(name)]
    common: dict[str, Read] = {YARDSTICK: bare_text, OURS: ours_from_file(SIZE)}
    groups = (
        ("All files", pages, [name for name in PEERS if name not in _SLOW]),
        (f"A sample ({', '.join(f'`{path.stem}`' for path in sample)})", sample, _SLOW),
    )
    report, header = Report(""), ["reader", "ms a page", f"times {YARDSTICK}"]
    for title, files, names in groups:
        peers = {name: PEERS[name]() for name in names if name in installed}
        spent = _milliseconds(common | peers, files, inputs.rounds)
        rows = [[name, f"{ms:.2f}", f"{ms / spent[YARDSTICK]:.1f}"] for name, ms in spent.items()]
        rows += [[name, "not installed", ""] for name in names if name not in installed]
        intro = f"{title}: {len(files)} PDFs, {sum(files.values()):,} pages."
        report.text = paragraphs(report.text, intro, table(header, rows))
        report.losses += [
            f"Faster on PDFs, though it only converts: {name} ({spent[OURS] / ms:.1f} times)."
            for name, ms in spent.items()
            if name in peers and ms < spent[OURS]
        ]
    versions = ", ".join(f"{name} {version(name)}" for name in ("pypdfium2", *installed))
    advice = "" if installed == [*PEERS] else f" For the other peers, run `{INSTALL}`."
    report.text = paragraphs(report.text, f"With {versions}.{advice}")
    return report


def build(paths: Sequence[Path], pages: int, copies: int, target: Path) -> None:
    """Write a PDF that has `copies` times the same `pages` pages, from the start of each file."""
    share = math.ceil(pages / len(paths))
    with closing(pypdfium2.PdfDocument.new()) as unit:
        sources = cycle(paths)
        while lacking := pages - len(unit):
            with closing(pypdfium2.PdfDocument(next(sources))) as source:
                unit.import_pages(source, [*range(min(share, lacking, len(source)))])
        with closing(pypdfium2.PdfDocument.new()) as whole:
            for _ in range(copies):
                whole.import_pages(unit)
            whole.save(target)


def _growth(inputs: Inputs) -> str:
    pages, results = max(round(_PAGES * inputs.scale), 1), {}
    with TemporaryDirectory() as folder:
        for copies in (1, 10):
            build(inputs.pdf_files, pages, copies, path := Path(folder, f"{copies}.pdf"))
            results[pages * copies] = measure(PDF, path, inputs.rounds)
    rows = [
        [
            f"{count:,}",
            f"{result['seconds']:.2f}",
            f"{result['seconds'] / results[pages]['seconds']:.1f}",
            f"{result['before']:.0f}",
            f"{result['peak']:.0f}",
        ]
        for count, result in results.items()
    ]
    header = ["pages", "seconds", "times the first", "peak MB before the call", "peak MB"]
    return paragraphs("One long file, to chunks.", table(header, rows))


def run(inputs: Inputs) -> Report:
    report = _speeds(inputs)
    report.text = paragraphs(report.text, _growth(inputs))
    return report
