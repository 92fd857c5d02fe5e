"""The network as a table of nodes and a table of edges, written for Gephi's CSV importer.

That importer takes a backslash for an escape, and guesses each column's type from the first 25 rows. It drops a later
value that does not fit its guess, and reads the id 2401.08380 as the number 2401.0838.
"""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from kg.escaping import spreadsheet_cell
from kg.graph.network.attributes import column_types, one_line
from kg.graph.network.network import Attributes, Network, Rows

_PAPER_ID_COLUMNS = ("arxiv_id", "paper", "introduced_in")
_ARXIV_ID = re.compile(r"(\d{4}\.\d{4,5}|[a-z-]+(\.[A-Z]{2})?/\d{7})(v\d+)?")
_NUMBER_OR_BOOLEAN = re.compile(r"[-+]?([\d.]+(e[-+]?\d+)?[df]?|NaN|Infinity)|true|false", re.IGNORECASE)
"""To Java, for which 3D is a number."""


def nodes(network: Network) -> Iterator[str]:
    types = column_types(network.node_rows, without=("label", "r", "g", "b"))
    yield _line(["Id", "Label", *types])
    for at, row in _examples_first(network.node_rows, types):
        yield _line([network.node_ids[at], row["label"], *_cells(row, types)])


def edges(network: Network) -> Iterator[str]:
    types = column_types(network.edge_rows, without=("relation", "weight"))
    edge_type = network.direction.title()
    yield _line(["Source", "Target", "Type", "Id", "Kind", "Weight", *types])
    for at, row in _examples_first(network.edge_rows, types):
        ends = network.sources[at], network.targets[at]
        yield _line([*ends, edge_type, f"e{at}", row["relation"], row["weight"], *_cells(row, types)])


def _examples_first(rows: Rows, types: dict[str, str]) -> Iterator[tuple[int, Attributes]]:
    """Numbered rows, starting with an example of each column's type: the date 2024-01, say, and not the date 2024."""
    examples, unshown = set(), set(types)
    for at, row in enumerate(rows):
        if shown := {name for name in unshown.intersection(row) if _shows_type(row[name], types[name])}:
            yield at, row
            examples.add(at)
            unshown -= shown
        if not unshown:
            break
    yield from ((at, row) for at, row in enumerate(rows) if at not in examples)


def _shows_type(value: object, column_type: str) -> bool:
    if column_type == "string":
        return not _NUMBER_OR_BOOLEAN.fullmatch(str(value))
    return column_type != "double" or isinstance(value, float)


def _cells(row: Attributes, names: Iterable[str]) -> Iterator[object]:
    for name in names:
        value = row.get(name, "")
        yield f"arXiv:{value}" if name in _PAPER_ID_COLUMNS and _ARXIV_ID.fullmatch(value) else value


def _line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(map(_escaped, cells))
    return line.getvalue()


def _escaped(cell: object) -> str:
    text = one_line(cell)
    return spreadsheet_cell(text).replace("\\", "\\\\") if isinstance(cell, str) else text
