"""JSON, JSON Lines and YAML are cut between records, with the keys above a piece as context."""

import json

import pytest
import yaml

from tests.property import checks
from tests.property.cases import Case
from tests.unit.support import holder

WALKS = [
    {"name": f"Walk {n}", "notes": "Flat. " * (n * 7 % 23), "end": {"km": n, "at": f"gate {n}."}}
    for n in range(40)
]
FIELDS = {f"field{n}": f"value {n} of some length" for n in range(20)}
API = {"info": {"title": "Pets"}, "paths": {"/pet": {"put": FIELDS, "get": {"x": "last " * 36}}}}
WRITERS = {
    "pretty.json": lambda value: json.dumps(value, indent=2),
    "minified.json": lambda value: json.dumps(value, separators=(",", ":")),
    "marked.JSON": lambda value: "\ufeff" + json.dumps(value, indent="\t").replace("\n", "\r\n"),
    "block.yaml": lambda value: yaml.safe_dump(value, sort_keys=False),
    "flow.yml": lambda value: yaml.safe_dump(value, sort_keys=False, default_flow_style=True),
    "json.md": lambda value: f"```json\n{json.dumps(value, indent=2)}\n```",
    "yaml.md": lambda value: f"```yaml\n{yaml.safe_dump(value, sort_keys=False)}```",
}


