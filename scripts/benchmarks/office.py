"""Time office files, books and mail to chunks, beside markitdown, and see how the time grows."""

from __future__ import annotations

from functools import partial
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.benchmarks.chunkers import ours_from_file
from scripts.benchmarks.inputs import SIZE, Inputs
from scripts.benchmarks.office_files import WRITERS
from scripts.benchmarks.pdfs import PEERS, Read
from scripts.benchmarks.report import Report, paragraphs, table
from scripts.benchmarks.timing import best_seconds

PEER = "markitdown"
_SECTIONS = 60
_NOT_OFFICE = (".txt", ".json", ".md")
# It refuses the other formats, or gives them back as they are written.
_READ_BY_PEER = (".docx", ".pptx", ".xlsx", ".xls", ".epub", ".msg")


def _seconds(readers: dict[str, Read], path: Path, rounds: int) -> dict[str, float]:
    """Return the time of each reader that knows the file's format."""
    able = (name for name in readers if name != PEER or path.suffix in _READ_BY_PEER)
    return best_seconds({name: partial(readers[name], path) for name in able}, rounds)


def _ratio(spent: dict[str, float]) -> str:
    return f"{spent[PEER] / spent['ours']:.1f}" if PEER in spent else ""


def _generated(readers: dict[str, Read], inputs: Inputs) -> str:
    rows, count = [], max(round(_SECTIONS * inputs.scale), 1)
    with TemporaryDirectory() as folder:
        for extension, write in WRITERS.items():
            paths = [Path(folder, f"{size}.{extension}") for size in (count, 10 * count)]
            for path in paths:
                write(path, int(path.stem))
            _seconds(readers, paths[0], 1)  # A first call may import a library.
            one, ten = (_seconds(readers, path, inputs.rounds) for path in paths)
            growth = f"{ten['ours'] / one['ours']:.1f}"
            rows.append(
                [extension.upper(), f"{1000 * one['ours']:.0f}", _ratio(one), growth, _ratio(ten)]
            )
    faster = f"times as fast as {PEER}"
    return table(["format", "ms", faster, "ten times the size, times as long", faster], rows)


def _real(readers: dict[str, Read], folder: Path, rounds: int) -> str:
    paths = sorted(p for p in folder.iterdir() if p.is_file() and p.suffix not in _NOT_OFFICE)
    each = [_seconds(readers, path, min(rounds, 2)) for path in paths]
    said = f"{len(paths)} real files take {sum(spent['ours'] for spent in each):.1f} s."
    if not (both := [spent for spent in each if PEER in spent]):
        return said
    total = {name: sum(spent[name] for spent in both) for name in readers}
    return f"{said} On the {len(both)} that {PEER} reads, seamcut is {_ratio(total)} times as fast."


def run(inputs: Inputs) -> Report:
    readers: dict[str, Read] = {"ours": ours_from_file(SIZE)}
    if find_spec(PEER):
        readers[PEER] = PEERS[PEER]()
    generated = _generated(readers, inputs)
    real = _real(readers, inputs.office, inputs.rounds) if inputs.office else ""
    return Report(paragraphs(generated, real, f"{PEER} is not installed." * (PEER not in readers)))
