"""Make one document's segments equal ours. New ones are added before old ones are deleted."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from seamcut.config.checks import clipped
from seamcut.dify.retries import is_passing
from seamcut.integrations.dify.client import Client, Json, MissingError, RefusalError

BATCH = 32
SEPARATOR = "<seamcut:child>"  # Our documents have Dify cut a parent into children here.
_MAX_REFUSED = 5  # In a row. More show that the model is at fault, and not the texts.
_MAX_ROUNDS = 4


class Segment(NamedTuple):
    content: str
    children: tuple[str, ...] = ()

    @property
    def draft(self) -> str:
        """Return the text to send first. Dify takes one child a request, but cuts and embeds all
        those of a draft at once. The parent then gets its own text, and keeps them."""
        return SEPARATOR.join(self.children) or self.content


class Change(NamedTuple):
    """Count segments. One that is `mended` keeps its text, and gets other children."""

    added: int = 0
    removed: int = 0
    mended: int = 0
    unchanged: int = 0
    fault: str = ""  # Why some segments are not stored.


class _Plan(NamedTuple):
    add: list[Segment]
    mend: list[tuple[Json, Segment]]
    remove: list[Json]


def _matched(stored: Iterable[Json], wanted: Iterable[str]) -> tuple[list[Json | None], list[Json]]:
    """Return the stored item for each wanted text, or None, and the items that are left over."""
    free: dict[str, deque[Json]] = defaultdict(deque)
    for item in stored:
        free[item["content"]].append(item)
    found = [free[text].popleft() if free[text] else None for text in wanted]
    return found, [item for items in free.values() for item in items]


def _is_finished(item: Json, segment: Segment) -> bool:
    held = sorted(child["content"] for child in item.get("child_chunks") or ())
    return item["content"] == segment.content and held == sorted(segment.children)


def _planned(stored: list[Json], wanted: Sequence[Segment]) -> _Plan:
    """Compare by text alone. A segment that a user has switched off stays as it is."""
    good = [item for item in stored if item["status"] != "error"]
    found, rest = _matched(good, (segment.content for segment in wanted))
    missing = [segment for item, segment in zip(found, wanted, strict=True) if not item]
    drafts, stale = _matched(rest, (segment.draft for segment in missing))
    pairs = [*zip(found + drafts, [*wanted, *missing], strict=True)]
    return _Plan(
        [segment for item, segment in pairs[len(wanted) :] if not item],
        [(item, s) for item, s in pairs if item and item["enabled"] and not _is_finished(item, s)],
        stale + [item for item in stored if item["status"] == "error"],
    )


def foreseen(stored: list[Json], wanted: Sequence[Segment]) -> Change:
    add, mend, remove = _planned(stored, wanted)
    return Change(len(add), len(remove), len(mend), len(wanted) - len(add) - len(mend))


class Sync:
    """Bring the segments at `path` up to date. `tick` is called for each one that is done."""

    def __init__(
        self, client: Client, path: str, wanted: Sequence[Segment], tick: Callable[[], object]
    ) -> None:
        self._client, self._path, self._wanted, self._tick = client, path, wanted, tick
        self._refused: dict[str, str] = {}  # By a segment's text, what was said of it.
        self._in_a_row = 0

    def run(self, before: list[Json]) -> Change:
        """Work from the list of segments `before`, until a fresh list shows nothing left to do.

        So a request that was not answered, here or in a run that was killed, does no harm.
        """
        after = self._client.persist(self._settle)
        old, new = ({item["id"] for item in items} for items in (before, after))
        mended = sum(item["id"] in new for item, _ in _planned(before, self._wanted).mend)
        return Change(
            len(new - old), len(old - new), mended, len(old & new) - mended, self._fault()
        )

    def _fault(self) -> str:
        if not self._refused:
            return ""
        text, cause = next(iter(self._refused.items()))
        more = " or more" * (self._in_a_row >= _MAX_REFUSED)
        return (
            f"Dify could not embed {len(self._refused)}{more} of its segments, such as "
            f"{clipped(text, 80)!r} ({cause}); the old segments are kept"
        )

    def _settle(self) -> list[Json]:
        for _ in range(_MAX_ROUNDS):
            stored = [*self._client.listed(self._path)]
            add, mend, remove = _planned(stored, self._wanted)
            if self._refused:
                is_hopeless = self._in_a_row >= _MAX_REFUSED
                add = [s for s in add if s.content not in self._refused and not is_hopeless]
                mend = [pair for pair in mend if pair[1].content not in self._refused]
            for item, segment in mend:
                self._finish(item, segment)
            for start in range(0, len(add), BATCH):
                self._add(add[start : start + BATCH])
            if self._refused:
                remove = [item for item in remove if item["status"] == "error"]
            for item in remove:
                self._delete(f"{self._path}/{item['id']}")
                self._client.advanced()
            if not (add or mend or remove):
                return stored
        raise RefusalError("Dify does not keep its segments as sent; is another program at work?")

    def _delete(self, path: str) -> None:
        with suppress(MissingError):  # A request that got no answer has deleted it.
            self._client.send("DELETE", path)

    def _post(self, batch: list[Segment]) -> tuple[list[Json], str]:
        """Return the segments that Dify made, or else why it could not embed them."""
        body = {"segments": [{"content": segment.draft} for segment in batch]}
        try:
            made: list[Json] = self._client.send("POST", self._path, body)["data"]
        except MissingError:
            raise
        except RefusalError as error:  # The server may limit a request's size.
            return [], str(error)
        if not (
            errors := [item["error"] or "no reason" for item in made if item["status"] == "error"]
        ):
            return made, ""
        for item in made:
            self._delete(f"{self._path}/{item['id']}")
        return [], self._client.safe(errors[0])

    def _add(self, batch: list[Segment]) -> None:
        """Add segments. One text that the model refuses fails its whole batch, so halve that."""
        if self._in_a_row >= _MAX_REFUSED:
            return
        made, cause = self._post(batch)
        if not cause:
            self._in_a_row = 0
            self._client.advanced()
            for item, segment in zip(made, batch, strict=True):
                self._finish(item, segment)
        elif is_passing(cause):
            raise RefusalError(f"the embedding model failed ({cause})")
        elif half := len(batch) // 2:
            self._add(batch[:half])
            self._add(batch[half:])
        else:
            self._refused[batch[0].content] = cause
            self._in_a_row += 1

    def _finish(self, item: Json, segment: Segment) -> None:
        """Give a parent its own text, and any children that Dify did not cut as we would."""
        path = f"{self._path}/{item['id']}"
        found, stale = _matched(item.get("child_chunks") or (), segment.children)
        try:
            if item["content"] != segment.content:
                body = {"segment": {"content": segment.content, "regenerate_child_chunks": False}}
                if (changed := self._client.send("POST", path, body)["data"])["status"] == "error":
                    raise RefusalError(self._client.safe(changed["error"]))
                self._client.advanced()
            for child, text in zip(found, segment.children, strict=True):
                if not child:
                    self._client.send("POST", f"{path}/child_chunks", {"content": text})
                    self._client.advanced()
        except RefusalError as error:
            if is_passing(error):
                raise
            self._refused[segment.content], stale = str(error), []
        for child in stale:
            self._delete(f"{path}/child_chunks/{child['id']}")
        self._tick()
