"""Write raised and lowered digits as characters, so that they do not fuse with a number."""

from __future__ import annotations

_SIGNS = "0123456789+-−()"
RAISED = str.maketrans(_SIGNS, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾")
LOWERED = str.maketrans(_SIGNS, "₀₁₂₃₄₅₆₇₈₉₊₋₋₍₎")


def as_script(text: str, is_raised: bool, before: str) -> str:
    """Return raised or lowered text. A power with no raised form gets a caret."""
    if not text.strip(_SIGNS + ", "):
        return text.translate(RAISED if is_raised else LOWERED)
    is_value = text[0] in _SIGNS or text.strip() in ("k", "n", "x")
    return f"^{text}" if is_raised and is_value and before[-1:].isdecimal() else text
