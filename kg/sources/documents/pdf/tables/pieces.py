"""A table as it is printed: rows of text at one height each, cut at wide gaps, and the rules between them."""

import re
from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from kg.sources.documents.pdf.lines import Line, runs, text_of
from kg.sources.documents.pdf.words import Rule, Word

_BETWEEN_CELLS = 0.7
"""In sizes of the type. No space between words is as wide, even in a typewriter's."""
_NUMBER = re.compile(r"[-−+±∼~≈<>≤≥$]? ?\d[\d,.]*(?:[eE][-−+]?\d+)? ?(?:[a-zA-Zμµ]{1,3}\b)?[^a-zA-Z]*")


class Doubt(Exception):
    """Some text could belong to more than one cell, so a number might get the wrong heading."""


@dataclass(eq=False)
class Piece:
    """One line of a cell."""

    words: Sequence[Word]
    baseline: float
    first: int = 0
    last: int = 0
    """The columns that it covers, once they are known."""

    @cached_property
    def text(self) -> str:
        return text_of(self.words)

    @property
    def left(self) -> float:
        return self.words[0].left

    @property
    def right(self) -> float:
        return self.words[-1].right

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2

    @cached_property
    def size(self) -> float:
        return max(word.size for word in self.words)

    @cached_property
    def is_number(self) -> bool:
        return bool(_NUMBER.fullmatch(self.text))


Row = list[Piece]


@dataclass
class Cell:
    lines: list[Piece]
    row: int
    rows: int = 1


def printed_rows(lines: Sequence[Line], rules: Sequence[Rule] = ()) -> list[Row]:
    """Top to bottom, whatever the order in which the cells were drawn."""
    levels: list[list[Piece]] = []
    pieces = (_piece(run) for line in lines for run in runs(line.words, _BETWEEN_CELLS))
    for piece in sorted(pieces, key=lambda piece: piece.baseline):
        if levels and piece.baseline - levels[-1][0].baseline < 0.3 * piece.size:
            levels[-1].append(piece)
        else:
            levels.append([piece])
    rows = []
    for level in levels:
        words = [word for piece in sorted(level, key=lambda piece: piece.left) for word in piece.words]
        baseline = level[0].baseline
        walls = sorted(upright_at(baseline - level[0].size / 3, rules))
        enclosed = (list(group) for _, group in groupby(words, key=lambda word: bisect(walls, word.left)))
        rows.append([Piece(run, baseline) for group in enclosed for run in runs(group, _BETWEEN_CELLS)])
    return rows


def upright_at(height: float, rules: Sequence[Rule]) -> list[float]:
    """Where upright rules cross this height."""
    return [rule.left for rule in rules if not rule.is_level and rule.top < height < rule.bottom]


def _piece(words: list[Word]) -> Piece:
    largest = max(words, key=lambda word: round(word.size))
    hangs = largest.text == "√" and largest.font.startswith(("CMSY", "LM", "tx"))  # TeX's root sign, used as a tick
    return Piece(words, largest.baseline + (0.72 * largest.size if hangs else 0))


def rules_between(upper: Row, lower: Row, rules: Sequence[Rule]) -> list[Rule]:
    """The level ones."""
    top, bottom = upper[0].baseline, lower[0].baseline - lower[0].size / 2
    return [rule for rule in rules if rule.is_level and top < rule.top < bottom]


def without_underlines(rules: Sequence[Rule], rows: Sequence[Row]) -> list[Rule]:
    """Also without the strokes that TeX draws for an underscore."""

    def underlines(rule: Rule, piece: Piece) -> bool:
        is_close = -0.1 * piece.size < rule.top - piece.baseline < 0.3 * piece.size
        return is_close and piece.left - 1.5 < rule.left and rule.right < piece.right + 1.5

    return [rule for rule in rules if not any(underlines(rule, piece) for row in rows for piece in row)]
