import csv
import re

import pytest
from playwright.sync_api import expect

from kg.escaping import spreadsheet_cell
from kg.graph.rdf import saved
from tests.explorer.browsers import browser, in_both_browsers, load, pasted, tab, too_wide, watched  # noqa: F401
from tests.server.conftest import ODD
from tests.server.serving import TITLES


@pytest.fixture
def page(tab, server):  # noqa: F811
    with watched(tab, server.url):
        load(tab, f"{server.url}query")
        expect(tab.locator("#answer")).to_contain_text("NVIDIA H100")
        yield tab


def ask(page, query):
    page.get_by_label("SPARQL query").fill(query)
    page.keyboard.press("Control+Enter")


def test_every_saved_query_is_offered_and_runs(page, library):
    assert page.locator("#examples code").all_text_contents() == saved.names()
    for name in saved.names():
        page.locator(f"#examples [data-name={name}]").click()
        expect(page.locator("[aria-current=true] code")).to_have_text(name)
        expect(page.get_by_role("status")).to_have_text(
            re.compile(rf"^{len(library.query(saved.load(name).text))} row")
        )


def test_the_examples_can_be_filtered(page):
    page.get_by_role("searchbox").fill("WHOM beats")
    expect(page.locator("#examples a:visible code")).to_have_text(["who-beats-whom"])


def test_text_from_papers_stays_text_on_the_page_and_in_the_download(page):
    ask(page, TITLES)
    expect(page.locator("#answer td").first).to_have_text(ODD.title)
    expect(page.locator("img")).to_have_count(0)
    with page.expect_download() as started:
        page.get_by_role("button", name="Save CSV").click()
    with started.value.path().open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file))[:2] == [["title"], [f"'{ODD.title}"]]


def test_the_download_escapes_as_the_commands_do(page):
    ask(page, r"""SELECT ?x { VALUES ?x { -1.5 " =1" "-1" "a\u001b[2J" "=2"^^xsd:integer } }""")
    expect(page.locator("#answer td")).to_have_count(5)
    expect(page.locator(".token-string")).to_have_count(4)
    with page.expect_download() as started:
        page.get_by_role("button", name="Save CSV").click()
    lines = started.value.path().read_text(encoding="utf-8-sig").splitlines()
    assert lines == ["x", "-1.5", *map(spreadsheet_cell, [" =1", "-1", "a\x1b[2J", "=2"])]


def test_each_form_of_query_and_an_error_are_shown(page):
    for query, shown in [
        ("ASK { ?paper a kg:Paper }", "Yes"),
        ("DESCRIBE hardware:h100", 'rdfs:label "NVIDIA H100"'),
        ("SELECT * { ?x a kg:Nothing }", "No rows"),
        ("SELECT * { ?x nope:y ?z }", "the prefix nope: is unknown"),
    ]:
        ask(page, query)
        expect(page.locator("#answer")).to_contain_text(shown)


def test_a_long_answer_comes_in_parts(page):
    ask(page, "SELECT * { ?a ?b ?c . ?d ?e ?f } LIMIT 700")
    expect(page.locator("tbody tr")).to_have_count(500)
    page.get_by_role("button", name="Show more").click()
    expect(page.locator("tbody tr")).to_have_count(700)


def test_a_paper_opens_in_the_explorer_and_back_returns_to_the_answer(page):
    ask(page, "SELECT ?paper { ?paper kg:usesHardware hardware:a100 }")
    page.locator("#answer a", has_text="loom").click()
    expect(page.locator("#panel")).to_contain_text("Loom: Serving")
    expect(page.get_by_role("link", name="SPARQL")).to_have_attribute("href", re.compile("^query"))
    page.go_back()
    expect(page.locator("#answer a")).to_contain_text("loom")


def test_an_edit_survives_a_look_at_an_example(page):
    page.get_by_label("SPARQL query").fill("SELECT ?unfinished")
    page.locator("#examples a").first.click()
    expect(page.get_by_label("SPARQL query")).not_to_have_value("SELECT ?unfinished")
    page.go_back()
    expect(page.get_by_label("SPARQL query")).to_have_value("SELECT ?unfinished")


def test_a_query_from_a_link_waits_to_be_run(page, server):
    page.goto(f"{server.url}query#query=ASK%7B%7D")
    expect(page.locator("#answer")).to_contain_text("Not run yet")
    page.get_by_role("button", name="Run").click()
    expect(page.locator("#answer")).to_have_text("Yes")


