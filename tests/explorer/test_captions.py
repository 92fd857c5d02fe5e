"""What a view says of itself is true of its rows."""

import re

from playwright.sync_api import expect

from tests.explorer.browsers import show
from tests.graph.network.snapshots import Draft, crowd, rivalry


def numbers(locator):
    return [int(each) for each in re.findall(r"\d+", locator.inner_text())]


def test_who_beats_whom_accounts_for_every_claim(visit, library):
    page = visit()
    for filters, state in [({}, ""), ({}, "&metric=memory"), ({"vs": "cublas"}, "&rival=software/cublas")]:
        show(page, f"view=beats{state}")
        contests = page.locator(".contest")
        further = sum(int(text[1:-5]) for text in contests.get_by_text(re.compile(r"^\+\d+ more$")).all_inner_texts())
        drawn = contests.locator(".figure").count() + further
        assert drawn + sum(numbers(page.locator(".footnote"))) == len(library.claims(**filters, all=True).claims), state


def test_a_rivals_title_promises_only_the_arrows_that_it_has(explore):
    page = explore()
    for rival, title in {
        "software/cublas": "cuBLAS: who beats it",
        "name/weft": "Weft: who beats it, and whom it beats",
        "software/triton": "Triton: no win for or against it was found",
    }.items():
        show(page, f"view=beats&rival={rival}")
        expect(page.locator("#stage h2")).to_have_text(title)


def test_the_map_explains_only_the_lines_that_it_has(explore):
    page = explore(state="node=hardware/h100")
    key = page.locator("#stage .heading p")
    expect(key).to_contain_text("Every line is a quote. A dashed line is only a mention.")
    show(page, "node=software/triton")
    expect(key).not_to_contain_text("dashed")
    show(page, "node=paper/weft")
    expect(key).not_to_contain_text("Every line is a quote")
    expect(key).to_contain_text("A line between two papers")


def test_the_map_counts_no_paper_that_is_hidden(explore):
    page = explore([*rivalry(), *crowd(3)])
    for node in ("software/cuda", "paper/weft"):
        show(page, f"node={node}&off=paper")
        expect(page.locator(".coverage")).to_contain_text(
            re.compile(r"\b0 of \d (other )?paper.* Hidden: papers \(6\)")
        )


def test_a_paper_that_ran_on_a_card_does_not_only_mention_it(explore):
    draft = Draft("both", "An H100 is costly. We ran on Hopper H100s.", title="Both").link("mentionsHardware", "H100")
    page = explore([draft.link("usesHardware", "H100s", "H100")], "node=hardware/h100")
    expect(page.locator("#panel h3")).to_have_text(["Ran on it1"])


def test_the_years_at_a_glance_are_not_said_of_undated_papers(explore):
    expect(explore().locator("#panel .kicker")).to_have_text(re.compile(r"\d{4}–\d{4}, and 1 without a date$"))


def test_a_set_menu_says_which_it_is_and_an_empty_column_is_left_out(visit):
    page = visit("view=claims&baseline=software/cublaslt")
    label = page.locator("#menu-baseline option:checked").get_attribute("label")
    assert label.startswith("Against: cuBLASLt")
    expect(page.locator("#sort-gpus")).to_be_visible()
    show(page, "view=claims&kind=cpu")
    expect(page.locator("#stage thead th")).to_have_text(
        ["Paper", "Year", "Figure", "Metric", "Against", "Card", "Whose", "Sentence"]
    )


def test_a_language_models_figure_says_so_in_the_table(explore):
    draft = Draft("asked", "It is 2x faster.").claim("2x", 2)
    draft.claims[0] = draft.claims[0].model_copy(update={"extractor": "llm:tiny"})
    expect(explore([draft], "view=claims").locator("tbody .provenance")).to_have_text("found by llm:tiny")


def test_the_list_of_papers_tells_its_order(explore):
    page = explore(state="view=papers")
    expect(page.locator("#stage .heading p")).to_have_text("The newest first, and then the 1 without a date.")
    show(page, "view=papers&words=survey")
    expect(page.locator("#stage .heading p")).to_have_text("Their sources give no dates.")
