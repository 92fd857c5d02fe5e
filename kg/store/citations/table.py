"""The tables of citations. Saving a paper looks up only those that share a key with it, in both directions.

`reference_matches` holds facts about one reference and one paper, so the order of adding never shows. The view
`citations` has each reference's best matches.
"""

import hashlib
import json
import sqlite3
from collections.abc import Iterable, Iterator
from functools import cache

from kg.model import Citation, LibraryPaper, Reference
from kg.store import unindexed
from kg.store.citations.matching import Citable, Entry, Match
from kg.store.database import Database
from kg.store.queries import AMONG

_STATEMENTS = (
    # `paper` is the paper's `number` in the two tables of keys, which are the large ones.
    "CREATE TABLE paper_keys (key INTEGER, paper INTEGER, PRIMARY KEY (key, paper)) WITHOUT ROWID",
    "CREATE INDEX paper_keys_by_paper ON paper_keys (paper)",
    "CREATE TABLE reference_keys (key INTEGER, paper INTEGER, place INTEGER, PRIMARY KEY (key, paper, place))"
    " WITHOUT ROWID",
    "CREATE INDEX reference_keys_by_paper ON reference_keys (paper)",
    """CREATE TABLE reference_matches (
        paper TEXT, place INTEGER, cited TEXT, strength INTEGER, label TEXT, text TEXT,
        PRIMARY KEY (paper, place, cited)
    ) WITHOUT ROWID""",
    "CREATE INDEX reference_matches_by_cited ON reference_matches (cited)",
    """CREATE VIEW citations AS SELECT * FROM reference_matches AS one WHERE cited != paper AND strength = (
        SELECT max(strength) FROM reference_matches WHERE (paper, place) = (one.paper, one.place)
    )""",
)
_NUMBER = "(SELECT number FROM papers WHERE id = ?)"

_Row = tuple[str, int, str, int, str | None, str]


def create(database: sqlite3.Connection) -> None:
    for statement in _STATEMENTS:
        database.execute(statement)


def update(database: Database, paper: LibraryPaper, old: LibraryPaper | None) -> None:
    """Call this once the paper's row is written."""
    citable = _citable(paper)
    if old is None or _citable(old) != citable:
        if old:
            _forget_citers(database, paper.id)
        rows = [(key, paper.id) for key in _hashed(citable.keys)]
        database.executemany(f"INSERT INTO paper_keys VALUES (?, {_NUMBER})", rows)
        _save(database, _matches_to(database, paper.id, citable))
    elif old.findings.entities("introduces") != paper.findings.entities("introduces"):
        _mark_citers(database, paper.id)  # The names that they cite it for may mean other systems now.
    if paper.paper.references != (old.paper.references if old else ()):
        _forget_references(database, paper.id)
        entries = [Entry(reference.text) for reference in paper.paper.references]
        keys = [(key, paper.id, place) for place, entry in enumerate(entries) for key in _hashed(entry.keys)]
        database.executemany(f"INSERT INTO reference_keys VALUES (?, {_NUMBER}, ?)", keys)
        _save(database, _matches_from(database, paper, entries))


def remove(database: Database, paper_id: str) -> None:
    """Call this while the paper still has its row."""
    _forget_citers(database, paper_id)
    _forget_references(database, paper_id)


def made_by(database: Database, paper_id: str) -> list[Citation]:
    """One for each paper that it cites, in the order of its references."""
    return list(_citations(database, "WHERE paper = ?", paper_id))


def received_by(database: Database, paper_id: str) -> list[Citation]:
    """One for each paper that cites it, in id order."""
    return list(_citations(database, "WHERE cited = ?", paper_id))


def every(database: Database) -> list[Citation]:
    return list(_citations(database, ""))


def are_in_step(database: Database, paper: LibraryPaper) -> bool:
    """Whether the tables say what the paper's ids, title and references do."""
    entries = [Entry(reference.text) for reference in paper.paper.references]
    expected = {
        f"key FROM paper_keys WHERE paper = {_NUMBER}": {(key,) for key in _hashed(_citable(paper).keys)},
        f"key, place FROM reference_keys WHERE paper = {_NUMBER}": {
            (key, place) for place, entry in enumerate(entries) for key in _hashed(entry.keys)
        },
        "* FROM reference_matches WHERE paper = ?": set(_matches_from(database, paper, entries)),
    }
    return all(set(database.execute(f"SELECT {query}", (paper.id,))) == rows for query, rows in expected.items())


