"""Papers and entities as a library holds them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from kg.model.base import Frozen
from kg.model.blocks import Reference
from kg.model.claims import Claim
from kg.model.entities import USES_HARDWARE, Entity
from kg.model.findings import Findings
from kg.model.papers import Paper
from kg.model.results import Result


class LibraryPaper(Frozen):
    """A paper as the library holds it: its records merged, its corrections applied, its systems its own."""

    id: str
    identifiers: tuple[str, ...]
    label: str
    """Its title, else its system's name, else its first words."""
    paper: Paper
    findings: Findings

    def public_id(self, entity: Entity) -> str:
        """The id under which other papers would name an entity of this paper, even its own system."""
        return entity.id.removeprefix(f"system/{self.id}/")

    @property
    def hardware(self) -> list[Entity]:
        """The cards and architectures that it uses, rather than only mentions."""
        used = {link.entity.id: link.entity for link in self.findings.links if link.relation in USES_HARDWARE}
        return list(used.values())

    def possible_hardware(self, result: Result) -> list[Entity]:
        """What a figure whose card was not found may have been measured on. A card that is the one to beat is not."""
        if result.hardware:
            return []
        rivals = {rival.id for rival in result.rivals}
        return [entity for entity in self.hardware if entity.id not in rivals]

    def claimant(self, claim: Claim) -> Entity | None:
        """The system that a figure is about: the paper's only one, or the only one in its sentence."""
        if claim.is_of_others:
            return None
        systems = self.findings.entities("introduces")
        if len(systems) > 1:
            sentence = claim.sentence_text(self.paper)
            systems = [system for system in systems if system.name in sentence]
        if len(systems) != 1 or self.public_id(systems[0]) in {rival.id for rival in claim.rivals}:
            return None
        return systems[0]


class LibraryEntity(Entity):
    """An entity with what depends on the whole library: its usual spelling, and who introduced it."""

    introduced_in: str | None = None
    """The id of the one paper that can be meant. For a `system/...`, always its own paper."""
    same_as: str | None = None
    """For a `system/...`: the id under which other papers use it, when they do and only this system can be meant."""

    @property
    def public_id(self) -> str:
        """The id under which other papers would name it."""
        return self.id.removeprefix(f"system/{self.introduced_in}/")


class Citation(Frozen):
    """One paper of the library cites another. Its quote is the entry in the list of references."""

    paper: str
    cited: str
    reference: Reference
    by: Literal["id", "title"]


class PaperOutline(NamedTuple):
    id: str
    identifiers: tuple[str, ...]
    date: str | None


class UsedBy(NamedTuple):
    """Some papers that name an entity in one role."""

    entity: str
    relation: str | None
    """None where it is the software or card that their figures are measured against."""
    papers: Sequence[str]


@dataclass(frozen=True)
class Outline:
    """A `Snapshot` without texts and quotes: enough to filter by, and small enough to hold at any size."""

    papers: Sequence[PaperOutline]
    uses: Sequence[UsedBy]
    entities: Mapping[str, LibraryEntity]
    merged: Mapping[str, Entity]
    citations: Sequence[Citation]


@dataclass(frozen=True)
class Snapshot:
    """The whole library at one moment, in id order. `entities` holds every entity that a link or figure names."""

    papers: Sequence[LibraryPaper]
    entities: Mapping[str, LibraryEntity]
    merged: Mapping[str, Entity] = field(default_factory=dict)
    """For each id that gave way in a merge of names, the entity that stands for it now."""
    citations: Sequence[Citation] = ()

    def outline(self) -> Outline:
        naming: dict[tuple[str, str | None], list[str]] = defaultdict(list)
        for paper in self.papers:
            links = {(link.entity.id, link.relation) for link in paper.findings.links}
            rivals = {(rival.id, None) for claim in paper.findings.claims for rival in claim.rivals}
            for use in links | rivals:
                naming[use].append(paper.id)
        papers = [PaperOutline(paper.id, paper.identifiers, paper.paper.date) for paper in self.papers]
        uses = [UsedBy(*use, ids) for use, ids in naming.items()]
        return Outline(papers, uses, self.entities, self.merged, self.citations)
