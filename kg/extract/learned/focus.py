"""How a sentence is shown when the network reads it again for one figure: each token by its place beside that figure.

In "2x and 3x over A and B", read for "3x", the token "B" is after the figure, three tokens away, in the same clause,
and has the figure's turn in a list of the same length.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from kg.extract.candidates.figure_lists import figure_lists
from kg.extract.candidates.figures import figures
from kg.extract.candidates.numbers import Figure
from kg.extract.document import Document, Passage
from kg.extract.learned.questions import bucket
from kg.extract.learned.tokens import Row
from kg.extract.rules.claim_words import changes, quantities
from kg.model.claims import parity_of

_CLAUSE_BREAKS = frozenset([";", "while", "whereas", "but", "yet", "although", "though"])
_SEPARATORS = frozenset([",", "and", "/"])
_OPENS_A_LIST = frozenset([
    "over", "than", "on", "to", "with", "for", "against", "across", "versus", "vs", "by", "in", "at", "using", "under",
    "outperforms", "outperforming", "surpasses", "beats", "reduces", "improves", "achieves", "respectively", ";", ":",
])  # fmt: skip
_DISTANCES = (1, 2, 3, 5, 8, 12, 18, 28)
_BRACKETS = {"(": 1, ")": -1}


class _Owner(NamedTuple):
    """The figure that a token is part of, and that figure's list."""

    figure: Figure
    members: list[Figure]


def second_readings(document: Document) -> dict[Figure, int]:
    """The number under which the network keeps each figure's own reading of its sentence."""
    in_order = (figure for found in document.shared(figures).values() for figure in found)
    return {figure: number for number, figure in enumerate(in_order, len(document.passages))}


def focus_rows(document: Document) -> list[list[Row]]:
    """For each figure, a row for each token of its sentence and for the marks at both ends."""
    return [rows for here in document.shared(figures).values() for rows in _rows_by_figure(here)]


def _rows_by_figure(here: list[Figure]) -> Iterator[list[Row]]:
    passage = here[0].passage
    lists = figure_lists(here, across_bounds=True)
    owners: list[_Owner | None] = [None] * len(passage)
    for members in lists:
        for member in members:
            owners[member.first : member.last] = [_Owner(member, members)] * (member.last - member.first)
    starts = {members[0].first for members in lists}
    lists_so_far = list(accumulate(at in starts for at in range(len(passage))))
    clauses = list(accumulate(word in _CLAUSE_BREAKS for word in passage.lower))
    depths = list(accumulate(_BRACKETS.get(word, 0) for word in passage.lower))
    turns, meanings = _turns(passage, owners), list(map(_meaning, passage.lower))

    def row(at: int, figure: Figure, members: list[Figure]) -> Row:
        first, last = figure.first, figure.last
        side, distance = ("before", first - at) if at < first else ("after", at - last + 1) if at >= last else ("on", 0)
        turn, items = turns[at]
        if owner := owners[at]:
            role = f"figure={side} {owner.members is members} {owner.figure.unit == figure.unit} {_size(owner.figure)}"
        elif len(members) > 1:
            role = f"turn={members.index(figure) == turn} {items == len(members)} {items > 1}"
        else:
            role = f"item={min(turn, 1)} {items > 1} {side}"
        beside, far, clause = _place(
            side,
            distance,
            lists_so_far[at] - lists_so_far[first],
            clauses[at] == clauses[first],
            depths[at] - depths[first],
        )
        return beside, far, role, clause, meanings[at]

    edge: Row = ("edge", "", "", "", "")
    for members in lists:
        for figure in members:
            yield [edge, *(row(at, figure, members) for at in range(len(passage))), edge]


@lru_cache(maxsize=10_000)
def _place(side: str, distance: int, lists_away: int, in_clause: bool, deeper: int) -> tuple[str, str, str]:
    return (
        f"side={side} {min(abs(lists_away), 2)}",
        f"far={side} {bucket(distance, *_DISTANCES)}",
        f"clause={in_clause} {max(-1, min(1, deeper))} {side}",
    )


def _size(figure: Figure) -> str:
    """Which side of parity it is on."""
    if not figure.is_relative:
        return "absolute"
    parity = parity_of(figure.unit, share=True)
    return f"{figure.unit} {figure.value > parity} {(figure.low or figure.value) < parity}"


def _turns(passage: Passage, owners: list[_Owner | None]) -> list[tuple[int, int]]:
    """For each token, which item of its list it is in, and how many items that list has."""
    found: list[tuple[int, int]] = []
    run: list[int] = []
    turn, separated = 0, False
    for at, word in enumerate([*passage.lower, ";"]):
        if (word in _OPENS_A_LIST and not passage.glued(at + 1)) or at == len(passage) or owners[at]:
            found += [(each, turn + 1) for each in run] + [(0, 0)]
            run, turn, separated = [], 0, False
            continue
        if word in _SEPARATORS:
            separated = bool(run)
        elif separated:
            turn, separated = turn + 1, False
        run.append(turn)
    return found


@lru_cache(maxsize=50_000)
def _meaning(word: str) -> str:
    """What the rules' word lists say of it: a quantity of which more is better or worse, or a kind of change."""
    quantity = [f"{each.metric} {each.more_is_better}" for each in quantities(word)]
    return f"means={quantity} {[each.kind for each in changes(word)]}"
