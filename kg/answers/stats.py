"""`kg stats`: the library's size, how much of it says what, and its commonest entities."""

from collections import Counter
from typing import Any

from pydantic import Field

from kg.answers import coverage, rows
from kg.answers.base import Answer
from kg.answers.open_library import OpenLibrary
from kg.answers.relations import LIST_KEYS, RELATIONS
from kg.answers.rows import Ranked
from kg.model import USES_HARDWARE, Frozen
from kg.store.queries import claims, papers, uses
from kg.wording import out_of

_RANKED = {relation: key for relation, key in LIST_KEYS.items() if relation != "introduces"}
_COVERED = ("usesHardware", "usesTechnique", "usesFramework", "comparesWith", "introduces")


class Share(Frozen):
    name: str
    """Such as "Found a card in 41 of 126 papers"."""
    count: int
    of: int
    percent: int | None


class StatsAnswer(Answer):
    papers: int
    years: str | None = None
    links: int
    claims: int
    measurements: int
    systems: int
    cards: int
    architectures: int
    baselines: int
    frameworks: int
    techniques: int
    features: int
    formats: int
    bottlenecks: int
    workloads: int

    coverage: list[Share] = Field(title="Coverage")
    top_cards: list[Ranked] = Field(title="Cards")
    top_architectures: list[Ranked] = Field(title="Architectures")
    top_baselines: list[Ranked] = Field(title="Baselines")
    top_frameworks: list[Ranked] = Field(title="Frameworks")
    top_techniques: list[Ranked] = Field(title="Techniques")
    top_features: list[Ranked] = Field(title="Hardware features")
    top_formats: list[Ranked] = Field(title="Number formats")
    top_bottlenecks: list[Ranked] = Field(title="Bottlenecks")
    top_workloads: list[Ranked] = Field(title="Workloads")


def answer(library: OpenLibrary, limit: int | None) -> StatsAnswer:
    database, size = library.database, library.size
    held, figures, links = papers.totals(database), claims.totals(database), uses.count_links(database, RELATIONS)
    counts = uses.counts_by_role(database, _RANKED)
    counts["usesArchitecture"] = _architectures(library)

    fields: dict[str, Any] = {
        "measurements": figures.measurements,
        "systems": uses.count_entities(database, "introduces"),
    }
    if held.dated:
        fields["years"] = "–".join(dict.fromkeys(map(str, (held.first_year, held.last_year))))
    for relation, key in _RANKED.items():
        fields[key], fields[f"top_{key}"] = len(counts[relation]), rows.ranking(library, counts[relation], limit)
    given = {"an abstract": held.abstracts, "a full text": held.full_texts, "a date": held.dated}
    shares = [
        *(_share(f"{out_of(count, size)} have {what}", count, size) for what, count in given.items()),
        *(_found(coverage.PHRASES[term], "in", coverage.count_papers(database, term), size) for term in _COVERED),
        _found("a relative figure", "in", figures.papers, size),
        _found("the rival", "for", figures.with_rival, figures.claims, "claim"),
        _found("the card", "for", figures.with_card, figures.claims, "claim"),
    ]
    note = "The rankings count papers. An architecture includes its cards; a technique, only papers that name it."
    return StatsAnswer(
        title="The library", papers=size, links=links, claims=figures.claims, coverage=shares, notes=[note], **fields
    )


def _architectures(library: OpenLibrary) -> Counter[str]:
    """The papers that name each architecture, or one of its cards."""
    architecture_of = {
        term.id: term.id if term.kind == "architecture" else str(term.architecture)
        for term in library.vocabulary.terms.values()
        if term.kind == "architecture" or (term.kind == "hardware" and term.architecture)
    }
    return uses.counts_by_group(library.database, architecture_of, USES_HARDWARE)


def _found(what: str, preposition: str, count: int, total: int, noun: str = "paper") -> Share:
    return _share(f"Found {what} {preposition} {out_of(count, total, noun)}", count, total)


def _share(name: str, count: int, total: int) -> Share:
    return Share(name=name, count=count, of=total, percent=round(100 * count / total) if total else None)
