"""Native output changes only on purpose, and never under a released CHUNKER_VERSION.

SEAMCUT_SNAPSHOTS=refresh writes the snapshots anew. SEAMCUT_SNAPSHOTS=release seals them under
the current version, after which no refresh can make a change pass.
"""

import difflib
import hashlib
import json
import os
import re
from zlib import crc32

import pytest

from seamcut import CHUNKER_VERSION
from tests.snapshots.outputs import FIXTURES, HERE, output_of

MODE = os.environ.get("SEAMCUT_SNAPSHOTS")
SEALS = HERE / "released.json"


def seals():
    """For each released version, a digest of each fixture's output."""
    return json.loads(SEALS.read_text())


def digest(output):
    return hashlib.sha256(output.encode()).hexdigest()[:16]


def check(fixture, output, sealed, refresh=False):
    path = HERE / "output" / f"{fixture}.txt"
    is_allowed = sealed.get(fixture, digest(output)) == digest(output)
    if refresh and is_allowed:
        path.write_bytes(output.encode())
    before, after = path.read_bytes().decode().split("\n"), output.split("\n")
    diff = "\n".join(difflib.unified_diff(before, after, "snapshot", "now", lineterm=""))
    assert is_allowed, f"released output changed, so raise CHUNKER_VERSION\n{diff}"
    assert not diff, f"output changed; if on purpose, run with SEAMCUT_SNAPSHOTS=refresh\n{diff}"


@pytest.mark.parametrize("fixture", FIXTURES)
def test_output_is_as_in_its_snapshot(fixture):
    check(fixture, output_of(fixture), seals().get(CHUNKER_VERSION, {}), MODE == "refresh")


def test_a_version_is_sealed_unless_the_changelog_calls_it_unreleased():
    if MODE == "release" and CHUNKER_VERSION not in seals():
        sealed = {fixture: digest(output_of(fixture)) for fixture in FIXTURES}
        SEALS.write_text(json.dumps(seals() | {CHUNKER_VERSION: sealed}, indent=2) + "\n")
    changelog = (HERE.parents[1] / "CHANGELOG.md").read_text(encoding="utf-8")
    is_unreleased = "unreleased" in re.search("^## .*", changelog, re.M)[0]
    assert is_unreleased or CHUNKER_VERSION in seals(), "run with SEAMCUT_SNAPSHOTS=release"


def test_a_narrower_checksum_fails_a_released_version_even_with_a_refresh(monkeypatch):
    sealed = {"prose": digest(output_of("prose"))}
    monkeypatch.setattr("seamcut.cut.seams.crc32", lambda nearby: crc32(nearby[4:-4]))
    with pytest.raises(AssertionError, match=r"(?s)raise CHUNKER_VERSION.*\n *\+\d+-\d+ lines"):
        check("prose", output_of("prose"), sealed, refresh=True)
