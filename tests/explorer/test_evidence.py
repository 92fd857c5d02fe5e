"""From a link or a figure to its sentence and its place, and what search takes."""

import pytest
from playwright.sync_api import expect

from tests.explorer.browsers import show
from tests.explorer.whole_papers import EMERY

PDF = "emery_final (2).pdf"

ONE_CLICK = [
    ("view=claims", ".figure:has-text('2.2×')", "It is 2.2x faster than Bellows.", "Abstract · p. 1"),
    ("view=beats", ".figure:has-text('3.1×')", "One shape is 3.1x faster than cuBLASLt.", "4.2 Results · p. 3"),
    ("view=papers", ".chip:has-text('CUDA 12.4')", "We use CUDA 12.4.", "4.1 Set-up · p. 2"),
    (f"node=paper/{EMERY}", ".chip:has-text('8× H100')", "We run on an H100.", "4.1 Set-up · p. 2"),
    (f"view=compare&papers={EMERY}", ".chip:has-text('BERT')", "The model is BERT.", "4.1 Set-up · p. 2"),
    ("node=workload/bert", "#panel blockquote > a", "The model is BERT.", "4.1 Set-up · p. 2"),
]


@pytest.mark.parametrize("width", [1280, 390])
def test_one_click_shows_the_sentence_with_its_file_section_and_page(visit, width):
    page = visit("view=claims", width=width)
    quote = page.locator(".chosen > blockquote").first
    for state, link, sentence, place in ONE_CLICK:
        show(page, state)
        page.locator(link).first.click()
        expect(quote.locator("> a")).to_have_text(sentence)
        expect(quote.locator("cite")).to_have_text(f"{PDF} · {place}")
        expect(quote).to_be_in_viewport(ratio=1)


def test_a_line_of_the_map_has_its_place_and_a_count_its_own_sentence(visit):
    page = visit(f"pair=paper/{EMERY}|hardware/h100")
    quotes = page.locator("#panel section").first.locator("blockquote")
    expect(quotes).to_contain_text([f"We run on an H100. {PDF} · 4.1 Set-up · p. 2", "Each node has 8 of them."])


def test_a_papers_panel_opens_with_its_set_up_and_headline_results(visit):
    page = visit(f"node=paper/{EMERY}")
    expect(page.locator("#panel h3")).to_have_text(
        ["Set-up", "Headline results1", "Other links", "Abstract", "Cited by1"]
    )
    expect(page.locator("#panel .roles").first.locator(".chip")).to_contain_text(["8× H100", "CUDA 12.4", "BERT"])
    expect(page.locator("#panel .result")).to_have_text(["2.2× speed · vs Bellows"])
    expect(page.locator("#panel .result")).to_be_in_viewport()
    page.get_by_text("Show 9 more figures").click()
    expect(page.locator("#panel .figure")).to_have_count(10)


def test_a_citation_has_its_entry_in_the_references(visit):
    page = visit(f"node=paper/{EMERY}")
    page.locator("#panel section", has_text="Cited by").get_by_role("link").click()
    cites = page.locator("#panel section", has_text="Cites, of these papers")
    expect(cites.locator("blockquote")).to_have_text(f"A. Stone. Emery. arXiv:{EMERY}, 2025.")


def test_a_cards_panel_names_the_card_in_its_figures(visit):
    page = visit("node=hardware/h100")
    lines = page.locator("#panel .entry", has_text="Emery").locator(".result")
    expect(lines.first).to_have_text("3.1× speed · vs cuBLASLt · on 8× H100 · for BERT")


TYPED = {
    "NVIDIA H100": ["H100 GPU", "h100 gpus", "NVIDIA H100 80GB SXM5", "the H100"],
    "Hopper": ["Hopper GPUs", "nvidia hopper architecture"],
    "Emery: Grinding Attention Down": [
        *["zoe garnet", "Garnet-Ångström, Zoë", "Stone"],
        *["emery_final (2).pdf", "emery final", r"C:\Papers\emery_final (2).pdf", "file:///a/emery_final%20(2).pdf"],
        *[EMERY, f"{EMERY}v2", f"arXiv:{EMERY}v3", f"https://arxiv.org/abs/{EMERY}", f"arxiv.org/pdf/{EMERY}v1.pdf"],
        *[f"https://arxiv.org/html/{EMERY}v1#S4", f"https://doi.org/10.48550/arXiv.{EMERY}"],
    ],
    "=SUM(A1) and *Other* [Studies]": ["https://doi.org/10.1234/STUDY", "doi:10.1234/study"],
}
FIRST_HITS = """(search, texts) => texts.map((text) => {
    search.value = text;
    search.dispatchEvent(new Event("input"));
    return document.getElementById("hit-0").href;
})"""


def test_search_takes_what_people_type(visit):
    page = visit("view=papers")
    for title, texts in TYPED.items():
        show(page, "view=papers")
        first_hits = page.locator("#search").evaluate(FIRST_HITS, texts)
        page.locator("#search").fill(texts[0])
        page.keyboard.press("Enter")
        expect(page.locator("#panel h2")).to_contain_text(title)
        assert dict(zip(texts, first_hits, strict=True)) == dict.fromkeys(texts, page.url)


def test_an_author_of_several_papers_and_a_vendor_lead_to_a_list(visit):
    page = visit()
    for typed, titles in [("flint", ["File", "Emery"]), ("AMD GPUs", ["Chisel"])]:
        page.locator("#search").fill(typed)
        page.keyboard.press("Enter")
        expect(page.locator("tbody .ticked a")).to_contain_text(titles)
        expect(page.locator("#stage tbody tr")).to_have_count(len(titles))


def test_an_id_that_only_starts_alike_finds_nothing(visit):
    page = visit()
    page.locator("#search").fill(f"https://arxiv.org/abs/{EMERY}7")
    expect(page.locator("#hits")).to_contain_text("Nothing here has that name.")
