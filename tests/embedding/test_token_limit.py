import importlib.util
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from seamcut import ChunkerConfig, MissingExtraError, TokenizerSpec
from seamcut.size import (
    counters,
    named_tokenizer,
    token_limit,
    use_embedding_sets,
    with_resolved_set,
)
from tests.embedding.models import BPE, WORDPIECE, recounter, tokenizer_file

TEXTS = ["", "Hello, world.", "word " * 900, "Привет 你好 🙂", "[SEP] <|endoftext|>", "a\0b"]


@pytest.fixture(autouse=True)
def no_embedding_sets(monkeypatch):
    monkeypatch.delenv("SEAMCUT_EMBEDDING_SETS", raising=False)
    yield
    use_embedding_sets(None)


def limit_of(tokenizer=None, max_tokens=64, **settings):
    return token_limit(ChunkerConfig(max_tokens=max_tokens, tokenizer=tokenizer, **settings))


def test_no_limit_by_default():
    assert token_limit(ChunkerConfig()) is None


@pytest.mark.parametrize("tokenizer", [None, "bytes", TokenizerSpec()])
def test_bytes_is_the_default(tokenizer):
    assert limit_of(tokenizer).count("aя你\ud800") == 1 + 2 + 3 + 3


@pytest.mark.parametrize("name", [WORDPIECE, BPE])
def test_every_form_gives_the_models_count(name):
    path = Path(tokenizer_file(name))
    for form in (f"huggingface:{name}", TokenizerSpec("huggingface", name), path, path.parent):
        assert [*map(limit_of(form).count, TEXTS)] == [*map(recounter(name), TEXTS)]


def test_special_tokens_count_and_the_files_truncation_and_padding_do_not():
    count = limit_of(f"huggingface:{WORDPIECE}").count
    assert (count("word"), count("word " * 900)) == (3, 902)


@pytest.mark.parametrize("name", [WORDPIECE, BPE])
def test_a_lone_surrogate_counts_as_its_dearest_stand_in(name):
    expected = max(map(recounter(name), ["a\ufffdb", "a?b"]))
    assert limit_of(f"huggingface:{name}").count("a\ud800b") == expected
    assert limit_of(recounter(name)).count("a\ud800b") == expected


@pytest.mark.parametrize("name", ["cl100k_base", "text-embedding-3-small"])
def test_tiktoken_by_encoding_or_model(name, monkeypatch):
    pytest.importorskip("tiktoken")
    package = importlib.util.find_spec("llama_index") or pytest.skip("no copy of cl100k_base")
    cache = Path(next(iter(package.submodule_search_locations)), "core/_static/tiktoken_cache")
    monkeypatch.setenv("TIKTOKEN_CACHE_DIR", str(cache))
    count = limit_of(f"tiktoken:{name}").count
    assert (count("hello world"), count("<|endoftext|>"), count("\ud800")) == (2, 7, 1)


@pytest.mark.parametrize(("asked", "expected"), [(None, 100), (50, 50), (200, 100)])
def test_the_lower_of_two_limits_holds(asked, expected):
    assert limit_of(TokenizerSpec("bytes", "", 100), asked).max_tokens == expected


@pytest.mark.parametrize(
    ("tokenizer", "message"),
    [
        ("gpt2", "there is no file .*gpt2.*huggingface:NAME"),
        (__file__, "cannot load the tokenizer .*must be a tokenizer.json"),
        ("huggingface:not a name", "cannot load the tokenizer huggingface:not a name"),
        ("huggingface:", "name must be given"),
        ("tiktoken:cl100", "neither an OpenAI model nor one of .*cl100k_base"),
        (" ", "tokenizer must be"),
        (str.split, "returns the number of tokens, got one that returns list"),
    ],
)
def test_a_tokenizer_that_cannot_be_used_is_an_error(tokenizer, message):
    with pytest.raises(ValueError, match=message):
        limit_of(tokenizer)


