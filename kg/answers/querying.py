"""The methods of `kg.Library` that ask in SPARQL. Each imports what it needs, so that a query starts fast."""

from __future__ import annotations

import logging
import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from kg.errors import InputError, QueryError, UsageError
from kg.graph.rdf import limits
from kg.store import unindexed
from kg.update.reading import Reader
from kg.update.workspace import Workspace

if TYPE_CHECKING:
    from kg.graph.rdf.engine import Dataset
    from kg.graph.rdf.results import Row, Table
    from kg.graph.rdf.saved import Query
    from kg.graph.rdf.sparql import Answer

log = logging.getLogger(__name__)

_ASKED_AS = {
    "table": ("tsv", "ttl"),
    "md": ("tsv", "nt"),
    "csv": ("tsv", "nt"),
    "tsv": ("tsv", "nt"),
    "json": ("json", "jsonld"),
    "xml": ("xml", "rdf"),
}
"""For each format of `kg query`, those in which results and graphs are fetched. TSV is the quickest to read."""


@dataclass(frozen=True)
class QueryResult:
    content: Table | bool | bytes
    """Rows to lay out, the answer to ASK, or a finished document that is safe to print."""
    is_saved: bool
    notes: list[str]
    """Likely typos and, under a saved query's table, what to keep in mind."""


class Querying:
    _workspace: Workspace
    _reader: Reader

    def query(self, query: str, *, timeout: float = limits.TIMEOUT) -> list[Row] | bool:
        """Ask in SPARQL. ASK gives a bool, and the other forms a dict of Python values for each row or triple."""
        from kg.graph.rdf.results import Table, to_python

        result = to_python(self.answer(query, format="tsv", graph_format="nt", timeout=timeout))
        return result.rows if isinstance(result, Table) else result

    def answer(
        self,
        query: str,
        *,
        format: str = "json",
        graph_format: str = "ttl",
        timeout: float = limits.TIMEOUT,
        memory_mb: int = limits.MEMORY_MB,
        dataset: Dataset | None = None,
    ) -> Answer:
        """Ask in SPARQL, for an answer in a W3C format: json, xml, csv or tsv, and ttl, nt, jsonld or rdf."""
        from kg.graph.rdf import sparql

        ask = partial(sparql.ask, format=format, graph_format=graph_format, timeout=timeout, memory_mb=memory_mb)
        return self._reader.with_index(lambda index: ask(index, query, dataset=dataset))

    def run_query(
        self,
        query: str | Query,
        parameters: Mapping[str, str] | None = None,
        *,
        graph: str | os.PathLike[str] | None = None,
        endpoint: str | None = None,
        format: str = "table",
        timeout: float = limits.TIMEOUT,
        memory_mb: int = limits.MEMORY_MB,
    ) -> QueryResult:
        """What `kg query` does: ask SPARQL, a file or a saved query of the library, an RDF file or an endpoint."""
        from kg.answers import queries
        from kg.graph.rdf import saved
        from kg.graph.rdf.results import is_empty

        if graph is not None and endpoint is not None:
            raise UsageError("Choose one of --graph and --endpoint.")
        if format not in _ASKED_AS:
            raise UsageError(f"There is no format {format!r}. Choose from {', '.join(_ASKED_AS)}.")
        found = saved.find(query) if isinstance(query, str) else query
        here = graph is None and endpoint is None
        try:
            text = found.bind(parameters or {}, partial(self._entity_ids, use_library=here))
            answer = self._ask(text, graph, endpoint, format, timeout, memory_mb)
        except QueryError as error:
            if not found.origin:
                raise
            raise type(error)(f"{found.origin}: {error}") from error

        explained = found.is_saved and format in ("table", "md")
        notes = found.caveats(parameters or {}) if explained else []
        if here:
            found_nothing = not found.is_saved and is_empty(answer)
            with self._reader.database() as database:
                notes += queries.notes(database, found.text, with_coverage=explained, found_nothing=found_nothing)
                if unindexed.exist(database):
                    notes.append("An add is under way or was cut short, and the query may not see its papers yet.")
        return QueryResult(_content(answer, format), found.is_saved, notes)

    def query_text(self, query: str, parameters: Mapping[str, str] | None = None) -> str:
        """The SPARQL that `run_query` would run. It needs no library."""
        from kg.graph.rdf import saved

        exists = self._workspace.folder.database.is_file()
        return saved.find(query).bind(parameters or {}, partial(self._entity_ids, use_library=exists))

    def query_hints(self, query: str, *, found_nothing: bool) -> list[str]:
        """Likely typos in SPARQL, each with the nearest name. More is suspect in a query that found nothing."""
        from kg.answers import queries

        with self._reader.database() as database:
            return queries.notes(database, query, with_coverage=False, found_nothing=found_nothing)

    def saved_queries(self, word: str = "") -> dict[str, Query]:
        """The saved queries with this word in their name or title."""
        from kg.graph.rdf import saved

        every = {name: saved.load(name) for name in saved.names()}
        return {name: query for name, query in every.items() if word.casefold() in f"{name} {query.title}".casefold()}

    def _ask(
        self,
        text: str,
        graph: str | os.PathLike[str] | None,
        endpoint: str | None,
        format: str,
        timeout: float,
        memory_mb: int,
    ) -> Answer:
        from kg.graph.rdf import sparql

        results, triples = _ASKED_AS[format]
        if endpoint is not None:
            from kg.graph.remote import query_endpoint

            return query_endpoint(endpoint, text, results, timeout, graph_format=triples)
        if graph is None:
            return self.answer(text, format=results, graph_format=triples, timeout=timeout, memory_mb=memory_mb)
        if Path(graph).is_dir():
            raise InputError(f"{graph} is a folder. --graph takes an RDF file, and --library a library.")
        return sparql.ask(Path(graph), text, format=results, graph_format=triples, timeout=timeout, memory_mb=memory_mb)

    def _entity_ids(self, names: str, kind: str, *, use_library: bool) -> list[str]:
        """Only a query with a name among its parameters pays for loading the vocabulary."""
        from kg.answers.open_library import OpenLibrary
        from kg.answers.queries import parameter_ids, parameter_meanings
        from kg.vocabulary.resolver import Resolver

        if not use_library:
            return parameter_ids(Resolver(self._workspace.vocabulary), names, kind)
        with self._reader.database() as database:
            resolver = OpenLibrary(database, self._workspace.folder, self._workspace.vocabulary).resolver
            ids = parameter_ids(resolver, names, kind)
            # Papers use an architecture through its cards, so those say whether it was found.
            for meaning in parameter_meanings(resolver, names, "hardware" if kind == "architecture" else kind):
                if note := resolver.explain(meaning):
                    log.info("%s", note)
            return ids


def _content(answer: Answer, format: str) -> Table | bool | bytes:
    from kg.graph.rdf.results import to_python
    from kg.graph.rdf.safe_output import for_spreadsheet, for_terminal

    if answer.form == "graph":
        return to_python(answer) if format in ("csv", "tsv", "md") else for_terminal(answer)
    if format in ("csv", "tsv"):
        return for_spreadsheet(answer, format)
    return for_terminal(answer) if format in ("json", "xml") else to_python(answer)
