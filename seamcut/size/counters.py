"""Load a tokenizer as a function from text to its number of tokens."""

from __future__ import annotations

import operator
import os
import threading
from collections.abc import Callable

from seamcut.config.checks import invalid
from seamcut.config.groups import TokenizerSpec
from seamcut.errors import MissingExtraError, require
from seamcut.size.specs import NAME_FORMS
from seamcut.text import lazy_pattern

Counter = Callable[[str], int]

MAX_LOADED = 4  # A multilingual vocabulary takes hundreds of megabytes.
_SURROGATE = lazy_pattern("[\ud800-\udfff]")
_loaded: dict[tuple[object, ...], Counter] = {}
_loading = threading.Lock()


def count_bytes(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-8", "surrogatepass"))


def _for_any_text(count: Counter) -> Counter:
    """Make a counter take a lone surrogate as the dearer of U+FFFD and `?`, which clients send."""

    def counted(text: str) -> int:
        if not text.isascii():
            try:
                text.encode()
            except UnicodeEncodeError:
                return max(count(_SURROGATE.sub(mark, text)) for mark in "\ufffd?")
        return count(text)

    return counted


def checked_counter(function: Counter) -> Counter:
    """Wrap a user's counter, and refuse one that returns the tokens and not their number."""

    def count(text: str) -> int:
        result = function(text)
        if not hasattr(result, "__index__"):
            rule = "a function that returns the number of tokens"
            raise invalid("tokenizer", rule, f"one that returns {type(result).__name__}")
        return operator.index(result)

    return _for_any_text(count)


def _from_file(path: str) -> Counter:
    tokenizer = require("tokenizers", "tokens").Tokenizer.from_file(path)
    # Many files ask for truncation and padding; all-MiniLM-L6-v2's would make every count 128.
    if hasattr(tokenizer, "compile"):  # tokenizers 1.x
        tokenizer.truncation = tokenizer.padding = None
        encode = tokenizer.compile().encode
        return lambda text: len(encode(text))
    tokenizer.no_truncation()
    tokenizer.no_padding()

    def count(text: str) -> int:
        # This call skips the offsets. Unless told not to, it starts threads, which a fork loses.
        if os.environ.get("TOKENIZERS_PARALLELISM") == "false":
            return len(tokenizer.encode_batch_fast([text])[0])
        return len(tokenizer.encode(text))

    return count


def _from_hub(name: str) -> Counter:
    require("tokenizers", "tokens")
    hub = require("huggingface_hub", "tokens")
    # The cached copy goes first: it needs no network, and keeps cuts the same from run to run.
    path = hub.try_to_load_from_cache(name, "tokenizer.json")
    if not isinstance(path, str):
        path = hub.hf_hub_download(name, "tokenizer.json")
    return _from_file(path)


def _from_tiktoken(name: str) -> Counter:
    tiktoken = require("tiktoken", "tokens")
    names = tiktoken.list_encoding_names()
    try:
        name = name if name in names else tiktoken.encoding_name_for_model(name)
    except KeyError:
        raise ValueError(f"it is neither an OpenAI model nor one of {', '.join(names)}") from None
    # OpenAI's service reads "<|endoftext|>" as plain text, where encode() would raise.
    encode = tiktoken.get_encoding(name).encode_ordinary
    return lambda text: len(encode(text))


_LOADERS: dict[str, tuple[Callable[[str], Counter], str]] = {
    "file": (_from_file, "It must be a tokenizer.json of the tokenizers library"),
    "huggingface": (
        _from_hub,
        "The model must have a tokenizer.json, which is downloaded on first use; "
        "with no internet, copy it into the cache under HF_HOME beforehand",
    ),
    "tiktoken": (
        _from_tiktoken,
        "An encoding is downloaded on first use; "
        "with no internet, copy it into TIKTOKEN_CACHE_DIR beforehand",
    ),
}


def _load(kind: str, name: str) -> Counter:
    loader, advice = _LOADERS[kind]
    try:
        return _for_any_text(loader(name))
    except MissingExtraError:
        raise
    except Exception as error:  # tokenizers raises bare Exception; the HTTP clients, their own.
        shown = name if kind == "file" else f"{kind}:{name}"
        cause = " ".join(str(error).split()).rstrip(".")
        raise ValueError(f"cannot load the tokenizer {shown}: {cause}. {advice}.") from error


def _tokenizer_file(name: str) -> str:
    path = os.path.abspath(os.path.expanduser(name))
    if os.path.isdir(path):
        path = os.path.join(path, "tokenizer.json")
    if not os.path.isfile(path):
        raise ValueError(
            f"cannot load the tokenizer {name}: there is no file {path}. "
            f"Give the path of a tokenizer.json, or {NAME_FORMS}."
        )
    return path


def load_counter(spec: TokenizerSpec) -> Counter:
    """Load a tokenizer once, however many threads ask, and a file again when it changes."""
    if spec.kind == "bytes":
        return count_bytes
    name, stamp = spec.name, None
    if spec.kind == "file":
        name = _tokenizer_file(name)
        status = os.stat(name)
        stamp = (status.st_mtime_ns, status.st_size)
    key = (spec.kind, name, stamp)
    if counter := _loaded.get(key):  # Without the lock, which a download may hold for long.
        return counter
    with _loading:
        if key not in _loaded:
            _loaded[key] = _load(spec.kind, name)
            if len(_loaded) > MAX_LOADED:
                del _loaded[next(iter(_loaded))]
        return _loaded[key]
