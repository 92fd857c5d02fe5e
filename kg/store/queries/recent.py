"""Questions about the papers that came with a given add or a later one. Since add 0, that is all of them."""

import sys
from collections.abc import Iterable

from kg.store.database import Database
from kg.store.queries import AMONG, json_list, uses
from kg.store.queries.papers import LISTED
from kg.store.search import phrase


def _is_recent(column: str, since_add: int) -> str:
    return f"{column} IN (SELECT id FROM papers WHERE added_in >= {since_add:d})" if since_add else "true"


def paper_ids(database: Database, since_add: int) -> list[str]:
    return database.column("SELECT id FROM papers WHERE added_in >= ?", since_add)


def count(database: Database, since_add: int) -> int:
    return database.number("SELECT count(*) FROM papers WHERE added_in >= ?", since_add)


def newest_first(database: Database, since_add: int, limit: int | None) -> list[str]:
    query = f"SELECT id FROM {LISTED} WHERE {_is_recent('id', since_add)} ORDER BY date DESC, label, id LIMIT ?"
    return database.column(query, min(limit, sys.maxsize) if limit else -1)


def linking(database: Database, since_add: int, ids: Iterable[str], roles: Iterable[str]) -> list[tuple[str, str]]:
    """Each paper with each of these entities that it has in one of these roles."""
    query = "SELECT paper, {0} FROM uses WHERE {0} " + f"{AMONG} AND role {AMONG} AND {_is_recent('+paper', since_add)}"
    parameters = [json_list(ids), json_list(roles)]
    return [row for column in ("entity", "known_as") for row in database.execute(query.format(column), parameters)]


def with_figure(database: Database, since_add: int, ids: Iterable[str], role: str) -> list[tuple[str, str]]:
    """Each paper with each of these entities that a relative figure of its own work has in this role."""
    query = (
        "SELECT DISTINCT paper, entity FROM claim_entities AS named CROSS JOIN claims USING (paper, number)"
        f" WHERE entity {AMONG} AND role = ? AND {_is_recent('+named.paper', since_add)} AND outcome != 'neutral'"
    )
    return database.execute(query, [json_list(ids), role]).fetchall()


def best_rows(database: Database, since_add: int) -> dict[str, tuple[bool, float]]:
    """For each paper whose own work wins or loses against a rival: whether such a figure has a card, and its merit.

    That is its confidence, and 1 for each part of its row.
    """
    merit = "confidence + (hardware > 0) + (workloads > 0) + (gpus NOT NULL) + (baselines + against_hardware > 0)"
    query = (
        f"SELECT paper, max(hardware > 0), max({merit}) FROM claims"
        f" WHERE {_is_recent('paper', since_add)} AND rivals AND outcome != 'neutral' GROUP BY paper"
    )
    return {paper: (has_card, best) for paper, has_card, best in database.execute(query)}


def texts_with(database: Database, since_add: int, words: str) -> list[tuple[str, str]]:
    """The id, and the title and abstract as one text, of each paper that may say these words."""
    query = (
        "SELECT id, coalesce(title, '') || '. ' || coalesce(abstract, '') FROM papers"
        " WHERE +added_in >= ? AND number IN (SELECT rowid FROM search WHERE search MATCH ?)"
    )
    return database.execute(query, [since_add, f"{{label abstract}} : {phrase(words)} *"]).fetchall()


def came_before(database: Database, since_add: int, ids: Iterable[str], roles: Iterable[str]) -> bool:
    """Whether an earlier paper has one of these entities in one of these roles."""
    query = f"SELECT 1 FROM uses CROSS JOIN papers ON id = paper WHERE entity {AMONG} AND role {AMONG} AND added_in < ?"
    return bool(database.column(f"{query} LIMIT 1", json_list(ids), json_list(roles), since_add))


def count_with(database: Database, since_add: int, role: str) -> int:
    """How many name anything in this role."""
    if not since_add:
        return uses.count_papers(database, [role])
    query = f"SELECT count(DISTINCT paper) FROM uses WHERE +role = ? AND {_is_recent('paper', since_add)}"
    return database.number(query, role)


def first_papers(database: Database, ids: Iterable[str], roles: Iterable[str], limit: int) -> list[str]:
    """In id order, those that have one of these entities in one of these roles."""
    query = f"SELECT DISTINCT paper FROM uses WHERE entity {AMONG} AND role {AMONG} ORDER BY paper LIMIT ?"
    return database.column(query, json_list(ids), json_list(roles), limit)
