"""The map, the search box and the panels, in Chromium."""

import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.graph.network.snapshots import Draft, crowd, entity, rivalry

CUDA, H100 = entity("CUDA").id, entity("H100").id


def label(page, key):
    return page.locator(f'.label[data-key="{key}"]')


def section(page, title):
    return page.locator("#panel section", has=page.locator("h3", has_text=title))


def visible_label_boxes(page):
    return page.locator(".label:not(.crowded)").evaluate_all(
        "all => all.map(each => each.getBoundingClientRect().toJSON())"
    )


def overlapping(boxes):
    return [
        (a, b)
        for a, b in combinations(boxes, 2)
        if a["left"] < b["right"] and b["left"] < a["right"] and a["top"] < b["bottom"] and b["top"] < a["bottom"]
    ]


def click_between(page, first, second, share=0.5):
    x, y = page.evaluate(
        """([first, second, share]) => {
            const [a, b] = [first, second].map((key) => network.canvasToDOM(network.getPosition(key)));
            const frame = document.querySelector("canvas").getBoundingClientRect();
            return [frame.x + a.x + share * (b.x - a.x), frame.y + a.y + share * (b.y - a.y)];
        }""",
        [first, second, share],
    )
    page.mouse.click(x, y)


@pytest.mark.parametrize(("width", "fewest"), [(1280, 45), (390, 16)])
def test_the_map_opens_labelled_with_no_overlap_and_says_what_it_leaves_out(explore, width, fewest):
    page = explore(crowd(120), width=width)
    boxes = visible_label_boxes(page)
    assert len(boxes) == page.evaluate("network.body.data.nodes.length") >= fewest
    assert overlapping(boxes) == []
    assert all(box["left"] >= 0 and box["right"] <= width for box in boxes)
    expect(page.locator(".coverage")).to_contain_text(re.compile(rf"Showing {len(boxes)} of 1\d\d things"))
    expect(page.locator(".legend a")).to_have_text(["Cards", "Techniques", "Software"])


def test_an_address_gives_one_picture_however_it_is_reached(explore):
    page = explore(crowd(120))
    page.locator(".label").nth(20).click()
    expect(page.locator("#stage h2")).to_contain_text("Around")
    reached = visible_label_boxes(page)
    page.reload()
    page.wait_for_selector("body[data-ready]")
    assert visible_label_boxes(page) == reached


def test_labels_give_way_when_zoomed_out(explore):
    page = explore(crowd(120))
    for _ in range(3):
        page.get_by_label("Zoom out").click()
    expect(page.locator(".label.crowded").first).to_be_attached()
    assert overlapping(visible_label_boxes(page)) == []


def test_hubs_and_kinds_can_be_hidden_and_more_can_be_shown(explore):
    page = explore(crowd(120))
    hub = page.locator(".hubs a").first
    hidden = label(page, hub.get_attribute("id").removeprefix("hide-"))
    expect(hidden).to_have_count(1)
    hub.click()
    expect(hidden).to_have_count(0)
    page.locator(".legend").get_by_text("Cards").click()
    expect(page.locator('.label[data-key^="hardware/"]')).to_have_count(0)
    shown = page.locator(".label").count()
    page.get_by_text("Show more").click()
    expect(page.locator(".label").nth(shown)).to_be_attached()


def test_search_knows_aliases_and_back_returns(explore):
    page = explore()
    page.keyboard.press("/")
    page.keyboard.type("rtx5090")
    page.keyboard.press("Enter")
    expect(page.locator("#panel h2")).to_have_text("NVIDIA GeForce RTX 5090")
    expect(page.locator("#panel .facts")).to_contain_text("32 GB")
    page.locator("input[type=search]").fill("quantisation")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("#panel h2")).to_have_text("Post-training quantization")
    page.go_back()
    expect(page.locator("#panel h2")).to_have_text("NVIDIA GeForce RTX 5090")
    page.keyboard.press("Escape")
    expect(page.locator("#panel")).to_contain_text("At a glance")


def test_words_that_name_nothing_are_looked_for_in_the_abstracts(explore):
    page = explore()
    page.locator("input[type=search]").fill("others report")
    page.keyboard.press("Enter")
    expect(page.locator("tbody .ticked > div > *")).to_have_text(["A survey", "Others report 7x over Triton."])
    expect(page.locator("tbody mark")).to_have_text(["Others", "report"])


