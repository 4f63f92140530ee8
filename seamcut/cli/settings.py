"""Read the flags and the file that choose how documents are read and cut."""

from __future__ import annotations

import argparse
import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from seamcut.config import ChunkerConfig, ChunkingMode, config_from_settings
from seamcut.config.chunker import ENGINES, OCR_MODES
from seamcut.config.settings import fitted_maximum, load_yaml
from seamcut.read.decoding import checked_encoding, read_text

if TYPE_CHECKING:
    from seamcut.api import MarkdownChunker

# Where the Dify tool `chunk` differs from the command. Its v2 tool does not.
DIFY_DEFAULTS: dict[str, Any] = {
    "max_chunk_size": 1024,
    "overlap_size": 0,
    "keep_link_targets": True,
    "keep_table_dashes": True,
    "limit_counts_markup": False,
}
_NUMBER = {"type": int, "metavar": "N"}
_ON = {"action": "store_true"}
# By key of ChunkerConfig: its flag's help, and what else argparse needs.
_FLAGS: dict[str, tuple[str, dict[str, Any]]] = {
    "max_chunk_size": ("in characters (default: 4096)", _NUMBER),
    "min_chunk_size": ("(default: an eighth of the maximum)", _NUMBER),
    "overlap_size": ("characters of each neighbour, kept in the metadata (default: 200)", _NUMBER),
    "hard_limit": ("cut even tables and code to stay within the maximum", _ON),
    "max_block_size": (
        "cut tables and code beyond this (default: four times the maximum; 0: never)",
        _NUMBER,
    ),
    "delimiter": ("cut at this plain text; \\n is a line end", {"metavar": "TEXT"}),
    "infer_headings": (
        "take no numbered title, bold line or the like for a heading",
        {"action": "store_false"},
    ),
    "keep_link_targets": ("keep the addresses of links and images in the embedding text", _ON),
    "chunk_per_row": ("give each row of a table or sheet a chunk, with its column names", _ON),
    "keep_table_dashes": ("write the tables of the embedding text so that they render", _ON),
    "max_tokens": ("the embedding model's limit; sizes become tokens", _NUMBER),
    "tokenizer": (
        "huggingface:NAME, tiktoken:NAME, the path of a tokenizer.json, or bytes (default)",
        {"metavar": "NAME"},
    ),
    "strategy_override": (
        f"{', '.join(ChunkingMode)} (default: auto)",
        {"metavar": "NAME", "choices": [mode.value for mode in ChunkingMode]},
    ),
    "ocr": (
        "with the extra ocr, read pages that have no text, or large pictures too (default: pages)",
        {"choices": OCR_MODES},
    ),
    "engine": (
        "v2 gives the chunks of dify-markdown-chunker v2 (default: native)",
        {"choices": ENGINES},
    ),
}
# Any other flag is spelt as its key.
_SPELLINGS = {"infer_headings": "--no-infer-headings", "strategy_override": "--strategy"}
_RULE_FLAGS = {
    "split_before": "start a chunk where this regular expression matches",
    "keep_together": "never cut inside a match of this regular expression",
}


@dataclass(frozen=True)
class Settings:
    """Hold all that a worker process needs to read and cut a document."""

    config: ChunkerConfig
    encoding: str = "auto"
    model: str | None = None
    title: str | None = None

    @cached_property
    def chunker(self) -> MarkdownChunker:
        from seamcut.api import MarkdownChunker

        if self.config.strategy_override != "semantic":
            return MarkdownChunker(self.config)
        from seamcut.search.embedder import load_embedder
        from seamcut.search.model_files import DEFAULT

        return MarkdownChunker(self.config, embed=load_embedder(self.model or DEFAULT))

    def __reduce__(self) -> tuple[type[Settings], tuple[Any, ...]]:
        return Settings, (self.config, self.encoding, self.model, self.title)  # Without the model.


class _NamedEncoding(argparse.Action):
    """Store the encoding under a second name too, which tells a typed `auto` from the default."""

    def __call__(
        self,
        parser: argparse.ArgumentParser,
        namespace: argparse.Namespace,
        values: object,
        option_string: str | None = None,
    ) -> None:
        namespace.encoding = namespace.named_encoding = values


def add_encoding(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--encoding",
        action=_NamedEncoding,
        default="auto",
        metavar="NAME",
        help="such as utf-8 or windows-1251 (default: auto, which says what it chose)",
    )


def add_title(parser: argparse._ActionsContainer) -> None:
    either = parser.add_mutually_exclusive_group()
    text = "heads every chunk's context (default: the file's name, if the document has no title)"
    either.add_argument("--title", metavar="TEXT", help=text)
    either.add_argument("--no-title", action="store_true", help="take no title from a file's name")


def add_flag(parser: argparse._ActionsContainer, key: str, default: object = None) -> None:
    """Add the flag that sets one key of the config."""
    flag, (text, options) = _SPELLINGS.get(key, f"--{key.replace('_', '-')}"), _FLAGS[key]
    parser.add_argument(flag, dest=key, default=default, help=text, **options)


