"""Translate the characters of symbol fonts, which files give as letters or as private codes."""

from __future__ import annotations

from string import ascii_lowercase, ascii_uppercase

PRIVATE = 0xF000  # Windows moves a symbol font's codes up by this much.
_SYMBOL = dict(
    zip(
        ascii_lowercase + ascii_uppercase + "-\xa3\xa5\xac\xae\xb0\xb1\xb3\xb4\xb7\xb8\xb9\xbb\xd6",
        "αβχδεφγηιϕκλμνοπθρστυϖωξψζΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ−≤∞←→°±≥×•÷≠≈√",
        strict=True,
    )
)
_WINGDINGS = dict(
    zip("\xfb\xfc\xfd\xfe\xa8oqr\xdf\xe0\xe8\xa7ln\x9f\xd8v", "✗✓☒☑☐☐☐☐←→→▪●■•➢❖", strict=True)
)
_TABLES = {
    "symbol": {PRIVATE + code: chr(code) for code in range(0x20, 0x40)}
    | {PRIVATE + ord(code): sign for code, sign in _SYMBOL.items()},
    "wingdings": {at + ord(code): sign for code, sign in _WINGDINGS.items() for at in (0, PRIVATE)},
}


def symbols_of(font: str) -> dict[int, str]:
    """Return the table that `str.translate` needs for a font's text. Most fonts need none."""
    return _TABLES.get(font.lower().removesuffix("mt").removesuffix("-regular"), {})
