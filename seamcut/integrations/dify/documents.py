"""Tell our documents in a knowledge base from others, and create, fill and delete ours."""

from __future__ import annotations

import hashlib
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from seamcut.integrations.dify.client import PAGE, DifyError, Json, MissingError, RefusalError
from seamcut.integrations.dify.knowledge import FOLDER_FIELD, FORMS, PATH_FIELD, KnowledgeBase
from seamcut.integrations.dify.segments import SEPARATOR, Change, Segment, Sync, foreseen

# Dify wants a text to start from, and makes no segment of this one.
_PLACEHOLDER = "."
_MAX_NAME = 200
INDEXING_SECONDS = 600


class Place(NamedTuple):
    """Where a document came from."""

    folder: str  # Its name alone, which is the same on another machine.
    path: str  # Within that folder, with forward slashes.

    @property
    def name(self) -> str:
        """Return the document's name. Dify would cut a long one, and two could then be equal."""
        if len(self.path) <= _MAX_NAME:
            return self.path
        digest = hashlib.sha256(self.path.encode()).hexdigest()[:12]
        return f"{digest}…{self.path[len(digest) + 1 - _MAX_NAME :]}"


def _place(document: Json) -> Place | None:
    values = {field["name"]: field["value"] for field in document.get("doc_metadata") or ()}
    path = values.get(PATH_FIELD)
    return Place(values.get(FOLDER_FIELD) or "", path) if path else None


def _rule(structure: str) -> Json:
    whole = {"separator": SEPARATOR, "max_tokens": 4000}  # Dify's most, in characters.
    cleaning = [{"id": n, "enabled": False} for n in ("remove_extra_spaces", "remove_urls_emails")]
    rules: Json = {"pre_processing_rules": cleaning, "segmentation": whole}
    if structure == "general":
        return {"mode": "custom", "rules": rules}
    rules |= {"parent_mode": "paragraph", "subchunk_segmentation": whole}
    return {"mode": "hierarchical", "rules": rules}


