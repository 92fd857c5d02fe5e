import subprocess
import sys

import pytest
import rdflib
from hypothesis import example, given, settings
from hypothesis import strategies as st
from pyoxigraph import Store

from kg.answers import typos
from kg.graph.rdf import saved
from tests.answers.workshop import BELLOWS, CHISEL, DRILL, STUDY
from tests.support import ROOT

ECHO = saved.Query('# @param text text: Anything.\nSELECT ?text { VALUES ?text { "} \\" default" } }')


def ids(result):
    return [row["id"]["value"] for row in result["results"]["bindings"]]


def test_list_gives_every_query_with_its_parameters(kg, ask):
    listed = {row["name"]: row for row in ask("query", "--list")}
    assert list(listed) == saved.names() and len(listed) >= 20
    assert listed["technique-gaps"]["parameters"] == ["on=hopper", "not_on=blackwell"]
    assert [line.split()[0] for line in kg("query", "--list", "chains").out.splitlines()] == ["beat-chains"]


@pytest.mark.parametrize("name", saved.names())
def test_typing_a_default_changes_nothing(kg, name):
    typed = [f"--param={each.name}={each.default}" for each in saved.load(name).parameters.values()]
    plain = kg("query", name, "--format", "csv")
    assert plain.status == 0 and kg("query", name, *typed, "--format", "csv").out == plain.out


def test_a_roll_up_says_what_it_included(kg):
    ran = kg("query", "papers-on", "--param", "hardware=blackwell")
    assert CHISEL in ran.out and DRILL in ran.out and BELLOWS not in ran.out
    assert "Blackwell includes NVIDIA B200, NVIDIA GeForce RTX 5090." in ran.err


def test_an_architecture_is_found_through_its_cards(kg):
    ran = kg("query", "technique-gaps", "on=blackwell", "not_on=amd")
    assert "Blackwell includes NVIDIA B200" in ran.err and "no paper" not in ran.err


def test_parameters_may_follow_the_name_and_hold_several_names(ask):
    assert set(ids(ask("query", "papers-on", "hardware=b200,4090"))) == {BELLOWS, CHISEL}


def test_a_saved_query_gives_its_coverage(kg):
    assert "Found a date in 4 of 5 papers." in kg("query", "architectures-by-year").err
    assert "Found a card in 5 of 5 papers." in kg("query", "cards-by-use", "--format", "md").err


@pytest.mark.parametrize(
    ("pattern", "hint"),
    [
        ("?paper kg:useHardware hardware:h100", "The ontology has no kg:useHardware. Did you mean kg:usesHardware?"),
        (
            "?paper kg:usesHardware hardware:H100",
            "hardware:H100 itself was found in no paper. Did you mean hardware:h100?",
        ),
        ("?paper rdfs:label 'kg:nothing' # hardware:h10\n", ""),
    ],
)
def test_a_typo_that_matches_nothing_is_pointed_out(kg, pattern, hint):
    ran = kg("query", f"SELECT ?paper {{ {pattern} }}")
    assert (ran.status, ran.err.removeprefix("No rows.").strip()) == (0, hint)


@pytest.mark.parametrize("name", saved.names())
def test_no_saved_query_is_taken_for_a_typo(name):
    assert typos.unknown_terms(saved.load(name).text) == []


def test_on_a_terminal_titles_wrap_and_ids_stay_whole(kg, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "40")
    lines = kg("list").out.splitlines()
    assert max(map(len, lines)) <= 40 and any(line.startswith(STUDY) for line in lines)


def test_a_table_that_is_cut_short_says_so(kg):
    ran = kg("query", "cards-by-use", "--limit", "2")
    assert len(ran.out.splitlines()) == 4 and "5 more" in ran.err


def test_what_show_prints_runs_as_a_file(kg, ask, tmp_path):
    shown = kg("query", "papers-on", "-p", "hardware=4090", "--show", "--library", tmp_path / "none").out
    assert shown.startswith("# Papers that use a card") and "hardware/rtx-4090>" in shown
    (tmp_path / "mine.rq").write_text(shown, encoding="utf-8")
    assert ids(ask("query", tmp_path / "mine.rq")) == [BELLOWS]
    assert ids(ask("query", tmp_path / "mine.rq", "-p", "hardware=b200")) == [CHISEL]


