"""`seamcut push` against a mock of Dify, and the live check's steps against the same mock."""

import json
import os
import shutil
import threading
from contextlib import nullcontext
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest

from scripts.dify_check.pushing import check_push
from seamcut.integrations.dify import client
from tests.cli.conftest import seamcut, write  # noqa: F401 - fixtures
from tests.cli.running import in_terminal
from tests.convert import files
from tests.push.mock_dify import KEY, RATE_LIMIT, Refusal, serving

each_structure = pytest.mark.parametrize("structure", ["passages", "general"])


def page(*topics):
    return "".join(f"## {t}\n\n{f'The {t} is rinsed on each day. ' * 25}\n\n" for t in topics)


@pytest.fixture
def dify(monkeypatch):
    monkeypatch.setenv("DIFY_API_KEY", f"{KEY}\n")
    with serving() as dify:
        yield dify


@pytest.fixture
def waits(monkeypatch):
    seconds = []
    monkeypatch.setattr(client, "time", SimpleNamespace(sleep=seconds.append))
    return seconds


@pytest.fixture
def push(dify, waits, seamcut, write):  # noqa: F811
    def run(*arguments, status=0):
        dify.writes.clear()
        outcome = seamcut("push", "--url", dify.url, "--dataset", "Plant", *arguments)
        assert outcome.status == status, outcome.errors
        assert KEY not in f"{outcome.out}{outcome.errors}"
        return outcome

    run.write = write
    write("docs/pump.md", page("pump", "valve", "filter"))
    write("docs/mail/note.md", "A short note.")
    return run


def documents(dify):
    return {each["name"]: each for each in dify.datasets[-1]["_documents"]}


def held(dify):
    return {
        name: sorted(
            (each["content"], each["status"], sorted(c["content"] for c in each["child_chunks"]))
            for each in document["_segments"]
        )
        for name, document in documents(dify).items()
    }


def clean(dify, push, *arguments):
    """What a run with no trouble stores. The mock is left empty."""
    push("docs", *arguments)
    found = held(dify)
    dify.datasets.clear()
    return found


def test_the_live_check_passes(dify, tmp_path):
    dify.page_size, steps = 7, []
    (tmp_path / "care.docx").write_bytes(files.docx())
    (tmp_path / "manual.pdf").write_bytes(files.manual())
    given = [*tmp_path.iterdir()]
    if shared := os.environ.get("SEAMCUT_SHARED"):
        given += Path(shared, "office", "vodafone.xlsx"), Path(shared, "office", "aptia.pptx")
        given += [Path(shared, "pdfs", "documents", "openchain-word.pdf")]
    with httpx.Client(base_url=dify.url) as http:
        check_push(lambda name: steps.append(name) or nullcontext([]), http, KEY, given)
    assert len(steps) == 17


def test_a_dry_run_says_what_a_run_then_does(dify, push):
    dry = push("docs", "--dry-run")
    assert (dify.writes, dify.datasets) == ([], [])
    assert dry.out.replace("Dry run, so nothing was sent: ", "") == push("docs").out
    push.write("docs/pump.md", page("pump", "hose", "filter"))
    push.write("docs/mail/new.md", "A new note.")
    os.remove("docs/mail/note.md")
    foreseen = json.loads(push("docs", "--prune", "--json", "--dry-run").out)
    assert dify.writes == []
    assert foreseen | {"dry_run": False} == json.loads(push("docs", "--prune", "--json").out)
    assert foreseen["changed"] == [
        {"path": "mail/new.md", "action": "create", "added": 1, "removed": 0, "mended": 0},
        {"path": "pump.md", "action": "update", "added": 1, "removed": 1, "mended": 0},
        {"path": "mail/note.md", "action": "prune"},
    ]


def test_what_dify_holds_is_the_truth(dify, push):
    push("docs")
    whole, segments = held(dify), documents(dify)["pump.md"]["_segments"]
    segments[0]["content"] = "Edited in Dify."
    del segments[1]["child_chunks"][-1]
    segments[2]["enabled"] = False
    assert "1 segment added, 1 removed, 1 mended, 2 unchanged" in push("docs").out
    assert held(dify) == whole
    assert [each["enabled"] for each in segments] == [True, False, True]


