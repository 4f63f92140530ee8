"""Ask a question, and see the chunks that a retriever finds. It is for trying settings: each run
reads and indexes the documents anew."""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from seamcut.chunk import Chunk
from seamcut.cli.batch import Batch, add_inputs
from seamcut.cli.console import counted, is_console, positive, safe, safe_json, safe_line, say
from seamcut.cli.output import add_output, is_terminal, open_output
from seamcut.cli.passages import PassageCutter, document_for_dify, passage_cutter
from seamcut.cli.settings import add_retriever, add_settings, search_settings
from seamcut.cli.source import Source, label_of
from seamcut.describe.context import page_note
from seamcut.errors import require
from seamcut.shapes.render import json_line

if TYPE_CHECKING:
    from seamcut.search.retrievers import Retriever


class Entry(NamedTuple):
    """Hold the chunk that a hit returns, and the strings by which it is found."""

    source: str
    chunk: Chunk
    keys: list[str]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("question", metavar="QUESTION", help="in quotes")
    add_inputs(parser)
    add_output(parser)
    parser.add_argument("--format", choices=["jsonl", "text"])
    group = parser.add_argument_group("how to search")
    add = group.add_argument
    add("-n", "--top", type=positive, default=5, metavar="N", help="chunks to show (default: 5)")
    add("--passages", action="store_true", help="search the passages that push would index")
    add("--child-size", type=positive, metavar="N", help="(default: a quarter of a passage)")
    add_retriever(group)
    add_settings(parser, without=("model",))


def run(args: argparse.Namespace) -> int:
    if not args.question.strip():
        raise ValueError("the question is blank")
    given, settings = search_settings(args)
    settings.chunker.chunk("a", title=args.title)  # A bad setting is one error, not one a file.
    if args.child_size and not args.passages:
        raise ValueError("--child-size is used only with --passages")
    work = partial(_passages, passage_cutter(given, args.child_size)) if args.passages else _chunks
    retriever = _retriever(args.model, args.cache)
    from seamcut.search.ranking import rankings

    batch: Batch[Entry] = Batch(args, settings)
    entries: list[Entry] = []
    with open_output(args, settings, batch.inputs) as file:
        batch.run(work, lambda _, found: entries.extend([*found]))
        if not batch.done:
            raise ValueError(f"no document could be read{batch.skipped_note()}")
        (ranking,) = rankings([entry.keys for entry in entries], [args.question], retriever)
        hits = [hit for hit in islice(ranking, args.top) if hit[1] > 0 or args.model]
        is_text = (args.format or ("text" if is_terminal(args.output) else "jsonl")) == "text"
        for rank, (index, score) in enumerate(hits, 1):
            record = (_readable if is_text else _record)(rank, score, entries[index])
            file.write(safe_json(record) if is_console(file) else record)
    if not args.quiet and (batch.skipped or not hits):
        searched = f"{counted(len(entries), 'chunk')} of {counted(batch.done, 'file')}"
        say(f"{'searched' if hits else 'no match in'} {searched}{batch.skipped_note()}")
    return batch.status


def _retriever(model: str | None, cache: str | None) -> Retriever:
    """Load the retriever before any file is read. A model needs the larger extra."""
    if model:
        from seamcut.search.embedder import load_embedder
        from seamcut.search.retrievers import dense

        return dense(load_embedder(model, cache))
    require("bm25s", "search")
    from seamcut.search.retrievers import bm25

    return bm25


def _chunks(source: Source) -> Iterator[Entry]:
    seen = (chunk for chunk in source.chunks() if chunk.text_for_embedding)
    return (Entry(source.name, chunk, [chunk.text_for_embedding]) for chunk in seen)


def _passages(cut: PassageCutter, source: Source) -> Iterator[Entry]:
    for parent, children in cut(document_for_dify(source)):
        yield Entry(source.name, parent, [child.text_for_embedding for child in children])


def _record(rank: int, score: float, hit: Entry) -> bytes:
    found = {"rank": rank, "score": round(score, 4), "source": hit.source}
    return json_line(found | hit.chunk.to_dict())


def _readable(rank: int, score: float, hit: Entry) -> bytes:
    chunk, metadata = hit.chunk, hit.chunk.metadata
    name = label_of(hit.source)
    place = f"{name}:{chunk.start_line}-{chunk.end_line}"
    if first := metadata.get("page_start"):
        place = f"{name}, {page_note(first, metadata.get('page_end') or first).lower()}"
    line = safe_line(f"── {rank} · {place} · score {score:.2f}")
    return f"{line}\n{safe(chunk.text_for_embedding)}\n\n".encode()  # It begins with the headings.
