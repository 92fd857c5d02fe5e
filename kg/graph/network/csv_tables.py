"""The network as a table of nodes and a table of edges, written for Gephi's CSV importer.

That importer takes a backslash for an escape, and guesses each column's type from the first 25 rows. It drops a later
value that does not fit its guess, and reads the id 2401.08380 as the number 2401.0838.
"""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from kg.escaping import spreadsheet_cell
from kg.graph.network.network import Network
from kg.graph.network.table import Table, one_line

_PAPER_ID_COLUMNS = ("arxiv_id", "paper", "introduced_in")
_ARXIV_ID = re.compile(r"(\d{4}\.\d{4,5}|[a-z-]+(\.[A-Z]{2})?/\d{7})(v\d+)?")
_NUMBER_OR_BOOLEAN = re.compile(r"[-+]?([\d.]+(e[-+]?\d+)?[df]?|NaN|Infinity)|true|false", re.IGNORECASE)
"""To Java, for which 3D is a number."""


def nodes(network: Network) -> Iterator[str]:
    names = network.nodes.types(without=("id", "label", "r", "g", "b"))
    yield _line("Id", "Label", *names)
    for _, cells in _examples_first(network.nodes, ["id", "label", *names]):
        yield _line(*cells)


def edges(network: Network) -> Iterator[str]:
    first = ("source", "target", "relation", "weight")
    names = network.edges.types(without=first)
    edge_type = network.direction.title()
    yield _line("Source", "Target", "Type", "Id", "Kind", "Weight", *names)
    for at, (source, target, *cells) in _examples_first(network.edges, [*first, *names]):
        yield _line(source, target, edge_type, f"e{at}", *cells)


def _examples_first(table: Table, names: Sequence[str]) -> Iterator[tuple[int, Sequence[str]]]:
    """Numbered rows, starting with an example of each column's type: the date 2024-01, say, and not the date 2024."""
    examples = {_first_example(table, name, column_type) for name, column_type in table.types().items()}
    for at in sorted(examples):
        row = table.row(at)
        yield at, [_cell(name, row[name]) if name in row else "" for name in names]
    rows = zip(*(table.texts(name, partial(_cell, name)) for name in names), strict=True)
    yield from ((at, cells) for at, cells in enumerate(rows) if at not in examples)


def _first_example(table: Table, name: str, column_type: str) -> int:
    known = ((at, value) for at, value in enumerate(table.column(name)) if value is not None)
    return next((at for at, value in known if _shows_type(value, column_type)), 0)


def _shows_type(value: object, column_type: str) -> bool:
    if column_type == "string":
        return not _NUMBER_OR_BOOLEAN.fullmatch(str(value))
    return column_type != "double" or isinstance(value, float)


def _cell(name: str, value: object) -> str:
    if not isinstance(value, str):
        return str(value).lower()
    if name in _PAPER_ID_COLUMNS and _ARXIV_ID.fullmatch(value):
        return f"arXiv:{value}"
    text = spreadsheet_cell(one_line(value)).replace("\\", "\\\\").replace('"', '""')
    return f'"{text}"' if "," in text or '"' in text else text


def _line(*cells: str) -> str:
    return ",".join(cells) + "\n"
