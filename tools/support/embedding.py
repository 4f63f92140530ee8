"""The workspace's embedding model, as a function from texts to vectors."""

from __future__ import annotations

import time
from collections.abc import Mapping, Sequence

from dify_plugin.core.runtime import Session
from dify_plugin.entities.model import EmbeddingInputType
from dify_plugin.entities.model.text_embedding import TextEmbeddingModelConfig

from seamcut.config.checks import invalid, quoted
from tools.support.messages import without_surrogates

BATCH_SIZE = 32
# Enough to tell a topic. It keeps a batch within one line, and Chinese within 512 tokens.
MAX_CHARACTERS = 500
CALL_SECONDS = 600


def _model(selector: object) -> TextEmbeddingModelConfig:
    if isinstance(selector, Mapping):
        provider, name = selector.get("provider"), selector.get("model")
        is_embedding = selector.get("model_type", "text-embedding") == "text-embedding"
        if is_embedding and provider and name:
            return TextEmbeddingModelConfig(provider=str(provider), model=str(name))
    raise invalid("model", "a text embedding model chosen in the node's form", quoted(selector))


class Embedder:
    """Dify does not batch, nor tell a model's limit, so a refused batch is tried at half size."""

    def __init__(self, session: Session, selector: object) -> None:
        self._invoke = session.model.text_embedding.invoke
        self._model = _model(selector)
        self._batch_size = BATCH_SIZE
        self._deadline = time.monotonic() + CALL_SECONDS

    def __call__(self, texts: Sequence[str]) -> list[list[float]]:
        vectors: list[list[float]] = []
        while len(vectors) < len(texts):
            # The daemon gives up on a call without cancelling it, and each batch costs money.
            if time.monotonic() > self._deadline:
                raise ValueError(f"embedding took over {CALL_SECONDS} s: split the document")
            batch = texts[len(vectors) : len(vectors) + self._batch_size]
            try:
                vectors += self._embed(batch)
            except Exception as error:  # The SDK raises a bare Exception with the provider's text.
                if len(batch) == 1:
                    name = self._model.model
                    raise ValueError(f"the embedding model {name} failed: {error}") from error
                self._batch_size = len(batch) // 2
        return vectors

    def _embed(self, batch: Sequence[str]) -> list[list[float]]:
        texts = [without_surrogates(text[:MAX_CHARACTERS]) for text in batch]
        vectors: list[list[float]]
        vectors = self._invoke(self._model, texts, EmbeddingInputType.DOCUMENT).embeddings
        if len(vectors) != len(texts):
            raise ValueError(f"it gave {len(vectors)} vectors for {len(texts)} texts")
        return vectors
