"""Word's runs are read as they are shown."""

import docx

from seamcut import read_file


def test_powers_are_raised_and_hidden_text_is_left_out(tmp_path):
    source = docx.Document()
    paragraph = source.add_paragraph()
    for base, powers in (("Use 10", ["6"]), (" or 10", ["2", ".5"])):
        paragraph.add_run(base)
        for power in powers:
            paragraph.add_run(power).font.superscript = True
    paragraph.add_run(" secret").font.hidden = True
    source.save(tmp_path / "a.docx")
    document = read_file(tmp_path / "a.docx")
    assert document.text.strip() == "Use 10⁶ or 10^2.5"
    assert document.warnings == ("hidden text is left out",)
