"""Reading every paper quickly, with no findings unpacked: its outline from the tables, or its JSON as it stands."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

from pydantic_core import from_json

from kg.model import RELATION_KINDS, WITH_THE_BODY, PaperOutline, UsedBy
from kg.store.database import Database, reading
from kg.store.queries import AMONG, json_list

T = TypeVar("T")

_RELATIONS: dict[str, str | None] = {name: name for name in RELATION_KINDS}
_RELATIONS |= {"baseline": None, "againstHardware": None}
"""By role in `uses`. The last two are the terms of the fields that make up `Claim.rivals`."""


def papers(database: Database) -> list[PaperOutline]:
    """In id order."""
    outlines = []
    for paper_id, identifiers, date in database.execute("SELECT id, identifiers, date FROM papers"):
        with reading(paper_id):
            outlines.append(PaperOutline(paper_id, tuple(from_json(identifiers)), date))
    return sorted(outlines)


def uses(database: Database, min_confidence: float = 0) -> Iterator[UsedBy]:
    query = "SELECT entity, role, json_group_array(paper) FROM uses WHERE confidence >= ? GROUP BY entity, role"
    for entity, role, ids in database.execute(query, (min_confidence,)):
        if role in _RELATIONS:
            yield UsedBy(entity, _RELATIONS[role], from_json(ids))


class StoredAbstract(NamedTuple):
    """A `LibraryPaper` without a full text, as JSON. A field that has its default value may be missing."""

    id: str
    label: str
    paper: dict[str, Any]
    findings: dict[str, Any]


def abstracts(
    database: Database, ids: Sequence[str], convert: Callable[[StoredAbstract], T]
) -> Iterator[tuple[str, T | None]]:
    """The papers of `ids` in id order, converted, or None for each that has any part of a full text."""
    query = f"""SELECT id, label, coalesce(findings, extracted), details, authors, date, arxiv_id, title, abstract,
        typeof(body) != 'null' FROM papers WHERE id {AMONG} ORDER BY id"""
    rows = database.execute(query, (json_list(ids),))
    for paper_id, label, findings, details, authors, date, arxiv_id, title, abstract, has_body in rows:
        with reading(paper_id):
            if has_body or not (paper := from_json(details)).keys().isdisjoint(WITH_THE_BODY):
                yield paper_id, None
            else:
                paper.update(authors=from_json(authors), date=date, arxiv_id=arxiv_id, title=title, abstract=abstract)
                stored = StoredAbstract(paper_id, label, paper, from_json(findings, cache_strings="keys"))
                yield paper_id, convert(stored)
