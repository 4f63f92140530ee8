"""Check token limits from outside: no chunk over its limit, and no text lost.

    python scripts/recount_tokens.py FOLDER... [--shapes FILE]

The count here shares no code with seamcut's. The exit status is 1 if there is a fault.
"""

from __future__ import annotations

import argparse
import json
import re
import runpy
import sys
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from seamcut import Chunk, ChunkerConfig, chunk_markdown

MODELS = {
    "WordPiece": "sentence-transformers/all-MiniLM-L6-v2",
    "BPE": "openai-community/gpt2",
    "Unigram": "FacebookAI/xlm-roberta-base",
}
LIMITS = (128, 256, 512)


@cache
def recounter(model: str) -> Callable[[str], int]:
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer

    spec = json.loads(Path(hf_hub_download(model, "tokenizer.json")).read_bytes())
    loaded: Any = Tokenizer.from_str(json.dumps({**spec, "truncation": None, "padding": None}))
    encode = (loaded.compile() if hasattr(loaded, "compile") else loaded).encode
    return lambda text: len(encode(re.sub("[\ud800-\udfff]", "\ufffd", text)).ids)


def _ink(text: str) -> str:
    return "".join(text.replace("\ufeff", "").split())


def faults(text: str, chunks: list[Chunk], counts: list[int], limit: int) -> Iterator[str]:
    for index, count in enumerate(counts):
        if count > limit:
            yield f"chunk {index} has {count} tokens"
    if _ink("".join(chunk.content for chunk in chunks)) != _ink(text):
        yield "the chunks do not add up to the text"


def check(documents: Mapping[str, str], model: str, limit: int) -> tuple[list[int], list[str]]:
    """Every chunk's count, and the faults."""
    config = ChunkerConfig(max_tokens=limit, tokenizer=f"huggingface:{model}")
    every, found = [], []
    for name, text in documents.items():
        chunks = chunk_markdown(text, config)
        counts = [recounter(model)(chunk.text_for_embedding) for chunk in chunks]
        every += counts
        found += [f"{name}: {fault}" for fault in faults(text, chunks, counts, limit)]
    return every, found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, metavar="FOLDER")
    parser.add_argument("--shapes", help="a Python file whose SHAPES maps names to f(size) -> text")
    parser.add_argument("--shape-size", type=int, default=50_000)
    args = parser.parse_args()
    paths = sorted(path for folder in args.folders for path in folder.rglob("*.md"))
    documents = {str(path): path.read_bytes().decode() for path in paths}
    if args.shapes:
        shapes = runpy.run_path(args.shapes)["SHAPES"]
        documents.update({name: make(args.shape_size) for name, make in shapes.items()})
    if not documents:
        parser.error("there is no document to check")
    print(f"{len(documents):,} documents, {sum(map(len, documents.values())):,} characters")
    print(f"{'tokenizer':<10} limit   chunks  mean  most faults")
    status = 0
    for kind, model in MODELS.items():
        for limit in LIMITS:
            counts, found = check(documents, model, limit)
            sizes = f"{len(counts):>8,} {sum(counts) / len(counts):>5.0f} {max(counts):>5}"
            print(f"{kind:<10} {limit:>5} {sizes} {len(found):>6}", *found[:5], sep="\n  ")
            status |= bool(found)
    return status


if __name__ == "__main__":
    sys.exit(main())
