"""Read what was typed or chosen in a form, and put each value after its label."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from pypdfium2 import raw

from seamcut.read.pdf.calls import wide_string
from seamcut.read.pdf.frame import Frame
from seamcut.read.pdf.model import Box, Run, Style

_BOXES = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
_CHOICES = (raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)
_UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
_TICKS = ("☐", "☒")
_NEAR = 14.0  # A label above or below a field is no further from it.
_MAX_TRIED = 2_000_000  # Of pairs of a field and a run.


class Form:
    """Reads one document's fields. pypdfium2's own way passes over some kinds of form."""

    def __init__(self, document: Any) -> None:
        self._document, self._handle = document, None
        self._settings = raw.FPDF_FORMFILLINFO(version=1)

    def close(self) -> None:
        if self._handle:
            raw.FPDFDOC_ExitFormFillEnvironment(self._handle)

    def _value(self, note: Any) -> str:
        form = self._handle
        kind = raw.FPDFAnnot_GetFormFieldType(form, note)
        if kind in _BOXES:
            return _TICKS[wide_string(raw.FPDFAnnot_GetStringValue, note, b"AS") not in ("", "Off")]
        if kind in _CHOICES:
            options = range(raw.FPDFAnnot_GetOptionCount(form, note))
            if chosen := [at for at in options if raw.FPDFAnnot_IsOptionSelected(form, note, at)]:
                return ", ".join(
                    wide_string(raw.FPDFAnnot_GetOptionLabel, form, note, at) for at in chosen
                )
        elif kind != raw.FPDF_FORMFIELD_TEXTFIELD or (
            raw.FPDFAnnot_GetFormFieldFlags(form, note) & raw.FPDF_FORMFLAG_TEXT_PASSWORD
        ):
            return ""
        return wide_string(raw.FPDFAnnot_GetFormFieldValue, form, note)

    def filled(self, page: Any, frame: Frame) -> Iterator[tuple[str, Box]]:
        """Yield each value with its place. A form with no fields is filled in with typed notes."""
        is_loaded = False
        for index in range(raw.FPDFPage_GetAnnotCount(page)):
            note, value = raw.FPDFPage_GetAnnot(page, index), ""
            subtype = raw.FPDFAnnot_GetSubtype(note)
            if subtype == raw.FPDF_ANNOT_FREETEXT:
                value = wide_string(raw.FPDFAnnot_GetStringValue, note, b"Contents")
            elif subtype == raw.FPDF_ANNOT_WIDGET:
                self._handle = self._handle or raw.FPDFDOC_InitFormFillEnvironment(
                    self._document, self._settings
                )
                if not is_loaded:  # This finds the fields that the file's form does not list.
                    raw.FORM_OnAfterLoadPage(page, self._handle)
                is_loaded, value = True, self._value(note)
            if value.strip() and not raw.FPDFAnnot_GetFlags(note) & _UNSEEN:
                raw.FPDFAnnot_GetRect(note, box := raw.FS_RECTF())
                yield " ".join(value.split()), frame.box(box.left, box.bottom, box.right, box.top)
            raw.FPDFPage_CloseAnnot(note)
        if is_loaded:
            raw.FORM_OnBeforeClosePage(page, self._handle)


def _beside(value: str, box: Box, runs: list[Run]) -> Run | None:
    """Return the nearest run on a field's left or, for a box to tick, on either side."""
    level = (run for run in runs if box.top < run.base - 1 and run.top < box.bottom)
    before = (run for run in level if run.left < box.left or value in _TICKS)
    return min(before, key=lambda run: (abs(box.left - run.right), run.base), default=None)


def _above_and_below(box: Box, runs: list[Run]) -> tuple[Run | None, Run | None]:
    """Return the last run of the nearest line above a field, and of that below it."""
    near = [run for run in runs if box.left - _NEAR < run.left < box.right]
    above = (
        r for r in near if abs(box.top - r.base) < _NEAR and r.base < box.bottom - r.style.size
    )
    below = (run for run in near if -2 < run.top - box.bottom < _NEAR)
    return (
        max(above, key=lambda run: (round(run.base), run.left), default=None),
        max(below, key=lambda run: (-round(run.base), run.left), default=None),
    )


def _after(label: Run, value: str) -> Run:
    return replace(label, text=value, left=label.right + 1, right=label.right + 2, is_spaced=True)


def _in_place(value: str, box: Box, label: Run | None) -> Run:
    size, order = (label.style.size, label.order) if label else (10.0, 0)
    base = label.base if label else min(box.top + size, box.bottom)
    right = min(box.right, box.left + size * len(value) / 2)
    return Run(value, box.left, right, base, Style(size), order, True)


def with_values(filled: list[tuple[str, Box]], runs: list[Run]) -> list[Run]:
    """Return a page's runs with its form's values among them, in the order of drawing.

    A field with no label beside it has one above or, if more of the page's fields do, below.
    """
    labels = runs if len(runs) * len(filled) < _MAX_TRIED else []
    values, others = [], []
    for value, box in filled:
        if (label := _beside(value, box, labels)) or value in _TICKS:
            values.append(_in_place(value, box, label))
        else:
            others.append((value, box, _above_and_below(box, labels)))
    are_below = sum(bool(below) - bool(above) for _, _, (above, below) in others) > 0
    for value, box, near in others:
        label = near[are_below]
        values.append(_after(label, value) if label else _in_place(value, box, None))
    return sorted(runs + values, key=lambda run: (run.order, run.left))
