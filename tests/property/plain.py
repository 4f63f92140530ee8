"""Forms, logs, chats, verses and paged text, in which every word and number must be embedded."""

from __future__ import annotations

import re
from collections import Counter
from itertools import chain

from tests.property import furniture
from tests.property.cases import SETTINGS_BYTES, Case, settings_from, with_lf
from tests.property.markdown import Dice
from tests.unit.bare import lines_of

_NAMES = ("Anna Berg", "Tom Hill", "Eva Roth", "Li Wei", "Иван Шов")
# Lines that name a record. `n` counts up with the pages from 1, and `id` from a higher number.
_RECORD_LINES = (
    *("Invoice No. {id}", "Invoice No. {n}", "Order {n}", "Purchase order {n}", "Ticket #{id}"),
    *("{n} March 2026", "2026-03-{n:02}", "{n}/2026", "{year}", "{id}", "Parcel {n} / 9"),
    *("Customer: {name}", "{name}", "Allergies: {pick}", "Blood group: {group}", "Total {id}.50"),
    *("Balance: {id}-", "Rating {group}", "Room {n}, east wing", "发票 {id}", "Счёт № {id}"),
    *("Acme Ltd", "WARNING: Disconnect the mains.", "Page {n}", "Page {n} of 9", "{n}", "- {n} -"),
    *("Order {id} - page {n} of 9", "Acme Ltd - page {n}"),
    *("{status}", "It is drawn on page {id}.", "Source: Annals, p. {id}", "Donor is Rh-\nnegative"),
)
_LOG_LINES = (
    *("10:0{n}:11 INFO fetched page {n} of 9 with {id} rows", "DEBUG page {n}", "retry {n} / 9"),
    *("WARN disk at {id} MB", "exit code -{n}", "Page {n} of 9", "- {n} -", "{n}", "done"),
)
_TURNS = ("{name}", "{name}  0:{n:02}", "Carry me home", "{n}", "Chorus", "Blood group: {group}")
_MARKS = ("\n\f\n", "\n\f", "\n\n", "\n\n<!-- page break -->\n\n")
_TOKEN = re.compile(r"[^\W_]+(?:[-./,][^\W_]+)*-?")


def _filled(dice: Dice, forms: list[str], n: int) -> list[str]:
    values = {"n": n, "id": 1040 + n, "year": 2010 + n, "name": dice.pick(*_NAMES)}
    values |= {"pick": dice.pick("penicillin", "none"), "group": dice.pick("AB-", "Rh-", "AA+")}
    values["status"] = "FAILED" if n == 2 else "PASSED"
    return [form.format(**values) for form in forms]


def _records(dice: Dice) -> str:
    top, bottom = ([dice.pick(*_RECORD_LINES) for _ in range(dice.roll(4))] for _ in "tb")
    size, mark = dice.pick(11, 1, 3, 24), dice.pick(*_MARKS)
    body = lines_of(*[size] * dice.pick(6, 2, 3, 9))
    ends = [at + 1 for at, line in enumerate(body) if line.endswith("year.")]
    step = max(len(ends) // dice.pick(6, 2, 3, 9), 1)
    pages = zip([0, *ends[step - 1 :: step]], ends[step - 1 :: step], strict=False)
    return mark.join(
        "\n".join([*_filled(dice, top, n), *body[start:end], *_filled(dice, bottom, n)])
        for n, (start, end) in enumerate(pages, 1)
    )


def _manual(dice: Dice) -> str:
    edges = ("Yard manual {n}", "Yard manual", "Page {n}", "{n}", "Chapter 1 Pumps", "Form {id}")
    top, bottom = ([dice.pick(*edges)][: dice.roll(2)] for _ in "tb")
    body, height = lines_of("Chapter 1 Pumps", "1.1 Seals", 40, "1.2 Hoses", 40), dice.pick(14, 30)
    return dice.pick(*_MARKS).join(
        "\n".join([*_filled(dice, top, n), *body[at : at + height], *_filled(dice, bottom, n)])
        for n, at in enumerate(range(0, len(body), height), 1)
    )


def _unpaged(dice: Dice) -> str:
    pool = dice.pick(_LOG_LINES, _TURNS)
    forms = [dice.pick(*pool) for _ in range(dice.roll(3) + 1)]
    said = dice.pick([], ["and that is all that there is to say of it"], lines_of(1))
    lines = chain(*([*_filled(dice, forms, n), *said] for n in range(1, dice.pick(9, 3, 30))))
    return dice.pick("\n", "\n\n").join(lines)


def case_from(data: bytes) -> Case:
    dice = Dice(data[SETTINGS_BYTES:])
    text = dice.pick(_records, _unpaged, _records, _manual)(dice)
    settings = settings_from(data[:SETTINGS_BYTES], (400, 200, 1000, 4096))
    name = dice.pick("", "a.txt", "a.md")
    return Case(text.replace("\n", dice.pick("\n", "\r\n")), settings, name)


def values_are_embedded(case: Case) -> None:
    """Each word and number is whole in the embedding text of a chunk that holds its line."""
    text = with_lf(case.text)
    pieces = [piece for piece in text.split("\n\n") if piece]
    has_gaps = "\f" not in text and "<!--" not in text and len(text) > 170 * len(pieces)
    may_go = furniture.may_go(text, case.chunks, has_gaps and len(pieces) > 1)
    cuts = {edge for chunk in case.chunks for edge in (chunk.start_offset, chunk.end_offset)}
    if any(cut and re.match(r"\S\S", case.text[cut - 1 : cut + 1]) for cut in cuts):
        return  # A size or a rule has forced a cut inside a word.
    held = [Counter(_TOKEN.findall(chunk.text_for_embedding)) for chunk in case.chunks]
    for number, line in enumerate(text.split("\n"), 1):
        wanted = Counter(_TOKEN.findall(line.replace("<!-- page break -->", "")))
        wanted -= Counter(_TOKEN.findall(may_go.get(number, "")))
        for chunk, tokens in zip(case.chunks, held, strict=True):
            if chunk.start_line <= number <= chunk.end_line:
                used = wanted & tokens
                wanted -= used
                if not case.config.overlap_size:
                    tokens -= used
        assert not wanted, f"{[*wanted]} of line {number}, {line!r}, is not embedded"
