"""`kg claims`: the figures that papers state, each with what it is measured against and on. Nothing is averaged."""

from collections.abc import Iterator
from typing import Any

from pydantic import Field

from kg.answers import comparisons, coverage, figures
from kg.answers.base import Answer
from kg.answers.filters import NOT_FOUND, Matches, Question, find
from kg.answers.open_library import OpenLibrary
from kg.answers.rows import ClaimRow, ComparisonRow, ResultRow
from kg.store.queries import claims
from kg.wording import counted, out_of

_LEFT_OUT = {
    "baseline": ("figure", "in these papers for which no rival was found (see `kg show PAPER`)"),
    "scope": ("figure", f"for which no scope was found (--scope {NOT_FOUND})"),
    "workload": ("figure", "in these papers for which no workload was found (--using takes the whole paper)"),
    "gpus": ("figure", "for which no GPU count was found"),
    "figure": ("paper", "with a comparison for which no figure was found"),
    "date": ("paper", "without a date (`kg new --since` goes by the day of adding)"),
}


class ClaimsAnswer(Answer):
    """Unless they are sorted by size, a paper's figures stand together, the headline ones first."""

    claims: list[ClaimRow | ResultRow] = Field(title="Figures")
    """Each is a `ClaimRow`, unless absolute figures were asked for."""
    card_not_found: list[ClaimRow | ResultRow] = Field(
        title="In papers that use it, but no card was found for the figure"
    )
    figure_not_found: list[ComparisonRow] = Field(title="Compared, but no figure was found")
    on: list[str]
    """The hardware that was asked for."""
    left_out: dict[str, int]
    """How many figures or papers lack what a filter needs, such as a `baseline`, a `scope` or a `date`."""
    more: int = 0
    """How many more figures of full texts fit, which `all` adds."""

    def facts(self) -> dict[str, Any]:
        return {}  # The title and the notes tell them.

    def heading(self, name: str) -> str:
        return f"Measured on {' or '.join(self.on)}" if name == "claims" and self.on else super().heading(name)


def answer(
    library: OpenLibrary, question: Question, limit: int | None, order: figures.Order, *, everything: bool
) -> ClaimsAnswer:
    found = find(library, question)
    compared = comparisons.without_figure(library, question.vs, found.papers)
    if question.needs_figure:
        found.left_out["figure"], compared = len(compared), {}
    listed, card_not_found = found.figures, found.card_not_found
    if not everything:
        listed, card_not_found = figures.leading(listed), figures.leading(card_not_found)
    more = found.count - len(listed) - len(card_not_found)
    notes = [*question.explain(library), *_summary(library, question, found, len(compared))]
    if order in figures.BY_SIZE and found.count:
        notes.append("Sorted by size alone: these figures have different rivals and set-ups, so this is no ranking.")
    return ClaimsAnswer(
        title=question.describe(),
        claims=figures.figure_rows(library, listed, limit, order),
        card_not_found=figures.figure_rows(library, card_not_found, limit, order),
        figure_not_found=comparisons.comparison_rows(library, compared, limit, newest_first=order != "oldest"),
        on=[meaning.label for meaning in question.on],
        left_out=+found.left_out,
        more=more,
        totals={
            "claims": len(listed),
            "card_not_found": len(card_not_found),
            "figure_not_found": sum(map(len, compared.values())),
        },
        notes=[*notes, *figures.more_in_bodies(more), *_coverage(library, question, found)],
    )


def _summary(library: OpenLibrary, question: Question, found: Matches, comparing_papers: int) -> Iterator[str]:
    fitting = [*found.figures, *found.card_not_found]
    summary = f"{counted(len(fitting), 'figure')} in {out_of(len({each.paper for each in fitting}), library.size)}"
    if fitting:
        with_rival = sum(bool(each.rivals) for each in fitting)
        with_card = sum(each.cards > 0 for each in fitting)
        summary += f": {with_rival:,} with a rival, {with_card:,} with a card"
    summary += "."
    if comparing_papers:
        summary += f" No figure was found for a comparison in {counted(comparing_papers, 'paper')}."
    yield summary
    if not fitting:
        yield from _looser_questions(library, question)
    elif question.vs and not question.outcome and len(outcomes := figures.outcomes(fitting)) > 1:
        yield f"Counting each paper once: {figures.tally(outcomes.values())}."


def _looser_questions(library: OpenLibrary, question: Question) -> Iterator[str]:
    """Why nothing fits: which one filter stands in the way."""
    looser = question.with_one_filter_less()
    if len(looser) > 1:
        for option, other in looser.items():
            if count := find(library, other).count:
                yield f"Without {option}, {counted(count, 'figure fits', 'figures fit')}."


def _coverage(library: OpenLibrary, question: Question, found: Matches) -> Iterator[str]:
    database = library.database
    for lack, (noun, why) in _LEFT_OUT.items():
        if found.left_out[lack]:
            yield f"Left out: {counted(found.left_out[lack], noun)} {why}."
    for label, users in found.users.items():
        if users:
            yield f"Found {label} in use in {out_of(users, library.size)}."
    yield " ".join(coverage.in_words(database, term) for term in ("comparesWith", "usesHardware"))
    if not (question.absolute or question.vs or question.outcome) and claims.totals(database).measurements:
        yield "--absolute adds the absolute figures, such as times and memory sizes."
