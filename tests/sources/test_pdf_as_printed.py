"""The text that is read is the text that a reader of the PDF sees."""

from dataclasses import replace
from itertools import count

import pytest

from tests.sources.pdfs import (
    Drawn,
    Text,
    nameless_font,
    one_page,
    paper_pages,
    pdf,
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
        ("CMR10", 123, "{", "2@3x", "2–3x"),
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
        (5, "cross", "@2.7", "×2.7"),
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
        ("2@ times", "n", "2^n times"),
        ("10@ times", "-3", "10^-3 times"),
        ("for 4 mm@", "2", "for 4 mm^2"),
        ("the 2@", "nd", "the 2nd"),
        ("2.7x@", "a", "2.7x"),
        ("2.7x@", "3-5", "2.7x"),
        ("2.7@x", "1", "2.7x"),
        ("30@%", "2", "30%"),
        ("2.7x¹@", "", "2.7x"),
        ("on an A100@", "1", "on an A100"),
        ("on an A100@", "a", "on an A100"),
        ("with FlashAttention@", "2", "with FlashAttention"),
        ("with FlashAttention-2@", "3,4", "with FlashAttention-2"),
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


def test_a_name_that_always_has_its_power(load):
    lines = [Text(60, y, "We run Loom@ on all of the cards.", splice=RAISED.format(2)) for y in (350, 361, 372)]
    assert load(pdf([one_page(*lines)])).paper.body.count("Loom^2") == 3


def test_a_mark_in_the_size_of_the_text(load):
    assert last_line(load, "2.7x@", "4 Ts (1) Tj") == "2.7x"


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
    "nearly white": ([draft(state="0.97 g")], False),
    "white with a white outline": ([draft(state="1 g 1 G 2 Tr")], False),
    "white with a black outline": ([draft(state="1 g 2 Tr")], True),
    "white in a frame": ([Drawn(f"{BOX} S"), draft(state="1 g")], False),
    "only a clip": ([draft(state="7 Tr")], False),
    "black on black": ([Drawn(f"{BOX} f"), draft()], False),
    "black on white on black": ([Drawn(f"{BOX} f q 1 g {BOX} f Q"), draft()], True),
    "under a grey box": ([draft(), Drawn(f"q 0.8 g {BOX} f Q")], False),
    "on a grey box": ([Drawn(f"q 0.8 g {BOX} f Q"), draft()], True),
    "beside a triangle": ([draft(), Drawn("50 300 m 500 300 l 500 420 l h f")], True),
    "squeezed to nothing": ([draft(state="1 Tz")], False),
    "tiny": ([draft(size=0.5)], False),
    "off the page": ([draft(x=700)], False),
}


@pytest.mark.parametrize(("drawn", "is_seen"), SEEN.values(), ids=SEEN)
def test_only_text_that_can_be_seen(load, drawn, is_seen):
    body = load(pdf([one_page(*drawn)], figure=[draft()])).paper.body
    assert ("V100" in body) == is_seen


@pytest.mark.parametrize(
    "mark",
    [
        Text(120, 400, "CONFIDENTIAL DRAFT", 36, True, state="0.85 g"),
        Text(200, 400, "For Peer Review", 18, state="1 0 0 rg"),
        Drawn("BT /F1 50 Tf .7 .7 -.7 .7 150 200 Tm (Unpublished working draft) Tj ET"),
    ],
    ids=["grey", "red", "slanted"],
)
def test_a_watermark(load, mark):
    check(load(pdf([[*page[:30], mark, *page[30:]] for page in paper_pages()])).paper)


def test_text_that_is_drawn_twice(load):
    check(load(pdf([page + [replace(text, x=text.x + 0.3) for text in page] for page in paper_pages()])).paper)


def test_headers_that_take_turns(load):
    pages = paper_pages(columns=1)
    for index, page in enumerate(pages[1:]):
        page.append(Text(60, 55, ("Fuse on V100 Cards", "A. Author et al.")[index % 2], 8))
    check(load(pdf(pages)).paper)


@pytest.mark.parametrize(("printed", "places"), [("{}", (30, 580)), ("{}.", (30,)), ("{:03}", (30,))])
def test_line_numbers_in_other_forms(load, printed, places):
    pages, numbers = paper_pages(columns=1), count(1)
    for page in pages:
        for y, number in zip(sorted({text.y for text in page if 70 < text.y < 730}), numbers, strict=False):
            page += [Text(x, y, printed.format(number), 6) for x in places]
    check(load(pdf(pages)).paper)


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
    rows = [("GPUs", "Time"), *((str(gpus), f"{gpus}.5") for gpus in range(1, 13))]
    body = load(pdf([one_page(Text(60, 350, "Table 1: Times."), *table(370, rows, x=60))])).paper.body
    assert body.endswith("\n".join(" | ".join(row) for row in rows))
