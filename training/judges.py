"""Trains the trees that judge a whole paper, on what the finished network makes of the labelled ones."""

from collections.abc import Iterator, Mapping, Sequence
from math import isclose
from pathlib import Path
from typing import NamedTuple

from kg.extract import Document, Pipeline
from kg.extract.candidates.names import Name
from kg.extract.learned.full_text import read_body, set_up_of
from kg.extract.learned.full_text.reading import BodyReading
from kg.extract.learned.full_text.role_facts import role_facts
from kg.extract.learned.full_text.roles import ROLES, Role, family_of, judged_roles
from kg.extract.learned.full_text.set_up import Kind, Placed, Subject
from kg.extract.learned.trees import Facts, read_judges
from kg.model import Entity
from kg.vocabulary import load_vocabulary
from training.corpus import Example, Label
from training.matching import is_card, spelling_key, spellings_of
from training.trees import Case, fit_trees, write_trees
from training.whole_papers import place_of

# Set on `dev` and by cross-validation: for F1 with roles, and for precision with ties, where a blank is better.
THRESHOLDS = {
    "frameworks": 0.35, "baselines": 0.5, "workloads": 0.4,
    "tie hardware": 0.8, "tie workloads": 0.8,
}  # fmt: skip
_TIES: tuple[Kind, ...] = ("hardware", "workloads")
_BEFORE_THE_BODY = ["learned-hardware", "learned-names", "learned-claims"]
_MADE_UP_WEIGHT = 0.4
# One paper has a sixth of all results.
_RESULTS_A_PAPER = 25


class ReadPaper(NamedTuple):
    reading: BodyReading
    label: Label


def read_paper(example: Example) -> ReadPaper:
    earlier = Pipeline(load_vocabulary(), _BEFORE_THE_BODY).run(example.paper).findings
    return ReadPaper(read_body(Document(example.paper, load_vocabulary()), earlier), example.label)


def train_judges(papers: Sequence[ReadPaper], out: Path) -> None:
    """Roles come first, as a figure is tied only to what has one."""
    facts = [role_facts(paper.reading) for paper in papers]
    fitted = {
        role: fit_trees(
            [case for paper, each in zip(papers, facts, strict=True) for case in role_cases(paper, each, role)]
        )
        for role in ROLES
    }
    write_trees(fitted, THRESHOLDS, out)
    judges = read_judges(out)
    cases: dict[Kind, list[Case]] = {kind: [] for kind in _TIES}
    for paper, each in zip(papers, facts, strict=True):
        for kind, case in (
            tie_cases(paper, judged_roles(each, judges, paper.reading)) if "results" in paper.label else ()
        ):
            cases[kind].append(case)
    write_trees(fitted | {f"tie {kind}": fit_trees(cases[kind], depth=3) for kind in _TIES}, THRESHOLDS, out)


def role_cases(paper: ReadPaper, facts: Mapping[Name, Facts], role: str) -> Iterator[Case]:
    labelled = [thing["names"] if isinstance(thing, dict) else thing for thing in paper.label[role]]
    spellings = {spelling_key(spelling) for thing in labelled for spelling in thing}
    families = {family_of(spelling) for thing in labelled for spelling in thing} if role == "workloads" else ()
    for name, each in facts.items():
        is_right = bool(spellings & spellings_of(name)) or family_of(name.text) in families
        yield Case(each, is_right, 1 if "file" in paper.label else _MADE_UP_WEIGHT)


def tie_cases(paper: ReadPaper, roles: list[Role]) -> Iterator[tuple[Kind, Case]]:
    set_up, label = set_up_of(paper.reading, roles), paper.label
    places = [(place_of(result, paper.reading.body.document.paper), result) for result in label["results"]]
    weight = min(1, _RESULTS_A_PAPER / max(len(places), 1))
    for placed in set_up.results:
        if right := _label_of(placed, label, places):
            for kind in _TIES if placed.place else _TIES[:1]:
                for subject, facts in set_up.facts(placed, kind).items():
                    yield kind, Case(facts, _is_tied(subject, right), weight if placed.place else 1)


def _label_of(placed: Placed, label: Label, places: Sequence[tuple[int, Label]]) -> Label | None:
    result = placed.result
    near = (each for place, each in places if abs(place - result.span.start) < 12)
    return next(
        (each for each in (near if placed.place else label["headline"]) if isclose(each["value"], result.value)), None
    )


def _is_tied(subject: Subject, result: Label) -> bool:
    if subject.kind == "hardware" and isinstance(subject.value, Entity):
        return any(is_card(subject.value, model) for model in result.get("hardware", ()))
    written = {spelling_key(mention.text) for mention in subject.mentions}
    return any(spelling_key(workload) in written for workload in result.get("workloads", ()))
