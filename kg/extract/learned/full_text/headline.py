"""Names the rivals that an abstract leaves vague.

It says "7.4x over state-of-the-art systems", and the evaluation "7.4x higher than DeepSpeed-MII": so that is the one.
"""

from collections.abc import Sequence

from kg.extract.learned.full_text.set_up import Placed, SetUp
from kg.model import Claim, Result

_REPLACED = ("prior", "plain", "named")


def with_named_rivals(placed: Placed, set_up: SetUp) -> Result:
    claim = placed.result
    if placed.place or not isinstance(claim, Claim) or claim.baselines or claim.is_of_peak:
        return claim
    twins = [twin.result for twin in set_up.twins(placed) if isinstance(twin.result, Claim)]
    if not (twin := _agreed([twin for twin in twins if twin.baselines and _says_the_same(twin, claim)])):
        return claim
    named = [rival for rival in twin.against if rival.listed_in == "baselines"]
    texts = {rival.text for rival in named}
    quotes = [quote for quote in twin.quotes if quote.part == "against" and quote.about in texts]
    kept = [rival for rival in claim.against if rival.kind not in _REPLACED]
    return claim.replace(against=(*named, *kept), quotes=(*quotes, *claim.quotes))


def _says_the_same(twin: Claim, claim: Claim) -> bool:
    is_contrary = {twin.direction, claim.direction} == {"better", "worse"}
    is_other_metric = twin.metric != claim.metric and "other" not in (twin.metric, claim.metric)
    return not (is_contrary or is_other_metric or twin.is_of_others != claim.is_of_others)


def _agreed(twins: Sequence[Claim]) -> Claim | None:
    """The one that names the fewest rivals, if all the others name those too. The same number may be chance."""
    narrowest = min(twins, key=lambda twin: len(twin.baselines), default=None)
    return narrowest if narrowest and all(set(narrowest.baselines) <= set(twin.baselines) for twin in twins) else None
