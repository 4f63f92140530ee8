"""Write small PDFs, with each piece of text where the test puts it. y counts down from the top."""

import io
import textwrap

from seamcut import ChunkerConfig, chunk_markdown
from seamcut.read.opening import open_stream
from tests.convert.files import pdf_of

FONTS = {"R": "Helvetica", "B": "Helvetica-Bold", "I": "Helvetica-Oblique", "M": "Courier"}
HEIGHT = 842
FIRST_EXTRA = 3 + len(FONTS)  # The number of the first object in `extras`.
SUBJECTS = ["keeper", "gardener", "porter", "cook", "warden", "clerk", "driver"]


def prose(topic, sentences=4):
    return " ".join(
        f"The {who} looks after the {topic} and writes down whatever has changed since last week."
        for who in (SUBJECTS * sentences)[:sentences]
    )


class Page:
    def __init__(self, more=""):
        self.drawn, self.more, self.y = [], more, 150

    def raw(self, operators):
        self.drawn.append(operators)
        return self

    def text(self, x, y, words, size=10, font="R", mark="", matrix="1 0 0 1"):
        escaped = words.replace("\\", "\\\\").replace("(", r"\(").replace(")", r"\)")
        shown = f"BT/{font} {size} Tf {matrix} {x} {HEIGHT - y} Tm({escaped})Tj ET"
        return self.raw(f"{mark} {shown} EMC" if mark else shown)

    def lines(self, words, x=60, width=95, size=10, font="R", mark=""):
        """Add a paragraph under the last."""
        for line in textwrap.wrap(words, width):
            self.text(x, self.y, line, size, font, mark)
            self.y += 1.2 * size
        self.y += size
        return self

    def title(self, words, size=14, font="B", mark=""):
        self.y += size / 2
        return self.lines(words, size=size, font=font, mark=mark)

    def rule(self, x0, y0, x1, y1):
        return self.raw(f"{x0} {HEIGHT - y0} m {x1} {HEIGHT - y1} l S")

    def table(self, rows, xs, is_ruled=False, header="B"):
        """Add a table under the last paragraph. A line end in a cell wraps it."""
        top = self.y - 11
        for number, row in enumerate(rows):
            if is_ruled:
                self.rule(xs[0], self.y - 11, xs[-1], self.y - 11)
            for x, cell in zip(xs, row, strict=False):
                for step, line in enumerate(cell.splitlines()):
                    self.text(x + 4, self.y + 12 * step, line, font="R" if number else header)
            self.y += 16 + 12 * max(cell.count("\n") for cell in row)
        if is_ruled:
            self.rule(xs[0], self.y - 11, xs[-1], self.y - 11)
            for x in xs:
                self.rule(x, top, x, self.y - 11)
        self.y += 20
        return self


def page_reference(index, extras=()):
    return f"{FIRST_EXTRA + len(extras) + 2 * index + 1} 0 R"


def pdf(*pages, catalog="", extras=(), resources=""):
    fonts = "".join(f"/{key} {number} 0 R" for number, key in enumerate(FONTS, 3))
    kids = " ".join(page_reference(index, extras) for index in range(len(pages)))
    objects = [
        f"<</Type/Catalog/Pages 2 0 R{catalog}>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>",
        *(
            f"<</Type/Font/Subtype/Type1/BaseFont/{n}/Encoding/WinAnsiEncoding>>"
            for n in FONTS.values()
        ),
        *extras,
    ]
    for page in pages:
        objects.append(stream("\n".join(page.drawn)))
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 {HEIGHT}]/Contents {len(objects)} 0 R"
            f"/Resources<</Font<<{fonts}>>{resources}>>{page.more}>>"
        )
    return pdf_of([body.encode("cp1252") for body in objects])


def stream(drawn, more=""):
    return f"<<{more}/Length {len(drawn)}>>stream\n{drawn}\nendstream"


def read(data):
    return open_stream(io.BytesIO(data), "utf-8", "a.pdf", 10**8).document


def text(*pages, **more):
    return read(pdf(*pages, **more)).text


def headings(document):
    return [document.text[e.start : e.end] for e in document.elements if e.kind == "heading"]


def chunks(document, size=400, **settings):
    limits = {"max_chunk_size": size, "min_chunk_size": 1, "overlap_size": 0}
    return chunk_markdown(document, ChunkerConfig(**limits, **settings))
