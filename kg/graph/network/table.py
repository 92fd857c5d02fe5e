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
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import chain, islice
from types import NoneType
from typing import Any, NamedTuple

Row = dict[str, Any]
"""Values are `str`, `int`, `float` or `bool`. None and "" both mean that a value is unknown."""

_BATCH_ROWS = 1000
_TYPES: dict[str, set[type]] = {"boolean": {bool}, "int": {int}, "double": {int, float}}
_NOT_XML = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_BREAKS = re.compile("[\t\n\x0b\x0c\r]+")


def one_line(value: object) -> str:
    """A value on one line, without the characters that XML cannot hold."""
    if isinstance(value, str):
        return value if value.isprintable() else _NOT_XML.sub("\ufffd", _BREAKS.sub(" ", value))
    return str(value).lower()


class _Batch(NamedTuple):
    size: int
    columns: dict[str, bytes]

    def values(self, name: str) -> list[Any]:
        return marshal.loads(self.columns[name]) if name in self.columns else [None] * self.size

    def rows(self) -> list[Row]:
        return [
            {name: value for name, value in zip(self.columns, values, strict=True) if value is not None}
            for values in zip(*map(self.values, self.columns), strict=True)
        ]


class Table:
    def __init__(self) -> None:
        self._packed: list[_Batch] = []
        self._latest: list[Row] = []
        self._held: dict[str, set[type]] = {}

    def __len__(self) -> int:
        return sum(batch.size for batch in self._batches())

    def __iter__(self) -> Iterator[Row]:
        """The rows, with only their known values."""
        return chain.from_iterable(batch.rows() for batch in self._batches())

    def row(self, number: int) -> Row:
        return self._batches()[number // _BATCH_ROWS].rows()[number % _BATCH_ROWS]

    def append(self, row: Row) -> None:
        self._latest.append(row)
        if len(self._latest) == _BATCH_ROWS:
            self._pack_latest()

    def add_column(self, name: str, values: Iterable[object]) -> None:
        rest = iter(values)
        for batch in self._batches():
            self._pack(batch, name, list(islice(rest, batch.size)))

    def types(self, *, without: Collection[str] = ()) -> dict[str, str]:
        """Each column that has a known value, with the one type that holds all its values."""
        self._pack_latest()
        return {
            name: next((column_type for column_type, fitting in _TYPES.items() if held <= fitting), "string")
            for name, held in self._held.items()
            if name not in without
        }

    def column(self, name: str) -> Iterator[Any]:
        return chain.from_iterable(batch.values(name) for batch in self._batches())

    def texts(self, name: str, write: Callable[[Any], str]) -> Iterator[str]:
        """The text that `write` gives for each value of a column, and "" where there is none."""

        def written(batch: _Batch) -> Iterator[str]:
            values = batch.values(name)
            texts = {value: "" if value is None else write(value) for value in set(values)}
            return map(texts.__getitem__, values)

        return chain.from_iterable(map(written, self._batches()))

    def _batches(self) -> list[_Batch]:
        self._pack_latest()
        return self._packed

    def _pack_latest(self) -> None:
        rows, self._latest = self._latest, []
        if rows:
            self._packed.append(batch := _Batch(len(rows), {}))
            for name in dict.fromkeys(chain.from_iterable(rows)):
                self._pack(batch, name, [row.get(name) for row in rows])

    def _pack(self, batch: _Batch, name: str, values: list[object]) -> None:
        # marshal writes an object once however often a list holds it, so equal values are made one object.
        shared = dict(zip(values, values, strict=True)) | {"": None}
        if held := set(map(type, shared.values())) - {NoneType}:
            self._held.setdefault(name, set()).update(held)
            batch.columns[name] = marshal.dumps(list(map(shared.get, values)))
