"""All that the extractors find in a paper."""

from collections.abc import Callable, Iterable, Sequence

from kg.model.base import Frozen
from kg.model.claims import Claim
from kg.model.entities import Entity, Relation
from kg.model.evidence import Link
from kg.model.headlines import headlines
from kg.model.repeats import without_repeats
from kg.model.results import Measurement, Result


class Findings(Frozen):
    """All that was found in one paper."""

    links: tuple[Link, ...] = ()
    claims: tuple[Claim, ...] = ()
    measurements: tuple[Measurement, ...] = ()

    @property
    def results(self) -> tuple[Result, ...]:
        """The claims, and then the measurements."""
        return (*self.claims, *self.measurements)

    @property
    def distinct(self) -> "Findings":
        """What answers and the graph list and count: a figure that the paper repeats is there once."""
        kept = without_repeats(self.results)
        return self if len(kept) == len(self.results) else Findings.of(self.links, kept)

    @property
    def headlines(self) -> list[Result]:
        """The figures that answers show first: see `kg.model.headlines`."""
        return headlines(self.claims, self.measurements)

    def headline_test(self) -> Callable[[Result], bool]:
        """Tells whether a figure is one of the `headlines`. Make it once for all figures, as it sorts them."""
        from_body = [each for each in self.headlines if each.span.field == "body"]
        return lambda result: result.span.field != "body" or result in from_body

    @classmethod
    def of(cls, links: Iterable[Link], results: Sequence[Result]) -> "Findings":
        return cls(
            links=tuple(links),
            claims=tuple(each for each in results if isinstance(each, Claim)),
            measurements=tuple(each for each in results if isinstance(each, Measurement)),
        )

    def at_least(self, confidence: float) -> "Findings":
        """Those that are at least this sure."""
        return Findings(**{name: [each for each in found if each.confidence >= confidence] for name, found in self})

    def without_model(self) -> "Findings":
        """Those that no language model gave."""
        return Findings(**{name: [each for each in found if not each.is_by_model] for name, found in self})

    def entities(self, relation: Relation) -> list[Entity]:
        """The distinct entities that the paper has this relation to."""
        return list({link.entity.id: link.entity for link in self.links if link.relation == relation}.values())
