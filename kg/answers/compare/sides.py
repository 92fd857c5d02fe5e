"""One column of `kg compare`: from its own paper, or from what other papers say of it."""

from collections import Counter
from collections.abc import Iterator

from kg.answers import filters, rivals, rows, statements
from kg.answers.compare.subjects import Subject
from kg.answers.compare.types import ASPECTS, Side
from kg.answers.open_library import OpenLibrary
from kg.answers.statements import Statement
from kg.model import LibraryPaper, Result, by_prominence
from kg.store.queries import papers, uses
from kg.store.queries.claims import StoredClaim
from kg.vocabulary.resolver import Meaning

OTHERS_FIGURES = 6
"""Unless a limit is given. A well-known baseline has thousands."""
_MOST_READ_FOR_VERSIONS = 20


def own_figures(library: OpenLibrary, paper: LibraryPaper, question: filters.Question) -> list[Result]:
    """Those that pass the filters, the most prominent first."""
    results = paper.findings.results
    numbers = sorted(each.number for each in filters.find(library, question.within({paper.id})).figures)
    return by_prominence([results[number] for number in numbers])


def of_paper(library: OpenLibrary, subject: Subject, paper: LibraryPaper, listed: list[Result], total: int) -> Side:
    said = statements.of_relations(library, paper, *ASPECTS)
    return Side(
        name=subject.name,
        **rows.paper_fields(paper),
        url=paper.paper.address,
        file=paper.paper.source if paper.paper.body else None,
        statements=[each for relation in ASPECTS for each in said if each.relation == relation],
        figures=list(rows.rows_as_given(library, paper, listed)),
        all_figures=total,
    )


def through_others(library: OpenLibrary, meaning: Meaning, question: filters.Question, limit: int | None) -> Side:
    """The fullest and newest figures against it, with their cards and workloads, and the versions that papers used."""
    against = rivals.named(library, meaning).claims
    found = filters.find(library, question.within({paper for paper, _ in against})).figures
    figures = [each for each in found if each.key in against]
    chosen = _fullest_first(library, figures)[:limit]
    by_id = {paper.id: paper for paper in library.papers({each.paper for each in chosen})}
    results = [(by_id[each.paper], by_id[each.paper].findings.results[each.number]) for each in chosen]

    said = [*_versions(library, meaning), *(each for pair in results for each in _set_up(library, *pair))]
    distinct: dict[tuple[str, str], Statement] = {}
    for each in said:
        distinct.setdefault((each.relation, each.text), each)
    return Side(
        name=meaning.label,
        **dict.fromkeys(("paper", "title", "date", "url", "file")),
        statements=[each for relation in ASPECTS for each in distinct.values() if each.relation == relation],
        figures=[rows.result_row(library, *pair) for pair in results],
        all_figures=len(figures),
    )


def _fullest_first(library: OpenLibrary, figures: list[StoredClaim]) -> list[StoredClaim]:
    """Each paper's best figure before any paper's second. Those with a card come first, and then the newest."""
    dates = papers.dates(library.database, {each.paper for each in figures})
    newest = sorted(sorted(figures, key=lambda each: each.key), key=lambda each: dates[each.paper] or "", reverse=True)
    best = sorted(newest, key=lambda each: (each.outcome == "neutral", not each.cards, not each.headline))
    seen: Counter[str] = Counter()
    turns = {}
    for figure in best:
        turns[figure.key] = seen[figure.paper]
        seen[figure.paper] += 1
    return sorted(best, key=lambda each: turns[each.key])


def _set_up(library: OpenLibrary, paper: LibraryPaper, result: Result) -> Iterator[Statement]:
    """The count is the figure's to give: the paper's largest run may have been another."""
    named = {entity.id for entity in (*result.hardware, *result.workloads)}
    relations = ("usesHardware", "usesArchitecture", "evaluatedOn")
    links = (link for link in paper.findings.links if link.entity.id in named and link.relation in relations)
    for each in statements.statements(library, paper, links):
        yield each.model_copy(update={"gpus": None, "other_sentences": []})


def _versions(library: OpenLibrary, meaning: Meaning) -> Iterator[Statement]:
    users = uses.papers_with(library.database, meaning.ids, ["usesFramework", "comparesWith"])
    # An abstract hardly ever gives a version.
    likeliest = papers.with_full_text(library.database, users) or users
    for paper in library.newest_papers(likeliest, _MOST_READ_FOR_VERSIONS):
        links = (link for link in paper.findings.links if link.version and link.entity.id in meaning.ids)
        for each in statements.statements(library, paper, links):
            yield each.model_copy(update={"relation": "usesFramework"})