def citable(database: Database, paper_id: str) -> Citable | None:
    """From the few columns that it needs. A damaged paper, which `kg check` reports, cannot be cited."""
    query = "SELECT identifiers, title, authors, year FROM papers WHERE id = ?"
    try:
        identifiers, title, authors, year = database.execute(query, (paper_id,)).fetchone()
        return Citable.of(json.loads(identifiers), title, json.loads(authors), year)
    except (ValueError, TypeError):
        return None


def _citable(paper: LibraryPaper) -> Citable:
    return Citable.of(paper.identifiers, paper.paper.title, paper.paper.authors, paper.paper.year)


def _citations(database: Database, where: str, *parameters: str) -> Iterator[Citation]:
    # SQLite takes the other columns from the row that has the least `place`.
    query = f"""SELECT paper, cited, min(place), strength, label, text FROM citations {where}
        GROUP BY paper, cited ORDER BY paper, min(place), cited"""
    for paper_id, cited, _, strength, label, text in database.execute(query, parameters):
        reference = Reference(text=text, label=label)
        yield Citation(paper=paper_id, cited=cited, reference=reference, by="id" if strength == Match.ID else "title")


def _matches_from(database: Database, paper: LibraryPaper, entries: list[Entry]) -> Iterator[_Row]:
    query = f"SELECT DISTINCT id FROM paper_keys JOIN papers ON number = paper WHERE key {AMONG}"
    load = cache(lambda paper_id: citable(database, paper_id))
    for place, (reference, entry) in enumerate(zip(paper.paper.references, entries, strict=True)):
        for other in database.column(query, json.dumps(_hashed(entry.keys))):
            if (cited := load(other)) and (match := entry.match(cited)):
                yield paper.id, place, other, int(match), reference.label, reference.text


def _matches_to(database: Database, paper_id: str, paper: Citable) -> Iterator[_Row]:
    query = f"""SELECT id, place, json_extract(details, '$.references[' || place || ']')
        FROM (SELECT DISTINCT paper, place FROM reference_keys WHERE key {AMONG}) JOIN papers ON number = paper
        WHERE json_valid(details)"""
    for citing, place, stored in database.execute(query, (json.dumps(_hashed(paper.keys)),)).fetchall():
        if stored and (match := Entry((reference := Reference.model_validate_json(stored)).text).match(paper)):
            yield citing, place, paper_id, int(match), reference.label, reference.text


def _save(database: Database, matches: Iterable[_Row]) -> None:
    rows = list(matches)
    database.executemany("INSERT OR REPLACE INTO reference_matches VALUES (?, ?, ?, ?, ?, ?)", rows)
    for citing in {row[0] for row in rows}:
        unindexed.mark(database, citing)


def _mark_citers(database: Database, paper_id: str) -> None:
    for citing in database.column("SELECT DISTINCT paper FROM reference_matches WHERE cited = ?", paper_id):
        unindexed.mark(database, citing)


def _forget_citers(database: Database, paper_id: str) -> None:
    _mark_citers(database, paper_id)
    database.execute("DELETE FROM reference_matches WHERE cited = ?", (paper_id,))
    database.execute(f"DELETE FROM paper_keys WHERE paper = {_NUMBER}", (paper_id,))


def _forget_references(database: Database, paper_id: str) -> None:
    database.execute("DELETE FROM reference_matches WHERE paper = ?", (paper_id,))
    database.execute(f"DELETE FROM reference_keys WHERE paper = {_NUMBER}", (paper_id,))


def _hashed(keys: Iterable[str]) -> list[int]:
    """Six bytes each. Two keys with one hash cost only a comparison."""
    digests = {hashlib.blake2b(key.encode(errors="replace"), digest_size=6).digest() for key in keys}
    return sorted(int.from_bytes(digest, signed=True) for digest in digests)
