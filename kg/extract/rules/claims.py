"""Relative efficiency results, each bound to its baseline and card where the sentence is clear."""

from collections.abc import Sequence
from typing import TypeVar

from kg.extract.candidates.numbers import Figure
from kg.extract.candidates.ratios import ratios
from kg.extract.document import Document
from kg.extract.rules import LIKELY, PLAUSIBLE
from kg.extract.rules.binding import bind
from kg.extract.rules.bounds import bounds
from kg.extract.rules.readings import Reading, is_negative_gain, percent_change, readings
from kg.extract.rules.stance import is_background
from kg.extract.rules.targets import Target, targets
from kg.extract.version import BuiltIn
from kg.model import Bound, Claim, Findings, PartQuote, Result, Rival

_Result = TypeVar("_Result", bound=Result)


class ClaimRules(BuiltIn):
    def extract(self, document: Document, earlier: Findings) -> Findings:
        claims = []
        cards = (*earlier.entities("usesHardware"), *earlier.entities("usesArchitecture"))
        nearby = targets(document, earlier.entities("comparesWith"), cards)
        read, bounded = document.shared(readings), document.shared(bounds)
        for passage, found in document.shared(ratios).items():
            kept = [figure for figure in found if figure in bounded and is_claim(figure, read[figure], document)]
            here = nearby.get(passage, [])
            pairs = bind(found, here) if kept else set()
            for figure in kept:
                tied = [target for target in here if (figure, target) in pairs]
                claims.append(_claim(figure, read[figure], bounded[figure], tied))
        return Findings(claims=without_echoes(claims))


def is_claim(figure: Figure, reading: Reading, document: Document) -> bool:
    if reading.metric is None or is_background(figure, document):
        return False
    if figure.unit == "x":
        return figure.form != "word" or figure.text.lower() == "twice" or reading.metric == "speed"
    if reading.share:
        return reading.metric != "other"
    # A percentage of "performance" is usually a model's accuracy.
    return bool(reading.change) and not reading.quantity.words.startswith(("performance", "outperform", "data"))


def _claim(figure: Figure, reading: Reading, bound: Bound, tied: Sequence[Target]) -> Claim:
    return Claim.model_validate(
        {
            "value": figure.value,
            "low": figure.low,
            "unit": figure.unit,
            "metric": reading.metric,
            "bound": bound,
            "scope": reading.scope,
            "direction": "neutral" if is_negative_gain(figure, reading) else reading.direction,
            "share": reading.share,
            "change": percent_change(figure, reading),
            "whose": None if reading.direction == "neutral" else "own",
            "against": [Rival.of(target.entity, target.span.text) for target in tied if target.side != "hardware"],
            "hardware": list(dict.fromkeys(target.entity for target in tied if target.side == "hardware")),
            "quotes": tuple(map(_quote, tied)),
            **figure.evidence(LIKELY if figure.unit == "x" else PLAUSIBLE),
        }
    )


def _quote(target: Target) -> PartQuote:
    if target.side == "hardware":
        return target.quote("hardware", target.entity.id)
    return target.quote("against", target.span.text)


def without_echoes(results: list[_Result]) -> tuple[_Result, ...]:
    """A title's figure that the abstract repeats is one result."""
    stated = {(result.value, result.unit) for result in results if result.span.field != "title"}
    return tuple(each for each in results if each.span.field != "title" or (each.value, each.unit) not in stated)
