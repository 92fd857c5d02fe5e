"""Rows as text for programs and pipes: aligned, or as CSV, TSV, JSON or Markdown. A cell may be None, or a list."""

import csv
import io
import json
import re
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import chain
from operator import itemgetter
from types import NoneType
from typing import Any, NamedTuple

from kg.escaping import fully_escaped, printable, spreadsheet_cell
from kg.files import recovered

Rows = Sequence[Sequence[object]]

GAP = "  "
MOST_WRAPPED_ROWS = 1000
"""Rich takes a millisecond for a row, and a longer table is searched rather than read."""
_CELLS_IN_A_CHECK = 100
_PRINTABLE_ASCII = bytes(range(0x20, 0x7F))
"""To drop these first is three times as quick as to ask of each whether it is printable."""


class Column(NamedTuple):
    name: str
    cells: Sequence[str]
    is_numeric: bool = False


def harmless(text: str) -> str:
    """Text from papers cannot move the cursor or change the terminal."""
    return text if text.isprintable() else printable(recovered(text))


def aligned(columns: Sequence[Column], *, ruled: bool) -> Iterator[str]:
    """A line for each row, however long, as grep needs. A cold query cannot wait for rich to load and lay these out."""
    laid_out = []
    for column in columns:
        cells = [column.name, *column.cells]
        sizes = [len(cell) if cell.isascii() else cell_len(cell) for cell in cells]
        width = max(sizes)
        # Text at the end of a line needs no padding. The header keeps it, and so tells the table's width.
        for at, size in enumerate(sizes if column.is_numeric or column is not columns[-1] else sizes[:1]):
            if size < width:
                padding = " " * (width - size)
                cells[at] = padding + cells[at] if column.is_numeric else cells[at] + padding
        if ruled:
            cells.insert(1, "-" * width)
        laid_out.append(cells)
    return map(GAP.join, zip(*laid_out, strict=True) if laid_out else [()])


def cell_len(text: str) -> int:
    """How many columns of a terminal it takes."""
    if text.isascii():
        return len(text)
    import rich.cells

    return rich.cells.cell_len(text)


def text_columns(names: Sequence[str], rows: Sequence[Sequence[str]], numeric: Container[str] = ()) -> list[Column]:
    """For cells that are text already. `numeric` names the columns that hold numbers."""
    return [Column(name, [row[at] for row in rows], name in numeric) for at, name in enumerate(names)]


def as_columns(names: Sequence[str], rows: Rows) -> list[Column]:
    """Cells of any type, as harmless text."""
    return [_column(name, list(map(itemgetter(at), rows))) for at, name in enumerate(names)]


def _column(name: str, cells: Sequence[Any]) -> Column:
    types = set(map(type, cells))
    texts = list(cells) if types == {str} else [cell if type(cell) is str else cell_text(cell) for cell in cells]
    # Nearly all text is tidy already, which is far quicker to check, many cells at once, than to make it so.
    for at in range(0, len(texts), _CELLS_IN_A_CHECK):
        some = texts[at : at + _CELLS_IN_A_CHECK]
        if not _is_tidy(" ".join(filter(None, some))):
            texts[at : at + _CELLS_IN_A_CHECK] = (harmless(cell_text(text)) for text in some)
    return Column(harmless(name), texts, is_numeric=types <= {int, float, NoneType})


def _is_tidy(text: str) -> bool:
    unusual = text.encode(errors="surrogatepass").translate(None, _PRINTABLE_ASCII).decode(errors="surrogatepass")
    return unusual.isprintable() and "  " not in f" {text} "


def as_json(value: object) -> str:
    return fully_escaped(json.dumps(value, ensure_ascii=False, indent=2)) + "\n"


def delimited(columns: Sequence[str], rows: Iterable[Sequence[object]], delimiter: str) -> Iterator[str]:
    """A line for each row, as they come."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, lineterminator="\n")
    for row in chain([columns], rows):
        writer.writerow(map(_spreadsheet_cell, row))
        yield text.getvalue()
        text.seek(0)
        text.truncate()


def markdown(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    yield f"| {' | '.join(columns)} |"
    yield f"| {' | '.join('---' for _ in columns)} |"
    for row in rows:
        yield f"| {' | '.join(escaped(cell_text(cell)) for cell in row)} |"


def escaped(text: str) -> str:
    """Text that stays text in Markdown."""
    return re.sub(r"[\\|<>*_`\[\]~$]|&(?=#?\w+;)", r"\\\g<0>", text)


def cell_text(cell: object) -> str:
    if cell is None:
        return ""
    if isinstance(cell, str):
        return " ".join(cell.split())
    if isinstance(cell, (list, tuple)):
        return "; ".join(map(cell_text, cell))
    if isinstance(cell, bool):
        return str(cell).lower()
    if isinstance(cell, float):
        return f"{cell:.10g}"
    return " ".join(str(cell).split())


def _spreadsheet_cell(cell: object) -> str:
    text = cell_text(cell)
    return text if not text or isinstance(cell, (int, float)) else spreadsheet_cell(text)
