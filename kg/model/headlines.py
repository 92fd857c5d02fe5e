"""Which of a paper's figures lead. A whole paper gives dozens, and answers show its headline ones first.

The headline figures are those of the title and the abstract. Where these give no relative figure, the best few of the
body stand in. The body's absolute figures do so only in a paper that has no other figure.
"""

from collections.abc import Sequence
from typing import TypeVar

from kg.model.claims import Claim
from kg.model.repeats import without_repeats
from kg.model.results import Result

MOST_FROM_BODY = 3

R = TypeVar("R", bound=Result)


def headlines(claims: Sequence[Claim], measurements: Sequence[Result]) -> list[Result]:
    """A language model's figure may join them, but takes no other's place."""
    found = _leading(claims, measurements)
    if not (by_model := [each for each in found if each.is_by_model]):
        return found
    return _leading(_without_model(claims), _without_model(measurements)) + by_model


def _without_model(results: Sequence[R]) -> list[R]:
    return [each for each in results if not each.is_by_model]


def _leading(claims: Sequence[Claim], measurements: Sequence[Result]) -> list[Result]:
    relative = _of_summary(claims) or _best_of_body(claims)
    absolute = _of_summary(measurements)
    return [*relative, *absolute] or _best_of_body(measurements)


def _best_of_body(results: Sequence[Result]) -> list[Result]:
    return by_prominence(without_repeats(results))[:MOST_FROM_BODY]


def by_prominence(results: Sequence[R]) -> list[R]:
    """The title's and the abstract's, then the body's from the best on. A number that was given already comes last."""
    in_body = sorted((each for each in results if each.span.field == "body"), key=_best_first)
    first, repeated = _of_summary(results), []
    seen = set(map(_statement, first))
    for result in in_body:
        if _statement(result) in seen:
            repeated.append(result)
        else:
            first.append(result)
            seen.add(_statement(result))
    return first + repeated


def _of_summary(results: Sequence[R]) -> list[R]:
    return [each for each in results if each.span.field != "body"]


def _best_first(result: Result) -> tuple[bool, bool, int, float, int]:
    """The paper's own work, the most complete row, the surest, the earliest. Neither a win nor a large number helps."""
    parts = bool(result.hardware) + bool(result.workloads) + (result.metric != "other")
    if isinstance(result, Claim):
        parts += 2 * bool(result.against) + bool(result.rivals) + (result.outcome != "neutral")
    return result.is_by_model, result.is_of_others, -parts, -round(result.confidence, 1), result.span.start


def _statement(result: Result) -> tuple[object, ...]:
    """What an introduction and a conclusion have in common when they give one figure."""
    return result.value, result.unit, result.metric, frozenset(rival.id for rival in result.rivals)
