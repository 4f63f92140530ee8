"""Give LlamaIndex a reader of files, a `NodeParser`, and passages for its parent retrievers."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from seamcut.api import MarkdownChunker
from seamcut.config import ChunkerConfig
from seamcut.errors import require
from seamcut.integrations.adapters import Record, adapter_config, records, stable_id, wants_context
from seamcut.integrations.families import Family, families
from seamcut.integrations.loading import FileChunker, LoadError, Paths, Piece, listed
from seamcut.version import CHUNKER_VERSION

require("llama_index.core", "llama-index")

from llama_index.core.node_parser import NodeParser  # noqa: E402
from llama_index.core.node_parser.node_utils import build_nodes_from_splits  # noqa: E402
from llama_index.core.readers.base import BaseReader  # noqa: E402
from llama_index.core.schema import (  # noqa: E402
    BaseNode,
    Document,
    IndexNode,
    MetadataMode,
    NodeRelationship,
    RelatedNodeInfo,
    TextNode,
)
from llama_index.core.utils import get_tqdm_iterable  # noqa: E402
from pydantic import Field  # noqa: E402

__all__ = ["LoadError", "SeamcutNodeParser", "SeamcutReader", "split_passages"]

_READABLE = ("header_path", "captions")
_CITED = ("source", "page_start", "page_end")
# `SimpleDirectoryReader` adds these. Saving or moving a file changes them for all its chunks.
_OF_THE_COPY = (
    "file_path",
    "file_size",
    "creation_date",
    "last_modified_date",
    "last_accessed_date",
)


class SeamcutReader(BaseReader):
    """Read a file, a folder, a glob or a list of them, as a document for each chunk.

    LlamaIndex replaces whole documents, so an edit then costs only the chunks that it changed.
    `SeamcutNodeParser` makes one node of each. `options` are those of `FileChunker`, and any keys
    of `ChunkerConfig`.
    """

    def __init__(
        self, config: ChunkerConfig | Mapping[str, Any] | None = None, **options: Any
    ) -> None:
        self._files = FileChunker(config, **options)

    @property
    def warnings(self) -> dict[str, tuple[str, ...]]:
        """Return what was left out of each source when it was last read."""
        return self._files.warnings

    def lazy_load_data(
        self, path: Paths, extra_info: Mapping[str, Any] | None = None
    ) -> Iterator[Document]:
        """Yield the chunks, with `extra_info` in their metadata."""
        extra = dict(extra_info or {})
        # `SimpleDirectoryReader` gives files one by one, and two of them may have the same name.
        pieces = self._files.pieces(listed(path), is_part="file_path" in extra)
        if not self._files.all_metadata:
            extra = {key: value for key, value in extra.items() if key not in _OF_THE_COPY}
        return (self._document(piece, extra) for piece in pieces)

    def _document(self, piece: Piece, extra: Mapping[str, Any]) -> Document:
        metadata = {**extra, **piece.metadata}
        embedded = () if self._files.with_context else _READABLE
        shown = (*embedded, *_CITED, *extra)
        return Document(
            id_=piece.id,
            text=piece.text,
            metadata=metadata,
            excluded_embed_metadata_keys=[key for key in metadata if key not in embedded],
            excluded_llm_metadata_keys=[key for key in metadata if key not in shown],
        )


def _place(node: TextNode, record: Record) -> None:
    node.start_char_idx, node.end_char_idx = record.chunk.start_offset, record.chunk.end_offset
    node.embedding = None  # The whole document's would stand in for every part's.


def _describe(node: TextNode, record: Record, source: BaseNode, with_context: bool) -> None:
    """Give the node its metadata, and keep from the models what the text says already."""
    own = record.metadata
    node.metadata = {**source.metadata, **own}
    shown = () if with_context else _READABLE
    hidden = [key for key in own if key not in shown or not own[key]]
    unembedded = [*node.metadata] if with_context else hidden
    node.excluded_llm_metadata_keys = [*source.excluded_llm_metadata_keys, *hidden]
    node.excluded_embed_metadata_keys = [*source.excluded_embed_metadata_keys, *unembedded]


def _whole(source: BaseNode, with_metadata: bool) -> TextNode:
    """Return the one node of a reader's chunk. A docstore needs their ids to differ."""
    [node] = build_nodes_from_splits([source.get_content(MetadataMode.NONE)], source)
    node.id_ = stable_id(source.node_id)
    node.metadata = dict(source.metadata) if with_metadata else {}
    return node


