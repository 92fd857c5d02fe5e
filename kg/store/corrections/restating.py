"""A figure with the parts that a correction sets. Each part that is words of the paper gets its quote.

claim Weft 2x vs=cuBLAS vs=FP16 vs="cpu:a 32-core Xeon" on=H100 gpus=8 workload=Llama-3-8B measure=latency
"""

from collections.abc import Callable, Sequence
from typing import Any, get_args

from kg.extract import Document
from kg.model import (
    CLAIM_FIELDS,
    USER,
    Claim,
    Entity,
    Link,
    PartQuote,
    Result,
    ResultField,
    Rival,
    RivalKind,
    Span,
    published_fields,
)
from kg.model.choices import NONE
from kg.store.corrections.claims import quoted
from kg.store.corrections.kinds import CorrectionError, FixClaim
from kg.store.corrections.merged_names import MergedNames
from kg.store.corrections.quotes import find_count, find_name, find_quote, nearest, sentence_around

_FIELDS = {field.name: field for field in CLAIM_FIELDS}


class Restatement:
    """`link` gives the paper's link to a name that is to go in a field, and makes that link if there is none."""

    def __init__(
        self,
        result: Result,
        document: Document,
        names: MergedNames,
        link: Callable[[str, ResultField], Link],
        is_card: Callable[[str], bool],
    ) -> None:
        self._result, self._document, self._names = result, document, names
        self._link, self._is_card = link, is_card
        self._quotes = {(quote.part, quote.about): quote for quote in result.quotes}

    def apply(self, correction: FixClaim) -> Result:
        typed = {field.name: value for field, value in correction.changes().items()}
        own_fields = {field.name for field in published_fields(type(self._result))}
        if foreign := [_FIELDS[name].correction for name in typed if name not in own_fields]:
            raise CorrectionError(f"{self._result.figure} is an absolute figure, so it takes no {foreign[0]}.")
        versus, beaten_cards = typed.pop("baselines", None), typed.pop("against_hardware", None)
        changes = {name: self._value(_FIELDS[name], value) for name, value in typed.items()}
        if isinstance(self._result, Claim):
            changes["against"] = self._rivals(self._result, versus, beaten_cards)
            changes = _implied(self._result, changes) | changes
        return self._result.replace(**changes, quotes=tuple(self._quotes.values()), extractor=USER, confidence=1.0)

    def _value(self, field: ResultField, typed: Any) -> object:
        if field.holds_entities:
            entities = [self._entity(name, field) for name in typed if name != NONE]
            return tuple({entity.id: entity for entity in entities}.values())
        if typed == NONE:
            return None
        if field.is_quote:
            return self._quote(field.name, self._words(typed))
        if field.name == "gpus":
            if not (places := find_count(self._document.paper, typed)):
                raise CorrectionError(f"The paper has no words such as “{typed} GPUs”, and every part is a quote.")
            self._quote("gpus", nearest(places, self._result), about=str(typed))
        return typed

    def _entity(self, name: str, field: ResultField) -> Entity:
        link = self._link(name, field)
        self._quote(field.name, self._naming(name, link.entity) or link.span, about=link.entity.id)
        return link.entity

    def _rivals(self, claim: Claim, versus: Sequence[str] | None, cards: Sequence[str] | None) -> list[Rival]:
        """`vs` replaces all of the rivals, and `against` only the cards."""
        if versus is not None:
            rivals = [self._rival(name) for name in versus if name != NONE]
        else:
            rivals = [rival for rival in claim.against if cards is None or rival.kind != "hardware"]
        return rivals + [self._linked_rival(name, "against_hardware") for name in cards or () if name != NONE]

    def _rival(self, typed: str) -> Rival:
        """A name, a card, a number format, "CPU", or words of the paper after their kind: `plain:dense attention`."""
        kind, colon, words = (each.strip() for each in typed.partition(":"))
        if kind.lower() == "cpu" or (colon and kind.lower() in get_args(RivalKind)):
            text = self._quote("against", self._words(words or kind))
            number_format = self._number_format(words) if kind.lower() == "precision" else None
            return Rival.model_validate({"text": text, "kind": kind.lower(), "entity": number_format})
        if number_format := self._number_format(typed):
            place = self._naming(typed, number_format) or self._words(typed)
            return Rival.of(number_format, self._quote("against", place))
        return self._linked_rival(typed, "against_hardware" if self._is_card(typed) else "baselines")

    def _linked_rival(self, name: str, field: str) -> Rival:
        link = self._link(name, _FIELDS[field])
        if place := self._naming(name, link.entity):
            return Rival.of(link.entity, self._quote("against", place))
        return Rival.of(link.entity, self._quote("against", link.span, about=link.entity.name))

    def _number_format(self, name: str) -> Entity | None:
        entity = self._names.entity(name, ("format",))
        return entity if entity.catalogued else None

    def _words(self, typed: str) -> Span:
        return nearest(quoted(self._document.paper, typed), self._result)

    def _naming(self, typed: str, entity: Entity) -> Span | None:
        places = [*find_quote(self._document.paper, typed), find_name(self._document, entity, typed)]
        found = list(filter(None, places))
        return nearest(found, self._result) if found else None

    def _quote(self, part: str, span: Span, about: str | None = None) -> str:
        """Notes the words that support a part, and returns what they are about: themselves, unless it is given."""
        about = about or span.text
        sentence = sentence_around(self._document, span)
        self._quotes.setdefault((part, about), PartQuote(part=part, about=about, span=span, sentence=sentence))
        return about


def _implied(claim: Claim, changes: dict[str, object]) -> dict[str, object]:
    """A direction is that of the paper's own work, so to set one of these two may settle the other."""
    if changes.get("whose") == "other":
        return {"direction": "neutral"}
    if changes.get("direction") in ("better", "worse") and claim.is_of_others:
        return {"whose": "own"}
    return {}
