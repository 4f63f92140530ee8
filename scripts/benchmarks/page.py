"""Keep a Markdown page's tables up to date, one part at a time.

The page has a pair of marks for each part, `<!-- speed -->` and `<!-- /speed -->`, and for the
summaries `losses` and `machine`. What the summaries and the plot need from the parts
that were not run again is kept in benchmark.json, beside the page.
"""

from __future__ import annotations

import json
import os
import platform
import re
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from pathlib import Path

from scripts.benchmarks.report import Report

_PACKAGES = ("semantic-text-splitter", "langchain-text-splitters", "chonkie", "chunkana")


def _machine() -> str:
    info = Path("/proc/cpuinfo")
    named = re.search(r"^model name\s*: (.+)", info.read_text() if info.exists() else "", re.M)
    versions = ", ".join(f"{package} {version(package)}" for package in _PACKAGES)
    return (
        f"{named[1] if named else platform.machine()}, {os.cpu_count()} cores, "
        f"{platform.system()}, Python {platform.python_version()}; {versions}."
    )


def summaries(reports: Mapping[str, Report]) -> dict[str, str]:
    losses = [f"- {loss}" for report in reports.values() for loss in report.losses]
    return {
        "losses": "\n".join(losses) or "No peer is ahead in these parts.",
        "machine": _machine(),
    }


def _filled(page: str, name: str, body: str) -> str:
    opener, closer = f"<!-- {name} -->", f"<!-- /{name} -->"
    head, found, rest = page.partition(opener)
    if not found:
        head, rest = f"{page}\n## {name.capitalize()}\n\n", f"{closer}\n"
    if closer not in rest:
        raise ValueError(f"the page has {opener} but no {closer}")
    return f"{head}{opener}\n{body}\n\n{closer}{rest.partition(closer)[2]}"


def update(path: Path, part: str, report: Report, order: Sequence[str]) -> None:
    """Write one part, and redo the summaries and the plot. Missing marks are added at the end."""
    from scripts.benchmarks.plot import draw

    store = path.with_name("benchmark.json")
    kept = json.loads(store.read_bytes()) if store.exists() else {}
    kept[part] = {key: value for key, value in vars(report).items() if key != "text"}
    reports = {name: Report("", **kept[name]) for name in order if name in kept}
    page = path.read_text(encoding="utf-8") if path.exists() else "# Benchmarks\n"
    for name, body in (summaries(reports) | {part: report.text}).items():
        page = _filled(page, name, body)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(page, encoding="utf-8")
    store.write_text(json.dumps(kept, indent=1) + "\n", encoding="utf-8")
    figures = {key: value for each in reports.values() for key, value in each.figures.items()}
    draw(figures, path.with_name("benchmark.png"))
