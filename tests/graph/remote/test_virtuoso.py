"""Stand-ins that answer as Virtuoso 7.2 does."""

import hashlib
import json
import re
from urllib.parse import parse_qs

import pytest

from kg.errors import RemoteError
from kg.graph.rdf.results import to_python
from kg.graph.remote import query_endpoint
from kg.graph.remote.credentials import PASSWORD, USER
from tests.graph.remote.stores import Reply
from tests.libraries import WEFT, run

HTML = {"Content-Type": "text/html; charset=UTF-8"}
JSON = {"Content-Type": "application/sparql-results+json"}
TRUE = {"type": "typed-literal", "datatype": "http://www.w3.org/2001/XMLSchema#boolean", "value": "1"}
ROWS = json.dumps({"head": {"link": [], "vars": ["x"]}, "results": {"bindings": [{"x": TRUE}] * 3}}).encode()
CHALLENGE = 'Digest realm="SPARQL", nonce="abc", opaque="def", stale="false", qop="auth", algorithm="MD5"'
ALL = "SELECT ?x FROM <urn:g> { ?s ?p ?x }"


def md5(*parts):
    return hashlib.md5(":".join(parts).encode()).hexdigest()


def behind_digest(reply):
    def respond(request):
        given = dict(re.findall(r'(\w+)="?([^",]+)', request.headers.get("Authorization", "")))
        login, resource = md5("dba", "SPARQL", "right"), md5(request.command, request.path)
        if "cnonce" in given and given["response"] == md5(login, "abc", given["nc"], given["cnonce"], "auth", resource):
            return reply
        return Reply(401, b"", {"WWW-Authenticate": CHALLENGE, **HTML})

    return respond


@pytest.mark.parametrize("status", [200, 201])
def test_a_push_logs_in_with_digest_and_an_empty_page_confirms_it(mock, capsys, library, monkeypatch, status):
    url, requests = mock(behind_digest(Reply(status, b"", HTML)))
    monkeypatch.setenv(USER, "dba")
    monkeypatch.setenv(PASSWORD, "right")
    assert run(capsys, "push", url, "--library", library.path).status == 0
    assert [request.command for request in requests] == ["HEAD", "HEAD", "PUT"]
    assert WEFT.title.encode() in requests[-1].body

    monkeypatch.setenv(PASSWORD, "wrong")
    ran = run(capsys, "push", url, "--library", library.path)
    assert ran.status == 1 and f"401 Unauthorized. Check {USER}" in ran.err
    assert not any("Basic" in request.headers.get("Authorization", "") for request in requests)


def test_a_query_logs_in_with_digest(mock, monkeypatch):
    url, _ = mock(behind_digest(Reply(200, ROWS, JSON)))
    monkeypatch.setenv(USER, "dba")
    monkeypatch.setenv(PASSWORD, "right")
    assert to_python(query_endpoint(url, ALL, "tsv")).rows == [{"x": True}] * 3


def test_a_load_that_fails_midway_gives_the_reason_and_promises_nothing(mock, capsys, library):
    url, _ = mock(lambda request: Reply(500, b"<html><h1>Failed</h1><xmp>Out of disk\x1b[2J</xmp></html>", HTML))
    ran = run(capsys, "push", url, "--library", library.path)
    assert "Error: Out of disk\ufffd[2J. The store failed midway" in ran.err and "not replaced" not in ran.err


@pytest.mark.parametrize("query", [ALL, f"{ALL} LIMIT 4", "SELECT * FROM <urn:g> { { SELECT * {} LIMIT 3 } ?s ?p ?x }"])
def test_rows_cut_at_the_stores_limit_are_an_error(mock, query):
    url, _ = mock(lambda request: Reply(200, ROWS, {"X-SPARQL-MaxRows": 3, **JSON}))
    with pytest.raises(RemoteError, match="limit of 3 rows"):
        query_endpoint(url, query)
    assert len(to_python(query_endpoint(url, f"{ALL} LIMIT 3", "tsv")).rows) == 3


def test_what_was_found_until_the_stores_time_ran_out_is_an_error(mock):
    url, _ = mock(lambda request: Reply(200, ROWS, {"X-SQL-State": "S1TAT", **JSON}))
    with pytest.raises(RemoteError, match="its own time limit"):
        query_endpoint(url, ALL)


def test_a_graph_that_is_cut_without_a_header_is_an_error(mock, monkeypatch):
    def respond(request):
        query = parse_qs(request.body.decode())["query"][0]
        wanted = int(query.split()[-1])
        if query.startswith("SELECT"):
            return Reply(200, ROWS, JSON | ({"X-SPARQL-MaxRows": 3} if wanted >= 3 else {}))
        triples = b"".join(b"<urn:a> <urn:b> <urn:%d> .\n" % number for number in range(min(wanted, 4)))
        return Reply(200, triples, {"Content-Type": "application/n-triples"})

    monkeypatch.setattr("http.server.BaseHTTPRequestHandler.server_version", "Virtuoso/07.20.3229")
    url, _ = mock(respond)
    construct = "CONSTRUCT FROM <urn:g> WHERE { ?s ?p ?o } LIMIT "
    assert query_endpoint(url, f"{construct}2", graph_format="nt").body.count(b"\n") == 2
    with pytest.raises(RemoteError, match="limit of 3 rows"):
        query_endpoint(url, f"{construct}9")
