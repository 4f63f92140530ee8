"""A departure excuses only its own lines, so the referee still fails a faulty scanner."""

from types import SimpleNamespace

import pytest

from tests.property import referee
from tests.property.cases import Case, scan

# Where the scanner and markdown-it-py differ, in the order of `referee.DEPARTURES`.
EXCUSED = (
    '---\n"title": x\n---',
    "$$\nx\n=\ny\n$$",
    "<table>\n\n<tr><td>a</td></tr>\n</table>",
    "Term\n:   text\n\n    ```\n    x\n    ```",
    "{% hint %}\n---",
    "Q: Why?\nA: So.\n---",
    "[a]:\nb\n---",
    "== Title ==",
    "<details>\n```\nx\n\n```\n</details>",
    "> " * 101 + "# deep",
    "<Tabs>\n# Title",
    "Text.\n\f# Title",
    "<p\u3000",
    "<?php never closed",
    "> ```\n    > a",
    "- a\n# b | c\n-|-",
    "-\n- a | b\n-|-",
)
TRANSLATED = (
    "\ufeff# Title",
    "---\ntitle: A guide\n---",
    '+++\ntitle = "A guide"\n# a comment\n+++',
    '!!! note "Title"\n\n    ```\n    x\n    ```',
    ":::tip\nText.\n:::\n---",
    "<div>Table 1: Crops</div>\n\n| a |\n|---|",
)
ORDINARY = {
    "heading": "## After",
    "fence": "```\n$$\n<table>\n```",
    "table": "| a | b |\n|---|---|",
    "html": "<div>\nx\n</div>",
}


def sabotage(monkeypatch, change):
    """The scanner's blocks become what `change` makes of them."""

    def faulty(text, *config):
        outline = scan(text, *config)
        blocks = [SimpleNamespace(start=b.start, end=b.end, kind=b.kind) for b in outline.blocks]
        return SimpleNamespace(
            blocks=change(blocks), sections=outline.sections, facts=outline.facts
        )

    monkeypatch.setattr(referee, "scan", faulty)


@pytest.mark.parametrize(("name", "text"), [*zip(referee.DEPARTURES, EXCUSED, strict=True)])
def test_each_departure_is_needed_and_excuses_only_its_own_lines(name, text):
    document = "\n\n".join([text, *ORDINARY.values()])
    assert [*referee.departures(document)] == [(name, range(text.count("\n") + 2))]


@pytest.mark.parametrize("text", TRANSLATED)
def test_a_dialect_with_a_twin_needs_no_excuse(text):
    assert [*referee.departures("\n\n".join([text, *ORDINARY.values()]))] == []


@pytest.mark.parametrize("kind", ORDINARY)
@pytest.mark.parametrize("dialect", EXCUSED + TRANSLATED, ids=lambda text: text[:20])
def test_a_block_that_is_missed_after_a_dialect_fails(monkeypatch, dialect, kind):
    sabotage(monkeypatch, lambda blocks: blocks[:-1])
    with pytest.raises(AssertionError, match=f"scanner has None, markdown-it-py .*'{kind}'"):
        referee.scanner_agrees(Case(f"{dialect}\n\n{ORDINARY[kind]}"))


@pytest.mark.parametrize(
    "text",
    [
        "---\ntitle: A guide\n---\n# Title",
        "\ufeff# Title",
        "!!! note\n\n    ```\n    x\n    ```",
        ":::tip\n```\nx\n```\n:::",
        "# Title\n\n$$\nx\n$$",
        "a\u00a0b\n# Title",
    ],
)
def test_a_scanner_that_finds_nothing_fails(monkeypatch, text):
    sabotage(monkeypatch, lambda blocks: [])
    with pytest.raises(AssertionError, match="the scanner has None"):
        referee.scanner_agrees(Case(text))


@pytest.mark.parametrize("dialect", EXCUSED[:3])
def test_a_dialect_that_swallows_what_follows_fails(monkeypatch, dialect):
    text = f"{dialect}\n\n# Title\n\n{dialect}"
    sabotage(monkeypatch, lambda b: [SimpleNamespace(start=0, end=len(text), kind=b[0].kind)])
    with pytest.raises(AssertionError, match="does not end at its closer"):
        referee.scanner_agrees(Case(text))


def test_only_a_program_is_excused_as_source_code(monkeypatch):
    program = "import os\n\n# A comment\ndef cut(text):\n    return text"
    assert [*referee.departures(program)] == [("source code is not Markdown", range(5))]
    monkeypatch.setattr(referee, "scan", lambda _: scan(program))
    with pytest.raises(AssertionError, match="takes this for source code"):
        referee.scanner_agrees(Case("# Title\n\nSome prose."))
