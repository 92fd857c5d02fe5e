"""The names of a stored library, as the resolver asks for them."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from kg.model import Entity
from kg.store.database import Database
from kg.store.queries.uses import OF_KIND


class StoredNames:
    """See `kg.vocabulary.library_names.LibraryNames`."""

    def __init__(self, database: Database, merged: Mapping[str, Entity]) -> None:
        self._database = database
        self._spellings: dict[str, str | None] = {}
        self.merged = merged

    @cached_property
    def families(self) -> Mapping[str, str]:
        with_family = "uses INDEXED BY uses_with_family WHERE family IS NOT NULL"
        query = f"SELECT DISTINCT {{0}}, family FROM {with_family} AND {OF_KIND}"
        return self._by_public_id(query, "name")

    def holds(self, entity_id: str) -> bool:
        query = "SELECT 1 FROM uses WHERE entity = ?1 UNION ALL SELECT 1 FROM uses WHERE known_as = ?1 LIMIT 1"
        return entity_id.isprintable() and bool(self._database.column(query, entity_id))

    def spelling(self, entity_id: str) -> str | None:
        if entity_id not in self._spellings:
            query = (
                "SELECT name FROM uses WHERE entity = ?1 OR known_as = ?1 GROUP BY name ORDER BY count(*) DESC, name"
            )
            self._spellings[entity_id] = next(iter(self._database.column(query, entity_id)), None)
        return self._spellings[entity_id]

    def spellings(self, kinds: Sequence[str]) -> Mapping[str, str]:
        found: dict[str, str] = {}
        for kind in kinds:
            found |= self._by_public_id(f"SELECT {{0}}, min(name) FROM uses WHERE {OF_KIND} GROUP BY {{0}}", kind)
        return found

    def _by_public_id(self, query: str, kind: str) -> dict[str, str]:
        """Ask about papers' own systems, and then about all other entities."""
        found: dict[str, str] = {}
        for column in ("known_as", "entity"):
            found.update(self._database.execute(query.format(column), [kind]))
        return found
