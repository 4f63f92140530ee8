import json
import os

import pytest

from seamcut import MarkdownChunker, chunk_markdown
from seamcut.config import config_from_settings
from seamcut.shapes import render
from tests.cli.running import GUIDE, SENTENCE, TABLE
from tests.source.samples import TEXTS

DOCUMENT = f"{GUIDE}{TABLE}\nStep one.\nStep two.\n"


def chunks(text=DOCUMENT, **settings):
    return chunk_markdown(text, config_from_settings(settings))


def expected(source, text=DOCUMENT, **settings):
    chunker = MarkdownChunker(config_from_settings(settings, for_users=True))
    return [{**chunk.to_dict(), "source": source} for chunk in chunker.chunk(text, name=source)]


@pytest.mark.parametrize(
    ("flags", "settings"),
    [
        ("", {}),
        ("--max-chunk-size 100", {"max_chunk_size": 100}),
        ("--min-chunk-size 5000", {"min_chunk_size": 5000}),
        ("--overlap-size 5000", {"overlap_size": 5000}),
        ("--max-chunk-size 500 --overlap-size 0", {"max_chunk_size": 500, "overlap_size": 0}),
        ("--max-chunk-size 300 --hard-limit", {"max_chunk_size": 300, "hard_limit": True}),
        ("--strategy markdown_header", {"strategy_override": "markdown_header"}),
        ("--max-tokens 200 --tokenizer bytes", {"max_tokens": 200, "tokenizer": "bytes"}),
        ("--tokenizer bytes", {}),
        ("--engine v2 --strategy auto", {"engine": "v2"}),
        ("--split-before Step", {"custom_rules": [{"pattern": "Step", "action": "split_before"}]}),
    ],
)
def test_flags_give_the_chunks_of_the_library(seamcut, write, flags, settings):
    result = seamcut("chunk", write("a.md", DOCUMENT), *flags.split())
    assert (result.status, result.errors) == (0, [])
    assert result.records == expected("a.md", **settings)


@pytest.mark.parametrize(
    ("name", "renderer"),
    [
        ("dify-style", render.render_dify_style),
        ("embedded-overlap", render.render_with_embedded_overlap),
        ("prev_overlap", render.render_with_prev_overlap),
        ("inline-metadata", render.render_inline_metadata),
    ],
)
def test_a_format_is_a_renderer(seamcut, write, name, renderer):
    result = seamcut("chunk", write("a.md", DOCUMENT), "--format", name, "--max-chunk-size", 500)
    assert [record["text"] for record in result.records] == renderer(chunks(max_chunk_size=500))


def test_json_is_one_array(seamcut, write):
    result = seamcut("chunk", write("a.md", DOCUMENT), "--format=json", write("b.md", DOCUMENT))
    assert json.loads(result.out) == expected("a.md") + expected("b.md")
    assert json.loads(seamcut("chunk", write("blank.md", " \n"), "--format=json").out) == []


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("c.yaml", "max_chunk_size: 300\nhard_limit: yes\noverlap_size: 10\n"),
        ("c.json", '\ufeff{\r\n\t"max_chunk_size": 300, "hard_limit": true, "overlap_size": 10}'),
    ],
)
def test_flags_outrank_the_config_file(seamcut, write, name, text):
    write("a.md", DOCUMENT)
    result = seamcut("chunk", "a.md", "--config", write(name, text), "--overlap-size", 50)
    assert result.records == expected("a.md", max_chunk_size=300, hard_limit=True, overlap_size=50)


