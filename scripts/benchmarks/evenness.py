"""Even sizes and whole words on prose, and the share of headings that seamcut finds."""

from __future__ import annotations

from collections.abc import Iterator
from statistics import pstdev

from scripts.benchmarks.inputs import Inputs, size_label
from scripts.benchmarks.referee import top_level
from scripts.benchmarks.report import Report, paragraphs, table
from seamcut import ChunkerConfig, analyze_markdown, chunk_markdown

_LONGEST_WORD = 40  # A longer run is a URL, or a script that has no spaces.


def _prose(texts: list[str]) -> Iterator[str]:
    for text in texts:
        lines = text.split("\n")
        for block in top_level(text, "paragraph"):
            words = " ".join(lines[block.first : block.last]).split()
            sentence = words and words[0][0].isalpha() and words[-1][-1] in ".!?"
            if sentence and max(map(len, words)) <= _LONGEST_WORD:
                yield " ".join(words)


def _measure(prose: str, strategy: str) -> tuple[float, float, int, int]:
    """Standard deviation and worst miss as shares of the target; cut words; empty chunks."""
    config = ChunkerConfig.for_strategy(strategy)
    chunks, aim = chunk_markdown(prose, config), config.target_chunk_size or config.max_chunk_size
    sizes = [chunk.size for chunk in chunks]
    cuts = {at for chunk in chunks for at in (chunk.start_offset, chunk.end_offset) if at}
    return (
        pstdev(sizes) / aim,
        max((abs(size - aim) for size in sizes[:-1]), default=0) / aim,
        sum(at < len(prose) and prose[at - 1 : at + 1].isalnum() for at in cuts),
        sum(not chunk.content.strip() for chunk in chunks),
    )


def _headings_found(texts: list[str]) -> tuple[int, int]:
    found = total = 0
    for text in texts:
        lines = {header.line for header in analyze_markdown(text).headers}
        expected = [block.first + 1 for block in top_level(text, "heading")]
        found, total = found + len(lines.intersection(expected)), total + len(expected)
    return found, total


def run(inputs: Inputs) -> Report:
    if not (prose := "\n\n".join(_prose(inputs.texts))):
        return Report("Not measured: the documents have no prose with spaces between words.")
    results = {strategy: _measure(prose, strategy) for strategy in ("fixed_size", "paragraph")}
    rows = [[f"`{name}`", f"{r[0]:.1%}", f"{r[1]:.1%}", *r[2:]] for name, r in results.items()]
    header = ["strategy", "standard deviation", "furthest from target", "words cut", "empty chunks"]
    found, total = _headings_found(inputs.texts)
    intro = f"{size_label(len(prose.encode()))} of prose."
    headings = f"Headings found: {found:,} of {total:,}."
    return Report(paragraphs(intro, table(header, rows), headings))
