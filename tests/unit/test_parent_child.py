import json
from pathlib import Path

import pytest

from seamcut import chunk_parent_child
from seamcut.cli import main

PROSE = " ".join(f"Sentence {n} is about the pump." for n in range(40))
CODE = "```sh\npump start\npump status\n```"
TABLE = "| Part | Price |\n| --- | --- |\n" + "\n".join(f"| p{n} | {n} |" for n in range(60))
SECTIONS = [
    f"# Pump\n\n## Use\n\n{PROSE}\n\n{CODE}",
    "### Winter\n\nDrain it.",
    f"## Parts\n\n{TABLE}",
]
TEXT = "\n\n".join(SECTIONS) + "\n"


def contents(parents):
    return [parent.content for parent, _ in parents]


def test_parents_are_sections():
    assert contents(chunk_parent_child(TEXT)) == SECTIONS
    assert contents(chunk_parent_child(TEXT, max_split_level=2)) == [
        "\n\n".join(SECTIONS[:2]),
        SECTIONS[2],
    ]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_the_whole_document_as_one_parent(line_end):
    text = "\ufeff" + TEXT.replace("\n", line_end)
    assert contents(chunk_parent_child(text, 100, parent_mode="full-doc")) == [TEXT.strip()]


@pytest.mark.parametrize("mode", ["paragraph", "full-doc"])
@pytest.mark.parametrize(("parent_size", "child_size"), [(4096, 384), (500, 120), (60, 60), (9, 1)])
def test_children_cover_their_parent_within_both_sizes(mode, parent_size, child_size):
    text = TEXT if child_size > 1 else PROSE
    parents = chunk_parent_child(text, parent_size, child_size, mode)
    assert "".join("".join(contents(parents)).split()) == "".join(text.split())
    for parent, children in parents:
        assert mode == "full-doc" or parent.size <= parent_size
        assert max(child.size for child in children) <= child_size
        covered = "".join(child.content for child in children)
        assert "".join(covered.split()) == "".join(parent.content.split())


def test_children_carry_context_and_keep_the_blocks_that_fit():
    use, _, parts = (family.to_dict()["child_contents"] for family in chunk_parent_child(TEXT))
    assert all(child.startswith("Pump > Use\n") for child in use)
    assert CODE in use[-1]
    assert len(parts) > 1
    assert all("| Part | Price |" in child for child in parts)


def test_nothing_to_embed_makes_no_child_and_no_parent():
    text = f"Before.\n\n![](data:image/png;base64,{'iVBOR' * 3000})\n\nAfter."
    children = [
        c for family in chunk_parent_child(text) for c in family.to_dict()["child_contents"]
    ]
    assert [child.split()[0] for child in children if "iVBOR" not in child] == ["Before.", "After."]
    assert len(children) == 2
    assert chunk_parent_child(" \n") == chunk_parent_child("", parent_mode="full-doc") == []


def test_a_size_left_alone_gives_way():
    assert max(len(children) for _, children in chunk_parent_child(PROSE, parent_size=200)) > 1
    assert contents(chunk_parent_child(PROSE * 4, child_size=9000)) == [PROSE * 4]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"parent_size": 0}, "parent_size must be a positive whole number, got 0"),
        ({"child_size": 1.5}, "child_size must be a positive whole number"),
        ({"parent_size": 100, "child_size": 101}, "child_size must be at most parent_size"),
        ({"parent_mode": "page"}, "parent_mode must be one of paragraph, full-doc, passage"),
        ({"max_split_level": 7}, "max_split_level must be between 1 and 6"),
    ],
)
def test_a_bad_setting_is_named(settings, message):
    with pytest.raises(ValueError, match=message):
        chunk_parent_child(TEXT, **settings)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.md").write_text(TEXT, encoding="utf-8")
    (tmp_path / "faq.md").write_text("## Why?\n\nSo\x1b[31m.", encoding="utf-8")
    return lambda *arguments: (main(arguments), *capsys.readouterr())


def test_the_parent_child_command(run):
    status, out, _ = run("parent-child", "a.md", "--child-size", "200", "--max-split-level", "2")
    assert status == 0
    assert list(map(json.loads, out.splitlines())) == [
        family.to_dict()
        | {"start_line": family[0].start_line, "end_line": family[0].end_line, "source": "a.md"}
        for family in chunk_parent_child(TEXT, child_size=200, max_split_level=2)
    ]
    assert "── child\nfaq > Why?" in run("parent-child", "faq.md", "--format", "text")[1]
    assert "── child\nWhy?" in run("parent-child", "faq.md", "--format=text", "--no-title")[1]
    status, _, errors = run("parent-child", ".", "--child-size", "0")
    assert (status, errors.count("child_size must be")) == (2, 1)


def test_the_qa_command(run):
    status, out, errors = run("qa", "faq.md", "gone.md")
    assert (status, "gone.md" in errors) == (1, True)
    assert json.loads(out) == {
        **{"question": "Why?", "answer": "So.", "line": 1},
        **{"is_faq": True, "source": "faq.md"},
    }
    assert run("qa", "faq.md", "--format", "text")[1] == "── faq.md:1 · Why?\nSo.\n\n"
    Path("code.md").write_text("## Why?\n\n`\x1b[31m`")
    shown = run("qa", "code.md", "--format=text", "--include-context", "--title=Acme")[1]
    assert shown == "── code.md:1 · Why?\nAcme\n\n`\\x1b[31m`\n\n"


@pytest.mark.parametrize("mode", ["paragraph", "full-doc"])
def test_a_comment_in_a_named_program_is_no_heading(mode):
    [family] = chunk_parent_child("# set up\n\nx = 1\n", parent_mode=mode, name="job.py")
    assert [child.heading for child in family.children] == [None]
