"""Which figures a brief shows. Size decides only between figures that are comparable.

    2.1× over cuBLAS on an H100    shown: the largest against cuBLAS on an H100
    1.4× over cuBLAS on an H100    not shown
    1.2× over cuBLAS on a B200     shown if there is room, as the card differs
    500× over a CPU, on no card    shown last of all, as it is the least complete row

Between such groups, the more relevant and complete row wins, then the rival that more papers measure against, then
what is no best case, and then the newer paper. A gain or loss of under a tenth comes last.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache
from itertools import groupby, islice

from kg.answers.open_library import OpenLibrary
from kg.store.queries import papers
from kg.store.queries.briefs import SetUp

SURE = 0.6
"""The largest of many figures is the likeliest to be misread, so a less sure one is left out."""
_MARGINAL_PERCENT = 10
_MOST_READ = 8

Tier = tuple[bool, bool, int]
"""Whether a figure is among the most relevant, whether it is more than marginal, and how complete it is."""


def strongest(figures: Iterable[SetUp]) -> list[SetUp]:
    """The figure furthest from parity in each group of comparable ones."""
    groups = defaultdict(list)
    for figure in _headlines_where_any([each for each in figures if each.confidence >= SURE]):
        groups[_comparable(figure)].append(figure)
    return [max(group, key=_distance_from_parity) if group[1:] else group[0] for group in groups.values()]


def shown(
    library: OpenLibrary, best: Sequence[SetUp], limit: int | None, first: Collection[tuple[str, int]]
) -> list[SetUp]:
    """So many of the `strongest`. Those in `first` are the most relevant."""
    measured_against = Counter(rivals for rivals, _ in {(each.rivals, each.paper) for each in best if each.rivals})

    def tier(figure: SetUp) -> Tier:
        is_marginal = figure.percent is not None and figure.percent < _MARGINAL_PERCENT
        return figure.key in first, not is_marginal, _completeness(figure)

    if limit:
        best = _of_best_tiers(best, tier, limit)
    dates = papers.dates(library.database, {each.paper for each in best})

    def merit(figure: SetUp) -> tuple[object, ...]:
        papers_against, date = measured_against[figure.rivals or ""], dates[figure.paper] or ""
        is_typical = figure.bound != "up_to"
        return tier(figure), papers_against, is_typical, date, figure.metric == "speed", figure.confidence

    ranked = sorted(sorted(best, key=lambda each: each.key), key=merit, reverse=True)
    return ranked if limit is None else _varied(library, ranked, limit, tier)


def _of_best_tiers(figures: Iterable[SetUp], tier: Callable[[SetUp], Tier], enough: int) -> list[SetUp]:
    """As many tiers as it takes to have figures of enough papers. A large library has thousands in the others."""
    by_tier = defaultdict(list)
    for figure in figures:
        by_tier[tier(figure)].append(figure)
    kept: list[SetUp] = []
    for each in sorted(by_tier, reverse=True):
        if len({figure.paper for figure in kept}) >= enough:
            break
        kept += by_tier[each]
    return kept


def _completeness(figure: SetUp) -> int:
    """A rival counts most, and one that is a system or a card more than a number format or mere words."""
    rival = 2 * figure.has_rival + figure.has_named_rival
    return rival + 2 * bool(figure.cards) + figure.has_workload + (figure.metric != "other")


def _headlines_where_any(figures: Sequence[SetUp]) -> list[SetUp]:
    """A paper's largest figure may be an ablation's. Its headline ones are those that it stands behind."""
    with_headline = {each.paper for each in figures if each.headline and each.has_rival}
    return [each for each in figures if each.headline or each.paper not in with_headline]


def _comparable(figure: SetUp) -> object:
    """Figures with the same key may be ranked. One whose rival, card or size is unknown stands alone."""
    if figure.rivals and figure.cards and figure.factor and figure.metric != "other":
        return figure.rivals, figure.cards, figure.gpus, figure.metric, figure.scope, figure.bound, figure.estimated
    return figure.key


def _distance_from_parity(figure: SetUp) -> tuple[float, tuple[str, int]]:
    factor = figure.factor or 1
    return max(factor, 1 / factor), figure.key


def _varied(library: OpenLibrary, ranked: Sequence[SetUp], limit: int, tier: Callable[[SetUp], Tier]) -> list[SetUp]:
    """So many, and no paper twice while another has a figure. Within a tier, no rival twice either."""
    read = cache(library.paper)

    def is_pieced_together(figure: SetUp) -> bool:
        """A card or a rival from another sentence is wrong far more often than one from the figure's own."""
        result = read(figure.paper).findings.results[figure.number]
        return any(quote.part in ("hardware", "against") for quote in result.quotes_elsewhere)

    chosen: list[SetUp] = []
    rest = list(ranked)
    while rest and len(chosen) < limit:
        shown, rivals = {each.paper for each in chosen}, {each.rivals for each in chosen if each.rivals}
        fresh = [each for each in rest if each.paper not in shown] or rest
        _, as_good = next(groupby(fresh, key=tier))
        options = list(islice((each for each in as_good if each.rivals not in rivals), _MOST_READ))
        chosen.append(min(options or fresh[:1], key=is_pieced_together))
        rest.remove(chosen[-1])
    return chosen