def test_roles_stay_apart(explore):
    page = explore(state=f"node={H100}")
    expect(section(page, "Ran on it").locator(".entry > a")).to_have_text(["Weft: fused kernels"])
    expect(section(page, "Only mentions it").locator("blockquote > a")).to_have_text(["Others need an H100."])
    expect(page.locator("#panel")).to_contain_text("Figures are for: SXM")
    expect(page.locator("#panel .result")).to_have_text(["up to 2.5× speed · vs cuBLAS · on H100 · kernel"])
    expect(label(page, "paper/loom")).to_have_text("Loom only mentions it")
    page.evaluate("location.hash = 'node=name/weft'")
    expect(section(page, "Introduced it").locator(".entry > a")).to_have_text(["Weft: fused kernels"])
    expect(section(page, "Compared with it").locator(".entry > a")).to_have_text(["Loom"])


def test_marks_fall_on_their_quotes_past_emoji_and_latex(explore):
    page = explore(state="node=paper/loom")
    expect(page.locator(".abstract mark")).to_have_text(
        ["Loom", "PTQ", "CUDA", "RTX 5090", "1.4×", "Weft", "9x", "cuBLAS", "H100"]
    )
    page.locator(".roles").get_by_text("RTX 5090").click()
    expect(page.locator(".chosen")).to_contain_text(
        "On an RTX 5090 it is 1.4× faster than Weft on average. Abstract your correction"
    )
    page.locator(".roles").get_by_text("CUDA").click()
    expect(page.locator(".chosen")).to_contain_text("41% confidence")


def test_a_quote_from_the_full_text_has_its_page(explore):
    draft = Draft("long", body="Never quoted. We ran on an H100. The end.", page_starts=(0, 10), title="Long")
    page = explore([draft.link("usesHardware", "H100", field="body")], f"node={H100}")
    expect(page.locator("#panel blockquote")).to_have_text("We ran on an H100. p. 2")
    assert "Never quoted" not in page.content()


def test_a_line_is_one_click_from_its_sentence_and_a_mark_from_its_panel(explore):
    page = explore([Draft("one", "Intro. We ran on an H100.", title="One").link("usesHardware", "H100")])
    click_between(page, "paper/one", H100)
    expect(page.locator("#panel blockquote > a")).to_have_text("We ran on an H100.")
    click_between(page, "paper/one", H100, 1)
    expect(page.locator("#panel h2")).to_have_text("NVIDIA H100")


def test_a_neighbourhood_expands_from_the_keyboard(explore):
    page = explore(state=f"node={entity('RTX 5090').id}")
    expect(label(page, "paper/weft")).to_have_count(0)
    label(page, CUDA).focus()
    page.keyboard.press("Shift+Enter")
    expect(label(page, "paper/weft")).to_have_count(1)
    expect(label(page, CUDA)).to_be_focused()
    label(page, "paper/weft").press("Enter")
    expect(page.get_by_role("link", name="arXiv")).to_have_attribute("href", "https://arxiv.org/abs/2403.00001")


def test_a_neighbourhood_expands_and_folds_with_the_mouse(explore):
    page = explore(state=f"node={entity('RTX 5090').id}")
    for papers in (1, 0):
        label(page, CUDA).hover()
        label(page, CUDA).locator(".expand").click()
        expect(label(page, "paper/weft")).to_have_count(papers)


def test_a_trend_is_a_share_of_each_year_and_opens_its_papers(explore):
    drafts = [Draft(f"p{n}", "In CUDA.", date=str(2020 + n)).link("usesFramework", "CUDA") for n in range(4)]
    page = explore([*drafts, Draft("other", "Nothing.", date="2021")], f"node={CUDA}")
    heights = page.locator(".trend i").evaluate_all("all => all.map(bar => bar.style.height)")
    assert heights == ["100%", "50%", "100%", "100%"]
    page.get_by_label("2021: 1 of 2 papers").click()
    expect(page.locator("#panel .entry > a")).to_have_text(["p1"])


def test_a_hub_shows_counts_over_all_its_papers(explore):
    drafts = [
        Draft(f"p{n}", "CUDA on H100.").link("usesFramework", "CUDA").link("usesHardware", "H100") for n in range(40)
    ]
    page = explore([*drafts, *rivalry()], f"node={CUDA}")
    expect(label(page, H100)).to_have_text("H100 41 papers")
    expect(page.locator(".coverage")).to_contain_text("of 42 papers")


def test_a_paper_shows_its_roles_and_the_papers_most_like_it(explore):
    page = explore([*rivalry(), *crowd(5)], "node=paper/loom")
    expect(label(page, H100)).to_have_text("H100 only mentions")
    expect(label(page, "paper/weft")).to_have_text(re.compile(r"Weft +\w+ \+2"))
    page.evaluate("location.hash += '&pair=paper/loom|paper/weft'")
    expect(section(page, "In both").locator(".entry > a")).to_have_text(["CUDA", "Weft", "cuBLAS"])
