"""Turn bytes into each format that is not Markdown, sound or damaged, and check its chunks."""

from __future__ import annotations

import csv
import io
import json
import re
from typing import Any

import yaml

from seamcut.describe.visible import shown
from seamcut.pipeline import outline_of
from tests.property import checks
from tests.property.cases import SETTINGS_BYTES, Case, settings_from
from tests.property.markdown import Dice, sentence

KEYS = ("name", "id", "paths", "/pet", "ключ", "a b", "", "title", "items")
SCRAPS = (
    *("{", "}", "[", "]", '"', ",", ": ", "\\", "\\u00e9", "\\ud83d", "// c\n", "/*", "\n", "\n\n"),
    *("- ", "# c\n", "\n---\n", "&a ", "*a", "!tag ", "{{ x }}", "? ", "\t", "\0", "\ufeff", "  "),
    *(
        "<",
        ">",
        "<!--",
        "-->",
        "<p>",
        "</p>",
        "<h2>",
        "</h2>",
        "<pre>",
        "</pre>",
        "<table>",
        "<tr>",
    ),
    *("<td>", "</table>", "<li>", "<nav>", "<script>", "&amp;", "&nbsp;", "&#0;", "<del>", "<br>"),
    *("<v Ada>", "<v Bo>", "\n00:01.000 --> 00:02.000\n", "\n\nNOTE ", "\n7\n"),
)
WRAPPERS = (
    *(
        "<p>{}</p>",
        "<h1>{}</h1>",
        "<h2 id='a>b'>{}</h2>",
        "<div>\n  {}\n</div>",
        "<b>{}</b> ",
        "{}",
    ),
    *("<ul><li>{0}<li>{0}</ul>", "<ol>\n<li>{}</li></ol>", "<pre>\n  {0}\n<i>\t{0}</i></pre>"),
    "<table><tr><th>A</th><th></th></tr>\n<tr><td rowspan=2>{0}</td><td>{0}</td></tr></table>",
    *("<table><tr><td>A<td>B<tr><td>{0}<td><tr><td><td>{0}</table>", "{0}<br>{0}", "<p>{}"),
    *("<nav>a menu</nav>{}", "<script>" + "f(1 < 2);" * 30 + "</script>{}", "{}<sup>2</sup>"),
    *('<img alt="a cat">{}', "<a href='/" + "x" * 90 + "'>{}</a>", "{} &lt;&#233;&nbsp;"),
)


def value(dice: Dice, depth: int = 0) -> Any:
    kind = dice.roll(5 if depth < 3 else 2) if depth else 2 + dice.roll(3)
    if kind < 2:
        return dice.pick(1, None, -2.5, "a\nb", "") if kind else sentence(dice, 2, 5, 30)
    values = [value(dice, depth + 1) for _ in range(dice.pick(2, 0, 1, 3, 5))]
    return values if kind == 2 else {f"{dice.pick(*KEYS)}": each for each in values}


def as_json(dice: Dice) -> str:
    return json.dumps(value(dice), indent=dice.pick(None, 2, "\t"), ensure_ascii=dice.one_in(2))


def as_json_lines(dice: Dice) -> str:
    return "".join(f"{json.dumps(value(dice))}\n" for _ in range(dice.pick(1, 3, 6)))


def as_yaml(dice: Dice) -> str:
    documents = [value(dice) for _ in range(dice.pick(1, 1, 3))]
    return yaml.safe_dump_all(documents, allow_unicode=True, default_flow_style=dice.one_in(5))


def as_html(dice: Dice, depth: int = 0) -> str:
    inner = (
        as_html(dice, depth + 1) if depth < 2 and dice.one_in(4) else sentence(dice, 2, 5, 30)
        for _ in range(dice.pick(1, 2, 3) * (1 if depth else 3))
    )
    return "".join(dice.pick(*WRAPPERS).format(each) for each in inner)


def as_subtitles(dice: Dice) -> str:
    text = dice.pick("WEBVTT\n\n", "", "WEBVTT\nKind: captions\n\nNOTE a note\n\n")
    for second in range(dice.pick(3, 1, 12)):
        speech = dice.pick("{}", "<v Ada>{}</v>", "<v Bo>{}", "Ada: {}", "- {0}\n- <i>{0}</i>", "")
        timing = f"00:00:{second:02},000 --> 00:00:{second + 1:02}.500"
        text += f"{second}\n{timing}\n{speech.format(sentence(dice, 2, 5, 30))}\n\n"
    return text


def as_csv(dice: Dice) -> str:
    width, out = dice.pick(3, 1, 2, 9), io.StringIO()
    rows = [[f"{dice.pick(*KEYS)} {n}" * dice.pick(1, 1, 30) for n in range(width)]]
    for _ in range(dice.pick(3, 1, 9)):
        cells = (dice.pick("", "7", 'a "b"\n\nc', sentence(dice, 2, 5, 30)) for _ in range(width))
        rows.append([*cells][: dice.pick(9, 9, 9, 1, 0)])
    csv.writer(out, delimiter=dice.pick(*",;\t"), lineterminator="\n").writerows(rows)
    return dice.pick("", "", "A title\n\n") + out.getvalue()


WRITERS = {
    "a.csv": as_csv,
    "csv.md": lambda dice: f"```csv\n{as_csv(dice)}```\n",
    "a.json": as_json,
    "a.jsonl": as_json_lines,
    "a.yaml": as_yaml,
    "a.html": as_html,
    "a.vtt": as_subtitles,
    "json.md": lambda dice: f"```json\n{as_json(dice)}\n```\n",
    "yaml.md": lambda dice: f"# Data\n\n```yaml\n{as_yaml(dice)}```\n\nThat is all.",
}


def case_from(data: bytes, name: str = "") -> Case:
    dice = Dice(data[SETTINGS_BYTES:])
    name, damage = name or dice.pick(*WRITERS), dice.pick(0, 0, 1, 4)
    scraps = [(dice.roll(256), dice.pick(*SCRAPS)) for _ in range(damage)]
    text = WRITERS[name](dice)
    for where, scrap in scraps:
        at = len(text) * where // 255
        text = text[:at] + scrap + text[at:]
    settings = settings_from(data) | {"strip_obsidian_block_ids": False}
    if name == "a.html" and "max_tokens" in settings:  # A tag may stand for a deep item's mark.
        settings["max_tokens"] += 16
    return Case(text, settings, name)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text)


def what_is_seen_is_embedded(case: Case) -> None:
    """In order, and whatever the cuts. Context and overlapping windows only add to it."""
    outline = outline_of(case.document, case.config)
    if not outline.facts.is_like_markdown:
        embedded = iter(_letters("".join(chunk.text_for_embedding for chunk in case.chunks)))
        seen = _letters(shown(outline, outline.resume.offset, len(outline.text)))
        assert all(letter in embedded for letter in seen), "a word is not embedded"


def oversize_has_a_reason(case: Case) -> None:
    for chunk in case.chunks if not case.config.max_tokens else ():
        is_over = chunk.size > case.config.max_chunk_size
        assert is_over == bool(chunk.metadata.get("oversize_reason")), f"{chunk.content!r}"


CHECKS = (
    *checks.OF_ANY_CUT,
    checks.chunks_are_numbered,
    oversize_has_a_reason,
    what_is_seen_is_embedded,
)
