"""Build the Dify plugin's .difypkg, and check it against Dify's and the marketplace's rules."""

from __future__ import annotations

import argparse
import hashlib
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from scripts.plugin.checks import faults, release_faults
from scripts.plugin.host import Host, HostError, unpack
from scripts.plugin.package import Files, gather, zipped

MARKETPLACE_START_SECONDS = 20


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=Path("seamcut.difypkg"), metavar="FILE")
    parser.add_argument(
        "--source-url", metavar="URL", help="the public repository, for the manifest and README"
    )
    parser.add_argument(
        "--marketplace",
        action="store_true",
        help="also require a source link, and a start within 20 s in this Python, "
        "which needs requirements.txt installed",
    )
    parser.add_argument(
        "--last-published", metavar="VERSION", help="with --marketplace, require a later version"
    )
    arguments = parser.parse_args()
    if arguments.last_published and not arguments.marketplace:
        parser.error("--last-published needs --marketplace")
    return arguments


def _start(files: Files) -> None:
    with tempfile.TemporaryDirectory() as folder:
        unpack(files, Path(folder))
        Host(Path(folder), start_seconds=MARKETPLACE_START_SECONDS).close()


def _build(arguments: argparse.Namespace) -> list[str]:
    """Write the package, or return what is wrong with it."""
    files = gather(source_url=arguments.source_url)
    if found := faults(files):
        return found
    unpublishable = list(release_faults(files, arguments.last_published))
    if arguments.marketplace:
        if unpublishable:
            return unpublishable
        _start(files)
    package = zipped(files)
    arguments.output.parent.mkdir(parents=True, exist_ok=True)
    arguments.output.write_bytes(package)
    digest = hashlib.sha256(package).hexdigest()
    print(f"{arguments.output}: {len(files)} files, {len(package):,} bytes, sha256 {digest}")
    for note in unpublishable:
        print(f"Ready for your own server; {note}.")
    return []


def main() -> int:
    try:
        found = _build(_arguments())
    except (OSError, ValueError, SyntaxError, HostError) as error:
        found = [str(error)]
    for fault in found:
        print(f"error: {fault}", file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
