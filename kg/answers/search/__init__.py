"""`kg search`: the papers that have the typed words, the best first, each with the passage that has them."""

import heapq
from collections.abc import Sequence
from typing import Any

from pydantic import Field

from kg.answers import filters
from kg.answers.base import Answer
from kg.answers.filters import Question
from kg.answers.open_library import OpenLibrary
from kg.answers.rows import PaperRow
from kg.answers.search import no_match, passages, ranking, words
from kg.files import recovered
from kg.store import papers
from kg.store.queries import search
from kg.store.queries.papers import count_full_texts
from kg.wording import counted, out_of, some

_MOST_ALIASES = 6


class Match(PaperRow):
    authors: list[str]
    field: passages.Where
    passage: str
    """As the source has it."""
    quotes: list[str]
    """The words of the passage that matched."""
    page: int | None
    paper_section: str | None
    score: float
    """More is better. It compares only the matches of one search."""


class SearchAnswer(Answer):
    matches: list[Match] = Field(title="Papers")

    def facts(self) -> dict[str, Any]:
        return {}


def answer(library: OpenLibrary, typed: str, question: Question, limit: int | None) -> SearchAnswer:
    title = question.describe(f"Search for {' '.join(recovered(typed).split()) or 'nothing'}")
    query = words.parse(library, typed)
    if not query.wanted:
        note = "There is nothing to look for: type a word or a number. Punctuation alone is passed over."
        return SearchAnswer(title=title, matches=[], totals={"matches": 0}, notes=[note])

    unfiltered = ranking.scores(library, query.wanted)
    scores, undated = _filtered(library, question, unfiltered)
    best = heapq.nsmallest(limit or len(scores), scores, key=lambda number: (-scores[number], number))

    notes = [f"{name} also finds {some(aliases, _MOST_ALIASES)}." for name, aliases in query.aliases.items()]
    notes += question.explain(library)
    if not unfiltered:
        notes += no_match.reasons(library, query.wanted)
    elif not scores:
        notes.append(f"The words are in {counted(len(unfiltered), 'paper')}, which the filters leave out.")
    if undated:
        notes.append(f"Left out: {counted(undated, 'paper')} without a date.")
    full_texts = counted(count_full_texts(library.database), "full text")
    notes.append(f"Found in {out_of(len(scores), library.size)}. The library has {full_texts}.")
    return SearchAnswer(
        title=title,
        matches=[_match(library, number, query.wanted, scores[number]) for number in best],
        totals={"matches": len(scores)},
        notes=notes,
    )


def _filtered(library: OpenLibrary, question: Question, scores: dict[int, float]) -> tuple[dict[int, float], int]:
    """The scores of the papers that fit the filters, and how many papers a period left out for having no date."""
    if question.gpus:
        found = filters.find(library, question)
        found.papers = {figure.paper for figure in (*found.figures, *found.card_not_found)}
    else:
        found = filters.find_papers(library, question)
    if found.papers is None:
        return scores, 0
    kept = search.numbers_of(library.database, found.papers)
    undated = search.numbers_of(library.database, found.undated) & scores.keys()
    return {number: scores[number] for number in kept & scores.keys()}, len(undated)


def _match(library: OpenLibrary, number: int, wanted: Sequence[words.Wanted], score: float) -> Match:
    paper_id, label = search.id_and_label(library.database, number)
    paper = papers.without_findings(library.database, paper_id)
    if paper.title:  # The index has the label, which is the title without its LaTeX.
        paper = paper.model_copy(update={"title": label})
    passage = passages.best(library.database, number, paper, wanted)
    return Match(
        paper=paper_id,
        title=label,
        date=paper.date,
        authors=list(paper.authors),
        field=passage.field,
        passage=passage.text,
        quotes=passage.quotes,
        page=passage.page,
        paper_section=passage.section,
        score=round(score, 3),
    )
