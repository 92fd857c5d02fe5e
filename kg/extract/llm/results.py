"""A model's figures as claims and measurements.

The model says which number is a result, and which places belong to it. The value, unit, bound and scope are read from
the paper by the code that reads all other figures.
"""

import re
from collections.abc import Sequence
from typing import Any, get_args

from kg.extract.candidates.amounts import metric_of
from kg.extract.candidates.figures import figures
from kg.extract.candidates.numbers import Figure
from kg.extract.document import Document, Mention, Passage
from kg.extract.llm import parts
from kg.extract.llm.direction import direction
from kg.extract.llm.links import CONFIDENCE, Context, checked_link
from kg.extract.llm.parts import Named
from kg.extract.llm.quotes import DroppedError, find, squashed
from kg.extract.llm.rivals import rival
from kg.extract.llm.rows import FigureRow
from kg.extract.rules.bounds import bounds
from kg.extract.rules.readings import Reading, percent_change, readings
from kg.extract.rules.stance import is_others, is_reported
from kg.extract.rules.targets import Side, Target
from kg.extract.rules.vetoes import is_ruled_out
from kg.model import Claim, Entity, Link, Measurement, Metric, PartQuote, Relation, Result, Rival
from kg.vocabulary.entities import named_entity

_DIGITS = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")
_ESTIMATED = re.compile(r"simulat|estimat|project(?:ed|ion)|model+ed|analytical|predict", re.IGNORECASE)
_MAY_BE_EFFICIENCY = re.compile(r"$|overhead|peak|theoretical")
"""Of the quantities that have no metric. The others are accuracy and its like."""
_LONGEST_MEASURE = 8


def figure_in(row: FigureRow, quoted: Sequence[Mention], document: Document) -> Figure:
    """The figure of the quote that the model means."""
    found = [
        figure
        for passage in dict.fromkeys(place.passage for place in quoted)
        for figure in document.shared(figures).get(passage, ())
        if any(map(figure.overlaps, quoted)) and _is_written_as(figure, row.figure)
    ]
    if len(found) > 1:
        read = document.shared(readings)
        found = [figure for figure in found if figure in read and read[figure].metric == row.metric] or found
    if len(found) != 1:
        raise DroppedError(f"the quote {'holds that figure twice' if found else 'does not hold that figure'}")
    return found[0]


def _is_written_as(figure: Figure, words: str) -> bool:
    if squashed(words) == squashed(figure.text):
        return True
    numbers = [float(number.replace(",", "")) for number in _DIGITS.findall(words)]
    sign = re.search(r"\d(x|%)", squashed(words))
    is_same = numbers in ([figure.value], [figure.low, figure.value]) or (
        bool(numbers) and _DIGITS.findall(words) == _DIGITS.findall(figure.text)
    )
    return is_same and (not sign or sign[1] == figure.unit)


def _metric(row: FigureRow, reading: Reading) -> Metric:
    """The model's, unless the words name another."""
    allowed = (reading.metric,) if reading.metric else get_args(Metric)
    return next((metric for metric in allowed if metric == row.metric), "other")


class RowReader:
    """Reads one row. `links` gathers the paper's links that follow from its parts."""

    def __init__(self, row: FigureRow, figure: Figure, sentences: Sequence[Passage], context: Context) -> None:
        self._row, self._figure, self._context = row, figure, context
        self._sentences = [figure.passage, *sentences]
        self._quotes: list[PartQuote] = []
        self.links: list[Link] = []

    def result(self) -> Result:
        row, figure, document = self._row, self._figure, self._context.document
        reading = document.shared(readings)[figure] if figure.is_relative else None
        if reading and reading.metric is None and not _MAY_BE_EFFICIENCY.match(reading.quantity.words):
            raise DroppedError("the figure is not about efficiency")
        if is_reported(figure):
            raise DroppedError("the figure is cited from other work")
        against = self._rivals() if reading else []
        fields = self._set_up([each.entity for each in against]) | figure.evidence(CONFIDENCE)
        if not reading:
            return Measurement(**fields, metric=metric_of(figure.unit), quotes=tuple(self._quotes))
        return Claim(
            **fields,
            metric=_metric(row, reading),
            scope=reading.scope,
            # "Only 2% of the area" beats nobody.
            direction="neutral" if reading.share and not against else direction(figure, row, self._context),
            share=reading.share,
            change=percent_change(figure, reading),
            against=tuple(against),
            quotes=tuple(self._quotes),
        )

    def _set_up(self, rivals: Sequence[Entity | None]) -> dict[str, Any]:
        row, figure, context = self._row, self._figure, self._context
        cards: list[Entity] = []
        for words in row.cards:
            with context.part():
                card = parts.card(words, self._sentences, context.document)
                self._check_tie(card, "hardware")
                if card.entity not in (*rivals, *cards):
                    cards.append(self._take(card, "hardware", "usesHardware"))
        workloads: list[Entity] = []
        for words in row.workloads:
            with context.part():
                workload = parts.name(words, self._sentences, context.document)
                if workload.entity not in (*rivals, *workloads):
                    workloads.append(self._take(workload, "workloads", "evaluatedOn"))
        is_own = row.whose == "own" and not is_others(figure)
        return {
            "value": figure.value,
            "low": figure.low,
            "unit": figure.unit,
            "bound": context.document.shared(bounds)[figure],
            "whose": "own" if is_own else "other" if row.whose == "other" else None,
            "estimated": row.estimated and any(_ESTIMATED.search(each.text) for each in context.document.passages),
            "measure": self._measure(),
            "hardware": cards,
            "gpus": self._gpus(cards),
            "workloads": workloads,
        }

    def _rivals(self) -> list[Rival]:
        found = []
        for words in self._row.against:
            with self._context.part():
                mention, each = rival(words, self._figure, self._sentences, self._context)
                named = Named(mention, each.entity or named_entity(each.text, self._context.document.vocabulary))
                self._check_tie(named, "against_hardware" if each.kind == "hardware" else "baselines")
                if each.kind == "named":
                    self.links.append(checked_link(named, "comparesWith", self._context.earlier))
                self._quotes.append(mention.quote("against", each.text))
                found.append(each)
        return found

    def _take(self, named: Named, part: str, relation: Relation) -> Entity:
        self.links.append(checked_link(named, relation, self._context.earlier))
        self._quotes.append(named.mention.quote(part, named.entity.id))
        return named.entity

    def _check_tie(self, named: Named, side: Side) -> None:
        """In "2x over A and 3x over B", the 2x is not against B."""
        figure, (mention, entity) = self._figure, named
        if mention.passage is figure.passage:
            target = Target(mention.passage, mention.first, mention.last, entity, side)
            beside = self._context.document.shared(figures)[figure.passage]
            if is_ruled_out(figure, target, beside, [target]):
                raise DroppedError("the sentence ties the name to another figure")

    def _gpus(self, cards: Sequence[Entity]) -> int | None:
        if self._row.gpus:
            with self._context.part():
                count = parts.count(self._row.gpus, cards, self._sentences, self._context.document)
                self._quotes.append(count.quote("gpus", str(count.value)))
                return count.value
        return None

    def _measure(self) -> str | None:
        places = find(self._row.measure, [self._figure.passage])
        fitting = (each for each in places if each.last - each.first <= _LONGEST_MEASURE)
        return next((each.span.text for each in fitting if not each.overlaps(self._figure)), None)
