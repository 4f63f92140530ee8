"""Later pieces of a tab, a box or a speaker's turn are embedded with its label."""

from textwrap import fill, indent

import pytest

from seamcut import chunk_markdown
from seamcut.scan.labelling import REACH
from tests.property import checks
from tests.property.cases import Case
from tests.unit.support import EN, EN2, EN3, RU, RU2, ZH, ZH2, cut, doc, holder, sized

LATER = "Anything still coarse"  # The end of EN3.
BODY = doc(EN, EN2, EN3)
AFTER = "The gate is locked at six. " * 7 + "Visitors leave by the lane."


def context(text, needle, size=200, **settings):
    """The lines above the body of the chunk that holds `needle`."""
    chunk = holder(cut(text, size, **settings), needle)
    above, found, _ = chunk.text_for_embedding.partition("\n\n")
    return above.split("\n") if found and above not in chunk.content[: len(above)] else []


def indented(opener, body=BODY, margin="    "):
    return f"{opener}\n\n{indent(body, margin)}"


def quoted(opener):
    return indent(f"{opener}\n{BODY}", "> ", lambda line: True)


def between(opener, closer):
    return f"{opener}\n\n{BODY}\n{closer}\n"


BOXES = [
    (indented('=== "Windows"'), "Windows"),
    (indented('===+ ":material-apple: `brew` on **macOS**"'), "brew on macOS"),
    (indented('=== "Windows"', margin="\t"), "Windows"),
    (indented("!!! warning"), "Warning"),
    (indented('???+ tip inline "Save water"'), "Save water"),
    ('!!! tip "Save water"\n' + indent(BODY, "    "), "Save water"),
    (quoted("[!WARNING]"), "Warning"),
    (quoted("[!tip]- Save water"), "Save water"),
    (between('<TabItem value="win" label="Windows">', "</TabItem>"), "Windows"),
    (between('<TabItem\n  value="win"\n  label="Windows">', "</TabItem>"), "Windows"),
    (between("<TabItem value='npm' default>", "</TabItem>"), "npm"),
    (between('<Accordion icon={<Leaf />} title="Why?">', "</Accordion>"), "Why?"),
    (between('<Callout type="warning">', "</Callout>"), "Warning"),
    (between("<Note>", "</Note>"), "Note"),
    (between(":::danger", ":::"), "Danger"),
    (between(":::tip[Save water]", ":::"), "Save water"),
    (between("::: details Save water", ":::"), "Save water"),
    (between('::: {.callout-note title="Save water"}', ":::"), "Save water"),
    (between(":::{tab-item} Windows", ":::"), "Windows"),
    (between("/// tab | Windows", "///"), "Windows"),
    (between('{{< tab "Windows" >}}', "{{< /tab >}}"), "Windows"),
    (between('{{% tab name="Windows" %}}', "{{% /tab %}}"), "Windows"),
    (between('{% hint style="info" %}', "{% endhint %}"), "Info"),
    (between("<details>\n<summary><b>Save water</b></summary>", "</details>"), "Save water"),
    (between(":::tabs\n== Linux\nUse the package.\n== Windows", ":::"), "Windows"),
    (between("::: tabs#os\n\n@tab:active Windows#win", "@tab Linux\n\nSee above.\n:::"), "Windows"),
]


@pytest.mark.parametrize("in_list", [False, True])
@pytest.mark.parametrize(("box", "label"), BOXES, ids=[box.split("\n")[0] for box, _ in BOXES])
def test_a_later_piece_has_the_label_and_the_text_after_the_box_has_not(box, label, in_list):
    if in_list:
        box = "1.  Install it.\n\n" + indent(box, "    ")
    text = doc("# Care", box, AFTER)
    assert context(text, LATER, 220) == ["Care", label]
    assert context(text, "by the lane", 220) == ["Care"]


@pytest.mark.parametrize(
    "box",
    [
        indented('!!! note ""'),
        between("::: columns 2", ":::"),
        between('<Person name="Ann">', "</Person>"),
        between('{% if "a" %}', "{% endif %}"),
        between('<Tab title="Never closed">', ""),
        between("<details>", "</details>"),
        doc('```\n=== "Windows"\n```', BODY),
        doc("[!note]", BODY),
        doc("== Windows", BODY),
    ],
)
def test_what_shows_no_label_gives_none(box):
    assert context(doc("# Care", box), LATER) == ["Care"]


def test_the_first_piece_says_its_label_once():
    first = cut(indented('=== "Windows"'), 220)[0]
    assert first.text_for_embedding.count("Windows") == 1


def test_each_tab_has_its_own_label_under_that_of_the_box_around_it():
    tabs = indented('=== "Windows"', doc(EN, EN2)) + "\n" + indented('=== "Linux"', doc(RU, EN3))
    text = indented('!!! example "Setup"', f"{tabs}\n{AFTER}")
    assert context(text, "A late frost", 230) == ["Setup > Windows"]
    assert context(text, LATER, 230) == ["Setup > Linux"]
    assert context(text, "by the lane", 230) == ["Setup"]


def test_the_dividers_of_inner_tabs_and_of_code_do_not_end_a_tab():
    inner = ":::tabs\n== pip\nRun it.\n:::\n\n```\n== 3\n```"
    assert context(between(f"::::tabs\n== Windows\n\n{inner}", "::::"), LATER) == ["Windows"]


