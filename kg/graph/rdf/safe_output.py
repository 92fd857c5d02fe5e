"""A query's answer for a terminal or a spreadsheet. The W3C formats themselves hold any text exactly."""

import json
import re

from pyoxigraph import QueryResultsFormat, parse_query_results

from kg.escaping import fully_escaped, spreadsheet_cell
from kg.graph.rdf import formats
from kg.graph.rdf.namespaces import VOCABULARIES
from kg.graph.rdf.results import parsing
from kg.graph.rdf.sparql import Answer

_TSV_LITERAL = re.compile(r'(?P<quoted>"[^"\\]*(?:\\.[^"\\]*)*")(?P<typed>\^\^<[^>]*>)?')
_XSD = re.escape(VOCABULARIES["xsd"])
_QUOTED_NUMBER = re.compile(
    rf'"[-+]?[0-9.]+(e[-+]?[0-9]+)?"\^\^<{_XSD}(decimal|double|float|\w*(integer|int|long|short|byte))>', re.IGNORECASE
)


@parsing()
def for_spreadsheet(answer: Answer, format: str) -> bytes:
    """Results that came as `tsv`, as W3C `csv` or `tsv` with each text escaped: `=1+1` becomes `'=1+1`."""
    escaped = _TSV_LITERAL.sub(_escaped_literal, answer.body.decode()).encode()
    if format == "tsv" or answer.form == "ask":
        return escaped
    return formats.serialized_results(parse_query_results(escaped, QueryResultsFormat.TSV), format)[1]


def _escaped_literal(literal: re.Match[str]) -> str:
    if _QUOTED_NUMBER.fullmatch(literal[0]):
        return literal[0]
    text = json.loads(literal["quoted"], strict=False)  # TSV's escapes are among JSON's.
    return json.dumps(spreadsheet_cell(text), ensure_ascii=False) + (literal["typed"] or "")


def for_terminal(answer: Answer) -> bytes:
    return fully_escaped(answer.body.decode(), xml="xml" in answer.media_type).encode()
