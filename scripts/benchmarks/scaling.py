"""How seamcut's time and allocations grow with a document."""

from __future__ import annotations

import tracemalloc
from functools import partial

from scripts.benchmarks.chunkers import seamcut_chunker
from scripts.benchmarks.inputs import MEGABYTE, SIZE, Inputs, size_label
from scripts.benchmarks.report import Report, table
from scripts.benchmarks.timing import best_seconds
from seamcut import ChunkerConfig, MarkdownChunker


def _allocated_megabytes(chunker: MarkdownChunker, text: str) -> float:
    tracemalloc.start()
    try:
        chunker.chunk(text)
        return tracemalloc.get_traced_memory()[1] / MEGABYTE
    finally:
        tracemalloc.stop()


def run(inputs: Inputs) -> Report:
    one, ten = size_label(inputs.unit), size_label(10 * inputs.unit)
    texts = {one: inputs.unit_document, ten: inputs.unit_document * 10}
    chunkers = {
        "library defaults (size 4096, overlap 200)": MarkdownChunker(ChunkerConfig()),
        f"size {SIZE}, no overlap": seamcut_chunker(SIZE),
    }
    measured = {}
    for name, chunker in chunkers.items():
        jobs = {label: partial(chunker.chunk, text) for label, text in texts.items()}
        seconds = best_seconds(jobs, inputs.rounds)
        allocated = _allocated_megabytes(chunker, texts[ten])
        measured[name] = (seconds[one] * 1000, seconds[ten] / seconds[one], allocated)

    header = ["settings", f"{one}, ms", f"{ten}, times as long", f"{ten}, peak MB allocated"]
    rows = [[name, *(f"{value:.1f}" for value in values)] for name, values in measured.items()]
    return Report(table(header, rows))
