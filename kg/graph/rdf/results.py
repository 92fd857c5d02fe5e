"""Answers as Python values."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache

from pyoxigraph import QueryResultsFormat, QuerySolutions, RdfFormat, parse, parse_query_results

from kg.errors import QueryError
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
_WORDS: dict[str, Value] = {"": None, "true": True, "false": False}


@dataclass(frozen=True)
class Table:
    columns: list[str]
    rows: list[Row]


@contextmanager
def parsing() -> Iterator[None]:
    """Around the reading of an answer. Oxigraph's parsers hold at most 16 MB of a row, which GROUP_CONCAT can pass."""
    try:
        yield
    except MemoryError:
        raise QueryError("A row of the answer is too long to read. Ask for less, or for the answer as JSON.") from None


@parsing()
def to_python(answer: Answer) -> Table | bool:
    """An answer that was asked for as `tsv` and `nt`. IRIs and dates are strings, and what is unbound is None."""
    rows: Iterable[Iterable[str]]
    if answer.form == "ask":
        return answer.body.strip() == b"true"
    if answer.form == "graph":
        columns = ["subject", "predicate", "object"]
        rows = (map(str, quad.triple) for quad in parse(answer.body, RdfFormat.N_TRIPLES))
    else:  # Splitting takes half the time of Oxigraph's parser, and no row is too long for it.
        header, *lines, _ = answer.body.decode().split("\n")
        columns = [variable[1:] for variable in header.split()]
        rows = (line.split("\t") for line in lines)
    value = cache(_value)  # Most cells repeat an earlier one.
    return Table(columns, [dict(zip(columns, map(value, row), strict=False)) for row in rows])


def is_empty(answer: Answer) -> bool:
    """Whether it is a SELECT with no row. Not for `csv`, which cannot be read back."""
    if answer.form != "select":
        return False
    try:
        rows = parse_query_results(answer.body, QueryResultsFormat.from_media_type(answer.media_type))
        return isinstance(rows, QuerySolutions) and next(rows, None) is None
    except MemoryError:  # Its first row is too long for the parser.
        return False


def _value(cell: str) -> Value:
    """From `"text"@en`, `"5"^^<type>`, `<iri>`, `_:node`, `true` or a bare number. A triple stays as it is written."""
    if cell.startswith('"'):
        quoted, _, suffix = cell[1:].rpartition('"')
        text: str = json.loads(f'"{quoted}"', strict=False) if "\\" in quoted else quoted  # Its escapes are JSON's too.
        try:
            return _CONVERTERS.get(suffix.strip("^<>"), str)(text)
        except ValueError:
            return text
    if cell.startswith(("<", "_:")):
        return cell if " " in cell else cell.removeprefix("_:").strip("<>")
    if cell in _WORDS:
        return _WORDS[cell]
    return int(cell) if cell.lstrip("+-").isdigit() else float(cell)
