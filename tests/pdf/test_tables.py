"""A PDF's tables come as pipe tables, with each value in its column."""

import pytest

from tests.pdf.build import Page, chunks, pdf, prose, read, text

XS = [60, 200, 300, 400]
HEAD = ["Crop", "Sown", "Picked"]
either = pytest.mark.parametrize("is_ruled", [True, False], ids=["ruled", "aligned"])


def crops(first, last):
    return [[f"Bed {n}", "" if n % 3 else str(n * 7), str(n * 11)] for n in range(first, last)]


def piped(rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


@either
def test_empty_cells_keep_their_places(is_ruled):
    page = (
        Page().lines(prose("beds")).table([HEAD, *crops(1, 7)], XS, is_ruled).lines(prose("sheds"))
    )
    table = piped([HEAD, ["---"] * 3, *crops(1, 7)])
    assert text(page) == f"{prose('beds')}\n\n{table}\n\n{prose('sheds')}\n\f\n"


@either
def test_a_wrapped_cell_is_joined(is_ruled):
    rows = [HEAD, ["Beans that climb the\nsouth wall", "4", "9"], *crops(3, 6)]
    assert "| Beans that climb the south wall | 4 | 9 |" in text(Page().table(rows, XS, is_ruled))


@either
@pytest.mark.parametrize("repeats", [True, False])
def test_a_table_over_two_pages_is_one(is_ruled, repeats):
    first = Page().lines("Table 1: Yields").table([HEAD, *crops(1, 30)], XS, is_ruled)
    second = Page().table([HEAD] * repeats + crops(30, 60), XS, is_ruled, "RB"[repeats])
    document = read(pdf(first, second))
    assert document.text.count("Crop") == 1
    last = chunks(document, hard_limit=True)[-1]
    assert last.text_for_embedding.startswith("Table 1: Yields\nPage 2\n\n| Crop | Sown | Picked |")
    assert last.text_for_embedding.endswith("| Bed 59 | | 649 |")


def test_another_table_on_the_next_page_keeps_its_own_header():
    first = Page().table([HEAD, *crops(1, 9)], XS, True)
    second = Page().table([["Shed", "Rakes", "Hoes"], *crops(9, 20)], XS, True)
    assert [element.kind for element in read(pdf(first, second)).elements] == ["table"] * 2


def test_a_first_record_is_not_made_a_header():
    rows = [[f"Bed {n}", str(n * 7), str(n * 11)] for n in range(1, 40)]
    found = chunks(read(pdf(Page().table(rows, XS, True, "R"))), hard_limit=True)
    assert len(found) > 1 == sum("| Bed 1 |" in chunk.text_for_embedding for chunk in found)


def test_a_cell_merged_downwards_stands_in_each_row():
    page = Page()
    for y, left in (100, 60), (120, 60), (140, 200), (160, 60):
        page.rule(left, y, 400, y)
    for x in XS:
        page.rule(x, 100, x, 160)
    for y, row in (114, HEAD), (134, ["Leeks", "4", "9"]), (154, ["", "5", "a|b"]):
        for x, cell in zip(XS, row, strict=False):
            page.text(x + 4, y, cell)
    assert "| Leeks | 4 | 9 |\n| Leeks | 5 | a\\|b |" in text(page)


@pytest.mark.parametrize(
    "rows",
    [
        [[f"{n}.", f"Water the bed by gate {n} before noon"] for n in range(1, 6)],
        [["Owner:", "Ann"], ["Plot:", "North"], ["Rent:", "40"]],
    ],
    ids=["list", "fields"],
)
def test_aligned_lines_that_are_no_table_stay_lines(rows):
    found = text(Page().table(rows, [60, 130], header="R"))
    assert found.split() == " ".join(map(" ".join, rows)).split()


def test_a_frame_around_a_page_is_no_table():
    page = Page().raw("40 40 515 760 re S").rule(40, 110, 555, 110).lines(prose("frames", 8))
    assert text(page).strip() == prose("frames", 8)


def test_a_table_that_ends_high_on_its_page_does_not_go_on():
    pages = (Page().table(crops(at, at + 4), XS, True, "R") for at in (3, 9))
    assert [element.kind for element in read(pdf(*pages)).elements] == ["table"] * 2
