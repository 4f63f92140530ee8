"""The ways of cutting that the strategies share."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from seamcut.chunk import Chunk
from seamcut.config import ChunkerConfig
from seamcut.v2.analysis import Analysis
from seamcut.v2.outline import Block

REASONS = {"code": "code_block_integrity", "table": "table_integrity", "latex": "latex_integrity"}


@dataclass
class Cutter:
    """One strategy's run over one document. `losses` names the places where text was dropped."""

    document: Analysis
    config: ChunkerConfig
    strategy: str
    losses: list[str] = field(default_factory=list)

    def fits(self, text: str) -> bool:
        return len(text) <= self.config.max_chunk_size

    def chunk(self, content: str, first: int, last: int, **keys: Any) -> Chunk:
        return Chunk(content, first, last, {"strategy": self.strategy, **keys})

    def atomic(
        self, content: str, first: int, last: int, kind: str, reason: str = "", **keys: Any
    ) -> Chunk:
        """A chunk that stays whole whatever its size."""
        chunk = self.chunk(content, first, last, content_type=kind, is_atomic=True, **keys)
        if not self.fits(content):
            chunk.metadata.update(allow_oversize=True, oversize_reason=reason or REASONS[kind])
        return chunk

    def block(self, block: Block, kind: str = "") -> Chunk:
        first, last = block.start_line, block.end_line
        return self.atomic(self.document.span(first, last), first, last, kind or block.kind)

    def pack(self, first: int, last: int) -> list[Chunk]:
        """Cut a range of lines at blank lines. Line numbers drift after the first cut."""
        text = self.document.span(first, last)
        if not text.strip():
            return []
        if self.fits(text):
            return [self.chunk(text, first, last)]
        chunks = []
        for batch in self._batches(text, first):
            if content := batch.rstrip():
                last = first + content.count("\n")
                chunks.append(self.chunk(content, first, last))
                first = last + 1
        return chunks

    def _batches(self, text: str, line: int) -> Iterator[str]:
        pieces = text.split("\n\n")
        batch: list[str] = []
        size, limit, is_open = 0, self.config.max_chunk_size, False
        for piece in pieces:
            # v2 recognises the last piece by its text, so an earlier twin loses its break too.
            is_twin = piece == pieces[-1]
            part = piece if is_twin else piece + "\n\n"
            if size + len(part) > limit:
                yield "".join(batch)
                batch, size = [], 0
            elif is_open and piece.partition("\n")[0].strip():
                self.losses.append(f"the paragraph break before line {line}")
            batch.append(part)
            size += len(part)
            is_open = is_twin and bool(piece.strip())
            line += piece.count("\n") + 2
        yield "".join(batch)

    def walk(
        self,
        blocks: Iterable[tuple[Block, Chunk | None]],
        first: int,
        last: int,
        pack: Callable[[int, int], list[Chunk]] | None = None,
    ) -> list[Chunk]:
        """Emit each block's chunk, and pack the lines between. A group's later members have none.

        Where blocks overlap, the cursor moves backwards and lines are repeated.
        """
        pack = pack or self.pack
        chunks = []
        for block, chunk in blocks:
            chunks += pack(first, block.start_line - 1)
            if chunk:
                chunks.append(chunk)
            first = (chunk or block).end_line + 1
        return chunks + pack(first, last)
