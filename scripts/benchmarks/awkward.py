"""Documents that are made to be slow, and every way into the engine."""

from __future__ import annotations

from collections.abc import Callable, Mapping

import seamcut
from scripts.benchmarks.chunkers import Split, ours_read, seamcut_chunker
from scripts.benchmarks.inputs import MEGABYTE, SIZE, Inputs
from scripts.benchmarks.report import Report, paragraphs, table
from scripts.benchmarks.shapes import time_and_growth
from seamcut.shapes.strings import cut_strings

Shape = Callable[[int], str]  # From a length to a text of about that length.


def _filled(*parts: str) -> Shape:
    """Every second part is repeated, and these share the length equally."""

    def build(length: int) -> str:
        share = length // (len(parts) // 2)
        return "".join(p * (share // len(p)) if n % 2 else p for n, p in enumerate(parts))

    return build


def _wide_table(length: int) -> str:
    columns = length // 24 + 1
    return "|" + " name |" * columns + "\n|" + "-|" * columns + ("\n|" + " 42 |" * columns) * 3


_OPENING = "".join(f"{'  ' * depth}<Tab>\n" for depth in range(40))
_CLOSING = "".join(f"{'  ' * depth}</Tab>\n" for depth in reversed(range(40)))

SHAPES: dict[str, Shape] = {
    "image_in_header": _filled(
        "| ![](data:image/png;base64,", "iVBORw0K", ") | Week |\n|-|-|\n", "| Leek | 9 |\n"
    ),
    "long_header": _filled("| ", "a long name ", "| Week |\n|-|-|\n", "| Leek | 9 |\n"),
    "wide_table": _wide_table,
    "long_fence_opener": _filled("```python ", "title ", "\n", "x = 1\n", "```"),
    "brackets_in_headings": _filled("", f"## {'[' * 200}\n\nText.\n\n"),
    "open_links_in_headings": _filled("", f"## {'[a](![' * 300}\n\nText.\n\n"),
    "links_in_headings": _filled("", "## [*a*](b) and ![c](d) &amp; <i>e</i>\n\nText.\n\n"),
    "marks_in_headings": _filled("", f"## {'_a *b `` <c ~~' * 130}\n\nText.\n\n"),
    "nested_components": _filled("", "<Tab title='a'>\n", "", "</Tab>\n"),
    "indented_components": _filled("", f"{_OPENING}{' ' * 80}Text.\n{_CLOSING}"),
    "components_in_lists": _filled("", "- <Tab>\n    <Tab>\n      Text.\n    </Tab>\n  </Tab>\n"),
    "comments_among_code": _filled("", "Use `a` <!-- b --> and ``c. "),
}


def entry_points() -> dict[str, Split]:
    """Each reads all that its callers would."""
    chunker = seamcut_chunker(SIZE)

    def parents(text: str) -> list[str]:
        return [s for p in seamcut.chunk_parent_child(text) for s in p.to_dict()["child_contents"]]

    return {
        "chunks": ours_read(SIZE),
        "hard limit": ours_read(SIZE, hard_limit=True),
        "stream": lambda t: [c.text_for_embedding for c in seamcut.iter_chunks(t, chunker.config)],
        "Dify's strings": lambda text: [p.text for p in cut_strings(text, chunker.config)],
        "parent-child": parents,
        "Q&A": lambda text: [pair.question for pair in seamcut.chunk_qa(text)],
        "hierarchy": lambda text: [c.content for c in chunker.chunk_hierarchical(text).chunks],
        "analysis": lambda text: [h.text for h in seamcut.analyze_markdown(text).headers],
    }


def _worst(figures: Mapping[str, tuple[float, float]]) -> list[tuple[str, float]]:
    """The case that is slowest and the one that grows most steeply, each with its figure."""
    return [max(((k, v[n]) for k, v in figures.items()), key=lambda item: item[1]) for n in (0, 1)]


def run(inputs: Inputs) -> Report:
    """The smaller input is long enough for a stream to take several rounds."""
    rows, ways = [], entry_points()
    for shape, build in SHAPES.items():
        one, ten, found = build(inputs.unit // 4), build(10 * inputs.unit // 4), {}
        for way, split in ways.items():
            time, growth = time_and_growth(split, one, ten, inputs.rounds)
            found[way] = time * growth * MEGABYTE / len(ten), growth
        (slowest, time), (steepest, growth) = _worst(found)
        rows.append([f"`{shape}`", f"{time:.2f}", slowest, f"{growth:.1f}", steepest])
    header = [
        "shape",
        "most seconds a megabyte",
        "through",
        "steepest growth",
        "through",
    ]
    sizes = f"{inputs.unit // 4:,} characters and ten times as many"
    intro = f"{sizes}, through each of: {', '.join(ways)}."
    return Report(paragraphs(intro, table(header, rows)))
