"""Hash all that decides a file's chunks: its bytes, the settings, and the code that reads it."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Iterable
from importlib import metadata, util
from pathlib import Path
from typing import IO

from seamcut import version
from seamcut.cli.settings import Settings
from seamcut.config.groups import TokenizerSpec
from seamcut.read.formats import converted_format
from seamcut.size.sets import resolve_set
from seamcut.size.specs import parse_tokenizer

_BLOCK, _HEAD = 1 << 20, 1024  # bytes
# By module, the library's distribution.
_TEXT = {"rs_chardet": "rs-chardet"}
_DOCLING = {"docling_core": "docling-core"}
_PDF = {"pypdfium2": "pypdfium2"}
_OCR = {"rapidocr": "rapidocr", "onnxruntime": "onnxruntime", "PIL": "Pillow"}
_OFFICE = {
    "anydoc": "firecrawl-anydoc",
    "compressed_rtf": "compressed-rtf",
    "lxml": "lxml",
    "nbformat": "nbformat",
    "olefile": "olefile",
}
_PAGED = ("PDF", "PNG", "JPEG", "TIFF")
_MODEL_FILES = (".json", ".onnx", ".onnx_data", ".data")


def _digest(file: IO[bytes]) -> str:
    digest = hashlib.sha256()
    while block := file.read(_BLOCK):
        digest.update(block)
    return digest.hexdigest()


def _contents(paths: Iterable[Path]) -> list[str]:
    found = []
    for path in paths:
        with path.open("rb") as file:
            found.append(_digest(file))
    return found


def _installed(module: str, distribution: str) -> str | None:
    """Return a library's version without importing it, or None if it is missing."""
    if util.find_spec(module) is None:
        return None
    try:
        return metadata.version(distribution)
    except metadata.PackageNotFoundError:  # As onnxruntime-gpu, it may go by another name.
        return "unknown"


def _tokenizer(spec: object) -> object:
    spec = parse_tokenizer(spec) if isinstance(spec, str) else spec
    if not isinstance(spec, TokenizerSpec):
        return None
    name = _contents([Path(spec.name).expanduser()]) if spec.kind == "file" else spec.name
    return spec.kind, name, spec.max_tokens


def _model(name: str | None) -> object:
    if not name or not os.path.isdir(name):
        return name
    files = (path for path in Path(name).rglob("*") if path.suffix in _MODEL_FILES)
    return _contents(sorted(filter(Path.is_file, files)))


def _described(settings: Settings) -> dict[str, object]:
    """Return the settings with a tokenizer's and a model's contents in place of their paths."""
    config, set_id = settings.config, settings.config.embedding_set_id
    return config.to_dict() | {
        "tokenizer": _tokenizer(config.tokenizer),
        "embedding_set": set_id and _tokenizer(resolve_set(set_id)),
        "model": _model(settings.model),
        "encoding": settings.encoding,
        "title": settings.title,
    }


class Stamps:
    """Stamp files for one run. A library counts only for the files that it may read."""

    def __init__(self, settings: Settings) -> None:
        paged = _PDF if settings.config.ocr == "off" else _PDF | _OCR
        # A mail may have a file of any format attached.
        libraries = {"text": _TEXT | _DOCLING, "paged": paged, "other": _TEXT | paged | _OFFICE}
        shared = [_described(settings), version.__version__, version.CHUNKER_VERSION]
        self._recipes = {
            kind: json.dumps([shared, [_installed(*each) for each in used.items()]], sort_keys=True)
            for kind, used in libraries.items()
        }

    def of(self, path: str) -> str | None:
        """Return a file's stamp, or None if it cannot be read. No time or size is trusted."""
        try:
            with open(path, "rb") as file:
                row = converted_format(file.read(_HEAD), path)
                file.seek(0)
                contents = _digest(file)
        except OSError:  # It is not skipped, and reading it for its chunks will say why.
            return None
        kind = "text" if row is None else "paged" if row.name in _PAGED else "other"
        return hashlib.sha256(f"{contents} {self._recipes[kind]}".encode()).hexdigest()
