import json
from pathlib import Path

import pytest
import yaml

from seamcut import chunk_parent_child
from seamcut.cli import main
from seamcut.search.model_files import DEFAULT
from seamcut.search.retrievers import bm25
from seamcut.tune.trials import Trial, candidates
from tests.tune.sample import CSV, GUIDE, catalogue


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("guide.md").write_text(GUIDE)
    Path("q.csv").write_text(CSV)


@pytest.fixture
def tune(capfd):
    def tune(*flags, status=0):
        assert main(["tune", ".", "--questions", "q.csv", *flags]) == status
        out, err = capfd.readouterr()
        return yaml.safe_load(out), " ".join(out.replace("#", " ").split()), err

    return tune


@pytest.fixture
def parts():
    text, questions = catalogue(24)
    Path("guide.md").write_text(text)
    Path("q.csv").write_text(questions)


def test_it_tries_everything_and_says_when_that_is_noise(tune):
    Path("q.csv").write_text(CSV + "Why?,a wet floor\n")
    _, out, err = tune()
    assert "by BM25: 2 questions, 1 document" in out
    assert "All differences are within noise" in out
    assert "Best: current settings" in out
    assert "parent-child, size 2000, children 500" in out
    assert "passage, size 2000" in out
    assert "q.csv: line 4: quotation not found: a wet floor" in err
    assert "29/29" in err


def test_the_best_settings_win_clearly_and_load_as_a_config(tune, parts, capfd):
    flags = ["--sizes", "600,4000", "--strategies", "markdown_header,fixed_size", "--budget", "700"]
    settings, out, _ = tune(*flags)
    assert settings == {"max_chunk_size": 600, "strategy_override": "markdown_header"}
    assert "over the current settings is more than noise" in out

    tune(*flags, "--output", "best.yaml")
    assert main(["chunk", "guide.md", "--config", "best.yaml"]) == 0
    records = [json.loads(line) for line in capfd.readouterr().out.splitlines()]
    assert {record["metadata"]["strategy"] for record in records} == {"markdown_header"}


def test_when_parent_child_wins_the_file_holds_the_best_plain_settings(tune, parts):
    settings, out, _ = tune("--sizes", "600", "--strategies", "parent-child", "--budget", "700")
    assert "parent_size=600, child_size=150 to" in out
    assert settings == {"max_chunk_size": 4096}


def test_when_passages_win_the_advice_has_their_arguments(tune, parts):
    flags = ["--strategies", "passage", "--budget", "700", "--max-tokens", "4000", "--sizes", "150"]
    Path("mine.yaml").write_text("max_split_level: 3\n")
    _, out, _ = tune(*flags, "--config", "mine.yaml")
    assert "Best: passage, size 600." in out
    assert "parent_mode='passage', parent_size=600, max_split_level=3, max_tokens=4000 to" in out


@pytest.mark.parametrize("strategy", ["passage", "parent-child"])
def test_a_parent_is_paid_for_as_dify_returns_it(strategy):
    candidate = Trial(strategy, 120)
    items = [family.to_dict() for family in chunk_parent_child(GUIDE, **candidate.arguments)]
    found = [(passage.text, passage.children) for passage in candidate.cutter()(GUIDE)]
    assert found == [(item["parent_content"], item["child_contents"]) for item in items]


@pytest.mark.parametrize("strategy", ["passage", "parent-child"])
def test_children_keep_a_token_limit(strategy):
    candidate = candidates({"max_tokens": 40, "tokenizer": len}, [strategy], [40])[1]
    children = [child for passage in candidate.cutter()(GUIDE) for child in passage.children]
    assert 30 < max(map(len, children)) <= 40


def test_other_settings_are_kept_and_a_token_limit_sets_the_sizes(tune, parts):
    Path("mine.yaml").write_text("max_tokens: 2400\nmax_split_level: 3\n")
    settings, out, _ = tune("--config", "mine.yaml", "--strategies", "auto", "--budget", "700")
    assert settings == {"max_tokens": 600, "max_split_level": 3, "strategy_override": "auto"}
    assert "auto, 1200 tokens" in out


def test_a_model_finds_what_shares_no_word(tune):
    Path("q.csv").write_text("question,quote\nWhen is harvesting done?,Harvest the frames\n")
    flags = ["--sizes", "120", "--strategies", "markdown_header", "--budget", "60"]
    assert "size 120 0.000" in tune(*flags)[1]
    assert "size 120 1.000" in tune(*flags, "--model", DEFAULT)[1]


@pytest.mark.parametrize(
    ("strategy", "command"),
    [
        ("auto", "chunk --max-chunk-size 120"),
        ("passage", "parent-child --parent-mode passage --parent-size 120"),
    ],
)
def test_it_scores_what_the_command_gives(tune, capfd, monkeypatch, strategy, command):
    Path("hives.csv").write_bytes(b"Hive,Queen\r\n" + b"north,Matilda the Third\r\n" * 12)
    Path("honey.txt").write_text("Spin the *combs* <slowly>.\fBottle it cold.\f")
    Path("tools.html").write_text(f"<p class='{'wide ' * 40}'>Light the smoker.</p>" * 2)
    searched = []

    def spy(texts, questions):
        searched.append(texts)
        return bm25(texts, questions)

    monkeypatch.setattr("seamcut.search.retrievers.bm25", spy)
    files = ["--all-formats", "--exclude", "q.csv"]
    tune(*files, "--sizes", "120", "--strategies", strategy)
    assert main([*command.split(), ".", *files]) == 0
    records = map(json.loads, capfd.readouterr().out.splitlines())
    given = [t for r in records for t in r.get("child_contents") or [r["text_for_embedding"]]]
    assert searched[-1] == [*filter(None, given)]


def test_a_bad_document_is_reported_and_the_rest_go_on(tune):
    Path("scan.md").write_bytes(b"%PDF-1.7\n\0\0\0")
    _, out, err = tune("--sizes", "300", status=1)
    assert "scan.md" in err
    assert "1 document" in out


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--strategies", "semantic"], "needs --model"),
        (["--strategies", "paragraf"], "paragraf"),
        (["--cache", "vectors.db"], "only with --model"),
        (["--max-tokens", "100", "--sizes", "200"], "at most max_tokens"),
        (["--output", "q.csv"], "would replace an input"),
        (["--questions", "gone.csv"], "gone.csv: No such file"),
    ],
)
def test_a_bad_request_gets_one_line(tune, flags, message):
    _, out, err = tune(*flags, status=2)
    assert (out, err.count("\n")) == ("", 1)
    assert message in err
