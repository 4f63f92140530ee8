"""Record what a release's user docs show, and samples of what it writes, for tests/released.

    python scripts/record_release.py [CHECKOUT]

Run it when a version is released, with the extra `dev`, and commit the new folder
tests/released/VERSION. CHECKOUT is a copy of that release, by default this one.
"""

from __future__ import annotations

import argparse
import json
import shutil
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from scripts.releases import samples, surface  # noqa: E402
from scripts.releases.manual import Manual, user_docs  # noqa: E402


def write_surface(path: Path, entries: surface.Surface) -> None:
    """Write JSON with a line for each name."""
    lines = (f"{json.dumps(name)}: {json.dumps(facts)}" for name, facts in entries.items())
    path.write_bytes(("{\n" + ",\n".join(lines) + "\n}\n").encode())


def record(checkout: Path, folder: Path) -> None:
    shown = Manual(user_docs(checkout))
    write_surface(folder / "python.json", shown.python(surface.python_surface()))
    write_surface(folder / "commands.json", shown.flags_or_parameters(surface.command_surface()))
    write_surface(folder / "tools.json", shown.flags_or_parameters(surface.tool_surface(checkout)))
    samples.write_json_lines(checkout, folder)
    samples.write_store(folder)
    samples.write_config(folder)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("checkout", nargs="?", type=Path, default=ROOT, metavar="CHECKOUT")
    checkout = parser.parse_args().checkout.resolve()
    sys.path.insert(0, str(checkout))
    import seamcut

    if Path(seamcut.__file__).parents[1] != checkout:
        parser.error(f"{checkout} is not a checkout of seamcut")
    folder = ROOT / "tests" / "released" / seamcut.__version__
    if folder.exists():
        parser.error(f"{seamcut.__version__} is already recorded, in {folder}")
    with tempfile.TemporaryDirectory() as draft:  # A run that fails leaves no half of a record.
        record(checkout, Path(draft))
        shutil.copytree(draft, folder)
    print(f"recorded {folder}")


if __name__ == "__main__":
    main()
