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
from scripts.benchmarks.report import Report, paragraphs, table
from scripts.benchmarks.timing import best_seconds
from seamcut import ChunkerConfig
from seamcut.errors import require
from seamcut.size import token_limit

_LIMIT = 256
_FLOOR = "one bare pass"
_LANGCHAIN = "LangChain Markdown"


def _tokenizer_file(name: str) -> str:
    if Path(name).is_file():
        return name
    return str(require("huggingface_hub", "bench").hf_hub_download(name, "tokenizer.json"))


def _builders(file: str, plain: str) -> dict[str, Callable[[], Split]]:
    """The peers that take a function get seamcut's own, less the special tokens, which their
    loaders leave out: they add up the counts of small pieces."""
    limit = token_limit(ChunkerConfig(max_tokens=_LIMIT, tokenizer=file))
    assert limit
    special = limit.count("")

    def count(text: str) -> int:
        return limit.count(text) - special

    ours = ours_read(SIZE, max_tokens=_LIMIT, tokenizer=file)
    langchain = require("langchain_text_splitters", "bench").MarkdownTextSplitter(
        chunk_size=_LIMIT, chunk_overlap=0, length_function=count
    )
    semchunk = require("semchunk", "bench")
    library = require("semantic_text_splitter", "bench")
    rust = library.MarkdownSplitter.from_huggingface_tokenizer_str(plain, _LIMIT)
    return {
        OURS: lambda: ours,
        _LANGCHAIN: lambda: langchain.split_text,
        # It keeps every count of a function for good, so each round gives it a new function.
        "semchunk": lambda: semchunk.chunkerify(partial(count), _LIMIT),
        YARDSTICK: lambda: rust.chunks,
    }


def _round(build: Callable[[], Split], texts: list[str]) -> None:
    split_all(build(), texts)


def run(inputs: Inputs) -> Report:
    os.environ["TOKENIZERS_PARALLELISM"] = "false"  # As in the plugin.
    file = _tokenizer_file(inputs.tokenizer)
    # With the file's own padding and truncation, every text would seem to have one length.
    plain = json.dumps(json.loads(Path(file).read_bytes()) | {"padding": None, "truncation": None})
    tokenizer = require("tokenizers", "bench").Tokenizer.from_str(plain)
    encode = (tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer).encode
    builders = _builders(file, plain)
    jobs = {
        name: partial(_round, build, inputs.texts)
        for name, build in {_FLOOR: lambda: encode, **builders}.items()
    }
    seconds = best_seconds(jobs, inputs.rounds)
    passes = {name: spent / seconds[_FLOOR] for name, spent in seconds.items()}

    rows: list[list[object]] = [[_FLOOR, f"{seconds[_FLOOR]:.2f}", "1.00", "", "", ""]]
    for name, build in builders.items():
        split = build()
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
    faster = [
        f"{name} ({ours / passes[name]:.1f} times)" for name in builders if passes[name] < ours
    ]
    losses = [f"Faster under a token limit: {', '.join(faster)}."] if faster else []
    return Report(paragraphs(intro, table(header, rows)), losses)
