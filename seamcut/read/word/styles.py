"""Work out how a run is formatted, from its own settings and its styles."""

from __future__ import annotations

from functools import cached_property
from typing import Any

from seamcut.read.package import Package

_OFF = ("0", "false", "off")
_MAX_CHAIN = 20  # Of styles that are based on each other. They may form a loop.


class Styles:
    def __init__(self, package: Package) -> None:
        self._package = package
        self._name, data = next(package.rooted(b"styles"), ("", b""))
        self.may_hide = b":vanish" in data
        self.may_raise = b":vertAlign" in data
        self._known: dict[tuple[str | None, str], str | None] = {}

    @cached_property
    def _root(self) -> Any:
        return self._package.tree(self._name) if self._name else None

    def of_style(self, key: str | None, w: str, path: str) -> str | None:
        """Return a setting of a style, or of the one that it is based on. None is no setting."""
        if (key, path) not in self._known:
            found, at = None, key
            for _ in range(_MAX_CHAIN):
                if found is not None or (style := self._by_id.get(at)) is None:
                    break
                found, at = value(style.find(path), w), value(style.find(w + "basedOn"), w)
            self._known[key, path] = found
        return self._known[key, path]

    @cached_property
    def _by_id(self) -> dict[str | None, Any]:
        """Return the styles by id. The default paragraph style also has the id "", and the
        document's defaults have "#"."""
        if self._root is None:
            return {}
        w = self._root.tag[: self._root.tag.find("}") + 1]
        found = {"#": self._root.find(f"{w}docDefaults/{w}rPrDefault")}
        for style in self._root.iterfind(w + "style"):
            found[style.get(w + "styleId", "")] = style
            if style.get(w + "type") == "paragraph" and is_on(style.get(w + "default")):
                found[""] = style
        return {key: style for key, style in found.items() if style is not None}

    def of_run(self, run: Any, w: str, setting: str) -> str | None:
        path = f"{w}rPr/{w}{setting}"
        if (own := value(run.find(path), w)) is not None:
            return own
        paragraph = next(run.iterancestors(w + "p"), run)
        keys = value(run.find(f"{w}rPr/{w}rStyle"), w), style_of(paragraph, w), "#"
        found = (self.of_style(key, w, path) for key in keys)
        return next((each for each in found if each is not None), None)


def value(element: Any, w: str) -> str | None:
    """Return a setting's value. One that is there with none is on."""
    return None if element is None else str(element.get(w + "val", "1"))


def is_on(setting: str | None) -> bool:
    return setting is not None and setting not in _OFF


def style_of(paragraph: Any, w: str) -> str:
    return value(paragraph.find(f"{w}pPr/{w}pStyle"), w) or ""


def text_of(element: Any, w: str) -> str:
    return "".join(
        each.text or " " * (each.tag != w + "t")
        for each in element.iter(w + "t", w + "tab", w + "br")
    )
