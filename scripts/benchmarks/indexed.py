"""The rows of the retrieval table: what each chunker has searched, and what it returns."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import partial

from scripts.benchmarks.chunkers import OURS, Builder
from scripts.benchmarks.placing import placed
from seamcut import chunk_parent_child
from seamcut.errors import require
from seamcut.tune.candidates import PASSAGE, Candidate, returned
from seamcut.tune.score import Cutter, Passage

Row = Callable[[int], Cutter]  # from a size

GENERAL, PASSAGES, SECTIONS = (f"{OURS}, {kind}" for kind in ("general", "passages", "sections"))
NESTED_PEER = "LangChain parent-child"
CONTROL = "control: flat peer with title"

_TITLE = re.compile(r"\s*# +(.+)")
_TAG_OR_ESCAPE = re.compile(r"<[^<>]*>|\\")


def _sections(text: str) -> Iterator[Passage]:
    return returned(chunk_parent_child(text), text)


OUR_ROWS: dict[str, Row] = {
    GENERAL: lambda size: Candidate("auto", size, {"hard_limit": True}).cutter(),
    PASSAGES: lambda size: Candidate(PASSAGE, size).cutter(),
    SECTIONS: lambda _: _sections,
}


def flat(build: Builder, size: int) -> Cutter:
    split = build(size)
    return lambda text: placed(text, split(text))


def langchain_nested(size: int) -> Cutter:
    """Parents and children as `ParentDocumentRetriever` makes them, given Markdown splitters."""
    library = require("langchain_text_splitters", "bench")
    splitter = partial(library.MarkdownTextSplitter, chunk_overlap=0)
    parents, children = (splitter(chunk_size=n).split_text for n in (size, max(size // 4, 1)))
    return lambda text: [
        parent._replace(children=children(parent.text)) for parent in placed(text, parents(text))
    ]


def with_title(row: Row, size: int) -> Cutter:
    """Put the `# Title` that opens a document above each chunk but the one that holds it."""
    cut = row(size)

    def titled(text: str) -> Iterator[Passage]:
        heading = _TITLE.match(text)
        for passage in cut(text):
            if heading and passage.start >= heading.end():
                title = _TAG_OR_ESCAPE.sub("", heading[1]).strip()
                yield passage._replace(text=f"{title}\n{passage.text}")
            else:
                yield passage

    return titled
