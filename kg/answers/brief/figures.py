"""Which figures a brief shows. Size decides only between figures that are comparable.

    2.1× over cuBLAS on an H100    shown: the largest against cuBLAS on an H100
    1.4× over cuBLAS on an H100    not shown
    1.2× over cuBLAS on a B200     shown if there is room, as the card differs
    500× over a CPU, on no card    shown last of all, as it is the least complete row

Between such groups, the more complete row wins, then the rival that more papers measure against, then the newer paper.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence

from kg.answers.open_library import OpenLibrary
from kg.store.queries import papers
from kg.store.queries.briefs import SetUp

SURE = 0.6
"""The largest of many figures is the likeliest to be misread, so a less sure one is left out."""


def strongest(
    library: OpenLibrary, figures: Iterable[SetUp], limit: int | None, first: Collection[tuple[str, int]] = ()
) -> list[SetUp]:
    """The figure furthest from parity in each of the best groups. Those in `first` go before equally complete ones."""
    groups = defaultdict(list)
    for figure in _headlines_where_any([each for each in figures if each.confidence >= SURE]):
        groups[_comparable(figure)].append(figure)
    best = [max(group, key=_distance_from_parity) for group in groups.values()]
    measured_against = Counter(rivals for rivals, _ in {(each.rivals, each.paper) for each in best if each.rivals})
    dates = papers.dates(library.database, {each.paper for each in best})

    def merit(figure: SetUp) -> tuple[object, ...]:
        preferred = figure.key in first
        date = dates[figure.paper] or ""
        return preferred, completeness(figure), measured_against[figure.rivals or ""], date, figure.confidence

    ranked = sorted(sorted(best, key=lambda each: each.key), key=merit, reverse=True)
    return ranked if limit is None else _varied(ranked, limit)


def completeness(figure: SetUp) -> int:
    """A rival counts most, and a named one more."""
    rival = 3 if figure.rivals else 2 if figure.has_rival else 0
    return rival + 2 * bool(figure.cards) + figure.has_workload + (figure.metric != "other")


def _headlines_where_any(figures: Sequence[SetUp]) -> list[SetUp]:
    """A paper's largest figure may be an ablation's. Its headline ones are those that it stands behind."""
    with_headline = {each.paper for each in figures if each.headline and each.has_rival}
    return [each for each in figures if each.headline or each.paper not in with_headline]


def _comparable(figure: SetUp) -> object:
    """Figures with the same key may be ranked. One whose rival, card or size is unknown stands alone."""
    if figure.rivals and figure.cards and figure.factor and figure.metric != "other":
        return figure.rivals, figure.cards, figure.gpus, figure.metric, figure.scope, figure.estimated
    return figure.key


def _distance_from_parity(figure: SetUp) -> tuple[float, tuple[str, int]]:
    factor = figure.factor or 1
    return max(factor, 1 / factor), figure.key


def _varied(ranked: Sequence[SetUp], limit: int) -> list[SetUp]:
    """So many, and no paper twice while another has a figure. Among equally complete ones, no rival twice either."""
    chosen: list[SetUp] = []
    rest = list(ranked)
    while rest and len(chosen) < limit:
        fresh = [each for each in rest if all(each.paper != other.paper for other in chosen)] or rest
        rivals = {each.rivals for each in chosen if each.rivals}
        nearly_as_good = (each for each in fresh if completeness(each) >= completeness(fresh[0]) - 1)
        chosen.append(next((each for each in nearly_as_good if each.rivals not in rivals), fresh[0]))
        rest.remove(chosen[-1])
    return chosen
