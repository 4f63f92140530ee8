"""Hold the settings that a user chose, and lay those of a command line over them."""

from __future__ import annotations

import argparse
import os
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import Any

from seamcut.cli.settings import Settings, given_flags, read_config_file, read_settings
from seamcut.config import ChunkerConfig
from seamcut.size.specs import parse_tokenizer

# The flags that are no keys of the config.
_OTHERS = ("delimiter", "encoding", "title", "model", "preset", "split_before", "keep_together")
_KEYS_OF_FLAGS = {
    "strategy": "strategy_override",
    "no_infer_headings": "infer_headings",
    "no_title": "title_from_name",
}


@dataclass(frozen=True)
class Choices:
    """Hold the keys of a --config `file`, and the `flags` that outrank them.

    Defaults are left out, so one that follows another setting, as the minimum does, still does.
    """

    file: dict[str, Any] = field(default_factory=dict)
    flags: dict[str, Any] = field(default_factory=dict)

    def by_name(self) -> dict[str, Any]:
        return {key: value for key, value in (self.file | self.flags).items() if value is not None}

    def settings(self, file_name: str | None) -> Settings:
        """Check and load them. An error names the file, if this run was given one."""
        no_title = "title_from_name" in self.flags
        values = {"encoding": "auto", **self.flags, "no_title": no_title, "config": file_name}
        return read_settings(argparse.Namespace(**values), self.file)

    def without(self, names: list[str]) -> Choices:
        """Drop the settings that are named, by flag or by key."""
        known = {*(f.name for f in fields(ChunkerConfig)), *_OTHERS, *self.file, *self.flags}
        keys = set()
        for name in names:
            key = name.lstrip("-").replace("-", "_")
            keys.add(key := _KEYS_OF_FLAGS.get(key, key))
            if key not in known:
                raise ValueError(f"--unset takes a setting's name, such as max-tokens, got {name}")
        file, flags = (
            {key: value for key, value in layer.items() if key not in keys}
            for layer in (self.file, self.flags)
        )
        return Choices(file, flags)

    def overridden(self, args: argparse.Namespace) -> Choices:
        """Lay a command line over these. Its file takes the place of an earlier file, whole."""
        file = read_config_file(args.config) if args.config else {}
        new = Choices(file, given_flags(args)).with_paths(_absolute)
        replaced = {*file}
        if new.flags.keys() & {"title", "title_from_name"}:
            replaced |= {"title", "title_from_name"}
        kept = {key: value for key, value in self.flags.items() if key not in replaced}
        file = new.file if args.config else self.file
        if (file | kept | new.flags).get("strategy_override") != "semantic":
            kept.pop("model", None)
        return Choices(file, kept | new.flags)

    def moved(self, old: str, new: str) -> Choices:
        """Follow a tokenizer or a model that went along when a store changed folders."""

        def followed(path: str) -> str:
            if not os.path.isabs(path) or os.path.splitdrive(path)[0] != os.path.splitdrive(old)[0]:
                return path
            there = os.path.normpath(os.path.join(new, os.path.relpath(path, old)))
            may_have_moved = path.startswith(os.path.join(old, "")) or not os.path.exists(path)
            return there if may_have_moved and os.path.exists(there) else path

        return self.with_paths(followed)

    def with_paths(self, change: Callable[[str], str]) -> Choices:
        """Apply `change` to the path of a tokenizer's file, and to that of a model's folder."""
        file, flags = dict(self.file), dict(self.flags)
        for layer in (file, flags):
            match layer.get("tokenizer"):
                case str(name) if parse_tokenizer(name).kind == "file":
                    layer["tokenizer"] = change(name)
                case {"kind": "file", "name": str(name)} if name:
                    layer["tokenizer"] = {**layer["tokenizer"], "name": change(name)}
        if (model := flags.get("model")) and (os.path.isabs(model) or os.path.isdir(model)):
            flags["model"] = change(model)
        return Choices(file, flags)


def _absolute(path: str) -> str:
    return os.path.abspath(os.path.expanduser(path))
