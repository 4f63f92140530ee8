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
_TICKS = "☐☒"
_NEAR = 14.0  # A label above a field is no further from it.
_MAX_TRIED = 2_000_000  # Of pairs of a field and a run.


def _value(form: Any, note: Any) -> str:
    subtype = raw.FPDFAnnot_GetSubtype(note)
    if subtype == raw.FPDF_ANNOT_FREETEXT:  # A form with no fields is filled in this way.
        return wide_string(raw.FPDFAnnot_GetStringValue, note, b"Contents")
    if subtype != raw.FPDF_ANNOT_WIDGET:
        return ""
    kind = raw.FPDFAnnot_GetFormFieldType(form, note) if form else -1
    if kind < 0:  # The file does not list the field, but a viewer shows it.
        is_text = raw.FPDFAnnot_GetValueType(note, b"V") == raw.FPDF_OBJECT_STRING
        return wide_string(raw.FPDFAnnot_GetStringValue, note, b"V") if is_text else ""
    if kind in _BOXES:
        return _TICKS[bool(raw.FPDFAnnot_IsChecked(form, note))]
    if kind in _CHOICES:
        options = range(raw.FPDFAnnot_GetOptionCount(form, note))
        chosen = [at for at in options if raw.FPDFAnnot_IsOptionSelected(form, note, at)]
        if chosen:
            labels = (wide_string(raw.FPDFAnnot_GetOptionLabel, form, note, at) for at in chosen)
            return ", ".join(labels)
    elif kind != raw.FPDF_FORMFIELD_TEXTFIELD or (
        raw.FPDFAnnot_GetFormFieldFlags(form, note) & raw.FPDF_FORMFLAG_TEXT_PASSWORD
    ):
        return ""
    return wide_string(raw.FPDFAnnot_GetFormFieldValue, form, note)


def _filled(page: Any, frame: Frame) -> Iterator[tuple[str, Box]]:
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        note = raw.FPDFPage_GetAnnot(page, index)
        value = _value(page.formenv, note)
        if value.strip() and not raw.FPDFAnnot_GetFlags(note) & _UNSEEN:
            raw.FPDFAnnot_GetRect(note, box := raw.FS_RECTF())
            yield " ".join(value.split()), frame.box(box.left, box.bottom, box.right, box.top)
        raw.FPDFPage_CloseAnnot(note)


def _placed(value: str, box: Box, labels: list[Run]) -> Run:
    """Return a value as a run: where it stands or, under its label, right after that."""
    beside = [run for run in labels if box.top < run.base - 1 and run.top < box.bottom]
    # A label that stands right above another field is that field's.
    before = [run for run in beside if run.left < box.left or value in _TICKS]
    above = [
        run
        for run in labels
        if -_NEAR < box.top - run.base < _NEAR and box.left - _NEAR < run.left < box.right
        if run.base < box.bottom - run.style.size
    ]
    near = min(before, key=lambda run: (abs(box.left - run.right), run.base), default=None)
    if above and value not in _TICKS and not near:
        label = max(above, key=lambda run: (round(run.base), run.left))
        return replace(
            label, text=value, left=label.right + 1, right=label.right + 2, is_spaced=True
        )
    size = near.style.size if near else 10.0
    base = near.base if near else min(box.top + size, box.bottom)
    right = min(box.right, box.left + size * len(value) / 2)
    return Run(value, box.left, right, base, Style(size), near.order if near else 0, True)


def with_values(page: Any, frame: Frame, runs: list[Run]) -> list[Run]:
    """Return a page's runs with those of its form's values, in the order of drawing."""
    if not (filled := [*_filled(page, frame)]):
        return runs
    labels = runs if len(runs) * len(filled) < _MAX_TRIED else []
    values = [_placed(value, box, labels) for value, box in filled]
    return sorted(runs + values, key=lambda run: (run.order, run.left))
