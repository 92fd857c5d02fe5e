import random
import re

import pytest

from kg.model import Span
from kg.sources import limits
from tests.sources.pdfs import ABSTRACT, BODY, TITLE, Text, paper_pages, paper_pdf, pdf

ORDERS = {
    "as read": lambda page: page,
    "line by line": lambda page: sorted(page, key=lambda text: (text.y, text.x)),
    "right column first": lambda page: sorted(page, key=lambda text: text.x < 300),
    "shuffled": lambda page: random.Random(1).sample(page, len(page)),
}


def check(paper):
    assert (paper.title, paper.abstract, paper.authors) == (TITLE, ABSTRACT, ("Ann Author", "B. Writer"))
    assert paper.body.split() == BODY.split()
    paragraphs = paper.body.split("\n\n")
    assert {"1 Introduction", "2 Design", "3 Experimental Setup", "A More Results"} < set(paragraphs)
    assert not [text for text in paragraphs if text[0].islower()]


@pytest.mark.parametrize("columns", [1, 2])
@pytest.mark.parametrize("order", ORDERS)
def test_reading_order_whatever_the_drawing_order(load, columns, order):
    check(load(pdf([ORDERS[order](page) for page in paper_pages(columns=columns)])).paper)


@pytest.mark.parametrize(
    "layout",
    [
        {"columns": 3},
        {"columns": 1, "leading": 20},
        {"label": "Abstract—"},
        {"label": "Abstract. "},
        {"label": "ABSTRACT"},
        {"label": "Summary"},
        {"label": ""},
        {"references": "7 BIBLIOGRAPHY"},
        {"references": ""},
    ],
    ids=str,
)
def test_layouts(load, layout):
    paper = load(paper_pdf(**layout)).paper
    check(paper)
    assert paper.doi is None


def test_a_cover_a_banner_and_line_numbers_are_passed_over(load):
    pages = paper_pages(columns=1)
    for page in pages:
        page += [Text(25, text.y, str(number), 6) for number, text in enumerate(page) if 180 < text.y < 730]
    pages[0].insert(0, Text(60, 62, "Journal of Fast Things", 22, True))
    paper = load(pdf([[Text(60, 200, "Open access is sponsored by A Society", 24, True)], *pages])).paper
    check(paper)
    assert paper.page_starts[:2] == (0, 0)


@pytest.mark.parametrize(
    "larger", [Text(60, 62, "applied kernels", 24, True), Text(60, 172, "Ours vs Baseline", 20)], ids=["logo", "figure"]
)
def test_larger_type_that_is_not_the_title(load, larger):
    pages = paper_pages(columns=1)
    pages[0] = sorted([*pages[0], larger], key=lambda text: text.y)
    assert load(pdf(pages)).paper.title == TITLE


@pytest.mark.parametrize(
    "byline", ["Ann Author a,*, B. Writer b", "ANN AUTHOR and B. WRITER", "Ann Author, Member, IEEE, and B. Writer"]
)
def test_bylines(load, byline):
    pages = paper_pages()
    next(text for text in pages[0] if text.text.startswith("Ann")).text = byline
    assert load(pdf(pages)).paper.authors == ("Ann Author", "B. Writer")


def test_a_typescript_in_one_font_without_blank_lines(load):
    lines = [
        "A Fast Kernel for Attention",
        "A. Author",
        "Abstract",
        "We present a kernel that is twice as fast as others.",
    ]
    lines += ["1 Motivation", "Others have used the V100, which is now an older card.", "2 Our test machine"]
    lines += ["All of our experiments run on one NVIDIA A100 card.", "References", "[1] C. Other. On the K80. 2015."]
    paper = load(pdf([[Text(60, 100 + 12 * number, line) for number, line in enumerate(lines)]])).paper
    assert (paper.title, paper.abstract, paper.body.split("\n\n")) == (lines[0], lines[3], lines[4:8])


def test_a_quote_knows_its_page(load):
    pages = paper_pages()
    paper = load(pdf(pages)).paper
    printed = {
        step: n for n, page in enumerate(pages, 1) for text in page for step in re.findall(r"\d+\.\d\b", text.text)
    }
    found = {
        step[0]: paper.page(Span(field="body", start=step.start(), end=step.end(), text=step[0]))
        for step in re.finditer(r"\d+\.\d\b", paper.body)
    }
    assert found == printed
    assert len(paper.page_starts) == len(pages) > 2


