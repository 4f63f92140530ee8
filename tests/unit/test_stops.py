"""Sentences end at every mark that Unicode says ends one."""

import subprocess
import sys

import pytest
import regex

from seamcut.scan import roles
from seamcut.scan.stops import ASCII_STOPS, stops
from tests.property.cases import scan
from tests.unit.support import assert_whole, contents, cut

SENTENCES = ["One two three four five six", "Seven eight nine and ten", "Eleven twelve thirteen"]


def test_the_stops_are_those_of_unicode():
    everything = "".join(map(chr, range(sys.maxunicode + 1)))
    assert stops() == "".join(regex.findall(r"\p{Sentence_Terminal}", everything))
    assert "".join(filter(str.isascii, stops())) == ASCII_STOPS


def test_each_stop_ends_a_sentence():
    for stop in stops():
        sentences = [sentence + stop for sentence in SENTENCES]
        assert contents(cut(" ".join(sentences), 45)) == sentences, ascii(stop)


@pytest.mark.parametrize(
    ("gap", "sentences"),
    [
        (" ", ["Այգին բացվում է առավոտյան։", "Մուտքն անվճար է բոլորի համար։", "Այսօր շոգ է։"]),
        (" ", ["ቤቱ በጠዋት ይከፈታል።", "መግቢያው ለሁሉም ነፃ ነው።", "ዛሬ ቀኑ በጣም ሞቃት ነው።"]),
        ("", ["ቤቱ በጠዋት ይከፈታል።", "መግቢያው ለሁሉም ነፃ ነው።", "ዛሬ ቀኑ በጣም ሞቃት ነው።"]),
        (" ", ["សួន បើក នៅ ពេល ព្រឹក។", "ការ ចូល មិន គិត ថ្លៃ។", "ថ្ងៃ នេះ ក្តៅ ណាស់។"]),
        ("", ["温室每天早上开门。[^1]", "所有人都可以免费进入。[^entry]", "今天天气很热。"]),
    ],
)
def test_a_sentence_in_any_script_is_not_cut(gap, sentences):
    assert_whole(gap.join(sentences), sentences)


def test_an_emoji_among_the_stops_of_its_plane_ends_nothing():
    sentences = ["One two 𝄞 Three four five six.", "Seven 🌱 Eight nine and ten.", "Eleven more."]
    assert_whole(" ".join(sentences), sentences, strategy_override="sentence")


@pytest.mark.parametrize(
    ("line", "role"), [("Այսօր շոգ է։", roles.SHORT), ("ዛሬ ሞቃት ነው፧", roles.QUESTION)]
)
def test_a_short_line_that_a_stop_ends_is_no_title(line, role):
    assert scan(line).roles.of_line(line, 0, len(line)) == role


def test_a_text_in_ascii_does_not_wait_for_the_look_up():
    program = "import seamcut, sys; seamcut.chunk_markdown('A word. ' * 999); print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert b"regex" not in run.stdout.split()
