"""A card, architecture, library or technique: its facts, and its papers by role with their evidence."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import Field

from kg.answers import coverage, figures, rivals, rows, uptake
from kg.answers.base import Answer, known
from kg.answers.open_library import OpenLibrary
from kg.answers.relations import LIST_KEYS, RELATIONS
from kg.answers.rows import ClaimRow, PaperRow, Quoted, Ranked, ResultRow
from kg.answers.statements import Statement
from kg.answers.uptake import CitationRow, Year
from kg.model import HARDWARE, SOFTWARE, LibraryPaper, Outcome, Relation
from kg.store.papers import without_figures
from kg.store.queries import claims, uses
from kg.store.queries.claims import StoredClaim
from kg.store.queries.papers import newest_first
from kg.store.queries.uses import Use
from kg.vocabulary.resolver import NOUNS, Meaning
from kg.vocabulary.roll_ups import hardware_without
from kg.wording import out_of

_ALSO_USED: tuple[Relation, ...] = ("usesHardware", "usesTechnique", "usesFramework")
_ALSO_USED_WITH_HARDWARE: tuple[Relation, ...] = ("usesFeature", "usesNumberFormat")
_MOST_ALSO_USED = 6


class _Named(PaperRow):
    things: list[str]
    """What the paper names, of all that was asked for."""


class LinkedPaper(Quoted, _Named):
    """A paper, with the sentence that links it."""


class ComparingPaper(LinkedPaper):
    outcome: Outcome | None
    """How that paper fares against it, over all of its figures. None if no figure was found."""


class EntityAnswer(Answer):
    """Its papers are listed under the name of their relation to it."""

    kind: str
    id: str | None = None
    definition: str | None = None
    category: str | None = None
    vendor: str | None = None
    family: str | None = None
    architecture: str | None = None
    segment: str | None = None
    year: int | None = None
    memory_gb: float | None = None
    bandwidth_gbs: float | None = None
    power_w: float | None = None
    compute_capability: str | None = None
    variant: str | None = None
    broader: list[str] = Field([])
    also_written: list[str] = Field([])
    catalogued: bool = True

    introduces: list[LinkedPaper] = Field([], title="Introduced in")
    lineage: list[Statement] = Field([], title="What it builds on and compares with")
    by_year: list[Year] = Field([], title="Uptake by year")
    usesHardware: list[LinkedPaper] = Field([], title="Papers that use it")
    comparesWith: list[ComparingPaper] = Field([], title="Papers that compare with it")
    usesFramework: list[LinkedPaper] = Field([], title="Papers that build on it")
    usesTechnique: list[LinkedPaper] = Field([], title="Papers that use it")
    usesFeature: list[LinkedPaper] = Field([], title="Papers that use it")
    usesNumberFormat: list[LinkedPaper] = Field([], title="Papers that use it")
    limitedBy: list[LinkedPaper] = Field([], title="Papers that are limited by it")
    evaluatedOn: list[LinkedPaper] = Field([], title="Papers that evaluate on it")
    mentionsHardware: list[LinkedPaper] = Field([], title="Papers that only mention it")
    cited_by: list[CitationRow] = Field([], title="Papers that cite its paper")
    claims_on: list[ClaimRow] = Field([], title="Figures measured on it")
    measurements: list[ResultRow] = Field([], title="Absolute figures measured on it")
    claims_against: list[ClaimRow] = Field([], title="Figures against it")
    cards: list[Ranked] = Field(title="Cards in its papers")
    techniques: list[Ranked] = Field(title="Techniques in its papers")
    frameworks: list[Ranked] = Field(title="Frameworks in its papers")
    features: list[Ranked] = Field([], title="Hardware features in its papers")
    formats: list[Ranked] = Field([], title="Number formats in its papers")


def answer(
    library: OpenLibrary, meaning: Meaning, used: Sequence[Use], limit: int | None, *, everything: bool
) -> EntityAnswer:
    papers: dict[str, set[str]] = defaultdict(set)
    for use in used:
        papers[_listed_under(use.role)].add(use.paper)
    papers["mentionsHardware"] -= papers["usesHardware"]
    users = {paper for role, ids in papers.items() if role != "mentionsHardware" for paper in ids}
    stored = _figures(library, meaning)
    outcomes = figures.outcomes(stored.get("claims_against", ()))

    linking: dict[str, set[str]] = {relation: papers[relation] for relation in RELATIONS if papers[relation]}
    listed = {key: fitting if everything else figures.leading(fitting) for key, fitting in stored.items()}
    lists: dict[str, Any] = _also_used(library, meaning, users)
    lists |= _lists(library, meaning, linking, listed, outcomes, limit)
    totals = {key: len(whole) for key, whole in (*linking.items(), *listed.items())}
    more = sum(len(stored[key]) - totals[key] for key in stored)

    facts = _facts(library, meaning)
    introducers = Counter(use.entity for use in used if use.role == "introduces")
    if meaning.kind == "name" and introducers:
        facts["kind"] = "system"
    naming = {use.paper for use in used}
    notes = [library.resolver.explain(meaning), f"Found in {out_of(len(naming), library.size)}." if naming else None]
    if len(outcomes) > 1:
        notes.append(f"Papers with a figure against it, each counted once: {figures.tally(outcomes.values())}.")
    notes += figures.more_in_bodies(more)
    if meaning.has_any(HARDWARE):
        notes.append(coverage.in_words(library.database, "usesHardware"))
    elif papers["introduces"] or papers["usesFramework"] or papers["comparesWith"]:
        found = uptake.of(library, meaning, papers["usesFramework"], papers["comparesWith"], outcomes, limit)
        lists |= {"lineage": found.lineage, "cited_by": found.cited_by, "by_year": found.by_year}
        totals["cited_by"] = found.citing
        notes.append(found.note)
    if meaning.entity_id and introducers[meaning.entity_id] > 1:
        notes.append("Several papers introduce a system of this name, and the others may mean any of them.")
    return EntityAnswer(title=meaning.label, **facts, **lists, totals=totals, notes=list(filter(None, notes)))


def _listed_under(role: str) -> str:
    """To use an architecture and to use one of its cards are one role here."""
    return "usesHardware" if role == "usesArchitecture" else role


def _facts(library: OpenLibrary, meaning: Meaning) -> dict[str, Any]:
    facts = known(kind=NOUNS.get(meaning.kind, meaning.kind), id=meaning.entity_id)
    if term := library.vocabulary.terms.get(meaning.entity_id or ""):
        facts |= known(
            definition=term.definition,
            category=term.category,
            vendor=term.vendor,
            family=term.family if term.family != term.name else None,
            architecture=term.architecture and library.label(term.architecture),
            segment=term.segment,
            **term.specs.model_dump(),
            broader=[library.label(each) for each in term.broader],
            also_written=[spelling for spelling in term.spellings if spelling not in (term.name, term.model)],
        )
    elif meaning.entity_id:
        facts["catalogued"] = False
    return facts


def _lists(
    library: OpenLibrary,
    meaning: Meaning,
    linking: Mapping[str, set[str]],
    listed: Mapping[str, Sequence[StoredClaim]],
    outcomes: Mapping[str, Outcome],
    limit: int | None,
) -> dict[str, list[PaperRow]]:
    """The lists of papers and of figures, newest first. A paper that is in several is unpacked only once."""
    figures_in = {key: figures.by_paper(chosen) for key, chosen in listed.items()}
    order = {key: newest_first(library.database, ids, limit) for key, ids in {**linking, **figures_in}.items()}
    keys_of = defaultdict(list)
    for key, ids in order.items():
        for paper_id in ids:
            keys_of[paper_id].append(key)

    found: dict[tuple[str, str], Sequence[PaperRow]] = {}
    for paper_id, keys in keys_of.items():
        needs_figures = any(key in figures_in for key in keys)
        paper = library.paper(paper_id) if needs_figures else without_figures(library.database, paper_id)
        for key in keys:
            if key in figures_in:
                found[key, paper_id] = figures.rows_in(library, paper, figures_in[key][paper_id])
            elif linked := _linked_paper(library, meaning, paper, key, outcomes.get(paper_id)):
                found[key, paper_id] = [linked]
    return {key: [row for each in ids for row in found.get((key, each), ())][:limit] for key, ids in order.items()}


def _linked_paper(
    library: OpenLibrary, meaning: Meaning, paper: LibraryPaper, relation: str, outcome: Outcome | None
) -> LinkedPaper | None:
    links = [
        link
        for link in paper.findings.links
        if _listed_under(link.relation) == relation and paper.public_id(link.entity) in meaning.ids
    ]
    if not (best := rows.best_evidence(links)):
        return None
    fields = rows.paper_fields(paper) | rows.quote_fields(paper, best)
    fields["things"] = library.short_labels(link.entity for link in links)
    return ComparingPaper(**fields, outcome=outcome) if relation == "comparesWith" else LinkedPaper(**fields)


def _figures(library: OpenLibrary, meaning: Meaning) -> dict[str, list[StoredClaim]]:
    lists = {}
    if meaning.has_any(HARDWARE):
        on_it = claims.with_keys(library.database, claims.naming(library.database, meaning.ids, "measuredOn"))
        lists["claims_on"] = [figure for figure in on_it if not figure.is_absolute]
        lists["measurements"] = [figure for figure in on_it if figure.is_absolute]
    if meaning.has_any((*HARDWARE, *SOFTWARE, "format")):
        lists["claims_against"] = claims.with_keys(library.database, rivals.named(library, meaning).claims)
    return lists


def _also_used(library: OpenLibrary, meaning: Meaning, users: set[str]) -> dict[str, list[Ranked]]:
    """What its papers also use, where at least two do."""
    relations = _ALSO_USED + (_ALSO_USED_WITH_HARDWARE if meaning.kind in HARDWARE else ())
    counts = uses.counts_by_role(library.database, relations, users)
    rankings = {}
    for relation in relations:
        shared = {key: n for key, n in counts[relation].items() if n > 1 and key not in meaning.ids}
        possible = Counter({key: n for key, n in shared.items() if not rules_out(library, meaning, key)})
        rankings[LIST_KEYS[relation]] = rows.ranking(library, possible, _MOST_ALSO_USED)
    return rankings


def rules_out(library: OpenLibrary, meaning: Meaning, other: str) -> bool:
    """FP8 is not listed under Ampere, nor an A100 under FP8, although a paper on several cards has both."""
    if meaning.kind in HARDWARE:
        return meaning.ids <= {each.id for each in hardware_without(other, library.vocabulary)}
    return other in {each.id for each in hardware_without(meaning.entity_id or "", library.vocabulary)}
