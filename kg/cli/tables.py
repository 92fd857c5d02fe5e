"""Rows as text for programs and pipes: aligned, or as CSV, TSV, JSON or Markdown. A cell may be None, or a list."""

import csv
import io
import json
import os
import re
import shutil
import sys
from collections.abc import Iterator, Sequence

from kg.escaping import fully_escaped, printable, spreadsheet_cell
from kg.files import recovered

Rows = Sequence[Sequence[object]]

GAP = "  "


def window() -> int | None:
    """The width to wrap at. In a pipe there is none, unless $COLUMNS asks for one."""
    if sys.stdout.isatty() or os.environ.get("COLUMNS", "").isdigit():
        return max(shutil.get_terminal_size().columns, 40)
    return None


def harmless(text: str) -> str:
    """Text from papers cannot move the cursor or change the terminal."""
    return text if text.isprintable() else printable(recovered(text))


def aligned(header: Sequence[str], rows: Sequence[Sequence[str]], numeric: Sequence[bool], *, ruled: bool) -> list[str]:
    """A line for each row, however long, as grep needs. A cold query cannot wait for rich to load and lay these out."""
    columns = []
    for at, column in enumerate(zip(header, *rows, strict=True)):
        sizes = list(map(_width, column))
        width, pad = max(sizes), str.rjust if numeric[at] else str.ljust
        # Text at the end of a line needs no padding. The header keeps it, and so tells the table's width.
        padded = column if numeric[at] or at < len(header) - 1 else column[:1]
        cells = [pad(cell, width + len(cell) - size) for cell, size in zip(padded, sizes, strict=False)]
        columns.append([cells[0], *(["-" * width] if ruled else []), *cells[1:], *column[len(cells) :]])
    return list(map(GAP.join, zip(*columns, strict=True))) or [""]


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def as_text(columns: Sequence[str], rows: Rows) -> tuple[list[tuple[str, ...]], list[bool]]:
    """The cells as text, and for each column whether it holds numbers."""
    numeric = [all(type(row[at]) in (int, float) or row[at] is None for row in rows) for at in range(len(columns))]
    return list(zip(*map(_column_text, zip(*rows, strict=True)), strict=True)), numeric


def _column_text(cells: Sequence[object]) -> Sequence[str]:
    """A long column of text is far quicker to check as a whole than to tidy cell by cell."""
    texts = [cell if isinstance(cell, str) else cell_text(cell) for cell in cells]
    joined = f" {' '.join(filter(None, texts))} "
    return texts if joined.isprintable() and "  " not in joined else list(map(cell_text, texts))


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
