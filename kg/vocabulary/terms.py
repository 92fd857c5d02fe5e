"""One row of a vocabulary file."""

from typing import Literal

from pydantic import PositiveFloat

from kg.model import Entity, Frozen, Kind

_GROUPS = {"architecture": "hardware", "workload": "software", "name": "software"}


def group_of(kind: str) -> str:
    """Terms of one group compete for a spelling. "Tensor cores" may be both a technique and a feature."""
    return _GROUPS.get(kind, kind)


class Specs(Frozen):
    """A card's figures. One that the sources do not support is None."""

    year: int | None = None
    memory_gb: PositiveFloat | None = None
    bandwidth_gbs: PositiveFloat | None = None
    power_w: PositiveFloat | None = None
    compute_capability: str | None = None
    variant: str | None = None
    """Which version of the card the figures describe, such as "SXM 80 GB"."""


class Term(Frozen):
    id: str
    """`kind/slug`, as are `broader` and `architecture`."""
    kind: Kind
    name: str
    aliases: tuple[str, ...] = ()
    ambiguous: tuple[str, ...] = ()
    """Spellings that also mean other things: they count only in this exact case and, for hardware, in context."""
    cues: tuple[str, ...] = ()
    """Phrases that show the term without naming it; see `kg.vocabulary.cues`."""
    broader: tuple[str, ...] = ()
    core: bool = False
    definition: str | None = None
    category: str | None = None
    family: str | None = None
    vendor: str | None = None
    architecture: str | None = None
    architectures: tuple[str, ...] = ()
    """Those with a card that has this feature or number format. Complete for their vendors, silent on the others."""
    segment: Literal["datacenter", "workstation", "consumer", "embedded", "mobile"] | None = None
    model: str | None = None
    """A card's name without vendor and brand line: "RTX 4090"."""
    specs: Specs = Specs()

    @property
    def slug(self) -> str:
        return self.id.partition("/")[2]

    @property
    def spellings(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, (self.name, self.model, *self.aliases, *self.ambiguous))))

    @property
    def group(self) -> str:
        return group_of(self.kind)

    @property
    def entity(self) -> Entity:
        return Entity(id=self.id, name=self.name, catalogued=True, family=self.family)
