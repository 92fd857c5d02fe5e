"""What relative and absolute figures share: whose, of what, on which cards and on which workload."""

from collections.abc import Callable, Iterator
from typing import Annotated, Literal, Self

from pydantic import FiniteFloat, PositiveInt

from kg.model.entities import USES_HARDWARE, Entity
from kg.model.evidence import Finding
from kg.model.fields import Published, ResultField, published_fields

Metric = Literal["speed", "memory", "energy", "cost", "other"]
Bound = Literal["plain", "up_to", "average", "at_least"]
Scope = Literal["end-to-end", "kernel"]
Whose = Literal["own", "other"]
EntityChange = Callable[[ResultField, Entity], Entity | None]
"""Given a field and an entity in it: the entity to put there, or None to take it out."""

_BOUND_WORDS: dict[Bound, str] = {"plain": "", "up_to": "up to ", "average": "on average ", "at_least": "at least "}


class Result(Finding):
    """A figure that a paper reports. What the text leaves unclear stays empty."""

    value: Annotated[FiniteFloat, Published()]
    low: Annotated[FiniteFloat | None, Published(term="lowValue")] = None
    """The lower end of a range, whose upper end is `value`."""
    unit: Annotated[str, Published()]
    metric: Annotated[Metric, Published(correction="metric", heading="Metric")]
    bound: Annotated[Bound, Published(correction="bound")] = "plain"
    scope: Annotated[Scope | None, Published(correction="scope", heading="Scope")] = None
    hardware: Annotated[
        tuple[Entity, ...],
        Published(term="measuredOn", column="card", heading="Card", correction="on", relations=USES_HARDWARE),
    ] = ()
    """The cards that it was measured on."""
    gpus: Annotated[PositiveInt | None, Published(correction="gpus", heading="GPUs")] = None
    """How many devices the run used."""
    workloads: Annotated[
        tuple[Entity, ...],
        Published(
            term="workload", column="workload", heading="Workload", correction="workload", relations=("evaluatedOn",)
        ),
    ] = ()
    whose: Annotated[Whose | None, Published(correction="whose", heading="Whose")] = None
    """`own` for what the paper proposes or builds, and `other` for what it measured of something else."""
    measure: Annotated[str | None, Published(correction="measure", heading="Measure", is_quote=True)] = None
    """What was measured, in the text's own words: "time to first token"."""
    estimated: Annotated[bool, Published(correction="estimated")] = False
    """Whether the text says that it was simulated, modelled or projected, and not run."""

    @property
    def figure(self) -> str:
        """The number with all that qualifies it: "up to 1.2–1.8×"."""
        number = "–".join(f"{end:,.12g}" for end in (self.low, self.value) if end is not None)
        unit = {"x": "×", "%": "%"}.get(self.unit, f" {self.unit}")
        return f"{_BOUND_WORDS[self.bound]}{number}{unit}"

    @property
    def rivals(self) -> tuple[Entity, ...]:
        """The software and cards that it is measured against. An absolute figure has none."""
        return ()

    @property
    def is_of_others(self) -> bool:
        """It is not the figure of the paper's own work, so it is none of the paper's wins or losses."""
        return self.whose == "other"

    def entities(self) -> Iterator[tuple[ResultField, Entity]]:
        """Every entity that it names, with the field that holds it."""
        for field in published_fields(type(self)):
            for entity in field.entities(self):
                yield field, entity

    def replace(self, **changes: object) -> Self:
        """The result with other values for some fields. A value that goes takes its quote with it."""
        changed = self.model_validate(dict(self) | changes)
        quotes = tuple(quote for quote in changed.quotes if quote.about in changed._quotable(quote.part))
        return changed.model_copy(update={"quotes": quotes})

    def _quotable(self, part: str) -> list[str]:
        """What the quotes of a field can be `about`."""
        value = getattr(self, part, None)
        return [entity.id for entity in value] if isinstance(value, tuple) else [str(value)]

    def with_entities(self, change: EntityChange) -> Self:
        """The result with each entity replaced or taken out, as in a merge or a rejection. The quotes follow."""
        if all(change(field, entity) == entity for field, entity in self.entities()):
            return self
        return self.replace(**self._changed_entities(change))

    def _changed_entities(self, change: EntityChange) -> dict[str, object]:
        changes: dict[str, object] = {}
        new_ids: dict[tuple[str, str], str] = {}
        for field in published_fields(Result):
            if field.holds_entities:
                kept = {old.id: new for old in field.entities(self) if (new := change(field, old))}
                changes[field.name] = tuple({entity.id: entity for entity in kept.values()}.values())
                new_ids |= {(field.name, old_id): entity.id for old_id, entity in kept.items()}
        changes["quotes"] = tuple(
            quote.model_copy(update={"about": new_ids.get((quote.part, quote.about), quote.about)})
            for quote in self.quotes
        )
        return changes


class Measurement(Result):
    """An absolute result, such as "740 TFLOP/s on an H100"."""
