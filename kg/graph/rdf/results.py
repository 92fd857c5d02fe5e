"""Answers as Python values."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache

from pyoxigraph import Literal, QueryBoolean, QueryResultsFormat, QuerySolutions, RdfFormat, parse, parse_query_results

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
    """An answer that is no `csv`, with graphs as `nt`. IRIs and dates are strings, and what is unbound is None."""
    rows: Iterable[Iterable[object]]
    if answer.form == "graph":
        columns = ["subject", "predicate", "object"]
        rows = (quad.triple for quad in parse(answer.body, RdfFormat.N_TRIPLES))
    else:
        results = _parsed(answer)
        if isinstance(results, QueryBoolean):
            return bool(results)
        columns, rows = [variable.value for variable in results.variables], results
    value = cache(_value)  # Most cells repeat an earlier one.
    return Table(columns, [dict(zip(columns, map(value, row), strict=True)) for row in rows])


def is_empty(answer: Answer) -> bool:
    """Whether it is a SELECT with no row. Not for `csv`, which cannot be read back."""
    if answer.form != "select":
        return False
    try:
        rows = _parsed(answer)
        return isinstance(rows, QuerySolutions) and next(rows, None) is None
    except MemoryError:  # Its first row is too long for the parser.
        return False


def _parsed(answer: Answer) -> QuerySolutions | QueryBoolean:
    return parse_query_results(answer.body, QueryResultsFormat.from_media_type(answer.media_type))


def _value(term: object) -> Value:
    if not isinstance(term, Literal):
        return None if term is None else getattr(term, "value", str(term))
    try:
        return _CONVERTERS.get(term.datatype.value, str)(term.value)
    except ValueError:
        return term.value
