"""The search index (SQLite FTS5) over each paper's ids, label, authors, abstract and body.

What a user types is text, never FTS syntax: it reaches MATCH only through `phrase`.
"""

import json
import re
import sqlite3
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kg.files import recovered
from kg.store.database import Database, reading

_COLUMNS = "id, identifiers, label, authors, abstract, body"
_ROW = f"number, {_COLUMNS} FROM papers WHERE id = ?"
_LISTED = "SELECT id, date, label, identifiers, abstract, authors FROM papers"
_LETTERS = re.compile(r"[a-z0-9]{3,}")
_MOST_WORDS = 1000
"""Letters that more words than this contain rule out too few papers to be worth the look-up."""


class Listed(NamedTuple):
    id: str
    date: str | None
    label: str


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


def containing(database: Database, words: Iterable[str]) -> Iterator[Listed]:
    """The papers whose ids, label, authors or abstract hold every word, in id order.

    A word may be part of a longer one, and its punctuation counts: "blas" finds cuBLAS, and "C++" does not find C.
    The index knows neither, so it only narrows down the papers whose text is compared.
    """
    wanted = [recovered(word).casefold() for word in words]
    if not wanted:
        yield from map(Listed._make, database.execute("SELECT id, date, label FROM papers ORDER BY id"))
        return
    if query := _narrowing_query(database, wanted):
        matches = "SELECT rowid FROM search WHERE search MATCH ?"
        rows = database.execute(f"{_LISTED} WHERE number IN ({matches}) ORDER BY id", (query,))
    else:
        rows = database.execute(f"{_LISTED} ORDER BY id")
    for paper_id, date, label, identifiers, abstract, authors in rows:
        with reading(paper_id):
            folded = (abstract or "").casefold()
            if all(word in folded for word in wanted):  # The usual case, and far quicker to tell.
                yield Listed(paper_id, date, label)
                continue
            parts = [paper_id, *json.loads(identifiers), label, abstract or "", *json.loads(authors)]
            text = " ".join(" ".join(parts).casefold().split())
        if all(word in text for word in wanted):
            yield Listed(paper_id, date, label)


def _narrowing_query(database: Database, wanted: list[str]) -> str:
    """For "blas" and "h100": `- body : (("blas" OR "cublas" OR "openblas") AND ("h100" OR "h100s"))`."""
    fragments = {fragment for word in wanted for fragment in _LETTERS.findall(word)}
    if not fragments:
        return ""
    indexed = [(word.casefold(), word) for word in database.column("SELECT term FROM search_words")]
    conditions = []
    for fragment in sorted(fragments):
        longer = [word for folded, word in indexed if fragment in folded]
        if len(longer) <= _MOST_WORDS:
            conditions.append("(" + " OR ".join(map(phrase, longer or [fragment])) + ")")
    return f"- body : ({' AND '.join(conditions)})" if conditions else ""
