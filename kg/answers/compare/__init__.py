"""`kg compare`: papers or systems side by side, and what they have in common. No figure is ranked."""

from collections.abc import Iterator, Sequence

from kg.answers import filters, rows
from kg.answers.compare import common, sides, subjects
from kg.answers.compare.subjects import Subject
from kg.answers.compare.types import CompareAnswer, HeadToHead, Side
from kg.answers.open_library import OpenLibrary
from kg.errors import UsageError
from kg.model import MOST_FROM_BODY, Claim
from kg.store.citations import systems
from kg.store.queries import uses
from kg.wording import counted, either, some


def answer(
    library: OpenLibrary, names: Sequence[str], question: filters.Question, *, everything: bool, limit: int | None
) -> CompareAnswer:
    """`question` filters the figures. With `everything`, all that pass are listed, and not just the headline ones."""
    names = [name for name in names if name not in ("vs", "vs.")]
    if len(names) < 2:
        raise UsageError("Name at least two papers or systems. For one, use `kg show`.")
    compared = subjects.resolve(library, names)
    columns: list[Side] = []
    own_claims = {}
    for subject in compared:
        if paper := subject.paper:
            passing = sides.own_figures(library, paper, question)
            leading = list(filter(paper.findings.headline_test(), passing)) or passing[:MOST_FROM_BODY]
            listed = (passing if everything else leading)[:limit]
            columns.append(sides.of_paper(library, subject, paper, listed, len(passing)))
            own = [each for each in passing if isinstance(each, Claim) and not each.is_of_others]
            own_claims[subject.name] = paper, own
        elif subject.meaning:
            most = limit or (None if everything else sides.OTHERS_FIGURES)
            columns.append(sides.through_others(library, subject.meaning, question, most))
    notes = [note for pair in zip(compared, columns, strict=True) for note in _notes(library, *pair, question)]
    if abstracts := [each.name for each in compared if each.paper and not each.paper.paper.body]:
        notes.append(f"The library has no full text of {either(abstracts)}. A PDF would give the whole set-up.")
    filtered = f" ({question.describe('figures')})" if question.with_one_filter_less() else ""
    return CompareAnswer(
        title=f"Side by side: {' · '.join(side.name for side in columns)}{filtered}",
        sides=columns,
        in_common=common.in_common(library, columns),
        head_to_head=list(_head_to_head(library, compared, own_claims, None if everything else MOST_FROM_BODY)),
        same_rival=common.same_rival(library, own_claims),
        notes=[*notes, "Figures are not ranked: each holds only for its own rival, cards and workload."],
    )


def _head_to_head(
    library: OpenLibrary, compared: Sequence[Subject], figures: common.Figures, limit: int | None
) -> Iterator[HeadToHead]:
    for name, (paper, own) in figures.items():
        for other in (each for each in compared if each.name != name):
            ids = other.ids
            if other.paper and paper.paper.references:  # Its citations may tell this system from a namesake.
                ids = frozenset(systems.names_for(library.database, paper.id, other.paper))
            for claim in [each for each in own if any(rival.id in ids for rival in each.rivals)][:limit]:
                yield HeadToHead(side=name, against=other.name, figure=rows.result_row(library, paper, claim))


def _notes(library: OpenLibrary, subject: Subject, side: Side, question: filters.Question) -> Iterator[str]:
    if subject.meaning:
        yield _without_paper(library, subject)
        if included := library.resolver.explain(subject.meaning):
            yield included
    if not side.all_figures:
        whose = f"of {side.name}" if side.paper else f"against {side.name}"
        yield f"No figure {whose} {'passes the filters' if question.with_one_filter_less() else 'was found'}."
    elif side.all_figures > len(side.figures):
        yield f"{side.name}: {len(side.figures):,} of {counted(side.all_figures, 'figure')} (--all shows all)."


def _without_paper(library: OpenLibrary, subject: Subject) -> str:
    building = uses.papers_with(library.database, subject.ids, ["usesFramework"])
    comparing = uses.papers_with(library.database, subject.ids, ["comparesWith"])
    note = (
        f"No paper of the library is known to introduce {subject.name}, so its side shows what others measured. "
        f"{counted(len(building), 'paper builds', 'papers build')} on it, and "
        f"{counted(len(comparing), 'compares', 'compare')} with it."
    )
    introducing = uses.of(library.database, subject.ids, ["introduces"])
    if versions := sorted(f"{library.label(use.entity)} ({use.paper})" for use in introducing):
        note += f" For a paper of that name or family, give its id: {some(versions, 3)}."
    return note
