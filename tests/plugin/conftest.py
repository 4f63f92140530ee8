"""The built package, unpacked, in a process that has only its requirements.txt installed."""

import shutil
import subprocess
import sys
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from scripts.plugin.host import Host, uploads
from scripts.plugin.package import ROOT


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One worker takes every test that needs the environment, so that it is built once."""
    for item in items:
        if "plugin_python" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.xdist_group("plugin"))


@pytest.fixture(scope="session")
def unpacked(tmp_path_factory):
    package = tmp_path_factory.mktemp("package") / "seamcut.difypkg"
    script = ROOT / "scripts" / "package_plugin.py"
    subprocess.run([sys.executable, script, "--output", package], check=True)
    folder = tmp_path_factory.mktemp("plugin")
    with zipfile.ZipFile(package) as archive:
        archive.extractall(folder)
    return folder


@pytest.fixture(scope="session")
def plugin_python(unpacked, tmp_path_factory):
    if sys.version_info < (3, 12):
        pytest.skip("Dify's SDK needs Python 3.12")
    uv = shutil.which("uv", path=Path(sys.executable).parent) or shutil.which("uv")
    if not uv:
        pytest.skip("uv, from the dev extra, is not installed")
    venv = tmp_path_factory.mktemp("venv")
    python = venv / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    subprocess.run([uv, "venv", "-q", "--python", sys.executable, venv], check=True)
    install = [uv, "pip", "install", "-q", "--system-certs", "--python", python]
    subprocess.run([*install, "-r", "requirements.txt"], cwd=unpacked, check=True)
    return str(python)


@pytest.fixture(scope="session")
def plugin(unpacked, plugin_python):
    """One process serves every test, as one serves a whole Dify workspace."""
    with closing(Host(unpacked, plugin_python, {"HEARTBEAT_INTERVAL": "0.05"})) as host:
        yield host


@pytest.fixture(scope="session")
def upload():
    with uploads() as serve:
        yield serve
