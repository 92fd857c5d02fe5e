"""A figure's row in words, as a terminal, `kg fix` and the Gephi files give it.

["time to first token", "vs FA3 (FlashAttention-3)", "on 8× H100", "for Llama-3-8B", "end-to-end", "estimated"]
"""

from collections.abc import Callable
from operator import attrgetter

from kg.model.claims import Claim
from kg.model.entities import Entity
from kg.model.fields import published_fields
from kg.model.results import Result
from kg.model.rivals import Rival
from kg.text import name_key, plain

Naming = Callable[[Entity], str]

_OWN_NAME: Naming = attrgetter("name")
_WORDED = ("metric", "measure", "hardware", "gpus", "workloads", "scope", "whose")
"""The fields that have words of their own, here or beside the figure. Any other one with a heading follows them."""


def describe_setup(result: Result, name: Naming = _OWN_NAME) -> list[str]:
    """Only what was found, and is not in `result.figure` already."""
    rivals = result.against if isinstance(result, Claim) and not result.share else ()
    measure = plain(result.measure or "")
    parts = [
        "" if measure.lower() in (result.metric, result.scope) else measure,
        _after("vs", [describe_rival(rival, name) for rival in rivals]),
        _cards(result, name),
        _after("for", list(map(name, result.workloads))),
        result.scope,
        "estimated" if result.estimated else "",
        _whose(result),
    ]
    for field in published_fields(type(result)):
        if field.heading and field.name not in _WORDED and (value := field.shown(result)):
            parts.append(_after(field.heading, list(map(name, field.entities(result))) or [str(value)]))
    if result.is_by_model:
        parts.append(f"found by {result.extractor}")
    return list(filter(None, parts))


def describe_rival(rival: Rival, name: Naming = _OWN_NAME) -> str:
    """The text's words, and the name of what they stand for where they do not show it."""
    if not rival.entity:
        return rival.label
    known_as = name(rival.entity)
    if rival.text == rival.entity.name:
        return known_as
    return rival.label if name_key(known_as) in name_key(rival.label) else f"{rival.label} ({known_as})"


def _cards(result: Result, name: Naming) -> str:
    cards = list(dict.fromkeys(map(name, result.hardware)))
    if not result.gpus:
        return _after("on", cards)
    if len(cards) == 1 and result.hardware[0].kind == "hardware":
        return f"on {result.gpus:,}× {cards[0]}"
    count = f"on {result.gpus:,} GPU{'s' if result.gpus > 1 else ''}"
    return f"{count} ({', '.join(cards)})" if cards else count


def _whose(result: Result) -> str:
    """A win or a loss is the paper's own, and need not say so."""
    if result.whose is None or (isinstance(result, Claim) and result.outcome != "neutral"):
        return ""
    return "not the paper's own" if result.is_of_others else "the paper's own"


def _after(word: str, names: list[str]) -> str:
    return f"{word} {', '.join(dict.fromkeys(names))}" if names else ""
