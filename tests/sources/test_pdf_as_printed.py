"""The text that is read is the text that a reader of the PDF sees."""

import pytest

from tests.sources.pdfs import (
    ABSTRACT,
    TITLE,
    Drawn,
    Text,
    nameless_font,
    one_page,
    paper_pages,
    paragraph,
    pdf,
    prose,
    symbol_font,
    table,
)
from tests.sources.test_pdf import check

RAISED = "/F0 6 Tf 3.5 Ts ({}) Tj"


def last_line(load, text, splice, **options):
    page = one_page(Text(60, 350, f"The new kernel is {text} faster than the old one.", splice=splice))
    body = load(pdf([page], **options)).paper.body
    return body.rpartition("The new kernel is ")[2].removesuffix(" faster than the old one.")


@pytest.mark.parametrize(
    ("font", "code", "given", "printed", "read"),
    [
        ("ABCDEF+CMSY10", 163, "£", "2.7@", "2.7×"),
        ("CMSY8", 187, "»", "@3x", "∼3x"),
        ("CMSY10", 163, "×", "2.7@", "2.7×"),
        ("CMSY10", 33, "⇥", "2.7@", "2.7×"),
        ("CMSY10", 34, "⇠", "@3x", "∼3x"),
        ("CMMI10", 58, ":", "2@7x", "2.7x"),
        ("AdvPS586B", 51, "3", "2.7@", "2.7×"),
        ("MathematicalPi-One", 54, "6", "27@3%", "27±3%"),
        ("SymbolMT", 180, "\uf0b4", "2.7@,", "2.7×,"),
        ("SymbolMT", 177, "\uf0b1", "27@3%", "27±3%"),
        ("Symbol", 180, "´", "2.7 @", "2.7 ×"),
        ("Times-Roman", 51, "3", "2.7@", "2.73"),
        ("Times-Roman", 163, "£", "2.7@", "2.7£"),
        ("LinLibertineT", 45, "ś", "2@3x", "2–3x"),
    ],
)
def test_the_signs_of_known_fonts(load, font, code, given, printed, read):
    assert last_line(load, printed, f"/X 9 Tf <{code:02x}> Tj", font=symbol_font(font, code, given)) == read


@pytest.mark.parametrize(
    ("code", "sign", "printed", "read"),
    [
        (2, "cross", "2.7@", "2.7×"),
        (5, "cross", "2.7 @", "2.7 ×"),
        (51, "cross", "2.7@", "2.7×"),
        (163, "cross", "8@80", "8×80"),
        (2, "plus", "2.7@", "2.7"),
        (5, "plus", "2@7x", "2\ufffd7x"),
        (5, "plus", "20%@70%", "20%\ufffd70%"),
        (5, "plus", "20 @s", "20 \ufffds"),
        (16, "dash", "1.5@5.4x", "1.5–5.4x"),
        (16, "dash", "@5%", "−5%"),
    ],
)
def test_a_sign_of_an_unknown_font_is_told_by_its_shape(load, code, sign, printed, read):
    assert last_line(load, printed, f"/X 9 Tf <{code:02x}> Tj", font=nameless_font(code, sign)) == read


@pytest.mark.parametrize(
    ("printed", "mark", "read"),
    [
        ("2.7×@", "1", "2.7×"),
        ("2.7x@", "12", "2.7x"),
        ("40%@,", "1,2", "40%,"),
        ("3 times@", "4", "3 times"),
        ("10@ times", "3", "10^3 times"),
        ("on an A100@", "1", "on an A100^1"),
    ],
)
def test_a_raised_number_is_no_part_of_a_figure(load, printed, mark, read):
    assert last_line(load, printed, RAISED.format(mark)) == read


@pytest.mark.parametrize(
    ("printed", "splice", "read"),
    [
        ("23@x", "1 g /F0 4 Tf (.) Tj 0 g [600] TJ /F0 9 Tf", "23x"),
        ("by @1.9x", "1 g /F0 4 Tf (.) Tj 0 g", "by 1.9x"),
        ("1000@", "/F0 6 Tf -2 Ts (2) Tj", "1000_2"),
        ("@", "9 Tc (48) Tj 0 Tc", "4 8"),
    ],
    ids=["white dot after", "white dot before", "subscript", "spaced out"],
)
def test_a_number_has_only_its_own_digits(load, printed, splice, read):
    assert last_line(load, printed, splice) == read