class Documents:
    """Hold a knowledge base's list of documents. With `is_dry`, nothing is written."""

    def __init__(self, base: KnowledgeBase, is_dry: bool) -> None:
        self._base, self._client, self._is_dry = base, base.client, is_dry
        every = self._client.persist(lambda: [*self._client.listed(self._path)]) if base.id else []
        self.ours = {place: each for each in every if (place := _place(each))}
        self._by_path = {place.path: place for place in self.ours}
        self._others = {each["name"]: each for each in every if not _place(each)}

    @property
    def _path(self) -> str:
        return f"{self._base.path}/documents"

    def _details(self, document: Json) -> Json:
        return self._client.send("GET", f"{self._path}/{document['id']}", metadata="without")

    def _is_made_here(self, document: Json) -> bool:
        """Know our document by its separator, which is saved with it, before any metadata is."""
        rules = self._details(document)["document_process_rule"].get("rules") or {}
        return bool((rules.get("segmentation") or {}).get("separator") == SEPARATOR)

    def _unmarked(self, place: Place, document: Json | None) -> Json | None:
        """Return a document that has the name, if a run made it and was killed before marking it.

        Dify would overwrite any other with a new one of the same name.
        """
        if document and not self._is_made_here(document):
            raise RefusalError(
                f"the knowledge base has a document {place.name} that push did not make; "
                "rename or delete one of the two"
            )
        return document

    def sync(
        self, place: Place, wanted: Sequence[Segment], ticks: Callable[[int], Callable[[], object]]
    ) -> Change:
        """Make `wanted` the document's segments. `ticks` is given the number that will be sent."""
        if (held := self._by_path.get(place.path, place)) != place:
            raise RefusalError(
                f"the knowledge base has {place.path} from the folder {held.folder}; "
                "if this is that folder, give it that name; else use another --dataset"
            )
        persist, unmarked = self._client.persist, self._others.pop(place.name, None)
        document = self.ours.get(place) or persist(partial(self._unmarked, place, unmarked))
        stored = persist(partial(self._segments, document)) if document else []
        change = foreseen(stored, wanted)
        is_marked = place in self.ours
        if not (any(change[:3]) or (document and not is_marked)):
            return change
        if document and (document["archived"] or not document["enabled"]):
            raise RefusalError("its document is disabled or archived in Dify, and is left as it is")
        if self._is_dry:
            return change
        self._base.prepare()
        if not (document and is_marked and document["indexing_status"] == "completed"):
            document = self.ours[place] = persist(partial(self._ready, place))
            stored = persist(partial(self._segments, document))
        path = f"{self._path}/{document['id']}/segments"
        return Sync(self._client, path, wanted, ticks(change.added + change.mended)).run(stored)

    def text(self, place: Place) -> str:
        """Return the start of what a document holds."""
        path = f"{self._path}/{self.ours[place]['id']}/segments"
        found = self._client.persist(lambda: self._client.send("GET", path, limit=PAGE))
        return "\n".join(segment["content"] for segment in found["data"])

    def _segments(self, document: Json) -> list[Json]:
        return [*self._client.listed(f"{self._path}/{document['id']}/segments")]

    def _ready(self, place: Place) -> Json:
        """Return the document, marked and able to take segments. Create it if need be."""
        document = self.ours.get(place)
        if not document:
            # The keyword is a pattern of SQL, in which this stands for any character.
            near = self._client.listed(self._path, keyword=place.name.replace("\\", "_"))
            named = (each for each in near if each["name"] == place.name)
            document = self._unmarked(place, next(named, None))
        if not document or document["indexing_status"] == "error":  # Creating it again is a retry.
            body = {
                "name": document["name"] if document else place.name,
                "text": _PLACEHOLDER,
                "indexing_technique": self._base.technique,
                "doc_form": FORMS[self._base.structure],
                "process_rule": _rule(self._base.structure),
            }
            made = self._client.send("POST", f"{self._base.path}/document/create-by-text", body)
            document = made["document"]
        assert document
        if _place(document) != place:
            self._mark(document, place)
        self._wait_for(document)
        return document

    def _mark(self, document: Json, place: Place) -> None:
        values = {PATH_FIELD: place.path, FOLDER_FIELD: place.folder}
        fields = [{"id": self._base.fields[n], "name": n, "value": values[n]} for n in values]
        operation = {"document_id": document["id"], "metadata_list": fields, "partial_update": True}
        self._client.send("POST", f"{self._path}/metadata", {"operation_data": [operation]})

    def _wait_for(self, document: Json) -> None:
        waited = 0.0
        while (found := self._details(document))["indexing_status"] != "completed":
            if (status := found["display_status"]) in ("error", "paused"):
                cause = self._client.safe(found["error"] or status)
                raise RefusalError(f"Dify did not index its document ({cause})")
            if waited > INDEXING_SECONDS:
                late = f"Dify did not index a new document in {INDEXING_SECONDS} s"
                raise DifyError(f"{late}; is its worker running?")
            time.sleep(pause := min(0.05 + waited / 4, 5))
            waited += pause

    def remove(self, document: Json) -> None:
        def delete() -> None:
            with suppress(MissingError):  # A request that got no answer has deleted it.
                self._client.send("DELETE", f"{self._path}/{document['id']}")

        if document["archived"]:
            raise RefusalError("its document is archived in Dify, and is left as it is")
        if not self._is_dry:
            self._client.persist(delete)

    def remove_unfinished(self) -> None:
        """Remove each empty document that a killed run made, and that no file has claimed since."""
        for document in self._others.values():
            is_empty = (document["word_count"] or 0) <= len(_PLACEHOLDER) and not document[
                "archived"
            ]
            if is_empty and self._client.persist(partial(self._is_made_here, document)):
                self.remove(document)
