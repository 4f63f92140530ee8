"""Map a Ray Dataset of documents to a Ray Dataset of chunks."""

from __future__ import annotations

import io
import json
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from seamcut.chunk import Chunk
from seamcut.config import ChunkerConfig
from seamcut.config.checks import invalid
from seamcut.document import Document
from seamcut.errors import require
from seamcut.integrations.docling import ChunkerFactory
from seamcut.integrations.loading import reason
from seamcut.read.job import Ocr
from seamcut.read.opening import open_stream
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


class _Columns(NamedTuple):
    id: str
    text: str
    keep: Sequence[str]
    error: str | None
    warning: str | None

    def reports(self) -> list[tuple[str, Any]]:
        """Return the name and type of each column that was asked for beside `SCHEMA`."""
        both = (self.error, pa.string()), (self.warning, pa.list_(pa.string()))
        return [(name, kind) for name, kind in both if name]


def _read(name: str | None, data: object, config: ChunkerConfig) -> Document:
    if name is None or not isinstance(data, str | bytes):
        raise ValueError(f"it needs an id, and text or bytes, got {type(data).__name__}")
    if isinstance(data, str):
        return Document(data)
    opened = open_stream(io.BytesIO(data), "auto", name, config.max_input_size, Ocr(config.ocr))
    return opened.read().document


def _rows(
    factory: ChunkerFactory, document_id: object, data: object, columns: _Columns
) -> list[dict[str, Any]]:
    """Return a row for each chunk or, if there is none, one for what there is to report."""
    name = None if document_id is None else str(document_id)
    try:
        document = _read(name, data, factory.config)
        chunks = factory.chunk(document)
    except Exception as error:  # A library that is given a damaged file may raise anything.
        why = reason(error, str(name))
        if not columns.error:
            raise ValueError(f"cannot chunk the document {name}: {why}") from error
        return [{"document_id": name, columns.error: why}]
    rows = [_row(str(name), index, chunk) for index, chunk in enumerate(chunks)]
    if not (columns.warning and document.warnings):
        return rows
    return [row | {columns.warning: document.warnings} for row in rows or [{"document_id": name}]]


def _chunk_batch(batch: Any, config: ChunkerConfig, columns: _Columns) -> Any:
    for name in (columns.id, columns.text, *columns.keep):
        if name not in batch.column_names:
            raise ValueError(f"no column {name}; the dataset has {', '.join(batch.column_names)}")
    factory = ChunkerFactory(config)
    token_limit(config)  # A worker loads its tokenizer once, and a failure is no file's fault.
    rows, sources = [], []
    for source, document_id in enumerate(batch[columns.id].to_pylist()):
        made = _rows(factory, document_id, batch[columns.text][source].as_py(), columns)
        rows += made
        sources += [source] * len(made)
    table = pa.Table.from_pylist(rows, pa.schema([*SCHEMA, *columns.reports()]))
    for name in columns.keep:
        table = table.append_column(name, batch[name].take(pa.array(sources, pa.int64())))
    return table


def chunk_dataset(
    dataset: Dataset,
    config: ChunkerConfig | Mapping[str, Any] | None = None,
    *,
    id_column: str = "id",
    text_column: str = "text",
    keep_columns: Sequence[str] = (),
    error_column: str | None = None,
    warning_column: str | None = None,
    **options: Any,
) -> Dataset:
    """Return a row of `SCHEMA` and `keep_columns` for each chunk. `options` go to `map_batches`.

    Bytes are read as a file that is named by its id. With `error_column`, one that cannot be read
    gives a row that says why, and the job goes on. `warning_column` lists what was left out.
    """
    columns = _Columns(id_column, text_column, keep_columns, error_column, warning_column)
    taken = [*SCHEMA.names]
    for option, names in (
        ("keep_columns", keep_columns),
        ("error_column", [error_column]),
        ("warning_column", [warning_column]),
    ):
        if clashing := [name for name in names if name and name in taken]:
            raise invalid(option, "apart from the chunks' other columns", clashing)
        taken += names
    factory = ChunkerFactory(with_resolved_set(ChunkerFactory(config).config))
    factory.chunk("a")  # A bad tokenizer or strategy fails here, not in every worker.

    def chunk_documents(batch: Any) -> Any:
        return _chunk_batch(batch, factory.config, columns)

    # Ray joins blocks to fill a batch, which would leave a folder of scans to one worker.
    options = {"batch_size": None, **options}
    return dataset.map_batches(chunk_documents, batch_format="pyarrow", **options)
