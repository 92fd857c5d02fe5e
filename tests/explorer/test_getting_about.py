"""Back, the keys and a phone's width, in Chromium and in Firefox."""

import pytest
from playwright.sync_api import expect

from tests.answers.workshop import ANVIL, BELLOWS
from tests.explorer.browsers import in_both_browsers, in_chromium, show, too_wide
from tests.explorer.whole_papers import EMERY, FILE
from tests.graph.network.snapshots import Draft, awkward, crowd, rivalry

DARK = "rgb(20, 23, 27)"


def top_of(locator):
    return locator.bounding_box()["y"]


def back(page):
    page.evaluate("new Promise((shown) => { onhashchange = () => shown(); history.back(); })")


@in_both_browsers
@pytest.mark.parametrize("width", [1280, 390])
def test_back_returns_to_the_same_place_in_a_list(explore, width):
    page = explore(crowd(80), "view=papers", width=width)
    page.get_by_text("Show more").click()
    link = page.locator("#stage tbody .ticked a").nth(65)
    link.evaluate("link => link.scrollIntoView({ block: 'center' })")
    top = top_of(link)
    link.click()
    expect(page.locator("#panel h2")).to_have_text(link.inner_text())
    assert top_of(link) == pytest.approx(top, abs=12)  # The panel narrows the list, and the row stays.
    for state in ("view=heat", "view=papers&year=2012"):
        show(page, state)
        assert page.evaluate("scrollY + document.querySelector('.view').scrollTop") == 0
    for _ in range(3):
        back(page)
    assert top_of(link) == pytest.approx(top, abs=2)
    page.reload()
    page.wait_for_selector("body[data-ready]")
    assert top_of(link) == pytest.approx(top, abs=2)


@in_chromium
def test_back_returns_to_the_same_place_in_a_panel(explore):
    drafts = [Draft(f"p{number}", "We use CUDA.").link("usesFramework", "CUDA") for number in range(40)]
    page = explore(drafts, "view=heat&node=software/cuda")
    page.locator("#panel .more").first.click()
    link = page.locator("#panel .entry > a").nth(20)
    link.scroll_into_view_if_needed()
    top = top_of(link)
    assert page.locator("#panel").evaluate("panel => panel.scrollTop") > 0
    link.click()
    expect(page.locator("#panel .kicker")).to_contain_text("Paper")
    back(page)
    assert top_of(link) == pytest.approx(top, abs=2)


@in_both_browsers
def test_back_keeps_the_theme_and_the_ticks(visit):
    page = visit("view=claims")
    show(page, "view=papers")
    page.get_by_label("Switch between light and dark").click()
    page.get_by_label("Compare Emery").check()
    back(page)
    expect(page.locator("body")).to_have_css("background-color", DARK)
    expect(page.get_by_label("Compare Emery")).to_be_checked()
    page.get_by_label("Compare Anvil").check()
    page.locator("#tray").get_by_text("Compare").click()
    page.reload()
    expect(page.locator(".comparison thead a")).to_have_text(["Emery", "Anvil"])
    expect(page.locator("body")).to_have_css("background-color", DARK)
    page.get_by_label("Compare Emery").click()
    expect(page.locator(".comparison thead a")).to_have_text(["Anvil"])


@in_both_browsers
def test_the_results_and_the_panel_are_a_key_away(visit):
    page = visit()
    titles, panel, press = page.locator("#stage tbody .ticked a"), page.locator("#panel"), page.keyboard.press
    press("d")
    expect(panel).to_be_focused()
    press("/")
    page.keyboard.type("faster than")
    press("Enter")
    expect(titles.first).to_be_focused()
    for key in "jjk":
        press(key)
    expect(titles.nth(1)).to_be_focused()
    press("Enter")
    expect(panel).to_be_focused()
    press("v")
    expect(titles.nth(1)).to_be_focused()
    press("d")
    press("Tab")
    expect(panel.get_by_label("Close")).to_be_focused()
    press("Escape")
    expect(panel).to_be_hidden()
    expect(titles.nth(1)).to_be_focused()
    press("/")
    page.keyboard.type("h100")
    press("Enter")
    expect(panel).to_be_focused()


@in_chromium
def test_the_first_tab_offers_the_shortcuts(visit):
    page = visit("view=papers")
    page.keyboard.press("Tab")
    expect(page.get_by_text("Go to the view")).to_be_in_viewport()
    page.keyboard.press("Enter")
    expect(page.locator("#stage tbody .ticked a").first).to_be_focused()


@in_both_browsers
def test_every_view_is_drawn_and_nothing_scrolls_sideways(visit):
    assert_nothing_too_wide(visit(width=390))


@in_chromium
def test_nor_does_anything_in_a_narrow_window(visit):
    assert_nothing_too_wide(visit(width=900))


def assert_nothing_too_wide(page):
    for state in [
        *["", "node=hardware/h100", "node=hardware/h100&and=technique/kernel-fusion", f"node=paper/{EMERY}&at=figure1"],
        *["view=claims&all=yes&absolute=yes", "view=claims&sort=figure&node=software/cublas", "view=beats"],
        *["view=beats&rival=software/cublas", "view=heat", "view=heat&columns=card", "view=papers", "view=new"],
        *["view=compare", f"view=compare&papers={ANVIL}|{BELLOWS}|{EMERY}|{FILE}"],
    ]:
        show(page, state)
        expect(page.locator("#stage h2")).to_be_visible()
        assert too_wide(page) == [], state


@in_chromium
def test_an_arrows_words_stay_between_its_ends_and_a_rivals_name_is_whole(explore):
    draft = Draft("many", "It is on average 2.3x faster on an A100.")
    for _ in range(17):
        draft.claim("2.3x", 2.3, ["FlashAttention-2"], ["A100"], bound="average", scope="end-to-end")
    cut = "all => all.filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.textContent)"
    for width in (1280, 390):
        page = explore([draft, *rivalry()], "view=beats", width=width)
        expect(page.locator(".diagram .arrow", has_text="+16")).to_be_visible()
        assert page.locator(".diagram .arrow, .diagram .rivals .clip").evaluate_all(cut) == [], width


@in_chromium
def test_on_a_phone_everything_is_within_reach(explore):
    untitled = Draft("untitled", "We present Awl, which " + "goes on and on, " * 20 + "and ends.", date="2026")
    page = explore([*rivalry(), *awkward(), *crowd(60), untitled.link("introduces", "Awl")], width=390)
    for state in ("view=heat&columns=card&all=yes", "view=papers&node=paper/markup", "view=beats", ""):
        show(page, state)
        assert too_wide(page) == [], state
    expect(page.get_by_label("Zoom in")).to_be_visible()
    expect(page.get_by_text("Save image")).to_be_visible()
    page.locator("#search").fill("onerror")
    assert too_wide(page) == []
    page.keyboard.press("Escape")
    show(page, "view=claims&node=paper/weft")
    page.get_by_role("button", name="Filters").click()
    expect(page.get_by_label("Kind of rival")).to_be_visible()
    page.evaluate("scrollTo(0, 1e6); document.getElementById('panel').scrollTo(0, 1e6)")
    last, sheet = page.locator("#stage tbody tr").last.bounding_box(), page.locator("#panel").bounding_box()
    assert last["y"] + last["height"] <= sheet["y"] + 1
    expect(page.get_by_label("Close")).to_be_in_viewport()
