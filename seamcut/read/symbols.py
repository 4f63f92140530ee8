"""Write what only formatting shows: the signs of symbol fonts, and raised or lowered digits."""

from __future__ import annotations

from string import ascii_lowercase, ascii_uppercase

_SIGNS = "0123456789+-−–()"
RAISED = str.maketrans(_SIGNS, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁽⁾")
LOWERED = str.maketrans(_SIGNS, "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₍₎")
LEAST_SHIFT = 4  # Half points. Text that is moved up or down by less is only aligned.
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


def as_script(text: str, is_raised: bool, before: str) -> str:
    """Return a run with its digits raised or lowered. Any other run that would join the number
    `before` it gets a sign, but for the ending of an ordinal."""
    if not text.strip(_SIGNS + ", "):
        return text.translate(RAISED if is_raised else LOWERED)
    is_sum = "+" in text[1:] or "−" in text[1:]
    is_value = text[0] in _SIGNS or is_sum or text.strip() in ("k", "n", "x")
    if not (is_value and before.isdecimal()):
        return text
    return ("^" if is_raised else "_") + (f"({text})" if is_sum else text)