def test_a_range_that_is_broken_at_its_hyphen(load):
    lines = [Text(60, 350, "With 15 tiles the new kernel is faster by 1.1-"), Text(60, 361, "5.7x than the old one.")]
    assert "by 1.1-5.7x than" in load(pdf([one_page(*lines)])).paper.body


def test_a_footnote_that_starts_with_a_figure(load):
    footnote = Text(60, 720, "@2.7x is the mean of all the runs.", 8, splice=RAISED.format(1))
    assert load(pdf([one_page(footnote)])).paper.body.endswith("\n\n1 2.7x is the mean of all the runs.")


@pytest.mark.parametrize("rotate", [90, 180, 270])
def test_pages_that_are_stored_turned(load, rotate):
    check(load(pdf(paper_pages(), rotate=rotate)).paper)


@pytest.mark.parametrize("alone", [True, False], ids=["on its own page", "beside the text"])
def test_a_table_that_is_turned_to_fit(load, alone):
    turned = [Text(100, 740, "Table 1: Times on one H100.", sideways=True)]
    for row, cells in enumerate([("Input", "Time"), ("small", "4.4"), ("large", "29.0")]):
        turned += [Text(120 + 12 * row, 740 - 100 * n, cell, sideways=True) for n, cell in enumerate(cells)]
    axis = Text(400, 700, "Seconds", sideways=True)
    body = load(pdf([one_page(axis), turned] if alone else [one_page(*turned)])).paper.body
    assert body.endswith("Table 1: Times on one H100.\n\nInput | Time\nsmall | 4.4\nlarge | 29.0")
    assert "Seconds" not in body


def draft(**style):
    return Text(**{"x": 60, "y": 400, "text": "The draft ran on a V100."} | style)


BOX = "50 380 300 30 re"
SEEN = {
    "clipped": ([draft(state="50 100 300 30 re W n")], False),
    "inside its clip": ([draft(state=f"{BOX} W n")], True),
    "in a cropped figure": ([Drawn("q 50 100 300 30 re W n /Figure Do Q")], False),
    "in a cropped and moved figure": ([Drawn(f"q {BOX} W n 1 0 0 1 0 -200 cm /Figure Do Q")], False),
    "in a moved figure": ([Drawn("q 50 180 300 30 re W n 1 0 0 1 0 -200 cm /Figure Do Q")], True),
    "not painted": ([draft(state="3 Tr")], False),
    "transparent": ([draft(state="/Clear gs")], False),
    "white": ([draft(state="1 g")], False),
    "white on black": ([Drawn(f"{BOX} f"), draft(state="1 g")], True),
    "under a white box": ([draft(), Drawn(f"q 1 g {BOX} f Q")], False),
    "on a white box": ([Drawn(f"q 1 g {BOX} f Q"), draft()], True),
    "in a frame": ([draft(), Drawn(f"q 1 g {BOX} S Q")], True),
    "tiny": ([draft(size=0.5)], False),
    "off the page": ([draft(x=700)], False),
}


@pytest.mark.parametrize(("drawn", "is_seen"), SEEN.values(), ids=SEEN)
def test_only_text_that_can_be_seen(load, drawn, is_seen):
    body = load(pdf([one_page(*drawn)], figure=[draft()])).paper.body
    assert ("V100" in body) == is_seen


def test_the_text_that_ocr_lays_over_a_scan(load):
    pages = paper_pages()
    for text in (text for page in pages for text in page):
        text.state = "3 Tr"
    check(load(pdf(pages, picture=True)).paper)


@pytest.mark.parametrize("every", [1, 5, 10])
@pytest.mark.parametrize(("columns", "places"), [(1, [30]), (1, [580]), (2, [30, 580]), (2, [30, 300])], ids=str)
def test_line_numbers(load, every, columns, places):
    pages, number = paper_pages(columns=columns), 0
    for page in pages:
        for text in [text for text in page if 180 < text.y < 730]:
            number += 1
            if number % every == 0:
                page.insert(page.index(text), Text(places[text.x > 300], text.y, str(number), 6))
    check(load(pdf(pages)).paper)


