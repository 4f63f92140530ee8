import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from seamcut import QAPair, chunk_qa
from tests.plugin.visible import lost_words
from tests.unit.support import embedded

TWO = [("Can I pay by card?", "Yes, by any card."), ("Is there a trial?", "For one month.")]


def pairs(text):
    return [(pair.question, pair.answer) for pair in chunk_qa(text)]


@pytest.mark.parametrize(
    "form",
    [
        "## {q}\n\n{a}\n\n",
        "### **{q}** {{#pay}}\n{a}\n\n---\n\n",
        "{q}\n---\n\n{a}\n\n",
        "## Q: {q}\n\nA: {a}\n\n",
        "**{q}**\n\n{a}\n\n",
        "__{q}__  \n{a}\n",
        "**{q}** {a}\n",
        "1. **{q}**\n\n   {a}\n\n",
        "> **{q}**\n>\n> {a}\n\n",
        "Q: {q}\nA: {a}\n",
        "Q: {q} A: {a}\n",
        "Q: {q}\n\n{a}\n\n",
        "Q1. {q}\nA1. {a}\n\n",
        "Question 2: {q}\n\nAnswer: {a}\n\n",
        "**Q:** {q}\n\n**A:** {a}\n\n",
        "**Q**: {q}\n**A**: {a}\n\n",
        "**Q: {q}**\n\nA: {a}\n\n",
        "**Question:**\n{q}\n\n**Answer:**\n{a}\n\n",
        "- Q: {q}\n  - A: {a}\n",
        "> Q: {q}\n> A: {a}\n\n",
        "问：{q}\n答：{a}\n\n",
        "问题一：{q}答案：{a}\n",
        "【问】{q}\n【答】{a}\n",
        "Вопрос: {q}\nОтвет: {a}\n\n",
        "**В:** {q}\n**О:** {a}\n\n",
        "<details>\n<summary>{q}</summary>\n\n{a}\n\n</details>\n\n",
        "<details open><summary><b>{q}</b></summary>{a}</details>\n",
        "<details>\n  <summary>\n    {q}\n  </summary>\n  {a}\n</details>\n",
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_each_form(form, line_end):
    text = "".join(form.format(q=q, a=a) for q, a in TWO)
    assert pairs("\ufeff" + text.replace("\n", line_end)) == TWO


@pytest.mark.parametrize("header", ["Question | Answer", "**问题** | **答案**", "Вопрос | Ответ"])
def test_a_table_whose_header_says_so(header):
    text = f"| {header} |\n|---|---|\n| Refunds | `a \\| b`<br>or c |\n| Trial | One month |"
    assert pairs(text) == [("Refunds", "`a | b`\nor c"), ("Trial", "One month")]


def test_a_table_whose_rows_ask_keeps_its_header():
    rows = "".join(f"{q} | {a}\n" for q, a in TWO)
    found = pairs(f"# Shop\n\nYou ask | We say\n--- | ---\n{rows}")
    assert found == [("Shop", "| You ask | We say |\n|---|---|"), *TWO]


def test_an_html_table():
    rows = "".join(f"<tr><td>{q}</td><td>{a}</td></tr>" for q, a in [("Question", "Answer"), *TWO])
    assert pairs(f"<table>{rows}</table>") == TWO


@pytest.mark.parametrize(
    "body",
    [
        "| Flag | Meaning |\n|---|---|\n| -v | Verbose |",
        "| P | Q | R |\n|---|---|---|\n| true | false | true |",
        "| Question ID | Answer count |\n|---|---|\n| 4 | 2 |",
        "```\n## Why?\nQ: Why?\nA: So.\n**Why?**\n<details><summary>Why?</summary>!</details>\n```",
        "Q: the query matrix\nK: the key matrix",
        "Q.E.D. Is that not so?",
        "**Note:** is it safe?\n\n**Bold** text.",
        "В. Иванов спросил: почему?",
        "Use `<details>` and `</details>`.",
        "<details><summary>Never closed?</summary>\n\nText.",
    ],
)
def test_what_is_no_pair_stays_under_its_heading_path(body):
    seen = embedded(body, keep_table_dashes=True)
    assert chunk_qa(f"# Guide\n\n## Use\n\n{body}\n") == [QAPair("Guide > Use", seen, 5, False)]


def test_text_around_pairs_is_kept_in_order():
    text = (
        "---\ntitle: Help\n---\nWelcome.\n\n# FAQ\n\nRead this first.\n\n## Billing\n\n"
        "### Can I pay by card?\n\nYes.\n\n## Contact\n\nWrite to us.\n\n<!-- end -->"
    )
    assert chunk_qa(text) == [
        ("Help", "Welcome.", 4, False),
        ("FAQ", "Read this first.", 8, False),
        ("FAQ > Billing", "", 10, False),
        ("Can I pay by card?", "Yes.", 12, True),
        ("FAQ > Contact", "Write to us.", 18, False),
    ]


def test_an_answer_keeps_its_code_steps_cases_and_details():
    answer = (
        "Run:\n\n```sh\n# Why?\nmake\n```\n\n- **On Windows?** Use the installer.\n\n"
        "### Step 2\n\nWait.\n\n<details><summary>Output</summary>\n\nDone.\n\n</details>"
    )
    seen = answer.replace("**", "").partition("###")[0] + "Step 2\n\nWait.\n\nOutput\n\nDone."
    assert pairs(f"## How do I build?\n\n{answer}\n\n## Why?\n\nSo.") == [
        ("How do I build?", seen),
        ("Why?", "So."),
    ]


def test_a_title_that_asks_does_not_swallow_the_document():
    assert pairs("# What is Foo?\n\nA tool.\n\n## Install\n\nRun make.") == [
        ("What is Foo?", "A tool."),
        ("What is Foo? > Install", "Run make."),
    ]


def test_details_nest_and_the_text_after_them_is_no_answer():
    inner = "".join(f"<details><summary>{q}</summary>\n\n{a}\n\n</details>\n\n" for q, a in TWO)
    text = f"# Shop\n\n<details><summary>Paying</summary>\n\n{inner}</details>\n\nBye."
    assert pairs(text) == [("Paying", ""), *TWO, ("Shop", "Bye.")]


def test_a_question_may_wrap_or_lack_its_mark():
    text = "Q: My card was refused\nand I do not know why\nA: Call the bank.\n\nA. Or not."
    assert pairs(text) == [
        ("My card was refused and I do not know why", "Call the bank.\n\nA. Or not.")
    ]


def test_a_question_with_no_answer_is_kept():
    assert pairs("# FAQ\n\n**Why?**\n\n**How?**\n\nSo.") == [
        ("FAQ", ""),
        ("Why?", ""),
        ("How?", "So."),
    ]


def test_long_text_in_no_pair_is_cut_and_a_long_question_is_not():
    found = chunk_qa("\n\n".join(f"Paragraph {n} is plain.\n{'More. ' * 50}" for n in range(60)))
    assert len(found) > 3
    assert all(len(pair.answer) <= 4096 and pair.question in pair.answer for pair in found)
    question = "Why " + "very " * 200 + "late?"
    assert pairs(f"Q: {question}\nA: Snow.") == [(question, "Snow.")]
    assert question in chunk_qa(f"## {question}\n\nSnow.")[0].answer


def test_blank_text_has_no_pairs():
    assert chunk_qa("") == chunk_qa(" \n") == chunk_qa("<!-- to do -->") == []


PIECES = (
    *("# {}", "## {}?", "### {}", "#### {}?", "#", "{}", "**{}?**", "**{}?** {}", "- **{}?**"),
    *("Q: {}?", "Q: {}", "A: {}", "**A: {}**", "**Q:** {}", "> Q: {}?", "问：{}答：{}", "---"),
    *("<details><summary>{}?</summary>", "<details>\n<summary>{}</summary>", "</details>"),
    *("| Q | A |\n|-|-|", "| {}? | {} |\n|-|-|", "| {}? | {} |", "| | {} |", "| {} |", "```", ""),
)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=14), st.sampled_from(["\n", "\n\n"]))
def test_no_word_is_lost_and_only_what_is_no_pair_lacks_an_answer(pieces, gap):
    numbers = iter(range(10_000, 20_000))
    text = gap.join(piece.format(next(numbers), next(numbers)) for piece in pieces)
    strings = [string for pair in pairs(text) for string in pair]
    assert all(p.question.strip() and (p.answer.strip() or not p.is_faq) for p in chunk_qa(text))
    assert lost_words(text, strings).keys() <= set("QA问答")
