"""Mend what anydoc would drop or misread in Word's runs, and take out what nobody sees."""

from __future__ import annotations

from itertools import groupby
from typing import Any

from seamcut.read.symbols import PRIVATE, as_script, symbols_of
from seamcut.read.word.styles import Styles, is_on
from seamcut.text import lazy_pattern

_CODE = lazy_pattern("[0-9A-Fa-f]{2,4}")
_LOCAL_PATH = lazy_pattern(r"(?:[A-Za-z]:\\|\\\\|/|file:|Macintosh HD:)[^\n]*\.\w{3,4}")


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
            if _LOCAL_PATH.fullmatch(picture.get(key, "")):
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


def mend_scripts(root: Any, w: str) -> None:
    """Rewrite raised and lowered runs. Word may split one power into several."""
    for paragraph in {
        each.getparent().getparent().getparent() for each in root.iter(w + "vertAlign")
    }:
        before = ""
        for place, group in groupby(paragraph.iterfind(f"{w}r/{w}t"), lambda text: _place(text, w)):
            texts = [*group]
            text = "".join(each.text or "" for each in texts)
            if place in ("superscript", "subscript"):
                for each in texts:
                    each.text = ""
                texts[0].text = as_script(text, place == "superscript", before)
                texts[0].set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
            before = text[-1:]


def _place(text: Any, w: str) -> str:
    align = text.getparent().find(f"{w}rPr/{w}vertAlign")
    return "" if align is None else str(align.get(w + "val"))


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
