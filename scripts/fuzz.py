"""Fuzz the scanner and the packer, guided by coverage, with the checks of the property tests.

    python scripts/fuzz.py CORPUS_FOLDER --seconds 3600 [--streams | --formats | --plain]

Needs the extra `fuzz`. Inputs that reach new code are kept in the folder for the next run, and
several runs may share it. Each kind of failure is shrunk and printed once, and the run goes on.
The exit status is 1 if there was any.
"""

from __future__ import annotations

import argparse
import logging
import os
import random
import signal
import sys
import time
import traceback
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NoReturn

import atheris

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

# Only what decides where to cut: tracing makes code many times slower.
GUIDING = [
    "seamcut.scan",
    "seamcut.recover",
    "seamcut.tables",
    "seamcut.cut",
    "seamcut.describe",
    "seamcut.streaming",
]
with atheris.instrument_imports(include=GUIDING):
    from tests.property import cases, checks, formats, markdown, plain, referee, words
    from tests.property.cases import Case

Check = Callable[[Case], None]

HEAD = 1 + cases.SETTINGS_BYTES  # The strategy and the settings; the document follows.
MAX_INPUT = 400
HANG_SECONDS = 2.0  # Of CPU time, and as much again for each 5,000 characters.
SHRINK_SECONDS = 20
STREAM_LENGTH = 170_000  # Long enough for a stream to cut, drop text and go on.


def _hung(*_: object) -> NoReturn:
    raise TimeoutError("the check does not end")


def failure(check: Check, case: Case, patience: float = 1) -> tuple[str, str] | None:
    """Where the check fails, which tells one kind of failure from another, and its message."""
    signal.setitimer(signal.ITIMER_VIRTUAL, patience * HANG_SECONDS * (1 + len(case.text) / 5000))
    try:
        check(case)
    except Exception as error:  # Any exception is a find, and is reported as one.
        frame = traceback.extract_tb(error.__traceback__)[-1]
        place = f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}"
        return place, str(error)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return None


def _smaller_settings(case: Case) -> Iterator[Case]:
    for key in case.settings:
        candidate = case.without(key)
        try:
            candidate.config  # noqa: B018
        except ValueError:  # Another setting needs this one.
            continue
        yield candidate


def shrink(case: Case, still_fails: Callable[[Case], bool]) -> Case:
    """Drop settings and ever shorter stretches of text for as long as the failure stays."""
    deadline, before = time.monotonic() + SHRINK_SECONDS, None
    while case != before and time.monotonic() < deadline:
        before = case
        while simpler := next(filter(still_fails, _smaller_settings(case)), None):
            case = simpler
        step = len(case.text)
        while step := step // 2 if step > 8 else max(step - 1, 0):
            at = 0
            while at < len(case.text) and time.monotonic() < deadline:
                shorter = Case(case.text[:at] + case.text[at + step :], case.settings, case.name)
                case, at = (shorter, at) if still_fails(shorter) else (case, at + step)
    return case


def short_trial(data: bytes) -> tuple[Case, list[Check]]:
    """Every cheap check, and now and then one that has to cut the text again."""
    case = Case(markdown.document(data[HEAD:]), cases.settings_from(data[1:HEAD])).brief()
    further = checks.OF_FURTHER_RUNS[zlib.crc32(data) % 16 :][:1]
    seen = words.CHECKS if zlib.crc32(data) % 4 == 3 else words.CHECKS[:1]
    return case, [*checks.OF_ONE_RUN, *checks.OF_BLOCKS, *further, referee.scanner_agrees, *seen]


def stream_trial(data: bytes) -> tuple[Case, list[Check]]:
    case = cases.long_case(data[1:], STREAM_LENGTH)
    return case, [checks.stream_equals_batch, checks.cramped_stream_loses_nothing]


def format_trial(data: bytes) -> tuple[Case, list[Check]]:
    further = checks.OF_FURTHER_RUNS[zlib.crc32(data) % 8 :][:1]
    return formats.case_from(data[1:]), [*formats.CHECKS, *further]


def plain_trial(data: bytes) -> tuple[Case, list[Check]]:
    return plain.case_from(data[1:]), [*checks.OF_ANY_CUT, plain.values_are_embedded]


TRIALS = {
    "plain": plain_trial,
    "documents": short_trial,
    "streams": stream_trial,
    "formats": format_trial,
}


class Fuzzer:
    def __init__(self, folder: Path, seconds: float, kind: str) -> None:
        self.folder = folder
        self.trial = TRIALS[kind]
        self.deadline = time.monotonic() + seconds
        self.runs = 0
        self.failures: Counter[str] = Counter()

    def __call__(self, data: bytes) -> None:
        if time.monotonic() > self.deadline:
            self.finish()
        self.runs += 1
        case, chosen = self.trial(data)
        case = case.using(strategy_override=markdown.Dice(data).pick(*cases.STRATEGIES))
        for check in chosen:
            if found := failure(check, case):
                self.failures[found[0]] += 1
                if self.failures[found[0]] == 1:
                    self.report(check, case, found[0])
                return

    def report(self, check: Check, case: Case, place: str) -> None:
        patience = 0.1 if place.startswith("TimeoutError") else 1
        case = shrink(case, lambda other: (failure(check, other, patience) or "?")[0] == place)
        script = (
            f"from {check.__module__} import Case, {check.__name__}\n{check.__name__}({case!r})\n"
        )
        path = self.folder / "failures" / f"{check.__name__}_{zlib.crc32(script.encode()):08x}.py"
        path.parent.mkdir(exist_ok=True)
        path.write_text(script, encoding="utf-8")
        print(f"\nFAILED: {failure(check, case)}\nsaved as {path}", flush=True)
        print(script if len(script) < 3000 else "(too long to print)", flush=True)

    def finish(self) -> NoReturn:
        print(f"{self.runs} inputs, {self.failures.total()} failed", flush=True)
        for place, count in self.failures.most_common():
            print(f"{count:8} {place}", flush=True)
        os._exit(bool(self.failures))  # libFuzzer would take SystemExit for a crash.


def _seed(corpus: Path) -> None:
    """libFuzzer starts from a few bytes, which would all be taken for settings."""
    corpus.mkdir(parents=True, exist_ok=True)
    rng = random.Random(0)
    for number in range(40):
        (corpus / f"seed-{number}").write_bytes(rng.randbytes(rng.randint(HEAD, MAX_INPUT // 2)))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path, metavar="CORPUS_FOLDER")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--streams", action="store_true", help="stream long documents instead")
    parser.add_argument("--formats", action="store_true", help="CSV, JSON, YAML, HTML, subtitles")
    parser.add_argument("--plain", action="store_true", help="forms, logs, chats and paged text")
    args = parser.parse_args()
    kind = next((name for name in TRIALS if getattr(args, name, False)), "documents")
    corpus = args.folder / kind
    _seed(corpus)
    logging.getLogger("seamcut").setLevel(logging.ERROR)
    signal.signal(signal.SIGVTALRM, _hung)
    options = [f"-max_len={MAX_INPUT}", f"-artifact_prefix={args.folder}/"]
    atheris.Setup([sys.argv[0], str(corpus), *options], Fuzzer(args.folder, args.seconds, kind))
    atheris.Fuzz()


if __name__ == "__main__":
    main()