class SeamcutNodeParser(NodeParser):
    """Parse documents into nodes by a `ChunkerConfig`, or any of its keys.

    A node's text is its chunk's `content`, and the models see `header_path` with it. With
    `include_context` or a token limit, the text is the `text_for_embedding`, embedded alone.
    A document from `SeamcutReader` is a chunk already, and is not cut again.
    """

    # As plain fields, these take part in the key of an ingestion pipeline's cache.
    settings: dict[str, Any] = Field(default_factory=dict)
    include_context: bool = False
    chunker_version: str = CHUNKER_VERSION
    embed: Callable[[list[str]], Any] | None = Field(default=None, exclude=True)

    def __init__(
        self, config: ChunkerConfig | Mapping[str, Any] | None = None, **options: Any
    ) -> None:
        if isinstance(options.get("id_func"), dict):  # `to_json` keeps only a function's name.
            del options["id_func"]
        own = {key: options.pop(key) for key in type(self).model_fields if key in options}
        checked = adapter_config(own.pop("settings", config), options)
        own["include_context"] = wants_context(checked, own.get("include_context"))
        own.update(settings=checked.to_dict(), chunker_version=CHUNKER_VERSION)
        super().__init__(**{key: value for key, value in own.items() if value is not None})

    @classmethod
    def from_defaults(cls, **options: Any) -> SeamcutNodeParser:
        """Make a parser, under the name that LlamaIndex's own parsers use for it."""
        return cls(**options)

    @classmethod
    def class_name(cls) -> str:
        return "SeamcutNodeParser"

    def _parse_nodes(
        self, nodes: Sequence[BaseNode], show_progress: bool = False, **kwargs: Any
    ) -> list[BaseNode]:
        chunker = MarkdownChunker(ChunkerConfig.from_dict(self.settings), embed=self.embed)
        sources = get_tqdm_iterable(nodes, show_progress, "Parsing nodes")
        return [node for source in sources for node in self._split(chunker, source)]

    def _split(self, chunker: MarkdownChunker, source: BaseNode) -> Iterator[TextNode]:
        if source.metadata.get("chunk_id") == source.node_id:
            yield _whole(source, self.include_metadata)
            return
        parts = [*records(chunker, source.get_content(MetadataMode.NONE), self.include_context)]
        nodes = build_nodes_from_splits([p.text for p in parts], source, id_func=self.id_func)
        for node, part in zip(nodes, parts, strict=True):
            _place(node, part)
            if self.include_metadata:
                _describe(node, part, source, self.include_context)
            yield node

    def _postprocess_parsed_nodes(
        self, nodes: list[BaseNode], parent_doc_map: dict[str, Document]
    ) -> list[BaseNode]:
        """Link nodes to their sources, without LlamaIndex's search, which misplaces repeats."""
        for node in nodes:
            parent = parent_doc_map.get(node.ref_doc_id or "")
            if parent is not None and parent.source_node is not None:
                node.relationships[NodeRelationship.SOURCE] = parent.source_node
        return super()._postprocess_parsed_nodes(nodes, {})


def _nodes(source: BaseNode, cut: Sequence[Family]) -> dict[str, TextNode]:
    """Return a node for every parent and child, by id. One call hashes the source only once."""
    parts = {key: part for f in cut for key, part in {f.id: f.parent, **f.children}.items()}
    nodes = build_nodes_from_splits([part.text for part in parts.values()], source)
    for node, (key, part) in zip(nodes, parts.items(), strict=True):
        node.id_ = key
        _place(node, part)
        _describe(node, part, source, with_context=True)
        if source.source_node is not None:
            node.relationships[NodeRelationship.SOURCE] = source.source_node
    return {node.id_: node for node in nodes}


def split_passages(
    documents: Iterable[BaseNode], **options: Any
) -> tuple[list[TextNode], list[IndexNode]]:
    """Return the parents, for a docstore or a `node_dict`, and the children, for an index.

    A child names its parent in `index_id`, for `RecursiveRetriever`, and in its relationships, for
    `AutoMergingRetriever`. `options` are the arguments of `chunk_parent_child`.
    """
    parents, children = [], []
    for source in documents:
        cut = [*families(source.get_content(MetadataMode.NONE), source.node_id, options)]
        nodes = _nodes(source, cut)
        for family in cut:
            links = [RelatedNodeInfo(node_id=key) for key in family.children]
            nodes[family.id].relationships[NodeRelationship.CHILD] = links
            parents.append(nodes[family.id])
            for key in family.children:
                parent = RelatedNodeInfo(node_id=family.id)
                nodes[key].relationships[NodeRelationship.PARENT] = parent
                children.append(IndexNode.from_text_node(nodes[key], family.id))
    return parents, children