def test_the_documents_of_others_are_never_touched(dify, push):
    base = dify.add_dataset("Plant")
    for name, text in ("pump.md", "Their pump."), ("theirs.md", "Theirs."), ("empty.md", ""):
        dify.add_document(base, name, text)
    theirs = held(dify)
    (error,) = push("docs", "--prune", status=1).errors
    assert "a document pump.md that push did not make" in error
    assert held(dify) == theirs | {"mail/note.md": held(dify)["mail/note.md"]}


def test_only_prune_removes_and_an_empty_folder_needs_a_number(dify, push):
    push("docs")
    shutil.rmtree("docs")
    os.mkdir("docs")
    push("docs", status=1)
    assert "--max-prune 2" in push("docs", "--prune", status=2).errors[-1]
    assert len(held(dify)) == 2
    push("docs", "--prune", "--max-prune", 2)
    assert held(dify) == {}


def test_a_file_that_cannot_be_read_keeps_its_document(dify, push):
    push.write("docs/care.docx", files.docx())
    whole = clean(dify, push)
    push("docs")
    push.write("docs/care.docx", files.docx()[:500])
    assert json.loads(push("docs", "--prune", "--json", status=1).out)["failed"] == [
        "docs/care.docx"
    ]
    assert (held(dify), dify.writes) == (whole, [])


def test_a_second_folder_neither_prunes_nor_overwrites_the_first(dify, push):
    push("docs")
    first = held(dify)
    push.write("notes/pump.md", "Another pump.")
    push.write("notes/tap.md", "A tap.")
    assert "pump.md from the folder docs" in push("notes", "--prune", status=1).errors[0]
    assert held(dify) == first | {"tap.md": held(dify)["tap.md"]}
    assert "would both be named pump.md" in push("docs", "notes", status=2).errors[0]


def test_a_folder_with_the_same_names_and_other_texts_is_another_folder(dify, push):
    push.write("docs/fees.md", "Fees are due in May.")
    push("docs")
    first = held(dify)
    push.write("eng/pump.md", "The build runs on each commit to the main branch.")
    push.write("eng/fees.md", "No fees apply to the staging cluster.")
    assert len(push("eng", "--prune", status=1).errors) == 2
    assert held(dify) == first


def test_another_folder_of_the_same_name_overwrites_only_on_request(dify, push):
    push("docs")
    push.write("sales/docs/pump.md", "The price of a pump is agreed with each buyer.")
    push.write("sales/docs/terms.md", "Pay within a month.")
    assert "would overwrite its pump.md" in push("sales/docs", status=2).errors[0]
    assert dify.writes == []
    push("sales/docs", "--prune", "--max-prune", "2")
    assert sorted(held(dify)) == ["pump.md", "terms.md"]
    assert "each buyer" in held(dify)["pump.md"][0][0]


def test_a_file_that_is_written_anew_in_its_own_folder_is_replaced(dify, push):
    push("docs")
    push.write("docs/pump.md", "The pump was sold.")
    push("docs")
    assert "was sold" in held(dify)["pump.md"][0][0]


def test_a_subfolder_named_like_its_root_is_still_a_part_of_it(dify, push):
    push.write("docs/api/docs/pump.md", "The call returns the pump's state.")
    push("docs")
    push("docs/api/docs", "--prune")
    assert dify.writes == []


def test_a_folder_around_one_that_was_pushed_stores_nothing_twice(dify, push):
    push.write("docs/mail/old.md", "An old note, about the valve.")
    push.write("docs/mail/new.md", "A new note, about the hose.")
    push("docs/mail")
    push("docs")
    assert sorted(held(dify)) == ["new.md", "note.md", "old.md", "pump.md"]
    os.remove("docs/mail/old.md")
    push("docs", "--prune")
    assert sorted(held(dify)) == ["new.md", "note.md", "pump.md"]


