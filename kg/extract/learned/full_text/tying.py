"""Fills a result's blank cards, count and workloads from the paper's set-up."""

from collections.abc import Iterator, Sequence

from kg.extract.document import Mention
from kg.extract.learned.full_text.reading import BodyReading
from kg.extract.learned.full_text.roles import Role
from kg.extract.learned.full_text.set_up import KINDS, Kind, Placed, SetUp, Subject
from kg.extract.learned.trees import judges
from kg.extract.rules.full_text.counts import runs
from kg.model import Entity, Result

# The trees learn mostly from the body, and are too shy of the cards of an abstract's figures.
_FOR_A_HEADLINE = 0.5


def subjects(reading: BodyReading, roles: Sequence[Role]) -> Iterator[Subject]:
    body = reading.body
    cards = {link.entity.id: link for link in reading.found.links if link.relation == "usesHardware"}
    in_set_up = {link.span for link in reading.card_links}
    for key, link in cards.items():
        if mentions := [card for card in body.cards if card.entity.id == key and not body.clause(card).is_denied]:
            stated = next((mention for mention in mentions if mention.span in in_set_up), mentions[0])
            yield Subject("hardware", link.entity, mentions, stated)
    for name, role, _, quote in roles:
        if role == "workloads":
            entity = name.entity(body.document.vocabulary)
            yield Subject("workloads", entity, name.mentions, quote)
    counts: dict[int, list[Mention]] = {}
    for run in runs(body, cards):
        if len(run.shown_by) == 1:
            counts.setdefault(run.gpus, []).append(run.shown_by[0])
    for gpus, places in counts.items():
        yield Subject("gpus", gpus, sorted(places, key=lambda place: place.offsets), places[0])


def tied_to_set_up(placed: Placed, set_up: SetUp) -> Result:
    """Fills the parts that are blank."""
    result = placed.result
    for kind in KINDS:
        is_blank = not getattr(result, kind) or (kind == "hardware" and result.hardware[0].kind == "architecture")
        if is_blank and (chosen := _chosen(placed, kind, set_up)):
            values = [subject.value for subject in chosen]
            quotes = (set_up.quote(placed, each).quote(kind, _about(each.value)) for each in chosen)
            result = result.replace(**{kind: values[0] if kind == "gpus" else values}, quotes=(*result.quotes, *quotes))
    return result.replace(estimated=True) if result.whose == "own" and set_up.is_simulated(result) else result


def _chosen(placed: Placed, kind: Kind, set_up: SetUp) -> list[Subject]:
    said = set_up.said_of(placed, kind)
    if kind == "gpus":  # A count from further away was right only six times in ten.
        return said if len(said) == 1 else []
    facts = set_up.facts(placed, kind)
    judge = judges()[f"tie {kind}"]
    threshold = judge.threshold if placed.place or kind != "hardware" else _FOR_A_HEADLINE
    chances = zip(facts, judge.chances(list(facts.values())), strict=True)
    return [
        each for each, chance in chances if (each in said or chance >= threshold) and not set_up.rules_out(placed, each)
    ]


def _about(value: Entity | int) -> str:
    return value.id if isinstance(value, Entity) else str(value)
