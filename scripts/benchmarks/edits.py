"""How many chunks must be embedded again after one sentence is added to a document."""

from __future__ import annotations

import math
import random
from functools import cache
from itertools import accumulate
from statistics import fmean

from scripts.benchmarks.chunkers import OURS, OURS_READ, Peers, Split, ours, ours_read
from scripts.benchmarks.inputs import SIZE, Inputs
from scripts.benchmarks.referee import top_level
from scripts.benchmarks.report import Report, paragraphs, table

_TRIALS = 100
_LONG = 15_000  # bytes: enough chunks follow the edit for a shift to show
_SENTENCE = (  # 120 characters
    " A later editor put this one sentence at the end of the paragraph,"
    " and then left all the rest of the text exactly as is."
)
_CLOSERS = ".!?:。！？："  # They tell prose from a formula, an image or a directive.


def _paragraph_ends(text: str) -> list[int]:
    """Where prose paragraphs end, in the first quarter of the text."""
    line_starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    ends = [line_starts[block.last] - 1 for block in top_level(text, "paragraph")]
    return [at for at in ends if at <= len(text) // 4 and text[at - 1] in _CLOSERS]


def _new_chunks(split: Split, edits: list[tuple[str, int]]) -> list[int]:
    before = cache(lambda text: set(split(text)))
    pairs = ((before(text), set(split(text[:at] + _SENTENCE + text[at:]))) for text, at in edits)
    return sorted(len(new - old) for old, new in pairs if old and new)


def run(inputs: Inputs) -> Report:
    editable = [(text, ends) for text in inputs.texts if (ends := _paragraph_ends(text))]
    editable = [pair for pair in editable if len(pair[0].encode()) > _LONG] or editable
    if not editable:
        return Report("Not measured: no document has a paragraph that ends in its first quarter.")
    chance, edits = random.Random(0), []
    for _ in range(_TRIALS):
        text, ends = chance.choice(editable)
        edits.append((text, chance.choice(ends)))

    rivals = Peers(inputs.skip)
    builders = {OURS: ours, OURS_READ: ours_read, **rivals}
    counts = {name: _new_chunks(build(SIZE), edits) for name, build in builders.items()}
    counts = {name: values for name, values in counts.items() if values}
    mean = {name: fmean(values) for name, values in counts.items()}
    rows = [
        [name, f"{mean[name]:.2f}", values[math.ceil(0.95 * len(values)) - 1], values[-1]]
        for name, values in counts.items()
    ]
    intro = f"{_TRIALS} edits to {len(editable)} documents, at size {SIZE}."
    header = ["chunker", "mean", "95th percentile", "most"]
    report = Report(
        paragraphs(intro, table(header, rows), rivals.failures("are left out of its row"))
    )
    report.figures["edits"] = mean
    if steadier := [name for name in rivals if mean.get(name, math.inf) < mean[OURS]]:
        report.losses.append(f"Fewer chunks changed by an edit: {', '.join(steadier)}.")
    return report
