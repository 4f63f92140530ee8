"""Find or create a knowledge base, and check that it can take our segments."""

from __future__ import annotations

import uuid
from contextlib import suppress

from seamcut.integrations.dify.client import Client, DifyError, Json, MissingError, PlanError

FORMS = {"passages": "hierarchical_model", "general": "text_model"}
PATH_FIELD, FOLDER_FIELD = "seamcut_path", "seamcut_folder"
_MAX_NAME = 40


class KnowledgeBase:
    """Read a knowledge base's settings. Nothing is written before `prepare`.

    With no `structure`, it is the one that the knowledge base has, or else passages.
    """

    def __init__(self, client: Client, name: str, structure: str | None) -> None:
        if not name.strip() or len(name) > _MAX_NAME:
            raise ValueError(f"--dataset must be a name of 1 to {_MAX_NAME} characters")
        self.client, self.name = client, name
        self._found = client.persist(self._find)
        self.technique = self._found.get("indexing_technique") or "high_quality"
        self.structure = self._structure(structure)
        self.fields: dict[str, str] = {}  # The ids of our metadata, once it is prepared.

    @property
    def id(self) -> str | None:
        return self._found.get("id")

    @property
    def path(self) -> str:
        return f"datasets/{self.id}"

    def _find(self) -> Json:
        try:
            near = [*self.client.listed("datasets", keyword=self.name, include_all="true")]
        except MissingError as error:
            raise DifyError(f"--url leads to no Knowledge API of Dify ({error})") from error
        return next((each for each in near if each["name"] == self.name), {})

    def _structure(self, asked: str | None) -> str:
        form, is_economical = self._found.get("doc_form"), self.technique == "economy"
        held = next((name for name in FORMS if FORMS[name] == form), None)
        structure = asked or held or ("general" if is_economical else "passages")
        if self._found.get("provider") == "external":
            fault = "is external, and Dify holds none of its text"
        elif form and not held:
            fault = f"has a chunk structure that push cannot fill ({form})"
        elif held not in (None, structure):
            fault = f"has the structure {held}, and Dify cannot mix it with {structure}"
        elif is_economical and structure == "passages":
            fault = "has Economical indexing, under which passages retrieve nothing"
        elif self._found.get("embedding_available") is False:
            fault = "has an embedding model that is no longer set up"
        else:
            return structure
        raise DifyError(f"the knowledge base {self.name} {fault}; give another --dataset")

    def prepare(self) -> None:
        """Make sure of the plan, the knowledge base and its fields, once."""
        if not self.fields:
            self.client.persist(self._create)
            self.fields = self.client.persist(self._add_fields)

    def _check_plan(self, dataset: str) -> None:
        """Add nothing to a document that does not exist. Dify checks the plan before it looks."""
        try:
            with suppress(MissingError):
                path = f"datasets/{dataset}/documents/{uuid.uuid4()}/segments"
                self.client.send("POST", path, {"segments": []})
        except PlanError as error:
            raise PlanError(
                f"this workspace takes no added segments, so use the plugin ({error})"
            ) from error

    def _create(self) -> None:
        self._found = self._found or self._find()
        others = () if self.id else self.client.listed("datasets", include_all="true")
        if tried := self.id or next((d["id"] for d in others if d.get("enable_api", True)), None):
            self._check_plan(tried)
        if self.id:
            return
        body = {"name": self.name, "indexing_technique": self.technique}
        self._found = self.client.send("POST", "datasets", body)
        try:
            if not tried:  # The plan can be asked only through a knowledge base.
                self._check_plan(self._found["id"])
        except PlanError:
            self.client.send("DELETE", self.path)
            raise

    def _add_fields(self) -> dict[str, str]:
        path = f"{self.path}/metadata"
        ids = {each["name"]: each["id"] for each in self.client.send("GET", path)["doc_metadata"]}
        return {
            name: ids.get(name)
            or self.client.send("POST", path, {"type": "string", "name": name})["id"]
            for name in (PATH_FIELD, FOLDER_FIELD)
        }
