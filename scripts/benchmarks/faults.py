"""Structural faults: text lost or altered, blocks cut, headings stranded, odd sizes."""

from __future__ import annotations

from collections import Counter
from functools import partial
from itertools import accumulate, pairwise

from scripts.benchmarks.chunkers import OURS, Builder, Peers, ours
from scripts.benchmarks.inputs import SIZE, Inputs
from scripts.benchmarks.placing import squeeze, squeezed_spans
from scripts.benchmarks.referee import blocks, top_level
from scripts.benchmarks.report import Report, paragraphs, table

LOST, ALTERED, CUT = "characters lost", "chunks altered", "blocks cut"
STRANDED, CRUMBS, OVER = "stranded headings", "crumbs", "chunks over size"
_KINDS = (LOST, ALTERED, CUT, STRANDED, CRUMBS, OVER)


def count_faults(text: str, chunks: list[str], size: int) -> Counter[str]:
    lines, flat = text.split("\n"), squeeze(text)
    flat_at = [0, *accumulate(len(squeeze(line)) for line in lines)]
    text_at = [0, *accumulate(len(line) + 1 for line in lines)]
    spans = [span for span in squeezed_spans(flat, chunks) if span]
    # A chunk that is no single run of the source gets credit for every line or block it holds.
    rebuilt = [body for body in map(squeeze, chunks) if body not in flat]
    exact = [s for s in squeezed_spans(flat, (c for c in chunks if squeeze(c) in flat)) if s]

    def in_rebuilt(start: int, end: int) -> bool:
        return any(flat[start:end] in body for body in rebuilt)

    covered = bytearray(len(flat))
    for start, end in exact:
        covered[start:end] = b"\1" * (end - start)
    fitting = [
        (flat_at[first], flat_at[last])
        for kind, first, last, _ in blocks(text)
        if kind in ("fence", "table") and text_at[last] - text_at[first] <= size
    ]
    heading_ends = {flat_at[block.last] for block in top_level(text, "heading")} - {len(flat)}
    counts = {
        "chunks": len(chunks),
        LOST: sum(covered.count(0, a, b) for a, b in pairwise(flat_at) if not in_rebuilt(a, b)),
        ALTERED: sum(chunk not in text for chunk in chunks),
        CUT: sum(
            not (any(start <= a and b <= end for start, end in exact) or in_rebuilt(a, b))
            for a, b in fitting
        ),
        STRANDED: sum(end in heading_ends for _, end in spans),
        CRUMBS: sum(len(chunk) < size / 10 for chunk in chunks) if len(chunks) > 1 else 0,
        OVER: sum(len(chunk) > size for chunk in chunks),
    }
    return Counter(counts)


def run(inputs: Inputs) -> Report:
    rivals = Peers(inputs.skip)
    builders: dict[str, Builder] = {
        OURS: ours,
        "seamcut, hard limit": partial(ours, hard_limit=True),
        **rivals,
    }
    totals: dict[str, Counter[str]] = {}
    for name, build in builders.items():
        split = build(SIZE)
        totals[name] = Counter()
        for text in inputs.texts:
            if (chunks := split(text)) or not rivals.failed(name, text):
                totals[name] += count_faults(text, chunks, SIZE)

    columns = ("chunks", *_KINDS)
    rows = [[name, *(f"{total[kind]:,}" for kind in columns)] for name, total in totals.items()]
    intro = f"{inputs.described}, at size {SIZE}."
    report = Report(
        paragraphs(
            intro, table(["chunker", *columns], rows), rivals.failures("are left out of its row")
        )
    )
    for kind in _KINDS:
        report.figures[kind] = {name: total[kind] for name, total in totals.items()}
        if better := [name for name in rivals if totals[name][kind] < totals[OURS][kind]]:
            report.losses.append(f"Fewer {kind}: {', '.join(better)}.")
    return report
