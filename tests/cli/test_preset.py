"""`--preset dify`. tests/plugin/test_tools.py compares its chunks with the plugin's."""

import json

import pytest

from tests.unit.support import EN, doc

SMALL = ("--max-chunk-size", 200)


def test_other_settings_outrank_the_preset(seamcut, write):
    write("a.md", doc(*[EN] * 30))

    def sizes(*flags):
        return [record["size"] for record in seamcut("chunk", "a.md", *flags).records]

    assert 400 < max(sizes("--preset", "dify")) <= 1024 < max(sizes())
    assert sizes("--preset", "dify", *SMALL) == sizes(*SMALL)
    assert sizes("--preset", "dify", "--engine", "v2") == sizes("--engine", "v2")
    sections = seamcut("parent-child", "a.md", "--preset", "dify", "--parent-mode", "paragraph")
    assert sections.records == seamcut("parent-child", "a.md").records


@pytest.mark.parametrize(
    ("flags", "limit"),
    [
        ("--min-chunk-size 500", 1024),
        ("--min-chunk-size 2000", 4000),
        ("--overlap-size 1500", 3000),
        ("--min-chunk-size 2000 --hard-limit", 1024),
    ],
)
def test_the_presets_maximum_gives_way_as_that_of_difys_form_does(seamcut, write, flags, limit):
    write("a.md", EN)
    outcome = seamcut("stats", "a.md", "--json", "--preset", "dify", *flags.split())
    assert json.loads(outcome.out)["limit"] == limit
