"""Tell a speaker's name from the start of a sentence."""

from __future__ import annotations

_PARTICLES = frozenset(["al", "bin", "da", "de", "del", "der", "di", "la", "le", "van", "von"])
_MAX_UNCASED = 12  # Without capitals, only its length tells a name from a sentence.


def is_name(words: str) -> bool:
    """Say whether it is a name, as "Mr. van Dyke", "SPEAKER 2" or "主持人" is."""
    if words.lower() == words.upper():
        return len(words) <= _MAX_UNCASED * (1 + (" " in words))
    first, *rest = words.split()
    is_capitalised = all(not word[0].islower() or word in _PARTICLES for word in rest)
    return is_capitalised and not first[0].islower()