@pytest.mark.parametrize("dry", [[], ["--dry-run"]])
def test_a_document_that_is_put_away_in_dify_fails_alone(dify, push, dry):
    for name in "abc":
        push.write(f"docs/{name}.md", "A page.")
    push("docs")
    documents(dify)["a.md"]["archived"], documents(dify)["c.md"]["enabled"] = True, False
    os.remove("docs/a.md")
    os.remove("docs/b.md")
    push.write("docs/c.md", "Another page.")
    outcome = push("docs", "--prune", *dry, status=1)
    assert ["c.md: its" in outcome.errors[0], "a.md: its" in outcome.errors[1]] == [True, True]
    assert "prune b.md" in outcome.out


@pytest.mark.parametrize("part", ["docs/mail", "docs/mail/note.md", "docs/**/n*.md"])
def test_a_part_of_a_folder_keeps_its_names(dify, push, part):
    push("docs")
    push(part, "--prune")
    assert dify.writes == []


def test_long_and_odd_names_stay_apart(dify, push):
    for name in (f"{'d' * 210}/a.md", f"{'d' * 210}/b.md", "50% \x1b[2J 泵.md"):
        push.write(f"docs/{name}", "A page.")
    assert "\x1b" not in push("docs").out
    assert len(held(dify)) == 5
    push("docs", "--prune")
    assert dify.writes == []


def test_an_empty_document_of_a_killed_run_goes_with_its_file(dify, push):
    def stop(request):
        if request.endswith("documents/metadata"):
            raise Refusal(403, "Stopped.")

    dify.before = stop
    assert json.loads(push("docs", "--json", status=2).out)["complete"] is False
    assert held(dify) == {"mail/note.md": []}
    os.remove("docs/mail/note.md")
    dify.before = lambda _: None
    push("docs")
    assert [*held(dify)] == ["pump.md"]


@each_structure
def test_rate_limits_are_waited_out(dify, push, waits, structure):
    whole, sent = clean(dify, push, "--structure", structure), []

    def limit(request):
        sent.extend([len(waits)] * (not request.startswith("GET")))
        if sent.count(len(waits)) > 3:
            raise Refusal(403, RATE_LIMIT)

    dify.before = limit
    assert "rate limit: waiting 61 s" in push("docs", "--structure", structure).errors[0]
    assert (held(dify), set(waits)) == (whole, {61})


@each_structure
@pytest.mark.parametrize("every", [2, 3, 5])
def test_answers_that_get_lost_make_no_duplicates(dify, push, waits, structure, every):
    whole, writes = clean(dify, push, "--structure", structure), count(1)

    def lose(request):
        if not request.startswith("GET") and next(writes) % every == 0:
            raise Refusal(504, "Gateway Time-out")

    dify.after = lose
    push("docs", "--structure", structure)
    assert (held(dify), len(dify.datasets)) == (whole, 1)
    assert waits


def test_a_request_that_times_out_is_not_repeated(dify, push, monkeypatch):
    whole, never = clean(dify, push), threading.Event()
    monkeypatch.setattr(client, "SECONDS", 1)
    dify.after = lambda request: (
        request.startswith("POST") and "/segments" in request[-9:] and (never.wait(5))
    )
    assert "timed out" in push("docs").errors[0]
    assert held(dify) == whole
    never.set()


def test_a_server_that_stays_down_ends_the_run(dify, push, waits):
    def down(_):
        raise Refusal(502, "Bad Gateway")

    dify.before = down
    assert "HTTP 502" in push("docs", status=2).errors[-1]
    assert len(waits) == 10


@each_structure
def test_a_refused_text_is_named_and_the_old_text_stays(dify, push, waits, structure):
    push("docs", "--structure", structure)
    old = held(dify)["pump.md"]
    push.write("docs/pump.md", page("pump", "hose", "drain", "tap"))
    dify.model = lambda texts: any("drain" in text for text in texts) and "400 Bad input"
    (error,) = push("docs", status=1).errors
    assert "could not embed 1 of its segments" in error
    assert "drain" in error
    assert "(400 Bad input)" in error
    now = held(dify)["pump.md"]
    assert (len(now), {status for _, status, _ in now}, waits) == (5, {"completed"}, [])
    assert all(segment in now for segment in old)
    dify.model = lambda _: None
    assert "1 segment added, 2 removed" in push("docs").out