@pytest.mark.parametrize("covers", [0, 1])
def test_the_title_and_the_abstract_know_their_page(load, covers):
    cover = [Text(60, 200, "Open access is sponsored by A Society", 24, True)]
    paper = load(pdf([cover] * covers + paper_pages(columns=1))).paper
    for field, text in {"title": TITLE, "abstract": ABSTRACT}.items():
        assert paper.page(Span(field=field, start=0, end=len(text), text=text)) == covers + 1


def test_a_footnote_and_a_caption_do_not_split_a_sentence(load):
    first = [Text(60, 90, TITLE[:40], 16, True), Text(60, 130, "1 Setup", 11, True)]
    first += [Text(60, 150 + 11 * n, "We run each of the many tests that there are on eight NVIDIA") for n in range(4)]
    second = [
        Text(60, 90, "Figure 1: A plot of all of it."),
        Text(60, 130, "A100 cards, and all of them are in one node of the machine."),
    ]
    body = load(pdf([[*first, Text(60, 700, "This footnote is small.", 7)], second])).paper.body
    assert "eight NVIDIA A100 cards" in body
    assert body.index("footnote") < body.index("A100") < body.index("Figure 1")


def test_hyphens_and_footnote_marks(load):
    lines = [
        "Our auto-tuning is used for all the imple-",
        "mentations, and the same auto-",
        "tuning is run on GPT-",
        "4 with an A100",
    ]
    page = [Text(60, 100 + 11 * number, line) for number, line in enumerate(lines)] + [Text(135.6, 129.5, "1", 6)]
    body = load(pdf([page])).paper.body
    assert "the implementations, and the same auto-tuning is run on GPT-4 with an A100" in body


@pytest.mark.parametrize(("version", "date"), [(1, "2026-05-04"), (3, "2026-05")])
def test_the_arxiv_stamp(load, version, date):
    pages = paper_pages()
    pages[0].append(Text(35, 560, f"arXiv:2605.01234v{version} [cs.DC] 4 May 2026", 20, sideways=True))
    paper = load(pdf(pages)).paper
    check(paper)
    assert (paper.arxiv_id, paper.date) == ("2605.01234", date)


@pytest.mark.parametrize(
    ("line", "doi"),
    [
        ("https://doi.org/10.1145/3581784.3607001", "10.1145/3581784.3607001"),
        ("https://doi.org/10.1145/nnnnnnn.nnnnnnn", None),
        ("https://doi.org/10.5281/zenodo.7654321", None),
        ("This extends doi:10.1000/earlier1 and arXiv:2401.01234v1", None),
    ],
)
def test_only_its_own_ids(load, line, doi):
    pages = paper_pages()
    pages[0].append(Text(60, 740, line, 7))
    paper = load(pdf(pages)).paper
    assert (paper.doi, paper.arxiv_id) == (doi, None)


def test_a_title_in_the_files_properties_must_be_on_the_page(load):
    assert load(pdf(paper_pages(), "/Info << /Title (Microsoft Word - final_v2.docx) >>")).paper.title == TITLE


ENCRYPTION = f"/Encrypt << /Filter /Standard /V 1 /R 2 /O <{'ab' * 32}> /U <{'cd' * 32}> /P -4 >> /ID [<01> <01>]"


@pytest.mark.parametrize(
    ("cause", "content"),
    {
        "scanned": lambda: pdf(
            [[Text(60, 770, "Downloaded on a Monday by a library for one of its many readers")]] * 2, picture=True
        ),
        "blank": lambda: pdf([[]]),
        "encrypted": lambda: pdf(paper_pages(), ENCRYPTION),
        "stops before its end": lambda: paper_pdf()[:5000],
        "damaged": lambda: b"%PDF-1.4\nnothing\n%%EOF",
        "fonts": lambda: pdf([[Text(60, 100, "!# $%& '( )* +, -. /0 12 34 56")]]),
        "not a PDF": lambda: b"Access denied",
        "limit": lambda: pdf([[]] * (limits.PDF_PAGES + 1)),
    }.items(),
)
def test_an_unreadable_pdf_gets_a_clear_message(load, cause, content):
    reading = load(content(), "paper.pdf")
    assert not reading.papers
    assert cause in reading.refusal.message
