"""`keep_table_dashes`, case by case. tests/property/test_tables_render.py asks a parser."""

import pytest

from seamcut.shapes.strings import cut_strings
from tests.unit.support import EN, cut, doc, embedded, sized

BEDS = "| Bed | Litres |\n|---|---|\n| North | 4 |"
HTML = "<table><tr><th>Bed</th><th>Litres</th></tr><tr><td>North</td><td>4</td></tr></table>"
ROWS = "".join(f"\n| Bed {n} | {n} |" for n in range(20))


def prefixed(margin, text=BEDS):
    return "\n".join(margin + line for line in text.split("\n"))


def strings(text, size, **settings):
    config = sized(size, keep_table_dashes=True, **settings)
    return [each.text for each in cut_strings(text, config)]


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("Bed | Litres\n:-- | --:\n**North** | 4", BEDS),
        (f"Water:\n{BEDS}", f"Water:\n\n{BEDS}"),
        (
            f"> Water:\n>\n{prefixed('> ')}\n>\n> Daily.",
            f"> Water:\n\n{prefixed('> ')}\n\n> Daily.",
        ),
        (f"7. {prefixed('   ').lstrip()}", f"7. {prefixed('   ').lstrip()}"),
        (f"1.  Water:\n\n{prefixed('    ')}\n\n    Daily.", f"1.  Water:\n\n{BEDS}\n\nDaily."),
        (f"{BEDS} dry |", "| Bed | Litres | |\n|---|---|---|\n| North | 4 | dry |"),
        (f"{HTML}\nDaily.", f"{BEDS}\n\nDaily."),
        (f"<div>Water: {HTML} Daily.</div>", f"Water:\n\n{BEDS}\n\nDaily."),
        (prefixed("> ", HTML.replace("</tr>", "</tr>\n")), BEDS),
        (HTML.replace("<tr>", "<caption>Water</caption><tr>", 1), f"Water\n\n{BEDS}"),
        (HTML.replace("4", "4|5\n6"), BEDS.replace("4", "4\\|5 6")),
        (
            HTML.replace("<th>Bed</th><th>Litres</th>", "<td>East</td><td>3</td>"),
            "| | |\n|---|---|\n| East | 3 |\n| North | 4 |",
        ),
        (HTML.replace("<tr>", "<tr><th></th><th>Daily</th></tr><tr>", 1), f"Daily\n\n{BEDS}"),
        (
            HTML.replace("<tr>", "<tr><th>Raised</th><th>Daily</th></tr><tr>", 1),
            BEDS.replace("Bed | ", "Raised Bed | Daily "),
        ),
        (f"```\n{BEDS} dry |\n```", f"```\n{BEDS} dry |\n```"),
    ],
)
def test_a_table_is_written_to_render(text, seen):
    assert embedded(text, keep_table_dashes=True) == seen


def test_the_dashes_are_left_out_by_default_and_move_no_cut():
    default, kept = (
        cut(BEDS + ROWS, 100, hard_limit=True, keep_table_dashes=on) for on in (False, True)
    )
    assert [chunk.content for chunk in default] == [chunk.content for chunk in kept]
    assert not any("---" in chunk.text_for_embedding for chunk in default)


def test_a_later_piece_has_the_header_and_its_band():
    text = f"# Garden\n\n| Bed | Litres |\n|---|---|\n| **May** | |{ROWS}"
    assert strings(text, 100, hard_limit=True)[-1].startswith(
        "Garden\n\n| Bed | Litres |\n|---|---|\n| May |\n| Bed 1"
    )


def test_a_repeated_header_and_the_context_share_half_of_a_token_limit():
    text = f"# {'Garden ' * 9}\n\n## Beds\n\n{BEDS}{ROWS}"
    assert strings(text, 4096, max_tokens=160)[-1].startswith(
        "Beds\n\n| Bed | Litres |\n|---|---|\n"
    )


def test_without_context_a_long_caption_gives_way_to_the_rows_under_a_hard_limit():
    row = "<tr><td>North</td><td>4</td></tr>"
    text = HTML.replace(row, row * 9).replace("<tr>", f"<caption>{'Water ' * 14}</caption><tr>", 1)
    config = sized(120, hard_limit=True, keep_table_dashes=True)
    found = [each.text for each in cut_strings(text, config, include_context=False)]
    assert found[-1].startswith(BEDS) and max(map(len, found)) <= 120
    assert "".join(found).count("| North | 4 |") == 9


def test_an_overlap_stands_clear_of_a_table_and_has_no_rows_without_their_header():
    _, table, after = strings(doc(EN, BEDS + ROWS, EN), 310, overlap_size=30)
    tail, blank, rest = table.partition("\n\n")
    assert EN.endswith(tail) and blank and rest == BEDS + ROWS
    assert after == EN


def test_an_overlap_opens_no_fence_above_a_table():
    code = "```\n" + "water(bed)\n" * 20 + "```"
    assert strings(doc(code, BEDS + ROWS), 310, overlap_size=30) == [code, BEDS + ROWS]
