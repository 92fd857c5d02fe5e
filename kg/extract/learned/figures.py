"""The question about each figure: whether it is a result, what it measures, whose it is and who is ahead."""

import re

from kg.extract.candidates.amounts import metric_of
from kg.extract.candidates.figures import figures
from kg.extract.candidates.numbers import Figure
from kg.extract.document import Document
from kg.extract.learned.focus import second_readings
from kg.extract.learned.questions import Question, bucket, place_facts, view
from kg.extract.rules.claims import is_claim
from kg.extract.rules.names import own_systems
from kg.extract.rules.readings import Reading, readings
from kg.extract.rules.stance import is_others

_STUDY = re.compile(
    r" (characteri[sz]|stud(?:y|ies)|empirical|systematic|comparative|findings?|reveal|guid[ae]|insights)"
)
_ESTIMATE = re.compile(
    r" (simulat|estimat|project(?:ed|ion)|analytical|synthesi[sz]|post-layout|cycle|nm(?!\S)|predict)"
)


def questions(document: Document) -> dict[Figure, Question]:
    read, numbers = document.shared(readings), document.shared(second_readings)
    asked: dict[Figure, Question] = {}
    alike: dict[tuple[float, str], list[Figure]] = {}
    for figure in numbers:
        alike.setdefault((figure.value, figure.unit), []).append(figure)
    for figure, sentence in numbers.items():
        twins = alike[figure.value, figure.unit]
        facts = [
            *place_facts(figure, document),
            *document.shared(_paper_facts),
            *(_rule_facts(figure, read[figure], document) if figure.is_relative else _unit_facts(figure)),
            f"form={figure.is_relative} {figure.form} {figure.low is None} {float(figure.value).is_integer()}",
            f"others={is_others(figure)}",
            f"figures={bucket(len(document.shared(figures)[figure.passage]), 1, 2, 4)}",
            f"twins={figure is not twins[0]:d} {len(twins) > 1} {twins[0].passage.field}",
            *(f"after={word}" for word in figure.after(4).split() if word.isalpha()),
            *(f"before={word}" for word in figure.before(6).split() if word.isalpha()),
        ]
        asked[figure] = [view(figure, facts, sentence=sentence)]
    return asked


def _rule_facts(figure: Figure, reading: Reading, document: Document) -> list[str]:
    limits = (0.99, 1, 2, 10, 100) if figure.unit == "x" else (1, 5, 20, 80, 99.99, 100)
    return [
        f"size={figure.unit} {bucket(figure.value, *limits)}",
        f"rule={is_claim(figure, reading, document)} {figure.unit}",
        f"metric={reading.metric} {figure.unit}",
        f"quantity={reading.quantity.words}",
        f"change={reading.change} {reading.quantity.more_is_better} {figure.unit}",
        f"share={reading.share} {reading.direction} {reading.conceded}",
        f"scope={reading.scope}",
    ]


def _unit_facts(figure: Figure) -> list[str]:
    is_power_of_two = figure.value >= 2 and figure.value in (2 ** round(figure.value).bit_length() / 2, 24, 40, 48, 80)
    return [
        f"unit={figure.unit}",
        f"absolute={metric_of(figure.unit)} {'/' in figure.unit} {figure.form}",
        f"round={metric_of(figure.unit)} {is_power_of_two}",
    ]


def _paper_facts(document: Document) -> list[str]:
    """Whether it introduces a system, and how much it sounds like a study of other people's, or like a simulation."""
    introduces = bool(document.shared(own_systems))
    words = " " + " ".join(document.words)
    study, estimates = bucket(len(_STUDY.findall(words)), 0, 1, 2, 4), sorted(set(_ESTIMATE.findall(words)))
    return [f"study={introduces} {study}", *(f"estimate={word}" for word in estimates)]
