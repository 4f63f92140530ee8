"""No reader joins, changes or drops a value that its file shows, or shows one that it hides."""

import base64
from email.message import EmailMessage

import docx
import pytest
import xlsxwriter
from docx.enum.style import WD_STYLE_TYPE

from seamcut import UnreadableError, convert_file, read_file
from tests.convert import other_files as make

MAIL = b"From ann Mon Mar  2 09:00:00 2026\nSubject: Rent\n%s\n"


def test_rtf_drops_a_tracked_deletion_and_keeps_a_moved_power(write):
    data = rb"{\rtf1\ansi Rent is {\deleted 500}{\revised 650}, or 10{\up6 3} less {\up1 4}.\par}"
    assert convert_file(write("a.rtf", data)).strip() == "Rent is 650, or 10³ less 4."


def test_word_keeps_a_power_that_a_style_raises(tmp_path):
    source = docx.Document()
    style = source.styles.add_style("Power", WD_STYLE_TYPE.CHARACTER)
    style.font.superscript = True
    paragraph = source.add_paragraph()
    for base, power in ("10", "6"), (", 10", "–3"), (", 2", "n+1"), (", 4", "th"):
        paragraph.add_run(base)
        paragraph.add_run(power, style)
    source.save(tmp_path / "a.docx")
    assert convert_file(tmp_path / "a.docx").strip() == "10⁶, 10⁻³, 2^(n+1), 4th"


@pytest.mark.parametrize(
    ("code", "shown"), [("0;[Red]0", "-5"), ("0;[Red]-0", "-5"), ("0;[Red](0)", "(5)")]
)
def test_a_negative_number_keeps_a_sign(tmp_path, code, shown):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Name", "Amount"])
        sheet.write_row(1, 0, ["Rent", -5], book.add_format({"num_format": code}))
    assert f"| Rent | {shown} |" in convert_file(tmp_path / "a.xlsx")


def test_a_book_parts_a_term_from_its_meaning_and_drops_what_is_hidden(write):
    body = '<dl><dt>12</dt><dd>34</dd></dl><div>56</div><div>78</div><p hidden="">Answer</p>'
    page = f"<html><body>{body}</body></html>"
    document = read_file(write("a.epub", make.epub(page)))
    assert document.text.split()[-4:] == ["12", "34", "56", "78"] and document.warnings


def test_a_comment_in_opendocument_is_left_out(write):
    note = "<office:annotation><text:p>Why?</text:p></office:annotation>"
    data = make.open_document("text", f"<text:p>Take 3{note} of them.</text:p>")
    assert convert_file(write("a.odt", data)).strip() == "Take 3 of them."


def test_a_mail_whose_html_is_only_a_picture_gives_its_plain_text(write):
    mail = EmailMessage()
    mail.set_content("The total is 420 euros, due on 3 May.")
    mail.add_alternative('<img src="https://example.org/a.png" alt="logo">', "html")
    assert "420 euros" in convert_file(write("a.eml", mail.as_bytes()))


def test_a_mail_that_is_forwarded_in_base64_is_read(write):
    head = b"Content-Type: message/rfc822\nContent-Transfer-Encoding: base64\n\n"
    data = head + base64.encodebytes(b"Subject: Rent\n\nIt is due today.\n")
    assert "It is due today." in convert_file(write("a.eml", data))


def test_a_damaged_mail_takes_no_other_from_its_mailbox(write):
    cut = b"MIME-Version: 1.0\nContent-Type: multipart/mixed; boundary=a\n\n--a\n\nIt is"
    document = read_file(write("a.mbox", MAIL % cut + MAIL % b"\n>From May it is higher."))
    assert "\nFrom May it is higher." in document.text
    assert document.warnings[0].startswith("mail 1 is left out")


def test_a_mail_with_a_broken_header_is_not_embedded_in_its_encoding(write):
    data = b"Subject: Rent\nbroken line\nContent-Transfer-Encoding: base64\n\nSXQgaXMgZHVlLg==\n"
    with pytest.raises(UnreadableError, match="headers is broken"):
        read_file(write("a.eml", data))
