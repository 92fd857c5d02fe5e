"""The set-up and the headline of a whole paper. Each reader takes a label or a record."""

import operator
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from training.scoring.links import names
from training.scoring.spellings import card_key, key
from training.scoring.tally import Json, Same, Tally

_ARCHITECTURE = re.compile(
    r"fermi|kepler|maxwell|pascal|volta|turing|ampere|ada(lovelace)?|hopper|blackwell|rubin|([cr]dna|gcn)\d*|vega"
)


def _cards(paper: Json) -> dict[str, int]:
    """Each card that was used, with the most of it."""
    most: dict[str, int] = defaultdict(int)
    for card in paper["hardware"]:
        model = card_key(card["model"])
        if card.get("role", "used") == "used" and not _ARCHITECTURE.fullmatch(model):
            most[model] = max(most[model], card.get("gpus") or 0)
    return most


def _versions(paper: Json) -> list[tuple[str, set[str]]]:
    found = {}
    for framework in paper["frameworks"]:
        if version := (framework.get("version") or "").lstrip("v"):
            spellings = framework.get("names") or [framework["name"], framework["text"]]
            found[key(spellings[0]), version] = (version, set(map(key, spellings)))
    return list(found.values())


def _headline(paper: Json) -> list[Json]:
    if "headline" in paper:
        return list(paper["headline"])
    return [claim for claim in paper["claims"] if claim["field"] == "abstract"]


def _headline_baselines(paper: Json) -> list[tuple[float, set[str]]]:
    known = names(paper["baselines"])
    return [
        (claim["value"], next((thing for thing in known if key(name) in thing), {key(name)}))
        for claim in _headline(paper)
        for name in claim.get("baselines", [])
    ]


def _headline_cards(paper: Json) -> list[tuple[float, str]]:
    return [(claim["value"], card_key(name)) for claim in _headline(paper) for name in claim.get("hardware", [])]


def _same_value_and_name(label: tuple[object, set[str]], found: tuple[object, set[str]]) -> bool:
    return label[0] == found[0] and bool(label[1] & found[1])


def _same_family(label: set[str], found: set[str]) -> bool:
    """A "Llama-2" is right for a "Llama-2-7B", and the other way round."""
    return any(one.startswith(other) or other.startswith(one) for one in label for other in found if one and other)


_LINES: dict[str, tuple[Callable[[Json], list[Any]], Same]] = {
    "title": (lambda paper: [key(paper.get("title") or "")], operator.eq),
    "paper-hardware": (lambda paper: list(_cards(paper)), operator.eq),
    "paper-gpus": (lambda paper: [(card, gpus) for card, gpus in _cards(paper).items() if gpus > 1], operator.eq),
    "paper-frameworks": (lambda paper: names(each.get("names", each) for each in paper["frameworks"]), operator.and_),
    "paper-versions": (_versions, _same_value_and_name),
    "paper-baselines": (lambda paper: names(paper["baselines"]), operator.and_),
    "paper-workloads": (lambda paper: names(paper["workloads"]), _same_family),
    "headline-baseline": (_headline_baselines, _same_value_and_name),
    "headline-hardware": (_headline_cards, operator.eq),
}


def score_papers(pairs: Iterable[tuple[Json, Json]]) -> dict[str, Tally]:
    tallies = {line: Tally() for line in _LINES}
    for label, record in pairs:
        for line, (read, same) in _LINES.items():
            tallies[line].add(read(label), read(record), same)
    return tallies
