"""Real tokenizers, and a count that shares no code with the product's."""

import json
from functools import cache
from pathlib import Path

import pytest

WORDPIECE = "sentence-transformers/all-MiniLM-L6-v2"
BPE = "openai-community/gpt2"
UNIGRAM = "FacebookAI/xlm-roberta-base"


@cache
def tokenizer_file(name):
    return pytest.importorskip("huggingface_hub").hf_hub_download(name, "tokenizer.json")


@cache
def recounter(name):
    spec = json.loads(Path(tokenizer_file(name)).read_text(encoding="utf-8"))
    spec.update(truncation=None, padding=None)
    tokenizer = pytest.importorskip("tokenizers").Tokenizer.from_str(json.dumps(spec))
    tokenizer = tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer
    return lambda text: len(tokenizer.encode(text).ids)
