"""What the new papers are the first of the library to have. A long-known library can be a new baseline."""

from collections import Counter

from pydantic import Field

from kg.answers.open_library import OpenLibrary
from kg.answers.relations import LIST_KEYS
from kg.model import CONCEPTS, USES_HARDWARE, Frozen, Relation, kind_of
from kg.store.queries import papers, recent, uses
from kg.vocabulary.roll_ups import all_broader, covered_terms

_RELATIONS: list[Relation] = [relation for relation in LIST_KEYS if relation not in ("introduces", "limitedBy")]
_MOST_NAMED = 3


class FirstSeen(Frozen):
    name: str
    papers: int
    titles: list[str] = Field(serialization_alias="in")


def find(library: OpenLibrary, since_add: int, ids: list[str]) -> dict[Relation, Counter[str]]:
    """By relation, what these papers have and no earlier one has in that role, with the number of its papers."""
    is_everything = len(ids) == library.size
    counts = uses.counts_by_role(library.database, None if is_everything else ids)
    counts["usesArchitecture"].update(all_broader(counts["usesHardware"], library.vocabulary))

    def is_first(relation: Relation, entity: str) -> bool:
        # Neither is an architecture new after one of its cards, nor a technique after a narrower one.
        rolls_up = kind_of(entity) in ("architecture", *CONCEPTS) and entity in library.vocabulary.terms
        covered = covered_terms(library.vocabulary)[entity] if rolls_up else [entity]
        return is_everything or not recent.came_before(library.database, since_add, covered, _roles(relation))

    found = {
        relation: Counter({entity: count for entity, count in counts[relation].items() if is_first(relation, entity)})
        for relation in _RELATIONS
    }
    for architecture in found["usesArchitecture"]:
        found["usesArchitecture"][architecture] = len(_papers(library, "usesArchitecture", architecture))
    return found


def listed(library: OpenLibrary, relation: Relation, counts: Counter[str], limit: int | None) -> list[FirstSeen]:
    found = []
    for entity in sorted(counts, key=lambda entity: (-counts[entity], entity not in library.vocabulary.terms, entity))[
        :limit
    ]:
        ids = sorted(_papers(library, relation, entity))
        titles = and_more(papers.labels(library.database, ids[:_MOST_NAMED]), len(ids))
        found.append(FirstSeen(name=library.label(entity), papers=len(ids), titles=titles))
    return sorted(found, key=lambda row: (-row.papers, row.name.casefold()))


def and_more(names: list[str], total: int) -> list[str]:
    """The first few, and how many more there are."""
    first = names[:_MOST_NAMED]
    return [*first, f"{total - len(first)} more"] if total > len(first) else first


def _papers(library: OpenLibrary, relation: Relation, entity: str) -> set[str]:
    cards = (term.id for term in library.vocabulary.terms.values() if term.architecture == entity)
    ids = [entity, *cards] if relation == "usesArchitecture" else [entity]
    return uses.papers_with(library.database, ids, _roles(relation))


def _roles(relation: Relation) -> tuple[Relation, ...]:
    return USES_HARDWARE if relation == "usesArchitecture" else (relation,)
