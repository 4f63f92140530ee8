import importlib.util
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.skipif(not importlib.util.find_spec("ray"), reason="needs the extra ray")
def test_a_local_ray_gives_the_rows_of_a_single_process(tmp_path):
    command = [sys.executable, "-m", "tests.embedding.ray_job", str(tmp_path)]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-4000:]
