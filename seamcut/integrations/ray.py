"""Map a Ray Dataset of documents to a Ray Dataset of chunks."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from seamcut.chunk import Chunk
from seamcut.config import ChunkerConfig
from seamcut.config.checks import invalid
from seamcut.errors import require
from seamcut.integrations.docling import ChunkerFactory
from seamcut.read.decoding import decode
from seamcut.size import token_limit, with_resolved_set

require("ray", "ray")
require("pyarrow", "ray")

import pyarrow as pa  # noqa: E402

if TYPE_CHECKING:
    from ray.data import Dataset

__all__ = ["SCHEMA", "chunk_dataset"]

_FIELDS = {
    "content": pa.string(),
    "text_for_embedding": pa.string(),
    "chunk_hash": pa.string(),
    "content_hash": pa.string(),
    "start_line": pa.int64(),
    "end_line": pa.int64(),
    "start_offset": pa.int64(),
    "end_offset": pa.int64(),
}
_METADATA = {
    "section_path": pa.list_(pa.string()),
    "page_start": pa.int64(),
    "page_end": pa.int64(),
    "token_count": pa.int64(),
}
# Declared, not inferred: a block with no pages or no headings would infer other types.
SCHEMA = pa.schema(
    {
        "document_id": pa.string(),
        "chunk_index": pa.int64(),
        **_FIELDS,
        **_METADATA,
        "metadata_json": pa.string(),
    }
)


def _row(document_id: str, index: int, chunk: Chunk) -> dict[str, Any]:
    return {
        "document_id": document_id,
        "chunk_index": index,
        **{key: getattr(chunk, key) for key in _FIELDS},
        **{key: chunk.metadata.get(key) for key in _METADATA},
        "metadata_json": json.dumps(chunk.metadata, ensure_ascii=False),
    }


def _rows(factory: ChunkerFactory, document_id: object, text: object) -> list[dict[str, Any]]:
    try:
        if document_id is None or not isinstance(text, str | bytes):
            raise ValueError(f"it needs an id, and text or bytes, got {type(text).__name__}")
        chunks = factory.chunk(text if isinstance(text, str) else decode(text, name="its text")[0])
    except ValueError as error:
        raise ValueError(f"cannot chunk the document {document_id}: {error}") from error
    return [_row(str(document_id), index, chunk) for index, chunk in enumerate(chunks)]


def _chunk_batch(
    batch: Any, config: ChunkerConfig, id_column: str, text_column: str, keep: Sequence[str]
) -> Any:
    for name in (id_column, text_column, *keep):
        if name not in batch.column_names:
            raise ValueError(f"no column {name}; the dataset has {', '.join(batch.column_names)}")
    factory = ChunkerFactory(config)  # A worker keeps its tokenizer from batch to batch.
    rows, sources = [], []
    for source, document_id in enumerate(batch[id_column].to_pylist()):
        made = _rows(factory, document_id, batch[text_column][source].as_py())
        rows += made
        sources += [source] * len(made)
    table = pa.Table.from_pylist(rows, SCHEMA)
    for name in keep:
        table = table.append_column(name, batch[name].take(pa.array(sources, pa.int64())))
    return table


def chunk_dataset(
    dataset: Dataset,
    config: ChunkerConfig | Mapping[str, Any] | None = None,
    *,
    id_column: str = "id",
    text_column: str = "text",
    keep_columns: Sequence[str] = (),
    **options: Any,
) -> Dataset:
    """Return a row of `SCHEMA` and `keep_columns` for each chunk. `options` go to `map_batches`."""
    if clashing := [name for name in keep_columns if name in SCHEMA.names]:
        raise invalid("keep_columns", "apart from the chunks' own columns", clashing)
    checked = with_resolved_set(ChunkerFactory(config).config)
    token_limit(checked)  # A bad tokenizer fails here, not in every worker.

    def chunk_documents(batch: Any) -> Any:
        return _chunk_batch(batch, checked, id_column, text_column, keep_columns)

    options = {"batch_size": 256, **options}
    return dataset.map_batches(chunk_documents, batch_format="pyarrow", **options)
