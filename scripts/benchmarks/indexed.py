"""The rows of the retrieval table: what each chunker has searched, and what it returns."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from scripts.benchmarks.chunkers import OURS, PEERS, Builder
from scripts.benchmarks.placing import placed
from seamcut import chunk_parent_child
from seamcut.errors import require
from seamcut.tune.score import Cutter, Passage
from seamcut.tune.trials import PASSAGE, Trial, returned

Row = Callable[[int], Cutter]  # from a size

GENERAL, PASSAGES, SECTIONS = (f"{OURS}, {kind}" for kind in ("general", "passages", "sections"))
NESTED_PEER = "LangChain parent-child"
CONTROL = "control: flat peer with title"

_TITLE = re.compile(r"\s*# +(.+)")
_TAG_OR_ESCAPE = re.compile(r"<[^<>]*>|\\")


def _sections(text: str) -> Iterator[Passage]:
    return returned(chunk_parent_child(text), text)


OUR_ROWS: dict[str, Row] = {
    GENERAL: lambda size: Trial("auto", size, {"hard_limit": True}).cutter(),
    PASSAGES: lambda size: Trial(PASSAGE, size).cutter(),
    SECTIONS: lambda _: _sections,
}


def flat(build: Builder, size: int) -> Cutter:
    split = build(size)
    return lambda text: placed(text, split(text))


def langchain_nested(size: int) -> Cutter:
    """Parents and children as `ParentDocumentRetriever` makes them. Parents that follow the
    headings retrieve better than those of the recursive or the Markdown splitter."""
    library = require("langchain_text_splitters", "bench")
    small = library.RecursiveCharacterTextSplitter(chunk_size=max(size // 4, 1), chunk_overlap=0)
    parents = flat(PEERS["LangChain headers"], size)
    return lambda text: [p._replace(children=small.split_text(p.text)) for p in parents(text)]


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
