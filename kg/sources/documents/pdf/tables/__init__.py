"""The cells of a table, where there is no doubt about them.

`pieces` cuts the printed rows at their gaps, `columns` lines those up, and `head` and `body` make cells of them.
"""

import re
from collections.abc import Sequence

from kg.sources.documents.body import TableCell
from kg.sources.documents.pdf.lines import Line, without_marks
from kg.sources.documents.pdf.tables import body, columns, head
from kg.sources.documents.pdf.tables.pieces import Cell, Doubt, Row, printed_rows, without_underlines
from kg.sources.documents.pdf.words import Rule

__all__ = ["as_text", "grid", "is_table", "printed_rows", "rules_of"]
_MOST_COLUMNS = 40


def grid(lines: Sequence[Line], rules: Sequence[Rule]) -> list[list[TableCell]] | None:
    """`rules` are those of the table's page."""
    rules = rules_of(lines, rules)
    rows = printed_rows(lines, rules)
    if len(rows) < 2 or not 1 < max(map(len, rows)) <= _MOST_COLUMNS:
        return None
    try:
        return _as_rows(_cells(rows, without_underlines(rules, rows)))
    except Doubt:
        return None


def rules_of(lines: Sequence[Line], rules: Sequence[Rule]) -> list[Rule]:
    """Those in and around these lines."""
    room = 1.8 * lines[0].size
    left, right = min(line.left for line in lines) - room, max(line.right for line in lines) + room
    top, bottom = min(line.baseline for line in lines) - room, max(line.baseline for line in lines) + room
    return [
        rule for rule in rules if rule.left < right and left < rule.right and rule.top < bottom and top < rule.bottom
    ]


def is_table(lines: Sequence[Line], rules: Sequence[Rule]) -> bool:
    """For one that has no caption, or that its caption calls a figure. A plot's labels and a listing line up too."""
    if any(line.in_figure for line in lines) or not (rows := grid(lines, rules)):
        return False
    width = sum(cell.columns for cell in rows[0])
    filled = sum(cell.rows * cell.columns for row in rows for cell in row if cell.text)
    is_numbered = rows[0][0].text == "1" or any(re.match(r"\d+:", row[0].text) for row in rows if row)
    if not (rules_of(lines, rules) or sum(cell.text[:1].isdigit() for row in rows for cell in row) > filled / 4):
        return False  # such as a grammar
    return len(rows) > 2 and width > 2 and filled > 0.85 * width * len(rows) and not is_numbered


def as_text(lines: Sequence[Line]) -> str:
    return "\n".join(" | ".join(piece.text for piece in row) for row in printed_rows(lines))


def _cells(rows: list[Row], rules: Sequence[Rule]) -> list[Cell]:
    height = head.height(rows, rules)
    top, rest = rows[:height], rows[height:]
    if max(map(len, rest)) < 2 or not any(re.search(r"[^\W\d]", piece.text) for row in top for piece in row):
        raise Doubt  # its headings were not found
    found = columns.find(rest)
    rest = [columns.one_to_a_column(columns.placed(row, found)) for row in rest]
    headings = head.cells(top, found, rules)
    depth = max(cell.row + cell.rows for cell in headings)
    spans = {(piece.first, piece.last) for row in rest for piece in row}
    for lowest in (cell.lines[0] for cell in headings if cell.row + cell.rows == depth):
        if lowest.first < lowest.last and (lowest.first, lowest.last) not in spans:
            raise Doubt  # several headings that touch
    return headings + body.cells(rest, found, rules, first_row=depth)


def _as_rows(cells: Sequence[Cell]) -> list[list[TableCell]]:
    starts: dict[tuple[int, int], TableCell] = {}
    covered: set[tuple[int, int]] = set()
    for cell in cells:
        first, last = cell.lines[0].first, cell.lines[0].last
        places = {(row, column) for row in range(cell.row, cell.row + cell.rows) for column in range(first, last + 1)}
        if places & covered:
            raise Doubt
        covered |= places
        text = re.sub(r"(?<=\w-)\n", "", "\n".join(piece.text for piece in cell.lines))
        starts[cell.row, first] = TableCell(without_marks(text), cell.rows, last - first + 1)
    height, width = (max(places) + 1 for places in zip(*covered, strict=True))
    return [
        [
            starts.get((row, column), TableCell(""))
            for column in range(width)
            if (row, column) in starts or (row, column) not in covered
        ]
        for row in range(height)
    ]
