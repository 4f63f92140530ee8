"""Speed under a token limit, with the same tokenizer on both sides."""

from __future__ import annotations

import json
from functools import partial
from pathlib import Path

from scripts.benchmarks.chunkers import YARDSTICK, Split, ours_read, split_all
from scripts.benchmarks.inputs import SIZE, Inputs
from scripts.benchmarks.report import Report, paragraphs, table, target
from scripts.benchmarks.timing import best_seconds
from seamcut.errors import require

_LIMIT = 256


def _tokenizer_file(name: str) -> str:
    if Path(name).is_file():
        return name
    return str(require("huggingface_hub", "bench").hf_hub_download(name, "tokenizer.json"))


def run(inputs: Inputs) -> Report:
    file = _tokenizer_file(inputs.tokenizer)
    # With the file's own padding and truncation, every text would seem to have one length.
    plain = json.dumps(json.loads(Path(file).read_bytes()) | {"padding": None, "truncation": None})
    peer = require("semantic_text_splitter", "bench").MarkdownSplitter
    splits: dict[str, Split] = {
        "seamcut": ours_read(SIZE, max_tokens=_LIMIT, tokenizer=file),
        YARDSTICK: peer.from_huggingface_tokenizer_str(plain, _LIMIT).chunks,
    }
    jobs = {name: partial(split_all, split, inputs.texts) for name, split in splits.items()}
    seconds = best_seconds(jobs, inputs.rounds)
    ratio = {name: seconds[YARDSTICK] / spent for name, spent in seconds.items()}

    tokenizer = require("tokenizers", "bench").Tokenizer.from_str(plain)
    encode = (tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer).encode
    rows = []
    for name, split in splits.items():
        counts = [len(encode(chunk).ids) for text in inputs.texts for chunk in split(text)]
        over = sum(count > _LIMIT for count in counts)
        rows.append([name, f"{seconds[name]:.2f}", f"{ratio[name]:.2f}", len(counts), over])

    header = ["chunker", "seconds", f"times {YARDSTICK}", "chunks", "over the limit"]
    source = Path(file).name if file == inputs.tokenizer else inputs.tokenizer
    intro = f"{inputs.described}, at {_LIMIT} tokens of {source}."
    speed = ratio["seamcut"]
    what = f"Speed under a token limit, times {YARDSTICK}"
    goal = target(what, "1 or more", f"{speed:.2f}", speed >= 1)
    losses = [f"Faster under a token limit: {YARDSTICK}."] if speed < 1 else []
    return Report(paragraphs(intro, table(header, rows)), [goal], losses)
