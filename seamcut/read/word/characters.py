"""Mend what anydoc would drop or misread in Word's runs, and take out what nobody sees."""

from __future__ import annotations

from itertools import groupby, islice
from typing import Any

from seamcut.read.symbols import LEAST_SHIFT, PRIVATE, as_script, symbols_of
from seamcut.read.word.styles import Styles, is_on
from seamcut.text import lazy_pattern

_CODE = lazy_pattern("[0-9A-Fa-f]{2,4}")
LOCAL_PATH = lazy_pattern(r"(?:[A-Za-z]:\\|\\\\|/|file:|Macintosh HD:)[^\n]*\.\w{3,4}")


def _shown(text: str, font: str) -> str:
    """Return what a symbol font shows for a text. A character that its table lacks stays."""
    table = symbols_of(font)
    return "".join(table.get(PRIVATE + ord(char) % PRIVATE, char) for char in text)


def mend(root: Any, w: str) -> None:
    """Rewrite the characters, ruby and rows that anydoc would lose. Drop paths from alt text."""
    for sign in [*root.iter(w + "noBreakHyphen")]:
        sign.tag, sign.text = w + "t", "-"
    for sign in [*root.iter(w + "sym")]:
        if _CODE.fullmatch(code := sign.get(w + "char", "")):
            sign.tag, sign.text = (
                w + "t",
                _shown(chr(PRIVATE + int(code[-2:], 16)), sign.get(w + "font", "")),
            )
    for fonts in root.iter(w + "rFonts"):
        if symbols_of(font := fonts.get(w + "ascii", "")):
            for text in fonts.getparent().getparent().iterfind(w + "t"):
                text.text = _shown(text.text or "", font)
    for picture in root.iter("{*}docPr", "{*}cNvPr"):
        for key in ("descr", "title"):
            if LOCAL_PATH.fullmatch(picture.get(key, "")):
                del picture.attrib[key]
    for ruby in [*root.iter(w + "ruby")]:
        text = "".join(each.text or "" for each in ruby.iterfind(f"{w}rubyBase//{w}t"))
        ruby.clear()
        ruby.tag, ruby.text = w + "t", text
    for control in [*root.iter(w + "sdt")]:
        if (parent := control.getparent()).tag in (w + "tbl", w + "tr"):
            for child in control.findall(w + "sdtContent/*"):
                control.addprevious(child)
            parent.remove(control)


def mend_scripts(root: Any, w: str, styles: Styles) -> None:
    """Rewrite raised and lowered runs. Word may split one power into several."""
    marks = root.iter(w + "vertAlign", w + "position", *[w + "rStyle"] * styles.may_raise)
    for paragraph in {p for mark in marks for p in islice(mark.iterancestors(w + "p"), 1)}:
        before = ""
        own = (
            each
            for each in paragraph.iter(w + "t")
            if next(each.iterancestors(w + "p")) is paragraph
        )
        for place, group in groupby(own, lambda text: _place(text.getparent(), w, styles)):
            texts = [*group]
            text = "".join(each.text or "" for each in texts)
            if place.endswith("script") or (place and before.isdecimal()):
                for each in texts:
                    each.text = ""
                texts[0].text = as_script(text, place in ("superscript", "up"), before)
                texts[0].set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
            before = text[-1:]


def _place(run: Any, w: str, styles: Styles) -> str:
    """Return "superscript" or "subscript", "up" or "down" if the run is only moved, or nothing."""
    if (align := styles.of_run(run, w, "vertAlign") or "").endswith("script"):
        return align
    shift = styles.of_run(run, w, "position") or ""
    is_moved = shift.removeprefix("-").isdecimal() and abs(int(shift)) >= LEAST_SHIFT
    return ("down" if shift[0] == "-" else "up") if is_moved else ""


def drop_unseen(root: Any, w: str, styles: Styles) -> bool:
    """Empty the hidden runs, and unnumber bare section breaks. Say whether text was hidden."""
    for section in root.findall(f".//{w}p/{w}pPr/{w}sectPr"):
        settings = section.getparent()
        if settings.getparent().find(f".//{w}r/*") is None:
            settings[:] = [section]
    has_hidden = False
    for run in root.findall(f".//{w}r" if styles.may_hide else f".//{w}r/{w}rPr/{w}vanish/../.."):
        if is_on(styles.of_run(run, w, "vanish")):
            has_hidden |= any((each.text or "").strip() for each in run.iter(w + "t"))
            run[:] = [each for each in run if each.tag in (w + "fldChar", w + "instrText")]
    return has_hidden
