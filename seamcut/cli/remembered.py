"""Start a run of `index` from its store's settings, and say how they change."""

from __future__ import annotations

import argparse
import json
import os
from typing import TYPE_CHECKING, Any

from seamcut.cli.choices import Choices
from seamcut.cli.console import say

if TYPE_CHECKING:
    from seamcut.integrations.store import ChunkStore
    from seamcut.integrations.store.history import History

_OF_A_FILE = ("encoding", "title")


def add_forgetting(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("the store remembers its settings, and flags override them")
    text = "put one back to its default, such as hard-limit or max-tokens; may be repeated"
    group.add_argument("--unset", action="append", default=[], metavar="NAME", help=text)
    text = "forget them all, and use only those of this command line"
    group.add_argument("--reset-settings", action="store_true", help=text)


def _shown(value: object) -> str:
    return "unset" if value is None else json.dumps(value, ensure_ascii=False)


class Remembered:
    """Work out and check a run's `settings`. Nothing is written before `save`."""

    def __init__(self, args: argparse.Namespace, history: History) -> None:
        self._history = history
        saved = history.settings or {"file": {}, "flags": {}, "folder": None}
        self._before = Choices(saved["file"], saved["flags"])
        if saved["folder"] and history.folder and saved["folder"] != history.folder:
            self._before = self._before.moved(saved["folder"], history.folder)
        kept = (Choices() if args.reset_settings else self._before).without(args.unset)
        self._now = self._lasting = kept.overridden(args)
        if all(map(os.path.isfile, args.paths)):  # These are then facts of those files alone.
            own = {key: kept.flags[key] for key in _OF_A_FILE if key in kept.flags}
            self._lasting = Choices(self._now.file, self._now.without([*_OF_A_FILE]).flags | own)
        if history.has_token_counts and not (self._now.by_name() or args.reset_settings):
            raise ValueError(
                "this store was cut to a token limit, and has no record of its settings; give "
                "your flags once more, or --reset-settings to cut it again with the defaults. "
                "Nothing was changed"
            )
        try:
            self.settings = self._now.settings(args.config)
        except ValueError as error:
            now = self._now.by_name()
            names = [key for key, value in kept.by_name().items() if now.get(key) == value]
            if not names:
                raise
            raise ValueError(
                f"{error}; the store remembers {', '.join(names)} (see --unset, --reset-settings)"
            ) from error

    def _changes(self) -> dict[str, dict[str, Any]]:
        if self._history.settings is None:
            return {}
        old, new = self._before.by_name(), self._lasting.by_name()
        return {
            key: {"from": old.get(key), "to": new.get(key)}
            for key in sorted(old | new)
            if old.get(key) != new.get(key)
        }

    def save(self, store: ChunkStore) -> None:
        """Make these the store's settings, and say so if it had others or may have had."""
        now = self._lasting
        store.save_settings({"file": now.file, "flags": now.flags, "folder": self._history.folder})
        if changes := self._changes():
            listed = (f"{k} {_shown(c['from'])} -> {_shown(c['to'])}" for k, c in changes.items())
            say(f"the store's settings have changed: {', '.join(listed)}")
        elif self._history.has_files:
            used = ", ".join(f"{key} {_shown(value)}" for key, value in now.by_name().items())
            say(
                "warning: the store had no record of its settings; its files are cut again with "
                f"those of this run, which it now remembers: {used or 'the defaults'}"
            )

    def report(self) -> dict[str, object]:
        """Return the keys for --json. The changes are None if the earlier settings are unknown."""
        changes = None if self._history.has_files else self._changes()
        return {"settings": self._now.by_name(), "settings_changed": changes}
