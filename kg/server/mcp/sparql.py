"""The tool `sparql`. Unlike `kg query`, it takes no query from a file or standard input, and asks no other graph."""

import re
from functools import cache
from typing import Annotated

from mcp.types import CallToolResult
from pydantic import Field

from kg.errors import NotFoundError
from kg.graph.rdf.namespaces import BASE, PREFIXES
from kg.graph.rdf.results import Row, Table
from kg.graph.rdf.saved import Query
from kg.library import Library
from kg.server.mcp.paging import Json, page
from kg.server.mcp.tools import Limit, Offset

_IRI = re.compile(r"(?:[A-Za-z0-9:/@._~-]|%[0-9A-F]{2})+")
_SOURCES = """
SELECT ?node ?paper ?title ?quote ?sentence ?extractor WHERE {{
  VALUES ?node {{ {nodes} }}
  {{ ?node kg:id ?paper ; rdfs:label ?title }} UNION
  {{ ?node kg:paper ?in ; oa:exact ?quote ; kg:sentence ?sentence ; kg:extractor ?extractor .
    ?in kg:id ?paper ; rdfs:label ?title }} UNION
  {{ ?node a kg:Result .
    ?evidence kg:about ?node ; kg:paper ?in ; oa:exact ?quote ; kg:sentence ?sentence ; kg:extractor ?extractor .
    ?in kg:id ?paper ; rdfs:label ?title }}
}}"""
_HOW_TO_QUOTE = (
    "For quotes, select a claim, or add `?evidence kg:paper ?paper ; kg:about ?thing ; kg:sentence ?sentence`."
)


class SparqlTool:
    def __init__(self, library: Library, timeout: float, memory_mb: int) -> None:
        self._library, self._timeout, self._memory_mb = library, timeout, memory_mb
        self._saved = library.saved_queries()

    def sparql(
        self,
        query: Annotated[str, Field(description="SPARQL 1.1, or the name of a saved query.")],
        parameters: Annotated[dict[str, str | int | float] | None, Field(description="Of a saved query.")] = None,
        limit: Limit = 50,
        offset: Offset = 0,
    ) -> CallToolResult:
        """Ask the graph, for counts and joins that the other tools lack. Read kg://ontology and kg://queries first.

        The usual prefixes are declared (kg:, rdfs:, oa:, hardware:, software:, technique:). Papers, claims and evidence
        in the rows come with their titles and quotes under `sources`. Updates and SERVICE are refused.
        """
        is_a_name = len(query.split()) == 1 and "{" not in query
        if is_a_name and query not in self._saved:
            raise NotFoundError(f"That is neither SPARQL nor a saved query. These are saved: {', '.join(self._saved)}.")
        result = self._library.run_query(
            self._saved[query] if is_a_name else Query(query),
            {name: str(value) for name, value in (parameters or {}).items()},
            format="md",  # In this format, triples come as rows too.
            timeout=self._timeout,
            memory_mb=self._memory_mb,
        )
        if not isinstance(result.content, Table):
            return page({"answer": bool(result.content), "notes": result.notes}, {}, limit, offset)
        columns, rows = result.content.columns, result.content.rows
        sources = cache(lambda: self._sources(rows[offset : offset + limit]))

        def with_sources(shown: Json) -> Json:
            values = {value for row in shown["rows"] for value in row.values()}
            found = {node: source for node, source in sources().items() if node in values}
            is_quoted = any("sentence" in each for each in (columns, *found.values()))
            notes = [*result.notes, *([] if is_quoted or not rows else [_HOW_TO_QUOTE])]
            return shown | {name: value for name, value in (("sources", found), ("notes", notes)) if value}

        return page({"columns": columns, "rows": rows}, {"rows": len(rows)}, limit, offset, with_sources)

    def _sources(self, rows: list[Row]) -> dict[str, Json]:
        values = {value for row in rows for value in row.values() if isinstance(value, str)}
        # A literal may start like one of our IRIs too, and must not end up as a part of the query.
        nodes = [each for each in values if each.startswith(BASE) and _IRI.fullmatch(each)]
        if not nodes:
            return {}
        query = _SOURCES.format(nodes=" ".join(f"<{each}>" for each in nodes))
        found = self._library.query(query, timeout=self._timeout)
        assert isinstance(found, list)
        return {str(row.pop("node")): {name: value for name, value in row.items() if value} for row in found}

    def listing(self) -> str:
        lines = ["Run one with the tool `sparql`, by its name. Its text is the resource kg://queries/NAME.", ""]
        for name, query in self._saved.items():
            lines.append(f"{name}: {query.title}")
            for each in query.parameters.values():
                lines.append(f"    {each.name} ({each.kind}, by default {each.default}): {each.help}")
        lines += ["", "Every query may use these prefixes:", *(f"{name}: <{iri}>" for name, iri in PREFIXES.items())]
        return "\n".join(lines)
