"""The headline figures as one picture: a row for each chunker, a panel for each measure."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from scripts.benchmarks.chunkers import OURS, OURS_READ, YARDSTICK
from scripts.benchmarks.faults import CUT, STRANDED
from scripts.benchmarks.indexed import CONTROL, PASSAGES
from seamcut.errors import require

_OURS_COLOUR, _OUR_MODE_COLOUR, _PEER_COLOUR, _INK = "#0b6bcb", "#8fbdea", "#b8bec6", "#2b3138"
_CONTROL_COLOUR = "#e1e4e8"


class _Panel(NamedTuple):
    title: str
    note: str
    number: str
    values: Mapping[str, float]


_MEASURES = {
    "speed 1000": ("Speed at size 1000", f"times {YARDSTICK}; higher is better", "{:.2f}"),
    CUT: ("Tables and code blocks cut", "of those that fit; lower is better", "{:.0f}"),
    STRANDED: ("Stranded headings", "lower is better", "{:.0f}"),
    "edits": ("Chunks changed by an edit", "mean; lower is better", "{:.2f}"),
}


def _bands(figures: Mapping[str, Mapping[str, float]]) -> list[list[_Panel]]:
    first = [_Panel(*about, figures[key]) for key, about in _MEASURES.items() if key in figures]
    recall: dict[str, list[_Panel]] = {}  # a band for each retriever
    for key, values in figures.items():
        measure, _, folder = key.partition(": ")
        if measure.startswith("recall"):
            panel = _Panel(folder, f"{measure}; higher is better", "{:.3f}", values)
            recall.setdefault(measure, []).append(panel)
    bands = [first, *recall.values()]
    return [band for band in bands if band]


def _colour(name: str) -> str:
    if name == CONTROL:
        return _CONTROL_COLOUR
    if name in (OURS, PASSAGES):
        return _OURS_COLOUR
    return _OUR_MODE_COLOUR if name.startswith(OURS) else _PEER_COLOUR


def _draw_panel(axes: Any, panel: _Panel, names: list[str], labelled: bool) -> None:
    # Reading the embedding text changes the speed, but not the cuts.
    values = [panel.values[name if name in panel.values else OURS] for name in names]
    bars = axes.barh(names, values, height=0.7, color=list(map(_colour, names)))
    axes.bar_label(bars, list(map(panel.number.format, values)), padding=4, color=_INK, size=10)
    axes.set_title(panel.title, loc="left", weight="bold", size=11.5, color=_INK, pad=19)
    axes.text(0, 1.025, panel.note, transform=axes.transAxes, size=9, color="#67707a")
    axes.set(xlim=(0, 1.25 * max(values) or 1), xticks=[], ylim=(len(names) - 0.5, -0.5))
    axes.tick_params(length=0, labelleft=labelled, labelsize=10.5, labelcolor=_INK)
    axes.spines[["top", "right", "bottom"]].set_visible(False)
    axes.spines["left"].set_color(_PEER_COLOUR)


def draw(figures: Mapping[str, Mapping[str, float]], path: Path) -> None:
    if not (bands := _bands(figures)):
        return
    figure = require("matplotlib.figure", "bench").Figure(
        figsize=(15, 3.3 * len(bands)), layout="constrained"
    )
    figure.get_layout_engine().set(hspace=0.04, h_pad=0.1, w_pad=0.1)
    for strip, band in zip(figure.subfigures(len(bands), squeeze=False)[:, 0], bands, strict=True):
        names = list(band[0].values)
        names = [name for name in names if name == OURS_READ or all(name in p.values for p in band)]
        for column, panel in enumerate(band):
            _draw_panel(strip.add_subplot(1, len(band), column + 1), panel, names, column == 0)
    figure.savefig(path, dpi=110, metadata={"Software": None})
