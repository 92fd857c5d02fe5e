"""What every answer is made from."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from kg.model import Entity, LibraryPaper
from kg.store import papers
from kg.store.database import Database
from kg.store.folder import Folder
from kg.store.queries.names import StoredNames
from kg.store.queries.papers import newest_first
from kg.vocabulary import Vocabulary
from kg.vocabulary.resolver import Resolver

if TYPE_CHECKING:
    from kg.store.corrections.in_library import LibraryCorrections


class OpenLibrary:
    """A library at one moment, with the resolver of its names. With `exact`, a name covers only itself."""

    def __init__(self, database: Database, folder: Folder, vocabulary: Vocabulary, *, exact: bool = False) -> None:
        self.database, self.folder, self.vocabulary = database, folder, vocabulary
        self.exact = exact
        merged = self.corrections.corrector.names.replacements if folder.read_corrections() else {}
        self.names = StoredNames(database, merged)
        self.resolver = Resolver(vocabulary, self.names, exact=exact)

    @cached_property
    def corrections(self) -> "LibraryCorrections":
        from kg.store.corrections.in_library import LibraryCorrections  # Slow to load, and most libraries have none.

        return LibraryCorrections(self.folder, self.vocabulary)

    @cached_property
    def size(self) -> int:
        return papers.count(self.database)

    def papers(self, ids: Iterable[str]) -> Iterator[LibraryPaper]:
        return papers.shown(self.database, ids)

    def paper(self, paper_id: str) -> LibraryPaper:
        return next(self.papers([paper_id]))

    def newest_papers(self, ids: Iterable[str], limit: int | None) -> Iterator[LibraryPaper]:
        return self.papers(newest_first(self.database, ids, limit))

    def label(self, entity_id: str) -> str:
        return self.resolver.label(entity_id)

    def short_labels(self, entities: Iterable[Entity]) -> list[str]:
        return list({self.resolver.short_label(entity.id): None for entity in entities})
