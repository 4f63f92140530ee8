"""The parity tool in a real plugin process: the daemon's line limit and heartbeats."""

import time
from contextlib import closing
from importlib.util import find_spec
from itertools import pairwise

import pytest

from scripts.parity.goldens import fixture_text
from scripts.parity.observe import texts
from scripts.parity.subjects import PROJECT
from scripts.plugin.host import Host

pytestmark = pytest.mark.skipif(not find_spec("dify_plugin"), reason="needs dify-plugin")


@pytest.fixture(scope="module")
def plugin():
    with closing(Host(PROJECT, env={"HEARTBEAT_INTERVAL": "0.05"})) as host:
        yield host


def call(plugin, **parameters):
    return plugin.call("markdown_chunk_tool", None, 60, **parameters)


def test_the_result_arrives_unchanged(plugin, assert_golden):
    reply = call(plugin, input_text=fixture_text("chinese"), leaf_only=True)
    assert_golden("golden_dify_style/chinese.jsonl", texts(reply.variables["result"]))


def test_an_error_is_a_text_message_of_bounded_length(plugin):
    reply = call(plugin, input_text="Text.", strategy="x" * 6_000_000)
    assert reply.text.startswith("Validation error: strategy_override must be one of")
    assert (reply.variables, reply.error) == ({}, None)


def test_heartbeats_go_on_and_a_result_over_the_line_limit_is_an_error(plugin):
    text = fixture_text("code_context") * 1500
    started = time.monotonic()
    reply = call(plugin, input_text=text, max_chunk_size=100, chunk_overlap=20)
    ended = time.monotonic()
    assert "5 MiB" in reply.error
    # A share of the call's own length, so that a slow machine does not fail this.
    beats = [started, *(beat for beat in plugin.heartbeats if started < beat < ended), ended]
    assert max(b - a for a, b in pairwise(beats)) < (ended - started) / 2
    assert call(plugin, input_text="Still here.").variables["result"]
