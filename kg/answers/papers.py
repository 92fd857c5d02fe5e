"""One paper: what was found in it, and the papers most like it."""

import heapq
import math
from collections import defaultdict
from typing import Literal

from pydantic import Field

from kg.answers import figures, rows, statements, uptake
from kg.answers.base import Answer, known
from kg.answers.open_library import OpenLibrary
from kg.answers.relations import LIST_KEYS, RELATIONS
from kg.answers.rows import ClaimRow, OtherSentence, PaperRow, Quoted, ResultRow
from kg.answers.uptake import CitationRow
from kg.model import Claim, Frozen, LibraryPaper, Relation, TextField
from kg.store.queries import uses
from kg.wording import some

_MOST_SIMILAR = 5
_MOST_REASONS = 6
_TAKEN_UP_WEIGHT = 3
"""To build on a paper's system, or to compare with it, says more than any two entities in common."""


class _Link(Frozen):
    relation: Relation
    name: str
    field: TextField


class LinkRow(Quoted, _Link):
    """A paper's link to an entity, with its best evidence."""

    gpus: int | None
    version: str | None
    other_sentences: list[OtherSentence]
    """Where the count or the version stands, if not in `sentence`."""


class SimilarPaper(PaperRow):
    why: str


class PaperAnswer(Answer):
    cards: list[str] = Field([])
    software: list[str] = Field([])
    baselines: list[str] = Field([])
    workloads: list[str] = Field([])
    kind: Literal["paper"]
    id: str
    other_ids: list[str] = Field([])
    date: str | None = None
    authors: list[str] = Field([])
    venue: str | None = None
    url: str | None = None
    code: str | None = None
    source: str | None = None
    abstract: str | None = None

    links: list[LinkRow] = Field(title="Links")
    claims: list[ClaimRow] = Field(title="Figures")
    measurements: list[ResultRow] = Field(title="Absolute figures")
    cites: list[CitationRow] = Field(title="Papers of the library that it cites")
    cited_by: list[CitationRow] = Field(title="Papers that cite it")
    similar: list[SimilarPaper] = Field(title="Most like it")


def answer(library: OpenLibrary, paper_id: str, limit: int | None, *, everything: bool) -> PaperAnswer:
    from kg.store.citations import table as citations  # Slow to load, and every answer's layout imports this module.

    paper = library.paper(paper_id)
    record = paper.paper
    read = "full text" if record.body else "abstract" if record.abstract else "title"
    results = paper.findings.distinct.results
    listed = results if everything else paper.findings.headlines
    cited = {each.cited: each for each in citations.made_by(library.database, paper.id)}
    citing = {each.paper: each for each in citations.received_by(library.database, paper.id)}
    return PaperAnswer(
        title=paper.label,
        kind="paper",
        id=paper.id,
        **known(
            **_set_up(library, paper),
            other_ids=[each for each in paper.identifiers if each != paper.id],
            date=record.date,
            authors=list(record.authors),
            venue=record.venue,
            url=record.url,
            code=record.code_url,
            source=record.source,
            abstract=record.abstract,
        ),
        links=_links(library, paper),
        claims=rows.result_rows(library, paper, (each for each in listed if isinstance(each, Claim))),
        measurements=rows.result_rows(library, paper, (each for each in listed if not isinstance(each, Claim))),
        cites=uptake.citation_rows(library, cited, limit),
        cited_by=uptake.citation_rows(library, citing, limit),
        totals={"cites": len(cited), "cited_by": len(citing)},
        similar=_similar(library, paper, min(limit or _MOST_SIMILAR, _MOST_SIMILAR)),
        notes=[
            *figures.more_in_bodies(len(results) - len(listed)),
            f"Found in the paper's {read}. Likeness counts things in common, and rare ones for more.",
        ],
    )


def _links(library: OpenLibrary, paper: LibraryPaper) -> list[LinkRow]:
    leading = statements.leading_links(paper.findings.links)
    return [
        LinkRow(
            relation=link.relation,
            name=library.label(link.entity.id),
            field=link.span.field,
            **rows.quote_fields(paper, link),
            gpus=link.gpus,
            version=link.version,
            other_sentences=rows.other_sentences(paper, link),
        )
        for link in sorted(leading, key=lambda link: RELATIONS.index(link.relation))
    ]


def _set_up(library: OpenLibrary, paper: LibraryPaper) -> dict[str, list[str]]:
    """Such as "8× H100" and "PyTorch 2.3.1". An architecture stands in where no card was found."""

    def names(relation: Relation) -> list[str]:
        return [statement.text for statement in statements.of_relations(library, paper, relation)]

    return {
        "cards": names("usesHardware") or names("usesArchitecture"),
        "software": names("usesFramework"),
        "baselines": names("comparesWith"),
        "workloads": names("evaluatedOn"),
    }


def _similar(library: OpenLibrary, paper: LibraryPaper, limit: int) -> list[SimilarPaper]:
    """Each entity in common counts by how rare it is in the library: its inverse document frequency."""
    from kg.store.citations import systems

    linked = {paper.public_id(link.entity) for link in paper.findings.links if link.relation in LIST_KEYS}
    own = {paper.public_id(system) for system in paper.findings.entities("introduces")}
    users: dict[str, set[str]] = defaultdict(set)
    introducers: dict[str, set[str]] = defaultdict(set)
    for use in uses.of(library.database, linked, LIST_KEYS):
        users[use.entity].add(use.paper)
        if use.role == "introduces":
            introducers[use.entity].add(use.paper)

    scores: dict[str, float] = defaultdict(float)
    reasons: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for entity in sorted(users, key=lambda each: (len(users[each]), each)):
        weight = math.log(1 + library.size / len(users[entity]))
        has_one_origin = len(introducers[entity]) == 1
        # Those that cite other work for the name mean a namesake.
        origins = introducers[entity] if has_one_origin else ()
        apart = {frozenset((one, each)) for one in origins for each in systems.disputing(library.database, entity, one)}
        for other in users[entity] - {paper.id}:
            if (entity in own and other in introducers[entity]) or {paper.id, other} in apart:
                continue  # A namesake.
            verb = "shares"
            if has_one_origin and entity in own:
                verb = "takes up"
            elif has_one_origin and other in introducers[entity]:
                verb = "introduces"
            scores[other] += weight if verb == "shares" else weight * _TAKEN_UP_WEIGHT
            reasons[other].append((verb, entity))
    best = heapq.nsmallest(limit, scores, key=lambda other: (-round(scores[other], 6), other))
    return [
        SimilarPaper(**rows.paper_fields(other), why=_why(library, reasons[other.id])) for other in library.papers(best)
    ]


def _why(library: OpenLibrary, reasons: list[tuple[str, str]]) -> str:
    parts = []
    for verb in ("introduces", "takes up", "shares"):
        if named := [library.resolver.short_label(entity) for how, entity in reasons if how == verb]:
            parts.append(f"{verb} {some(named, _MOST_REASONS)}")
    return "; ".join(parts)
