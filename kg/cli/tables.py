"""Rows as text for programs and pipes: aligned, or as CSV, TSV, JSON or Markdown. A cell may be None, or a list."""

import csv
import io
import json
import os
import re
import shutil
import sys
from collections.abc import Container, Iterator, Sequence
from itertools import filterfalse
from operator import itemgetter
from typing import NamedTuple

from kg.escaping import fully_escaped, printable, spreadsheet_cell
from kg.files import recovered

Rows = Sequence[Sequence[object]]

GAP = "  "


class Column(NamedTuple):
    name: str
    cells: Sequence[str]
    is_numeric: bool = False


def window() -> int | None:
    """The width to wrap at. In a pipe there is none, unless $COLUMNS asks for one."""
    if sys.stdout.isatty() or os.environ.get("COLUMNS", "").isdigit():
        return max(shutil.get_terminal_size().columns, 40)
    return None


def harmless(text: str) -> str:
    """Text from papers cannot move the cursor or change the terminal."""
    return text if text.isprintable() else printable(recovered(text))


def aligned(columns: Sequence[Column], *, ruled: bool) -> list[str]:
    """A line for each row, however long, as grep needs. A cold query cannot wait for rich to load and lay these out."""
    laid_out = []
    for column in columns:
        pad = str.rjust if column.is_numeric else str.ljust
        cells = [column.name, *column.cells]
        # `pad` counts characters, and some of these take two columns of a terminal, or none.
        extra = {cell: cell_len(cell) - len(cell) for cell in filterfalse(str.isascii, cells)}
        width = max([*map(len, filter(str.isascii, cells)), *(len(cell) + more for cell, more in extra.items())])
        # Text at the end of a line needs no padding. The header keeps it, and so tells the table's width.
        padded = len(cells) if column.is_numeric or column is not columns[-1] else 1
        cells[:padded] = [pad(cell, width - extra.get(cell, 0)) for cell in cells[:padded]]
        if ruled:
            cells.insert(1, "-" * width)
        laid_out.append(cells)
    return list(map(GAP.join, zip(*laid_out, strict=True))) or [""]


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


def _column(name: str, cells: Sequence[object]) -> Column:
    is_numeric = all(type(cell) in (int, float) or cell is None for cell in cells)
    # Nearly all text is tidy already, which is far quicker to check than to make it so.
    texts = [
        cell
        if isinstance(cell, str) and cell.isprintable() and "  " not in cell and cell == cell.strip()
        else harmless(cell_text(cell))
        for cell in cells
    ]
    return Column(harmless(name), texts, is_numeric)


def as_json(value: object) -> str:
    return fully_escaped(json.dumps(value, ensure_ascii=False, indent=2)) + "\n"


def delimited(columns: Sequence[str], rows: Rows, delimiter: str) -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, lineterminator="\n")
    writer.writerow(map(spreadsheet_cell, columns))
    writer.writerows([_spreadsheet_cell(cell) for cell in row] for row in rows)
    return text.getvalue()


def markdown(columns: Sequence[str], rows: Rows) -> Iterator[str]:
    yield f"| {' | '.join(columns)} |"
    yield f"| {' | '.join('---' for _ in columns)} |"
    for row in rows:
        yield f"| {' | '.join(escaped(cell_text(cell)) for cell in row)} |"


def escaped(text: str) -> str:
    """Text that stays text in Markdown."""
    return re.sub(r"[\\|<>*_`\[\]~$]|&(?=#?\w+;)", r"\\\g<0>", text)


def cell_text(cell: object) -> str:
    if isinstance(cell, str):
        return " ".join(cell.split())
    if isinstance(cell, list | tuple):
        return "; ".join(map(cell_text, cell))
    if isinstance(cell, bool):
        return str(cell).lower()
    if isinstance(cell, float):
        return f"{cell:.10g}"
    return "" if cell is None else " ".join(str(cell).split())


def _spreadsheet_cell(cell: object) -> str:
    text = cell_text(cell)
    return text if isinstance(cell, int | float) else spreadsheet_cell(text)
