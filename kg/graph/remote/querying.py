"""Asking an outside SPARQL endpoint, with answers in the same shape as a library's."""

import logging
import time
from urllib.parse import urlencode

import httpx
from pyoxigraph import QueryBoolean, QueryResultsFormat, RdfFormat, parse, parse_query_results

from kg.errors import QueryError, RemoteError, UsageError
from kg.graph.rdf import formats, lexer
from kg.graph.rdf.limits import TIMEOUT
from kg.graph.rdf.namespaces import BASE, GRAPH, KG, PREFIXES
from kg.graph.rdf.results import Table, to_python
from kg.graph.rdf.sparql import GRAPH_FORMATS, RESULT_FORMATS, Answer
from kg.graph.remote.connection import Connection, checked_url, media_type
from kg.graph.remote.partial_answers import refuse_partial_answer, refuse_partial_graph

log = logging.getLogger(__name__)

Dataset = list[tuple[str, str]]
"""The protocol's `default-graph-uri` and `named-graph-uri` parameters."""

_GRAPH_FORMS = ("CONSTRUCT", "DESCRIBE")
_ACCEPT_RESULTS = "application/sparql-results+json, application/sparql-results+xml;q=0.9"
_ACCEPT_GRAPH = "application/n-triples, text/turtle;q=0.9, application/rdf+xml;q=0.8"
_MISDIRECTED = "Name the store's SPARQL query address, such as /query in Oxigraph or /DATASET/sparql in Fuseki."
_GRAPHS_WITH_PAPERS = f"""SELECT DISTINCT ?graph {{
  {{ GRAPH ?graph {{ ?paper a <{KG}Paper> }} }} UNION {{ SELECT ?paper {{ ?paper a <{KG}Paper> }} LIMIT 1 }}
}}"""


def query_endpoint(
    url: str, sparql: str, format: str = "json", timeout: float = TIMEOUT, *, graph_format: str = "ttl"
) -> Answer:
    """Ask the graph that `kg push` left in a store, unless the address or the query names graphs itself."""
    if format not in RESULT_FORMATS or graph_format not in GRAPH_FORMATS:
        raise UsageError(f"Results come as {', '.join(RESULT_FORMATS)}, and graphs as {', '.join(GRAPH_FORMATS)}.")
    address = checked_url(url)
    if lexer.operation(sparql) not in lexer.QUERY_FORMS:  # Some stores would run an update that arrives as a query.
        raise QueryError("Queries are read-only, and start with SELECT, ASK, CONSTRUCT or DESCRIBE. This one does not.")
    dataset = [pair for pair in address.params.multi_items() if pair[0] in ("default-graph-uri", "named-graph-uri")]
    for name, _ in dataset:
        address = address.copy_remove_param(name)
    with Connection(address, timeout) as store:
        if not dataset and {"FROM", "GRAPH"}.isdisjoint(lexer.keywords(sparql)) and (graph := _pushed_graph(store)):
            dataset = [("default-graph-uri", graph)]
        return _ask(store, _standalone(sparql), dataset, format, graph_format)


def _standalone(query: str) -> str:
    """The query with the prefixes and the base that kg predeclares, as far as it needs them. Its lines stay put."""
    declared = lexer.declared_prefixes(query)
    used = {prefix for prefix, _, _ in lexer.prefixed_names(query)}
    prologue = [f"PREFIX {prefix}: <{iri}>" for prefix, iri in PREFIXES.items() if prefix in used - declared.keys()]
    has_relative_iri = any(token.kind == "iri" and ":" not in token.text for token in lexer.tokens(query))
    if has_relative_iri and "BASE" not in lexer.keywords(query):
        prologue.insert(0, f"BASE <{BASE}>")
    return " ".join([*prologue, query])


def _pushed_graph(store: Connection) -> str | None:
    """The named graph that holds the papers. None leaves the choice to the store."""
    try:
        found = to_python(_ask(store, _GRAPHS_WITH_PAPERS, [], "tsv", "nt"))
    except QueryError:  # A store without named graphs may refuse the question.
        return None
    holders = {row.get("graph") for row in found.rows} if isinstance(found, Table) else set()
    named = sorted(str(each) for each in holders if each)
    if GRAPH in named:
        if len(named) > 1:
            log.info("The store has papers in %d graphs. Asking %s.", len(named), GRAPH)
        return GRAPH
    if None in holders or not named:
        return None
    if len(named) > 1:
        raise RemoteError(
            f"{store.name} has papers in several graphs: {', '.join(named)}. "
            "Choose one by ending the URL in ?default-graph-uri=NAME."
        )
    return named[0]


def _ask(store: Connection, query: str, dataset: Dataset, format: str, graph_format: str) -> Answer:
    reply, body = _send(store, query, dataset)
    refuse_partial_answer(store.name, query, reply.headers)
    given = media_type(reply)
    try:
        if lexer.operation(query) not in _GRAPH_FORMS:
            answer = _as_results(body, given, format)
        elif source := RdfFormat.from_media_type(given):
            graph = list(parse(body, source))
            refuse_partial_graph(store.name, query, reply.headers, graph, lambda ask: _send(store, ask, [])[0].headers)
            answer = Answer("graph", *formats.serialized(graph, graph_format))
        else:
            answer = None
    except SyntaxError as error:
        raise RemoteError(f"The answer of {store.name} is cut short or malformed: {error.msg}") from None
    if answer is None:
        raise RemoteError(f"{store.name} sent {given or 'nothing'}, which is no SPARQL answer. {_MISDIRECTED}")
    return answer


def _send(store: Connection, query: str, dataset: Dataset) -> tuple[httpx.Response, bytes]:
    headers = {
        "Content-Type": "application/x-www-form-urlencoded",
        "Accept": _ACCEPT_GRAPH if lexer.operation(query) in _GRAPH_FORMS else _ACCEPT_RESULTS,
    }
    started = time.monotonic()
    with store.send("POST", headers, urlencode([("query", query), *dataset]).encode("ascii")) as reply:
        if not reply.is_success:
            raise (QueryError if reply.status_code == 400 else RemoteError)(store.refusal(reply, _MISDIRECTED))
        return reply, store.read(reply, started)


def _as_results(body: bytes, given: str, wanted: str) -> Answer | None:
    source = QueryResultsFormat.from_media_type(given)
    if source not in (QueryResultsFormat.JSON, QueryResultsFormat.XML):
        return None
    results = parse_query_results(body, source)
    form = "ask" if isinstance(results, QueryBoolean) else "select"
    return Answer(form, *formats.serialized_results(results, wanted))
