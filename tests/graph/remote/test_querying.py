import json
import threading

import pytest

from kg.errors import QueryError, RemoteError
from kg.graph.rdf import saved
from kg.graph.rdf.namespaces import GRAPH
from kg.graph.rdf.results import to_python
from kg.graph.remote import Target, push, query_endpoint
from tests.graph.remote.stores import Reply, nobody_listening
from tests.libraries import WEFT, build, run

COUNT = "SELECT (COUNT(*) AS ?n) { ?paper a kg:Paper }"
JSON = {"Content-Type": "application/sparql-results+json"}


@pytest.fixture
def put(store, tmp_path):
    def into(graph, library):
        push(library.export(tmp_path / "graph.ttl")[0], Target.of(f"{store}/store", graph), 60)

    return into


def count(url, query=COUNT):
    return to_python(query_endpoint(url, query, "tsv")).rows[0]["n"]


def test_every_saved_query_answers_in_the_store_as_in_the_library(store, library, put, capsys):
    put(None, library)
    answered = 0
    for name in saved.names():
        there, here = (
            run(capsys, "query", name, "--format", "json", *place)
            for place in (["--endpoint", f"{store}/query"], ["--library", library.path])
        )
        assert (there.status, json.loads(there.out)) == (0, json.loads(here.out)), name
        answered += bool(json.loads(there.out)["results"]["bindings"])
    assert answered > len(saved.names()) / 2


@pytest.mark.parametrize(
    "query",
    ["cards-by-use", "ASK { ?paper a kg:Paper }", "CONSTRUCT WHERE { paper:2401.00001 dcterms:title ?title }"],
)
def test_each_form_prints_as_it_does_for_a_library(store, library, put, capsys, query):
    put(None, library)
    for format in ("table", "csv", "tsv", "json", "xml", "md"):
        there = run(capsys, "query", query, "--format", format, "--endpoint", f"{store}/query")
        here = run(capsys, "query", query, "--format", format, "--library", library.path)
        assert (there.status, there.out) == (0, here.out)


@pytest.mark.parametrize("graph", [GRAPH, "urn:mine", "default"])
def test_the_pushed_graph_is_found(store, library, put, graph):
    assert count(f"{store}/query") == 0
    put(graph, library)
    assert count(f"{store}/query") == 42


def test_among_several_graphs_none_is_guessed(store, library, put, tmp_path):
    url, small = f"{store}/query", build(tmp_path / "small", WEFT)
    put("urn:large", library)
    put("urn:small", small)
    with pytest.raises(RemoteError, match=r"urn:large, urn:small.*default-graph-uri"):
        count(url)
    assert count(f"{url}?default-graph-uri=urn:small") == 1
    assert count(url, COUNT.replace("{", "from <urn:large> {")) == 42
    assert count(url, COUNT.replace("{", "{ GRAPH ?g {") + "}") == 43
    put(GRAPH, small)
    assert count(url, COUNT.replace("?paper", "?graph") + ' # FROM "GRAPH"') == 1


def test_bad_syntax_and_wrong_addresses_are_explained(store):
    with pytest.raises(QueryError, match="400 Bad Request: error at 1:"):
        query_endpoint(f"{store}/query", "SELECT {")
    with pytest.raises(RemoteError, match="/query in Oxigraph"):
        query_endpoint(f"{store}/store", "ASK {}")
    with nobody_listening() as address, pytest.raises(RemoteError, match="Cannot reach"):
        query_endpoint(f"http://{address}/query", "ASK {}")


def test_an_update_is_never_sent(mock):
    url, requests = mock(lambda request: Reply())
    with pytest.raises(QueryError, match="read-only"):
        query_endpoint(url, "# SELECT\nPREFIX ask: <urn:select#> DELETE { ?s ?p ?o } WHERE { SELECT * { ?s ?p ?o } }")
    assert requests == []


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (Reply(200, b"<p>Welcome", {"Content-Type": "text/html"}), "no SPARQL answer"),
        (Reply(200, b'{"head": {"vars": ["n"]}, "results": {"bindings": [', JSON), "cut short"),
        (Reply(200, b"{", {**JSON, "Content-Length": 99}), "broke off"),
        (Reply(500, b"out of memory"), "500 Internal Server Error: out of memory"),
        (None, "broke off"),
    ],
)
def test_a_reply_that_is_no_answer_is_an_error(mock, reply, words):
    url, _ = mock(lambda request: reply)
    with pytest.raises(RemoteError, match=words):
        query_endpoint(url, COUNT)


def test_a_silent_store_is_given_up_on(mock):
    done = threading.Event()
    url, _ = mock(lambda request: done.wait() and None)
    with pytest.raises(RemoteError, match=r"within 0\.2 s"):
        query_endpoint(url, COUNT, timeout=0.2)
    done.set()


def test_a_relative_iri_means_what_it_does_in_the_library(store, library, put):
    put(None, library)
    query = "ASK { <paper/2401.00001> kg:usesHardware <entity/hardware/h100> }"
    assert to_python(query_endpoint(f"{store}/query", query, "tsv")) is library.query(query) is True
