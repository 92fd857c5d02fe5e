"""The abstract and the date, however a first page sets them."""

import pytest

from tests.sources.pdfs import ABSTRACT, TITLE, Text, paper_pages, paragraph, pdf, prose
from tests.sources.test_pdf_as_printed import RAISED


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


@pytest.mark.parametrize("label", [[], [Text(60, 110, "Abstract", 11, True)]], ids=["no label", "label"])
@pytest.mark.parametrize("run_in", [True, False])
def test_subheadings_that_run_in_or_have_no_label(load, label, run_in):
    page, names = [Text(90, 70, TITLE[:45], 16, True), *label], ("Background", "Setting", "Conclusions")
    for y, name in zip((130, 190, 250), names, strict=True):
        page += prose(y, f"{name}: {ABSTRACT}") if run_in else [Text(60, y, name, bold=True), *prose(y + 12, ABSTRACT)]
    paper = load(pdf([[*page, Text(60, 320, "1 Introduction", 11, True), *prose(335, paragraph(1))]])).paper
    assert paper.abstract.split("\n") == [f"{name}: {ABSTRACT}" for name in names]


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
        (["Parallel Looms 104 (2021) 102792"], "2021"),
        (["Comput Looms Res Dev (2021) 26:257-266"], "2021"),
        (["Available online 5 May 2021"], "2021-05"),
        (["Proceedings of the 5th Loom Conference, Santa Clara, CA, USA, 2022."], "2022"),
        (["2021 IEEE International Symposium on Looms (ISL)"], "2021"),
        (["Loom-Par 2024, LNCS 14803, pp. 151-166, 2024."], "2024"),
        (["0018-9340 (c) 2021 IEEE."], "2021"),
        (["Under review as a conference paper at LOOM 2024"], None),
        (["Preprint submitted to Elsevier May 3, 2021"], None),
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
