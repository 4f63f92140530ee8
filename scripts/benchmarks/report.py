"""What a part hands back, and the Markdown that it is written in."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field


@dataclass
class Report:
    text: str
    losses: list[str] = field(default_factory=list)  # a sentence for each peer's win
    figures: dict[str, dict[str, float]] = field(default_factory=dict)  # a measure, by chunker


def table(header: Sequence[str], rows: Iterable[Sequence[object]], numbers: bool = True) -> str:
    rule = ["---", *["---:" if numbers else "---"] * (len(header) - 1)]
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in (header, rule, *rows))


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))
