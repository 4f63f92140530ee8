"""Speed on the documents as they are."""

from __future__ import annotations

import re
from functools import partial

from scripts.benchmarks.chunkers import (
    OURS,
    OURS_READ,
    YARDSTICK,
    Builder,
    Peers,
    ours,
    ours_read,
    split_all,
)
from scripts.benchmarks.inputs import MEGABYTE, SIZE, Inputs
from scripts.benchmarks.report import Report, paragraphs, table
from scripts.benchmarks.timing import best_seconds
from seamcut import chunk_parent_child

_SIZES = (SIZE, 4096)

_LETTER = re.compile(r"[^\W\d_]")
# A language, its letters, and their least share of a document's. Code and names are in Latin
# letters, and one Han letter says as much as several others.
_SCRIPTS = (("Chinese", re.compile("[一-鿿]"), 0.1), ("Russian", re.compile("[Ѐ-ӿ]"), 0.2))


def language_of(text: str) -> str:
    """By its script alone, so any text in Latin letters counts as English."""
    letters = len(_LETTER.findall(text))
    fitting = (name for name, own, share in _SCRIPTS if len(own.findall(text)) > share * letters)
    return next(fitting, "English")


def _by_language(inputs: Inputs, builders: dict[str, Builder]) -> str:
    groups: dict[str, list[str]] = {}
    for text in inputs.texts:
        groups.setdefault(language_of(text), []).append(text)
    splits = {name: builders[name](SIZE) for name in (OURS_READ, YARDSTICK)}
    rows = []
    for language, texts in sorted(groups.items()):
        jobs = {name: partial(split_all, split, texts) for name, split in splits.items()}
        seconds = best_seconds(jobs, inputs.rounds)
        megabytes = sum(len(text.encode()) for text in texts) / MEGABYTE
        speeds = [f"{megabytes / seconds[name]:.1f}" for name in splits]
        ratio = seconds[YARDSTICK] / seconds[OURS_READ]
        rows.append([language, str(len(texts)), f"{megabytes:.2f}", *speeds, f"{ratio:.2f}"])
    header = ["language", "documents", "MB", "MB/s", f"{YARDSTICK}: MB/s", f"times {YARDSTICK}"]
    intro = f"By language, at size {SIZE} with the embedding text read."
    return paragraphs(intro, table(header, rows))


def _passages(text: str) -> list[str]:
    families = (
        family.to_dict() for family in chunk_parent_child(text, SIZE, parent_mode="passage")
    )
    return [child for family in families for child in family["child_contents"]]


def _by_job(inputs: Inputs) -> str:
    """Compare our slower jobs with our own flat chunks."""
    flat = "Markdown to chunks"
    given = {
        flat: (ours_read(SIZE), inputs.texts),
        "Markdown to passages": (_passages, inputs.texts),
        "bare text to chunks": (ours_read(SIZE), inputs.bare_texts),
    }
    jobs = {name: partial(split_all, *job) for name, job in given.items() if job[1]}
    speeds = {
        name: sum(len(text.encode()) for text in given[name][1]) / MEGABYTE / seconds
        for name, seconds in best_seconds(jobs, inputs.rounds).items()
    }
    rows = [[name, f"{speed:.1f}", f"{speed / speeds[flat]:.2f}"] for name, speed in speeds.items()]
    return paragraphs("By job, likewise.", table(["job", "MB/s", "times the first"], rows))


def run(inputs: Inputs) -> Report:
    rivals = Peers(inputs.skip)
    builders: dict[str, Builder] = {
        OURS: ours,
        OURS_READ: ours_read,
        "seamcut, overlap 200": partial(ours, overlap_size=200),
        **rivals,
    }
    report, megabytes = Report(""), inputs.total_bytes / MEGABYTE
    header, rows = ["chunker"], {name: [name] for name in builders}
    for size in _SIZES:
        jobs = {name: partial(split_all, b(size), inputs.texts) for name, b in builders.items()}
        seconds = best_seconds(jobs, inputs.rounds)
        ratio = {name: seconds[YARDSTICK] / spent for name, spent in seconds.items()}
        header += [f"size {size}: MB/s", f"times {YARDSTICK}"]
        for name, row in rows.items():
            row += [f"{megabytes / seconds[name]:.1f}", f"{ratio[name]:.2f}"]
        report.figures[f"speed {size}"] = ratio
        paid = ratio[OURS_READ]
        if faster := [
            f"{name} ({ratio[name] / paid:.1f} times)" for name in rivals if ratio[name] > paid
        ]:
            report.losses.append(f"Faster at size {size}: {', '.join(faster)}.")
    report.text = paragraphs(
        f"{inputs.described}.",
        table(header, rows.values()),
        _by_language(inputs, builders),
        _by_job(inputs),
        rivals.failures(),
    )
    return report
