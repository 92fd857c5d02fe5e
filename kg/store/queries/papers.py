"""Questions about the `papers` table."""

import sys
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kg.store.database import Database
from kg.store.queries import AMONG, json_list

LISTED = "papers INDEXED BY papers_listed"
"""For a query that needs only ids, dates and labels. SQLite would find an id by its own index, and read the row."""


class Totals(NamedTuple):
    dated: int
    first_year: int
    last_year: int
    """The years are 0 if no paper is dated."""
    abstracts: int
    full_texts: int


def totals(database: Database) -> Totals:
    """Each is asked for alone, so that an index can tell it."""
    papers = count_all(database)
    first, last = (database.number(f"SELECT CAST({end}(date) AS INTEGER) FROM papers") for end in ("min", "max"))
    abstracts = papers - database.number("SELECT count(*) FROM papers WHERE abstract IS NULL")
    return Totals(count_dated(database), first, last, abstracts, count_full_texts(database))


def counts_by_year(database: Database) -> dict[int | None, int]:
    return dict(database.execute(f"SELECT CAST(date AS INTEGER), count(*) FROM {LISTED} GROUP BY 1"))


def count_all(database: Database) -> int:
    return database.number("SELECT count(*) FROM papers")


def count_full_texts(database: Database) -> int:
    return database.number("SELECT count(*) FROM papers WHERE body IS NOT NULL")


def count_dated(database: Database) -> int:
    return count_all(database) - database.number("SELECT count(*) FROM papers WHERE date IS NULL")


def dates(database: Database, ids: Iterable[str] | None = None) -> dict[str, str | None]:
    """The dates of these papers, or of all."""
    if ids is None:
        return dict(database.execute(f"SELECT id, date FROM {LISTED}"))
    return dict(database.execute(f"SELECT id, date FROM {LISTED} WHERE id {AMONG}", [json_list(ids)]))


def newest_first(database: Database, ids: Iterable[str], limit: int | None = None) -> list[str]:
    return by_date(database, ids, limit, newest_first=True)


def by_date(database: Database, ids: Iterable[str], limit: int | None, *, newest_first: bool) -> list[str]:
    """Those without a date come last."""
    order = "DESC" if newest_first else "NULLS LAST"
    query = f"SELECT id FROM {LISTED} WHERE id {AMONG} ORDER BY date {order}, label, id LIMIT ?"
    return database.column(query, json_list(ids), min(limit, sys.maxsize) if limit else -1)


def listed(database: Database, ids: Iterable[str]) -> list[tuple[str, str | None, str]]:
    """The id, date and label of each."""
    return [database.execute(f"SELECT id, date, label FROM {LISTED} WHERE id = ?", [each]).fetchone() for each in ids]


def labels(database: Database, ids: Iterable[str]) -> list[str]:
    return [label for each in ids for label in database.column("SELECT label FROM papers WHERE id = ?", each)]


def all_labels(database: Database) -> Iterator[tuple[str, str]]:
    return database.execute("SELECT id, label FROM papers")


def texts(database: Database, ids: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each paper's id, and its title and abstract as one text."""
    query = f"SELECT id, coalesce(title, '') || '. ' || coalesce(abstract, '') FROM papers WHERE id {AMONG}"
    return database.execute(query, [json_list(ids)])


def with_full_text(database: Database, ids: Iterable[str]) -> list[str]:
    return database.column(f"SELECT id FROM papers WHERE id {AMONG} AND typeof(body) = 'text'", json_list(ids))


def ids_starting_with(database: Database, start: str) -> list[str]:
    return database.column("SELECT id FROM papers WHERE id >= ?1 AND id < ?1 || char(1114111)", start)


def latest_add_number(database: Database) -> int:
    """Of any add, even one that brought no paper."""
    return database.number("SELECT max(number) FROM adds")


def count_with_measurements(database: Database) -> int:
    return database.number("SELECT count(DISTINCT paper) FROM claims WHERE outcome IS NULL")
