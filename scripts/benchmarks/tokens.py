"""Speed under a token limit, in passes of the one tokenizer that every chunker is given."""

from __future__ import annotations

import json
import os
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from pathlib import Path

from scripts.benchmarks.chunkers import OURS, YARDSTICK, Split, ours_read, split_all
from scripts.benchmarks.inputs import SIZE, Inputs
from scripts.benchmarks.report import Report, paragraphs, table, target
from scripts.benchmarks.timing import best_seconds
from seamcut import ChunkerConfig
from seamcut.errors import require
from seamcut.size import token_limit

_LIMIT = 256
_MOST_PASSES = 2.5
_FLOOR = "one bare pass"
_LANGCHAIN = "LangChain Markdown"


def _tokenizer_file(name: str) -> str:
    if Path(name).is_file():
        return name
    return str(require("huggingface_hub", "bench").hf_hub_download(name, "tokenizer.json"))


def _semchunk(count: Callable[[str], int], text: str) -> list[str]:
    """A new function each time, or its cache would hold every count from the round before."""
    chunks: list[str] = require("semchunk", "bench").chunk(text, _LIMIT, partial(count))
    return chunks


def _splits(file: str, plain: str) -> dict[str, Split]:
    """The peers that take a function get seamcut's own, less the special tokens, which their
    loaders leave out: they add up the counts of small pieces."""
    limit = token_limit(ChunkerConfig(max_tokens=_LIMIT, tokenizer=file))
    assert limit
    special = limit.count("")

    def count(text: str) -> int:
        return limit.count(text) - special

    langchain = require("langchain_text_splitters", "bench").MarkdownTextSplitter(
        chunk_size=_LIMIT, chunk_overlap=0, length_function=count
    )
    rust = require("semantic_text_splitter", "bench").MarkdownSplitter
    return {
        OURS: ours_read(SIZE, max_tokens=_LIMIT, tokenizer=file),
        _LANGCHAIN: langchain.split_text,
        "semchunk": partial(_semchunk, count),
        YARDSTICK: rust.from_huggingface_tokenizer_str(plain, _LIMIT).chunks,
    }


def run(inputs: Inputs) -> Report:
    os.environ["TOKENIZERS_PARALLELISM"] = "false"  # As in the plugin.
    file = _tokenizer_file(inputs.tokenizer)
    # With the file's own padding and truncation, every text would seem to have one length.
    plain = json.dumps(json.loads(Path(file).read_bytes()) | {"padding": None, "truncation": None})
    tokenizer = require("tokenizers", "bench").Tokenizer.from_str(plain)
    encode = (tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer).encode
    splits = _splits(file, plain)
    jobs = {
        name: partial(split_all, split, inputs.texts)
        for name, split in {_FLOOR: encode, **splits}.items()
    }
    seconds = best_seconds(jobs, inputs.rounds)
    passes = {name: spent / seconds[_FLOOR] for name, spent in seconds.items()}

    rows: list[list[object]] = [[_FLOOR, f"{seconds[_FLOOR]:.2f}", "1.00", "", "", ""]]
    for name, split in splits.items():
        counts = [len(encode(chunk).ids) for text in inputs.texts for chunk in split(text)]
        sizes = len(counts), round(sum(counts) / len(counts)), sum(n > _LIMIT for n in counts)
        rows.append([name, f"{seconds[name]:.2f}", f"{passes[name]:.2f}", *sizes])

    header = ["chunker", "seconds", "passes", "chunks", "mean tokens", "over the limit"]
    source = Path(file).name if file == inputs.tokenizer else inputs.tokenizer
    intro = (
        f"{inputs.described}, at {_LIMIT} tokens of {source}, "
        f"with tokenizers {version('tokenizers')} and semchunk {version('semchunk')}."
    )
    ours = passes[OURS]
    most = min(_MOST_PASSES, passes[_LANGCHAIN])
    goal = f"{_MOST_PASSES} at most, and no more than LangChain's {passes[_LANGCHAIN]:.2f}"
    met = target("Time under a token limit, in passes", goal, f"{ours:.2f}", ours <= most)
    faster = [f"{name} ({ours / passes[name]:.1f} times)" for name in splits if passes[name] < ours]
    losses = [f"Faster under a token limit: {', '.join(faster)}."] if faster else []
    return Report(paragraphs(intro, table(header, rows)), [met], losses)
