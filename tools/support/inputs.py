"""Hold the document of a native tool's call, and make the messages of its result."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from dify_plugin.entities.tool import ToolInvokeMessage

from seamcut import Document
from seamcut.config.checks import invalid
from seamcut.dify.text import harmless
from tools.support import messages
from tools.support.warnings import gathered
from tools.support.work import off_loop_cutting

MAX_WARNINGS = 5
FIRST_TRIAL = 1_000_000  # characters

Build = Callable[[Document], dict[str, Any]]  # Makes a tool's variables.


def _start_of(document: Document, length: int) -> Document:
    pages = (page for page in document.pages if page.start < length)
    return replace(
        document,
        text=document.text[:length],
        pages=tuple(replace(page, end=min(page.end, length)) for page in pages),
        elements=tuple(element for element in document.elements if element.end <= length),
    )


class Input(NamedTuple):
    document: Document
    name: str  # For messages.
    warnings: list[str]  # Filled while it is cut.
    chosen_encoding: str | None = None  # If it is neither UTF-8 nor the one asked for.

    @property
    def text(self) -> str:
        return self.document.text

    def variables(self, build: Build) -> list[ToolInvokeMessage]:
        """Return the messages of the variables that `build` makes, once all have been measured."""
        # Again, since `&lt;|endoftext|>` or an escape in front matter is decoded on the way.
        with gathered(self.warnings):
            values = messages.each_string(harmless, build(self.document))
        result = values["result"]
        if not (all(result.values()) if isinstance(result, dict) else result):
            raise self.blank()
        return [messages.variable(name, value, self.text) for name, value in values.items()]

    def _refuse_if_hopeless(self, build: Build) -> None:
        """Try ever longer starts of a long text, and stop at one whose variables cannot be sent.

        So nothing much larger than the limit is built. The text's length alone does not tell:
        base64 images give a small result, and small chunks a large one.
        """
        length = FIRST_TRIAL
        while length < len(self.text):
            built = build(start := _start_of(self.document, length))
            size, name = max((messages.measured(v)[1], k) for k, v in built.items())
            share = size / messages.MAX_VALUE_BYTES
            if share > 1.02:  # With a margin, since a start may be cut a little differently.
                raise messages.too_large(name, size, start.text)
            length = min(int(length * 1.1 / share), length + messages.MAX_VALUE_BYTES)

    def bounded_variables(self, build: Build) -> list[ToolInvokeMessage]:
        """Return `variables`, made off the event loop and given up once they pass the limit."""

        def work() -> list[ToolInvokeMessage]:
            self._refuse_if_hopeless(build)
            return self.variables(build)

        return off_loop_cutting(self.text, work)

    def blank(self) -> ValueError:
        """Return the error for an empty list, on which a Knowledge Base node fails silently."""
        causes = ["it has no text to embed", *self.document.warnings[:MAX_WARNINGS]]
        return ValueError(f"{self.name} is empty or blank: {'; '.join(causes)}")

    def notes(self) -> Iterator[ToolInvokeMessage]:
        """Yield an encoding that seamcut chose, and any warnings, for the node's `text` output."""
        if self.chosen_encoding:
            yield messages.text(f"Read {self.name} as {self.chosen_encoding}.\n")
        for warning in [*dict.fromkeys(self.warnings)][:MAX_WARNINGS]:
            yield messages.text(f"{self.name}: {warning}{'' if warning.endswith('?') else '.'}\n")


def string(values: Mapping[str, Any], name: str) -> str | None:
    """Return a string parameter made harmless, like the text in which it may be looked for."""
    if not isinstance(value := values[name], str | None):
        raise invalid(name, "a string", type(value).__name__)
    return value and harmless(value)