def test_a_label_holds_only_within_its_reach():
    text = indented('=== "Windows"', doc(*[EN] * (REACH // len(EN)), EN3))
    assert cut(text, 200)[2].text_for_embedding.startswith("Windows\n")
    assert context(text, LATER) == []


def talk(form, gap="\n\n", long=f"{EN} {EN2} {EN3}", names=("Ann Lee", "Bob")):
    ann, bob = names
    turns = [(bob, "How do you run it?"), (ann, long), (bob, "Thank you."), (ann, "We try.")]
    return gap.join(form.format(name, words) for name, words in turns) + "\n"


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "form",
    [
        "{}: {}",
        "**{}:** {}",
        "**{}**: {}",
        "{} (gardener): {}",
        "[00:01:12] {}: {}",
        "{} (01:12):\n{}",
        "{}  1:12\n{}",
        "{}: 00:01:12\n\n{}",
    ],
)
def test_a_later_piece_of_a_turn_has_its_speaker(form, gap):
    assert context(talk(form, gap), LATER) == ["Ann Lee:"]


def test_speakers_in_other_scripts():
    russian = doc("Ведущий: Как дела?", f"Анна: {RU} {RU2}", "Ведущий: Спасибо.")
    assert context(russian, "Поздние заморозки", 150) == ["Анна:"]
    chinese = doc("主持人：情况怎么样？", f"王芳：{ZH}{ZH2}", "主持人：谢谢您。")
    assert context(chinese, "补种的幼苗", 70) == ["王芳:"]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("form", ["{}: {}", "{}:\n{}", "[00:01:12] {}: {}"])
@pytest.mark.parametrize(
    "words", ["We did it on Monday.", "we did? sure", "we did it on Monday or so, I think"]
)
def test_prose_between_two_turns_is_nobodys(words, form, gap):
    text = talk(form, gap, long=gap.join([words, EN, EN2, EN3]))
    assert context(text, LATER) == context(text, "A late frost") == []


def test_a_wrapped_paragraph_is_one_turn():
    assert context(talk("{}: {}", "\n", long=fill(BODY, 50)), "newest heap") == ["Ann Lee:"]


def test_a_turn_of_a_recorded_meeting_runs_over_paragraphs():
    assert context(talk("{}  1:12\n{}", long=BODY), LATER) == ["Ann Lee:"]


@pytest.mark.parametrize(
    "fields",
    [
        ("Complaint: My pump leaks.", "Reply: We will call you."),
        ("10:00 INFO: Up.", "10:01 ALERT: Hot."),
    ],
)
def test_the_text_under_a_form_or_a_log_belongs_to_no_field(fields):
    assert context(doc(*fields, *fields, BODY, *fields), LATER) == []


@pytest.mark.parametrize("other", ["## Later", "---", "man at the back: Louder.", "Note: Cut."])
def test_a_turn_ends_at_whatever_else_begins(other):
    opening = doc("Ann: Can you hear me?", "User: I can.", "Ann: We begin.")
    text = opening + "\n" + talk("{}: {}", long=doc(EN, other, EN2, EN3), names=("Ann", "User"))
    assert "Ann:" not in context(text, LATER)


def test_the_text_after_a_dialogue_is_nobodys():
    assert context(doc(talk("{}: {}", long="We just do."), BODY), LATER) == []


@pytest.mark.parametrize(
    "names",
    [
        ("Note", "Example"),
        ("Solution", "Problem"),
        ("Step 2", "Step 1"),
        ("A", "Q"),
        ("For instance", "In short"),
        ("Пример", "Примечание"),
        ("注意", "示例"),
    ],
)
def test_the_parts_of_a_document_are_no_speakers(names):
    assert context(talk("{}: {}", names=names), LATER) == []


def test_a_catalogue_is_no_conversation():
    text = doc("Soil: Loam.", f"Care: {EN} {EN2} {EN3}", "Soil: Clay.", "Care: None.")
    assert context(text, LATER) == []


def test_one_remark_is_no_conversation():
    assert context(doc("Bob: Do you mind?", f"Ann: I think so. {EN} {EN2} {EN3}"), LATER) == []


def test_names_far_apart_are_no_conversation():
    aside = doc(AFTER, AFTER, AFTER)
    text = doc("Bob: Do you mind?", aside, "Ann: I do.", BODY, "Bob: We see.")
    assert context(text, LATER) == []


def test_questions_that_pass_for_headings_are_still_turns():
    crops = ["beans", "peas", "kale", "leeks", "figs", "plums", "pears", "limes", "oats", "rye"]
    text = doc(*(f"Host: Do you grow {x}?\n\nAnn: We do. {EN} {EN2} Fine {x}." for x in crops))
    assert context(text, "Fine kale")[-1] == "Ann:"


def test_a_chat_with_code_has_speakers():
    answer = doc(EN, "```sh\nwater --all\n```", EN2, EN3)
    assert context(talk("{}: {}", long=answer, names=("Assistant", "User")), LATER) == [
        "Assistant:"
    ]


def test_a_token_limit_holds_with_the_label():
    config = sized(4000, max_tokens=20, tokenizer=lambda text: len(text.split()))
    texts = [chunk.text_for_embedding for chunk in chunk_markdown(talk("{}: {}"), config)]
    assert max(len(text.split()) for text in texts) <= 20
    assert sum(text.startswith("Ann Lee:\n") for text in texts) > 2


@pytest.mark.parametrize(
    "part",
    [
        lambda body: indented('=== "Windows"', body),
        lambda body: f'<Tab title="Windows">\n\n{body}\n</Tab>\n',
        lambda body: talk("{}  1:12\n{}", long=body),
    ],
    ids=["indented", "closed", "turn"],
)
def test_a_stream_gives_the_same_labels_on_both_sides_of_the_reach(part):
    text = doc(*(part(doc(*[EN] * count)) for count in range(20, 130, 3)))
    assert len(text) > 400_000
    checks.stream_equals_batch(Case(text, {"max_chunk_size": 500}))
