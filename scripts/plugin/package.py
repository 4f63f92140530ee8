"""Gather the plugin's runtime files, and zip them the same way every time."""

from __future__ import annotations

import io
import json
import zipfile
from pathlib import Path

Files = dict[str, bytes]

ROOT = Path(__file__).resolve().parents[2]
# No pyproject.toml: the daemon would prefer it to requirements.txt, and miss the SDK.
INCLUDED = (
    "LICENSE",
    "PRIVACY.md",
    "main.py",
    "manifest.yaml",
    "requirements.txt",
    "_assets/*.png",
    "_assets/*.svg",
    "readme/README_*.md",
    "provider/*.py",
    "provider/*.yaml",
    "tools/**/*.py",
    "tools/*.yaml",
    "seamcut/**/*.py",
)
LEFT_OUT = (
    "seamcut/__main__.py",
    "seamcut/cli/",
    "seamcut/integrations/",
    "seamcut/preview/",
    "seamcut/search/",
    "seamcut/tune/",
)
# Dify shows the package's README.md as the plugin's page. The checkout's is for developers.
RENAMED = {"readme/README_en_US.md": "README.md"}


def gather(root: Path = ROOT, source_url: str | None = None) -> Files:
    """The files by their names in the package. `source_url` goes into the manifest and README."""
    files = {}
    for pattern in INCLUDED:
        for path in root.glob(pattern):
            name = path.relative_to(root).as_posix()
            if name.startswith(LEFT_OUT) or "/." in name:
                continue
            data = path.read_bytes()
            name = RENAMED.get(name, name)
            # A checkout on Windows gives the same package.
            files[name] = data if path.suffix == ".png" else data.replace(b"\r\n", b"\n")
    if source_url:
        additions = {
            "manifest.yaml": f"repo: {json.dumps(source_url)}\n",
            "README.md": f"\nSource: <{source_url}>\n",
        }
        for name in additions.keys() & files.keys():
            files[name] = files[name].rstrip(b"\n") + b"\n" + additions[name].encode()
    return files


def zipped(files: Files) -> bytes:
    """No directory entries, which the daemon would read as files; no dates or owners."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            entry = zipfile.ZipInfo(name, date_time=(1980, 1, 1, 0, 0, 0))
            entry.create_system = 3
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, files[name], zipfile.ZIP_DEFLATED, 9)
    return buffer.getvalue()