def case(text, name, size=300, **settings):
    sizes = {"max_chunk_size": size, "min_chunk_size": size // 8, "overlap_size": 0}
    return Case(text, {**sizes, "max_block_size": size, **settings}, name)


def path(chunks, needle):
    return holder(chunks, needle).metadata.get("key_path")


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize("settings", [{}, {"target_chunk_size": 100}, {"min_chunk_size": 250}])
def test_a_record_that_fits_is_not_cut(name, settings, caplog):
    for chunk in case(WRITERS[name](WALKS), name, **settings).chunks:
        assert chunk.content.count("name") == chunk.content.count("km") > 0
        assert chunk.size <= 300 and "key_path" not in chunk.metadata
    assert not caplog.messages


@pytest.mark.parametrize("name", WRITERS)
def test_a_later_piece_has_the_keys_above_it(name):
    chunks = case(WRITERS[name](API), name, 200).chunks
    assert holder(chunks, "field12").text_for_embedding.startswith("paths > /pet > put\n\n")
    assert path(chunks, "field12") == ["paths", "/pet", "put"]
    assert not any("field" in chunk.content and "last" in chunk.content for chunk in chunks)


@pytest.mark.parametrize("name", WRITERS)
def test_a_record_that_is_cut_goes_by_its_name(name):
    value = {
        "title": "Unsaid",
        "walks": [{"id": 7, **FIELDS}, {"id": 8, "name": "Mill", "a": [*"b" * 200]}],
    }
    chunks = case(WRITERS[name](value), name, 200).chunks
    assert path(chunks, "field12") == ["walks", "id 7"]
    assert chunks[-1].metadata["key_path"] == ["walks", "Mill", "a"]


def test_json_lines_are_records():
    text = "".join(f"{json.dumps(walk)}\n" for walk in WALKS)
    chunks = case(text, "a.jsonl").chunks
    assert [json.loads(line) for c in chunks for line in c.content.split("\n")] == WALKS


def test_comments_stay_with_what_they_are_about(caplog):
    lines = [f'  // About {n}.\n  "key{n}": [{n}, NaN,], // after {n}.\n' for n in range(20)]
    in_json = "/* Head */ {\n" + "".join(lines) + "}"
    in_yaml = "".join(f"# About {n}.\nkey{n}: [{n}] # after {n}.\n" for n in range(20))
    for text, name in (in_json, "a.json"), (in_yaml, "a.yaml"):
        chunks = case(text, name, 120).chunks
        assert all(
            holder(chunks, f"About {n}.") is holder(chunks, f"after {n}.") for n in range(20)
        )
    assert not caplog.messages


def test_yaml_with_documents_tags_anchors_and_templates(caplog):
    body = "".join(f"    {key}: {{{{ .Values.{key} | quote }}}}-x\n" for key in FIELDS)
    text = (
        "%YAML 1.1\n---\nbase: &base !Ref é😀\ncopy: *base\n? [a, b]\n: !!python/name:os.x ''\n"
        f"---\nname: Second\n{{{{- if .Values.on }}}}\n"
        f"spec:\n  {{{{ .Key }}}}:\n{body}{{{{- end }}}}\n"
    )
    assert path(case(text, "a.yaml").chunks, "field12:") == ["Second", "spec", "{{ .Key }}"]
    assert not caplog.messages


ESCAPED = r'{"Malm\u00f6": "\u4e2d\ud83d\ude00\na\/b \\u0041 \ud83d \u0000"}'
SEEN = '{"Malmö": "中😀\na/b \\\\u0041 \\ud83d \\u0000"}'


def test_escapes_are_embedded_as_their_characters():
    (chunk,) = case(ESCAPED, "a.json").chunks
    assert (chunk.content, chunk.text_for_embedding) == (ESCAPED, SEEN)
    assert SEEN in case(f"```json\n{ESCAPED}\n```\n", "").chunks[0].text_for_embedding
    assert ESCAPED in case(f"So:\n\n```json\n{ESCAPED}\n```", "").chunks[0].text_for_embedding


@pytest.mark.parametrize("line_end", ["\n", "\r", "\r\n"])
def test_an_escaped_line_end_parts_two_words(line_end):
    (chunk,) = case(json.dumps([f"one{line_end}two"]), "a.json").chunks
    assert chunk.text_for_embedding == '["one\ntwo"]'


@pytest.mark.parametrize("unit", ["文档切分得很好。", "文"])
def test_a_long_string_is_cut_between_escapes(unit):
    chunks = case(json.dumps({"text": unit * 200}), "a.json").chunks
    assert all(chunk.content.startswith("\\u6587") for chunk in chunks[1:])


@pytest.mark.parametrize(
    ("text", "name", "problem"),
    [
        ('{"a": 1,\n"b": 2 "c": 3}', "a.json", "JSON (a missing comma at line 2)"),
        ('[{"a": 1}', "a.json", "JSON (a missing ] at line 1)"),
        ('{"a": 1}\n# **b**', "a.jsonl", "JSON Lines (unexpected text at line 2)"),
        ("# Title\na: b\n  c: [", "a.yaml", "YAML (mapping values are not allowed"),
    ],
)
def test_an_invalid_file_is_cut_as_text(text, name, problem, caplog):
    assert [chunk.text_for_embedding for chunk in case(text, name).chunks] == [text]
    assert problem in caplog.text


def test_an_excerpt_in_a_fence_is_cut_as_code_with_no_warning(caplog):
    text = WRITERS["json.md"](API).replace('"info"', '...\n"info"')
    assert path(case(text, "").chunks, "field12") is None and not caplog.messages


@pytest.mark.parametrize("name", ["a.json", "a.yaml"])
def test_deep_nesting_raises_nothing(name):
    checks.nothing_is_lost_or_repeated(case('[{"a":' * 5000 + "1" + "}]" * 5000, name))


MANY = [{"id": n, "notes": {**WALKS[n % 40], **(FIELDS if n % 3 else {})}} for n in range(600)]


@pytest.mark.parametrize("name", ["minified.json", "block.yaml", "yaml.md"])
def test_a_stream_gives_the_same_chunks(name):
    checks.stream_equals_batch(case(WRITERS[name](MANY) + "\n\n" * name.endswith("md"), name))


def test_json_lines_stream_in_little_memory(caplog):
    whole = case("".join(f"{json.dumps(record)}\n" for record in MANY * 2), "a.jsonl")
    found = checks.streamed(whole, max_memory_mb=1).chunks
    assert [c.text_for_embedding for c in found] == [c.text_for_embedding for c in whole.chunks]
    assert not caplog.messages


@pytest.mark.parametrize(
    ("name", "said"), [("minified.json", "is read whole"), ("yaml.md", "no keys as context")]
)
def test_a_stream_short_of_memory_says_what_it_does(name, said, caplog):
    checks.cramped_stream_loses_nothing(case(WRITERS[name](MANY * 2), name))
    assert said in caplog.text


def test_a_bad_line_late_in_a_stream_is_reported(caplog):
    text = "".join(f"{json.dumps(record)}\n" for record in MANY) + "oops\n"
    checks.cramped_stream_loses_nothing(case(text, "a.jsonl"))
    assert "late in a stream" in caplog.text
