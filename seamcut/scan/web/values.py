"""Say what a reader sees of a form's field or an icon, in a page and in Markdown alike."""

from __future__ import annotations

from collections.abc import Mapping

from seamcut.text import lazy_pattern

CHOSEN = "[x]"
LABELS = ("title", "aria-label")  # The attributes that name an icon. The last is the best.

_NO_TEXT = frozenset({"password", "hidden", "checkbox", "radio", "file", "image", "color"})
_ICON = lazy_pattern(
    r"(?<!\S)(?:fa|bi|mdi|lucide|feather|[a-z]{0,9}icon)-"
    r"(?:(check|checkmark|tick|ok)|x|xmark|times|cross|close|remove)(?:-(?:circle|lg|fill))*(?!\S)"
)


def shows_value(values: Mapping[str, str]) -> bool:
    """Say whether an `<input>` shows its value as text. A password is never taken."""
    is_secret = "password" in f"{values.get('autocomplete')} {values.get('name')}".lower()
    is_hidden = "hidden" in values or "display:none" in values.get("style", "").replace(" ", "")
    return not (is_secret or is_hidden or values.get("type", "").strip().lower() in _NO_TEXT)


def is_chosen(values: Mapping[str, str]) -> bool:
    """Say whether a box or a radio button is ticked, or an option is selected."""
    return ("checked" in values or "selected" in values) and "hidden" not in values


def icon_sign(values: Mapping[str, str]) -> str:
    """Return the tick or the cross that an icon font draws for the element's class, if any."""
    icon = _ICON.search(values.get("class", ""))
    return "" if not icon else "✓" if icon[1] else "✗"
