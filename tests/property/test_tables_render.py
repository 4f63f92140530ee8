"""Every string that Dify shows renders its tables, with markdown-it-py as the referee."""

import csv
import io
import itertools
import random
import re

import pytest
from markdown_it import MarkdownIt

from seamcut import ChunkerConfig, chunk_parent_child, chunk_qa
from seamcut.shapes.strings import cut_strings

REFEREE = MarkdownIt("commonmark").enable("table")
# A word says where it belongs: `c2n7` is in column 2, `h2n1` names it, and `p0n9` is prose.
WORD = re.compile(r"([chp])(\d+)n\d+")


class Maker:
    def __init__(self, seed):
        self.random, self.numbers = random.Random(seed), itertools.count()

    def words(self, kind, column, count):
        return " ".join(f"{kind}{column}n{next(self.numbers)}" for _ in range(count))

    def prose(self):
        return self.words("p", 0, self.random.randint(1, 20)) + "."

    def cell(self, column):
        count = self.random.choices([1, 3, 60], [30, 8, 1])[0]
        cell = self.words("c", column, count)
        return cell.replace(" ", " | ", 1) if self.random.random() < 0.2 else cell

    def grid(self):
        width = self.random.randint(2, 4)
        widths = self.random.choices(
            [width, width + 2, 1], [12, 1, 1], k=self.random.randint(1, 12)
        )
        header = [self.words("h", column, 1) for column in range(width)]
        return [header, *([self.cell(column) for column in range(n)] for n in [width, *widths])]

    def pipes(self):
        header, *rows = [[cell.replace("|", "\\|") for cell in row] for row in self.grid()]
        edge = self.random.choice(["|", "|", ""])
        if edge and self.random.random() < 0.2:
            header = [" "] * len(header)
        lines = [edge + " | ".join(row) + edge for row in [header, ["---"] * len(header), *rows]]
        first, later = self.random.choice(
            [
                ("", ""),
                ("", ""),
                ("> ", "> "),
                ("- ", "  "),
                (f"1.  {self.prose()}\n\n    ", "    "),
            ]
        )
        return first + f"\n{later}".join(lines)

    def html(self):
        header, *rows = self.grid()
        second = [self.words("h", column, 1) for column in range(len(header))]
        heads = self.random.choice([[], [header], [header, second]])
        lines = ["<tr>" + "".join(f"<th>{cell}</th>" for cell in row) + "</tr>" for row in heads]
        lines += ["<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows]
        caption = self.random.choice(["", f"<caption>{self.prose()}</caption>"])
        return self.random.choice(["", "\n"]).join(["<table>", caption, *lines, "</table>"])

    def document(self):
        name = self.random.choice(["a.md", "a.md", "a.md", "a.html", "a.csv", "a.tsv"])
        if name.endswith("sv"):
            out = io.StringIO()
            csv.writer(out, delimiter="," if name == "a.csv" else "\t").writerows(self.grid())
            return name, out.getvalue()
        if name == "a.html":
            return name, f"<h1>Tides</h1><p>{self.prose()}</p>{self.html()}<p>{self.prose()}</p>"
        blocks = []
        for number in range(self.random.randint(1, 3)):
            blocks += self.random.choice([[], [f"## {number}. Tides"]])
            blocks += [self.prose(), self.random.choice([self.pipes, self.html])()]
        return name, "\n\n".join([*blocks, self.prose()])


def rendered_words(string):
    """Yield each word that is rendered, with its cell's tag or else None, and its column."""
    tag, column = None, 0
    for token in REFEREE.parse(string):
        if token.type == "tr_open":
            column = -1
        elif token.tag in ("td", "th"):
            tag, column = token.tag if token.nesting > 0 else None, column + (token.nesting > 0)
        elif token.content:
            assert tag or not re.search(r"^[ >]*\||\|$", token.content, re.M), string
            yield from ((word, tag, column) for word in WORD.finditer(token.content))


def check(text, strings):
    seen = set()
    for string in strings:
        for word, tag, column in rendered_words(string):
            seen.add(word[0])
            if word[1] == "p":
                assert not tag, string
            elif tag and re.search(r"h\d+n", string):
                assert column == int(word[2]), string
    assert seen >= {word[0] for word in WORD.finditer(text)}


@pytest.mark.parametrize("seed", range(120))
def test_general_chunks_render_within_their_limits(seed):
    maker = Maker(seed)
    name, text = maker.document()
    choice = maker.random.choice
    most, tokens, has_context = choice([200, 500, 4096]), choice([None, 300]), choice([True, False])
    config = ChunkerConfig(
        most,
        20,
        choice([0, 60]),
        hard_limit=choice([True, False]),
        max_tokens=tokens,
        keep_table_dashes=True,
        limit_counts_markup=False,
    )
    found = cut_strings(text, config, include_context=has_context, name=name, title="Port")
    strings = [each.text for each in found]
    check(text, strings)
    if tokens:
        assert max(len(string.encode()) for string in strings) <= tokens
    if config.hard_limit and not has_context:
        assert max(map(len, strings)) <= most


@pytest.mark.parametrize("seed", range(40))
def test_parents_and_answers_render(seed):
    maker = Maker(seed)
    name, text = maker.document()
    mode = maker.random.choice(["passage", "paragraph", "full-doc"])
    families = chunk_parent_child(text, 300, 100, mode, name=name, limit_counts_markup=False)
    check(text, [family.to_dict()["parent_content"] for family in families])
    assert not any("|---" in child.text_for_embedding for f in families for child in f.children)
    pairs = chunk_qa(text, name=name, max_block_size=maker.random.choice([None, 300]))
    check(text, [pair.answer for pair in pairs])
