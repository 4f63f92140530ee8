import json
import subprocess
import sys
from importlib.util import find_spec

import pytest

from scripts.parity.goldens import BASELINE, difference
from scripts.parity.subjects import PROJECT

TOOL_FILES = ("golden_dify_style/", "golden_no_metadata/", "golden_tool/", "odd_parameters")
TOOL_RUN = f"""
import json
from scripts.parity.goldens import GOLDENS
from scripts.parity.subjects import ours
subject = ours()
names = [name for name in GOLDENS if any(part in name for part in {TOOL_FILES})]
print(json.dumps({{name: GOLDENS[name](subject) for name in names}}))
"""


@pytest.fixture
def assert_golden():
    def compare(name, records):
        if report := difference(name, (BASELINE / name).read_bytes(), records):
            pytest.fail(report, pytrace=False)

    return compare


@pytest.fixture(scope="session")
def tool_output():
    """What our tool's `_invoke` sends, by golden file.

    In a process of its own, because importing the Dify SDK patches threads and sockets.
    """
    if not find_spec("dify_plugin"):
        pytest.skip("dify-plugin, from the dev extra, is not installed")
    run = subprocess.run([sys.executable, "-c", TOOL_RUN], cwd=PROJECT, capture_output=True)
    assert run.returncode == 0, run.stderr.decode(errors="replace")
    return json.loads(run.stdout.splitlines()[-1])
