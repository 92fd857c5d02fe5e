"""`kg brief`: one page on a card, technique, framework or rival, put together from rows and quotes."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from kg.answers import filters, rows, statements
from kg.answers.brief import figures
from kg.answers.brief.topic import COUNTED, Topic
from kg.answers.brief.types import BriefAnswer, Counted, Reference, Run
from kg.answers.open_library import OpenLibrary
from kg.answers.relations import LIST_KEYS
from kg.answers.rows import ClaimRow
from kg.answers.statements import Statement
from kg.model import LibraryPaper, Relation
from kg.store.queries import uses
from kg.store.queries.briefs import SetUp
from kg.wording import byline

_ON_ONE_PAGE = {"runs": 3, "cards": 5, "figures": 4, "losses": 2, "features": 3, "formats": 1, "bottlenecks": 2}
_MOST_READ = 12
"""Of the newest papers, to choose the best examples from."""
_GOOD_EXAMPLE = 0.8


def answer(library: OpenLibrary, names: Sequence[str], question: filters.Question, limit: int | None) -> BriefAnswer:
    """`limit` is the rows of each part: None fills one page, and 0 gives all."""
    topic = Topic(library, names, question)
    title = question.describe(f"Brief: {topic.meaning.label}")
    if not topic.papers:
        return BriefAnswer(title=title, notes=[topic.why_empty()])
    most = _ON_ONE_PAGE if limit is None else dict.fromkeys(_ON_ONE_PAGE, limit or None)
    return _Brief(library, topic).answer(title, most)


class _Brief:
    def __init__(self, library: OpenLibrary, topic: Topic) -> None:
        self.library, self.topic = library, topic
        self.cited: dict[str, LibraryPaper] = {}

    def answer(self, title: str, most: Mapping[str, int | None]) -> BriefAnswer:
        library, topic = self.library, self.topic
        candidates, counts = topic.figures(), topic.counts()
        relevant = topic.most_relevant(candidates)
        wins = figures.strongest(each for each in candidates if each.outcome == "win")
        losses = figures.strongest(each for each in candidates if each.outcome != "win")
        strongest = self._rows(figures.shown(library, wins, most["figures"], relevant))
        worst = self._rows(figures.shown(library, losses, most["losses"], relevant))
        runs = self._runs(most["runs"])
        features = self._counted(counts["usesFeature"], most["features"])
        features += self._counted(counts["usesNumberFormat"], most["formats"])
        bottlenecks = self._counted(counts["limitedBy"], most["bottlenecks"])
        in_order = [*runs, *strongest, *worst, *(each.example for each in (*features, *bottlenecks))]
        return BriefAnswer(
            title=title,
            papers=len(topic.papers),
            years=topic.years,
            runs=runs,
            cards=rows.ranking(library, counts["usesHardware"], most["cards"]),
            figures=strongest,
            losses=worst,
            features=features,
            bottlenecks=bottlenecks,
            references=list(self._references([row.paper for row in in_order])),
            totals={
                "runs": len(topic.papers),
                "figures": len(wins),
                "losses": len(losses),
                "features": len(counts["usesFeature"]) + len(counts["usesNumberFormat"]),
                "bottlenecks": len(counts["limitedBy"]),
            },
            notes=list(topic.notes()),
        )

    def _rows(self, chosen: Sequence[SetUp]) -> list[ClaimRow]:
        """In the alphabetical order of their rivals, which cannot be taken for a ranking."""
        listed = []
        for figure in chosen:
            paper = self._cite(figure.paper)
            listed.append(rows.result_row(self.library, paper, paper.findings.results[figure.number]))
        return sorted(listed, key=lambda row: (not row.against, ", ".join(row.against).casefold(), row.card))

    def _runs(self, limit: int | None) -> list[Run]:
        """Its own paper, and the fullest set-ups of the newest. A paper with a figure on the page has had its say."""
        topic, most_read = self.topic, limit and limit + len(self.cited) + _MOST_READ
        candidates = {
            paper.id: paper
            for ids in (topic.central, topic.papers, filter(None, [topic.origin]))
            for paper in self.library.newest_papers(ids, most_read)
        }

        def merit(run: Run) -> tuple[bool, bool, int, int]:
            parts = 2 * bool(run.cards) + bool(run.software) + bool(run.workloads) + 2 * (run.paper in topic.central)
            is_fresh = run.paper not in self.cited and run.subject.confidence >= figures.SURE
            return run.paper == topic.origin, is_fresh, parts, len(candidates[run.paper].findings.links)

        runs = sorted(filter(None, map(self._run, candidates.values())), key=merit, reverse=True)[:limit]
        self.cited |= {run.paper: candidates[run.paper] for run in runs}
        return sorted(runs, key=lambda run: run.date or "", reverse=True)

    def _run(self, paper: LibraryPaper) -> Run | None:
        said = statements.of_relations(self.library, paper, *LIST_KEYS)
        ids, order = self.topic.meaning.ids, list(LIST_KEYS)

        def having(relation: Relation) -> list[Statement]:
            return sorted((each for each in said if each.relation == relation), key=lambda each: each.entity not in ids)

        cards = having("usesHardware") or having("usesArchitecture")
        # A paper that has the topic only as a figure's rival is quoted for its cards.
        if not (about := [each for each in said if each.entity in ids] or cards):
            return None
        return Run(
            **rows.paper_fields(paper),
            subject=min(about, key=lambda each: order.index(each.relation)),
            cards=cards,
            software=having("usesFramework"),
            workloads=having("evaluatedOn"),
        )

    def _counted(self, counts: Counter[str], limit: int | None) -> list[Counted]:
        """The example is from a paper that is cited already, if one has a good one, to keep the references few."""
        listed = []
        for entity in sorted(counts, key=lambda each: (-counts[each], each))[:limit]:
            examples = self._examples(entity, self.cited.values())
            if not any(each.confidence >= _GOOD_EXAMPLE for each in examples):
                having = uses.papers_with(self.library.database, [entity], COUNTED) & self.topic.papers
                examples += self._examples(entity, self.library.newest_papers(having, _MOST_READ))
            example = max(examples, key=lambda each: round(each.confidence, 1))
            self._cite(example.paper)
            listed.append(Counted(name=example.name, papers=counts[entity], example=example))
        return listed

    def _examples(self, entity: str, papers: Iterable[LibraryPaper]) -> list[Statement]:
        found = []
        for paper in papers:
            links = (link for link in paper.findings.links if link.entity.id == entity and link.relation in COUNTED)
            found += statements.statements(self.library, paper, links)
        return found

    def _cite(self, paper_id: str) -> LibraryPaper:
        if paper_id not in self.cited:
            self.cited[paper_id] = self.library.paper(paper_id)
        return self.cited[paper_id]

    def _references(self, ids: Sequence[str]) -> Iterator[Reference]:
        for number, paper in enumerate(map(self._cite, dict.fromkeys(ids)), 1):
            yield Reference(
                **rows.paper_fields(paper),
                number=number,
                name=statements.system_name(paper) or byline(paper.paper.authors) or statements.short_name(paper),
                authors=list(paper.paper.authors),
                url=paper.paper.address,
                source=paper.paper.source,
            )
