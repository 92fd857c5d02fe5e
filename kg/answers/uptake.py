"""How a system was taken up: who cites its paper, and how building on it, comparing and citing move by year."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from kg.answers import statements
from kg.answers.open_library import OpenLibrary
from kg.answers.rows import PaperRow
from kg.answers.statements import Statement
from kg.model import Citation, Frozen, Outcome
from kg.store.queries import papers
from kg.vocabulary.entities import open_key
from kg.vocabulary.resolver import Meaning
from kg.wording import out_of

_COLUMN_OF: dict[Outcome, str] = {"win": "ahead", "loss": "behind", "mixed": "both"}


class CitationRow(PaperRow):
    """The paper at the other end of a citation."""

    reference: str
    """The entry in the citing paper's list of references."""


class Year(Frozen):
    """Counts of papers. `ahead`, `behind` and `both` split those that compare by what their figures say."""

    year: int | None
    build_on: int
    compare: int
    ahead: int
    behind: int
    both: int
    cite: int | None
    """None if the library lacks its paper."""
    in_library: int
    """All of that year, since the counts follow what was collected."""


@dataclass(frozen=True)
class Uptake:
    lineage: list[Statement]
    cited_by: list[CitationRow]
    citing: int
    by_year: list[Year]
    note: str


def of(
    library: OpenLibrary,
    meaning: Meaning,
    building: set[str],
    comparing: set[str],
    outcomes: Mapping[str, Outcome],
    limit: int | None,
) -> Uptake:
    """`building` and `comparing` are the papers that do so, and `outcomes` is how they fare against it."""
    from kg.store.citations import table as citations  # Slow to load, and every answer's layout imports this module.

    origins = _origins(library, meaning)
    if not origins:
        note = "No one paper of the library was found to introduce it, so citations are not counted."
        return Uptake([], [], 0, _by_year(library, building, comparing, None, outcomes), note)
    received = (citation for origin in origins for citation in citations.received_by(library.database, origin))
    citing = {citation.paper: citation for citation in received}
    lineage = statements.of_relations(library, library.paper(origins[0]), "usesFramework", "comparesWith")
    full_texts = papers.count_full_texts(library.database)
    return Uptake(
        lineage=sorted(lineage, key=lambda statement: statement.relation == "comparesWith"),
        cited_by=citation_rows(library, citing, limit),
        citing=len(citing),
        by_year=_by_year(library, building, comparing, citing, outcomes),
        note=f"Only a full text can cite, and there is one for {out_of(full_texts, library.size)}.",
    )


def _origins(library: OpenLibrary, meaning: Meaning) -> list[str]:
    """The papers that introduced it and its numbered versions, in that order. An offshoot's paper is not its own."""
    from kg.store import entities

    versions = re.compile(rf"{re.escape(open_key(meaning.label))}[\d.]*")
    keys = {each: open_key(library.label(each)) for each in meaning.ids}
    own = sorted((each for each in keys if versions.fullmatch(keys[each])), key=keys.__getitem__)
    introduced_in = (each.entity.introduced_in for each in entities.describe(library.database, own))
    return list(dict.fromkeys(filter(None, introduced_in)))


def citation_rows(library: OpenLibrary, by_paper: Mapping[str, Citation], limit: int | None) -> list[CitationRow]:
    listed = papers.listed(library.database, papers.newest_first(library.database, by_paper, limit))
    return [
        CitationRow(paper=paper_id, title=label, date=date, reference=by_paper[paper_id].reference.text)
        for paper_id, date, label in listed
    ]


def _by_year(
    library: OpenLibrary,
    building: Collection[str],
    comparing: Collection[str],
    citing: Collection[str] | None,
    outcomes: Mapping[str, Outcome],
) -> list[Year]:
    """The oldest year first, and then the papers without a date."""
    columns = [
        *((paper, "build_on") for paper in building),
        *((paper, "compare") for paper in comparing),
        *((paper, _COLUMN_OF[outcomes[paper]]) for paper in comparing if outcomes.get(paper) in _COLUMN_OF),
        *((paper, "cite") for paper in citing or ()),
    ]
    dates = papers.dates(library.database, {paper for paper, _ in columns})
    counts: dict[int | None, Counter[str]] = defaultdict(Counter)
    for paper, column in columns:
        date = dates[paper]
        counts[int(date[:4]) if date else None][column] += 1
    if not any(counts):  # None of them has a date.
        return []
    in_library = papers.counts_by_year(library.database)
    listed = []
    for year in sorted(counts, key=lambda year: (year is None, year)):
        counted = {column: counts[year][column] for column in ("build_on", "compare", *_COLUMN_OF.values())}
        cite = None if citing is None else counts[year]["cite"]
        listed.append(Year(year=year, **counted, cite=cite, in_library=in_library[year]))
    return listed
