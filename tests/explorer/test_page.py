"""The page as a whole."""

import re

import pytest
from playwright.sync_api import expect

from kg.explorer import page as page_module
from kg.explorer import reading
from kg.explorer.passages import Passage
from kg.graph.network import Selection
from tests.explorer.browsers import show
from tests.graph.network.snapshots import MARKUP, awkward, page_of, snapshot

VIEWS = ["map", "claims", "beats", "heat", "papers", "compare"]


def test_text_from_papers_stays_text(explore):
    page = explore(awkward(), "node=paper/markup")
    expect(page.locator("#panel h2")).to_have_text(MARKUP)
    assert page.locator("a:not([href^='#'])").evaluate_all("all => all.map(link => link.href)") == [
        "https://example.org/code"
    ]
    page.locator(".label", has_text="<b>Old</b>").hover()
    expect(page.locator(".tip strong")).to_have_text("<b>Old</b>")
    page.locator("input[type=search]").fill("onerror")
    expect(page.get_by_role("option").first).to_contain_text(MARKUP)
    for view in VIEWS:
        show(page, f"view={view}&node=name/<b>old</b>")
        expect(page.locator("#panel h2")).to_have_text("<b>Old</b>")
        assert page.locator("img").count() == 0
    assert page.evaluate("window.ran") is None


def test_a_stale_or_mistyped_address_still_shows_a_page(explore):
    page = explore(state="node=paper/removed")
    expect(page.locator("#panel")).to_contain_text("Not in this page")
    for view in [*VIEWS, "nowhere"]:
        show(
            page,
            f"view={view}&node=paper/weft&pair=paper/weft|paper/loom&open=x&hide=x&size=x&sort=x&rival=x&rows=x&columns=x&at=x&vendor=x&and=x&papers=x|weft&gpus=x&kind=x&whose=x&added=x",
        )
        expect(page.locator("#stage h2")).to_be_visible()


def test_the_theme_follows_the_system_until_it_is_switched(explore):
    page = explore()
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 23, 27)")
    page.get_by_label("Switch between light and dark").click()
    page.get_by_role("link", name="Heat map").click()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    page.emulate_media(color_scheme="light")


def test_a_large_library_is_compressed_and_shows_a_stated_subset(open_file, library, tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "MAX_PAPERS", 2)
    monkeypatch.setattr(page_module, "_PLAIN_CHARACTERS", 100)
    page = open_file(library.export(tmp_path / "page.html")[0], "view=papers")
    expect(page.locator("#library")).to_have_attribute("type", "application/gzip")
    expect(page.locator("#subset")).to_contain_text("only the newest 2 of 7 papers")
    expect(page.locator("tbody .ticked a")).to_contain_text(["File", "Emery"])


def test_a_selection_is_stated_and_takes_no_baseline_from_a_number(explore):
    page = explore(selection=Selection(since="2025", kinds=["hardware"], projection="beats"))
    expect(page.locator("#subset")).to_have_text(re.compile("papers?: since 2025; only hardware.$"))
    expect(page.locator(".rivals .pill")).to_have_text(["Weft"])
    expect(page.get_by_role("region", name="cuBLAS")).to_contain_text("9× loss")


def test_an_empty_library_says_how_to_begin(explore):
    expect(explore([]).locator("#stage")).to_contain_text("kg add FILE")


def test_the_query_link_appears_only_when_served():
    assert ">SPARQL<" not in page_of(snapshot())
    assert 'href="/query?a&amp;b">SPARQL<' in page_of(snapshot(), query_url="/query?a&b")


@pytest.mark.parametrize(
    ("source", "quote", "shown"),
    [
        ("It costs $5 for {all} of it", "$5 for {all}", "$5 for {all}"),
        (r"{\bf PSA} gains 70\% here", r"70\%", "70%"),
        (r"🚀 $\alpha$ 🚀 at 2$\times$ speed", r"2$\times$", "2×"),
        ("🚀🚀 on 𝔁 and H100", "𝔁 and H100", "𝔁 and H100"),
    ],
)
def test_offsets_are_those_of_javascript(source, quote, shown):
    passage = Passage(source)
    start, end = passage.locate(source.index(quote), source.index(quote) + len(quote))
    assert passage.text.encode("utf-16-le")[2 * start : 2 * end].decode("utf-16-le") == shown
