"""Run every example, tool and `seamcut push` on a scratch Dify, and check what it stores.

It replaces any seamcut in the workspace, and leaves its knowledge bases and workflows there. Set
DIFY_EMAIL and DIFY_PASSWORD to the owner's. The workspace needs a default embedding model and an
LLM with vision. This Python must be 3.12, with seamcut and requirements.txt installed.
"""

from __future__ import annotations

import argparse
import os
import sys
import zipfile
from pathlib import Path

import httpx

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from scripts.dify_check.console import WAIT_SECONDS, CheckError, Console
from scripts.dify_check.pushing import check_push
from scripts.dify_check.steps import Check
from scripts.plugin.host import HostError
from scripts.plugin.package import ROOT, gather, zipped


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--url", required=True, help="the server, such as http://localhost")
    parser.add_argument(
        "--vision-model", required=True, metavar="NAME", help="the workspace's LLM to read a scan"
    )
    parser.add_argument(
        "--scan-text",
        default="Bleed the radiator before the first frost.",
        metavar="TEXT",
        help="the line to draw on the scan and then search for; for a mock model, its answer",
    )
    parser.add_argument(
        "--package", type=Path, metavar="FILE", help="default: this checkout's, unsigned"
    )
    parser.add_argument(
        "--upgrade-from",
        type=Path,
        metavar="FILE",
        help="an older package, under which to save workflows first; install its requirements too",
    )
    parser.add_argument(
        "--push",
        type=Path,
        nargs="+",
        default=[ROOT / "docs" / "pump-guide.pdf"],
        metavar="FILE",
        help="the files for the check of seamcut push (default: a small PDF)",
    )
    parser.add_argument("--only", choices=["plugin", "push"], help="check one of the two")
    arguments = parser.parse_args()
    if not (os.environ.get("DIFY_EMAIL") and os.environ.get("DIFY_PASSWORD")):
        parser.error("set DIFY_EMAIL and DIFY_PASSWORD to those of the workspace's owner")
    return arguments


def main() -> int:
    arguments = _arguments()
    try:
        package = arguments.package.read_bytes() if arguments.package else zipped(gather())
        older = arguments.upgrade_from.read_bytes() if arguments.upgrade_from else None
        with httpx.Client(base_url=arguments.url, timeout=WAIT_SECONDS) as client:
            console = Console(client)
            version = console.log_in(os.environ["DIFY_EMAIL"], os.environ["DIFY_PASSWORD"])
            check = Check(console, arguments.vision_model, arguments.scan_text)
            print(f"Dify {version}, embedding with {check.model['model']}", flush=True)
            if arguments.only != "push":
                check.everything(package, older)
            if arguments.only != "plugin":
                with (
                    console.knowledge_key() as key,
                    httpx.Client(base_url=arguments.url, timeout=WAIT_SECONDS) as api,
                ):
                    check_push(check.step, api, key, arguments.push)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        print(f"error: {arguments.url}: {error}", file=sys.stderr)
        return 1
    except (CheckError, HostError, OSError, zipfile.BadZipFile) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    print(f"{check.passed} passed, {check.failed} failed")
    return 1 if check.failed else 0


if __name__ == "__main__":
    sys.exit(main())
