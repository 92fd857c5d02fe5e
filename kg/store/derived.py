"""The tables that follow from a saved paper. To add one, give it a line in `add` and `remove_rows`."""

from kg.model import LibraryPaper
from kg.store import claims, entities, search, unindexed
from kg.store.citations import systems
from kg.store.citations import table as citations
from kg.store.database import Database


def add(database: Database, paper: LibraryPaper, old: LibraryPaper | None) -> None:
    """Call this once the paper's row is written."""
    citations.update(database, paper, old)
    entities.record_uses(database, paper)
    systems.add(database, paper)
    claims.add(database, paper)
    search.add(database, paper.id)
    unindexed.mark(database, paper.id)


def remove(database: Database, paper_id: str) -> None:
    """Call this while the paper's row is still as it was."""
    search.remove(database, paper_id)
    remove_rows(database, paper_id)


def remove_rows(database: Database, paper_id: str) -> None:
    """All but its words in the search index, which only an undamaged row can tell."""
    unindexed.mark(database, paper_id)
    entities.forget_uses(database, paper_id)
    systems.remove(database, paper_id)
    claims.remove(database, paper_id)
