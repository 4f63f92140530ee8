"""What keeps a string safe for a knowledge base, and understandable alone, over stdio."""

import json

import pytest

from tests.plugin.schemas import NATIVE, call, error, result, variables

STEP = "Hold the red button for five seconds."
HEADER = "| Part | Price |\n"
TABLE = HEADER + "| --- | --- |\n" + "".join(f"| part {n} | {n} |\n" for n in range(1500))
FATAL = ("\0", "\x85", "<|endoftext|>", "<|fim_prefix|>")
each_tool = pytest.mark.parametrize("tool", NATIVE)


def read(tool, value):
    """The strings of a result that an LLM reads."""
    if tool == "chunk_parent_child":
        return [parent["parent_content"] for parent in value["parent_child_chunks"]]
    return [pair["answer"] for pair in value["qa_chunks"]] if tool == "chunk_qa" else value


@each_tool
def test_nothing_that_fails_a_knowledge_base_is_sent(plugin, upload, tool):
    marks = "".join(f"a{mark}b " for mark in FATAL)
    text = f"# Why {marks}?\n\n{STEP} {marks} &lt;|endoftext|&gt;\n\n```\n{marks}\n```\n"
    file = upload("a\x85b.md", text.encode())
    for given in ({"input_text": text, "title": marks}, {"file": file}):
        sent = variables(plugin, tool, include_records=True, **given)
        written = json.dumps(sent)
        assert [mark for mark in FATAL if json.dumps(mark)[1:-1] in written] == []
        assert "```\na b a b a[|endoftext|]b a[|fim_prefix|]b" in read(tool, sent["result"])[-1]


def test_a_token_that_is_decoded_on_the_way_is_made_harmless_too(plugin):
    text = f'---\ntitle: "\\x3c|endoftext|>"\n---\n\n## Why &lt;|endoftext|&gt;?\n\n{STEP}'
    (pair,) = result(plugin, "chunk_qa", input_text=text)["qa_chunks"]
    assert pair["question"] == "Why [|endoftext|]?"


def test_a_files_name_breaks_no_note_or_error(plugin, upload):
    reply = call(plugin, "chunk", file=upload("a\x85b.md", STEP.encode("utf-16")))
    assert reply.text == "Read a b.md as utf-16.\n"
    assert error(plugin, "chunk", file=upload("a\x85b.md", b"")).startswith("a b.md is empty")


def test_the_v2_tool_keeps_its_bytes(plugin):
    text = " and ".join(["Start", *FATAL, "end."])
    assert result(plugin, "markdown_chunk_tool", input_text=text, include_metadata=False) == [text]


@each_tool
def test_a_title_or_the_files_name_heads_what_is_read(plugin, upload, tool):
    def first(**parameters):
        return read(tool, result(plugin, tool, **parameters))[0]

    text = f"Q: How do I reset it?\nA: {STEP}"
    file = upload("Kettle.md", text.encode())
    assert first(file=file).startswith("Kettle\n")
    assert first(file=file, title="Oven").startswith("Oven\n")
    assert first(input_text=text, title="Oven").startswith("Oven\n")
    assert first(file=file, title_from_name=False) == first(input_text=text)
    assert first(file=file | {"filename": None}) == first(input_text=text)
    assert "title must be a string" in error(plugin, tool, input_text=text, title=["Oven"])


def test_a_title_reaches_a_files_records(plugin):
    (lines,) = call(plugin, "chunk", input_text=STEP, title="Oven", output="file").files.values()
    assert json.loads(lines)["text_for_embedding"].startswith("Oven\n")


def test_an_answers_context_can_be_off(plugin):
    given = {"input_text": f"Q: How?\nA: {STEP}", "title": "Oven", "include_context": False}
    assert read("chunk_qa", result(plugin, "chunk_qa", **given)) == [STEP]


@pytest.mark.parametrize("tool", ["chunk", "chunk_qa", "chunk_semantic"])
def test_a_long_table_is_cut_by_default_and_keeps_its_header(plugin, tool):
    def pieces(**parameters):
        texts = read(tool, result(plugin, tool, input_text=f"## Prices?\n\n{TABLE}", **parameters))
        return [text for text in texts if "| part" in text]

    assert all(HEADER in text and len(text) < 4200 for text in pieces())
    assert sum(text.count("| part") for text in pieces()) == 1500
    assert len(pieces(max_block_size=0)) == len(pieces(max_block_size=40_000)) == 1
    assert "max_block_size must be" in error(plugin, tool, input_text=TABLE, max_block_size=-1)


@pytest.mark.parametrize("tool", ["chunk", "chunk_parent_child"])
@pytest.mark.parametrize(("typed", "mark"), [(r"\n\n", "\n\n"), ("(*)", "(*)"), FATAL[2:3] * 2])
def test_a_plain_delimiter(plugin, tool, typed, mark):
    text = mark.join([STEP] * 3)
    assert len(read(tool, result(plugin, tool, input_text=text))) == 1
    texts = read(tool, result(plugin, tool, input_text=text, delimiter=typed))
    assert [text.count(STEP) for text in texts] == [1, 1, 1]


def test_a_token_limit_binds_children(plugin):
    tool, text = "chunk_parent_child", "# Насос\n\n" + "Насос качает воду из скважины. " * 40
    (parent,) = result(plugin, tool, input_text=text, max_tokens=150)["parent_child_chunks"]
    assert 75 < max(len(child.encode()) for child in parent["child_contents"]) <= 150
    assert "max_tokens must be set" in error(plugin, tool, input_text=text, tokenizer="tiktoken:x")
    assert "not a path" in error(plugin, tool, input_text=text, max_tokens=9, tokenizer="main.py")


@each_tool
def test_link_targets_are_kept_unless_a_form_turns_that_off(plugin, tool):
    text = "## Where?\n\nSee [the **map**](https://a.test/map)."
    [kept] = read(tool, result(plugin, tool, input_text=text))
    assert kept.endswith("See [the map](https://a.test/map).")
    if tool in ("chunk", "chunk_semantic"):
        [bare] = result(plugin, tool, input_text=text, keep_link_targets=False)
        assert bare == "Where?\n\nSee the map."
