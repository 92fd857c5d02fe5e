"""The filters of `kg claims`, which other answers share, and the stored figures and papers that fit them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, get_args

from kg.answers import rivals
from kg.answers.gpu_counts import GpuCount
from kg.answers.open_library import OpenLibrary
from kg.errors import UsageError
from kg.model import CONCEPTS, HARDWARE, SOFTWARE, USES_HARDWARE, Metric, Outcome, Period, Scope
from kg.model.choices import choice
from kg.store.claims import POSSIBLY_ON
from kg.store.queries import claims, papers, uses
from kg.store.queries.claims import StoredClaim
from kg.vocabulary.resolver import Meaning
from kg.wording import Names, either, split_names

NOT_FOUND = "not-found"
_RAN_ON = (*USES_HARDWARE, "measuredOn")
USING = ("usesTechnique", "usesFeature", "usesNumberFormat", "usesFramework", "evaluatedOn")
_EVALUATED_ON = ("evaluatedOn", "workload")
_OUTCOMES = {"win": "wins", "loss": "losses", "mixed": "mixed outcomes", "neutral": "neutral ones"}


@dataclass(frozen=True)
class Question:
    """Several names after one option mean any of them. Different options must all hold."""

    vs: Sequence[rivals.Versus] = ()
    on: Sequence[Meaning] = ()
    using: Sequence[Meaning] = ()
    workload: Sequence[Meaning] = ()
    gpus: GpuCount | None = None
    metric: str | None = None
    scope: str | None = None
    outcome: str | None = None
    period: Period = field(default_factory=Period)
    absolute: bool = False
    """Whether absolute figures count too."""
    papers: frozenset[str] | None = None
    """The papers to look in. None is all of them."""

    @classmethod
    def from_typed(
        cls,
        library: OpenLibrary,
        *,
        vs: Names = None,
        on: Names = None,
        using: Names = None,
        workload: Names = None,
        gpus: int | str | None = None,
        metric: str | None = None,
        scope: str | None = None,
        outcome: str | None = None,
        period: Period | None = None,
        absolute: bool = False,
    ) -> "Question":
        resolve = library.resolver.resolve
        return cls(
            metric=chosen("--metric", metric, get_args(Metric)),
            scope=chosen("--scope", scope, (*get_args(Scope), NOT_FOUND)),
            outcome=chosen("--outcome", outcome, get_args(Outcome)),
            gpus=None if gpus is None else GpuCount.from_typed(gpus),
            vs=[rivals.resolve(library, name) for name in split_names(vs)],
            on=[resolve(name, HARDWARE) for name in split_names(on)],
            using=[resolve(name, (*CONCEPTS, *SOFTWARE)) for name in split_names(using)],
            workload=[resolve(name, SOFTWARE) for name in split_names(workload)],
            period=period or Period(),
            absolute=absolute,
        )

    @property
    def baselines(self) -> list[Meaning]:
        return [each.meaning for each in self.vs]

    @property
    def needs_figure(self) -> bool:
        """Whether it asks about what only a figure has."""
        return bool(self.workload or self.gpus or self.metric or self.scope or self.outcome)

    def within(self, ids: Iterable[str]) -> "Question":
        return replace(self, papers=frozenset(ids))

    def with_one_filter_less(self) -> dict[str, "Question"]:
        """By the option that each lacks."""
        unfiltered = Question()
        looser = {}
        for name in ("vs", "on", "using", "workload", "gpus", "metric", "scope", "outcome"):
            if getattr(self, name):
                dropped: dict[str, Any] = {name: getattr(unfiltered, name)}
                looser[f"--{name}"] = replace(self, **dropped)
        if self.period.is_bounded:
            looser["the dates"] = replace(self, period=Period())
        return looser

    def describe(self, subject: str = "Claims") -> str:
        named = {"against": self.baselines, "on": self.on, "for": self.workload, "in papers using": self.using}
        words = [subject, *(f"{word} {_labels(meanings)}" for word, meanings in named.items() if meanings)]
        details = [
            self.gpus.describe() if self.gpus else None,
            self.metric,
            self.scope and f"scope {self.scope.replace(NOT_FOUND, 'not found')}",
            self.outcome and f"only {_OUTCOMES[self.outcome]}",
        ]
        return ", ".join([" ".join(words), *filter(None, details), *self.period.describe()])

    def explain(self, library: OpenLibrary) -> list[str]:
        """What each name took in."""
        named = map(library.resolver.explain, (*self.on, *self.using, *self.workload))
        return list(filter(None, (*(each.note for each in self.vs), *named)))


@dataclass
class Matches:
    figures: list[StoredClaim] = field(default_factory=list)
    card_not_found: list[StoredClaim] = field(default_factory=list)
    """With --on: the paper uses such a card, but none was found for the figure."""
    papers: set[str] | None = None
    """The papers that the question can be about. None is all of them."""
    left_out: Counter[str] = field(default_factory=Counter)
    undated: list[str] = field(default_factory=list)
    """The papers that a period left out for having no date."""
    users: dict[str, int] = field(default_factory=dict)
    """How many papers of the library use what each option names."""

    @property
    def count(self) -> int:
        return len(self.figures) + len(self.card_not_found)


def find(library: OpenLibrary, question: Question) -> Matches:
    """Every figure that fits, headline or not."""
    database, found = library.database, find_papers(library, question)
    against = {key for each in question.vs for key in each.claims}
    measured_on = claims.naming(database, _ids(question.on), "measuredOn")
    possibly_on = claims.naming(database, _ids(question.on), POSSIBLY_ON)
    for_workload = claims.naming(database, _ids(question.workload), "workload")
    absolute = question.absolute and not question.vs
    stored = claims.in_papers(
        database, found.papers, absolute=absolute, metric=question.metric, outcome=question.outcome
    )
    if not (question.on or question.vs or question.workload or question.scope or question.gpus):
        found.figures = stored
        return found
    for claim in stored:
        key = claim.key
        if question.on and key not in measured_on and key not in possibly_on:
            continue
        if question.vs and key not in against:
            found.left_out["baseline"] += not claim.rivals
        elif question.workload and key not in for_workload:
            found.left_out["workload"] += not claim.workloads
        elif question.scope not in (None, claim.scope or NOT_FOUND):
            found.left_out["scope"] += claim.scope is None
        elif question.gpus and not question.gpus.covers(claim.gpus):
            found.left_out["gpus"] += claim.gpus is None
        elif key in possibly_on:
            found.card_not_found.append(claim)
        else:
            found.figures.append(claim)
    return found


def find_papers(library: OpenLibrary, question: Question) -> Matches:
    """Only the `papers`: those of the period that name what the question does, in any sentence."""
    database, found = library.database, Matches()
    fitting = [] if question.papers is None else [set(question.papers)]
    if question.vs:
        with_figure = {paper for each in question.vs for paper, _ in each.claims}
        fitting.append(with_figure | uses.papers_with(database, _ids(question.baselines), ["comparesWith"]))
    for meanings, roles in ((question.on, _RAN_ON), (question.using, USING), (question.workload, _EVALUATED_ON)):
        if meanings:
            fitting.append(uses.papers_with(database, _ids(meanings), roles))
            found.users[_labels(meanings)] = len(fitting[-1])
    found.papers = set.intersection(*fitting) if fitting else None
    if question.period.is_bounded:
        dates = papers.dates(database, found.papers)
        covered = set(filter(question.period.covers, set(dates.values())))
        found.undated = [paper for paper, date in dates.items() if date is None]
        found.left_out["date"] = len(found.undated)
        found.papers = {paper for paper, date in dates.items() if date in covered}
    return found


def chosen(option: str, typed: str | None, choices: Sequence[str]) -> str | None:
    if typed is None:
        return None
    if meant := choice(typed, choices):
        return meant
    raise UsageError(f"{option} takes {either(choices)}, not {typed!r}.")


def _ids(meanings: Iterable[Meaning]) -> set[str]:
    return {entity for meaning in meanings for entity in meaning.ids}


def _labels(meanings: Iterable[Meaning]) -> str:
    return " or ".join(meaning.label for meaning in meanings)
