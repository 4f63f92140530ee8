"""The recorded releases, and what may change after one. scripts/record_release.py adds one."""

import json
from pathlib import Path

import pytest

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/python.json"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def recorded(release, name):
    return json.loads((release / name).read_bytes())


def _defaults(arguments, *kinds):
    """Each argument's default as source text, which is empty if it has none."""
    return dict(a.partition("=")[::2] for kind in kinds for a in arguments.get(kind, ()))


def _arguments(old, new):
    """Every call that worked must still work, and mean the same."""
    by_position = ("positional_only", "positional_or_keyword")
    by_name = ("positional_or_keyword", "keyword_only")
    before, after = (_defaults(side, *by_position, "keyword_only") for side in (old, new))
    for index, name in enumerate(_defaults(old, *by_position)):
        if name in after and [*_defaults(new, *by_position)][index : index + 1] != [name]:
            yield f"the argument {name} is no longer at position {index + 1}"
    for name, default in before.items():
        if name not in after:
            yield f"the argument {name} is gone"
        elif name in _defaults(old, *by_name) and name not in _defaults(new, *by_name):
            yield f"the argument {name} can no longer be given by name"
        elif default and after[name] != default:
            yield f"the default of {name} was {default}, and is {after[name] or 'gone'}"
    for name, default in after.items():
        if name not in before and not default:
            yield f"the new argument {name} has no default"
    for kind, stars in (("var_positional", "*"), ("var_keyword", "**")):
        if kind in old and kind not in new:
            yield f"{stars}{old[kind][0]} is gone"


def _lost(what, old, new):
    return [f"the {what} {item} is gone" for item in old if item not in new]


def _changes(fact, old, new):
    """How a fact has changed for the worse. None stands for a fact that is not stated."""
    match fact:
        case "arguments":
            return [] if old is None else [*_arguments(old, new or {})]
        case "bases" | "columns":
            return _lost(fact.removesuffix("s"), old or (), new or ())
        case "requires":
            return [f"{name} is now required" for name in new if name not in old]
        case "choices" if old is not None and new is not None:
            return _lost("choice", old, new)
        case "choices":
            is_kept = new is None
        case "min":
            is_kept = new is None or (old is not None and new <= old)
        case "max":
            is_kept = new is None or (old is not None and new >= old)
        case "settable":
            is_kept = new or not old
        case _:
            is_kept = old is None or new == old
    return [] if is_kept else [f"{fact} was {old!r}, and is {new!r}"]


def broken(released, current):
    """A line for each promise of the surface `released` that `current` breaks."""
    lines = []
    for name, old in released.items():
        if name not in current:
            lines.append(f"{name} is gone")
            continue
        for fact in old | current[name]:
            changes = _changes(fact, old.get(fact), current[name].get(fact))
            lines += [f"{name}: {change}" for change in changes]
    return lines
