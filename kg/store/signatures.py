"""Which extractors each paper's findings came from.

No model is imported here: every command asks whether a refresh is due.
"""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from kg.store.database import Database
from kg.store.queries import AMONG, json_list


class Group(NamedTuple):
    """The papers that were extracted in one way."""

    extractors: str
    signature: str
    failed: bool
    papers: int


def groups(database: Database) -> list[Group]:
    rows = database.execute("SELECT extractors, signature, failed, count(*) FROM papers GROUP BY 1, 2, 3")
    return [Group(extractors, signature, bool(failed), papers) for extractors, signature, failed, papers in rows]


def choices(database: Database) -> list[str]:
    """Each `extractors` that some paper has. DISTINCT would step through all papers to find these few."""
    found = [database.column("SELECT min(extractors) FROM papers")[0]]
    while found[-1] is not None:
        found += database.column("SELECT min(extractors) FROM papers WHERE extractors > ?", found[-1])
    return found[:-1]


def count_due(database: Database, today: Mapping[str, str], also: Collection[str]) -> int:
    """How many papers have another signature than today's for their extractors, or are among `also`."""
    # As two ranges of the index, this reads nothing when no paper is outdated. `!=` would read them all.
    query = f"""SELECT (SELECT count(*) FROM papers WHERE extractors = ?1 AND signature < ?2)
        + (SELECT count(*) FROM papers WHERE extractors = ?1 AND signature > ?2)
        + (SELECT count(*) FROM papers WHERE (+extractors, +signature) = (?1, ?2) AND id {AMONG})"""
    return sum(database.number(query, *choice, json_list(also)) for choice in today.items())


def papers_in(database: Database, group: Group) -> list[str]:
    query = "SELECT id FROM papers WHERE (extractors, signature, failed) = (?, ?, ?)"
    return database.column(query, group.extractors, group.signature, group.failed)


def mark_current(database: Database, paper_ids: Iterable[str], extractors: str, signature: str) -> None:
    rows = [(extractors, signature, paper_id) for paper_id in paper_ids]
    database.executemany("UPDATE papers SET extractors = ?, signature = ? WHERE id = ?", rows)


def mark_all_outdated(database: Database) -> None:
    database.execute("UPDATE papers SET signature = ''")
