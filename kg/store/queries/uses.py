"""Questions about the `uses` table: which paper names which entity, in which role."""

import json
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from kg.store.database import Database
from kg.store.queries import AMONG, json_list

OF_KIND = "{0} > ?1 || '/' AND {0} < ?1 || '0'"
"""Whether a column's id is of the kind in the first parameter. As a range, it can use an index."""


class Use(NamedTuple):
    """A paper's own system goes by the id that other papers would use."""

    entity: str
    role: str
    paper: str


def of(database: Database, ids: Iterable[str], roles: Collection[str] | None = None) -> list[Use]:
    """The uses of these entities, in these roles or in any."""
    named = AMONG.replace("?", "?1")
    query = (
        f"SELECT entity, role, paper FROM uses WHERE entity {named}"
        f" UNION ALL SELECT known_as, role, paper FROM uses WHERE known_as {named}"
    )
    return [use for use in database.rows(Use, query, json_list(ids)) if roles is None or use.role in roles]


def papers_with(database: Database, ids: Iterable[str], roles: Collection[str] | None = None) -> set[str]:
    """The papers that name one of these entities, in these roles or in any."""
    in_role = f"(?2 IS NULL OR role {AMONG.replace('?', '?2')})"
    named = AMONG.replace("?", "?1")
    query = (
        f"SELECT paper FROM uses WHERE entity {named} AND {in_role}"
        f" UNION SELECT paper FROM uses WHERE known_as {named} AND {in_role}"
    )
    return set(database.column(query, json_list(ids), None if roles is None else json_list(roles)))


def in_roles(database: Database, roles: Iterable[str], papers: Iterable[str] | None = None) -> list[Use]:
    """The uses in these roles, by these papers or by all."""
    query = f"SELECT coalesce(known_as, entity), role, paper FROM uses WHERE role {AMONG}"
    if papers is None:
        return database.rows(Use, query, json_list(roles))
    return database.rows(Use, f"{query} AND paper {AMONG}", json_list(roles), json_list(papers))


def uncatalogued(database: Database, kind: str) -> list[Use]:
    query = f"SELECT entity, role, paper FROM uses WHERE {OF_KIND.format('entity')} AND NOT catalogued"
    return database.rows(Use, query, kind)


def ids_of_kind(database: Database, kind: str) -> list[str]:
    return database.column(f"SELECT DISTINCT entity FROM uses WHERE {OF_KIND.format('entity')}", kind)


def count_papers(database: Database, roles: Sequence[str]) -> int:
    """How many papers name anything in one of these roles."""
    if len(roles) == 1:
        return database.number("SELECT sum(papers) FROM role_counts WHERE role = ?", roles[0])
    return database.number(f"SELECT count(DISTINCT paper) FROM uses WHERE role {AMONG}", json_list(roles))


def counts_by_role(
    database: Database, roles: Collection[str], papers: Iterable[str] | None = None
) -> dict[str, Counter[str]]:
    """For each role, the number of papers of each entity: among these papers, or among all."""
    if papers is None:
        rows = database.execute(f"SELECT role, entity, papers FROM use_counts WHERE role {AMONG}", [json_list(roles)])
    else:
        query = f"SELECT role, entity, count(*) FROM uses WHERE paper {AMONG} AND +role {AMONG} GROUP BY +entity, +role"
        rows = database.execute(query, [json_list(papers), json_list(roles)])
    counts: dict[str, Counter[str]] = {role: Counter() for role in roles}
    for role, entity, count in rows:
        counts[role][entity] = count
    return counts


def count_entities(database: Database, role: str) -> int:
    return database.number("SELECT sum(entities) FROM role_counts WHERE role = ?", role)


def count_links(database: Database, roles: Iterable[str]) -> int:
    return database.number(f"SELECT sum(uses) FROM role_counts WHERE role {AMONG}", json_list(roles))


def counts_by_group(database: Database, group_of: Mapping[str, str], roles: Iterable[str]) -> Counter[str]:
    """For each group, how many papers name one of its entities in one of these roles."""
    query = (
        "SELECT grouped.value, count(DISTINCT paper) FROM json_each(?) AS grouped CROSS JOIN uses"
        f" WHERE entity = grouped.key AND +role {AMONG} GROUP BY grouped.value"
    )
    return Counter(dict(database.execute(query, [json.dumps(group_of), json_list(roles)])))


def unsure(database: Database, below: float, roles: Iterable[str], first: Iterable[str]) -> list[Use]:
    """The uses below a confidence: those in the `first` roles first, and then the least sure."""
    # By the index of roles, each use would be looked up for its confidence. One pass over the table is quicker.
    query = (
        f"SELECT coalesce(known_as, entity), role, paper FROM uses WHERE confidence < ? AND +role {AMONG}"
        f" ORDER BY role NOT {AMONG}, confidence, paper, entity, role"
    )
    return database.rows(Use, query, below, json_list(roles), json_list(first))
