"""What a library adds to `kg query`: the entities that a parameter covers, and notes on the result."""

from typing import TYPE_CHECKING

from kg.answers import coverage, typos
from kg.graph.rdf import lexer
from kg.store.database import Database
from kg.wording import split_names

if TYPE_CHECKING:
    from kg.vocabulary.resolver import Meaning, Resolver


def parameter_meanings(resolver: "Resolver", names: str, kind: str) -> list["Meaning"]:
    """For a parameter of one of `saved.NAMED_KINDS`, whose value may be several names between commas."""
    from kg.model import ALL_KINDS, HARDWARE, SOFTWARE

    kinds = {"hardware": HARDWARE, "software": SOFTWARE, "rival": (*SOFTWARE, *HARDWARE, "format"), "thing": ALL_KINDS}
    return [resolver.resolve(name, kinds.get(kind, [kind])) for name in split_names(names)]


def parameter_ids(resolver: "Resolver", names: str, kind: str) -> list[str]:
    return sorted({entity for meaning in parameter_meanings(resolver, names, kind) for entity in meaning.ids})


def notes(database: Database, sparql: str, *, with_coverage: bool, found_nothing: bool) -> list[str]:
    """Likely typos, and how many papers have each property that the query rests on."""
    found = typos.unknown_terms(sparql)
    if found_nothing:
        found += [
            *typos.unknown_values(sparql),
            *typos.lone_variables(sparql),
            *typos.unused_entities(database, sparql),
        ]
    if with_coverage:
        terms = {local for prefix, local, _ in lexer.prefixed_names(sparql) if prefix == "kg"}
        if "involvesTechnique" in terms:
            terms.add("usesTechnique")
        if terms & {"against", "beats"}:
            terms.add("rival")
        if "usesArchitecture" in terms:
            terms.discard("usesHardware")
        found += (coverage.in_words(database, term) for term in coverage.PHRASES if term in terms)
    return found
