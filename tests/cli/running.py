"""Run the command as a user does: in a process of its own, on pipes or on a terminal."""

import json
import os
import subprocess
import sys
from contextlib import suppress

COMMAND = [sys.executable, "-m", "seamcut"]
SENTENCE = "The keeper writes down the level of the water every hour. "
GUIDE = "# Guide\n\n" + "".join(f"## Part {n}\n\n{SENTENCE * 6}\n\n" for n in range(8))
TABLE = "| gate | level |\n| --- | --- |\n" + "".join(f"| {n} | high |\n" for n in range(60))


def records(output):
    return [json.loads(line) for line in output.split("\n") if line]


def spawn(*args, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    return subprocess.Popen([*COMMAND, *map(str, args)], **options)


def in_terminal(*args):
    """The exit status, and all that a terminal is sent."""
    import pty

    screen, terminal = pty.openpty()
    process = spawn(*args, stdin=terminal, stdout=terminal, stderr=terminal)
    os.close(terminal)
    shown = b""
    with suppress(OSError):  # Linux reports the end as an error.
        while part := os.read(screen, 65536):
            shown += part
    os.close(screen)
    return process.wait(), shown.decode()
