"""The rows under a table's headings. A cell may wrap onto more lines, and a label may stand beside several rows.

The printed rows that have the most in them each make a row of the table. Every other line must then be placed beyond
doubt: either the cells of its column are all centred on their rows, or they all start at the top.
"""

from collections.abc import Sequence
from itertools import groupby, pairwise

from kg.sources.documents.pdf.tables.columns import Column
from kg.sources.documents.pdf.tables.pieces import Cell, Doubt, Piece, Row, rules_between
from kg.sources.documents.pdf.words import Rule

_HALF_A_LINE = 0.85
"""Printed rows that are closer, in sizes of the type, overlap."""
_MOST_LINES = 12


def cells(body: Sequence[Row], columns: Sequence[Column], rules: Sequence[Rule], first_row: int) -> list[Cell]:
    found: list[Cell] = []
    for band in _bands(body, columns, rules):
        try:
            heights, inside = _band_cells(band, columns, titles=False)
        except Doubt:
            heights, inside = _band_cells(band, columns, titles=True)
        found += [Cell(cell.lines, first_row + cell.row, cell.rows) for cell in inside]
        first_row += len(heights)
    return found


def _bands(body: Sequence[Row], columns: Sequence[Column], rules: Sequence[Rule]) -> list[list[Row]]:
    """No cell reaches over a rule that crosses the table, or over a title that does."""
    bands = [[body[0]]]
    for above, row in pairwise(body):
        between = rules_between(above, row, rules)
        is_ruled = any(rule.left < columns[0].right and columns[-1].left < rule.right for rule in between)
        if is_ruled or any(len(each) == 1 and each[0].first < each[0].last for each in (above, row)):
            bands.append([])
        bands[-1].append(row)
    return bands


def _band_cells(band: list[Row], columns: Sequence[Column], *, titles: bool) -> tuple[list[float], list[Cell]]:
    """With `titles`, a line that stands alone in the first column is a row of its own."""
    heights = [row[0].baseline for index, row in enumerate(band) if _starts_row(band, index, titles)]
    heights = heights or [band[0][0].baseline]
    found: list[Cell] = []
    pieces = sorted((piece for row in band for piece in row), key=lambda piece: piece.first)
    for column, group in groupby(pieces, key=lambda piece: piece.first):
        lines = list(group)
        on_rows = all(line.baseline in heights for line in lines)
        may_span = column < 2 and len(columns) > column + 2 and lines[0].baseline != heights[0]
        if (not on_rows or may_span) and (centred := _centred(lines, heights)):
            found += centred
        elif not on_rows and len(lines) < len(heights) and _is_one_label(lines, heights):
            found.append(Cell(lines, 0, len(heights)))
        elif on_rows and may_span and column == 0 and len(lines) > 1:
            raise Doubt  # labels somewhere beside their rows
        else:
            found += _from_the_top(lines, heights, columns[column])
    return heights, found


def _starts_row(band: list[Row], index: int, titles: bool) -> bool:
    row = band[index]
    reach = _HALF_A_LINE * row[0].size
    neighbours = band[max(index - 1, 0) : index] + band[index + 1 : index + 2]
    overlapping = [other for other in neighbours if abs(other[0].baseline - row[0].baseline) < reach]
    if _is_between_halves(band, index):
        return True
    if _is_between_halves(band, index - 1) or _is_between_halves(band, index + 1):
        return False
    if any(_weight(other) > _weight(row) for other in overlapping):
        return False
    if len(row) == 1 and not overlapping:
        return titles and row[0].first == 0 and not _goes_on(row[0])
    if not index or overlapping or any(piece.is_number for piece in row):
        return True
    above = {piece.first: piece for piece in band[index - 1]}
    wraps = [piece.first in above and _wraps(above[piece.first], piece) for piece in row]
    return not (all(wraps) or (any(wraps) and row[0].first > 0 and len(row) < len(above)))


