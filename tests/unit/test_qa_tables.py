"""Pairs in the named columns of a table."""

import pytest

from seamcut import QAPair, chunk_qa


def table(*rows):
    lines = [f"| {row} |" for row in rows]
    lines.insert(1, "|---" * (rows[0].count("|") + 1) + "|")
    return "\n".join(lines)


def pairs(text, **options):
    return [(pair.question, pair.answer) for pair in chunk_qa(text, **options) if pair.is_faq]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Q", "A"),
        ("**Question**", "ANSWER:"),
        ("question_text", "Answer (EN)"),
        ("Fragen", "Antworten"),
        ("Pregunta", "Respuesta"),
        ("Pergunta", "Resposta"),
        ("Текст вопроса", "Ответ"),
        ("标准问题", "答案"),
        ("質問内容", "回答"),
        ("Problem", "Solution"),
    ],
)
def test_the_columns_are_found_among_others(question, answer):
    text = table(f"Question ID | {answer} | Tag | {question}", "7 | In May. | | Opening", " | | |")
    assert chunk_qa(text) == [QAPair("Opening", "In May.\n\nQuestion ID: 7", 3, True)]


def test_the_surest_name_wins():
    text = table("Issue | Question | Answer", "12 | When? | May.")
    assert pairs(text) == [("When?", "May.\n\nIssue: 12")]


def test_other_names_are_given():
    text = table("Question | Topic | Our reply", "When? | Opening | May.")
    assert pairs(text) == []
    assert pairs(text, answer_column="our reply") == [("When?", "May.\n\nTopic: Opening")]
    assert pairs(text, question_column="Topic", answer_column="Our reply")[0][0] == "Opening"


@pytest.mark.parametrize(
    "options", [{"answer_column": 2}, {"question_column": "a", "answer_column": "A"}]
)
def test_a_bad_name_is_refused(options):
    with pytest.raises(ValueError, match="answer_column"):
        chunk_qa("", **options)


def test_the_header_may_be_under_a_title_but_not_under_another_header():
    rows = "Shop | Unnamed: 1 | Unnamed: 2", "NaN | NaN | NaN", "Question | Answer | Tag"
    assert pairs(table(*rows, "Opening | May. | NaN")) == [("Opening", "May.")]
    assert pairs(table("Before | After", "Question | Answer", "Start | End")) == []


def test_a_bar_that_the_extractor_left_bare_stays_in_the_answer():
    text = table("Question | Answer | Tag", "Count? | ls | wc | shell")
    assert pairs(text) == [("Count?", "ls | wc\n\nTag: shell")]


def test_a_row_that_lacks_one_of_the_two_is_no_pair_and_loses_nothing():
    text = table(
        "Question | Answer | Tag", "Why? | | old", " | So. | new", f"{'x ' * 1500} | y | z"
    )
    found = chunk_qa(f"# Shop\n\n{text}")
    assert not any(pair.is_faq for pair in found)
    assert [pair[:2] for pair in found[:2]] == [("Why?", "Tag: old"), ("Shop", "So.\n\nTag: new")]
    assert found[2].answer.endswith("| y | z |")


@pytest.mark.parametrize(("text", "said"), [("Prose.", 1), ("Q: Why?\nA: So.", 0), (" ", 0)])
def test_a_text_with_no_pair_is_reported(caplog, text, said):
    chunk_qa(text)
    assert caplog.text.count("no question and answer pair was found") == said


def test_a_name_may_stand_under_that_of_its_group():
    assert pairs(table("Help / Question | Help / Answer", "Opening | May.")) == [
        ("Opening", "May.")
    ]


def test_a_question_loses_a_converters_escapes_and_line_breaks():
    text = table(
        "Question | Answer", r"Is \*this\* a \<b><br>tag? | No.", "2*3*4 or <video> | Both."
    )
    assert [question for question, _ in pairs(text)] == ["Is *this* a <b> tag?", "2*3*4 or <video>"]


CSV = 'id,Question,Answer\n1,"Open, or not?","Yes.\n\nSay ""a\\|b""."\n,,\n2,Price,Two, or three\n'
CSV_PAIRS = [
    ("Open, or not?", 'Yes.\n\nSay "a\\|b".\n\nid: 1'),
    ("Price", "Two, or three\n\nid: 2"),
]


@pytest.mark.parametrize("name", ["faq.csv", "faq.txt", "-", ""])
def test_csv_is_known_by_its_name_or_its_header(name):
    found = chunk_qa("\ufeff" + CSV.replace("\n", "\r\n"), name=name)
    assert [pair[:2] for pair in found] == CSV_PAIRS
    assert [pair.line for pair in found] == [2, 6]


@pytest.mark.parametrize("delimiter", ",;\t")
def test_each_delimiter_with_the_users_names(delimiter):
    text = "Topic,Reply\nOpening,May.\n".replace(",", delimiter)
    assert pairs(text, question_column="Topic", answer_column="Reply") == [("Opening", "May.")]


@pytest.mark.parametrize(("name", "lead"), [("shop.txt", "shop\n\n"), ("-", ""), ("", "")])
def test_the_title_is_that_of_the_real_name(name, lead):
    options = {"name": name, "title_from_name": True, "include_context": True}
    assert pairs("question,answer\nWhen?,May.", **options) == [("When?", f"{lead}May.")]


def test_prose_that_begins_like_a_header_is_no_csv():
    assert pairs("Question, answer\n\nQ: When, if ever?\nA: May.") == [("When, if ever?", "May.")]
