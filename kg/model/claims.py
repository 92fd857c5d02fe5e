"""A claim, and what follows from it: its speedup, its outcome, its rivals and its printed figure.

These are worked out here and nowhere else. The graph, the Gephi files and the page carry the results.
"""

from collections.abc import Iterable
from math import isclose
from typing import Annotated, Any, Literal, Self

from pydantic import FiniteFloat, field_validator, model_validator

from kg.model.entities import USES_HARDWARE, Entity
from kg.model.fields import Published, published_fields
from kg.model.results import EntityChange, Result
from kg.model.rivals import RIVAL_LISTS, Rival, distinct

Unit = Literal["x", "%"]
Direction = Literal["better", "worse", "neutral"]
Change = Literal["increase", "decrease"]
Outcome = Literal["win", "loss", "mixed", "neutral"]

_SPEEDUP_FOLLOWS_FROM = ("value", "unit", "metric", "direction", "share", "change", "is_of_peak")
_Entities = tuple[Entity, ...]


def parity_of(unit: str, *, share: bool) -> int:
    """The number at which both sides are level: 1x, 100% of the rival, or 0% more."""
    return 1 if unit == "x" else 100 if share else 0


def overall_outcome(outcomes: Iterable[Outcome]) -> Outcome:
    """How a paper fares over several figures, so that it counts once: `mixed` if it both wins and loses."""
    decided = set(outcomes) - {"neutral"}
    if len(decided) > 1:
        return "mixed"
    return decided.pop() if decided else "neutral"