@pytest.mark.parametrize(
    ("flags", "config", "words"),
    [
        ("--max-chunk-size 0", "", "max_chunk_size must be positive"),
        ("--max-chunk-size big", "", "--max-chunk-size"),
        ("--max-chunk-size 10 --overlap-size 10", "", "less than max_chunk_size"),
        ("--strategy best", "", "markdown_header"),
        ("--engine v2 --hard-limit", "", "hard_limit"),
        ("--encoding utf-9", "", "utf-9"),
        ("--model some/model", "", "--strategy semantic"),
        ("--max-tokens 9 --tokenizer absent.json", "", "absent.json"),
        ("--split-before (", "", "("),
        ("--include [z-a]", "", "[z-a]"),
        ("--jobs 0", "", "--jobs"),
        ("--output absent/out.jsonl", "", "absent/out.jsonl"),
        ("--output a.md", "", "would replace an input"),
        ("--config absent.yaml", "", "absent.yaml"),
        ("--config c.yaml", "max_chunk_sise: 5", "did you mean max_chunk_size"),
        ("--config c.yaml", "a: [", "c.yaml: cannot be parsed"),
        ("--config c.yaml", "- a", "c.yaml: expected keys"),
    ],
)
def test_a_bad_setting_is_one_line_before_any_work(seamcut, write, flags, config, words):
    write("c.yaml", config)
    result = seamcut("chunk", write("a.md"), write("b.md"), *flags.split())
    assert (result.status, result.out) == (2, "")
    (error,) = result.errors
    assert words in error


def test_the_chosen_encoding_is_said_and_can_be_overridden(seamcut, write):
    data = TEXTS["russian"].encode("cp1251")
    result = seamcut("chunk", write("a.md", data))
    assert result.records == expected("a.md", TEXTS["russian"])
    assert result.errors == ["seamcut: a.md: read as windows-1251; --encoding overrides"]
    forced = seamcut("chunk", "-", "--encoding", "koi8-r", stdin=data)
    assert (forced.records, forced.errors) == (expected("-", data.decode("koi8-r")), [])


@pytest.mark.parametrize("jobs", [1, 2])
def test_every_file_that_is_not_utf_8_is_named_once(seamcut, write, jobs):
    config = write("c.yaml", "max_chunk_size: 500".encode("utf-16"))
    paths = write("a.md", GUIDE.encode("utf-16")), write("b.md", GUIDE.encode("utf-8-sig"))
    assert seamcut("chunk", *paths, "--config", config, "--jobs", jobs).errors == [
        "seamcut: c.yaml: read as utf-16",
        "seamcut: a.md: read as utf-16",
    ]


def test_a_warning_names_its_file(seamcut, write):
    result = seamcut("chunk", write("a.md", "### Lost\nLost too.\n## A\n## B"), "--engine", "v2")
    assert result.status == 0
    assert result.errors[0].startswith("seamcut: a.md: warning: the v2 engine dropped text")


def test_short_standard_input_gives_the_records_of_a_file(seamcut):
    text = DOCUMENT.replace("\n", "\r\n")
    assert seamcut("chunk", "-", stdin=text.encode()).records == expected("-", text)


@pytest.mark.parametrize("source", ["-", "big.md"])
def test_large_input_is_streamed_to_the_same_cuts(seamcut, write, source):
    text = GUIDE * (3600 if source == "big.md" else 400)
    write("big.md", text)
    wanted = expected(source, text)
    for record in wanted:
        del record["metadata"]["total_chunks"]
    assert seamcut("chunk", source, stdin=text.encode()).records == wanted


def test_the_v2_engine_reads_long_standard_input_whole(seamcut):
    text = f"{SENTENCE * 20}\n\n" * 1000
    result = seamcut("chunk", "-", "--engine", "v2", stdin=text.encode())
    assert result.records == expected("-", text, engine="v2")


def test_a_stream_that_fails_midway_leaves_nothing_in_the_output_file(seamcut, write):
    data = GUIDE.encode() * 1000 + b"\xff"
    flags = ["-", write("a.md", DOCUMENT), "--encoding", "utf-8", "--format", "json"]
    result = seamcut("chunk", *flags, "--output", "out.json", stdin=data)
    assert result.status == 1
    with open("out.json") as file:
        assert json.load(file) == expected("a.md")
    assert "already written" in seamcut("chunk", *flags, stdin=data).errors[0]


def test_input_past_the_limit_is_refused(seamcut, write):
    result = seamcut("chunk", write("a.md"), "--config", write("c.yaml", "max_input_size: 2000"))
    assert (result.status, result.out) == (1, "")
    assert "a.md: longer than max_input_size" in result.errors[0]


def test_the_output_keeps_its_mode_and_survives_a_run_that_reads_nothing(seamcut, write):
    output = write("out.jsonl", "old")
    output.chmod(0o600)
    assert seamcut("chunk", "absent.md", "-o", output).status == 1
    assert output.read_text() == "old"
    assert seamcut("chunk", write("a.md"), "-o", output) == (0, "", [])
    assert output.read_text() == seamcut("chunk", "a.md").out
    assert output.stat().st_mode & 0o777 == 0o600
    assert sorted(os.listdir()) == ["a.md", "out.jsonl"]


