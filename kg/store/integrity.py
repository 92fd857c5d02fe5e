"""Whether the database is whole and its tables agree, and the taking out of what is damaged."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from kg.model import LibraryPaper
from kg.store import claims, derived, entities, history, papers, records
from kg.store.citations import systems
from kg.store.citations import table as citations
from kg.store.database import DamagedError, Database
from kg.store.identity.record import Record


@dataclass(frozen=True)
class Problem:
    paper_id: str
    what: str

    def __str__(self) -> str:
        return f"{self.paper_id}: {self.what}"


def file_problems(database: Database) -> list[str]:
    return [f"database: {each}" for each in database.column("PRAGMA integrity_check") if each != "ok"]


def paper_problems(database: Database, progress: Callable[[int, int], None]) -> Iterator[Problem]:
    strays = "SELECT coalesce(paper, key), key FROM records WHERE paper IS NULL OR paper NOT IN (SELECT id FROM papers)"
    for paper_id, key in database.execute(strays).fetchall():
        yield Problem(paper_id, f"the record {key} is in no paper")
    for paper_id in database.column("SELECT DISTINCT paper FROM records WHERE key NOT IN (SELECT record FROM names)"):
        yield Problem(paper_id, "its ids no longer find it")
    for paper_id in database.column("SELECT DISTINCT paper FROM uses WHERE paper NOT IN (SELECT id FROM papers)"):
        yield Problem(paper_id, "it is gone, but its links are not")
    ids = papers.ids(database)
    for done, paper_id in enumerate(ids, 1):
        yield from (Problem(paper_id, fault) for fault in _faults(database, paper_id))
        progress(done, len(ids))


def _faults(database: Database, paper_id: str) -> Iterator[str]:
    sound, damaged = _records(database, paper_id)
    yield from (f"its record {key} cannot be read" for key in damaged)
    if not (paper := _readable(database, paper_id)):
        yield "it cannot be read"
        return
    if not damaged and not _comes_from(paper, sound):
        yield "it is not what its records say"
    parts = (quote for result in paper.findings.results for quote in result.quotes)
    found = (*paper.findings.links, *paper.findings.results)
    for span in (*(finding.span for finding in found), *(quote.span for quote in parts)):
        if paper.paper.text(span.field)[span.start : span.end] != span.text:
            yield f"the quote {span.text!r} is not at {span.field}[{span.start}:{span.end}]"
    listed = set(database.execute("SELECT entity, role FROM uses WHERE paper = ?", (paper.id,)))
    named = {(entity.id, role) for entity, role, _ in entities.uses_in(paper.findings)}
    if listed != named or not claims.are_in_step(database, paper):
        yield "its list of entities or claims does not match its findings"
    if not (citations.are_in_step(database, paper) and systems.are_in_step(database, paper)):
        yield "its citations do not match its references"


def _records(database: Database, paper_id: str) -> tuple[list[Record], list[str]]:
    """Those that can be read, the oldest first, and the keys of the others."""
    sound, damaged = [], []
    for key in records.keys_of(database, paper_id):
        try:
            sound.append(records.get(database, key).record)
        except DamagedError:
            damaged.append(key)
    return sorted(sound, key=lambda record: record.arrival), damaged


def _readable(database: Database, paper_id: str) -> LibraryPaper | None:
    with suppress(DamagedError):
        if stored := papers.get(database, paper_id):
            return stored.shown
    return None


def _comes_from(paper: LibraryPaper, sources: list[Record]) -> bool:
    """Each value is one that a record gave. Which record is best may differ from release to release."""
    given = [(field, value) for field, value in paper.paper if value]
    return all(any(getattr(record.paper, field) == value for record in sources) for field, value in given)


@dataclass(frozen=True)
class Salvage:
    keys: list[str]
    """The records to build the paper from again. None are left if all that was stored of it is damaged."""
    extractors: str


def take_out(database: Database, paper_id: str) -> Salvage:
    """Delete a paper and its damaged records. Where a record is lost, the paper as it was shown takes its place.

    The search index may hold other words than the damaged row does, so `search.rebuild` must follow.
    """
    sound, damaged = _records(database, paper_id)
    paper = _readable(database, paper_id)
    keys = [records.put(database, record, added_in=0, replaces=record.key).key for record in sound]
    if paper and (damaged or not sound):
        stand_in = Record.admit(paper.paper)
        replaces = damaged.pop() if damaged else None
        keys.append(records.put(database, stand_in, added_in=history.latest(database), replaces=replaces).key)
    for key in set(damaged) - set(keys):
        records.delete(database, key)
    own_or_usual = "SELECT extractors FROM papers GROUP BY 1 ORDER BY max(id = ?) DESC, count(*) DESC"
    extractors = database.column(own_or_usual, paper_id)
    derived.remove_rows(database, paper_id)
    citations.remove(database, paper_id)
    database.execute("DELETE FROM papers WHERE id = ?", (paper_id,))
    return Salvage(keys, extractors[0] if extractors else "")