def test_a_saved_query_runs_on_an_exported_file(ask, library, tmp_path):
    library.export(tmp_path / "graph.ttl")
    elsewhere = ("--graph", tmp_path / "graph.ttl", "--library", tmp_path / "none")
    assert ids(ask("query", "claims-against", "-p", "baseline=Anvil", *elsewhere)) == [BELLOWS]


@settings(max_examples=40)
@given(st.text(st.sampled_from("\"'\\uU0259c{}#<>?\n\r\t é"), max_size=12) | st.text(st.characters(codec="utf-8")))
@example('" } ?s ?p ?o . VALUES ?x { "')
@example("\\u0022 } \\U00000022 \\\\u005c")
@example("SERVICE <http://127.0.0.1/> {}")
def test_text_stays_text(text):
    query = ECHO.bind({"text": text}, resolve=None)
    assert [row["text"].value for row in Store().query(query)] == [text]
    assert [str(row[0]) for row in rdflib.Graph().query(query)] == [text]


def test_values_in_comments_and_strings_are_left_alone():
    text = '# @param n number: As in VALUES ?n { 1 }\nSELECT * { VALUES ?n { 2 } BIND("VALUES ?n { 3 }" AS ?s) }'
    assert saved.Query(text).bind({"n": "7"}, resolve=None) == text.replace("{ 2 }", "{ 7 }")


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["cards-by-use", "--limit", "2", "--format", "csv"], 2, "add a LIMIT"),
        ([], 2, "kg query --list"),
        (["cards-by-us"], 1, "Did you mean cards-by-use?"),
        (["cards-by-use", "-p", "year=1"], 2, "no parameter 'year'. It takes none."),
        (["technique-gaps", "-p", "off=hopper"], 2, "It takes on, not_on."),
        (["technique-gaps", "-p", "hopper"], 2, "NAME=VALUE"),
        (["technique-gaps", "-p", "on=hopper", "-p", "on=ampere"], 2, "given twice"),
        (["technique-gaps", "-p", "on=hoper"], 1, "Did you mean Hopper?"),
        (["technique-gaps", "-p", "on=h100"], 1, "NVIDIA H100 is a card"),
        (["technique-gaps", "-p", "on="], 2, "empty"),
        (["card-specs", "-p", "min_memory=1 } #"], 2, "takes a number"),
        (["who-beats-whom", "-p", "metric=fun"], 2, "one of speed, memory"),
        (["# @param n number: How many.\nSELECT * { VALUES ?n { } }"], 2, "needs --param n=VALUE. How many."),
        (["# @param n number: How many.\nSELECT * { }"], 1, "VALUES ?n { default }"),
        (["# @param n colour: Which.\nSELECT * { VALUES ?n { 1 } }"], 1, "unknown kind 'colour'"),
        (["cards-by-use", "--graph", "a.ttl", "--endpoint", "http://127.0.0.1/"], 2, "Choose one"),
    ],
)
def test_mistakes_are_explained(kg, arguments, status, message):
    ran = kg("query", *arguments)
    assert (ran.status, ran.out) == (status, "") and message in ran.err


def test_a_saved_query_starts_without_the_heavy_libraries(library):
    """Typer loads part of pydantic for its own use, so our models stand in for it here."""
    script = (
        "import sys, atexit; from kg.cli import main;"
        "atexit.register(lambda: print({'kg.model', 'numpy', 'rdflib', 'networkx'} & set(sys.modules))); main()"
    )
    arguments = ["query", "card-specs", "-p", "min_memory=100", "--library", library.path]
    for _ in range(2):  # The first run may have to work out whether a refresh is due.
        ran = subprocess.run(
            [sys.executable, "-c", script, *arguments], capture_output=True, encoding="utf-8", cwd=ROOT
        )
    assert "NVIDIA B200" in ran.stdout and ran.stdout.endswith("set()\n")


def test_on_a_terminal_a_sentence_stands_under_its_row(kg, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setenv("COLUMNS", "80")
    sparql = """SELECT ?value ?low ?unit ?title ?sentence {
        ?claim kg:baseline name:anvil ; kg:value ?value ; kg:unit ?unit ; ^kg:about/kg:sentence ?sentence ;
        ^kg:claims/rdfs:label ?title }"""
    assert kg("query", sparql).out.splitlines() == [
        "value  unit",
        "  1.5  x",
        "    Bellows: Fused Low-Bit Kernels",
        "    “Its kernel is 1.5x faster than Anvil on an H100.”",
    ]