def _is_between_halves(band: list[Row], index: int) -> bool:
    """Whether the rows that overlap this one from above and below are the two lines of the same cells."""
    if not 0 < index < len(band) - 1:
        return False
    above, row, below = band[index - 1 : index + 2]
    if below[0].baseline - above[0].baseline > 2 * _HALF_A_LINE * row[0].size or len(above) != len(below):
        return False
    pairs = list(zip(above, below, strict=True))
    has_numbers = any(upper.is_number or lower.is_number for upper, lower in pairs)
    return not has_numbers and any(upper.first == lower.first and _wraps(upper, lower) for upper, lower in pairs)


def _weight(row: Row) -> tuple[int, int, float]:
    """Of two that overlap and are as full, the one with numbers counts, and else the upper."""
    return len(row), sum(piece.is_number for piece in row), -row[0].baseline


def _goes_on(piece: Piece) -> bool:
    return piece.text[0].islower() or piece.text[0] in "(["


def _wraps(above: Piece, piece: Piece) -> bool:
    is_open = above.text.endswith((",", " /", "&", " +")) or (above.text.endswith("-") and len(above.text) > 1)
    return is_open or (_goes_on(piece) and (piece.text[0] == "(" or not _goes_on(above) or len(above.words) > 3))


def _centred(lines: Sequence[Piece], heights: Sequence[float]) -> list[Cell] | None:
    """Shares out all the rows, so that the middle of each cell is the middle of its rows."""
    found: list[Cell] = []
    line = row = 0
    while line < len(lines):
        fit = _next_centred(lines[line : line + _MOST_LINES], heights[row:])
        if not fit:
            return None
        count, rows = fit
        found.append(Cell(list(lines[line : line + count]), row, rows))
        line, row = line + count, row + rows
    return found if row == len(heights) else None


def _next_centred(lines: Sequence[Piece], heights: Sequence[float]) -> tuple[int, int] | None:
    """How many lines and rows the next cell takes."""
    for count, last in enumerate(lines, 1):
        if count > 1 and (lines[0].text[0] == "(" or not _may_follow(lines[count - 2], last)):
            break
        middle = (lines[0].baseline + last.baseline) / 2
        for rows, height in enumerate(heights, 1):
            slack = (0.3 if rows < 3 else 0.45) * last.size
            if abs((heights[0] + height) / 2 - middle) < slack and (rows == 1 or rows > count):
                return count, rows
    return None


def _is_one_label(lines: Sequence[Piece], heights: Sequence[float]) -> bool:
    """All that its column has between two rules, and about in the middle."""
    off_centre = abs(lines[0].baseline + lines[-1].baseline - heights[0] - heights[-1]) / 2
    is_whole = all(_may_follow(above, line) for above, line in pairwise(lines))
    return is_whole and off_centre < lines[0].size and lines[0].baseline != heights[0]


def _may_follow(above: Piece, piece: Piece) -> bool:
    is_close = piece.baseline - above.baseline < 1.75 * piece.size
    two_numbers = above.is_number and piece.is_number and not _wraps(above, piece)
    return is_close and not two_numbers and above.last == piece.last


def _from_the_top(lines: Sequence[Piece], heights: Sequence[float], column: Column) -> list[Cell]:
    found: list[Cell] = []
    for line in lines:
        if line.baseline in heights:
            found.append(Cell([line], heights.index(line.baseline)))
            continue
        if not found or any(abs(line.baseline - height) < _HALF_A_LINE * line.size for height in heights):
            raise Doubt
        above = found[-1].lines[-1]
        had_room = above.right - above.left + line.words[0].right - line.left + line.size < column.right - column.left
        is_title = line.first == 0 and not _goes_on(line) and (had_room or line.words[0].font != above.words[-1].font)
        if is_title or not _may_follow(above, line):
            raise Doubt
        found[-1].lines.append(line)
    return found