def open_example(page, name):
    page.locator(f"#examples [data-name={name}]").click()
    expect(page.locator("[aria-current=true] code")).to_have_text(name)
    expect(page.locator("#answer")).to_have_attribute("aria-busy", "false")


def test_the_names_and_ids_of_a_saved_query_lead_to_the_explorer(page):
    for example, text, title in [
        ("cards-by-use", "NVIDIA H100", "NVIDIA H100"),
        ("who-beats-whom", "2401.00001", "Weft: Fused Attention Kernels"),
        ("who-beats-whom", "Loom: Serving with 2:4 Sparsity", "Loom: Serving with 2:4 Sparsity"),
        ("systems-taken-up", "Weft", "Weft"),
    ]:
        open_example(page, example)
        page.locator("#answer").get_by_role("link", name=text, exact=True).first.click()
        expect(page.locator("#panel h2")).to_have_text(title)
        page.go_back()


def test_systems_figures_and_quotes_lead_to_the_explorer(page):
    ask(page, "SELECT ?x { { ?p kg:introduces ?x } UNION { ?p kg:claims ?x } UNION { ?x kg:about hardware:a100 } }")
    expect(page.locator("#answer a", has_text="system/")).to_have_count(2)  # Others use Weft, and nobody Loom.
    addresses = page.locator("#answer td").evaluate_all("cells => cells.map((cell) => cell.firstChild.href)")
    for address in addresses:
        page.goto(address)
        expect(page.locator("#panel h2")).to_have_text(re.compile("^(Weft|Loom)"))


def test_a_mistyped_term_value_or_variable_gets_a_suggestion(page):
    for query, suggestion in {
        "SELECT * { ?paper kg:usesHardwear ?card }": "kg:usesHardware",
        "SELECT * { ?paper a kg:Paper OPTIONAL { ?paper rdfs:lable ?title } }": "rdfs:label",
        "SELECT (COUNT(*) AS ?n) { ?paper kg:usesHardware hardware:h10 }": "hardware:h100",
        "SELECT * { paper:2401.0001 kg:usesHardware ?card }": "paper:2401.00001",
        'SELECT * { ?claim kg:metric ?metric VALUES ?metric { "sped" } }': '"speed"',
        'ASK { ?claim kg:outcome "Win" }': '"win"',
        "SELECT ?claim { ?claim kg:value ?value ; kg:speedup ?value FILTER(?vlaue > 1) }": "?value",
    }.items():
        ask(page, query)
        expect(page.locator(".hints")).to_contain_text(f"Did you mean {suggestion}?")
    ask(page, 'SELECT * { ?claim kg:metric "energy" ; kg:measuredOn hardware:h100 }')
    expect(page.locator("#answer")).to_have_text("No rowsNothing in this library matches the query.")


def test_a_parameter_takes_any_name_and_a_mistyped_one_gets_a_suggestion(page, server):
    open_example(page, "papers-on")
    field = page.locator("#parameters").get_by_label("hardware")
    for typed, shown in [("ampere gpus", "Loom: Serving"), ("ampre", "Did you mean Ampere?")]:
        field.fill(typed)
        field.press("Enter")
        expect(page.locator("#answer")).to_contain_text(shown)
    page.go_back()
    expect(page.get_by_label("SPARQL query")).to_have_value(re.compile("hardware:a100"))
    expect(page.locator("#answer")).to_contain_text("Loom: Serving")
    for state, advice in {
        "example=papers-on&card=h100": "no parameter 'card'. It takes hardware.",
        "example=who-beats-whom&metric=sped": "takes one of speed, memory",
        "example=who-beats-who": "Did you mean who-beats-whom?",
    }.items():
        page.goto(f"{server.url}query#{state}")
        expect(page.get_by_role("alert")).to_contain_text(advice)


def test_only_a_saved_query_is_given_out(server, tmp_path):
    (file := tmp_path / "private.rq").write_text("ASK { }", encoding="utf-8")
    reply = server.http.get(f"saved/{file}")
    assert reply.status_code == 400
    assert "There is no saved query" in reply.text


@in_both_browsers
def test_an_answer_is_copied_fits_a_phone_and_shares_the_explorers_theme(page):
    page.set_viewport_size({"width": 390, "height": 800})
    open_example(page, "claims-against")
    assert too_wide(page) == []
    page.get_by_text("Copy table").click()
    assert "\tarXiv:2401.00001\tWeft: Fused Attention Kernels\t" in pasted(page)["text/plain"]
    page.get_by_label("Switch between light and dark").click()
    page.get_by_role("link", name="2401.00001").click()
    expect(page.locator("#panel h2")).to_contain_text("Weft")
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 23, 27)")
