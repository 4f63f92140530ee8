"""Model-written documents, and questions with known answers."""

GUIDE = """\
# Beekeeping

## Hives

A hive needs a dry floor and an entrance that faces the morning sun.

## Feeding

In a cold spring, give the colony **sugar syrup** from a [top feeder](feeders.md).
The keeper's rule is "one part sugar, one part water" - never more.

## Honey

Harvest the frames once the bees have capped four fifths of the cells.
"""

QUESTIONS = [
    ("Where should the entrance of a hive face?", "an entrance that faces the morning sun"),
    ("When are frames harvested?", "Harvest the frames once the bees have capped"),
]
CSV = "question,quotation\n" + "".join(f"{q},{a}\n" for q, a in QUESTIONS)


def catalogue(count):
    """Sections that differ only in their part's name, and a CSV question about each."""
    sections, rows = ["# Catalogue"], ["question,quotation"]
    for i in range(count):
        filler = f"Part gadget{i} is packed in a box and sent by road. " * 9
        answer = f"It weighs {i + 100} grams when dry."
        sections.append(f"## Gadget{i}\n\n{filler}\n\n{answer}")
        rows.append(f"How heavy is gadget{i}?,{answer}")
    return "\n\n".join(sections) + "\n", "\n".join(rows) + "\n"
