"""What depends on the whole library about an entity: its usual spelling, its roles, and who introduced it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic_core import from_json

from kg.model import Entity, Findings, LibraryEntity, LibraryPaper, kind_of
from kg.store.citations import systems
from kg.store.database import Database

_DESCRIBED = """SELECT entity, group_concat(DISTINCT role), max(catalogued), known_as, min(paper),
    CASE count(*) WHEN 1 THEN json_array(name, family) ELSE (
        SELECT json_array(name, family) FROM uses AS spelling WHERE spelling.entity = uses.entity AND confidence >= ?1
        GROUP BY name, family ORDER BY count(*) DESC, name, family LIMIT 1
    ) END,
    EXISTS (SELECT 1 FROM uses AS other WHERE other.entity = coalesce(uses.known_as, uses.entity))
FROM uses WHERE confidence >= ?1 {} GROUP BY entity ORDER BY entity"""
"""A row for each entity. It ends with the usual spelling, and whether any paper uses the name that others would."""


@dataclass(frozen=True)
class Described:
    entity: LibraryEntity
    roles: frozenset[str]
    """The relations by which papers link to it, and the terms by which figures name it, such as `measuredOn`."""


def own_systems(paper_id: str, findings: Findings) -> Findings:
    """The findings with each introduced system made the paper's own, so that two of one name stay two."""
    return _with_systems(findings, lambda each: {"id": f"system/{paper_id}/{each.id}", "catalogued": False})


def public_systems(paper_id: str, findings: Findings) -> Findings:
    """The reverse of `own_systems`."""
    return _with_systems(findings, lambda each: {"id": public_id(paper_id, each)})


def _with_systems(findings: Findings, changes: Callable[[Entity], dict[str, object]]) -> Findings:
    links = tuple(
        link.model_copy(update={"entity": link.entity.model_copy(update=changes(link.entity))})
        if link.relation == "introduces"
        else link
        for link in findings.links
    )
    return findings.model_copy(update={"links": links})


def with_cited_systems(findings: Findings, cited: Mapping[str, Entity]) -> Findings:
    """The findings with other papers' systems in place of the names that stand for them."""
    links = (link.model_copy(update={"entity": cited.get(link.entity.id, link.entity)}) for link in findings.links)
    results = [result.with_entities(lambda _, each: cited.get(each.id, each)) for result in findings.results]
    return Findings.of(links, results)


def public_id(paper_id: str, entity: Entity) -> str:
    """The id under which other papers would name an entity of this paper."""
    return entity.id.removeprefix(f"system/{paper_id}/")


def record_uses(database: Database, paper: LibraryPaper) -> None:
    rows: dict[tuple[str, str], tuple[object, ...]] = {}
    for entity, role, confidence in sorted(uses_in(paper.findings), key=lambda use: -use[2]):
        known_as = public_id(paper.id, entity) if role == "introduces" else None
        details = (paper.paper.year, confidence, entity.name, entity.catalogued, entity.family, known_as)
        rows.setdefault((entity.id, role), (entity.id, role, paper.id, *details))
    database.executemany("INSERT INTO uses VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", rows.values())


def forget_uses(database: Database, paper_id: str) -> None:
    database.execute("DELETE FROM uses WHERE paper = ?", (paper_id,))


def named_by(database: Database, paper_id: str) -> list[str]:
    return database.column("SELECT DISTINCT entity FROM uses WHERE paper = ?", paper_id)


def uses_in(findings: Findings) -> Iterator[tuple[Entity, str, float]]:
    for link in findings.links:
        yield link.entity, link.relation, link.confidence
    for result in findings.results:
        for field, entity in result.entities():
            yield entity, field.term, result.confidence


def describe(database: Database, ids: Iterable[str] | None = None, min_confidence: float = 0) -> Iterator[Described]:
    """Every entity that papers name, in id order, or those of `ids` that they name."""
    if ids is None:
        rows: Iterable[Any] = database.execute(_DESCRIBED.format(""), (min_confidence,))
    else:
        query = _DESCRIBED.format("AND entity = ?2")
        rows = (row for each in ids for row in database.execute(query, (min_confidence, each)))
    for entity_id, roles, catalogued, known_as, first_paper, spelling, is_used in rows:
        name, family = from_json(spelling)
        introducer = _sole_introducer(database, known_as or entity_id, min_confidence) if is_used else None
        known = {
            "catalogued": catalogued,
            "family": family,
            "introduced_in": first_paper if known_as else introducer,
            "same_as": known_as if introducer == first_paper else None,
        }
        # pydantic keeps a set of the given fields, which past four of them doubles an entity's memory.
        entity = LibraryEntity(id=entity_id, name=name, **{field: value for field, value in known.items() if value})
        yield Described(entity, frozenset(roles.split(",")))


def _sole_introducer(database: Database, entity_id: str, min_confidence: float) -> str | None:
    """The one paper that others can mean by this name, if others use it."""
    introducers = database.execute(
        "SELECT paper, year FROM uses WHERE known_as = ? AND confidence >= ?", (entity_id, min_confidence)
    ).fetchall()
    # A term of the vocabulary is one thing, so what one paper cites for it holds for all.
    is_term = kind_of(entity_id) != "name"
    cited = [each for each in introducers if is_term and systems.is_cited_for(database, entity_id, each[0])]
    if len(cited or introducers) != 1:
        return None
    [(paper_id, year)] = cited or introducers
    users, first_year = database.execute(
        "SELECT count(*), min(year) FROM uses WHERE entity = ? AND paper != ? AND confidence >= ?",
        (entity_id, paper_id, min_confidence),
    ).fetchone()
    if not users or cited:
        return paper_id if users else None
    # A name that was in use in an earlier year, or for which a paper cites other work, is somebody else's.
    is_older = year and first_year and first_year < year
    return None if is_older or systems.disputing(database, entity_id, paper_id) else paper_id


def systems_known_as(database: Database, ids: Iterable[str]) -> set[str]:
    return {system for each in ids for system in database.column("SELECT entity FROM uses WHERE known_as = ?", each)}


def named_among(database: Database, ids: Iterable[str], min_confidence: float = 0) -> list[str]:
    """Those of `ids` that some paper names."""
    query = "SELECT 1 FROM uses WHERE entity = ? AND confidence >= ? LIMIT 1"
    return [each for each in ids if database.column(query, each, min_confidence)]


def every_spelling(database: Database) -> Iterator[Entity]:
    """Each entity, once for each way in which papers spell it."""
    rows = database.execute("SELECT DISTINCT entity, name, family FROM uses")
    return (Entity(id=entity_id, name=name, family=family) for entity_id, name, family in rows)


def papers_with(database: Database, entity_id: str, role: str) -> list[str]:
    return database.column("SELECT paper FROM uses WHERE entity = ? AND role = ?", entity_id, role)


def papers_naming(database: Database, entity_id: str) -> list[str]:
    return database.column(
        "SELECT paper FROM uses WHERE entity = ?1 UNION SELECT paper FROM uses WHERE known_as = ?1", entity_id
    )
