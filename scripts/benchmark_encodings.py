"""Count how often `encoding="auto"` is right, refuses, or is wrong.

The text is real: the translated messages that a Linux system keeps in /usr/share/locale.
"""

from __future__ import annotations

import argparse
import gettext
import logging
import random
from collections import Counter, defaultdict
from pathlib import Path

from seamcut.read.decoding import decode

GROUPS = {
    "usual": {
        "cp1252": "ca da de es fi fr it nl pt sv",
        "cp1251": "bg ru uk",
        "gb18030": "zh_CN",
        "shift_jis": "ja",
    },
    "other": {
        **dict.fromkeys(["koi8-r", "cp866", "iso8859-5"], "ru"),
        **{"koi8-u": "uk", "big5": "zh_TW", "cp949": "ko", "euc-jp": "ja", "cp874": "th"},
        **{"cp1250": "cs hr hu pl ro", "iso8859-2": "cs pl", "cp1253": "el", "cp1254": "tr"},
        **{"cp1255": "he", "cp1256": "ar", "cp1257": "lt"},
    },
}
ENGLISH = "Run the installer and wait for it to finish. See the log if it fails."


def messages(folder: Path, encoding: str) -> list[str]:
    lines = []
    for path in sorted(folder.glob("LC_MESSAGES/*.mo")):
        if path.name.startswith(("iso_", "xkeyboard")):  # Lists of names, not sentences.
            continue
        with path.open("rb") as file:
            try:
                catalog = vars(gettext.GNUTranslations(file))["_catalog"]
            except (ValueError, LookupError) as error:
                print(f"left out {path}: {error}")
                continue
        lines += [" ".join(text.split()) for key, text in catalog.items() if key]
    sentences = (
        s for s in lines if 25 < len(s.encode()) < 300 and "%" not in s and not s.isascii()
    )
    return [s for s in sentences if s.encode(encoding, "replace").decode(encoding) == s]


def outcome(text: str, encoding: str) -> str:
    try:
        return "right" if decode(text.encode(encoding))[0] == text else "wrong"
    except UnicodeDecodeError:
        return "refused"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("locales", nargs="?", type=Path, default=Path("/usr/share/locale"))
    parser.add_argument("--samples", type=int, default=40, help="for each language and length")
    args = parser.parse_args()
    logging.getLogger("seamcut").setLevel(logging.ERROR)  # Each sample would be announced.
    rng = random.Random(0)
    counts: dict[tuple[str, int], Counter[str]] = defaultdict(Counter)
    for group, encodings in GROUPS.items():
        for encoding, languages in encodings.items():
            for pool in filter(
                None, (messages(args.locales / x, encoding) for x in languages.split())
            ):
                for length in [1, 3, 30] * args.samples:
                    lines = rng.choices(pool, k=length) + [ENGLISH] * rng.choice([0, 30])
                    rng.shuffle(lines)
                    counts[group, length][outcome("\n\n".join(lines), encoding)] += 1
    for (group, length), count in counts.items():
        print(f"{group} encodings, {length:2} messages: {dict(count.most_common())}")


if __name__ == "__main__":
    main()
