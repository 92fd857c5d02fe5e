"""A table's column headings, which may take several lines and span several columns.

Benchmark        Speedup over           row 0: Benchmark (two rows), Speedup over (two columns)
              cuBLAS    Triton          row 1: cuBLAS, Triton
"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from kg.sources.documents.pdf.tables import columns as table_columns
from kg.sources.documents.pdf.tables.columns import Column
from kg.sources.documents.pdf.tables.pieces import Cell, Doubt, Piece, Row, rules_between, upright_at
from kg.sources.documents.pdf.words import Rule

_MOST_LINES = 7


def height(rows: Sequence[Row], rules: Sequence[Rule]) -> int:
    """How many printed rows it takes: up to the first rule across the table, or else the first row of numbers."""
    left, right = min(row[0].right for row in rows), max(row[-1].left for row in rows)
    fullest = max(map(len, rows))
    ruled = None
    for index, (above, row) in enumerate(pairwise(rows[: _MOST_LINES + 1]), 1):
        is_ruled = any(rule.left < left and right < rule.right for rule in rules_between(above, row, rules))
        is_complete = sum(map(len, rows[:index])) >= fullest - 1
        has_words = sum(len(piece.words) for row in rows[:index] for piece in row) >= fullest
        if (
            is_ruled
            and (is_complete or (has_words and _has_numbers([row])))
            and not (_has_numbers(rows[index + 1 :]) and _names_columns(row, above))
        ):
            return index
        ruled = ruled or (index if is_ruled else None)
        if is_complete and _has_numbers([row]) and len(above) > 1:
            is_same = abs(len(above) - len(row)) < 2 or index > 1
            if is_same and not _is_ruled_below(rows[index : index + 2], rules, left, right):
                return index
    return ruled or 1


def _has_numbers(rows: Sequence[Row]) -> bool:
    return any(2 * sum(piece.is_number for piece in row[1:]) >= max(len(row) - 1, 1) for row in rows[:2])


def _names_columns(row: Row, above: Row) -> bool:
    return len(row) > len(above) + 1 and not _has_numbers([row])


def _is_ruled_below(rows: Sequence[Row], rules: Sequence[Rule], left: float, right: float) -> bool:
    """Numbers may be headings too, such as batch sizes."""
    if len(rows) < 2 or sum("." in piece.text for piece in rows[0] if piece.is_number) > 1:
        return False
    return any(rule.left < left and right < rule.right for rule in rules_between(rows[0], rows[1], rules))


def cells(head: Sequence[Row], columns: list[Column], rules: Sequence[Rule]) -> list[Cell]:
    """Lines that lie one above the other over the same columns make one heading."""
    rows = _placed(head, columns)
    for index in reversed(range(len(rows) - 1)):
        _find_spans(rows[index], [piece for row in rows[index + 1 :] for piece in row], columns, rules)
    found: list[Cell] = []
    lowest: dict[int, Cell] = {}
    for row in rows:
        for piece in table_columns.one_to_a_column(row):
            covered = range(piece.first, piece.last + 1)
            above = lowest.get(piece.first)
            if any(lowest.get(column) is not above for column in covered):
                raise Doubt
            if above and (above.lines[0].first, above.lines[0].last) == (piece.first, piece.last):
                above.lines.append(piece)
            else:
                found.append(Cell([piece], above.row + 1 if above else 0))
                lowest |= dict.fromkeys(covered, found[-1])
    depth = max(cell.row for cell in found) + 1
    for cell in found:
        if all(lowest[column] is cell for column in range(cell.lines[0].first, cell.lines[0].last + 1)):
            cell.rows = depth - cell.row
    return found


def _placed(head: Sequence[Row], columns: list[Column]) -> list[Row]:
    """From the bottom up. The lowest heading of a column may be wider than its numbers, or stand beside them."""
    rows: list[Row] = []
    named: set[int] = set()
    for printed in reversed(head):
        row = table_columns.placed(printed, columns, whole=len(printed) == 1 and bool(rows))
        for piece in row:
            free = [column for column in range(piece.first, piece.last + 1) if column not in named]
            others = [other for other in row if other is not piece]
            free = [column for column in free if not any(other.first == other.last == column for other in others)]
            centred = [column for column in free if abs(columns[column].middle - piece.middle) < 0.3 * piece.size]
            free = centred if len(free) == 2 and centred else free
            if len(free) == 1 and not named & {piece.first, piece.last}:
                piece.first = piece.last = free[0]
                columns[free[0]].widen(piece)
        named |= {piece.first for piece in row if piece.first == piece.last}
        rows.insert(0, row)
    return rows


def _find_spans(row: Row, below: Sequence[Piece], columns: Sequence[Column], rules: Sequence[Rule]) -> None:
    """By the rules beside or under a heading, and else by the columns that it is centred on."""
    repeated = Counter(piece.text for piece in below)
    options: dict[Piece, list[tuple[int, int]]] = {}
    for piece in row:
        under = [other for other in below if other.first <= piece.last and piece.first <= other.last]
        if not under:
            continue
        level = {other.first: other for other in reversed(below)}
        if (span := _ruled_span(piece, row, under[0], columns, rules)) and _may_cover(piece, span, level):
            piece.first, piece.last = span
            continue
        is_parted = any(rule.left < piece.middle < rule.right for rule in rules_between([piece], under, rules))
        is_shared = repeated[under[0].text] > 1 and len(row) <= len({other.first for other in below}) / 2
        if piece.first < piece.last or is_parted or is_shared:
            options[piece] = _centred_spans(piece, level, columns)
    for piece, spans in options.items():
        taken = [
            (options[other] or [(other.first, other.last)])[0] if other in options else (other.first, other.last)
            for other in row
            if other is not piece
        ]
        free = [span for span in spans if all(span[1] < first or last < span[0] for first, last in taken)]
        if not free and piece.first < piece.last:
            raise Doubt
        options[piece] = [_likeliest(free, below)] if free else []
        piece.first, piece.last = options[piece][0] if free else (piece.first, piece.last)


def _likeliest(spans: Sequence[tuple[int, int]], below: Sequence[Piece]) -> tuple[int, int]:
    """The widest in which no heading comes twice: "Time Error Time Error" is two groups."""

    def has_twins(span: tuple[int, int]) -> bool:
        names = [" ".join(p.text for p in below if p.first <= at <= p.last) for at in range(span[0], span[1] + 1)]
        return len(set(names)) < len(names)

    return next((span for span in reversed(spans) if not has_twins(span)), spans[0])


def _centred_spans(piece: Piece, level: dict[int, Piece], columns: Sequence[Column]) -> list[tuple[int, int]]:
    """Narrowest first."""
    spans = [
        (first, last)
        for first in range(min(piece.first, 1), piece.first + 1)
        for last in range(piece.last, len(columns))
        if abs((columns[first].left + columns[last].right) / 2 - piece.middle) < 0.9 * piece.size
        and _may_cover(piece, (first, last), level)
    ]
    return sorted(spans, key=lambda span: span[1] - span[0])


def _may_cover(piece: Piece, span: tuple[int, int], level: dict[int, Piece]) -> bool:
    """A column whose own heading stands nearly as high has none above it. `level` has the next one of each column."""
    beside = (level.get(column) for column in range(span[0], span[1] + 1) if not piece.first <= column <= piece.last)
    return all(own.baseline - piece.baseline > 0.85 * piece.size for own in beside if own)


def _ruled_span(
    piece: Piece, row: Row, under: Piece, columns: Sequence[Column], rules: Sequence[Rule]
) -> tuple[int, int] | None:
    walls = upright_at(piece.baseline - piece.size / 3, rules)
    extents = [(rule.left, rule.right) for rule in rules_between([piece], [under], rules)]
    if walls:
        left = max((wall for wall in walls if wall < piece.middle), default=columns[0].left)
        extents.append((left, min((wall for wall in walls if wall > piece.middle), default=columns[-1].right)))
    for left, right in sorted(extents, key=lambda extent: extent[1] - extent[0]):
        inside = [index for index, column in enumerate(columns) if left < column.middle < right]
        is_alone = [other for other in row if left < other.middle < right] == [piece]
        is_centred = abs((left + right) / 2 - piece.middle) < 2 * piece.size
        if inside and is_alone and (is_centred or (inside[0] == piece.first and len(inside) < len(columns))):
            return inside[0], inside[-1]
    return None
