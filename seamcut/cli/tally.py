"""Count the figures of `seamcut stats`, and write their table."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from seamcut.cli.console import counted, safe_line
from seamcut.cut.seen import MARKUP
from seamcut.preview.sizes import Scale

_PERCENTILES = {"min": 0, "p10": 10, "median": 50, "p90": 90, "max": 100}
_BAR_WIDTH = 40
_LISTED = 10


class Fact(NamedTuple):
    """Hold what the figures need of a chunk."""

    size: int
    start_line: int
    end_line: int
    reason: str | None


class Tally:
    def __init__(self, scale: Scale) -> None:
        self._scale = scale
        self._sizes: Counter[int] = Counter()
        self._oversize: list[dict[str, Any]] = []
        self._crumbs: list[dict[str, Any]] = []
        self._swollen = 0

    def add(self, name: str, stream: Iterable[Fact]) -> None:
        facts = list(stream)  # A file that fails midway counts for nothing.
        self._sizes.update(fact.size for fact in facts)
        self._swollen += sum(fact.reason == MARKUP for fact in facts)
        for index, (size, start, end, reason) in enumerate(facts):
            place = {"source": name, "chunk_index": index, "start_line": start, "end_line": end}
            if size > self._scale.limit:
                self._oversize.append({**place, "size": size, "reason": reason or "unknown"})
            elif self._scale.is_crumb(size, len(facts)):
                self._crumbs.append({**place, "size": size})

    def report(self) -> dict[str, Any]:
        total = self._sizes.total()
        mean = sum(size * count for size, count in self._sizes.items()) / max(total, 1)
        sizes = {name: self._percentile(percent) for name, percent in _PERCENTILES.items()}
        return {
            "chunks": total,
            "unit": self._scale.unit,
            "limit": self._scale.limit,
            "sizes": {**sizes, "mean": round(mean, 1)},
            "histogram": self._scale.histogram(self._sizes),
            "oversize_count": len(self._oversize),
            "oversize_reasons": dict(Counter(c["reason"] for c in self._oversize).most_common()),
            "hidden_markup_count": self._swollen,
            "crumb_count": len(self._crumbs),
            "oversize": self._oversize,
            "crumbs": self._crumbs,
        }

    def _percentile(self, percent: int) -> int:
        """Return a percentile by nearest rank, so that it is the size of a real chunk."""
        rank, seen = self._sizes.total() * percent / 100, 0
        for size, count in sorted(self._sizes.items()):
            if (seen := seen + count) >= rank:
                return size
        return 0


def as_table(report: dict[str, Any], skipped_note: str) -> str:
    failed = f" ({len(report['failed']):,} more failed)" if report["failed"] else ""
    reasons = ", ".join(f"{name} {count:,}" for name, count in report["oversize_reasons"].items())
    lines = [
        f"{counted(report['chunks'], 'chunk')} from {counted(report['files'], 'file')}{failed}"
        + skipped_note,
        f"Sizes in {report['unit']}, with a limit of {report['limit']:,}",
        *_markup_note(report["hidden_markup_count"]),
        "",
        "".join(f"{name:>10}" for name in report["sizes"]),
        "".join(f"{size:>10,.0f}" for size in report["sizes"].values()),
        "",
        *_bars(report["histogram"]),
        "",
        f"Oversize: {report['oversize_count']:,}" + (f" ({reasons})" if reasons else ""),
        *_listed(sorted(report["oversize"], key=lambda chunk: -chunk["size"])),
        "",
        f"Crumbs: {report['crumb_count']:,} (under a tenth of the limit)",
        *_listed(sorted(report["crumbs"], key=lambda chunk: chunk["size"])),
    ]
    return "\n".join(safe_line(line).rstrip() for line in lines)


def _markup_note(count: int) -> Iterable[str]:
    if count:
        yield f"Over the limit only by hidden markup, and sized without it: {count:,}"


def _bars(histogram: list[dict[str, int]]) -> Iterable[str]:
    tallest = max(1, *(row["count"] for row in histogram))
    for row in histogram:
        bar = "#" * -(-_BAR_WIDTH * row["count"] // tallest)
        yield f"{row['from']:>10,} to {row['to']:<9,}{row['count']:>7,}  {bar}"


def _listed(chunks: list[dict[str, Any]]) -> Iterable[str]:
    for chunk in chunks[:_LISTED]:
        place = f"{chunk['source']}:{chunk['start_line']}-{chunk['end_line']}"
        yield f"{chunk['size']:>10,}  {place}  {chunk.get('reason', '')}"
    if len(chunks) > _LISTED:
        yield f"{'':>10}  and {len(chunks) - _LISTED:,} more; --format json lists them all"
