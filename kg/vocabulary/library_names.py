"""What a library adds to the vocabulary's names: those that only its papers use, and the user's merges."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from kg.model import Entity, Outline, Snapshot


class LibraryNames(Protocol):
    """A paper's own system goes by the id that other papers would use for it."""

    @property
    def merged(self) -> Mapping[str, Entity]:
        """For each id that gave way in `kg fix merge`, the entity that stands for it now."""

    @property
    def families(self) -> Mapping[str, str]:
        """The family of each name that has one, and that the vocabulary lacks."""

    def holds(self, entity_id: str) -> bool:
        """Whether any paper names it."""

    def spelling(self, entity_id: str) -> str | None:
        """How most papers spell it."""

    def spellings(self, kinds: Sequence[str]) -> Mapping[str, str]:
        """One spelling of each entity of these kinds that papers name, by id."""


class SnapshotNames:
    """The names of a library that is in memory."""

    def __init__(self, snapshot: Snapshot | Outline) -> None:
        self._entities = {entity.public_id: entity for entity in snapshot.entities.values()}
        self.merged = snapshot.merged
        self.families = {
            key: entity.family for key, entity in self._entities.items() if entity.family and key.startswith("name/")
        }

    def holds(self, entity_id: str) -> bool:
        return entity_id in self._entities

    def spelling(self, entity_id: str) -> str | None:
        return self._entities[entity_id].name if entity_id in self._entities else None

    def spellings(self, kinds: Sequence[str]) -> Mapping[str, str]:
        prefixes = tuple(f"{kind}/" for kind in kinds)
        return {key: entity.name for key, entity in self._entities.items() if key.startswith(prefixes)}
