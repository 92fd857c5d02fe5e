"""Answers as Python values."""

import json
from collections.abc import Callable
from dataclasses import dataclass

from pyoxigraph import Literal, QueryResultsFormat, QuerySolutions, RdfFormat, parse, parse_query_results

from kg.graph.rdf.namespaces import VOCABULARIES
from kg.graph.rdf.sparql import Answer

Value = str | int | float | bool | None
Row = dict[str, Value]

_XSD = VOCABULARIES["xsd"]
_CONVERTERS: dict[str, Callable[[str], Value]] = {
    f"{_XSD}integer": int,
    f"{_XSD}decimal": float,
    f"{_XSD}double": float,
    f"{_XSD}float": float,
    f"{_XSD}boolean": lambda text: text in ("true", "1"),
}


@dataclass(frozen=True)
class Table:
    columns: list[str]
    rows: list[Row]


def to_python(answer: Answer) -> Table | bool:
    """An answer that was asked for as `json` and `nt`. IRIs and dates are strings, and what is unbound is None."""
    if answer.form == "graph":
        columns = ["subject", "predicate", "object"]
        triples = (quad.triple for quad in parse(answer.body, RdfFormat.N_TRIPLES))
        return Table(columns, [dict(zip(columns, map(_term, triple), strict=True)) for triple in triples])
    document = json.loads(answer.body)
    if answer.form == "ask":
        return bool(document["boolean"])
    columns = document["head"]["vars"]
    rows = []
    for cells in document["results"]["bindings"]:
        row: Row = dict.fromkeys(columns)
        for name, cell in cells.items():
            row[name] = _value(cell["value"], cell["datatype"]) if "datatype" in cell else cell["value"]
        rows.append(row)
    return Table(columns, rows)


def is_empty(answer: Answer) -> bool:
    """Whether it is a SELECT with no row. Not for `csv`, which cannot be read back."""
    if answer.form != "select":
        return False
    rows = parse_query_results(answer.body, QueryResultsFormat.from_media_type(answer.media_type))
    return isinstance(rows, QuerySolutions) and next(rows, None) is None


def _term(term: object) -> Value:
    return _value(term.value, term.datatype.value) if isinstance(term, Literal) else getattr(term, "value", str(term))


def _value(text: str, datatype: str | None) -> Value:
    try:
        return _CONVERTERS[datatype](text) if datatype in _CONVERTERS else text
    except ValueError:
        return text
