"""The attributes of nodes or of edges: added by the row, then read by the column.

Columns are kept as bytes, a batch of rows at a time. As Python objects, those of 100,000 papers take over a gigabyte.
Most columns have few distinct values, so a batch holds each of them once, and a writer formats each once.

>>> table = Table()
>>> table.append({"label": "H100", "year": 2022})
>>> table.append({"label": "Weft", "year": None})
>>> table.types()
{'label': 'string', 'year': 'int'}
>>> list(table.texts("year", "<year>{}</year>".format))
['<year>2022</year>', '']
"""

import marshal
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import chain, count, islice, repeat
from types import NoneType
from typing import Any, TypeVar

T = TypeVar("T")
Row = dict[str, Any]
"""Values are `str`, `int`, `float` or `bool`. None and "" both mean that a value is unknown."""

_BATCH_ROWS = 256
"""So that one byte tells which of a batch's distinct values a row has."""
_TYPES: dict[str, set[type]] = {"boolean": {bool}, "int": {int}, "double": {int, float}}
_NOT_XML = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_BREAKS = re.compile("[\t-\r][\t-\r]*")  # With a `+`, the search takes over twice as long.


def one_line(text: str) -> str:
    """The text on one line, without the characters that XML cannot hold."""
    if text.isprintable():
        return text
    return _NOT_XML.sub("\ufffd", _BREAKS.sub(" ", text))


class _Batch:
    def __init__(self, size: int) -> None:
        self.size = size
        self.columns: dict[str, tuple[bytes, bytes]] = {}
        """For each that has a known value: its distinct values, and the place among them of each row's."""

    def add(self, name: str, values: Iterable[object]) -> set[type]:
        """Returns the types of the known values."""
        places: dict[object, int] = defaultdict(count().__next__)
        place_of_row = bytes(map(places.__getitem__, values))
        distinct = [None if value == "" else value for value in places]
        if types := set(map(type, distinct)) - {NoneType}:
            self.columns[name] = marshal.dumps(distinct), place_of_row
        return types

    def column(self, name: str, convert: Callable[[Any], T], unknown: T) -> Iterable[T]:
        if name not in self.columns:
            return [unknown] * self.size
        distinct, place_of_row = self.columns[name]
        converted = [unknown if value is None else convert(value) for value in marshal.loads(distinct)]
        return [converted[place] for place in place_of_row]

    def rows(self) -> list[Row]:
        columns = [self.column(name, _unchanged, None) for name in self.columns]
        return [
            {name: value for name, value in zip(self.columns, values, strict=True) if value is not None}
            for values in zip(*columns, strict=True)
        ]


def _unchanged(value: Any) -> Any:
    return value


class Table:
    def __init__(self) -> None:
        self._packed: list[_Batch] = []
        self._latest: list[Row] = []
        self._types: dict[str, set[type]] = defaultdict(set)

    def __len__(self) -> int:
        return sum(batch.size for batch in self._batches())

    def __iter__(self) -> Iterator[Row]:
        """The rows, with only their known values."""
        return chain.from_iterable(batch.rows() for batch in self._batches())

    def append(self, row: Row) -> None:
        self._latest.append(row)
        if len(self._latest) == _BATCH_ROWS:
            self._pack_latest()

    def add_column(self, name: str, values: Iterable[object]) -> None:
        rest = iter(values)
        for batch in self._batches():
            self._types[name] |= batch.add(name, islice(rest, batch.size))

    def row(self, number: int) -> Row:
        return self._batches()[number // _BATCH_ROWS].rows()[number % _BATCH_ROWS]

    def column(self, name: str) -> Iterator[Any]:
        return chain.from_iterable(batch.column(name, _unchanged, None) for batch in self._batches())

    def texts(self, name: str, write: Callable[[Any], str]) -> Iterator[str]:
        """The text that `write` gives for each value of a column, and "" where there is none."""
        return chain.from_iterable(batch.column(name, write, "") for batch in self._batches())

    def types(self, *, without: Collection[str] = ()) -> dict[str, str]:
        """Each column that has a known value, with the one type that holds all its values."""
        self._pack_latest()
        return {
            name: next((column_type for column_type, fitting in _TYPES.items() if held <= fitting), "string")
            for name, held in self._types.items()
            if held and name not in without
        }

    def _batches(self) -> list[_Batch]:
        self._pack_latest()
        return self._packed

    def _pack_latest(self) -> None:
        rows, self._latest = self._latest, []
        if rows:
            self._packed.append(batch := _Batch(len(rows)))
            for name in dict.fromkeys(chain.from_iterable(rows)):
                self._types[name] |= batch.add(name, map(dict.get, rows, repeat(name)))
