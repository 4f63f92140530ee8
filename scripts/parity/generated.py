"""Seeded documents and settings that crowd v2's rules together, malformed Markdown included."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple

from seamcut.config.strategy_names import V2_STRATEGIES

_WORDS = ("tide", "a", "harbour", "lamp.", "keeper,", "fog", "маяк", "светит.", "灯塔。", "🌊", "é")
_CUES = (
    *(
        "Before:",
        "After:",
        "before it",
        "after\tthat",
        "the old code",
        "New\nversion",
        "OLD VERSION",
    ),
    *("Output:", "result", "CONSOLE: ", "ſtdout", " output", "Output: 3", "First, you need to"),
    *("first need\nto", "Install it", "İmport", "required", "setup", "configuration", "initialize"),
    *("problematic", "problematıc", "Fixed", "FİXED", "fıxed or fixed", "new code", "Steps:"),
    *("the following", "It includes", "included", "include_", "such as", "Theſe", "ınclude"),
)
_ODDITIES = (
    *("", " ", "\t", "\u00a0", "\u2028", "\x0c", "\x1c", "\u200b", "\ufeff", "same", "same", "."),
    *("#", "# ", "#  ", "##\tTab", "#none", "####### seven", " # indented", "#\n\nbelow", "---"),
    *("- ", "-  ", "-", "1.", "٣. digit", "- [ ]", "- [x]  ", "-  [X] wide", "* * *", "+\tplus"),
    *("```", "````", "~~~", "  ```py ", "```c++", "``` js", "a ``` b", "```````", "~~~é"),
    *("|", "a | b", "|---|", "| $$x$$ |", "$$", "costs $$5", "$$$", "$x$", "\\end{align}"),
    *("\\begin{align}", "\\begin{matrix}", "line ^id1", "^id2", "x ^a ^b ", "y ^no!", " ^z\n"),
    *("https://example.org/a", "Link: http://example.org", "see https://example.org/long/path"),
    *(": http://e and some more words", "http://", '"quoted" \\ \x01', ". Dot first. Then"),
)
_TITLES = ("A", "A", "B", "Log", "a/b", "/", "x//y", "__preamble__", "End #", "Свет", "灯")
_LANGUAGES = ("", "", "py", "py", "Py", "sh", "output", "Console", "error", "traceback", "result")
_MARKERS = (("-", "*", "+"), ("1.", "22."), ("- [ ]", "- [x]", "* [X]"), ("-", "1.", "- [x]"))
_INDENTS = ("", "", "", " ", "  ", "    ", "\t\t")
_ENVIRONMENTS = ("equation", "align*", "gather", "multline", "eqnarray*")
_OPTIONS: dict[str, tuple[Any, ...]] = {
    "code_threshold": (0, 0.3, 0.9, 1),
    "structure_threshold": (1, 2, 6),
    "list_ratio_threshold": (0, 0.1, 0.9),
    "list_count_threshold": (1, 2, 20),
    "max_context_chars_before": (0, 1, 12, 60),
    "max_context_chars_after": (0, 1, 12),
    "related_block_max_gap": (1, 3, 12, 40),
    "enable_code_context_binding": (False,),
    "bind_output_blocks": (False,),
    "preserve_before_after_pairs": (False,),
    "include_document_summary": (False,),
    "strip_obsidian_block_ids": (True,),
    "use_adaptive_sizing": (True,),
    "group_related_tables": (True,),
    "preserve_atomic_blocks": (False,),
    "extract_preamble": (False,),
    "preserve_latex_blocks": (False,),
    "latex_display_only": (False,),
    "latex_max_context_chars": (0, 40),
    "adaptive_config": (
        {"base_size": 90},
        {"base_size": 333, "min_scale": 0.7, "max_scale": 1.9},
        {"base_size": 200, "code_weight": 0, "sentence_length_weight": 0.5005},
    ),
    "table_grouping_config": (
        {"max_distance_lines": 2},
        {"max_grouped_tables": 2, "require_same_section": False},
        {"max_group_size": 100, "max_distance_lines": 30},
    ),
}


class Sample(NamedTuple):
    text: str
    settings: dict[str, Any]
    tool_parameters: dict[str, Any]


def _words(random: Random, most: int = 6) -> str:
    return " ".join(random.choices(_WORDS, k=random.randint(1, most)))


def _paragraph(random: Random) -> str:
    return "\n".join(
        _words(random, random.choice((3, 12, 40))) for _ in range(random.randint(1, 3))
    )


def _heading(random: Random) -> str:
    return f"{'#' * random.choice((1, 1, 2, 2, 2, 3, 4, 6))} {random.choice(_TITLES)}"


def _code(random: Random) -> str:
    fence = random.choice(("```", "```", "```", "~~~", "````"))
    body = [random.choice(_BLOCKS[:4])(random) for _ in range(random.choice((0, 1, 1, 2)))]
    cue = [random.choice(_CUES)] if random.random() < 0.5 else []
    return "\n".join([*cue, fence + random.choice(_LANGUAGES), *body, fence])


def _table(random: Random) -> str:
    rows = [f"| {_words(random, 3)} | {n} |" for n in range(random.randint(1, 5))]
    return "\n".join([rows[0], "|---|:---:|", *rows[1:]])


def _list(random: Random) -> str:
    markers = random.choice(_MARKERS)
    return "\n".join(
        f"{random.choice(_INDENTS)}{random.choice(markers)} {_words(random)}"
        + random.choice(("", "", "", "\n", "\n  and more"))
        for _ in range(random.randint(1, 7))
    )


def _formula(random: Random) -> str:
    name = random.choice(_ENVIRONMENTS)
    body = _words(random, 20)
    return random.choice(
        (f"$$\n{body}\n$$", "$$y$$", f"\\begin{{{name}}}\n{body}\n \\end{{{name}}}")
    )


_BLOCKS: tuple[Callable[[Random], str], ...] = (
    _paragraph,
    _words,
    _heading,
    lambda random: random.choice(_ODDITIES),
    lambda random: random.choice(_CUES),
    _code,
    _table,
    _list,
    _formula,
)


def _document(random: Random) -> str:
    # Each document favours a few kinds of block, or code_aware would take nearly all of them.
    weights = [1, *(random.choice((0, 0, 1, 4)) for _ in _BLOCKS[1:])]
    makers = random.choices(_BLOCKS, weights, k=random.choice((1, 3, 8, 16, 40)))
    breaks = ("\n", "\n", "\n\n", "\n\n", "\n\n", "\n\n\n", "\n\n\n\n", "\n \n")
    text = "".join(make(random) + random.choice(breaks) for make in makers)
    text = text.rstrip("\n") if random.random() < 0.5 else text
    return text.replace("\n", random.choice(("\n",) * 8 + ("\r\n", "\r")))


def sample(seed: int) -> Sample:
    random = Random(seed)
    text = _document(random)
    size = random.choice((random.randint(12, 200), random.randint(100, 700), 4096))
    overlap = min(random.choice((0, 5, 40, 200)), size - 1)
    strategy = random.choice((None, None, None, *V2_STRATEGIES))
    settings = {
        "max_chunk_size": size,
        "min_chunk_size": random.choice((1, 1, 30, 120, 512)),
        "overlap_size": overlap,
        "strategy_override": strategy,
        **{
            key: random.choice(values) for key, values in _OPTIONS.items() if random.random() < 0.25
        },
    }
    switches = ("include_metadata", "enable_hierarchy", "debug")
    parameters = {
        "input_text": text,
        "max_chunk_size": random.choice((size, size, size + 0.5)),
        "chunk_overlap": random.choice((overlap,) * 9 + (float(overlap),)),
        "strategy": strategy or random.choice(("auto", None)),
        **{key: random.choice((True, False)) for key in switches if random.random() < 0.7},
    }
    return Sample(text, settings, parameters)
