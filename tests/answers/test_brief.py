"""`kg brief`."""

import csv
import io
import re

import pytest
from markdown_it import MarkdownIt

from kg.cli.layout.brief import markdown
from tests.answers import workshop
from tests.answers.workshop import ANVIL, BELLOWS, CHISEL, DRILL, Draft


def beating(number, rival, card, value, **fields):
    return (
        Draft(f"2601.{number:05}", f"Kernels of the {number}th Kind", "2026-01")
        .says(f"Kind {number} is {value}x faster than {rival} on an {card}.", comparesWith=rival, usesHardware=card)
        .claim(f"{value}x", value, vs=rival, on=card, **fields)
    )


def figures(rows):
    return [(row.figure, *row.baseline, *row.card) for row in rows]


def test_a_brief_on_hardware_has_each_part(library):
    answer = library.brief("nvidia")
    assert answer.papers == 5 and answer.years == "2023–2025"
    assert figures(answer.figures) == [
        ("1.5×", "Anvil", "H100"),
        ("3×", "Bellows", "B200"),
        ("up to 2×", "cuBLAS", "A100"),
        ("2.5×", "A100", "RTX 5090"),
    ]
    assert [row.figure for row in answer.losses] == ["90% of cuBLAS"]  # Not the loss on an AMD card.
    assert (answer.features[0].name, answer.features[0].papers) == ("Tensor cores", 2)
    assert [row.name for row in answer.bottlenecks] == ["Memory bandwidth limit", "Memory capacity limit"]


def test_hardware_gets_only_figures_measured_on_it_and_features_that_it_has(library):
    blackwell = library.brief("blackwell")
    assert figures(blackwell.figures) == [("3×", "Bellows", "B200"), ("2.5×", "A100", "RTX 5090")]
    assert blackwell.losses == []
    assert library.brief("amd").features == []  # Its one paper uses NVFP4, on the other card.


def test_a_rival_a_framework_and_a_technique(library):
    rival = library.brief("cublas")
    assert [row.paper for row in (*rival.figures, *rival.losses)] == [ANVIL, BELLOWS, DRILL]
    assert all(row.baseline[0].startswith("cuBLAS") for row in (*rival.figures, *rival.losses))
    assert [run.paper for run in library.brief("triton").runs] == [CHISEL, BELLOWS]
    assert {row.paper for row in library.brief("speculative decoding").losses} == {CHISEL, DRILL}
    assert BELLOWS in [run.paper for run in library.brief("bellows").runs]


def test_size_decides_only_against_the_same_rival_on_the_same_card(tmp_path):
    library = workshop.add(
        tmp_path,
        beating(1, "cuBLAS", "H100", 1.4),
        beating(2, "cuBLAS", "H100", 2.1),
        beating(3, "cuBLAS", "H200", 1.2),
        beating(4, "NumPy", "H100", 500),
        beating(5, "cuDNN", "H100", 3),
    )
    assert figures(library.brief("hopper").figures) == [
        ("2.1×", "cuBLAS", "H100"),
        ("1.2×", "cuBLAS", "H200"),
        ("3×", "cuDNN", "H100"),
        ("500×", "NumPy", "H100"),
    ]
    assert library.brief("hopper", limit=1).figures[0].baseline == ["cuBLAS"]


def test_a_best_case_a_marginal_gain_and_a_borrowed_card_give_way(tmp_path):
    borrowed = Draft("2601.00009", "Borrowed", "2026-02").says("We have an H100.", usesHardware="H100")
    borrowed.says("It is 4x faster than MAGMA.", comparesWith="MAGMA").claim("4x", 4, vs="MAGMA", on="H100")
    library = workshop.add(
        tmp_path,
        beating(1, "cuDNN", "H100", 1.02),
        beating(2, "cuBLAS", "H100", 82, bound="up_to"),
        beating(3, "cuBLAS", "H100", 1.2, bound="average"),
        borrowed,
    )
    assert [row.figure for row in library.brief("h100", limit=1).figures] == ["on average 1.2×"]
    assert [row.figure for row in library.brief("h100", limit=2).figures] == ["on average 1.2×", "4×"]
    assert "1.02×" not in [row.figure for row in library.brief("h100", limit=3).figures]
    assert "; card: “We have an H100.” [" in "".join(markdown(library.brief("magma")))


