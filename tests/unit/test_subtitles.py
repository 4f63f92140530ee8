"""Subtitles are embedded as speech, with their times in the metadata."""

import pytest

from tests.property import checks
from tests.property.cases import Case
from tests.unit.support import holder


def cues(*speeches, mark=",", head=""):
    clock = [
        f"{n // 3600:02}:{n // 60 % 60:02}:{n % 60:02}{mark}250" for n in range(len(speeches) + 1)
    ]
    parts = (f"{n + 1}\n{clock[n]} --> {clock[n + 1]}\n{s}\n\n" for n, s in enumerate(speeches))
    return head + "".join(parts)


def case(text, size=200):
    return Case(text, {"max_chunk_size": size, "min_chunk_size": 20, "overlap_size": 0}, "a.srt")


VTT = {"mark": ".", "head": "\ufeffWEBVTT - a call\nKind: captions\n\nSTYLE\n::cue {}\n\n"}
ROLLING = (
    "we look<00:00:00.480><c> at</c>",
    "we look at\n ",
    "we look at\nthe<00:00:02.000><c> pump</c>",
)


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        (
            cues("{\\an8}<i>One</i>\ntwo", "", "1984", "- a < b\n- R&amp;D"),
            "One two\n1984\n- a < b\n- R&D",
        ),
        (
            cues("<v.loud Ada>One</v>", "<v Ada>two.", "<v Bo>No.", **VTT),
            "Ada: One\ntwo.\n\nBo: No.",
        ),
        (cues("Ada Li: One", "Ada Li: two.", "Bo: No.", **VTT), "Ada Li: One\ntwo.\n\nBo: No."),
        (cues("Note: a", "b", "Note: c", "d"), "Note: a\nb\nNote: c\nd"),
        (cues(*ROLLING, **VTT), "we look at\nthe pump"),
        (cues("No.", "No.").replace("\n\n", "\r\n"), "No.\nNo."),
        (
            "WEBVTT\n\nan id\n01:02.000 --> 01:03.000 line:0\na\n\n"
            "NOTE b\nc\n\n1:04.0 --> 1:05.0\nd",
            "a\nd",
        ),
    ],
)
def test_what_is_seen(text, seen):
    assert [chunk.text_for_embedding for chunk in case(text).chunks] == [seen]


def test_cuts_fall_at_sentence_ends_and_later_pieces_name_the_speaker():
    halves = [f"<v Ada>{half}" for n in range(30) for half in (f"Pump {n} ships", "in March.")]
    chunks = case(cues(*halves, **VTT)).chunks
    assert 2 < len(chunks) < 7
    for chunk in chunks[1:]:
        number = int(chunk.text_for_embedding.split()[2])
        assert chunk.text_for_embedding.startswith("Ada\n\nPump")
        assert chunk.content.startswith(f"{2 * number + 1}\n00:")
        assert chunk.metadata["start_time"] == 2 * number + 0.25
    assert (chunks[0].metadata["start_time"], chunks[-1].metadata["end_time"]) == (0.25, 60.25)


def test_speech_with_no_stops_is_cut_between_cues():
    chunks = case(cues("<v Ada>so", *(f"and then we saw {n} more" for n in range(40)))).chunks
    assert all(chunk.content.endswith("more") for chunk in chunks)
    assert "Ada" not in holder(chunks, "saw 30").text_for_embedding


def test_a_text_with_no_cue_is_cut_as_text(caplog):
    assert case("1\nHello").chunks[0].text_for_embedding == "1\nHello"
    assert "not valid subtitles" in caplog.text


def test_a_stream_gives_the_same_chunks():
    checks.stream_equals_batch(case(cues(*["The pump ships in March."] * 2500)))
