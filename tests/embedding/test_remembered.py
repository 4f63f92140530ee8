"""`index` starts from its store's settings."""

import os
import shutil
from pathlib import Path

import pytest

pytest.importorskip("sqlalchemy")

from seamcut.cli.choices import Choices
from tests.embedding.indexing import FILES, Indexer
from tests.released.promises import each_release
from tests.released.test_stored import Stored


@pytest.fixture
def index(url, monkeypatch, capsys):
    return Indexer(monkeypatch, capsys, url)


@pytest.fixture
def local(tmp_path, monkeypatch, capsys):
    (tmp_path / "p").mkdir()
    monkeypatch.chdir(tmp_path / "p")
    return Indexer(monkeypatch, capsys)


@pytest.mark.parametrize(
    ("flag", "name"),
    [
        ("--max-tokens=100", "max-tokens"),
        ("--hard-limit", "hard_limit"),
        ("--no-infer-headings", "no-infer-headings"),
        ("--strategy=sentence", "strategy"),
        ("--preset=dify", "preset"),
        ("--encoding=cp1251", "encoding"),
        ("--title=Kilns", "title"),
        ("--no-title", "no-title"),
        ("--split-before=All", "split-before"),
        ("--config=c.yaml", "max-split-level"),
    ],
)
def test_a_setting_stays_until_it_is_unset(index, flag, name):
    Path("c.yaml").write_text("max_split_level: 2")
    first = index(flag)
    ((key, value),) = first["settings"].items()
    for flags in ([], [flag]):
        again = index(*flags)
        assert (again["settings"], again["settings_changed"]) == ({key: value}, {})
        assert (index.read, index.err) == ([], "")
    assert index("--unset", name)["settings_changed"] == {key: {"from": value, "to": None}}
    assert index.read == FILES
    assert index()["settings"] == {}


def test_flags_override_one_by_one_until_a_reset(index):
    index("--max-chunk-size=300", "--no-title", "--encoding=cp1251", "--split-before=a")
    report = index("--title=Kilns", "--encoding=auto", "--split-before=b")
    kept = {"max_chunk_size": 300, "title": "Kilns", "encoding": "auto", "split_before": ["b"]}
    assert report["settings"] == kept
    assert 'changed: encoding "cp1251" -> "auto", ' in index.err
    assert "title" not in index("--no-title")["settings"]
    assert index("--reset-settings", "--hard-limit")["settings"] == {"hard_limit": True}


def test_a_config_file_replaces_the_last_and_outranks_only_earlier_flags(index):
    Path("c.yaml").write_text("{max_chunk_size: 500, hard_limit: true}")
    report = index("--config=c.yaml", "--max-chunk-size=300", "--overlap-size=9")
    assert report["settings"]["max_chunk_size"] == 300
    Path("c.yaml").write_text("max_chunk_size: 500")
    assert index("--config=c.yaml")["settings"] == {"max_chunk_size": 500, "overlap_size": 9}
    os.remove("c.yaml")
    assert index()["reused"] == 2


@pytest.mark.parametrize(
    ("flag", "error"),
    [
        ("--engine=v2", "the store remembers max_tokens (see --unset"),
        ("--tokenizer=missing.json", "there is no file"),
        ("--encoding=hex", "encoding must be"),
        ("--unset=max-tokns", "--unset takes a setting's name"),
    ],
)
def test_a_bad_setting_saves_nothing(index, flag, error):
    index("--max-tokens=100")
    index(flag, "--overlap-size=9", status=2)
    assert error in index.err
    assert index()["settings"] == {"max_tokens": 100}


def test_a_bad_setting_makes_no_store(local):
    local("--max-tokens=0", status=2)
    assert os.listdir() == ["docs"]


def write_tokenizer(splitter):
    tokenizers = pytest.importorskip("tokenizers")
    tokenizer = tokenizers.Tokenizer(tokenizers.models.WordLevel({"?": 0}, unk_token="?"))
    tokenizer.pre_tokenizer = getattr(tokenizers.pre_tokenizers, splitter)()
    tokenizer.save("t.json")


@pytest.mark.parametrize("flag", ["--tokenizer=t.json", "--config=c.yaml"])
def test_a_tokenizer_is_found_from_elsewhere_and_after_a_move(local, monkeypatch, flag):
    write_tokenizer("Whitespace")
    Path("c.yaml").write_text("tokenizer: {kind: file, name: t.json}")
    local("--max-tokens=50", flag)
    monkeypatch.chdir("..")
    assert local("--db=p/seamcut.db", path="p/docs")["reused"] == 2
    shutil.move("p", "q")
    monkeypatch.chdir("q")
    report = local()
    assert (report["reused"], report["settings_changed"]) == (2, {})
    write_tokenizer("WhitespaceSplit")
    local()
    assert local.read == FILES


def test_a_model_is_remembered_by_its_folder_while_the_strategy_needs_it(local, monkeypatch):
    loaded = []

    def load(name):
        loaded.append(name)
        return lambda texts: [[1.0, len(text)] for text in texts]

    monkeypatch.setattr("seamcut.search.embedder.load_embedder", load)
    os.mkdir("model")
    Path("model/model.onnx").write_text("One.")
    local("--strategy=semantic", "--model=model")
    monkeypatch.chdir("docs")
    local.url = "../seamcut.db"
    assert local(path=".")["reused"] == 2
    assert loaded == [os.path.abspath("../model")] * 2
    Path("../model/model.onnx").write_text("Two.")
    assert local(path=".")["reused"] == 0
    assert local("--strategy=auto", path=".")["settings"] == {"strategy_override": "auto"}


def test_a_hub_name_is_no_path():
    named = Choices(flags={"model": "some/model", "tokenizer": "huggingface:some/model"})
    assert named.with_paths(os.path.abspath) == named


def test_a_store_cut_to_unrecorded_tokens_asks_for_its_flags(index, sql):
    index("--max-tokens=100")
    rows = sql("SELECT * FROM chunks ORDER BY 1, 2")
    for flags, added in ((["--max-tokens=100"], False), (["--reset-settings"], True)):
        sql("DROP TABLE seamcut_settings")
        sql("DROP TABLE seamcut_receipts")
        index(status=2)
        assert "give your flags once more" in index.err
        assert sql("SELECT * FROM chunks ORDER BY 1, 2") == rows
        report = index(*flags)
        assert (bool(report["added"]), report["settings_changed"]) == (added, None)
        assert "had no record of its settings" in index.err


def test_any_other_unrecorded_store_warns_once(index, sql):
    index("--max-chunk-size=300")
    sql("DROP TABLE seamcut_settings")
    index()
    assert index.err.endswith("which it now remembers: the defaults\n")
    assert (index()["settings_changed"], index.err) == ({}, "")


@each_release
def test_a_released_store_keeps_its_rows(local, release):
    stored = Stored(release, Path.cwd())
    local()
    assert local()["reused"] == 2
    with stored.open() as store:
        assert [row for name in sorted(stored.documents) for row in store.rows(name)] == stored.rows
        assert all(map(store.text, store.content_hashes()))


def test_the_encoding_and_title_of_one_file_are_not_those_of_the_next(local):
    Path("docs/old.txt").write_bytes("Größe".encode("cp1252"))
    own = "--encoding=cp1252", "--title=Sizes", "--max-chunk-size=300"
    assert len(local(*own, path="docs/old.txt")["settings"]) == 3
    assert local(path="docs/a.md")["settings"] == {"max_chunk_size": 300}
