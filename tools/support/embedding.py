"""Call the workspace's embedding model as a function from texts to vectors."""

from __future__ import annotations

import random
import re
import time
from collections.abc import Mapping, Sequence

import gevent
from dify_plugin.core.runtime import Session
from dify_plugin.entities.model import EmbeddingInputType
from dify_plugin.entities.model.text_embedding import TextEmbeddingModelConfig

from seamcut.config.checks import invalid, quoted
from tools.support.messages import without_surrogates

BATCH_SIZE = 32
# Enough to tell a topic. It keeps a batch within one line, and Chinese within 512 tokens.
MAX_CHARACTERS = 500
CALL_SECONDS = 580  # The daemon gives up at 600, and would then pass on no error.
# Seconds before each new try. A rate limit is commonly counted by the minute.
PAUSES = (0.5, 1, 2, 4, 8, 15, 30, 30, 30, 30)
# An error arrives as the provider's text alone.
_PASSING = re.compile(
    r"\b(?:429|50[0234]|529)\b|rate.?limit|too many requests|throttl|resource.?exhausted"
    r"|unavailable|overloaded|connection|try again",
    re.I,
)
_LASTING = re.compile(r"too large|batch.?size|context length|insufficient.(?:quota|balance)", re.I)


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

    def __init__(self, session: Session, selector: object) -> None:
        self._invoke = session.model.text_embedding.invoke
        self._model = _model(selector)
        self._batch_size = BATCH_SIZE
        self._successes, self._run = 0, 2
        self._deadline = time.monotonic() + CALL_SECONDS

    def __call__(self, texts: Sequence[str]) -> list[list[float]]:
        vectors: list[list[float]] = []
        tries = 0
        while len(vectors) < len(texts):
            # The daemon gives up on a call without cancelling it, and each batch costs money.
            if time.monotonic() > self._deadline:
                raise ValueError(f"embedding took over {CALL_SECONDS} s: split the document")
            batch = texts[len(vectors) : len(vectors) + self._batch_size]
            try:
                vectors += self._embed(batch)
            except Exception as error:  # The SDK raises a bare Exception with the provider's text.
                passes = _PASSING.search(str(error)) and not _LASTING.search(str(error))
                if passes or len(batch) == 1:
                    # Two more tries for a single text, in case a passing error was not recognised.
                    self._wait(PAUSES[tries : None if passes else 2], error)
                    tries += 1
                else:
                    self._batch_size, self._successes = len(batch) // 2, 0
            else:
                tries = 0
                self._grow()
        return vectors

    def _wait(self, pauses: Sequence[float], error: Exception) -> None:
        """Sleep for the first of `pauses`. With none left, or no time, fail with `error`."""
        # Uneven, so that the documents of one pipeline do not all come back together.
        pause = pauses[0] * random.uniform(1, 1.25) if pauses else 0
        if not pause or time.monotonic() + pause > self._deadline:
            raise ValueError(f"the embedding model {self._model.model} failed: {error}") from error
        gevent.sleep(pause)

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
