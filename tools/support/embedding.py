"""Call the workspace's embedding model as a function from texts to vectors."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from dify_plugin.core.runtime import Session
from dify_plugin.entities.model import EmbeddingInputType
from dify_plugin.entities.model.text_embedding import TextEmbeddingModelConfig

from seamcut.config.checks import invalid, quoted
from seamcut.dify.retries import is_passing
from seamcut.dify.text import without_surrogates
from tools.support.retries import CALL_SECONDS, Deadline, pause

BATCH_SIZE = 32
# Enough to tell a topic. It keeps a batch within one line, and Chinese within 512 tokens.
MAX_CHARACTERS = 500


def _model(selector: object) -> TextEmbeddingModelConfig:
    if isinstance(selector, Mapping):
        provider, name = selector.get("provider"), selector.get("model")
        is_embedding = selector.get("model_type", "text-embedding") == "text-embedding"
        if is_embedding and provider and name:
            return TextEmbeddingModelConfig(provider=str(provider), model=str(name))
    raise invalid("model", "a text embedding model chosen in the node's form", quoted(selector))


class ModelEmbedder:
    """Embed in batches and with retries, since Dify has neither and tells no model's limit.

    After a rate limit or an outage, the same batch is sent again later. Any other error may be
    about size, so the batch is halved. It doubles again after a run of successes. Runs grow
    longer until a full batch passes, so a model's real limit is seldom tried.
    """

    def __init__(self, session: Session, selector: object, deadline: Deadline) -> None:
        self._invoke = session.model.text_embedding.invoke
        self._model = _model(selector)
        self._batch_size = BATCH_SIZE
        self._successes, self._run = 0, 2
        self._deadline = deadline

    def __call__(self, texts: Sequence[str]) -> list[list[float]]:
        vectors: list[list[float]] = []
        tries = 0
        while len(vectors) < len(texts):
            # The daemon gives up on a call without cancelling it, and each batch costs money.
            if not self._deadline.left:
                raise ValueError(f"embedding took over {CALL_SECONDS} s: split the document")
            batch = texts[len(vectors) : len(vectors) + self._batch_size]
            try:
                vectors += self._embed(batch)
            except Exception as error:  # The SDK raises a bare Exception with the provider's text.
                if is_passing(error) or len(batch) == 1:
                    pause(error, tries, self._deadline, f"embedding model {self._model.model}")
                    tries += 1
                else:
                    self._batch_size, self._successes = len(batch) // 2, 0
            else:
                tries = 0
                self._grow()
        return vectors

    def _grow(self) -> None:
        """Count a success. After `_run` of them, double the batch and the next run."""
        self._successes += 1
        if self._batch_size == BATCH_SIZE:
            self._run = 2
        elif self._successes >= self._run:
            self._batch_size = min(2 * self._batch_size, BATCH_SIZE)
            self._successes, self._run = 0, 2 * self._run

    def _embed(self, batch: Sequence[str]) -> list[list[float]]:
        texts = [without_surrogates(text[:MAX_CHARACTERS]) for text in batch]
        vectors: list[list[float]]
        vectors = self._invoke(self._model, texts, EmbeddingInputType.DOCUMENT).embeddings
        if len(vectors) != len(texts):
            raise ValueError(f"it gave {len(vectors)} vectors for {len(texts)} texts")
        return vectors
