"""The speed of each format that is not Markdown, and how its time grows."""

from __future__ import annotations

import json
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import yaml

from scripts.benchmarks.chunkers import seamcut_chunker
from scripts.benchmarks.inputs import MEGABYTE, SIZE, Inputs
from scripts.benchmarks.report import Report, table
from scripts.benchmarks.timing import best_seconds

_VARIETY = 200  # How many different records a sample goes round.


class Sample(NamedTuple):
    """A file of any length: an opening, records with `between` between them, and an ending."""

    name: str
    record: Callable[[int], str]
    opening: str = ""
    between: str = ""
    ending: str = ""

    def text(self, length: int) -> str:
        records = self.between.join(map(self.record, range(_VARIETY)))
        body = self.between.join([records] * max(round(length / len(records)), 1))
        return self.opening + body + self.ending


def _walk(n: int) -> dict[str, Any]:
    summary = f"Flat and shaded for {n} minutes. It suits prams, and ends at the café."
    return {"name": f"Walk {n}", "summary": summary, "tags": ["easy", "dry"], "km": {"out": n}}


def _section(n: int) -> str:
    words = f'The <a href="/wiki/Pump_{n}">pump</a> is <b>checked</b> on day {n} &amp; cleaned. '
    return f"<h2>Day {n}</h2>\n<p>{words * 6}</p>\n<ul><li>Drain it.</li><li>Dry it.</li></ul>\n"


def _cue(n: int) -> str:
    timing = f"00:{n // 60:02}:{n % 60:02}.000 --> 00:{n // 60:02}:{n % 60:02}.900"
    return f"{n}\n{timing}\n<v Guest {n // 9 % 2}>The pump ships in week {n}{'.' * (n % 2)}</v>\n\n"


_compact = partial(json.dumps, separators=(",", ":"))

SAMPLES = {
    "CSV": Sample(
        "a.csv", lambda n: f'Walk {n},{n},"Flat, and shaded",dry\n', "name,km,notes,state\n"
    ),
    "CSV, 60 columns": Sample(
        "a.csv",
        lambda n: ",".join(str(n * column) for column in range(60)) + "\n",
        opening=",".join(f"Reading of gauge {column}" for column in range(60)) + "\n",
    ),
    "JSON": Sample("a.json", lambda n: json.dumps(_walk(n), indent=2), "[", ",\n", "]"),
    "JSON, minified": Sample("a.json", lambda n: _compact(_walk(n)), "[", ",", "]"),
    "JSON Lines": Sample("a.jsonl", lambda n: json.dumps(_walk(n)) + "\n"),
    "YAML": Sample("a.yaml", lambda n: yaml.safe_dump([_walk(n)])),
    "HTML": Sample("a.html", _section, "<!doctype html><title>Pumps</title>"),
    "HTML, one table": Sample(
        "a.html",
        lambda n: f"<tr><td>Walk {n}</td><td>{n} km</td><td>From the lock gate</td></tr>\n",
        opening="<table><tr><th>Name</th><th>Length</th><th>Start</th></tr>\n",
        ending="</table>",
    ),
    "WebVTT": Sample("a.vtt", _cue, "WEBVTT\n\n"),
}


def _measured(sample: Sample, inputs: Inputs) -> tuple[float, float]:
    """Seconds for a megabyte, and how many times as long ten times the text takes."""
    chunker = seamcut_chunker(SIZE, max_block_size=4 * SIZE)  # As in Dify and on the command line.
    one = sample.text(inputs.unit)
    texts = {"one": one, "ten": sample.text(10 * len(one))}
    jobs = {key: partial(chunker.chunk, text, name=sample.name) for key, text in texts.items()}
    seconds = best_seconds(jobs, inputs.rounds)
    return seconds["one"] * MEGABYTE / len(one.encode()), seconds["ten"] / seconds["one"]


def run(inputs: Inputs) -> Report:
    measured = {label: _measured(sample, inputs) for label, sample in SAMPLES.items()}
    rows = [[label, f"{time:.2f}", f"{growth:.1f}"] for label, (time, growth) in measured.items()]
    return Report(table(["format", "s a MB", "ten times the text, times as long"], rows))
