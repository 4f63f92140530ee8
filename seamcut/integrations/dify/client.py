"""Call Dify's Knowledge API, and repeat a step until it is through. No error shows the key."""

from __future__ import annotations

import logging
import time
from collections.abc import Callable, Iterator
from itertools import count
from typing import Any, TypeVar

import httpx

from seamcut.config.checks import clipped
from seamcut.dify.retries import PAUSES, gist, is_passing

Json = dict[str, Any]
T = TypeVar("T")

SECONDS = 300  # Dify embeds a batch before it answers.
PAGE = 100  # Dify gives no more.
_MINUTE = 61  # Dify Cloud counts refused requests too, so an earlier try would only add to them.
_URL = "--url must be Dify's address, such as http://localhost, with no user, password or query"


class DifyError(OSError):
    """Report what ends a run: a wrong address or key, a full plan, or a server that is down."""


class PlanError(DifyError):
    """Report that the workspace's plan, or a setting of the knowledge base, forbids a request."""


class RefusalError(ValueError):
    """Report that Dify refused one request, and why."""


class MissingError(RefusalError):
    """Report that what a request names does not exist."""


class _UnansweredError(DifyError):
    """Report a request that may or may not have taken effect."""


class _RateLimitError(DifyError):
    def __init__(self, retry_after: str) -> None:
        self.seconds = min(int(retry_after), 10 * _MINUTE) if retry_after.isdecimal() else _MINUTE


def _base(url: str) -> httpx.URL:
    try:
        parsed = httpx.URL(url.strip())
    except httpx.InvalidURL:
        raise ValueError(_URL) from None
    if parsed.scheme not in ("http", "https") or not parsed.host or parsed.userinfo or parsed.query:
        raise ValueError(_URL)
    return parsed.copy_with(path=parsed.path.rstrip("/").removesuffix("/v1") + "/v1/")


class Client:
    """Send requests. Only `persist` tries again, since a write is not safe to
    repeat before what Dify holds has been read anew."""

    def __init__(self, url: str, key: str) -> None:
        if not (key.isascii() and key.isprintable()):
            raise ValueError("DIFY_API_KEY holds a character that no key has")
        headers = {"Authorization": f"Bearer {key}"}
        self._http = httpx.Client(base_url=_base(url), headers=headers, timeout=SECONDS)
        self._key, self._was_reached, self._tries = key, False, 0

    def close(self) -> None:
        self._http.close()

    def safe(self, text: object) -> str:
        """Return what Dify said, made short and without the key."""
        return clipped(gist(text).replace(self._key, "***"), 400)

    def send(self, method: str, path: str, body: Json | None = None, /, **query: str | int) -> Json:
        where = self._http.base_url
        try:
            reply = self._http.request(method, path, json=body, params=query)
        except httpx.HTTPError as error:
            kind = _UnansweredError if self._was_reached else DifyError
            cause = self.safe(str(error) or type(error).__name__)
            raise kind(f"{where} does not answer ({cause})") from None
        self._was_reached, status = True, reply.status_code
        is_json = reply.headers.get("Content-Type", "").startswith("application/json")
        found = reply.json() if is_json and reply.content else {}
        said = self.safe(found.get("message") or found.get("error") or reply.reason_phrase)
        if status == 429 or (status == 403 and "rate limit" in said):
            raise _RateLimitError(reply.headers.get("Retry-After", ""))
        if status == 204 or (is_json and reply.is_success):
            return found
        if status >= 500 and not str(found.get("code")).startswith("child_chunk"):
            raise _UnansweredError(f"{where} answers with HTTP {status} ({said})")
        if status == 401:
            advice = "it must be a key of the Knowledge API, which starts with dataset-"
            raise DifyError(f"Dify refuses DIFY_API_KEY ({said}); {advice}")
        if status == 403:
            raise PlanError(f"Dify says: {said}")
        if not is_json and status != 413:
            moved = f", to {self.safe(reply.headers['Location'])}" if reply.next_request else ""
            raise DifyError(f"{where} is not Dify's API (HTTP {status}{moved}); check --url")
        raise (MissingError if status == 404 else RefusalError)(said)

    def listed(self, path: str, **query: str) -> Iterator[Json]:
        """Yield each item of a list once, though pages may shift between requests."""
        seen: set[str] = set()
        for page in count(1):
            found = self.send("GET", path, page=page, limit=PAGE, **query)
            yield from (item for item in found["data"] if item["id"] not in seen)
            seen.update(item["id"] for item in found["data"])
            if not found["data"] or len(seen) >= found["total"]:
                return

    def advanced(self) -> None:
        """Note that some work is done for good, so that the tries start anew."""
        self._tries = 0

    def persist(self, step: Callable[[], T]) -> T:
        """Run a step that reads before it writes, again after a rate limit or a passing error."""
        self.advanced()
        while True:
            try:
                return step()
            except _RateLimitError as limit:
                seconds: float = max(limit.seconds, 1)
                logging.getLogger(__name__).warning("Dify's rate limit: waiting %d s", seconds)
            except (_UnansweredError, RefusalError) as error:
                is_lasting = isinstance(error, RefusalError) and not is_passing(error)
                if is_lasting or self._tries == len(PAUSES):
                    raise
                seconds, self._tries = PAUSES[self._tries], self._tries + 1
                logging.getLogger(__name__).warning("%s; trying again in %g s", error, seconds)
            time.sleep(seconds)
