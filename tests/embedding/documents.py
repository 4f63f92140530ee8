"""Docling documents, built with Docling's own API."""

import itertools
import random

from docling_core.types.doc import (
    BoundingBox,
    DocItemLabel,
    DoclingDocument,
    ProvenanceItem,
    Size,
    TableCell,
    TableData,
)


def page(number):
    return ProvenanceItem(page_no=number, bbox=BoundingBox(l=0, t=0, r=9, b=9), charspan=(0, 1))


def blank(pages=9):
    document = DoclingDocument(name="report")
    for number in range(1, pages + 1):
        document.add_page(page_no=number, size=Size(width=99, height=99))
    return document


def add_table(document, rows, caption=None, footnote=None, number=1):
    cells = [
        TableCell(
            text=text,
            start_row_offset_idx=row,
            end_row_offset_idx=row + 1,
            start_col_offset_idx=column,
            end_col_offset_idx=column + 1,
            column_header=row == 0,
        )
        for row, texts in enumerate(rows)
        for column, text in enumerate(texts)
    ]
    data = TableData(num_rows=len(rows), num_cols=len(rows[0]), table_cells=cells)
    caption = caption and document.add_text(DocItemLabel.CAPTION, caption, prov=page(number))
    table = document.add_table(data, caption=caption, prov=page(number))
    if footnote:
        note = document.add_text(DocItemLabel.FOOTNOTE, footnote, parent=table)
        table.footnotes.append(note.get_ref())


def report():
    document = blank()
    document.add_title("Annual report", prov=page(1))
    document.add_heading("Costs / income", prov=page(2))
    document.add_text(DocItemLabel.TEXT, "Sales grew in spring.", prov=page(2))
    document.add_text(DocItemLabel.TEXT, "Costs fell in autumn.", prov=page(3))
    document.add_heading("Outlook", prov=page(4))
    document.add_heading("Stock", prov=page(5))
    rows = [["Item", "Units"], *([f"part {n}", str(n * 7)] for n in range(60))]
    add_table(document, rows, "Table 1: Parts in stock", number=5)
    return document


def random_document(seed):
    """A document of every kind of item, and its numbered words."""
    rng, numbers, document = random.Random(seed), itertools.count(), blank()

    def words(most):
        ends = rng.choice([[" "], [" "] * 7 + [". "], [" "] * 9 + ["\n", "\n\n", " 你好。 "]])
        count = rng.randint(1, most)
        return "".join(f"w{next(numbers)}z{rng.choice(ends)}" for _ in range(count)).strip()

    def add_list(parent=None, depth=0):
        group = document.add_list_group(parent=parent)
        for _ in range(rng.randint(1, 4)):
            item = document.add_list_item(words(30), parent=group)
            if depth < 2 and rng.random() < 0.3:
                add_list(item, depth + 1)

    def add_inline():
        group = document.add_inline_group()
        for _ in range(rng.randint(1, 5)):
            document.add_text(DocItemLabel.TEXT, words(30), parent=group)

    def add_any_table():
        width, most = rng.randint(1, 6), rng.choice([1, 2, 15])
        rows = [[words(most) for _ in range(width)] for _ in range(rng.randint(1, 9))]
        add_table(document, rows, rng.choice([None, words]) and words(9), words(4))

    kinds = [
        lambda: document.add_heading(words(rng.choice([2, 2, 60])), level=rng.randint(1, 3)),
        lambda: document.add_text(DocItemLabel.TEXT, words(200), prov=page(rng.randint(1, 9))),
        lambda: document.add_code(words(90)),
        lambda: document.add_formula(words(9)),
        lambda: document.add_picture(caption=document.add_text(DocItemLabel.CAPTION, words(30))),
        add_list,
        add_inline,
        add_any_table,
    ]
    for _ in range(10):
        rng.choice(kinds)()
    return document, [f"w{number}z" for number in range(next(numbers))]
