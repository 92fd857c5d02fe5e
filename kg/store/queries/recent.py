"""Questions about the papers that came with a given add or a later one."""

from collections.abc import Iterable

from kg.store.database import Database
from kg.store.queries import AMONG, json_list
from kg.store.search import phrase

_RECENT = "IN (SELECT id FROM papers WHERE added_in >= ?)"


def newest_first(database: Database, since_add: int) -> list[str]:
    return database.column("SELECT id FROM papers WHERE added_in >= ? ORDER BY date DESC, label, id", since_add)


def linking(database: Database, since_add: int, ids: Iterable[str], roles: Iterable[str]) -> list[tuple[str, str]]:
    """Each paper with each of these entities that it has in one of these roles."""
    query = "SELECT paper, {0} FROM uses WHERE {0} " + f"{AMONG} AND +role {AMONG} AND +paper {_RECENT}"
    parameters = [json_list(ids), json_list(roles), since_add]
    return [row for column in ("entity", "known_as") for row in database.execute(query.format(column), parameters)]


def with_figure(database: Database, since_add: int, ids: Iterable[str], role: str) -> list[tuple[str, str]]:
    """Each paper with each of these entities that a relative figure of its own work has in this role."""
    query = (
        "SELECT DISTINCT paper, entity FROM claim_entities AS named CROSS JOIN claims USING (paper, number)"
        f" WHERE entity {AMONG} AND role = ? AND +named.paper {_RECENT} AND outcome != 'neutral'"
    )
    return database.execute(query, [json_list(ids), role, since_add]).fetchall()


def best_rows(database: Database, since_add: int) -> dict[str, tuple[bool, float]]:
    """For each paper whose own work wins or loses against a rival: whether such a figure has a card, and its merit.

    That is its confidence, and 1 for each part of its row.
    """
    merit = "confidence + (hardware > 0) + (workloads > 0) + (gpus NOT NULL) + (baselines + against_hardware > 0)"
    query = (
        f"SELECT paper, max(hardware > 0), max({merit}) FROM claims"
        f" WHERE paper {_RECENT} AND rivals AND outcome != 'neutral' GROUP BY paper"
    )
    return {paper: (has_card, best) for paper, has_card, best in database.execute(query, [since_add])}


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
    return database.number(
        f"SELECT count(DISTINCT paper) FROM uses WHERE role = ? AND paper {_RECENT}", role, since_add
    )
