"""The source records, and the names by which they are found."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from kg.errors import NotFoundError
from kg.model import Paper
from kg.store.database import DamagedError, Database
from kg.store.identity.record import Record, Strength, normal_name

_SUREST = "name = ?1 AND strength = (SELECT min(strength) FROM names WHERE name = ?1)"


@dataclass(frozen=True)
class StoredRecord:
    record: Record
    paper_id: str | None
    """None until the record has been sorted into a paper."""
    added_in: int


def get(database: Database, key: str) -> StoredRecord:
    query = "SELECT text_id, number, paper, added_in, CAST(content AS BLOB) FROM records WHERE key = ?"
    text_id, number, paper_id, added_in, content = database.execute(query, (key,)).fetchone()
    try:
        return StoredRecord(Record(Paper.model_validate_json(content), key, text_id, number), paper_id, added_in)
    except ValueError as error:
        raise DamagedError(f"A stored record of the paper {paper_id}") from error


def keys_at(database: Database, place: str) -> list[str]:
    """The latest first."""
    return database.column("SELECT key FROM records WHERE place = ? ORDER BY number DESC", place)


def put(database: Database, record: Record, *, added_in: int, replaces: str | None = None) -> Record:
    """Save a record. It takes over the paper, the add and the names of the one whose key is `replaces`."""
    names, paper_id = record.names, None
    if replaces:
        paper_id, added_in = database.execute(
            "SELECT paper, added_in FROM records WHERE key = ?", (replaces,)
        ).fetchone()
        former = database.column("SELECT name FROM names WHERE record = ?", replaces)
        names = dict.fromkeys(former, Strength.FORMER) | names
        database.execute("UPDATE OR REPLACE documents SET record = ? WHERE record = ?", (record.key, replaces))
        _delete_rows(database, replaces)
    content = record.paper.model_dump_json(exclude_defaults=True)
    saved = database.execute(
        "INSERT OR REPLACE INTO records (key, place, text_id, paper, added_in, content) VALUES (?, ?, ?, ?, ?, ?)",
        (record.key, record.place, record.text_id, paper_id, added_in, content),
    )
    database.executemany(
        "INSERT OR REPLACE INTO names VALUES (?, ?, ?)", [(name, record.key, int(rank)) for name, rank in names.items()]
    )
    return replace(record, arrival=saved.lastrowid or 0)


def delete(database: Database, key: str) -> None:
    database.execute("DELETE FROM documents WHERE record = ?", (key,))
    _delete_rows(database, key)


def _delete_rows(database: Database, key: str) -> None:
    database.execute("DELETE FROM records WHERE key = ?", (key,))
    database.execute("DELETE FROM names WHERE record = ?", (key,))


def assign(database: Database, keys: Iterable[str], paper_id: str) -> None:
    database.executemany("UPDATE records SET paper = ? WHERE key = ?", [(paper_id, key) for key in keys])


def keys_of(database: Database, paper_id: str) -> list[str]:
    return database.column("SELECT key FROM records WHERE paper = ? ORDER BY key", paper_id)


def papers_named(database: Database, name: str) -> list[str]:
    """The ids of the papers that a typed id can mean."""
    if name.isprintable() and (exact := database.column("SELECT id FROM papers WHERE id = ?", name)):
        return exact
    return sorted({paper_id for _, paper_id, _ in _named(database, name) if paper_id})


def _named(database: Database, name: str) -> list[tuple[str, str | None, int]]:
    """The key, paper and add of each record that answers to a name."""
    query = f"SELECT key, paper, added_in FROM names JOIN records ON key = record WHERE {_SUREST} ORDER BY key"
    return database.execute(query, (normal_name(name),)).fetchall()


def resolve(database: Database, name: str) -> str:
    """The id of the one paper that a typed id means."""
    return _only(name, papers_named(database, name))


def _only(name: str, found: Sequence[str]) -> str:
    if not found:
        raise NotFoundError(f"No paper has the id {name!r}. `kg list WORDS` shows the ids.")
    if len(found) > 1:
        raise NotFoundError(f"The id {name!r} fits {len(found)} papers. Use one of: {', '.join(found[:10])}.")
    return found[0]


def keys_in_correction(database: Database, name: str) -> list[str]:
    """The keys of the records that an id in the corrections file means.

    An id is written there only while it fits one paper. If others have come to share it, it still means the oldest.
    """
    return [key for key, _ in _oldest_named(database, name)]


def paper_in_correction(database: Database, name: str) -> str:
    """The id of the paper that those records are in."""
    found = sorted({paper_id for _, paper_id in _oldest_named(database, name) if paper_id})
    return name if name in found else _only(name, found)


def _oldest_named(database: Database, name: str) -> list[tuple[str, str | None]]:
    named = _named(database, name)
    oldest = min((added_in for _, _, added_in in named), default=0)
    return [(key, paper_id) for key, paper_id, added_in in named if added_in == oldest]


def lasting_id(database: Database, paper_id: str) -> str:
    """The id to write in the corrections file: the paper's own, unless another paper answers to that too."""
    if {other for _, other, _ in _named(database, paper_id)} == {paper_id}:
        return paper_id
    stored = [get(database, key).record for key in keys_of(database, paper_id)]
    return min(stored, key=lambda record: (record.ranked_id, record.fingerprint)).unique_id


def neighbours(database: Database, keys: Iterable[str], joined: Sequence[Collection[str]] = ()) -> set[str]:
    """Those of these keys that exist, and all whose records are or could be in one paper with them."""
    found: set[str] = set()
    visited_names: set[str] = set()
    joined_keys = {key for together in joined for key in together}
    waiting = list(keys)
    while waiting:
        key = waiting.pop()
        if key in found or not (paper_ids := database.column("SELECT paper FROM records WHERE key = ?", key)):
            continue
        found.add(key)
        waiting += keys_of(database, paper_ids[0])
        names = database.column("SELECT name FROM names WHERE record = ? AND strength = ?", key, Strength.SHARED)
        for name in set(names) - visited_names:
            waiting += database.column(
                "SELECT record FROM names WHERE name = ? AND strength = ?", name, Strength.SHARED
            )
        visited_names.update(names)
        if key in joined_keys:
            waiting += [partner for together in joined if key in together for partner in together]
    return found
