"""Tables and pictures that leave the page, in Chromium and in Firefox."""

import base64
import csv
import io

import pytest
from lxml import html
from playwright.sync_api import expect

from kg import Selection
from kg.own_files import is_saved_answer
from tests.explorer.browsers import in_both_browsers, in_chromium, pasted, show
from tests.explorer.whole_papers import EMERY, FILE
from tests.graph.network.snapshots import FORMULA, MARKUP, Draft, awkward, crowd, rivalry


def copied_cells(page):
    """The cells of the clipboard's TSV, which must be those of its HTML."""
    page.get_by_text("Copy table").click()
    expect(page.locator("#toast")).to_contain_text("Copied")
    clipboard = pasted(page)
    rows = list(csv.reader(io.StringIO(clipboard["text/plain"]), delimiter="\t"))
    table = html.fromstring(clipboard["text/html"])
    assert [[" ".join(cell.text_content().split()) for cell in row] for row in table.iter("tr")] == rows
    assert len(set(map(len, rows))) == 1
    return rows, table


def records(rows):
    return [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]


@in_both_browsers
def test_a_copied_table_pastes_as_cells_and_an_id_keeps_its_zero(visit, save):
    page = visit("view=claims&kind=cpu")
    rows, table = copied_cells(page)
    [row] = records(rows)
    wanted = {
        **{"paper_id": "arXiv:2505.00010", "link": "https://arxiv.org/abs/2505.00010", "figure": "40×", "value": "40"},
        **{"against": "a 32-core CPU", "against_kind": "cpu", "sentence": "It is 40x faster than a 32-core CPU."},
        **{"file": "emery_final (2).pdf", "paper_section": "4.2 Results", "page": "3", "whose": "own"},
    }
    assert {name: row[name] for name in wanted} == wanted
    formats = {cell.text: cell.get("style", "") for cell in table.iter("td")}
    assert "mso-number-format" in formats["2025-05-02"]
    assert "mso-number-format" not in formats["40"]

    assert list(csv.reader(io.StringIO(save("Save CSV").decode("utf-8-sig")))) == rows


@in_chromium
def test_papers_and_a_comparison_are_copied_too(visit):
    page = visit(f"view=compare&papers={EMERY}|{FILE}")
    rows = {title: cells for title, *cells in copied_cells(page)[0]}
    assert rows["Id"] == [f"arXiv:{EMERY}", f"arXiv:{FILE}", ""]
    assert rows["Ran on"] == ["8× H100", "H200; TPU v4", "Hopper"]
    assert rows["Head to head: Against Emery"] == ["", "1.1× (speed · vs Emery · on H200)", ""]
    show(page, "view=papers&author=Ada Stone")
    [row] = records(copied_cells(page)[0])
    assert (row["paper_id"], row["frameworks"]) == (f"arXiv:{EMERY}", "CUDA 12.4")


@in_chromium
def test_a_saved_table_is_not_taken_for_papers(visit, save, tmp_path):
    page = visit("view=claims")
    for state in ("view=claims", "view=papers", f"view=compare&papers={EMERY}|{FILE}"):
        show(page, state)
        (file := tmp_path / "saved.csv").write_bytes(save("Save CSV"))
        assert is_saved_answer(file), state


@in_both_browsers
def test_copied_text_stays_text_in_one_cell(explore):
    quoted = Draft("tabs", "It is 2x faster.", title='"Tabs"\tand\nlines').claim("2x", 2)
    rows, table = copied_cells(explore([quoted, *awkward()], "view=claims"))
    markup, tabs = records(rows)
    assert (markup["paper"], tabs["paper"]) == (MARKUP, '"Tabs" and lines')
    assert markup["sentence"].startswith(f"'{FORMULA}")
    assert not table.xpath("//img")


def saved_picture(page, save):
    """The words that were drawn, and the picture's width, its first pixel and its number of colours."""
    page.evaluate(
        """() => {
            const serialize = XMLSerializer.prototype.serializeToString;
            XMLSerializer.prototype.serializeToString = function (body) {
                window.drawn = body.querySelector(".snapshot").textContent;
                return serialize.call(this, body);
            };
        }"""
    )
    return page.evaluate(
        """async (content) => {
            const image = Object.assign(new Image(), { src: `data:image/png;base64,${content}` });
            await image.decode();
            const context = new OffscreenCanvas(image.width, 900).getContext("2d");
            context.drawImage(image, 0, 0);
            const { data } = context.getImageData(0, 0, image.width, 900);
            return [drawn, image.width, [...data.slice(0, 3)], new Set(new Uint32Array(data.buffer)).size];
        }""",
        base64.b64encode(save("Save image")).decode(),
    )


@in_both_browsers
def test_a_saved_picture_is_sharp_and_states_its_filters_and_what_is_hidden(explore, save, browser):
    duels = [
        Draft(f"d{number}", "It is 2x faster.", date="2020").claim("2x", 2, [f"Rival{number}"]) for number in range(60)
    ]
    page = explore([*rivalry(), *awkward(), *crowd(60), *duels], selection=Selection(since="2012"), height=600)
    page.get_by_label("Switch between light and dark").click()
    for state, phrases in {
        "off=hardware&hide=software/cuda": ["Hidden: cards (", "), CUDA.", " things, and only their strongest ties"],
        "view=beats&metric=speed": ["Filters · Metric: speed.", "Not shown: 38 contests.", "1 claim in another metric"],
        "view=heat&columns=card&rows=software": ["Software by card", " rarer rows; ", " rarer columns."],
        "view=claims&year=2020&words=faster": ["Words in the sentence: “faster” · Year: 2020.", "Not shown: 10 rows."],
    }.items():
        show(page, state)
        words, width, corner, colours = saved_picture(page, save)
        for phrase in [*phrases, "papers: since 2012."]:
            assert phrase in words, state
        assert "Save image" not in words
        assert width == 3 * page.locator(".view").evaluate("view => view.scrollWidth")
        assert corner == [20, 23, 27]
        assert colours > 100
        if browser.browser_type.name == "firefox":  # It is slow at this, and the map has both markup and a canvas.
            break
    assert page.evaluate("devicePixelRatio") == 1


@in_chromium
@pytest.mark.parametrize("way", ["from a cell", "from the map"])
def test_the_papers_that_two_things_share_are_drawn_and_saved(visit, save, way):
    if way == "from a cell":
        page = visit("view=heat&columns=card")
        page.get_by_label("Kernel fusion on H100").click()
        page.get_by_text("Draw these papers").click()
    else:
        page = visit("node=hardware/h100")
        page.get_by_label("Papers shared with").select_option("technique/kernel-fusion")
    expect(page.locator("#stage h2")).to_have_text("Papers with both H100 and Kernel fusion")
    expect(page.locator('.label[data-key^="paper/"]')).to_have_text(["Emery", "Bellows"])
    expect(page.locator("#panel .entry > a")).to_contain_text(["Emery", "Bellows"])
    words = saved_picture(page, save)[0]
    assert all(each in words for each in ("Papers with both H100", "Emery", "Showing 2 papers with both"))
