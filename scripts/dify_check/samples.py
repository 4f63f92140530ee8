"""The documents to index. Each has a sentence that a search must find."""

from __future__ import annotations

from typing import NamedTuple

from scripts.dify_check import files


class Sample(NamedTuple):
    name: str
    data: bytes
    query: str
    pictures: int = 0


_CARE = " ".join(f"Inspect seal {n} for wear before the season starts." for n in range(1, 41))
_MANUAL = f"""# Garden pump

## How do I prime the pump?

Fill the housing with water, then close the cap. 启动前先注水。Залейте воду.

## When are the seals checked?

{_CARE}

## Which fuse does it take?

| model | fuse |
| --- | --- |
| P100 | 5 A |

```sh
pumpctl fuse --test
```
"""
# Sent as they are, NUL fails the insert, U+0085 the tool's node, and the token OpenAI's models.
_CONTROLS = """# Scanner log

## Why does the scanner beep twice?

The tray\0 is empty.\x85Load paper and press start. The log ends with <|endoftext|> each time.

## What does the raw record hold?

```text
id\0name\x85size
```
"""


def _rows(count: int) -> list[tuple[str, ...]]:
    rows = [(f"B{n:04}", f"bolt {n % 17} mm", f"shelf {n % 29}") for n in range(count)]
    rows[-9] = ("Z9", "titanium flange gasket", "locked cellar cabinet")
    return [("code", "part", "place"), *rows]


def _table(count: int) -> bytes:
    header, *rows = (f"| {' | '.join(row)} |" for row in _rows(count))
    lines = ["# Stock", "", "## Where is each part kept?", "", header, "| --- | --- | --- |", *rows]
    return "\n".join(lines).encode()


def scan(sentence: str) -> Sample:
    return Sample("scan.pdf", files.scan(sentence), sentence)


_KETTLE = "Descale the kettle with citric acid every month."
_DOSES = (("Water", "Citric acid", "Soak"), ("Soft", "10 g", "15 min"), ("Hard", "25 g", "40 min"))
_HEATER = "Hold the red button for five seconds."
_FILTER = "Rinse the mesh filter under warm water."
_VISIT = "The boiler inspection moves to Thursday morning."
_RARE_ROW = "titanium flange gasket"

MANUAL = Sample("pump.md", _MANUAL.encode(), "How do I prime the pump?")
CONTROLS = Sample("scanner.md", _CONTROLS.encode(), "Why does the scanner beep twice?")
TABLE = Sample("stock.md", _table(3000), _RARE_ROW)
WORD = Sample("kettle.docx", files.word("Kettle care", _KETTLE, _DOSES), _KETTLE, pictures=1)
PDF = Sample("heater.pdf", files.pdf("Resetting the heater", _HEATER), _HEATER, pictures=1)
SHEET = Sample("parts.xlsx", files.workbook("Parts", _rows(40)), _RARE_ROW)
SLIDE = Sample("dryer.pptx", files.slide("Cleaning the dryer", _FILTER), _FILTER)
MAIL = Sample("visit.eml", files.mail("Inspection", _VISIT), _VISIT)
CSV = Sample("stock.csv", "\n".join(map(",".join, _rows(250))).encode(), _RARE_ROW)
# The table comes last, or its rows would crowd the same ones of other files out of a search.
EVERY_KIND = (MANUAL, CONTROLS, PDF, WORD, SHEET, SLIDE, MAIL, CSV, TABLE)
# A Q&A knowledge base embeds no answer, so only a question or a heading can be searched for.
AS_ANSWERS = (
    MANUAL,
    CONTROLS,
    PDF._replace(query="Resetting the heater", pictures=0),
    WORD._replace(query="Kettle care", pictures=0),
    TABLE._replace(query="Where is each part kept?"),
)
