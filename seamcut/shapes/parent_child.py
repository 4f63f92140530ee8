"""Cut a text into small chunks to search, and the larger ones that they lead back to."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from seamcut.chunk import Chunk
from seamcut.config import ChunkerConfig, TokenizerSpec, config_from_settings
from seamcut.config.checks import invalid, quoted
from seamcut.describe.table_context import Tables
from seamcut.document import Document
from seamcut.pipeline import check_size, cut_document, outline_of
from seamcut.plan import Plan
from seamcut.read.formats import as_document
from seamcut.scan.images import images_in
from seamcut.scan.markup import without_markup
from seamcut.scan.titles import same_title
from seamcut.shapes.nesting import Family, cut_nested, cut_passages
from seamcut.text import with_lf

PARENT_MODES = ("paragraph", "full-doc", "passage")
PARENT_SIZE, CHILD_SIZE = 4096, 384
PASSAGE_SIZE, PASSAGE_PARTS = 1024, 4
# The settings of a config that `chunk_parent_child` takes under the same name.
SHARED_SETTINGS = (
    "delimiter",
    "max_tokens",
    "tokenizer",
    "infer_headings",
    "title_from_name",
    "chunk_per_row",
)


class ParentChunk(NamedTuple):
    """An LLM reads the parent's `text_for_embedding`, and each child's is embedded."""

    parent: Chunk
    children: list[Chunk]

    def to_dict(self) -> dict[str, Any]:
        """Return one item of Dify's `parent_child_chunks`."""
        return {
            "parent_content": self.parent.text_for_embedding,
            "child_contents": [child.text_for_embedding for child in self.children],
        }


def _sizes(parent: int | None, child: int | None, mode: str) -> tuple[int, int]:
    """Return the sizes of parents and children. A default gives way to the size that was set."""
    for key, size in (("parent_size", parent), ("child_size", child)):
        if size is not None and (type(size) is not int or size < 1):
            raise invalid(key, "a positive whole number", quoted(size))
    if mode == "passage":
        parent = parent or (2 * child if child and child > PASSAGE_SIZE else PASSAGE_SIZE)
        child = child or max(parent // PASSAGE_PARTS, 1)
    if parent is None or mode == "full-doc":
        child = child or CHILD_SIZE
        return (PARENT_SIZE if child <= PARENT_SIZE else 2 * child), child
    if child is None:
        return parent, CHILD_SIZE if parent >= CHILD_SIZE else max(parent // 2, 1)
    if child > parent:
        raise invalid("child_size", f"at most parent_size ({parent})", child)
    return parent, child


def _config(size: int, **settings: Any) -> ChunkerConfig:
    limits = {"max_chunk_size": size, "hard_limit": True, "overlap_size": 0}
    return config_from_settings(limits | settings)


def _whole_document(document: Document, config: ChunkerConfig) -> list[Family]:
    check_size(len(text := document.text), config)
    outline = outline_of(document, config)
    if not (children := cut_document(document, config, outline=outline)):
        return []
    first, last = children[0], children[-1]
    start, end = first.start_offset, last.end_offset
    metadata = {"chunk_index": 0, "total_chunks": 1, "header_path": "", "section_path": []}
    page = without_markup(outline, keeps_targets=True)
    tables = Tables(page, Plan.of(ChunkerConfig()))  # The children's limits are not the parent's.
    seen = tables.rendered(page.resume.offset, len(page.text)).lstrip("\n").rstrip()
    title = outline.facts.given_title or outline.facts.title
    is_said = not title or same_title(seen.partition("\n")[0], title)
    content, read = with_lf(text[start:end]), seen if is_said else f"{title}\n\n{seen}"
    return [(Chunk(content, first.start_line, last.end_line, metadata, start, end, read), children)]


def _with_text(parent: Chunk, *parts: str) -> Chunk:
    place = parent.start_line, parent.end_line, parent.metadata
    offsets = parent.start_offset, parent.end_offset
    return Chunk(parent.content, *place, *offsets, "\n\n".join(parts))


def _findable(families: list[Family]) -> list[ParentChunk]:
    """Drop what has nothing to embed. The pictures of such a parent go to its neighbour."""
    found: list[ParentChunk] = []
    waiting: list[str] = []
    for parent, children in families:
        if visible := [child for child in children if child.text_for_embedding]:
            parent = _with_text(parent, *waiting, parent.text_for_embedding) if waiting else parent
            found.append(ParentChunk(parent, visible))
            waiting = []
        else:
            waiting += images_in(parent.text_for_embedding)
    if waiting and found:
        last = found[-1].parent
        found[-1] = found[-1]._replace(parent=_with_text(last, last.text_for_embedding, *waiting))
    return found


def chunk_parent_child(
    text: str | Document,
    parent_size: int | None = None,
    child_size: int | None = None,
    parent_mode: str = "paragraph",
    max_split_level: int = 6,
    *,
    name: str = "",
    title: str | None = None,
    title_from_name: bool = False,
    delimiter: str | None = None,
    max_tokens: int | None = None,
    tokenizer: TokenizerSpec | Callable[[str], int] | str | None = None,
    infer_headings: bool = True,
    limit_counts_markup: bool = True,
    chunk_per_row: bool = False,
) -> list[ParentChunk]:
    """Cut a text into parents, which an LLM reads, and each into children, which are embedded.

    With `parent_mode="passage"`, which retrieves best, a parent is an ordinary chunk of up to 1024
    characters. Its children are all of it, and then pieces of a quarter of its size and the rows
    of its tables. With `"paragraph"`, a parent is a section (4096) and its children (384) cover it
    once. With `"full-doc"`, the whole text is the only parent.

    Both sizes are hard limits on `content`, but for a child that is a whole passage. Headings down
    to `max_split_level` open sections. `delimiter`, and each row with `chunk_per_row`, starts a
    parent or, with `"full-doc"`, a child. `max_tokens` bounds each child's embedding text. Except
    in passages, it takes the place of a `child_size` that is left out. A child in which a reader
    would see nothing is left out, and so is a parent that has no other. `name` and `title` are
    those of `MarkdownChunker.chunk`. Without `limit_counts_markup`, the sizes of an HTML page or
    subtitles count only what is seen.
    """
    if parent_mode not in PARENT_MODES:
        raise invalid("parent_mode", f"one of {', '.join(PARENT_MODES)}", quoted(parent_mode))
    is_whole, is_passage = parent_mode == "full-doc", parent_mode == "passage"
    is_in_tokens = child_size is None and max_tokens and not is_passage
    parent_size, child_size = _sizes(parent_size, child_size, parent_mode)
    shared = {
        "title_from_name": title_from_name,
        "infer_headings": infer_headings,
        "limit_counts_markup": limit_counts_markup,
    }
    sections = _config(
        parent_size,
        **({} if is_passage else {"min_chunk_size": 1, "strategy_override": "structural"}),
        max_split_level=max_split_level,
        delimiter=delimiter,
        chunk_per_row=chunk_per_row,
        keep_link_targets=True,
        keep_table_dashes=True,
        **shared,
    )
    pieces = _config(
        parent_size if is_in_tokens else child_size,
        max_tokens=max_tokens,
        tokenizer=tokenizer,
        delimiter=delimiter if is_whole else None,
        chunk_per_row=chunk_per_row and is_whole,
        **shared,
    )
    document = as_document(text, name, title)
    if is_whole:
        families = _whole_document(document, pieces)
    else:
        families = (cut_passages if is_passage else cut_nested)(document, sections, pieces)
    return _findable(families)
