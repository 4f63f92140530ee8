import numpy as np
import pytest

from scripts.benchmarks.retrieval import share_of_misses
from seamcut.search.retrievers import bm25
from seamcut.tune.noise import difference, mean_interval, within_noise
from seamcut.tune.score import Evidence, Passage, Question, recalls

TEXT = "red apples\nblue plums\ngreen pears"
LINES = [
    Passage(0, 10, "red apples"),
    Passage(11, 21, "blue plums"),
    Passage(22, 33, "green pears"),
]
PLUMS, PEARS = Evidence("a", 11, 21), Evidence("a", 22, 33)


def score(passages, budget, evidence=((PLUMS,),), asked="plums"):
    (recall,) = recalls({"a": TEXT}, [Question(asked, evidence)], lambda _: passages, bm25, budget)
    return recall


@pytest.mark.parametrize(("budget", "expected"), [(10, 1), (5, 4 / 9), (1, 1 / 9)])
def test_the_last_passage_is_cut_at_the_budget(budget, expected):
    assert score(LINES, budget) == pytest.approx(expected)


def test_added_context_is_paid_for():
    assert score([Passage(11, 21, "Fruit\nblue plums")], 10) == pytest.approx(4 / 9)


def test_a_wide_span_earns_only_the_words_that_it_shows():
    wide = [Passage(0, 33, "red apples\nblue plums")]
    assert score(wide, 100) == 1
    assert score(wide, 100, [[PEARS]]) == 0


@pytest.mark.parametrize(
    ("source", "text", "budget", "expected"),
    [
        ("See **ripe** [plums](a/b.md) <br> now", "Fruit\nSee ripe plums now", 100, 1),
        ("See **ripe** [plums](a/b.md) <br> now", "Fruit\nSee plums now", 100, 11 / 15),
        ("See **ripe** [plums](a/b.md) <br> now", "Fruit\nSee ripe plums now", 17, 7 / 15),
        ("| plums | 12 |", "name: plums; count: 12", 100, 1),
        ("**李子**熟了", "李子熟", 100, 3 / 4),
        ("<br>", "<br>", 100, 1),
    ],
)
def test_credit_is_by_word_so_markup_may_be_left_out(source, text, budget, expected):
    question = Question("plums", [[Evidence("a", 0, len(source))]])
    passages = [Passage(0, len(source), text)]
    (recall,) = recalls({"a": source}, [question], lambda _: passages, bm25, budget)
    assert recall == pytest.approx(expected)


def test_children_are_searched_and_the_parent_is_returned():
    parents = [LINES[0], Passage(11, 21, "blue plums", ["nothing", "damsons"])]
    assert score(parents, 10, asked="damsons") == 1
    assert score(LINES, 10, asked="damsons") == 0


def test_one_place_of_a_piece_is_enough_but_every_piece_counts():
    assert score(LINES, 10, [[PEARS, PLUMS]]) == 1
    assert score(LINES, 10, [[PEARS], [PLUMS]]) == pytest.approx(9 / 19)


@pytest.mark.parametrize("passages", [[], [Passage(0, 3, " ")], [Passage(0, 3, "?")]])
def test_nothing_to_search_scores_nothing(passages):
    assert score(passages, 100) == 0


@pytest.mark.parametrize(
    ("question", "texts"),
    [
        ("如何备份数据库？", ["今天的天气很好。", "每天晚上自动备份数据库到云端。"]),
        ("Как настроить резервную копию?", ["Как дела у погоды?", "Резервные копии делают ночью."]),
        ("パスワードを変える", ["天気は晴れです。", "設定画面でパスワードの変更ができます。"]),
        ("पानी कहाँ", ["आज मौसम अच्छा", "पानी कुएँ में"]),
        ("安装Docker", ["使用Podman运行", "使用Docker运行"]),
    ],
)
def test_bm25_matches_other_scripts(question, texts):
    ((other, right),) = bm25(texts, [question])
    assert right > other == 0


def test_bm25_can_leave_single_characters_out():
    assert bm25(["数学"], ["数据"]).item() > bm25(["数学"], ["数据"], only_pairs=True).item() == 0


def test_a_few_perfect_answers_leave_a_wide_interval():
    assert mean_interval(np.ones(5)) == pytest.approx((1, 0.566, 1), abs=0.001)
    assert mean_interval(np.ones(500)).low > 0.99


def test_a_small_steady_gain_is_seen_because_runs_are_paired():
    theirs = np.random.default_rng(1).uniform(0, 0.9, 40)
    assert difference(theirs + 0.01, theirs) == pytest.approx((0.01, 0.01, 0.01))
    assert not within_noise(theirs + 0.01, theirs)
    assert within_noise(theirs[::-1], theirs)


def test_the_share_of_misses_avoided():
    theirs = np.array([0, 0.5, 1, 1])
    assert share_of_misses((1 + theirs) / 2, theirs) == pytest.approx((0.5, 0.5, 0.5))
    assert share_of_misses(theirs, np.ones(4)) is None


def test_a_few_questions_cannot_tell_runs_apart():
    assert within_noise(np.ones(3), np.zeros(3))
    assert not within_noise(np.ones(12), np.zeros(12))
