"""An ONNX embedding model as a plain function from texts to vectors."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from seamcut.config.checks import invalid, quoted
from seamcut.errors import require
from seamcut.tune.vectors import VectorCache

Vectors = NDArray[np.float32]
Embed = Callable[[Sequence[str]], Vectors]

DEFAULT = "Xenova/all-MiniLM-L6-v2"
# All that its files say, so that loading it asks the hub for nothing more.
_DEFAULT_SETTINGS = {"config.json": {"max_position_embeddings": 512}}
_WEIGHTS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")
_USUAL_LENGTH = 512  # tokens, for a model that states none
_UNSET = 10**9  # Transformers writes about 1e30 for a length that was never set.
# These number their tokens from 2, so 514 positions hold 512 tokens.
_COUNT_FROM_TWO = ("roberta", "xlm-roberta", "xlm-roberta-xl", "camembert", "mpnet")
_BATCH = 32  # texts between two writes to the cache


def load_embedder(
    name: str | os.PathLike[str] = DEFAULT,
    cache: str | os.PathLike[str] | None = None,
    max_tokens: int | None = None,
) -> Embed:
    """Load a model from a folder or the Hugging Face hub. It gives one unit vector per text.

    The model reads as many tokens of a text as its own configuration says. `max_tokens` takes the
    place of that, within the model's positions. `cache` names a SQLite file that keeps vectors
    between runs. A model that cannot be loaded raises `ValueError`.
    """
    if max_tokens is not None and (type(max_tokens) is not int or max_tokens < 1):
        raise invalid("max_tokens", "a positive whole number", quoted(max_tokens))
    model = _Model(os.fspath(name), max_tokens)
    store = None if cache is None else VectorCache(cache)
    # Models share a cache safely: the keys of all but the default hold their weights' digest.
    salt = model.digest() if store and name != DEFAULT else b""

    def embed_batch(texts: Sequence[str], pool: ThreadPoolExecutor) -> list[bytes]:
        ids = [model.token_ids(text) for text in texts]
        keys = [hashlib.sha256(salt + row.tobytes()).digest() for row in ids]
        known = store.read(keys) if store else {}
        missing = {key: row for key, row in zip(keys, ids, strict=True) if key not in known}
        new = dict(zip(missing, pool.map(model.vector, missing.values()), strict=True))
        if store and new:
            store.write(new)
        return [known.get(key) or new[key] for key in keys]

    def embed(texts: Sequence[str]) -> Vectors:
        if isinstance(texts, str):
            raise TypeError("an embedder takes a list of texts, got one string")
        rows: list[bytes] = []
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            for start in range(0, len(texts), _BATCH):
                rows += embed_batch(texts[start : start + _BATCH], pool)
        return np.array([np.frombuffer(row, np.float32) for row in rows], np.float32)

    return embed


class _Model:
    def __init__(self, name: str, max_tokens: int | None) -> None:
        runtime = require("onnxruntime", "tune")
        tokenizers = require("tokenizers", "tune")
        self._weights = _needed(name, _WEIGHTS)
        vocabulary = _needed(name, ["tokenizer.json"])
        self._first_token = _settings(name, "1_Pooling/config.json").get("pooling_mode_cls_token")
        length = _length(name, max_tokens)
        options = runtime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        try:
            self._tokenizer = _truncating(tokenizers.Tokenizer, vocabulary, length)
            self._session = runtime.InferenceSession(
                str(self._weights), options, providers=["CPUExecutionProvider"]
            )
        except Exception as error:  # Both libraries raise direct subclasses of Exception.
            raise ValueError(f"cannot load the model {name}: {error}") from error
        self._inputs = {argument.name for argument in self._session.get_inputs()}

    def digest(self) -> bytes:
        return hashlib.sha256(self._weights.read_bytes()).digest() + bytes(
            [bool(self._first_token)]
        )

    def token_ids(self, text: str) -> NDArray[np.int64]:
        valid = text.encode("utf-8", "replace").decode()  # `tokenizers` refuses a lone surrogate.
        return np.array([self._tokenizer.encode(valid).ids], np.int64)

    def vector(self, ids: NDArray[np.int64]) -> bytes:
        """One text a run: with 8-bit weights, a vector would depend on the rest of its batch."""
        feed = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        states = self._session.run(None, {k: v for k, v in feed.items() if k in self._inputs})[0][0]
        if states.ndim == 2:
            states = states[0] if self._first_token else states.mean(axis=0)
        return bytes((states / np.linalg.norm(states)).astype(np.float32).tobytes())


def _json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def _settings(name: str, file: str) -> dict[str, Any]:
    """One of a model's JSON files, or nothing if it has none."""
    if name == DEFAULT:
        return _DEFAULT_SETTINGS.get(file, {})
    if not (path := _find(name, file)):
        return {}
    try:
        settings = _json(path)
    except ValueError as error:
        raise ValueError(f"cannot load the model {name}: {file} is not JSON: {error}") from error
    if not isinstance(settings, dict):
        raise ValueError(f"cannot load the model {name}: {file} holds no JSON object")
    return settings


def _stated(settings: dict[str, Any], key: str) -> int | None:
    value = settings.get(key)
    return value if type(value) is int and 0 < value < _UNSET else None


def _length(name: str, asked: int | None) -> int:
    """How many tokens the model reads, the special ones included."""
    config = _settings(name, "config.json")
    positions = _stated(config, "max_position_embeddings") or _stated(config, "n_positions")
    if positions and config.get("model_type") in _COUNT_FROM_TWO:
        positions -= 2
    length = (
        asked
        or _stated(_settings(name, "sentence_bert_config.json"), "max_seq_length")
        or _stated(_settings(name, "tokenizer_config.json"), "model_max_length")
        or positions
        or _USUAL_LENGTH
    )
    return min(length, positions or length)


def _truncating(tokenizer_class: Any, path: Path, length: int) -> Any:
    """Settings go through the JSON, since `tokenizers` 0.x and 1.x have different setters."""
    cut = {"direction": "Right", "max_length": length, "strategy": "LongestFirst", "stride": 0}
    tokenizer = tokenizer_class.from_str(
        json.dumps({**_json(path), "padding": None, "truncation": cut})
    )
    return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer


def _needed(name: str, files: Sequence[str]) -> Path:
    for file in files:
        if path := _find(name, file):
            return path
    raise ValueError(
        f"cannot load the model {name}: found no {' or '.join(files)}. Name a folder, or a hub "
        f"model that this machine can reach, with an ONNX export, such as {DEFAULT}"
    )


def _find(name: str, file: str) -> Path | None:
    """The model's file, or None if it has none of that name."""
    if Path(name).is_dir():
        return Path(name, file) if Path(name, file).is_file() else None
    hub = require("huggingface_hub", "tune")
    try:
        return Path(hub.hf_hub_download(name, file))
    except require("huggingface_hub.utils", "tune").EntryNotFoundError:
        return None
    except (OSError, ValueError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise ValueError(
            f"cannot load the model {name}: it is no folder, and the hub says: {cause}"
        ) from error