def test_a_brief_on_a_kind_of_rival(tmp_path):
    draft = Draft("1", "Fast").says("It is 9x faster than a Xeon on an H100.", usesHardware="H100")
    library = workshop.add(tmp_path, draft.claim("9x", 9, rival=("a Xeon", "cpu"), on="H100"))
    for name in ("cpu", "xeon"):
        answer = library.brief(name)
        assert ([row.figure for row in answer.figures], answer.runs[0].cards[0].name) == (["9×"], "H100")


def test_filters_narrow_it(library):
    assert [row.paper for row in library.brief("nvidia", vs="cublas", metric="memory").figures] == [BELLOWS]
    assert {each.paper for each in library.brief("nvidia", since="2025").references} == {CHISEL, DRILL}
    assert library.brief("nvidia", using="fp4").papers == 1
    assert library.brief("amd,hopper").papers == 3


def test_every_statement_is_a_quote_with_a_numbered_reference(kg, library):
    page = kg("brief", "--on", "nvidia").out
    references = dict(re.findall(r"^(\d+)\. \[.*\]\(https://(?:arxiv.org/abs|doi.org)/(.*?)\)", page, re.M))
    items = [re.fullmatch(r"- .*“(.*)” \[(\d+)\]", line) for line in page.splitlines() if line.startswith("- ")]
    assert len(items) > 10 and list(references) == ["1", "2", "3", "4", "5"]
    for item in items:
        assert item[1] in library.paper(references[item[2]]).paper.abstract


def test_it_stays_one_page_however_many_papers(kg, tmp_path):
    drafts = [beating(number, f"Rival{number}", "H100", 2 + number) for number in range(60)]
    where = ("--library", workshop.add(tmp_path, *drafts).path)
    page = kg("brief", "--on", "nvidia", *where).out
    assert len(page.splitlines()) < 60 and "Who ran what (3 of 60)" in page
    assert len(re.findall(r"^\d+\. ", kg("brief", "--on", "nvidia", "--limit", "0", *where).out, re.M)) == 60


def test_papers_text_stays_text(kg, tmp_path):
    words = "=1+1 <img src=x> ![a](http://b) **c** ~~d~~ `e` &amp; \x1b[2J"
    draft = Draft("1", words).says(f"{words} runs on an H100.", usesHardware="H100")
    draft.fields |= {"url": "https://example.org/a) <b>", "authors": ["<i>Ann</i>"]}
    where = ("--on", "h100", "--library", workshop.add(tmp_path, draft).path)
    page = kg("brief", *where).out
    html = MarkdownIt().enable("strikethrough").render(page)
    assert "\x1b" not in page and set(re.findall(r"<(\w+)", html)) == {
        *["h1", "h2", "p", "ul", "ol", "li", "strong", "em", "a"]
    }
    assert re.findall(r'href="(.*?)"', html) == ["https://example.org/a%29%20%3Cb%3E"] and "<strong>c" not in html
    cells = [cell for row in csv.reader(io.StringIO(kg("brief", *where, "--format", "csv").out)) for cell in row]
    assert any(cell.startswith("'=1+1") for cell in cells) and not any(cell.startswith("=") for cell in cells)


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["--on", "blackwel"], 1, "Did you mean Blackwell"),
        (["--on", "cpu"], 0, "No figure against a CPU was found"),
        (["--on", "h200"], 0, "was found in no paper"),
        (["--on", "h100", "--since", "2030"], 0, "none passes the filters"),
        (["--on", ""], 2, "empty"),
    ],
)
def test_an_empty_brief_says_why(kg, arguments, status, message):
    ran = kg("brief", *arguments)
    assert ran.status == status and message in ran.out + ran.err


def test_a_brief_on_one_card_does_not_rank_it_against_itself(library):
    assert library.brief("b200").cards == [] != library.brief("blackwell").cards


def test_a_brief_counts_only_the_figures_that_a_larger_limit_would_list(tmp_path):
    drafts = [
        Draft(name, name)
        .says(f"It is {value}x faster than cuBLAS on an H100.", comparesWith="cuBLAS", usesHardware="H100")
        .claim(f"{value}x", value, vs="cuBLAS", on="H100")
        for name, value in (("adze", 2), ("froe", 3))
    ]
    answer = workshop.add(tmp_path, *drafts).brief("h100", limit=0)
    assert [row.figure for row in answer.figures] == ["3×"] and answer.total("figures") == 1
