"""Model-written manuals, set in pages as a PDF's extractor gives them."""

from itertools import count, islice
from random import Random
from textwrap import wrap

from seamcut import ChunkerConfig
from seamcut.text import with_lf
from tests.property.cases import scan

_THINGS = "pump valve filter gauge hose seal bearing motor tank nozzle".split()  # noqa: SIM905
_DONE = "checked cleaned oiled tested logged replaced tightened drained".split()  # noqa: SIM905


def prose(sentences, seed=0):
    dice = Random(seed)
    return " ".join(
        f"The {dice.choice(_THINGS)} beside the {dice.choice(_THINGS)} is {dice.choice(_DONE)} "
        f"by the keeper on day {dice.randrange(1, 300)} of the year."
        for _ in range(sentences)
    )


def lines_of(*parts):
    """Titles are strings. A number stands for so many sentences of wrapped prose."""
    seeds = count()
    runs = ([p] if isinstance(p, str) else wrap(prose(p, next(seeds)), 78) for p in parts)
    return [line for run in runs for line in run]


def unpaged(*parts):
    return "\n".join(lines_of(*parts)) + "\n"


def paged(lines, top=lambda page: [], bottom=lambda page: [], height=16, gap="\n\n"):
    rest = iter(lines)
    bodies = iter(lambda: [*islice(rest, height)], [])
    return gap.join(
        "\r\n".join([*top(page), *body, *bottom(page)]) for page, body in enumerate(bodies, 1)
    )


def manual(chapters, seed=0):
    """The lines of a long manual, with lists, listings and cross-references among its titles."""
    dice, parts = Random(seed), []
    for chapter in range(1, chapters + 1):
        parts += [f"Chapter {chapter}", f"The {dice.choice(_THINGS)} house", dice.randrange(2, 9)]
        for section in range(1, dice.randrange(2, 7)):
            parts += [f"{chapter}.{section} Care of the {dice.choice(_THINGS)}"]
            parts += [dice.randrange(1, 60)]
            parts += dice.choice(
                [
                    [],
                    ["Do this:", "1. Open the lid", "2. Close the lid", 2],
                    ["# drain it first", "pumpctl drain", 3],
                    [f"{chapter}.{section + 1} is not meant for a cold start.", 3],
                    ["The ther-", "mostat is set by hand."],
                ]
            )
    return lines_of(*parts)


def paths(text, name=None, **settings):
    found = scan(with_lf(text), ChunkerConfig(**settings), name=name)
    return [" > ".join(section.titles) for section in found.sections]
