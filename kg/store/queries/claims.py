"""Questions about the tables of figures."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from kg.model import Outcome
from kg.store.claims import RIVAL
from kg.store.database import Database
from kg.store.queries import AMONG, json_list

ClaimKey = tuple[str, int]
"""A paper's id, and a figure's place in its `findings.results`."""

_STORED = (
    "SELECT paper, number, metric, scope, rivals, hardware, extractor, headline, prominence, outcome, factor, gpus,"
    " workloads FROM claims"
)
"""The columns of a `StoredClaim`."""


class StoredClaim(NamedTuple):
    """What answers choose and count a figure by."""

    paper: str
    number: int
    metric: str
    scope: str | None
    rivals: int | None
    """How many it has, named or not. None for an absolute figure."""
    cards: int
    extractor: str
    headline: bool
    prominence: int
    """Its place among its paper's figures, from the one that says most."""
    outcome: Outcome | None
    factor: float | None
    gpus: int | None
    workloads: int

    @property
    def is_absolute(self) -> bool:
        return self.rivals is None

    @property
    def key(self) -> ClaimKey:
        return self.paper, self.number


class StoredRival(NamedTuple):
    paper: str
    number: int
    words: str
    entity: str | None


class Totals(NamedTuple):
    """All but the last are of the relative figures."""

    claims: int
    papers: int
    with_rival: int
    with_card: int
    measurements: int


def in_papers(
    database: Database,
    papers: Iterable[str] | None = None,
    *,
    absolute: bool = False,
    metric: str | None = None,
    outcome: str | None = None,
) -> list[StoredClaim]:
    """The claims of these papers, or of all. With `absolute`, their measurements too."""
    query = f"{_STORED} WHERE (?1 OR outcome NOT NULL) AND (?2 IS NULL OR metric = ?2) AND (?3 IS NULL OR outcome = ?3)"
    parameters = [absolute, metric, outcome]
    if papers is not None:
        query, parameters = f"{query} AND paper {AMONG}", [*parameters, json_list(papers)]
    return database.rows(StoredClaim, query, *parameters)


def with_keys(database: Database, keys: Collection[ClaimKey]) -> list[StoredClaim]:
    return [each for each in in_papers(database, {paper for paper, _ in keys}, absolute=True) if each.key in keys]


def rivals_of_kind(database: Database, kind: str) -> list[StoredRival]:
    query = "SELECT paper, number, words, entity FROM claim_rivals WHERE kind = ?"
    return database.rows(StoredRival, query, kind)


def rivals_without_entity(database: Database, containing: Sequence[str] = ("",)) -> list[StoredRival]:
    """Those whose words contain one of these runs of ASCII letters and digits, in any case."""
    likes = " OR ".join(["words LIKE ?"] * len(containing))
    query = f"SELECT paper, number, words, entity FROM claim_rivals WHERE entity IS NULL AND ({likes})"
    return database.rows(StoredRival, query, *(f"%{each}%" for each in containing))


def naming(database: Database, ids: Iterable[str], role: str) -> set[ClaimKey]:
    """The claims that have one of these entities in this role."""
    query = f"SELECT paper, number FROM claim_entities WHERE entity {AMONG} AND role = ?"
    return set(database.execute(query, [json_list(ids), role]))


def baselines_without_figure(database: Database, papers: Iterable[str] | None) -> list[tuple[str, str]]:
    """Each of these papers, or of all, with each entity that it compares with and has no figure against."""
    query = (
        "SELECT paper, entity FROM uses WHERE role = 'comparesWith' AND NOT EXISTS"
        " (SELECT 1 FROM claim_entities WHERE entity = uses.entity AND role = ? AND paper = uses.paper)"
    )
    if papers is None:
        return database.execute(query, [RIVAL]).fetchall()
    return database.execute(f"{query} AND paper {AMONG}", [RIVAL, json_list(papers)]).fetchall()


def totals(database: Database) -> Totals:
    return database.rows(Totals, f"SELECT {', '.join(Totals._fields)} FROM claim_totals")[0]
