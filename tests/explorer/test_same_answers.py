"""The page gives the answers of the commands: `kg claims`, `kg show`, `kg compare` and `kg new`."""

import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.answers.workshop import ANVIL, BELLOWS, CHISEL
from tests.explorer.browsers import show
from tests.explorer.whole_papers import EMERY, FILE

OPTIONS = {
    **dict.fromkeys(["baseline", "kind"], "vs"),
    **dict.fromkeys(["vendor", "architecture", "card"], "on"),
    **dict.fromkeys(["technique", "using"], "using"),
    **{name: name for name in ("gpus", "workload", "metric", "scope", "outcome")},
}
"""For each menu, the option of `kg claims`."""


def rows_on_page(page):
    return sorted(
        map(
            tuple,
            page.locator("#stage tbody tr:has(.figure)").evaluate_all(
                """(rows) => rows.map((row) => {
                    const figure = row.querySelector(".figure").cloneNode(true);
                    figure.querySelectorAll(".outcome").forEach((tag) => tag.remove());
                    return [row.querySelector(".tick").value, figure.textContent.trim()];
                })"""
            ),
        )
    )


def rows_of(*lists):
    return sorted((row.paper, row.figure) for rows in lists for row in rows)


def choices(page, menu):
    """Each value of a menu, with the number of rows that it promises."""
    options = page.locator(f"#menu-{menu} option").evaluate_all("all => all.map((each) => [each.value, each.text])")
    return {value: int(re.search(r"(\d+)\)$", text)[1]) for value, text in options[1:]}


@pytest.mark.parametrize("extent", [{}, {"absolute": True, "all": True}], ids=["headlines", "everything"])
def test_every_choice_of_every_menu_gives_the_rows_of_kg_claims(visit, library, extent):
    start = "&".join(["view=claims", *(f"{key}=yes" for key in extent)])
    page = visit(start)
    assert rows_on_page(page) == rows_of(library.claims(**extent).claims)
    offered = {menu: choices(page, menu) for menu in OPTIONS}
    assert {"software/cublas", "software/cublaslt", "NVIDIA", "architecture/ampere"} <= offered["baseline"].keys()
    assert {"cpu", "gpu", "hardware", "precision", "named"} <= offered["kind"].keys()
    assert list(offered["gpus"]) == ["2", "2+", "8", "8+"]
    assert all(offered.values())
    for menu, values in offered.items():
        for place, (value, promised) in enumerate(values.items()):
            answer = library.claims(**{OPTIONS[menu]: value}, **extent)
            rows = rows_of(answer.claims, answer.card_not_found)
            assert len(rows) == promised, (menu, value)
            if not extent or place == 0:  # Drawing is slow, so each choice is drawn in one extent.
                show(page, f"{start}&{menu}={value.replace('+', '%2B')}")
                assert rows_on_page(page) == rows, (menu, value)


def test_filters_combine_as_in_kg_claims(visit, library):
    page = visit("view=claims&baseline=software/cublas&architecture=architecture/hopper&metric=speed")
    answer = library.claims(vs="cublas", on="hopper", metric="speed")
    assert rows_on_page(page) == rows_of(answer.claims, answer.card_not_found)
    assert (EMERY, "3.5×") in rows_on_page(page)  # Its rival is only words, and its card is only the paper's.
    expect(page.locator("#stage .heading p")).to_contain_text(f"For {len(answer.card_not_found)} of these no card")
    expect(page.locator("#stage tbody tr").nth(len(answer.claims))).to_contain_text("no card was found for the figure")
    page.get_by_label("Card found").check()
    expect(page.locator("#stage tbody tr")).to_have_count(len(answer.claims))
    assert rows_on_page(page) == rows_of(answer.claims)


def test_figures_are_filtered_by_whose_they_are(visit, library):
    page, every = visit("view=claims"), library.claims(all=True).claims
    for whose in ("own", "other"):
        show(page, f"view=claims&all=yes&whose={whose}")
        assert rows_on_page(page) == rows_of(row for row in every if row.whose == whose) != []


def test_the_rest_of_a_full_text_comes_on_request(visit, library):
    page = visit("view=claims")
    more, listed = library.claims().more, len(library.claims().claims)
    expect(page.locator("#stage h2")).to_contain_text(f"{listed} of {listed + more} claims")
    expect(page.locator(".footnote")).to_have_text(f"Not shown: {more} more figures from full texts. Show them")
    page.get_by_label(f"More from full texts ({more})").check()
    cells = page.locator("tbody tr", has=page.locator(".figure", has_text="3.1×")).locator("td")
    expect(cells).to_have_text(
        ["Emery", "2025", "3.1×", "speed", "cuBLASLta named system", "H100", "8", "BERT", "own", re.compile("^One")]
    )
    expect(cells.locator("cite")).to_have_text(["4.2 Results · p. 3", *["4.1 Set-up · p. 2"] * 3])


