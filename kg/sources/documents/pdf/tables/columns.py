"""Where a table's columns lie: between the strips of white that run down its body."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from kg.sources.documents.pdf.tables.pieces import Doubt, Piece, Row

_NARROWEST_GAP = 0.36
"""Between cells, in sizes of the type. A space between words is about a quarter."""


@dataclass
class Column:
    left: float
    right: float

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2

    def widen(self, piece: Piece) -> None:
        self.left, self.right = min(self.left, piece.left), max(self.right, piece.right)


def find(body: Sequence[Row]) -> list[Column]:
    """The fullest rows go first, so that a cell which spans two columns does not make one of them."""
    columns: list[Column] = []
    for row in sorted(body, key=len, reverse=True):
        if len(row) == 1 and row[0].left > columns[0].right and not touched(row[0], columns):
            continue  # a title centred over the rows that follow
        for piece in cut(row, columns):
            under = touched(piece, columns)
            if not under:
                columns.append(Column(piece.left, piece.right))
                columns.sort(key=lambda column: column.left)
            elif len(under) == 1:
                columns[under[0]].widen(piece)
    return columns


def touched(piece: Piece, columns: Sequence[Column]) -> list[int]:
    return [index for index, column in enumerate(columns) if piece.left < column.right and column.left < piece.right]


def cut(row: Row, columns: Sequence[Column]) -> Row:
    """Cells that nearly touch were taken for one."""
    return [part for piece in row for part in _parts(piece, columns)]


def _parts(piece: Piece, columns: Sequence[Column]) -> Iterator[Piece]:
    start = 0
    if len(touched(piece, columns)) > 1:
        gaps = [word.left - before.right for before, word in pairwise(piece.words)]
        space = min((gap for gap in gaps if gap > 0.15 * piece.size), default=0)
        for index, gap in enumerate(gaps, 1):
            word = piece.words[index]
            is_typed = abs(gap * len(word.text) - (word.right - word.left)) < 0.05  # a space as wide as any letter
            if is_typed or gap <= min(_NARROWEST_GAP * piece.size, space + 0.03 * piece.size):
                continue
            part, rest = Piece(piece.words[start:index], piece.baseline), Piece(piece.words[index:], piece.baseline)
            on_left, on_right = touched(part, columns), touched(rest, columns)
            if on_left and on_right and on_left[-1] < on_right[0]:
                yield part
                start = index
    yield Piece(piece.words[start:], piece.baseline) if start else piece


def placed(row: Row, columns: Sequence[Column], *, whole: bool = False) -> Row:
    """Each piece with the columns that it touches, or else the two that it stands between."""
    pieces: Row = []
    for piece in row if whole else cut(row, columns):
        before = sum(column.right <= piece.left for column in columns)
        under = touched(piece, columns) or [max(before - 1, 0), min(before, len(columns) - 1)]
        piece.first, piece.last = under[0], under[-1]
        pieces.append(piece)
    return pieces


def one_to_a_column(row: Row) -> Row:
    """Justified text has wide gaps of its own. Numbers that share a column mean that a column was missed."""
    pieces = row[:1]
    for piece in row[1:]:
        before = pieces[-1]
        if before.last < piece.first:
            pieces.append(piece)
            continue
        is_far = piece.left - before.right > 3 * piece.size
        if before.first != piece.last or is_far or (before.is_number and piece.is_number):
            raise Doubt
        pieces[-1] = Piece([*before.words, *piece.words], piece.baseline, piece.first, piece.last)
    return pieces
