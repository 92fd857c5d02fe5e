"""What the sides of `kg compare` share: entities, and rivals that they have figures against."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence

from kg.answers import rows
from kg.answers.compare.types import ASPECTS, InCommon, SameRival, Side
from kg.answers.open_library import OpenLibrary
from kg.answers.statements import Statement
from kg.model import Claim, Entity, LibraryPaper, Metric, Relation
from kg.text import name_key
from kg.vocabulary import Vocabulary
from kg.vocabulary.roll_ups import covering

Figures = Mapping[str, tuple[LibraryPaper, Sequence[Claim]]]
"""By side, its paper and the relative figures of its own work, the most prominent first."""

SET_UP: dict[str, Callable[[Claim], frozenset[object]]] = {
    "card": lambda claim: frozenset(card.id for card in claim.hardware),
    "GPU count": lambda claim: frozenset([claim.gpus] if claim.gpus else []),
    "workload": lambda claim: frozenset(workload.id for workload in claim.workloads),
    "measure": lambda claim: frozenset([name_key(claim.measure)] if claim.measure else []),
}
"""What two ratios against one rival must also share to be comparable. An empty set is a part that was not found."""
MISMATCHES = {
    "bound": "different bounds, such as a best case and an average",
    "estimated": "an estimate and a measurement",
}
"""By a field of a claim, what it means that two differ in it."""


def in_common(library: OpenLibrary, sides: Sequence[Side]) -> list[InCommon]:
    """A broader name is listed only where it joins sides that nothing below it does."""
    named: dict[tuple[Relation, str], dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    above: dict[str, set[str]] = {}
    for side in sides:
        for said in _own_statements(side, sides):
            relation: Relation = "usesHardware" if said.relation == "usesArchitecture" else said.relation
            for cover in _covering(library, Entity(id=said.entity, name=said.name)):
                named[relation, cover.id][side.name].append(said.name)
                above[cover.id] = {each.id for each in _covering(library, cover)} - {cover.id}
    shared = {key: having for key, having in named.items() if len(having) > 1}
    implied = {(relation, each, *having) for (relation, entity), having in shared.items() for each in above[entity]}
    found = [
        InCommon(relation=relation, name=library.resolver.short_label(entity), sides=having)
        for (relation, entity), having in shared.items()
        if (relation, entity, *having) not in implied
    ]
    return sorted(found, key=lambda each: list(ASPECTS).index(each.relation))


def shared_names(entity: Entity, vocabulary: Vocabulary) -> list[Entity]:
    """The entity and the terms that cover it, but no heading of the technique tree, which most papers share."""
    itself, *broader = covering(entity, vocabulary)
    terms = vocabulary.terms
    return [itself, *(each for each in broader if each.id in terms and not vocabulary.is_heading(terms[each.id]))]


def _covering(library: OpenLibrary, entity: Entity) -> list[Entity]:
    return [entity] if library.exact else shared_names(entity, library.vocabulary)


def _own_statements(side: Side, sides: Sequence[Side]) -> list[Statement]:
    """A system without a paper has itself as software, and shares nothing with a side just by being its baseline."""
    if side.paper:
        return side.statements
    compared = {each.paper for each in sides}
    return [each for each in side.statements if each.relation != "usesFramework" and each.paper not in compared]


def same_rival(library: OpenLibrary, figures: Figures) -> list[SameRival]:
    against: dict[tuple[str, Metric], dict[str, list[Claim]]] = defaultdict(lambda: defaultdict(list))
    for side, (_, claims) in figures.items():
        for claim in claims:
            for rival in claim.rivals:
                against[rival.id, claim.metric][side].append(claim)
    found = []
    for (rival_id, metric), by_side in against.items():
        if len(by_side) > 1 and metric != "other":
            chosen = _most_alike(by_side)
            found.append(
                SameRival(
                    rival=library.resolver.short_label(rival_id),
                    metric=metric,
                    figures={side: rows.result_row(library, figures[side][0], chosen[side]) for side in chosen},
                    differences=list(_differences(list(chosen.values()))),
                )
            )
    return found


def _most_alike(by_side: Mapping[str, list[Claim]]) -> dict[str, Claim]:
    """Each side's figure that is nearest to those chosen so far, or to any of the next side's."""
    chosen: dict[str, Claim] = {}
    for side, claims in by_side.items():
        others = list(chosen.values()) or [claim for other in by_side if other != side for claim in by_side[other]]
        chosen[side] = max(claims, key=lambda claim: max(_likeness(claim, other) for other in others))
    return chosen


def _likeness(first: Claim, second: Claim) -> list[bool]:
    return [bool(part(first)) and part(first) == part(second) for part in SET_UP.values()]


def _differences(claims: Sequence[Claim]) -> Iterator[str]:
    for name, part in SET_UP.items():
        values = set(map(part, claims))
        if len(values - {frozenset()}) > 1:
            yield f"different {name}s"
        elif frozenset() in values:
            yield f"{name} not found"
    for field, words in MISMATCHES.items():
        if len({getattr(claim, field) for claim in claims}) > 1:
            yield words
