"""The links of an abstract, as training/LABELS.md defines them. Each reader takes a label's items or a record's."""

import operator
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from training.scoring.spellings import key, model_key
from training.scoring.tally import Json, Same, Tally

NAMES = ("systems", "frameworks", "baselines", "workloads")
_MOST_SPELLINGS = 3


def names(items: Iterable[Json | list[str]]) -> list[set[str]]:
    """The spellings of each thing. A found one has only its name and first texts, so that many guesses gain nothing."""
    things: dict[str, set[str]] = defaultdict(set)
    for item in items:
        if isinstance(item, list):
            things[key(item[0])].update(map(key, item))
        elif len(spellings := things[key(item["name"])]) < _MOST_SPELLINGS:
            spellings.update((key(item["name"]), key(item["text"])))
    return list(things.values())


def techniques(items: list[Json]) -> list[str]:
    """A found technique counts as the core ones that it rolls up to."""
    return list({core for item in items for core in item.get("core", [item["id"]])})


def _claim_part(part: str, usual: str | None = None) -> Callable[[list[Json]], list[Any]]:
    return lambda claims: [(each["value"], each[part]) for each in claims if each.get(part) not in (None, usual)]


# A line of the table: the list that it is about, what it reads there, and when two of those agree.
_LINES: dict[str, tuple[str, Callable[[list[Any]], list[Any]], Same]] = {
    "hardware": ("hardware", lambda cards: list({model_key(card["model"]) for card in cards}), operator.eq),
    **{kind: (kind, names, operator.and_) for kind in NAMES},
    "techniques": ("techniques", techniques, operator.eq),
    "bottlenecks": ("bottlenecks", lambda items: list({item["id"] for item in items}), operator.eq),
    "claims": (
        "claims",
        lambda claims: [(each["value"], each["unit"], each["metric"]) for each in claims],
        operator.eq,
    ),
    "claim-bound": ("claims", _claim_part("bound", usual="plain"), operator.eq),
    "claim-scope": ("claims", _claim_part("scope"), operator.eq),
}


def score_links(pairs: Iterable[tuple[Json, Json]]) -> dict[str, Tally]:
    """Over pairs of a label and a record. A label says nothing about a list that it does not have."""
    tallies: dict[str, Tally] = defaultdict(Tally)
    for label, record in pairs:
        for line, (kind, read, same) in _LINES.items():
            if kind in label:
                tallies[line].add(read(label[kind]), read(record[kind]), same)
    return dict(tallies)