def test_a_column_that_counts_is_not_taken_for_line_numbers(load):
    rows = [("GPUs", "Time"), *((str(count), f"{count}.5") for count in range(1, 13))]
    body = load(pdf([one_page(Text(60, 350, "Table 1: Times."), *table(370, rows, x=60))])).paper.body
    assert body.endswith("\n".join(" | ".join(row) for row in rows))


@pytest.mark.parametrize(
    "names", [("Purpose", "Results", "Conclusion"), ("Introduction", "Materials and Methods", "Findings:")], ids=str
)
@pytest.mark.parametrize("after", ["1 Introduction", "Introduction"])
def test_an_abstract_with_subheadings(load, names, after):
    page = [Text(90, 70, TITLE[:45], 16, True), Text(60, 110, "Abstract", 11, True)]
    for index, name in enumerate(names):
        page += [Text(60, 130 + 60 * index, name, bold=True), *prose(142 + 60 * index, ABSTRACT)]
    paper = load(pdf([[*page, Text(60, 320, after, 11, True), *prose(335, paragraph(1))]])).paper
    assert paper.abstract.split("\n") == [f"{name.rstrip(':')}: {ABSTRACT}" for name in names]
    assert paper.body == f"{after}\n\n{paragraph(1)}"


@pytest.mark.parametrize("first", [ABSTRACT, ABSTRACT.removesuffix(" users.")], ids=["a sentence ends", "none ends"])
def test_an_abstract_goes_on_past_the_footnotes(load, first):
    rest = ABSTRACT[len(first) :].strip() + " " + paragraph(5)
    page = [Text(90, 70, TITLE[:45], 16, True), Text(60, 600, "Abstract", 11, True), *prose(615, first, characters=42)]
    page += prose(700, "Permission to make copies of this work is granted to all.", characters=42, size=7)
    page += [*prose(400, rest, 320, 42), Text(320, 580, "1 Introduction", 11, True), *prose(595, paragraph(1), 320, 42)]
    assert load(pdf([page])).paper.abstract.split() == f"{ABSTRACT} {paragraph(5)}".split()


@pytest.mark.parametrize(
    ("lines", "date"),
    [
        (["LOOM ’23, October 23–26, 2023, Ghent, Belgium", "© 2022 Copyright held by the authors."], "2023-10"),
        (["LC22, November 13-18, 2022, Austin, Texas"], "2022-11"),
        (["July 10–12, 2024 • Santa Clara, CA, USA"], "2024-07"),
        (["Proc. Looms, Vol. 9, Article 163. Publication date: June 2025."], "2025-06"),
        (["TRANSACTIONS ON LOOMS, VOL. 71, NO. 12, DECEMBER 2022"], "2022-12"),
        (["Published as a conference paper at LOOM 2024"], "2024"),
        (["37th Conference on Weaving Systems (WeaveS 2023)."], "2023"),
        (["978-1-0000-0000-5/22/$31.00 ©2022 IEEE"], "2022"),
        (["Copyright 2026 by the author(s)."], "2026"),
        (["Downloaded on October 12, 2021 from a library."], None),
        (["Received: July 25, 2020"], None),
        (["The card came out in November 2021, Then it was new."], None),
        (["Conference’17, July 2017, Washington, DC, USA", "© 2018 A Society"], None),
        (["JOURNAL OF LATEX CLASS FILES, VOL. 14, NO. 8, AUGUST 2015"], None),
        (["© 2016 A Society"], None),  # it cites papers of 2019
    ],
)
def test_the_date_is_that_of_the_venue_or_the_copyright(load, lines, date):
    pages = paper_pages()
    pages[0] += [Text(60, 735 + 9 * index, line, 7) for index, line in enumerate(lines)]
    assert load(pdf(pages)).paper.date == date


def test_an_abstract_without_a_label_on_a_page_of_its_own(load):
    affiliation = Text(200, 100, "@Loom Institute", splice=RAISED.format(1))
    first = [Text(90, 70, TITLE[:45], 16, True), affiliation, *prose(125, ABSTRACT)]
    assert (
        load(pdf([first, [Text(60, 80, "1 Introduction", 11, True), *prose(95, paragraph(1))]])).paper.abstract
        == ABSTRACT
    )
