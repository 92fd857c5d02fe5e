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


def find(library: OpenLibrary, since_add: int) -> dict[Relation, Counter[str]]:
    """By relation, what these papers have and no earlier one has in that role, with the number of its papers."""
    database = library.database
    counts = uses.counts_by_role(database, _RELATIONS, recent.paper_ids(database, since_add) if since_add else None)
    counts["usesArchitecture"].update(all_broader(counts["usesHardware"], library.vocabulary))

    def is_first(relation: Relation, entity: str) -> bool:
        # Neither is an architecture new after one of its cards, nor a technique after a narrower one.
        rolls_up = kind_of(entity) in ("architecture", *CONCEPTS) and entity in library.vocabulary.terms
        covered = covered_terms(entity, library.vocabulary) if rolls_up else [entity]
        return not (since_add and recent.came_before(database, since_add, covered, _roles(relation)))

    found = {
        relation: Counter({entity: count for entity, count in counts[relation].items() if is_first(relation, entity)})
        for relation in _RELATIONS
    }
    for architecture in found["usesArchitecture"]:
        found["usesArchitecture"][architecture] = len(
            uses.papers_with(database, _with_cards(library, architecture), USES_HARDWARE)
        )
    return found


def listed(library: OpenLibrary, relation: Relation, counts: Counter[str], limit: int | None) -> list[FirstSeen]:
    terms, found = library.vocabulary.terms, []
    commonest = sorted(counts, key=lambda entity: (-counts[entity], entity not in terms, entity))
    for entity in commonest[:limit]:
        ids = _with_cards(library, entity) if relation == "usesArchitecture" else [entity]
        first = recent.first_papers(library.database, ids, _roles(relation), _MOST_NAMED)
        titles = and_more(papers.labels(library.database, first), counts[entity])
        found.append(FirstSeen(name=library.label(entity), papers=counts[entity], titles=titles))
    return sorted(found, key=lambda row: (-row.papers, row.name.casefold()))


def and_more(names: list[str], total: int) -> list[str]:
    """The first few, and how many more there are."""
    first = names[:_MOST_NAMED]
    return [*first, f"{total - len(first)} more"] if total > len(first) else first


def _with_cards(library: OpenLibrary, architecture: str) -> list[str]:
    return [architecture, *(term.id for term in library.vocabulary.terms.values() if term.architecture == architecture)]


def _roles(relation: Relation) -> tuple[Relation, ...]:
    return USES_HARDWARE if relation == "usesArchitecture" else (relation,)
