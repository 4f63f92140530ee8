"""What the daemon and the marketplace need of the package as a whole."""

from __future__ import annotations

import ast
import re
import sys
from collections.abc import Iterator
from typing import Any

from scripts.plugin.declarations import VERSION, at, declaration_faults, load
from scripts.plugin.package import Files

REQUIRED = (
    "manifest.yaml",
    "README.md",
    "main.py",
    "requirements.txt",
    "seamcut/version.py",
    "tools/support/child.py",  # It is run by its name, so no import shows that it is needed.
)
MAX_UNPACKED_BYTES = 50 * 1024 * 1024
OWN_PACKAGES = ("seamcut", "tools", "provider")
# Modules that are not named like the requirement that installs them.
INSTALLED_BY = {
    "PIL": "pillow",
    "anydoc": "firecrawl_anydoc",
    "gevent": "dify_plugin",
    "httpx": "dify_plugin",
    "yaml": "pyyaml",
}
# The readers load their libraries inside functions, on the first file of a format.
CALLED = ("seamcut/read/", "tools/")
LOCAL_OCR = "seamcut/read/ocr/rapid.py"  # The workspace's vision model takes its place.
# A mark in each of the icons that Dify's project templates have come with.
TEMPLATE_ICONS = (b"DIFY_MARKETPLACE_TEMPLATE_ICON_DO_NOT_USE", b"M20 20 V80 M20 20 H60")
_REQUIREMENT = re.compile(r"([\w.-]+)\s*[=<>~]=?[\w.,=<>~! ]+")


def _imports(name: str, source: bytes) -> Iterator[str]:
    """What a module imports as it loads and, if the plugin can call all of it, later too."""
    tree = ast.parse(source, name)
    is_called = name.startswith(CALLED) and name != LOCAL_OCR
    for node in ast.walk(tree) if is_called else tree.body:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module


def _dependency_faults(files: Files) -> Iterator[str]:
    installed = set()
    for line in files["requirements.txt"].decode().splitlines():
        if match := _REQUIREMENT.fullmatch(line := line.partition("#")[0].strip()):
            installed.add(match[1].lower().replace("-", "_"))
        elif line:
            yield f"requirements.txt: {line} must be a name with a version, not a path or URL"
    for name in filter(lambda name: name.endswith(".py"), files):
        for module in _imports(name, files[name]):
            top, path = module.partition(".")[0], module.replace(".", "/")
            if top in OWN_PACKAGES:
                if files.keys().isdisjoint((f"{path}.py", f"{path}/__init__.py")):
                    yield f"{name} imports {module}, which is not in the package"
            elif top not in sys.stdlib_module_names and INSTALLED_BY.get(top, top) not in installed:
                yield f"{name} imports {module}, which requirements.txt does not install"


def _is_english(text: object) -> bool:
    """Mostly Latin letters. A sample in another script is allowed."""
    letters = [letter for letter in str(text) if letter.isalpha()]
    return sum(map(str.isascii, letters)) > 0.9 * len(letters)


def _marketplace_faults(files: Files, manifest: Any) -> Iterator[str]:
    if re.search("dify|langgenius", str(at(manifest, "author"))):
        yield "manifest.yaml: author must contain neither dify nor langgenius"
    if any(mark in files.get(f"_assets/{at(manifest, 'icon')}", b"") for mark in TEMPLATE_ICONS):
        yield "manifest.yaml: icon must be original, not the one from Dify's template"
    if (repo := at(manifest, "repo")) and not re.fullmatch(
        r"https?://[^\s<>/]+[^\s<>]*", str(repo)
    ):
        yield f"manifest.yaml: repo must be a web address, got {repo}"
    texts = {
        "README.md": files["README.md"].decode(),
        "the privacy policy": files.get(str(at(manifest, "privacy")), b"").decode(),
        "manifest.yaml: label.en_US": at(manifest, "label.en_US"),
        "manifest.yaml: description.en_US": at(manifest, "description.en_US"),
    }
    for name, text in texts.items():
        if not _is_english(text):
            yield f"{name} must be written in English, and not be empty"


def faults(files: Files) -> list[str]:
    """Everything wrong with the package, a line each."""
    if missing := [f"{name} is missing" for name in REQUIRED if name not in files]:
        return missing
    manifest = load(files, "manifest.yaml")
    found = [
        *declaration_faults(files),
        *_dependency_faults(files),
        *_marketplace_faults(files, manifest),
    ]
    if f'__version__ = "{at(manifest, "version")}"'.encode() not in files["seamcut/version.py"]:
        found.append("manifest.yaml: version must equal __version__ in seamcut/version.py")
    if (size := sum(map(len, files.values()))) > MAX_UNPACKED_BYTES:
        found.append(f"the package unpacks to {size:,} bytes, and Dify takes 50 MiB")
    return found


def release_faults(files: Files, last_published: str | None) -> Iterator[str]:
    """The marketplace's rules that need facts from outside the checkout."""
    manifest = load(files, "manifest.yaml")
    if not at(manifest, "repo"):
        yield "the marketplace needs a link to the source: pass --source-url"
    if last_published is None:
        return
    if not VERSION.holds(last_published):
        yield f"--last-published must be a version such as 1.2.3, got {last_published}"
        return
    new, old = (list(map(int, v.split("."))) for v in (manifest["version"], last_published))
    if new <= old:
        yield f"manifest.yaml: version {manifest['version']} must be above {last_published}"
