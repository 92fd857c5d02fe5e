"""Which new papers matter, and why.

    beats MAGMA, which you follow, on an H100     a figure against or on what is followed
    builds on Triton, which you follow            a link to it
    runs on B300, new to the library              a new card
    beats Weft, new as a rival                    a new rival
    beats cuBLAS on an A100                       a whole row: a figure with its rival and its card

A paper's weightiest reason decides its place, and then its other reasons. A recent card goes before an old one,
and a fuller row before another, but no figure's size counts. The followed names take turns, so that a busy one
cannot fill the screen.
"""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import IntEnum
from itertools import takewhile
from math import inf
from typing import NamedTuple

from kg.answers.following import Followed
from kg.answers.new.watching import saying
from kg.answers.open_library import OpenLibrary
from kg.answers.relations import LIST_KEYS
from kg.model import Relation
from kg.store.claims import RIVAL
from kg.store.queries import papers, recent


class Weight(IntEnum):
    FIGURE_WITH_RIVAL = 1
    NEW_RIVAL = 2
    WHOLE_ROW = 3
    NEW_RIVAL_WITH_FIGURE = 4
    NEW_CARD = 5
    NAMES_FOLLOWED = 6
    USES_FOLLOWED = 7
    FIGURE_ON_FOLLOWED = 8
    FIGURE_AGAINST_FOLLOWED = 9


class Cause(NamedTuple):
    """A reason before it is put into words."""

    weight: Weight
    followed: Followed | None = None
    entity: str | None = None
    """The card or rival that is new."""
    merit: float = 0
    """Among causes of one weight: how recent a card is, or how complete a figure."""


Firsts = Mapping[Relation, Iterable[str]]


def causes(
    library: OpenLibrary, since_add: int, followed: Sequence[Followed], firsts: Firsts
) -> dict[str, list[Cause]]:
    """For each new paper that has any, its causes from the weightiest on: one for each followed or new name."""
    found: dict[str, list[Cause]] = defaultdict(list)
    for paper, cause in _all_causes(library, since_add, followed, firsts):
        found[paper].append(cause)
    for listed in (each for each in found.values() if len(each) > 1):
        listed.sort(key=lambda cause: (-cause.weight, -cause.merit))
    return found


def in_order(library: OpenLibrary, found: Mapping[str, list[Cause]], limit: int | None) -> list[str]:
    def merit(paper: str) -> list[tuple[int, float]]:
        # A long list of new rivals is one reason, and each followed name is another.
        reasons = {(cause.weight, id(cause.followed)): cause for cause in reversed(found[paper])}
        return [(cause.weight, cause.merit) for cause in reversed(reasons.values())]

    ranked = sorted(papers.newest_first(library.database, _contenders(found, limit)), key=merit, reverse=True)
    led: Counter[int] = Counter()
    turns = {}
    for paper in takewhile(lambda paper: found[paper][0].weight >= Weight.USES_FOLLOWED, ranked):
        name = id(found[paper][0].followed)
        turns[paper] = led[name]
        led[name] += 1
    return [*sorted(turns, key=turns.__getitem__), *ranked[len(turns) :]][:limit]


def _contenders(found: Mapping[str, list[Cause]], limit: int | None) -> Iterator[str]:
    """The papers that their weightiest cause does not rule out of the first so many. A large add has far more."""
    by_name: dict[int, dict[str, tuple[int, float]]] = defaultdict(dict)
    for paper, (first, *_) in found.items():
        by_name[id(first.followed)][paper] = first.weight, first.merit
    for merits in by_name.values():
        least = heapq.nlargest(limit or len(merits), merits.values())[-1]
        yield from (paper for paper, merit in merits.items() if merit >= least)


def _all_causes(
    library: OpenLibrary, since_add: int, followed: Sequence[Followed], firsts: Firsts
) -> Iterator[tuple[str, Cause]]:
    database = library.database
    for each in followed:
        weights: dict[str, Weight] = {}
        if not each.meaning:
            weights = dict.fromkeys(saying(library, each.line, since_add), Weight.NAMES_FOLLOWED)
        for role, weight in ((["mentionsHardware"], Weight.NAMES_FOLLOWED), (LIST_KEYS, Weight.USES_FOLLOWED)):
            weights |= {paper: weight for paper, _ in recent.linking(database, since_add, each.ids, role)}
        for part, weight in (("measuredOn", Weight.FIGURE_ON_FOLLOWED), (RIVAL, Weight.FIGURE_AGAINST_FOLLOWED)):
            weights |= {paper: weight for paper, _ in recent.with_figure(database, since_add, each.ids, part)}
        of_weight = {weight: Cause(weight, each) for weight in Weight}
        yield from ((paper, of_weight[weight]) for paper, weight in weights.items())

    for paper, card in recent.linking(database, since_add, firsts.get("usesHardware", ()), ["usesHardware"]):
        term = library.vocabulary.terms.get(card)
        released = (term.specs.year or 0) if term else inf  # One that the vocabulary lacks is probably newer than it.
        yield paper, Cause(Weight.NEW_CARD, entity=card, merit=released)
    rivals = firsts.get("comparesWith", ())
    measured = set(recent.with_figure(database, since_add, rivals, RIVAL))
    for paper, rival in recent.linking(database, since_add, rivals, ["comparesWith"]):
        weight = Weight.NEW_RIVAL_WITH_FIGURE if (paper, rival) in measured else Weight.NEW_RIVAL
        yield paper, Cause(weight, entity=rival)
    for paper, (has_card, merit) in recent.best_rows(database, since_add).items():
        yield paper, Cause(Weight.WHOLE_ROW if has_card else Weight.FIGURE_WITH_RIVAL, merit=merit)
