"""A table of any columns, such as the result of a query."""

import sys
from collections.abc import Iterator, Sequence

from kg.cli import terminal
from kg.cli.lines import Line, styled
from kg.cli.tables import GAP, Rows, aligned, as_columns, cell_text
from kg.cli.terminal import hanging


def lines(columns: Sequence[str], rows: Rows) -> Iterator[Line]:
    if rows and "sentence" in columns[1:] and sys.stdout.isatty():
        return _with_sentences(columns, rows)
    return terminal.table(as_columns(columns, rows), ruled=True)


def _with_sentences(columns: Sequence[str], rows: Rows) -> Iterator[Line]:
    """A title and a sentence would leave the other columns no room, so they stand under their row."""
    from kg.text import clean

    named = [dict(zip(columns, row, strict=True)) for row in rows]
    short = [name for name in columns if name not in ("title", "sentence") and any(r[name] is not None for r in named)]
    header, *first_lines = aligned(as_columns(short, [[row[name] for name in short] for row in named]), ruled=False)
    yield styled(header, "dim")
    for first_line, row in zip(first_lines, named, strict=True):
        yield styled(first_line, "bold")
        if row.get("title"):
            yield from hanging(GAP * 2, styled(cell_text(row["title"]), "cyan"))
        yield from hanging(GAP * 2, f"“{clean(cell_text(row['sentence'])).text}”")
