"""Real tokenizers, and a count that shares no code with the product's."""

import pytest

from scripts.recount_tokens import MODELS, recounter

__all__ = ["BPE", "UNIGRAM", "WORDPIECE", "recounter", "tokenizer_file"]

hub = pytest.importorskip("huggingface_hub")
pytest.importorskip("tokenizers")

WORDPIECE, BPE, UNIGRAM = MODELS.values()


def tokenizer_file(name):
    return hub.hf_hub_download(name, "tokenizer.json")
