"""The tables by which answers choose and count figures without unpacking any paper.

`claims` has a row for each figure that is no repeat, and a column for each published field of a Claim. For a field of
entities, that is how many it holds. An absolute figure has no `outcome`. `claim_entities` and `claim_rivals` hold what
figures name, and the one row of `claim_totals` counts the figures.
"""

import sqlite3
from collections.abc import Callable, Iterator

from kg.model import CLAIM_FIELDS, Claim, LibraryPaper, Result, by_prominence, published_fields
from kg.store.database import Database

RIVAL = "rival"
POSSIBLY_ON = "possiblyOn"
"""Roles in `claim_entities`, beside the term of each field of entities."""

_Rows = Iterator[tuple[object, ...]]
_COLUMNS = (
    *("paper", "number", "headline", "prominence", "outcome", "factor", "rivals", "extractor", "confidence"),
    *(field.name for field in CLAIM_FIELDS),
)


def create(database: sqlite3.Connection) -> None:
    """`number` is the figure's place in its paper's `findings.results`, and `prominence` in `by_prominence` of them."""
    columns = ", ".join(f'"{name}"' for name in _COLUMNS)
    database.execute(f"CREATE TABLE claims ({columns}, PRIMARY KEY (paper, number)) WITHOUT ROWID")
    database.execute(
        "CREATE TABLE claim_entities (entity, role, paper, number, PRIMARY KEY (entity, role, paper, number))"
        " WITHOUT ROWID"
    )
    database.execute("CREATE INDEX claim_entities_by_paper ON claim_entities (paper)")
    database.execute(
        "CREATE TABLE claim_rivals (paper, number, place, kind, words, entity, PRIMARY KEY (paper, number, place))"
        " WITHOUT ROWID"
    )
    database.execute("CREATE TABLE claim_totals (claims, papers, with_rival, with_card, measurements)")
    database.execute("INSERT INTO claim_totals VALUES (0, 0, 0, 0, 0)")
    for event, row, sign in (("INSERT", "new", "+"), ("DELETE", "old", "-")):
        is_claim = f"{row}.outcome NOT NULL"
        others = f"SELECT 1 FROM claims WHERE paper = {row}.paper AND number != {row}.number AND outcome NOT NULL"
        database.execute(f"""CREATE TRIGGER total_after_{event.lower()} AFTER {event} ON claims BEGIN
            UPDATE claim_totals SET
                claims = claims {sign} ({is_claim}),
                papers = papers {sign} ({is_claim} AND NOT EXISTS ({others})),
                with_rival = with_rival {sign} ({is_claim} AND {row}.rivals),
                with_card = with_card {sign} ({is_claim} AND {row}.hardware),
                measurements = measurements {sign} ({row}.outcome IS NULL);
        END""")


def add(database: Database, paper: LibraryPaper) -> None:
    for table, rows_of in _TABLES.items():
        if rows := list(rows_of(paper)):
            database.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows)


def remove(database: Database, paper_id: str) -> None:
    for table in _TABLES:
        database.execute(f"DELETE FROM {table} WHERE paper = ?", (paper_id,))


def are_in_step(database: Database, paper: LibraryPaper) -> bool:
    """Whether the tables say what the paper's findings do."""
    return all(
        set(database.execute(f"SELECT * FROM {table} WHERE paper = ?", (paper.id,))) == set(rows_of(paper))
        for table, rows_of in _TABLES.items()
    )


def _numbered(paper: LibraryPaper) -> list[tuple[int, Result]]:
    numbers = {id(result): number for number, result in enumerate(paper.findings.results)}
    return [(numbers[id(result)], result) for result in paper.findings.distinct.results]


def _figure_rows(paper: LibraryPaper) -> _Rows:
    places = {id(result): place for place, result in enumerate(by_prominence(paper.findings.distinct.results))}
    is_headline = paper.findings.headline_test()
    for number, result in _numbered(paper):
        row = {"paper": paper.id, "number": number, "extractor": result.extractor, "confidence": result.confidence}
        row |= {"headline": is_headline(result), "prominence": places[id(result)]}
        if isinstance(result, Claim):
            row |= {"outcome": result.outcome, "factor": result.factor, "rivals": len(result.against)}
        for field in published_fields(type(result)):
            row[field.name] = len(field.entities(result)) if field.holds_entities else field.value(result)
        yield tuple(map(row.get, _COLUMNS))


def _entity_rows(paper: LibraryPaper) -> _Rows:
    for number, result in _numbered(paper):
        named = {(entity.id, field.term) for field, entity in result.entities()}
        named |= {(entity.id, POSSIBLY_ON) for entity in paper.possible_hardware(result)}
        if isinstance(result, Claim):
            named |= {(rival.entity.id, RIVAL) for rival in result.against if rival.entity}
        for entity_id, role in sorted(named):
            yield entity_id, role, paper.id, number


def _rival_rows(paper: LibraryPaper) -> _Rows:
    for number, result in _numbered(paper):
        for place, rival in enumerate(result.against if isinstance(result, Claim) else ()):
            yield paper.id, number, place, rival.kind, rival.label, rival.entity and rival.entity.id


_TABLES: dict[str, Callable[[LibraryPaper], _Rows]] = {
    "claims": _figure_rows,
    "claim_entities": _entity_rows,
    "claim_rivals": _rival_rows,
}
