"""The search index (SQLite FTS5) over each paper's ids, label, authors, abstract and body.

What a user types is text, never FTS syntax: it reaches MATCH only through `phrase`.
"""

import sqlite3

from kg.store.database import Database

_COLUMNS = "id, identifiers, label, authors, abstract, body"
_ROW = f"number, {_COLUMNS} FROM papers WHERE id = ?"


def add(database: Database, paper_id: str) -> None:
    database.execute(f"INSERT INTO search (rowid, {_COLUMNS}) SELECT {_ROW}", (paper_id,))


def remove(database: Database, paper_id: str) -> None:
    database.execute(f"INSERT INTO search (search, rowid, {_COLUMNS}) SELECT 'delete', {_ROW}", (paper_id,))


def is_sound(database: Database) -> bool:
    """Whether the index has just the words that the papers have. SQLite lets only a writer ask."""
    try:
        database.execute("INSERT INTO search (search, rank) VALUES ('integrity-check', 1)")
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_CORRUPT:
            raise
        return False
    return True


def rebuild(database: Database) -> None:
    database.execute("INSERT INTO search (search) VALUES ('rebuild')")


def phrase(text: str) -> str:
    """The FTS query for these words in this order."""
    return '"' + text.replace('"', '""').replace("\0", " ") + '"'