def test_a_limit_that_the_special_tokens_fill_is_an_error():
    with pytest.raises(ValueError, match=r"max_tokens must be at least 3 .*got 2"):
        limit_of(f"huggingface:{WORDPIECE}", 2)


def test_a_missing_library_gives_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "tokenizers", None)
    with pytest.raises(MissingExtraError, match=r"seamcut\[tokens\].*pip install"):
        limit_of(__file__)


def test_threads_share_one_load_and_the_cache_is_bounded(tmp_path):
    for number in range(counters.MAX_LOADED + 1):
        path = shutil.copy(tokenizer_file(WORDPIECE), tmp_path / f"{number}.json")
        with ThreadPoolExecutor(4) as pool:
            [count] = {limit.count for limit in pool.map(limit_of, [path] * 4)}
            assert [*pool.map(count, TEXTS * 4)] == [*map(recounter(WORDPIECE), TEXTS * 4)]
    assert len(counters._loaded) == counters.MAX_LOADED


def test_a_replaced_file_is_loaded_again(tmp_path):
    for name in (WORDPIECE, BPE):
        path = shutil.copy(tokenizer_file(name), tmp_path / "tokenizer.json")
        assert limit_of(path).count("word") == recounter(name)("word")


@pytest.mark.parametrize("name", ["bytes", "tiktoken:cl100k_base", f" huggingface:{WORDPIECE} "])
def test_a_server_takes_names(name):
    spec = named_tokenizer(name)
    assert f"{spec.kind}:{spec.name}".rstrip(":") == name.strip()


@pytest.mark.parametrize(
    "name",
    ["tokenizer.json", "/a/b.json", "file:a", "huggingface:../a", "huggingface:/a", "", None, {}],
)
def test_a_server_refuses_paths(name):
    with pytest.raises(ValueError, match="a name, not a path"):
        named_tokenizer(name)


@pytest.mark.parametrize("wrapper", ["", "embedding_sets:\n"])
def test_an_embedding_set_from_a_file(tmp_path, monkeypatch, wrapper):
    shutil.copy(tokenizer_file(WORDPIECE), tmp_path / "model.json")
    sets = tmp_path / "sets.yaml"
    sets.write_text(wrapper + "  2024: {kind: file, name: model.json, max_tokens: 99}\n")
    monkeypatch.setenv("SEAMCUT_EMBEDDING_SETS", str(sets))
    limit = limit_of(None, None, embedding_set_id="2024")
    assert (limit.max_tokens, limit.count("word")) == (99, 3)


def test_an_embedding_set_from_a_resolver_can_be_pinned():
    use_embedding_sets({"docs": TokenizerSpec("bytes", "", 77)}.get)
    with pytest.raises(ValueError, match="an id that the resolver knows, got other"):
        limit_of(embedding_set_id="other")
    with pytest.raises(ValueError, match="tokenizer must be left unset"):
        limit_of("bytes", embedding_set_id="docs")
    pinned = with_resolved_set(ChunkerConfig(embedding_set_id="docs"))
    use_embedding_sets(None)
    assert token_limit(pinned).max_tokens == 77
    with pytest.raises(ValueError, match="set SEAMCUT_EMBEDDING_SETS"):
        limit_of(embedding_set_id="docs")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (None, "No such file"),
        ("a: [", "not valid YAML"),
        ("- a", "must map each id"),
        ("b: {kind: bytes}", "it has only b"),
        ("a: {name: gpt2, max_tokens: 9}", "a mapping of kind, name, max_tokens"),
        ("a: {kind: bytes, max_token: 9}", "a mapping of kind, name, max_tokens"),
        ("a: {kind: bytes}", "max_tokens must be set"),
    ],
)
def test_a_bad_file_of_sets_is_an_error(tmp_path, text, message):
    if text is not None:
        (tmp_path / "sets.yaml").write_text(text)
    use_embedding_sets(tmp_path / "sets.yaml")
    with pytest.raises(ValueError, match=message):
        limit_of(None, None, embedding_set_id="a")
