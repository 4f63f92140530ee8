"""Define the errors that several parts raise, and the advice for a missing extra."""

from __future__ import annotations

import importlib
import os
import re
import sys
from collections.abc import Iterator
from types import ModuleType


class LimitError(ValueError):
    """Report that a document passes `max_input_size` or `max_chunks`."""

    @classmethod
    def too_many_chunks(cls, most: int) -> LimitError:
        return cls(
            f"the document makes more than max_chunks ({most}) chunks; "
            "raise that limit or the chunk size"
        )


class UnreadableError(UnicodeDecodeError):
    """Refuse a file that is damaged, encrypted, of an unknown format, or in a wrong encoding."""

    def __init__(self, message: str, encoding: str = "utf-8", bad: bytes = b"") -> None:
        super().__init__(encoding, bad, 0, len(bad), message)
        self.args = message, encoding, bad  # So that it can be pickled.

    def __str__(self) -> str:
        return self.reason


class MissingExtraError(ImportError):
    """Report that a feature needs an optional dependency that is not installed."""


def require(module: str, extra: str) -> ModuleType:
    """Import a module of an optional extra, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"this needs the extra seamcut[{extra}] ({error}); {_advice(extra)}"
        ) from error


def require_onnxruntime(extra: str) -> ModuleType:
    """Import onnxruntime with its telemetry off. It reads the variable as it is imported."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    runtime = require("onnxruntime", extra)
    runtime.disable_telemetry_events()
    return runtime


def _advice(extra: str) -> str:
    """Say how to add an extra to the running environment. No index has seamcut under its name."""
    from importlib import metadata
    from pathlib import Path

    root = Path(__file__).resolve().parents[1]
    project = root / "pyproject.toml"
    if project.is_file() and b'name = "seamcut"' in project.read_bytes():
        return f"run: {_install_command('-e', f'{root}[{extra}]')}"
    installed = next(iter(metadata.distributions(name="seamcut")), None)
    declared = installed.requires if installed else None
    if wanted := sorted({*_requirements(declared or [], extra)}):
        return f"run: {_install_command(*wanted)}"
    return f"in a seamcut checkout, run: {_install_command(f'.[{extra}]')}"


def _requirements(declared: list[str], extra: str) -> Iterator[str]:
    """Yield the libraries of an extra, and those of the extras that it includes."""
    for line in declared:
        requirement, _, marker = line.partition(";")
        if extra not in re.findall(r"""extra == ["'](.+?)["']""", marker):
            continue
        if included := re.fullmatch(r"seamcut\[(.+)\] *", requirement):
            for name in included[1].split(","):
                yield from _requirements(declared, name.strip())
        else:
            yield requirement.strip()


def _install_command(*arguments: str) -> str:
    """Return a shell command that installs into the running Python, which may have no pip."""
    from importlib.util import find_spec
    from shutil import which

    python, what = _quoted(sys.executable), " ".join(map(_quoted, arguments))
    if find_spec("pip"):
        return f"{python} -m pip install {what}"
    if which("uv"):
        return f"uv pip install --python {python} {what}"
    return f"{python} -m ensurepip && {python} -m pip install {what}"


def _quoted(argument: str) -> str:
    from shlex import quote

    if os.name != "nt":
        return quote(argument)
    return argument if re.fullmatch(r"[\w.:\\-]+", argument) else f'"{argument}"'
