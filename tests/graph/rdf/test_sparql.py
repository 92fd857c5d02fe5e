import gzip
import json
import socket
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from xml.etree import ElementTree

import pytest

from kg.errors import InputError, QueryError, UsageError
from kg.graph.rdf.sparql import QueryStoppedError, ask, stop_running
from tests.libraries import LOOM, WEFT, build, finish, start

YEARS = "SELECT ?year ?venue { ?paper kg:year ?year OPTIONAL { ?paper kg:venue ?venue } } ORDER BY ?year"
RUNAWAY = "?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l . ?m ?n ?o"


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    return build(tmp_path_factory.mktemp("sparql") / "library", WEFT, LOOM)


@pytest.fixture
def listener():
    """The address of a socket of our own, which nothing may connect to."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield f"http://127.0.0.1:{server.getsockname()[1]}/"
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_a_row_too_long_for_csv_comes_in_python_and_json(library):
    rows = f"VALUES ?a {{ {'1 ' * 100} }} VALUES ?b {{ {'1 ' * 100} }}"
    query = f'SELECT (GROUP_CONCAT("{"x" * 1700}") AS ?long) {{ {rows} }}'
    with pytest.raises(QueryError, match=r"too long.*JSON"):
        library.run_query(query, format="csv")
    assert library.query(query)[0]["long"].count("x") == 17_000_000
    assert library.run_query(query, format="json").content.count(b"x") == 17_000_000


def test_each_form_gives_python_values(library):
    assert library.query(YEARS) == [{"year": 2024, "venue": None}, {"year": 2025, "venue": None}]
    assert library.query("ASK { ?paper kg:usesHardware hardware:h100 }") is True
    assert library.query("ASK { ?paper kg:usesHardware hardware:t4 }") is False
    assert {row["object"] for row in library.query("CONSTRUCT WHERE { ?paper kg:year ?year }")} == {2024, 2025}
    assert "NVIDIA H100" in {row["object"] for row in library.query("DESCRIBE hardware:h100")}


def test_rows_without_values_and_awkward_texts_come_back_whole(library):
    given = r'UNDEF "" "a\tb\n\"c\\" "x"@en 1 1.0 true "no"^^xsd:integer UNDEF'
    found = [row["a"] for row in library.query(f"SELECT ?a {{ VALUES ?a {{ {given} }} }}")]
    assert repr(found) == repr([None, "", 'a\tb\n"c\\', "x", 1, 1.0, True, "no", None])
    assert library.query("SELECT * {}") == [{}]


def test_the_w3c_result_formats(library):
    assert library.answer(YEARS, format="csv").body == b"year,venue\r\n2024,\r\n2025,\r\n"
    assert library.answer(YEARS, format="tsv").body == b"?year\t?venue\n2024\t\n2025\t\n"
    answer = library.answer(YEARS)
    assert answer.media_type == "application/sparql-results+json"
    assert json.loads(answer.body)["results"]["bindings"][0]["year"]["value"] == "2024"
    assert len(ElementTree.fromstring(library.answer(YEARS, format="xml").body).findall(".//{*}result")) == 2
    with pytest.raises(UsageError, match="json, xml, csv, tsv"):
        library.answer(YEARS, format="yaml")


@pytest.mark.parametrize(
    "query",
    [
        "SELECT * { SERVICE <URL> { ?s ?p ?o } }",
        "ASK { sErViCe SILENT <URL> {} }",
        "BASE <URL> SELECT * { SERVICE <relative> {} }",
        "SELECT * { <relative> ?p ?o SERVICE <URL> {} }",
        "SELECT * { ?s ?p 2024SERVICE<URL>{} }",
        "PREFIX : <URL> SELECT * { SERVICE:x {} }",
        "SELECT * { ?s ?p ?o FILTER EXISTS { SERVICE # a comment\n <URL> {} } }",
        r"SELECT * { \u0053ERVICE <URL> {} }",
    ],
)
def test_service_is_refused(library, listener, query):
    with pytest.raises(QueryError, match="SERVICE is refused"):
        library.query(query.replace("URL", listener), timeout=5)


def test_the_word_service_is_fine_anywhere_else(library):
    query = "PREFIX service: <urn:service:> SELECT ?service { BIND('SERVICE <x> {}' AS ?service) } # SERVICE"
    assert library.query(query) == [{"service": "SERVICE <x> {}"}]


def test_from_is_never_fetched(library, listener):
    assert library.query(f"SELECT * FROM <{listener}> FROM NAMED <{listener}> {{ ?s ?p ?o }}", timeout=5) == []


@pytest.mark.parametrize("update", ["DELETE WHERE { ?s ?p ?o }", "PREFIX a: <urn:a> # note\nclear all", "LOAD <URL>"])
def test_updates_are_refused(library, listener, update):
    with pytest.raises(QueryError, match="read-only"):
        library.query(update.replace("URL", listener))
    assert len(library.query(YEARS)) == 2


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("SELECT *\nWHERE {\n  ?s ?p ?o FILTR(?o)\n}", r"(?s)line 3,.*FILTR"),
        ("SELECT * {\n  ?s gk:year ?service }", "line 2, column 6: the prefix gk: is unknown"),
        ("SELECT * { ?s ?p ?o", "brackets"),
        ("SELECT ?s (COUNT(*) AS ?n) { ?s ?p ?o }", "grouped"),
        ("  ", "empty"),
    ],
)
def test_a_typo_is_reported_with_its_place(library, query, message):
    with pytest.raises(QueryError, match=message):
        library.query(query)


def test_a_runaway_is_stopped_by_time_and_the_next_query_works(library):
    with pytest.raises(QueryStoppedError, match=r"after 0\.3 s"):
        library.query(f"SELECT (COUNT(*) AS ?count) {{ {RUNAWAY} }}", timeout=0.3)
    assert len(library.query(YEARS)) == 2


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_a_runaway_is_stopped_by_memory_and_the_next_query_works(library):
    with pytest.raises(QueryStoppedError, match=r"at 256 MB of memory\. .*--memory"):
        library.answer(f"SELECT * {{ {RUNAWAY} }} ORDER BY ?a", memory_mb=256)
    assert len(library.query(YEARS)) == 2


@pytest.mark.skipif(sys.platform != "linux", reason="other systems end a process differently")
def test_a_query_that_nests_too_deeply_is_not_told_to_raise_a_limit(library):
    with pytest.raises(QueryStoppedError, match="nests too deeply") as stopped:
        library.query("ASK " + "{" * 200_000 + "}" * 200_000)
    assert "memory" not in str(stopped.value)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_a_lower_limit_of_the_system_is_the_one_named(library):
    ulimit = "import resource; resource.setrlimit(resource.RLIMIT_DATA, (300 << 20, 300 << 20))"
    ran = finish(start("query", f"SELECT * {{ {RUNAWAY} }} ORDER BY ?a", "--library", library.path, before=ulimit))
    assert "at 300 MB of memory, which is this system's limit" in ran.err


def test_running_queries_can_be_stopped_from_another_thread(library):
    with ThreadPoolExecutor(1) as threads:
        running = threads.submit(library.query, f"SELECT (COUNT(*) AS ?count) {{ {RUNAWAY} }}")
        while wait([running], timeout=0.1).not_done:
            stop_running()
    with pytest.raises(QueryStoppedError, match="shutting down"):
        running.result()
    assert len(library.query(YEARS)) == 2


def test_threads_get_their_own_answers(library):
    with ThreadPoolExecutor(4) as threads:
        answers = list(threads.map(lambda n: library.query(f"SELECT ({n} AS ?n) {{}}"), range(40)))
    assert answers == [[{"n": n}] for n in range(40)]


@pytest.mark.parametrize("name", ["g.ttl", "g.nt", "g.jsonld", "g.rdf"])
def test_a_file_answers_like_its_library(library, tmp_path, name):
    (path,) = library.export(tmp_path / name)
    packed = tmp_path / f"{name}.gz"
    packed.write_bytes(gzip.compress(b"\xef\xbb\xbf" + path.read_bytes()))
    assert ask(path, YEARS) == ask(packed, YEARS) == library.answer(YEARS)


def test_a_bad_file_is_named_with_its_line(tmp_path):
    (tmp_path / "bad.ttl").write_text("<urn:a> <urn:b> 1 .\n<urn:a> oops .\n", encoding="utf-8")
    with pytest.raises(InputError, match=r"bad\.ttl.*line 2"):
        ask(tmp_path / "bad.ttl", YEARS)
    with pytest.raises(InputError, match=r"gone\.ttl"):
        ask(tmp_path / "gone.ttl", YEARS)