def test_a_docling_document_is_recognised(seamcut, write):
    doc = pytest.importorskip("docling_core.types.doc")
    report = doc.DoclingDocument(name="report")
    report.add_heading("Results")
    report.add_text(doc.DocItemLabel.TEXT, SENTENCE)
    (record,) = seamcut("chunk", write("r.json", json.dumps(report.export_to_dict()))).records
    assert record["metadata"]["section_path"] == ["Results"]
    assert record["content"].strip() == SENTENCE.strip()
    other = '{"name": "just JSON"}'
    assert seamcut("chunk", write("o.json", other)).records == expected("o.json", other)


@pytest.mark.parametrize("command", ["qa", "parent-child", "preview"])
def test_a_docling_document_is_never_cut_as_json_text(seamcut, write, command):
    result = seamcut(command, write("r.json", '{"schema_name": "DoclingDocument"}'))
    assert (result.status, result.out) == (1, "")
    assert result.errors == [
        "seamcut: r.json: this command cannot read a Docling document; export it as Markdown"
    ]


def test_a_renderer_is_also_known_by_its_functions_name(seamcut, write):
    result = seamcut("chunk", write("a.md", DOCUMENT), "--format", "render_with_prev_overlap")
    assert [r["text"] for r in result.records] == render.render_with_prev_overlap(chunks())


def test_compare_may_stand_before_the_file(seamcut, write):
    result = seamcut("preview", "--compare", write("a.md"))
    assert result.status == 0
    assert result == seamcut("preview", "a.md", "--compare")
    assert "name the FILE" in seamcut("preview", "--compare").errors[0]


def test_semantic_cuts_where_the_topic_changes(seamcut, write):
    pytest.importorskip("onnxruntime")
    bread = (
        "Knead the dough for ten minutes. Let the dough rise in a warm bowl. Shape the dough "
        "into a loaf. Bake the loaf until the crust is brown. Cool the bread before slicing it. "
    )
    stars = (
        "A telescope gathers the light of distant stars. Galaxies hold billions of stars. "
        "Astronomers measure the light of a galaxy. Planets orbit many of those stars."
    )
    write("a.md", bread + stars)
    flags = ["--strategy=semantic", "--max-chunk-size=300", "--model=Xenova/all-MiniLM-L6-v2"]
    result = seamcut("chunk", "a.md", write("b.md"), *flags, "--jobs=2")
    assert any(record["content"].startswith("A telescope") for record in result.records)


@pytest.mark.parametrize(
    ("flags", "context"), [((), "router"), (("--title", "X200"), "X200"), (("--no-title",), "")]
)
def test_a_file_with_no_title_is_named_in_its_context(seamcut, write, flags, context):
    [record] = seamcut("chunk", write("router.md", "Hold the button."), *flags).records
    assert record["text_for_embedding"] == f"{context}\n\nHold the button.".lstrip()


def test_a_huge_table_is_cut_unless_that_is_turned_off(seamcut, write):
    name = write("a.md", "| a | b |\n|-|-|\n" + "| 1 | 2 |\n" * 500)
    bounded = seamcut("chunk", name, "--max-chunk-size=1000")
    assert (max(record["size"] for record in bounded.records) <= 1000, bounded.errors) == (True, [])
    assert len(seamcut("chunk", name, "--max-chunk-size=1000", "--max-block-size=0").records) == 1


def test_a_delimiter_is_no_pattern(seamcut, write):
    records = seamcut("chunk", write("a.md", "One (?) two"), "--delimiter", "(?)").records
    assert [record["content"] for record in records] == ["One (?)", "two"]


@pytest.mark.parametrize(
    ("flags", "seen"), [([], "the map"), (["--keep-link-targets"], "[the map](map.md)")]
)
def test_link_targets_are_embedded_only_on_request(seamcut, write, flags, seen):
    [record] = seamcut("chunk", write("a.md", "# A\n\nSee [the map](map.md)."), *flags).records
    assert record["text_for_embedding"] == f"A\n\nSee {seen}."
