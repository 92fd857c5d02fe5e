"""Which records were read from a file of one whole paper, by which readers, and where such files were.

No model is imported here: every command asks whether a refresh is due.
"""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from kg.store.database import Database

TRIED_SETTING = "readers tried"
"""The version of the readers at the last refresh. Files that it did not find make no other refresh due."""


def outdated(database: Database, readers: str) -> list[tuple[str, str]]:
    """The key and file name of each record that other readers than these gave."""
    query = "SELECT key, file FROM documents CROSS JOIN records ON key = record WHERE readers != ? ORDER BY file, key"
    return database.execute(query, (readers,)).fetchall()


def superseded(database: Database, readers: str) -> list[str]:
    """The keys of the outdated records whose paper has another that these readers gave, as from a renamed file."""
    files = "documents CROSS JOIN records ON key = record"
    query = f"SELECT key FROM {files} WHERE readers != ?1 AND paper IN (SELECT paper FROM {files} WHERE readers = ?1)"
    return database.column(query, readers)


def papers_due(database: Database, readers: str) -> list[str]:
    if database.setting(TRIED_SETTING) == readers:
        return []
    return database.column(
        "SELECT DISTINCT paper FROM documents CROSS JOIN records ON key = record WHERE readers != ?", readers
    )


def mark(database: Database, key: str, file: str, readers: str) -> None:
    database.execute("INSERT OR REPLACE INTO documents VALUES (?, ?, ?)", (key, file, readers))


def mark_all_outdated(database: Database) -> None:
    database.execute("UPDATE documents SET readers = ''")


def remember_paths(database: Database, library: Path, paths: Iterable[Path]) -> None:
    """They are kept as seen from the library, so that the two can move together. Nothing shows or exports them."""
    for path in map(Path.resolve, paths):
        with suppress(ValueError):  # On Windows, no relative path leads to another drive.
            path = Path(os.path.relpath(path, library.resolve()))
        database.execute("INSERT OR REPLACE INTO document_paths VALUES (?)", (os.fsencode(path.as_posix()),))


def paths(database: Database, library: Path) -> list[Path]:
    """The files and folders that such records came from, the latest first."""
    stored = database.column("SELECT path FROM document_paths ORDER BY rowid DESC")
    return [library.resolve() / os.fsdecode(path) for path in stored]
