"""`kg brief`: one page on a card, technique, framework or rival, put together from rows and quotes."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from kg.answers import entities, filters, rivals, rows, statements
from kg.answers.brief import figures
from kg.answers.brief.types import BriefAnswer, Counted, Reference, Run
from kg.answers.open_library import OpenLibrary
from kg.answers.relations import LIST_KEYS
from kg.answers.rows import ClaimRow
from kg.errors import UsageError
from kg.model import HARDWARE, SOFTWARE, USES_HARDWARE, LibraryPaper, Relation
from kg.store.queries import briefs, papers, uses
from kg.store.queries.briefs import SetUp
from kg.store.queries.claims import naming
from kg.vocabulary.resolver import Meaning
from kg.wording import counted, out_of

_ON_ONE_PAGE = {"runs": 4, "cards": 5, "figures": 4, "losses": 2, "features": 3, "bottlenecks": 2}
_MOST_READ_FOR_RUNS = 30
_MOST_EXAMPLES = 5
_COUNTED: tuple[Relation, ...] = ("usesHardware", "usesFeature", "usesNumberFormat", "limitedBy")
_USE = ("uses it", "use it")
_VERBS = {
    "introduces": ("introduces it", "introduce it"),
    "comparesWith": ("compares with it", "compare with it"),
    "limitedBy": ("is limited by it", "are limited by it"),
}


def answer(library: OpenLibrary, names: Sequence[str], question: filters.Question, limit: int | None) -> BriefAnswer:
    """`question` narrows the papers and figures. `limit` is the rows of each part: None fills one page, 0 gives all."""
    most = _ON_ONE_PAGE if limit is None else dict.fromkeys(_ON_ONE_PAGE, limit or None)
    if not names:
        raise UsageError("Name what the brief is on, such as a card, a technique or a library.")
    topic, *others = meanings = [library.resolver.resolve(name) for name in names]
    if others:
        label = " or ".join(each.label for each in meanings)
        topic = Meaning(label, "group", frozenset(entity for each in meanings for entity in each.ids))
    return _Brief(library, topic, question).answer(most)


class _Brief:
    def __init__(self, library: OpenLibrary, topic: Meaning, question: filters.Question) -> None:
        self.library, self.topic, self.question = library, topic, question
        self.by_role = briefs.papers_by_role(library.database, topic.ids, LIST_KEYS)
        can_be_rival = topic.has_any((*HARDWARE, *SOFTWARE, "format"))
        self.against = rivals.named(library, topic).claims if can_be_rival else frozenset()
        self.unfiltered = {paper for paper, _ in self.against}.union(*self.by_role.values())
        self.papers = filters.find_papers(library, question.within(self.unfiltered)).papers or set()
        self.cited: dict[str, LibraryPaper] = {}

    def answer(self, most: Mapping[str, int | None]) -> BriefAnswer:
        library = self.library
        title = self.question.describe(f"Brief: {self.topic.label}")
        if not self.papers:
            return BriefAnswer(title=title, notes=[self._why_empty()])
        candidates = self._candidates()
        wins = [each for each in candidates if each.outcome == "win"]
        losses = [each for each in candidates if each.outcome != "win"]
        first = self._first(candidates)
        shown = {
            "figures": self._rows(figures.strongest(library, wins, most["figures"], first)),
            "losses": self._rows(figures.strongest(library, losses, most["losses"], first)),
        }
        runs = self._runs(most["runs"])
        counts = self._counts()
        features = self._counted(counts["usesFeature"] + counts["usesNumberFormat"], most["features"])
        bottlenecks = self._counted(counts["limitedBy"], most["bottlenecks"])
        in_order = [*runs, *shown["figures"], *shown["losses"], *(each.example for each in (*features, *bottlenecks))]
        return BriefAnswer(
            title=title,
            papers=len(self.papers),
            years=self._years(),
            runs=runs,
            cards=rows.ranking(library, counts["usesHardware"], most["cards"]),
            **shown,
            features=features,
            bottlenecks=bottlenecks,
            references=list(self._references([row.paper for row in in_order])),
            totals={
                "runs": len(self.papers),
                "figures": len(wins),
                "losses": len(losses),
                "features": len(counts["usesFeature"] + counts["usesNumberFormat"]),
                "bottlenecks": len(counts["limitedBy"]),
            },
            notes=list(self._notes()),
        )

    def _candidates(self) -> list[SetUp]:
        """Against it, and: for hardware, measured on it; for anything else, in a paper that uses or introduces it."""
        database = self.library.database
        if self.topic.has_any(HARDWARE):
            direct, using = self.against | naming(database, self.topic.ids, "measuredOn"), set()
        else:
            direct = self.against
            using = {paper for role, ids in self.by_role.items() if role != "comparesWith" for paper in ids}
        with_figures = self.papers & using.union(paper for paper, _ in direct)
        found = briefs.decided(database, with_figures)
        if self.question.vs or self.question.needs_figure:
            passing = {each.key for each in filters.find(self.library, self.question.within(with_figures)).figures}
            found = [each for each in found if each.key in passing]
        return [each for each in found if each.paper in using or each.key in direct]

    def _first(self, candidates: Sequence[SetUp]) -> set[tuple[str, int]]:
        """Of software that papers mostly compare with, figures against it say more than those of work built on it."""
        is_rival = len(self.by_role["comparesWith"]) * 2 >= len(self.by_role["usesFramework"])
        if self.topic.has_any(HARDWARE) or not (is_rival and self.by_role["comparesWith"]):
            return set()
        return {*self.against, *(each.key for each in candidates if each.paper in self.by_role["introduces"])}

    def _rows(self, chosen: Sequence[SetUp]) -> list[ClaimRow]:
        listed = []
        for figure in chosen:
            paper = self._cite(figure.paper)
            listed.append(rows.result_row(self.library, paper, paper.findings.results[figure.number]))
        return sorted(listed, key=lambda row: (not row.against, str(row.baseline or row.against).casefold(), row.card))

    def _runs(self, limit: int | None) -> list[Run]:
        """The paper that introduces it, those whose figures are shown, and then the fullest of the newest."""
        origin = sorted(self.by_role["introduces"] & self.papers) if self.topic.entity_id else []
        leading = [self._cite(each) for each in dict.fromkeys([*origin[:1], *self.cited])]
        runs = [run for paper in leading if (run := self._run(paper))][:limit]
        if limit is None or len(runs) < limit:
            others = self.papers - {run.paper for run in runs}
            newest = self.library.newest_papers(others, limit and max(limit, _MOST_READ_FOR_RUNS))
            more = sorted(filter(None, map(self._run, newest)), key=_fullness, reverse=True)
            runs = [*runs, *more][:limit]
        for run in runs:
            self._cite(run.paper)
        return sorted(runs, key=lambda run: run.date or "", reverse=True)

    def _run(self, paper: LibraryPaper) -> Run | None:
        """None for a paper that has it only as the words of a rival."""
        said = statements.of_relations(self.library, paper, *LIST_KEYS)
        about = [each for each in said if each.entity in self.topic.ids]
        if not about:
            return None
        about.sort(key=lambda each: (list(LIST_KEYS).index(each.relation), each.sentence == paper.paper.title))

        def of(*relations: Relation) -> list[statements.Statement]:
            listed = [each for each in said if each.relation in relations]
            return sorted(listed, key=lambda each: each.entity not in self.topic.ids)

        cards = of("usesHardware") or of(*USES_HARDWARE)
        lists = {"cards": cards, "software": of("usesFramework"), "workloads": of("evaluatedOn")}
        return Run(**rows.paper_fields(paper), subject=about[0], **lists)

    def _counts(self) -> dict[str, Counter[str]]:
        """What its papers have. Of cards, a brief on hardware counts only its own."""
        topic, is_hardware = self.topic, self.topic.has_any(HARDWARE)

        def is_listed(relation: str, entity: str) -> bool:
            if is_hardware and relation == "usesHardware":
                return entity in topic.ids
            if is_hardware and self._is_another_vendors(entity):
                return False
            return entity != topic.entity_id and not entities.rules_out(self.library, topic, entity)

        return {
            relation: Counter({entity: count for entity, count in counts.items() if is_listed(relation, entity)})
            for relation, counts in briefs.counts(self.library.database, _COUNTED, self.papers).items()
        }

    def _is_another_vendors(self, feature: str) -> bool:
        """TMA is not listed in a brief on AMD, although a paper on both vendors' cards uses it."""
        terms = self.library.vocabulary.terms
        makers = {terms[each].vendor for each in terms[feature].architectures} if feature in terms else set()
        return len(makers) == 1 and all(terms[each].vendor not in makers for each in self.topic.ids if each in terms)

    def _counted(self, counts: Counter[str], limit: int | None) -> list[Counted]:
        """The example is from a paper that is cited already, where one has it, to keep the references few."""
        listed = []
        for entity in sorted(counts, key=lambda each: (-counts[each], each))[:limit]:
            having = uses.papers_with(self.library.database, [entity], _COUNTED) & self.papers
            known = [each for each in self.cited if each in having]
            choices = map(self._cite, known) if known else self.library.newest_papers(having, _MOST_EXAMPLES)
            examples = [
                example
                for paper in choices
                for example in statements.of_relations(self.library, paper, *_COUNTED)
                if example.entity == entity
            ]
            example = max(examples, key=lambda each: each.confidence)
            self._cite(example.paper)
            listed.append(Counted(name=example.name, papers=counts[entity], example=example))
        return listed

    def _cite(self, paper_id: str) -> LibraryPaper:
        if paper_id not in self.cited:
            self.cited[paper_id] = self.library.paper(paper_id)
        return self.cited[paper_id]

    def _references(self, ids: Sequence[str]) -> Iterator[Reference]:
        for number, paper in enumerate(map(self._cite, dict.fromkeys(ids)), 1):
            yield Reference(
                **rows.paper_fields(paper),
                number=number,
                name=statements.short_name(paper),
                authors=list(paper.paper.authors),
                url=paper.paper.address,
                source=paper.paper.source,
            )

    def _years(self) -> str | None:
        years = sorted({date[:4] for date in papers.dates(self.library.database, self.papers).values() if date})
        return "–".join(dict.fromkeys(years[:1] + years[-1:])) or None

    def _notes(self) -> Iterator[str]:
        roles: dict[tuple[str, str], set[str]] = defaultdict(set)
        for role, ids in self.by_role.items():
            roles[_VERBS.get(role, _USE)] |= ids & self.papers
        parts = [counted(len(ids), *verbs) for verbs, ids in roles.items() if ids]
        years = f" ({years})" if (years := self._years()) else ""
        split = f": {', '.join(parts)}" if len(parts) > 1 else ""
        yield f"Found in {out_of(len(self.papers), self.library.size)}{years}{split}."
        if self.topic.has_any(HARDWARE):
            yield "Figures were measured on it or against it. Those for which no card was found are left out."
        else:
            yield "Figures are those of its papers, and need not be owed to it."
        yield "They are the papers' own claims, read by a program: check a quote before you rely on it."

    def _why_empty(self) -> str:
        library, label = self.library, self.topic.label
        if self.unfiltered:
            return f"{label} is in {counted(len(self.unfiltered), 'paper')}, and none passes the filters."
        if mentions := uses.papers_with(library.database, self.topic.ids):
            return f"No paper was found to use {label}. `kg show` lists the {len(mentions):,} that mention it."
        return library.resolver.explain(self.topic) or f"{label} was found in no paper."


def _fullness(run: Run) -> tuple[int, bool]:
    return 2 * bool(run.cards) + bool(run.software) + bool(run.workloads), run.subject.confidence >= figures.SURE
