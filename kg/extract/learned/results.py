"""Which figures are results, each as a whole row: whose, of what, against what, on which cards and workloads."""

from collections.abc import Iterator, Mapping
from statistics import fmean
from typing import Any, NamedTuple, get_args

from kg.extract.candidates.amounts import metric_of
from kg.extract.candidates.figure_lists import figure_series
from kg.extract.candidates.figures import figures
from kg.extract.candidates.numbers import Figure, starts_a_change
from kg.extract.candidates.topic import signs_of_computing
from kg.extract.document import Document
from kg.extract.learned.direction import direction
from kg.extract.learned.extractor import Learned
from kg.extract.learned.figures import questions
from kg.extract.learned.network import Answer, network
from kg.extract.learned.parts import PartFinder, Parts, share_opening_rivals
from kg.extract.learned.phrases import METRICS, Phrase
from kg.extract.learned.ties import Part, seconded
from kg.extract.rules.bounds import bounds
from kg.extract.rules.claims import is_claim, without_echoes
from kg.extract.rules.names import own_systems
from kg.extract.rules.readings import percent_change, readings
from kg.extract.rules.stance import is_background
from kg.model import (
    Claim,
    Findings,
    Link,
    Measurement,
    Metric,
    PartQuote,
    Relation,
    Rival,
    Scope,
    Whose,
)

_SURE_OF_OWNER = 0.65


class Row(NamedTuple):
    """A figure that is a result, with all that the network made of it."""

    figure: Figure
    chance: float
    answer: Answer
    parts: Parts
    document: Document

    def as_result(self) -> Claim | Measurement:
        figure, chance, answer, parts, document = self
        fields = _shared_fields(figure, answer, parts, document) | figure.evidence(chance)
        if figure.is_relative:
            return Claim(**fields, **_comparison(figure, answer, parts, document))
        return Measurement(**fields, metric=metric_of(figure.unit))


class LearnedResults(Learned):
    def extract(self, document: Document, earlier: Findings) -> Findings:
        found = rows(document, earlier)
        links = {(link.relation, link.entity.id): link for row in found for link in _links(row.parts)}
        known = {(link.relation, link.entity.id) for link in earlier.links}
        added = (link for key, link in links.items() if key not in known)
        return Findings.of(added, without_echoes([row.as_result() for row in found]))


def rows(document: Document, earlier: Findings) -> list[Row]:
    asked = questions(document)
    answers = dict(zip(asked, network().ask(document, "figure", list(asked.values())), strict=True))
    results = dict(_results(document, answers))
    if not results:
        return []
    finder = PartFinder(document, earlier)
    found = {figure: finder.parts(figure, answers[figure]) for figure in results}
    share_opening_rivals(found)
    return [Row(figure, chance, answers[figure], found[figure], document) for figure, chance in results.items()]


def _results(document: Document, answers: Mapping[Figure, Answer]) -> Iterator[tuple[Figure, float]]:
    """The figures of a series stand or fall together."""
    for members in (members for found in document.shared(figures).values() for members in figure_series(found)):
        chances = [answers[figure].chance("result") for figure in members]
        chance = (fmean(chances) + max(chances)) / 2
        # The rule's word counts for a series: "+22% over A" is mostly said of accuracy, which misleads the network.
        weighed = seconded(chance) if len(members) > 1 and _is_claim_by_rule(members[0], document) else chance
        if weighed >= network().thresholds["result"] and _may_be_result(members[0], answers[members[0]], document):
            yield from ((figure, min(chance, 0.99)) for figure in members)


def _may_be_result(figure: Figure, answer: Answer, document: Document) -> bool:
    # Before the paper speaks of itself, a figure is a trend or other people's, unless its system has been named.
    if is_background(figure, document) and not (_whose(answer) == "own" and _follows_own_name(figure, document)):
        return False
    # The network has seen little but computing, so in a text with no sign of it the rule must agree.
    return document.shared(signs_of_computing) > 0 or _is_claim_by_rule(figure, document)


def _is_claim_by_rule(figure: Figure, document: Document) -> bool:
    return figure.is_relative and is_claim(figure, document.shared(readings)[figure], document)


def _follows_own_name(figure: Figure, document: Document) -> bool:
    places = (mention.passage for name in document.shared(own_systems) for mention in name.mentions)
    return any(passage.field == "abstract" and passage.index <= figure.passage.index for passage in places)


def _shared_fields(figure: Figure, answer: Answer, parts: Parts, document: Document) -> dict[str, Any]:
    thresholds = network().thresholds
    scope = max(get_args(Scope), key=answer.chance)
    return {
        "value": figure.value,
        "low": figure.low,
        "unit": figure.unit,
        "bound": document.shared(bounds)[figure],
        "scope": scope if answer.chance(scope) >= thresholds[scope] else None,
        "whose": _whose(answer) or ("other" if not figure.is_relative and starts_a_change(figure) else None),
        "estimated": answer.chance("estimated") >= thresholds["estimated"],
        "measure": parts.measure and parts.measure.mention.span.text,
        "hardware": [part.entity for part in parts.hardware],
        "gpus": parts.gpus and parts.gpus[0],
        "workloads": [part.entity for part in parts.workloads],
        "quotes": tuple(_quotes(parts)),
    }


def _comparison(figure: Figure, answer: Answer, parts: Parts, document: Document) -> dict[str, Any]:
    reading = document.shared(readings)[figure]
    share = answer.chance("share") >= network().thresholds["share"]
    return {
        "metric": _metric(answer, parts.measure),
        "direction": direction(figure, share, answer, document) if _whose(answer) == "own" else "neutral",
        "share": share,
        "change": None if share else percent_change(figure, reading),
        "against": [Rival(text=part.mention.span.text, kind=part.kind, entity=part.entity) for part in parts.against],
    }


def _metric(answer: Answer, measure: Phrase | None) -> Metric:
    """The figure's sentence and the words of its measure each have a vote."""
    return max(METRICS, key=lambda metric: answer.chance(metric) * (measure.chances[metric] if measure else 1))


def _whose(answer: Answer) -> Whose | None:
    own = answer.chance("own")
    return "own" if own >= _SURE_OF_OWNER else "other" if own <= 1 - _SURE_OF_OWNER else None


def _quotes(parts: Parts) -> Iterator[PartQuote]:
    for field, found in (("hardware", parts.hardware), ("workloads", parts.workloads)):
        yield from (part.mention.quote(field, part.entity.id) for part in found if part.entity)
    yield from (part.mention.quote("against", part.mention.span.text) for part in parts.against)
    if parts.gpus:
        yield parts.gpus[1].quote("gpus", str(parts.gpus[0]))


def _links(parts: Parts) -> Iterator[Link]:
    """A figure's workloads and named rivals are the paper's too."""
    roles: list[tuple[Relation, Part]] = [("evaluatedOn", part) for part in parts.workloads]
    roles += [("comparesWith", part) for part in parts.against if part.kind == "named"]
    return (part.mention.link(relation, part.entity, part.chance) for relation, part in roles if part.entity)