def add_retriever(parser: argparse._ActionsContainer) -> None:
    text = "retrieve with this ONNX embedding model, a hub name or a folder (default: BM25)"
    parser.add_argument("--model", metavar="NAME", help=text)
    text = "keep the model's vectors in this file, for the next run"
    parser.add_argument("--cache", metavar="FILE", help=text)


def add_preset(parser: argparse._ActionsContainer) -> None:
    text = "start from the defaults of a new Dify node; other settings outrank them"
    parser.add_argument("--preset", choices=["dify"], help=text)


def add_settings(parser: argparse.ArgumentParser, without: tuple[str, ...] = ()) -> None:
    """Add the flags that `read_settings` reads, less the config keys named in `without`."""
    group = parser.add_argument_group("how to cut")
    for key in _FLAGS:
        if key not in without:
            add_flag(group, key)
    if "title" not in without:
        add_title(group)
    for action, text in _RULE_FLAGS.items():
        flag = f"--{action.replace('_', '-')}"
        group.add_argument(flag, action="append", metavar="PATTERN", help=text)
    if not {"strategy_override", "model"} & {*without}:
        text = "the embedding model of --strategy semantic: a hub name or a folder, as ONNX"
        group.add_argument("--model", metavar="NAME", help=text)
    add_preset(group)
    group.add_argument(
        "--config", metavar="FILE", help="any settings, as YAML or JSON; flags outrank it"
    )


def read_config_file(path: str) -> dict[str, Any]:
    """Return the settings in a YAML or JSON file, with their keys unchecked."""
    text = read_text(path, "auto").removeprefix("\ufeff")
    try:
        data = json.loads(text) if path.lower().endswith(".json") else load_yaml(text)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{path}: cannot be parsed: {error}") from error
    if data is not None and not isinstance(data, dict):
        raise ValueError(f"{path}: expected keys and values, such as max_chunk_size: 1000")
    return data or {}


def given_flags(args: argparse.Namespace) -> dict[str, Any]:
    """Return the value of each flag that was typed and says how to read or cut, but --config."""
    flags = {key: getattr(args, key) for key in (*_FLAGS, *_RULE_FLAGS, "title", "model", "preset")}
    flags["encoding"] = getattr(args, "named_encoding", None)
    flags["title_from_name"] = False if args.no_title else None
    return {key: value for key, value in flags.items() if value is not None}


def given_settings(
    args: argparse.Namespace, file_keys: Mapping[str, Any] | None = None
) -> dict[str, Any]:
    """Return the keys that the user set, by flag, in the file or through a preset.

    `file_keys` stands for the file, if that has been read already.
    """
    if file_keys is None:
        file_keys = read_config_file(args.config) if getattr(args, "config", None) else {}
    given = dict(file_keys)
    for key in _FLAGS:
        if (value := getattr(args, key, None)) is not None:
            given[key] = value
    if getattr(args, "no_title", False):
        given["title_from_name"] = False
    rules = [
        {"pattern": pattern, "action": action}
        for action in _RULE_FLAGS
        for pattern in getattr(args, action, None) or ()
    ]
    if rules and isinstance(from_file := given.get("custom_rules") or [], list):
        given["custom_rules"] = from_file + rules
    if getattr(args, "preset", None) and given.get("engine") != "v2":
        given |= {key: value for key, value in _preset(given).items() if given.get(key) is None}
    return given


def _preset(given: Mapping[str, Any]) -> dict[str, Any]:
    """Return Dify's defaults. The maximum gives way to other sizes unless it is a hard limit."""
    if given.get("hard_limit"):
        return DIFY_DEFAULTS
    most = fitted_maximum(given, DIFY_DEFAULTS["max_chunk_size"])
    return DIFY_DEFAULTS | {"max_chunk_size": most}


def build_config(given: Mapping[str, Any], file: str | None = None) -> ChunkerConfig:
    """Return the config of the `given` keys. An error names the `file` that some came from."""
    if given.get("engine") == "v2" and given.get("strategy_override") == "auto":
        given = {**given, "strategy_override": None}  # v2 has no name for its default.
    try:
        return config_from_settings(given, for_users=True)
    except ValueError as error:
        raise ValueError(f"{error} (with the settings of {file})" if file else error) from error


def search_settings(args: argparse.Namespace) -> tuple[dict[str, Any], Settings]:
    """Return the keys that were set and the settings, where --model names the retriever's model."""
    if args.cache and not args.model:
        raise ValueError("--cache is used only with --model")
    given = given_settings(args)
    config, title = build_config(given, args.config), getattr(args, "title", None)
    return given, Settings(config, checked_encoding(args.encoding), args.model, title)


def read_settings(args: argparse.Namespace, file_keys: Mapping[str, Any] | None = None) -> Settings:
    """Check the settings, and load their tokenizer and model, before any document is read."""
    config = build_config(given_settings(args, file_keys), getattr(args, "config", None))
    model = getattr(args, "model", None)
    if model and config.strategy_override != "semantic":
        raise ValueError("--model is used only with --strategy semantic")
    title = getattr(args, "title", None)
    settings = Settings(config, checked_encoding(args.encoding), model, title)
    settings.chunker.chunk("a", title=title)
    return settings