class Claim(Result):
    """A relative result, such as "up to 6.5x over cuSolverDx on an H100"."""

    unit: Annotated[Unit, Published()]
    direction: Annotated[Direction, Published(column=False, correction="direction")] = "neutral"
    """Seen from the paper's own work."""
    share: Annotated[bool, Published(correction="share")] = False
    """Whether it is the share of the rival that is reached or remains ("90% of cuBLAS"), rather than a change."""
    change: Change | None = None
    """What a percentage does to its quantity: "30% more" is a ratio of 1.3, and "30% less" one of 0.7."""
    speedup: Annotated[FiniteFloat | None, Published()] = None
    """The speed as a factor: 1.3 for "30% faster", 1.25 for "20% less time", 0.5 for "2x slower".

    Unless it is given, it is worked out from the other fields, where it follows from them.
    """
    against: tuple[Rival, ...] = ()
    """All that it is compared with. Entities given as `baselines=` or `against_hardware=` are added here."""

    @property
    def baselines(
        self,
    ) -> Annotated[_Entities, Published(term="baseline", column=False, correction="vs", relations=("comparesWith",))]:
        return self._listed("baselines")

    @property
    def against_hardware(
        self,
    ) -> Annotated[_Entities, Published(column=False, correction="against", relations=USES_HARDWARE)]:
        return self._listed("against_hardware")

    @property
    def against_formats(self) -> Annotated[_Entities, Published(term="againstFormat", column=False, kinds=("format",))]:
        """The FP16 of "2x faster than FP16". It is no baseline, and the paper need not use it."""
        return self._listed("against_formats")

    def _listed(self, name: str) -> _Entities:
        return tuple(rival.entity for rival in self.against if rival.entity and rival.listed_in == name)

    @model_validator(mode="before")
    @classmethod
    def _entities_as_rivals(cls, given: Any) -> Any:
        if not isinstance(given, dict) or given.keys().isdisjoint(RIVAL_LISTS):
            return given
        fields = dict(given)
        entities = [Entity.model_validate(entity) for name in RIVAL_LISTS for entity in fields.pop(name, ())]
        return fields | {"against": (*fields.get("against", ()), *map(Rival.of, entities))}

    @field_validator("against")
    @classmethod
    def _each_rival_once(cls, rivals: tuple[Rival, ...]) -> tuple[Rival, ...]:
        return distinct(rivals)

    @model_validator(mode="after")
    def _fill_in_speedup(self) -> Self:
        if self.speedup is None and self.metric == "speed" and (factor := self.factor):
            object.__setattr__(self, "speedup", factor)
        return self

    @property
    def factor(self) -> float | None:
        """As `speedup`, for any metric: 2 for "50% less memory". Figures are sorted by it."""
        if self.speedup is not None:
            return self.speedup
        ratio = self._ratio()
        if ratio <= 0 or self.direction == "neutral" or self.is_of_peak:
            return None
        # The ratio may be one of speeds or of times. The direction says which side of 1 the factor is on.
        is_of_speeds = (ratio >= 1) == (self.direction == "better")
        return round(ratio if is_of_speeds else 1 / ratio, 4) or None

    def _ratio(self) -> float:
        """One side's quantity over the other's, or 0 if unknown: "improves latency by 30%" has two readings."""
        if self.unit == "x":
            return self.value
        fraction = self.value / 100
        if self.share:
            return fraction
        return {"increase": 1 + fraction, "decrease": 1 - fraction, None: 0}[self.change]

    @property
    def figure(self) -> str:
        """A share says what it is a share of. With no rival, one of "other" is a utilization, and stands alone."""
        if self.share and self.against:
            return f"{super().figure} of {' and '.join(rival.label for rival in self.against)}"
        return super().figure + (" of baseline" if self.share and self.metric != "other" else "")

    @property
    def is_of_peak(self) -> bool:
        """A share of a theoretical limit is no speedup, and neither a win nor a loss."""
        return bool(self.against) and all(rival.kind == "peak" for rival in self.against)

    @property
    def rivals(self) -> tuple[Entity, ...]:
        return (*self.baselines, *self.against_hardware)

    @property
    def outcome(self) -> Outcome:
        """How the paper's own work fares. It is a win only when neither the wording nor the number says otherwise."""
        if self.is_of_others or self.is_of_peak:
            return "neutral"
        if self.direction != "better":
            return "loss" if self.direction == "worse" else "neutral"
        if self.speedup is not None and self.speedup <= 1:
            return "loss" if self.speedup < 1 else "neutral"
        parity = parity_of(self.unit, share=self.share)
        if self.low is not None and self.low < parity < self.value:
            return "mixed"
        return "neutral" if self.value == parity and self.low is None else "win"

    def replace(self, **changes: object) -> Self:
        """The claim with other values for some fields, and the speedup that follows from them."""
        kept = tuple(rival for rival in self.against if rival.listed_in not in changes)
        changed = super().replace(**{"against": kept} | changes)
        if "speedup" in changes or all(getattr(changed, name) == getattr(self, name) for name in _SPEEDUP_FOLLOWS_FROM):
            return changed
        return changed.replace(speedup=None, change=changed.change or self._change_behind_speedup())

    def _quotable(self, part: str) -> list[str]:
        return [rival.text for rival in self.against] if part == "against" else super()._quotable(part)

    def _changed_entities(self, change: EntityChange) -> dict[str, object]:
        fields = {field.name: field for field in CLAIM_FIELDS}
        against = []
        for rival in self.against:
            if not (rival.entity and rival.listed_in):
                against.append(rival)
            elif entity := change(fields[rival.listed_in], rival.entity):
                against.append(rival.model_copy(update={"entity": entity}))
        return super()._changed_entities(change) | {"against": against}

    def _change_behind_speedup(self) -> Change | None:
        """A plug-in, or a library of format 1, gives a percentage's speedup without its change."""
        if not self.speedup or self.unit != "%" or self.share:
            return None
        ratios: dict[Change, float] = {"increase": 1 + self.value / 100, "decrease": 1 - self.value / 100}
        misses = {
            change: min(abs(self.speedup - ratio), abs(self.speedup - 1 / ratio))
            for change, ratio in ratios.items()
            if ratio > 0
        }
        nearest = min(misses, key=misses.__getitem__)
        return nearest if isclose(misses[nearest], 0, abs_tol=1e-4) else None


CLAIM_FIELDS = published_fields(Claim)
