"""scripts/check_dify.py: its comparisons, and the whole of it if SEAMCUT_DIFY_URL is set."""

import os
import shlex
import subprocess
import sys
import uuid

import pytest

from scripts.dify_check.console import CheckError
from scripts.dify_check.reference import (
    Segment,
    from_result,
    from_stored,
    require_equal,
    require_same_words,
)
from scripts.dify_check.samples import EVERY_KIND
from scripts.plugin.package import ROOT
from seamcut import chunk_file

SCRIPT = ROOT / "scripts" / "check_dify.py"
URL = os.environ.get("SEAMCUT_DIFY_URL")


@pytest.mark.skipif(not URL, reason="SEAMCUT_DIFY_URL names no scratch Dify")
def test_on_a_live_server():
    options = shlex.split(os.environ.get("SEAMCUT_DIFY_OPTIONS", ""))
    subprocess.run([sys.executable, SCRIPT, "--url", URL, *options], check=True)


def test_it_asks_for_an_account_before_it_connects():
    command = [sys.executable, SCRIPT, "--url", "unused", "--vision-model", "unused"]
    env = os.environ | {"DIFY_PASSWORD": ""}
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    assert (done.returncode, "set DIFY_EMAIL and DIFY_PASSWORD" in done.stderr) == (2, True)


def test_stored_children_are_compared_in_their_order():
    children = [{"position": 2, "content": "B."}, {"position": 1, "content": "A."}]
    stored = [{"position": 1, "content": "A. B.", "answer": None, "child_chunks": children}]
    parent = {"parent_content": "A. B.", "child_contents": ["A.", "B."]}
    assert from_stored(stored) == from_result({"parent_child_chunks": [parent]})


@pytest.mark.parametrize(
    "theirs",
    [[], [Segment("a ")], [Segment("a", "b")], [Segment("a", "", ("b",))], [Segment("a")] * 2],
)
def test_any_difference_fails(theirs):
    with pytest.raises(CheckError, match=r"segment \d is"):
        require_equal(theirs, [Segment("a")])


def test_semantic_cuts_may_move_but_lose_no_word():
    require_same_words([Segment("a b")], [Segment("a"), Segment("b")])
    with pytest.raises(CheckError, match="'b'"):
        require_same_words([Segment("a")], [Segment("a b")])


def test_pictures_are_compared_by_their_place_and_not_their_id():
    first, second = (f"![](/files/tools/{uuid.uuid4()}.png)" for _ in range(2))
    assert from_result([f"A {first}"]) == from_result([f"A {second}"])
    assert from_result([f"A {first}"]) != from_result([f"{first} A"])


@pytest.mark.parametrize("sample", EVERY_KIND, ids=lambda sample: sample.name)
def test_each_sample_holds_what_is_searched_for(sample, tmp_path):
    (tmp_path / sample.name).write_bytes(sample.data)
    assert any(sample.query in chunk.content for chunk in chunk_file(tmp_path / sample.name))
