"""Load an ONNX embedding model as a plain function from texts to vectors."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Protocol

from seamcut.config.checks import invalid, quoted
from seamcut.errors import require, require_onnxruntime
from seamcut.search.model_files import DEFAULT, needed, unloadable
from seamcut.search.vectors import VectorCache

require("numpy", "tune")

import numpy as np  # noqa: E402
from numpy.typing import NDArray  # noqa: E402

from seamcut.search.recipe import POOLINGS, read_length, read_recipe  # noqa: E402

Vectors = NDArray[np.float32]

_WEIGHTS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")
_BATCH = 32  # texts between two writes to the cache


class Embed(Protocol):
    def __call__(self, texts: Sequence[str], *, query: bool = False) -> Vectors:
        """Return a unit vector for each text: as a document, or with `query` as a question."""


def load_embedder(
    name: str | os.PathLike[str] = DEFAULT,
    cache: str | os.PathLike[str] | None = None,
    max_tokens: int | None = None,
) -> Embed:
    """Load a model from a folder or the Hugging Face hub. It gives one unit vector per text.

    The model's own files say how it pools, which prompts it takes and how many tokens it reads.
    `max_tokens` takes the place of the last, within the model's positions. `cache` names a SQLite
    file that keeps vectors between runs. A model that cannot be loaded raises `ValueError`.
    """
    if max_tokens is not None and (type(max_tokens) is not int or max_tokens < 1):
        raise invalid("max_tokens", "a positive whole number", quoted(max_tokens))
    model = _Model(os.fspath(name), max_tokens)
    store = None if cache is None else VectorCache(cache)
    # Models share a cache safely: the keys of all but the default hold their weights' digest.
    salt = model.digest() if store and name != DEFAULT else b""

    def embed_batch(texts: Sequence[str], prompt: str, pool: ThreadPoolExecutor) -> list[bytes]:
        ids, skip = [model.token_ids(prompt + text) for text in texts], model.unpooled(prompt)
        keys = [hashlib.sha256(salt + b"-" * skip + row.tobytes()).digest() for row in ids]
        known = store.read(keys) if store else {}
        missing = {key: row for key, row in zip(keys, ids, strict=True) if key not in known}
        made = pool.map(lambda row: model.vector(row, skip), missing.values())
        new = dict(zip(missing, made, strict=True))
        if store and new:
            store.write(new)
        return [known.get(key) or new[key] for key in keys]

    def embed(texts: Sequence[str], *, query: bool = False) -> Vectors:
        if isinstance(texts, str):
            raise TypeError("an embedder takes a list of texts, got one string")
        prompt = model.recipe.query_prompt if query else model.recipe.document_prompt
        rows: list[bytes] = []
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            for start in range(0, len(texts), _BATCH):
                rows += embed_batch(texts[start : start + _BATCH], prompt, pool)
        return np.array([np.frombuffer(row, np.float32) for row in rows], np.float32)

    return embed


class _Model:
    def __init__(self, name: str, max_tokens: int | None) -> None:
        runtime = require_onnxruntime("tune")
        tokenizers = require("tokenizers", "tune")
        self._weights = needed(name, _WEIGHTS)
        vocabulary = needed(name, ["tokenizer.json"])
        length = read_length(name, max_tokens)
        options = runtime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        try:
            self._tokenizer = _truncating(tokenizers.Tokenizer, vocabulary, length)
            self._session = runtime.InferenceSession(
                str(self._weights), options, providers=["CPUExecutionProvider"]
            )
        except Exception as error:  # Both libraries raise direct subclasses of Exception.
            raise unloadable(name, error) from error
        self._inputs = {argument.name for argument in self._session.get_inputs()}
        self.recipe = read_recipe(name, {o.name: o.shape for o in self._session.get_outputs()})

    def digest(self) -> bytes:
        return hashlib.sha256(self._weights.read_bytes()).digest() + repr(self.recipe).encode()

    def unpooled(self, prompt: str) -> int:
        """Return how many tokens at the start of a text are left out of its pooling."""
        if self.recipe.pools_prompt or not prompt:
            return 0
        ids, special = self.token_ids(prompt)[0], self.token_ids("")[0]
        return len(ids) - int(ids[-1] in special)  # Less the token that closes every text.

    def token_ids(self, text: str) -> NDArray[np.int64]:
        text = text.lower() if self.recipe.lower_case else text
        valid = text.encode("utf-8", "replace").decode()  # `tokenizers` refuses a lone surrogate.
        return np.array([self._tokenizer.encode(valid).ids], np.int64)

    def vector(self, ids: NDArray[np.int64], skip: int) -> bytes:
        """Embed one text alone, since with 8-bit weights a vector would depend on its batch."""
        feed = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        feed = {name: value for name, value in feed.items() if name in self._inputs}
        states = self._session.run([self.recipe.output], feed)[0][0]
        if states.ndim == 2:
            skip = min(skip, len(states) - 1)
            kept, positions = states[skip:], np.arange(skip, len(states)) + 1
            states = np.concatenate([POOLINGS[m](kept, positions) for m in self.recipe.poolings])
        states = states[: self.recipe.dimensions]
        return bytes((states / np.linalg.norm(states)).astype(np.float32).tobytes())


def _truncating(tokenizer_class: Any, path: Path, length: int) -> Any:
    """Load a tokenizer that stops at `length`, by its JSON: 0.x and 1.x have different setters."""
    cut = {"direction": "Right", "max_length": length, "strategy": "LongestFirst", "stride": 0}
    tokenizer = tokenizer_class.from_str(
        json.dumps({**json.loads(path.read_bytes()), "padding": None, "truncation": cut})
    )
    return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer
