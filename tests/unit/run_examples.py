"""Run a page's examples in order, and compare what they print. test_docs.py sends them as JSON."""

import io
import json
import re
import shlex
import subprocess
import sys
from contextlib import redirect_stdout

PREAMBLE = f'seamcut() {{ {shlex.quote(sys.executable)} -m seamcut "$@"; }}\n'


def printed_by(language, code, names):
    if language == "sh":
        return subprocess.check_output(["bash", "-ec", PREAMBLE + code], encoding="utf-8")
    with redirect_stdout(io.StringIO()) as output:
        exec(compile(code, sys.argv[1], "exec"), names)
    return output.getvalue()


def main():
    names = {"__name__": "__main__"}
    for language, code, shown in json.load(sys.stdin):
        printed = printed_by(language, code, names).strip()
        if shown is not None:
            pattern = ".*".join(map(re.escape, shown.strip().split("...")))
            assert re.fullmatch(pattern, printed, re.S), f"{code.strip()}\nprinted\n{printed}"


if __name__ == "__main__":
    main()
