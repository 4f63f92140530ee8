"""Fail if too little is found of the structure of real PDFs, or of the words of office files.

    python scripts/check_recovery.py SHARED_FOLDER [CHECK...]

Needs pikepdf, rapidfuzz and rapidocr, which the extra `dev` has.
"""

from __future__ import annotations

import argparse
import json
import logging
import operator
import runpy
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any
from unittest import mock

# The judges in SHARED_FOLDER/tools define each measure. The slowest checks come first.
BARS = {
    "scans": "lost <= 0.03, paged >= 1",
    "parts": "named >= 0.95, wrong <= 0.02",
    "documents": "titled >= 0.96, paged >= 0.98, misfiled <= 0.02, unknown <= 0.05, "
    "furniture <= 0.05, lost <= 0.0045",
    "stripped": "titled >= 0.83, misfiled <= 0.04, unknown <= 0.15",
    "tables": "tables >= 0.92",
    "office": "clean >= 0.95",
    "bare-manuals": "titled >= 0.95, misfiled <= 0.03, furniture <= 0.10, lost <= 0.012",
    "bare-parts": "named >= 0.2, wrong <= 0.02",
}
SCANNED = {"openchain-word": (4, 5), "asvs-zh-word": (9, 10), "mortgage-word": (5, 6)}
COMPARISONS = {">=": operator.ge, "<=": operator.le}

Shares = dict[str, float]


def _judge(shared: Path, tool: str, function: str) -> Any:
    return runpy.run_path(str(shared / "tools" / f"{tool}.py"))[function]


def _mean(tool: str, function: str, folder: str, shared: Path, **options: bool) -> Shares:
    """Return a judge's mean shares over the files of a folder."""
    return dict(_judge(shared, tool, function)(shared / folder, **options)["mean"])


def _parts(shared: Path, bare: bool = False) -> Shares:
    """Return the share of annual reports' chunks that name a Part, and of those a wrong one."""
    annual = shared / "questions" / "annual"
    starts = json.loads((annual / "parts.json").read_bytes())
    count = _judge(shared, "parts", "run")(annual / "files", starts, bare)
    named = count["named"]
    return {"named": named / count["judged"], "wrong": count["wrong"] / max(named, 1)}


def _scans(shared: Path) -> Shares:
    """Return the worst document's share of words that are not on their own page once it is
    rasterised, and the share of chunks that say that they were recognised, and on which page."""
    import pypdfium2

    from seamcut import chunk_markdown, read_file

    words, lost, paged = _judge(shared, "pdfs", "words"), [], []
    for name, numbers in SCANNED.items():
        path = shared / "pdfs" / "documents" / f"{name}.pdf"
        with pypdfium2.PdfDocument(path) as pdf, tempfile.TemporaryDirectory() as folder:
            first, *rest = (pdf[n - 1].render(200 / 72).to_pil().convert("L") for n in numbers)
            first.save(
                scan := Path(folder, "scan.pdf"), save_all=True, append_images=rest, dpi=(200, 200)
            )
            document = read_file(scan)
        body = json.loads(path.with_suffix(".json").read_bytes())["body"]
        wanted = [words(body[number - 1]) for number in numbers]
        found = [words(document.text[page.start : page.end]) for page in document.pages]
        missed = sum((a - b).total() for a, b in zip(wanted, found, strict=True))
        lost.append(missed / sum(each.total() for each in wanted))
        for chunk in chunk_markdown(document):
            ends = chunk.start_offset, chunk.end_offset
            pages = [1 + document.text.count("\f", 0, at) for at in ends]
            said = [chunk.metadata.get(key) for key in ("page_start", "page_end", "ocr")]
            paged.append(said == [*pages, True])
    return {"lost": max(lost), "paged": sum(paged) / len(paged)}


CHECKS: dict[str, Callable[[Path], Shares]] = {
    "parts": _parts,
    "documents": partial(_mean, "pdfs", "documents", "pdfs/documents"),
    "stripped": partial(_mean, "pdfs", "documents", "pdfs/documents", stripped=True),
    "tables": partial(_mean, "pdfs", "tables", "pdfs/tables"),
    "office": lambda shared: _judge(shared, "fidelity", "run")(shared / "office")["all"],
    "bare-manuals": partial(_mean, "recovery", "run", "manuals"),
    "bare-parts": partial(_parts, bare=True),
}


def _measure(shared: Path, check: str) -> Shares:
    logging.disable(logging.WARNING)
    if check == "scans":
        return _scans(shared)
    with mock.patch("seamcut.read.pdf.reader.recogniser", return_value="it is slow"):
        return CHECKS[check](shared)


def misses(bars: str, shares: Shares) -> Iterator[str]:
    """Yield a line for each bar that its share does not meet."""
    for name, sign, bar in map(str.split, bars.split(",")):
        if not COMPARISONS[sign](shares[name], float(bar)):
            yield f"{name} is {shares[name]:.4f}, and must be {sign} {bar}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("shared", type=Path, help="holds tools/, pdfs/, manuals/ and questions/")
    parser.add_argument("checks", nargs="*", default=[*BARS], help=f"some of: {', '.join(BARS)}")
    args = parser.parse_args()
    if unknown := set(args.checks) - set(BARS):
        parser.error(f"there is no check {', '.join(sorted(unknown))}")
    missed = []
    with ProcessPoolExecutor(2) as pool:
        results = pool.map(partial(_measure, args.shared), args.checks)
        for check, shares in zip(args.checks, results, strict=True):
            print(f"{check}:", *(f"{name} {x:.4f}" for name, x in shares.items()), flush=True)
            missed += [f"{check}: {line}" for line in misses(BARS[check], shares)]
    for line in missed:
        print(line, file=sys.stderr)
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
