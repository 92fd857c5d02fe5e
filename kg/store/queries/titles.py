"""Finding a paper by what its title or its file is called."""

from collections.abc import Iterable

from kg.store.database import Database
from kg.store.search import phrase
from kg.text import name_key


def led_by(database: Database, name: str) -> list[str]:
    """The papers whose title is this name, a colon and the rest."""
    query = "SELECT id, label FROM papers WHERE number IN (SELECT rowid FROM search WHERE search MATCH ?) ORDER BY id"
    rows = database.execute(query, [f"label : ^ {phrase(name)}"])
    return [paper for paper, title in rows if ":" in title and name_key(title.partition(":")[0]) == name_key(name)]


def from_file(database: Database, name: str) -> list[str]:
    """The papers whose full text came from a file of this name, in any case."""
    query = (
        "SELECT id FROM papers WHERE body IS NOT NULL AND json_extract(details, '$.source') = ? COLLATE NOCASE"
        " ORDER BY id"
    )
    return database.column(query, name)


def saying(database: Database, phrases: Iterable[str]) -> list[str]:
    """The papers whose title has one of these."""
    query = "SELECT id FROM papers WHERE number IN (SELECT rowid FROM search WHERE search MATCH ?)"
    return database.column(query, f"label : ({' OR '.join(map(phrase, phrases))})")