def test_a_child_that_dify_alters_is_sent_again_and_may_be_refused(dify, push):
    push.write("docs/pump.md", ".NET runs the\0pump.")
    dify.model = lambda texts: len(dify.embedded) > 0 and "400 Bad input"
    assert "could not embed 1 of" in push("docs/pump.md", "--no-title", status=1).errors[0]
    dify.model = lambda _: None
    push("docs/pump.md", "--no-title")
    assert held(dify)["pump.md"] == [(".NET runs the pump.", "completed", [".NET runs the pump."])]


def test_a_passage_costs_one_request(dify, push):
    push.write("docs/pump.md", page(*(f"valve {n}" for n in range(60))))
    push("docs/pump.md")
    assert len(held(dify)["pump.md"]) < len(dify.writes) < len(held(dify)["pump.md"]) + 12


def test_a_model_that_refuses_all_is_not_asked_for_every_text(dify, push):
    asked = []
    push.write("docs/pump.md", page(*(f"valve {n}" for n in range(200))))
    dify.model = lambda texts: asked.append(texts) or "401 Wrong key"
    assert "5 or more" in push("docs/pump.md", status=1).errors[0]
    assert len(asked) < 20


def test_a_busy_model_and_a_small_batch_limit_only_slow_the_run(dify, push, waits):
    whole, calls = clean(dify, push), count()
    dify.model, dify.max_batch = lambda _: next(calls) % 4 == 0 and "429 Too Many Requests", 2
    push("docs")
    assert held(dify) == whole
    assert waits


@pytest.mark.parametrize("existing", ["Plant", "Other", None])
def test_a_free_plan_is_found_out_before_anything_is_stored(dify, push, existing):
    dify.is_free = True
    before = [dict(dify.add_dataset(existing), _documents=[], _fields=[])] if existing else []
    assert "takes no added segments" in push("docs", status=2).errors[0]
    assert dify.datasets == before


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"doc_form": "text_model"}, "cannot mix it with passages"),
        ({"doc_form": "qa_model"}, "cannot fill (qa_model)"),
        ({"indexing_technique": "economy"}, "Economical"),
        ({"provider": "external"}, "is external"),
        ({"embedding_available": False}, "no longer set up"),
    ],
)
def test_an_unfit_knowledge_base_is_refused(dify, push, fields, cause):
    dify.add_dataset("Plant", **fields)
    assert cause in push("docs", "--structure", "passages", status=2).errors[0]
    assert dify.writes == []


def test_the_structure_and_the_sizes_reach_the_cut(dify, push):
    dify.add_dataset("Plants")
    dify.add_dataset("Plant", doc_form="text_model")
    assert json.loads(push("docs", "--json").out)["structure"] == "general"
    assert "--child-size is for passages" in push("docs", "--child-size", 9, status=2).errors[0]
    dify.datasets.clear()
    assert "overlap_size cannot be set" in push("docs", "--overlap-size", 9, status=2).errors[0]
    push("docs", "--max-chunk-size", 400, "--child-size", 100, "--no-title")
    for text, _, children in held(dify)["pump.md"]:
        assert len(text) < 420
        assert sum(len(child) > 120 for child in children) <= 1


def test_a_wrong_key_or_address_is_named_and_no_secret_is_shown(dify, push, monkeypatch):
    assert "is not Dify's API" in push("docs", "--url", f"{dify.url}/apps", status=2).errors[0]
    assert "no user" in push("docs", "--url", f"http://a:{KEY}@127.0.0.1", status=2).errors[0]
    push("docs", "--url", f"{dify.url}/v1/", "--dry-run")
    for key, cause in (f"{KEY}2", "refuses"), (f"{KEY}\nx", "a character"), ("", "set DIFY_API"):
        monkeypatch.setenv("DIFY_API_KEY", key)
        assert cause in push("docs", status=2).errors[0]


def test_a_terminal_is_shown_progress(dify, push):
    status, shown = in_terminal("push", "docs", "--url", dify.url, "--dataset", "Plant")
    assert (status, "file/s" in shown, "segment/s" in shown) == (0, True, True)
