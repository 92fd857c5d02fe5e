"""What `kg brief` asks, to choose a few of many papers and figures without unpacking any."""

import json
from collections.abc import Collection, Iterable
from typing import NamedTuple

from kg.store.claims import RIVAL
from kg.store.database import Database
from kg.store.queries import AMONG, json_list
from kg.store.queries.papers import LISTED

_NAMED = (
    "(SELECT group_concat(entity, ' ') FROM claim_entities AS named"
    " WHERE named.paper = claims.paper AND named.number = claims.number AND role = '{}')"
)


class SetUp(NamedTuple):
    paper: str
    number: int
    outcome: str
    factor: float | None
    percent: float | None
    """How far it is from parity, where that is known."""
    bound: str
    metric: str
    scope: str | None
    gpus: int | None
    estimated: bool
    headline: bool
    confidence: float
    has_rival: bool
    has_named_rival: bool
    """A system or a card."""
    has_workload: bool
    rivals: str | None
    """The ids of those that have one, between spaces, and so are the cards."""
    cards: str | None

    @property
    def key(self) -> tuple[str, int]:
        return self.paper, self.number


def decided(database: Database, papers: Iterable[str]) -> list[SetUp]:
    """The figures of these papers in which their own work wins, loses or does both."""
    return _decided(database, f"paper {AMONG}", json_list(papers))


def decided_on(database: Database, cards: Iterable[str]) -> list[SetUp]:
    """Such figures that were measured on one of these."""
    measured = f"SELECT paper, number FROM claim_entities WHERE entity {AMONG} AND role = 'measuredOn'"
    return _decided(database, f"(paper, number) IN ({measured})", json_list(cards))


def _decided(database: Database, condition: str, parameter: str) -> list[SetUp]:
    query = (
        "SELECT paper, number, outcome, factor,"
        " iif(unit = '%' AND NOT share, value, 100 * (max(factor, 1.0 / factor) - 1)),"
        " bound, metric, scope, gpus, estimated, headline, confidence, rivals > 0,"
        f" baselines + against_hardware > 0, workloads > 0,"
        f" iif(baselines + against_hardware + against_formats, {_NAMED.format(RIVAL)}, NULL),"
        f" iif(hardware, {_NAMED.format('measuredOn')}, NULL)"
        f" FROM claims WHERE {condition} AND outcome != 'neutral'"
    )
    return database.rows(SetUp, query, parameter)


def papers_by_role(database: Database, ids: Collection[str], roles: Iterable[str]) -> dict[str, set[str]]:
    """For each role, the papers that have one of these entities in it."""
    query = "SELECT role, json_group_array(paper) FROM uses WHERE {} " + f"{AMONG} GROUP BY role"
    found: dict[str, set[str]] = {role: set() for role in roles}
    for column in ("entity", "known_as"):
        for role, papers in database.execute(query.format(column), [json_list(ids)]):
            if role in found:
                found[role].update(json.loads(papers))
    return found


def year_range(database: Database, papers: Iterable[str]) -> tuple[int | None, int | None]:
    query = f"SELECT CAST(min(date) AS INTEGER), CAST(max(date) AS INTEGER) FROM {LISTED} WHERE id {AMONG}"
    first, last = database.execute(query, [json_list(papers)]).fetchone()
    return first, last
