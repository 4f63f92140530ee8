"""Give the LangChain and LlamaIndex adapters parents and children, each with an id."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from seamcut.integrations.adapters import Record, record, stable_id
from seamcut.shapes.parent_child import chunk_parent_child


class Family(NamedTuple):
    id: str
    parent: Record
    children: dict[str, Record]  # by id


def families(text: str, source: object, options: Mapping[str, Any]) -> Iterator[Family]:
    """Cut passages, unless `options` name another mode. `source` tells documents apart.

    An id follows from the source, the place and the strings, so a second run overwrites the first,
    and a stored child never leads to a parent that was cut differently.
    """
    arguments: dict[str, Any] = {"parent_mode": "passage", **options}
    for family in chunk_parent_child(text, **arguments):
        own = stable_id(source, family.parent.start_offset, family.to_dict())
        children = {
            stable_id(own, n): record(child, True) for n, child in enumerate(family.children)
        }
        yield Family(own, record(family.parent, True), children)
