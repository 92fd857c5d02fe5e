"""`kg new`: what the latest adds brought, with the papers that matter first."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import PurePath
from typing import Any

from pydantic import Field

from kg.answers import following, rows
from kg.answers.base import Answer, known
from kg.answers.following import Followed
from kg.answers.new import firsts, ranking
from kg.answers.new.firsts import FirstSeen
from kg.answers.new.reasons import RankedPaper, ranked_paper
from kg.answers.new.watching import WatchedPaper, watch
from kg.answers.open_library import OpenLibrary
from kg.answers.relations import LIST_KEYS
from kg.answers.rows import PaperRow
from kg.model import LibraryPaper, Period
from kg.store import history
from kg.store.queries import papers, recent
from kg.wording import counted, out_of


class NewPaper(PaperRow):
    systems: list[str]
    cards: list[str]
    baselines: list[str]
    techniques: list[str]
    figures: int


class NewAnswer(Answer):
    added: str | None = None
    inputs: list[str] = Field([], serialization_alias="from")

    watched: list[WatchedPaper] = Field([], title="Watched")
    ranked: list[RankedPaper] = Field([], title="Read these first")
    papers: list[NewPaper] = Field([], title="Papers")
    cards: list[FirstSeen] = Field([], title="Cards seen for the first time")
    architectures: list[FirstSeen] = Field([], title="Architectures seen for the first time")
    baselines: list[FirstSeen] = Field([], title="Baselines seen for the first time")
    frameworks: list[FirstSeen] = Field([], title="Frameworks seen for the first time")
    techniques: list[FirstSeen] = Field([], title="Techniques seen for the first time")
    features: list[FirstSeen] = Field([], title="Hardware features seen for the first time")
    formats: list[FirstSeen] = Field([], title="Number formats seen for the first time")
    workloads: list[FirstSeen] = Field([], title="Workloads seen for the first time")


def answer(library: OpenLibrary, words: Sequence[str], adds: int | Period, limit: int | None) -> NewAnswer:
    """About so many of the latest adds, or those of a period."""
    database = library.database
    if not (every := history.additions(database, most_papers=1)):
        return NewAnswer(notes=["The library is empty. `kg add FILE` brings papers."])
    latest = every[-adds:] if isinstance(adds, int) else [add for add in every if adds.covers(f"{add.time:%Y-%m-%d}")]
    if not latest:
        return NewAnswer(notes=[f"No paper was added in that time. The latest came on {every[-1].time:%Y-%m-%d}."])
    is_everything = len(latest) == len(every)
    since_add = 0 if is_everything else latest[0].number
    size = recent.count(database, since_add)
    inputs = list(dict.fromkeys(PurePath(name).name for add in latest for name in add.inputs))

    first_seen, followed = firsts.find(library, since_add), following.followed(library)
    causes = ranking.causes(library, since_add, followed, {} if is_everything else first_seen)
    ranked = library.papers(ranking.in_order(library, causes, limit))
    watched = [watch(library, word, since_add, limit) for word in words if word.strip()]
    totals = {
        "watched": sum(each.total for each in watched),
        "ranked": len(causes),
        "papers": size,
        "library": library.size,
    }
    lists: dict[str, Any] = {}
    for relation, counts in first_seen.items():
        key = LIST_KEYS[relation]
        lists[key], totals[key] = firsts.listed(library, relation, counts, limit), len(counts)

    notes = [*(each.note for each in watched), _following_note(followed, causes)]
    with_card = recent.count_with(database, since_add, "usesHardware")
    notes.append(f"Found a card in {out_of(with_card, size, 'new paper')}. The library holds {library.size:,}.")
    if is_everything:
        notes.append("These are all of the library's papers, so everything is seen for the first time.")
    if papers.latest_add_number(database) > every[-1].number:
        notes.append("A later add brought no new paper.")
    return NewAnswer(
        title=f"{counted(size, 'new paper')} in the latest {'add' if len(latest) == 1 else f'{len(latest)} adds'}",
        added=f"{latest[0].time:%Y-%m-%d %H:%M} UTC",
        **known(inputs=firsts.and_more(inputs, len(inputs))),
        watched=[row for each in watched for row in each.rows],
        ranked=[ranked_paper(library, paper, causes[paper.id]) for paper in ranked],
        papers=[
            _new_paper(library, paper) for paper in library.papers(recent.newest_first(database, since_add, limit))
        ],
        **lists,
        totals=totals,
        notes=notes,
    )


def _following_note(followed: Sequence[Followed], causes: Mapping[str, list[ranking.Cause]]) -> str:
    if not followed:
        return "`kg follow NAME` puts the papers on a card, library or technique first."
    counts = Counter(cause.followed.line for listed in causes.values() for cause in listed if cause.followed)
    return f"New papers on what you follow: {', '.join(f'{each.label} {counts[each.line]:,}' for each in followed)}."


def _new_paper(library: OpenLibrary, paper: LibraryPaper) -> NewPaper:
    found = paper.findings
    return NewPaper(
        **rows.paper_fields(paper),
        systems=[entity.name for entity in found.entities("introduces")],
        cards=library.short_labels(paper.hardware),
        baselines=library.short_labels(found.entities("comparesWith")),
        techniques=library.short_labels(found.entities("usesTechnique")),
        figures=len(found.distinct.claims),
    )
