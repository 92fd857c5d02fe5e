"""A paper gives its best figure in the abstract, the introduction, the evaluation and the conclusion. That is one row.

    abstract      up to 13.9× over Bamboo, on an A40       kept
    introduction  up to 13.9× over "prior solutions"       a repeat: it adds nothing
    evaluation    13.9× over Bamboo, on an A40, for GPT-3  kept: it adds the workload
    conclusion    13.9× for GPT-3                          a repeat of the evaluation's

Only a figure of the body can be a repeat. When in doubt, it is kept.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import TypeVar

from kg.model.claims import Claim
from kg.model.evidence import USER
from kg.model.results import Result

R = TypeVar("R", bound=Result)

_TELLING_DIGITS = 3
"""Two results of a paper may both be 2× or 1.9×, but hardly both 13.9×."""
_VAGUE_RIVALS = ("prior", "plain")


def without_repeats(results: Sequence[R]) -> list[R]:
    """In the order given."""
    if all(each.span.field != "body" for each in results):
        return list(results)
    same_number = defaultdict(list)
    for result in results:
        same_number[_number(result)].append(result)
    repeats = set()
    for group in same_number.values():
        kept: list[R] = []
        for result in sorted(group, key=_fullest_first) if len(group) > 1 else ():
            if any(_repeats(result, earlier) for earlier in kept):
                repeats.add(id(result))
            else:
                kept.append(result)
    return [each for each in results if id(each) not in repeats]


def _number(result: Result) -> tuple[object, ...]:
    outcome = (result.outcome, result.share) if isinstance(result, Claim) else None
    return result.value, result.unit, result.metric, outcome, result.is_of_others, result.estimated


def _fullest_first(result: Result) -> tuple[bool, bool, int, bool, int]:
    """A language model's figure comes last, so that it takes no other's place."""
    has_rival = isinstance(result, Claim) and bool(result.against)
    return result.is_by_model, result.span.field == "body", -len(_parts(result)), not has_rival, result.span.start


def _parts(result: Result) -> set[object]:
    """All that it says beside its number, but for its measure and a vague rival, whose wordings vary."""
    parts: set[object] = {entity.id for entity in (*result.hardware, *result.workloads)}
    bound = None if result.bound == "plain" else result.bound
    details = {"low": result.low, "bound": bound, "gpus": result.gpus, "scope": result.scope}
    parts |= {(name, value) for name, value in details.items() if value is not None}
    for rival in result.against if isinstance(result, Claim) else ():
        if rival.entity or rival.kind not in _VAGUE_RIVALS:
            parts.add(("against", rival.entity.id if rival.entity else rival.label.casefold()))
    return parts


def _repeats(result: Result, earlier: Result) -> bool:
    if result.span.field != "body" or result.extractor == USER or not _parts(result) <= _parts(earlier):
        return False
    if (earlier.span.field, earlier.sentence) == ("body", result.sentence):  # A list: "1.2×, 2× and 1.2×".
        return False
    digits = len(f"{result.value:f}".replace(".", "").strip("-0"))
    if digits >= _TELLING_DIGITS or result.low is not None:
        return True
    # A rounder number needs more in common. "Latency" may be "one-way latency", but not "throughput".
    fewer, more = sorted((set((each.measure or "").casefold().split()) for each in (result, earlier)), key=len)
    return fewer <= more and bool(result.rivals or (fewer and digits > 1))
