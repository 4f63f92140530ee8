import json

import pytest

from seamcut.tune.questions import read_questions
from seamcut.tune.quotations import QuotationFinder
from tests.tune.sample import CSV, GUIDE, QUESTIONS

RECORDS = [{"Question": question, "quote": quote} for question, quote in QUESTIONS]


@pytest.fixture
def read(tmp_path):
    def read(data, documents=None):
        documents, notes = documents or {"docs/guide.md": GUIDE}, []
        path = tmp_path / "questions"
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
        found = [
            (q.text, *(documents[d][a:b] for places in q.evidence for d, a, b in places))
            for q in read_questions(path, documents, notes.append)
        ]
        return found, [note.removeprefix(f"{path}: ") for note in notes]

    return read


@pytest.mark.parametrize(
    "data",
    [
        CSV,
        CSV.replace("\n", "\r\n").encode("utf-8-sig"),
        CSV.replace(",", "\t").encode("utf-16"),
        "sep=;\nOur questions;\n;\n" + CSV.replace(",", "; ").replace("\n", ";;\r") + ";\r",
        CSV.replace("question,quotation", "Вопрос,Цитата"),
        "answer,Quote ,id,QUESTION\n" + "".join(f'yes,"{a}",1,{q}\n' for q, a in QUESTIONS),
        "\n\n".join(map(json.dumps, RECORDS)),
        json.dumps(RECORDS, indent=2).encode("utf-8-sig"),
        f"```json\n{json.dumps(RECORDS)}\n```\n",
        CSV.replace(" of ", "\xa0of "),
    ],
)
def test_every_way_of_saving_gives_the_same_questions(read, data):
    assert read(data) == (QUESTIONS, [])


def test_a_russian_file_from_an_old_spreadsheet(read):
    pair = ("Когда нужно собирать мёд из улья?", "Рамки вынимают, когда пчёлы запечатают соты")
    data = f"вопрос;цитата\r\n{';'.join(pair)}\r\n".encode("cp1251")
    assert read(data, {"a": f"# Мёд\n\n{pair[1]}.\n"}) == ([pair], [])


@pytest.mark.parametrize(
    ("typed", "source"),
    [
        ("keeper’s rule is “one part", "keeper's rule is \"one part"),
        ("water» — never\u00a0 MORE", 'water" - never more'),
        ('"…a dry ﬂoor..."', "a dry floor"),
        (
            "sugar syrup from a top feeder. The",
            "sugar syrup** from a [top feeder](feeders.md).\nThe",
        ),
    ],
)
@pytest.mark.parametrize("before", ["", "Straße … " * 300])
def test_a_retyped_quotation_is_found_at_its_offsets(typed, source, before):
    text = before + GUIDE
    ((_, start, end),) = QuotationFinder({"a": text}).places(typed, ["a"])
    assert text[start:end] == source


def test_rows_that_cannot_be_scored_are_reported_by_line(read):
    found, notes = read(CSV + 'Why?,"a wet\nfloor"\nHow?,\n,dry floor\nWhat?,e\n')
    assert found == QUESTIONS
    assert notes == [
        "line 4: quotation not found: a wet floor",
        "line 6: no quotation",
        "line 7: no question",
        f"line 8: quotation found in {GUIDE.count('e')} places, so quote more: e",
    ]


def test_a_document_column_narrows_the_search(read):
    documents = {"x/a.md": "Dry floor", "y/a.md": "dry floor", "ya.md": "DRY floor"}
    rows = "question,quote,file\nQ,dry floor,y\\a.md\nR,dry floor,a.md\nS,dry floor,b.md\n"
    assert read(rows, documents) == (
        [("Q", "dry floor"), ("R", "Dry floor", "dry floor")],
        ["line 4: b.md is not among the documents"],
    )


def test_evidence_may_be_offsets_or_several_quotations(read):
    records = [
        {"question": "Q", "evidence": [{"doc": "guide.md", "start": 2, "end": 12}, "dry floor"]},
        {"question": "R", "evidence": [{"doc": "guide.md", "start": 2, "end": 9999}]},
    ]
    assert read("\n".join(map(json.dumps, records))) == (
        [("Q", "Beekeeping", "dry floor")],
        ["line 2: evidence from 2 to 9999 is not inside docs/guide.md"],
    )


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "no header row"),
        ("what,where\nQ,dry floor\n", "no header row"),
        ("question,quotation\nQ,nowhere\n", "no question has a quotation"),
        (CSV + "Well, where?,dry floor\n", "line 4: 3 cells under a header of 2"),
        (CSV + 'Where?,"dry floor\nWhen?,cold spring\n', "line 4: a quote mark is never closed"),
        (CSV + 'Where?,"dry floor', "line 4: a quote mark is never closed"),
        ('{"question": "Q"}\n{"question": }\n', "line 2: not JSON"),
        ('{"question": "Q"}\n7\n', "line 2: expected an object"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(read, data, message):
    with pytest.raises(ValueError, match=f"questions: .*{message}"):
        read(data)
