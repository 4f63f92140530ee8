"""A folder to load, an edit to it, and the manual's code that does so."""

import re
from pathlib import Path

from tests.convert.files import docx, manual
from tests.embedding.samples import GUIDE

OLD, NEW = "The ferry leaves at noon.", "From May the ferry sails at dawn,\nfrom the north pier."


def fill(folder):
    """The sentence to edit is near the top of a long file, so that it shifts all that follows."""
    notes = (
        f"## Plot {n}\n\n"
        + " ".join(f"Row {row} of plot {n} has {row * n} leeks." for row in range(25))
        for n in range(30)
    )
    (folder / "more").mkdir(parents=True)
    (folder / "island.md").write_text("\n\n".join(["# Island", "## Travel", OLD, *notes]))
    (folder / "more/guide.md").write_text(GUIDE)
    (folder / "more/manual.pdf").write_bytes(manual())
    (folder / "care.docx").write_bytes(docx())
    return folder


def edit(folder):
    path = folder / "island.md"
    path.write_text(path.read_text().replace(OLD, NEW))


def example(function):
    """Run the manual's block that defines this function, and return its names."""
    page = (Path(__file__).parents[2] / "docs/answers.md").read_text(encoding="utf-8")
    [block] = (b for b in re.findall(r"(?s)```python\n(.*?)```", page) if f"def {function}(" in b)
    exec(block, names := {})
    return names
