"""Narrow a surface to what the user docs show, since nothing else is promised."""

from __future__ import annotations

import re
from pathlib import Path

from scripts.releases.surface import MODULES, Facts, Surface

_CODE = re.compile(r"^ *```.*?^ *```|`[^`]+`", re.M | re.S)
_BRACES = re.compile(r"(\w*)\{([\w,]+)\}(\w*)")  # as in max_{header,list}_depth


def user_docs(checkout: Path) -> str:
    """Return the text of the README, the migration guide and every page for users."""
    pages = [checkout / "README.md", checkout / "MIGRATION_GUIDE.md", *checkout.glob("docs/*.md")]
    return "\n".join(p.read_text(encoding="utf-8") for p in pages if p.name != "architecture.md")


class Manual:
    """The names that a text shows as code."""

    def __init__(self, docs: str) -> None:
        self._code = _BRACES.sub(
            lambda found: " ".join(found[1] + part + found[3] for part in found[2].split(",")),
            "\n".join(_CODE.findall(docs)),
        )
        self._words = {*re.findall(r"\w+", self._code), *re.findall(r"[\w-]+", self._code)}

    def python(self, surface: Surface) -> Surface:
        """Return the objects and members that are shown, each with the arguments that are."""
        kept: Surface = {}
        for path, facts in surface.items():
            owner, _, name = path.rpartition(".")
            is_reachable = owner in kept or (owner in MODULES and owner in self._code)
            # `with` and `len` use a special method, and an enum's constant is shown as its value.
            if is_reachable and (name[0] == "_" or facts.get("value", name) in self._words):
                kept[path] = {fact: facts[fact] for fact in facts if fact != "arguments"}
                is_result = facts["kind"] == "class" and not name.endswith("Config")
                if "arguments" in facts and (not is_result or f"{name}(" in self._code):
                    kept[path]["arguments"] = self._arguments(name, facts)
        return kept

    def _arguments(self, name: str, facts: Facts) -> Facts:
        """Return the required and the shown arguments. A class's have an order only if shown so."""

        def is_promised(argument: str) -> bool:
            return "=" not in argument or argument.partition("=")[0] in self._words

        kinds = dict(facts["arguments"])
        ordered = [*kinds.pop("positional_or_keyword", ())]
        named = kinds.pop("keyword_only", [])
        call_by_position = rf"\b{name}\(\s*(?!\w+=|\.\.\.|\*\*)[^\s)]"
        if facts["kind"] == "class" and not re.search(call_by_position, self._code):
            ordered, named = [], ordered + named
        while ordered and not is_promised(ordered[-1]):
            ordered.pop()
        kinds |= {"positional_or_keyword": ordered, "keyword_only": [*filter(is_promised, named)]}
        return {kind: arguments for kind, arguments in kinds.items() if arguments}

    def flags_or_parameters(self, surface: Surface) -> Surface:
        """Return what is shown of the commands or the tools, each with the choices that are."""
        kept: Surface = {}
        for path, facts in surface.items():
            name = path.rpartition(" ")[2]
            # The docs give some flags as the library's keywords. A positional one has a number.
            if {name, name.removeprefix("--").replace("-", "_")} & self._words or name.isdecimal():
                kept[path] = dict(facts)
                if "choices" in facts:
                    kept[path]["choices"] = [c for c in facts["choices"] if str(c) in self._words]
        return kept