def test_the_metric_goes_along_between_views(visit):
    page = visit("view=beats&rival=software/cublas&metric=memory")
    page.get_by_text("Open as a table").click()
    expect(page.locator("#stage .figure")).to_have_text(["30%"])
    for tab in ("Map", "Who beats whom"):
        page.locator("#tabs").get_by_role("link", name=tab, exact=True).click()
    expect(page.get_by_label("Metric")).to_have_value("memory")
    page.locator("#search").fill("cublas")
    page.keyboard.press("Enter")
    page.get_by_text("1 memory claim against it").click()
    expect(page.locator("#stage .figure")).to_have_text(["30%"])
    page.get_by_text("Clear filters").click()
    expect(page.get_by_label("Metric")).to_have_value("")


def test_a_panels_buttons_count_the_rows_that_they_lead_to(visit):
    page = visit("view=claims")
    buttons = page.locator("#panel .actions a", has_text=re.compile(r"^\d+ claim"))
    for node in ("software/cublas", "hardware/h100", "architecture/hopper", "technique/kernel-fusion"):
        show(page, f"view=claims&node={node}")
        targets = buttons.evaluate_all("all => all.map((each) => [parseInt(each.text), each.hash.slice(1)])")
        assert targets, node
        for count, state in targets:
            show(page, state)
            assert len(rows_on_page(page)) == count, state


def test_a_name_covers_the_same_papers_in_a_panel_and_in_search(visit):
    page = visit("view=papers")
    for node, papers in {"software/cublas": 5, "architecture/hopper": 5, "technique/quantization": 2}.items():
        show(page, f"view=papers&node={node}")
        expect(page.locator("#panel .kicker")).to_contain_text(f"{papers} papers")
        assert len(set(page.locator("#panel .entry > a").all_inner_texts())) == papers
        page.locator("#search").fill(node.partition("/")[2])
        expect(page.locator("#hit-0")).to_contain_text(f"{papers} papers")


def test_a_family_rolls_up_in_the_heat_map_and_the_list_of_papers(visit, library):
    page = visit("view=papers&baseline=software/cublas")
    expect(page.locator("#stage tbody tr")).to_have_count(5)
    show(page, "view=heat&rows=software")
    expect(page.get_by_label("cuBLAS on Hopper: 3 of")).to_be_visible()  # All three name only cuBLASLt.


def test_a_comparison_has_what_kg_compare_has(visit, library):
    page = visit()
    for ids in [*combinations([BELLOWS, EMERY, FILE], 2), (ANVIL, BELLOWS, CHISEL, EMERY, FILE)]:
        answer = library.compare(*ids)
        show(page, f"view=compare&papers={'|'.join(ids)}")
        expect(page.locator(".comparison thead a")).to_have_text([side.name for side in answer.sides])
        for column, side in enumerate(answer.sides, 2):
            cells = page.locator(f".comparison tbody:first-of-type td:nth-child({column})")
            said = [each.text for each in side.statements if each.relation != "introduces"]
            assert sorted(cells.locator(".chip").all_text_contents()) == sorted(said)
            assert cells.locator(".figure b").count() == len(side.figures)
            expect(cells.locator(".figure")).to_contain_text([row.figure for row in side.figures])
        lines = page.locator(".in-common").all_text_contents()
        shared = [name for line in lines for name in line.removeprefix("In common: ").split(", ")]
        assert sorted(shared) == sorted(each.name for each in answer.in_common) != []
        duels = page.locator("tbody", has_text="Head to head").locator(".figure b")
        assert sorted(duels.all_text_contents()) == sorted(each.figure.figure for each in answer.head_to_head)
        rivals = page.locator("tbody", has_text="Against the same rival").locator("th[scope=row]")
        assert rivals.count() == len(answer.same_rival)
        for each in answer.same_rival:
            row = rivals.filter(has_text=f"{each.rival}, in {each.metric}").locator("..")
            assert row.locator("small").all_text_contents() == [f"Not comparable: {'; '.join(each.differences)}."]
            expect(row.locator(".figure")).to_have_text([re.compile(figure.figure) for figure in each.figures.values()])
        shown = len(set(page.locator(".comparison a:has(.figure)").evaluate_all("all => all.map((each) => each.href)")))
        left = sum(side.all_figures for side in answer.sides) - shown
        footnotes = [f"Not shown: {left} more figures from full texts."] if left else []
        expect(page.locator(".footnote")).to_have_text(footnotes)


def test_what_is_new_is_ranked_as_in_kg_new(visit, library):
    answer = library.new()
    page = visit("view=new")
    expect(page.locator("#stage h2")).to_have_text(answer.title)
    expect(page.locator(".news .ticked a")).to_have_text([row.title for row in answer.ranked])
    reasons = [each.reason for row in answer.ranked for each in (row, *row.other_reasons)]
    expect(page.locator(".reason a")).to_have_text(reasons)
    assert "follow" in reasons[0]
    expect(page.locator(".news .entry").first.locator("blockquote > a")).to_have_text(answer.ranked[0].sentence)
    cards = page.locator(".firsts section", has_text="Cards seen").locator(".chip")
    assert sorted(card.get_attribute("title") for card in cards.all()) == sorted(row.name for row in answer.cards)
    page.get_by_text("All in a table").click()
    expect(page.locator("#stage tbody tr")).to_have_count(len(answer.papers))
