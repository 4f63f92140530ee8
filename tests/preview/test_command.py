"""The flags of `seamcut preview`, and the sizes that it shares with `seamcut stats`."""

import json
import re
from pathlib import Path

import pytest

from seamcut.cli import main
from tests.preview.pages import SAMPLE


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.md").write_text(SAMPLE)
    Path("small.yaml").write_text("max_chunk_size: 150")


def sides(args):
    assert main(["preview", "--output", "page.html", *args.split()]) == 0
    data = re.search('type="application/json">(.*?)</script>', Path("page.html").read_text("utf-8"))
    return [{**side, "label": ""} for side in json.loads(data[1])["sides"]]


@pytest.mark.parametrize(
    ("compared", "alone"),
    [
        (
            "a.md --compare max_chunk_size=300 --compare title_from_name=false",
            "--max-chunk-size 300 --no-title",
        ),
        ("--compare max_chunk_size=300 --compare a.md", "--max-chunk-size 300 --engine v2"),
        ("a.md --hard-limit --compare engine=v2 --compare v2", "--engine v2"),
        (
            "a.md --max-tokens 99 --compare strategy_override=sentence --compare small.yaml",
            "--max-chunk-size 150 --strategy sentence",
        ),
        ("a.md --preset dify --compare min_chunk_size=9", "--preset dify --min-chunk-size 9"),
        ("a.md --preset dify --engine v2 --compare native", "--preset dify"),
        ("a.md --preset dify --compare v2", "--max-chunk-size 1024 --engine v2"),
    ],
)
def test_the_second_side_has_all_that_was_asked_for(compared, alone):
    assert sides(compared)[1] == sides(f"a.md {alone}")[0]


@pytest.mark.parametrize(
    ("args", "status", "words"),
    [
        ("absent.md", 1, "absent.md: No such file"),
        (".", 2, "one file"),
        ("a.md --compare v3", 2, "v3: expected v2, native, a config file"),
        ("a.md --compare max_size=5", 2, "did you mean"),
        ("a.md --compare 1500", 2, "--compare max_chunk_size=1500"),
        ("a.md --max-tokens 99 --compare 256", 2, "--compare max_tokens=256"),
        ("a.md --compare max_chunk_size=500 --compare max-chunk-size=900", 2, "a third side"),
        ("a.md --compare v2 --compare native", 2, "a third side"),
    ],
)
def test_errors_leave_no_page(capsys, args, status, words):
    assert main(["preview", "--output", "page.html", *args.split()]) == status
    assert words in capsys.readouterr().err
    assert not Path("page.html").exists()


def test_stats_does_not_call_hidden_markup_oversize(capsys):
    swollen = f'<p class="{"wide " * 99}">{"Seen words. " * 12}</p>'
    Path("a.html").write_text(f"<html><body>{swollen}<pre>{'run() ' * 50}</pre></body></html>")
    command = ["stats", "a.html", "--max-chunk-size", "200"]
    assert main([*command, "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert report["oversize_reasons"] == {"code_block_integrity": 1}
    assert report["histogram"][-1]["count"] == report["hidden_markup_count"] == 1
    assert main(command) == 0
    assert "only by hidden markup, and sized without it: 1\n" in capsys.readouterr().out
