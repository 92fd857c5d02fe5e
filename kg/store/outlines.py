"""Reading every paper quickly, with no findings unpacked: its outline from the tables, or its JSON as it stands."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from pydantic_core import from_json

from kg.model import WITH_THE_BODY, PaperOutline
from kg.model.entities import RELATION_KINDS
from kg.store.database import Database, reading
from kg.store.queries import AMONG, json_list

_RIVAL_ROLES = ("baseline", "againstHardware")
"""The terms of the fields that make up `Claim.rivals`."""


def every(database: Database, min_confidence: float = 0) -> list[PaperOutline]:
    """In id order."""

    @cache  # So that papers share each pair.
    def pair(use: str) -> tuple[str, str]:
        role, _, entity = use.partition(" ")
        return entity, role

    # Without a condition on confidence, an index holds all that is needed.
    query = f"""SELECT id, identifiers, date, (
        SELECT json_group_array(role || ' ' || entity) FROM uses
        WHERE paper = papers.id AND {"confidence >= ?" if min_confidence else "? = 0"}
    ) FROM papers"""
    outlines = []
    for paper_id, identifiers, date, uses in database.execute(query, (min_confidence,)):
        with reading(paper_id):
            names = tuple(from_json(identifiers))
        pairs = list(map(pair, from_json(uses)))
        links = tuple([each for each in pairs if each[1] in RELATION_KINDS])
        rivals = tuple([entity for entity, role in pairs if role in _RIVAL_ROLES])
        outlines.append(PaperOutline(paper_id, names, date, links, rivals))
    return sorted(outlines)


class StoredAbstract(NamedTuple):
    """A `LibraryPaper` without a full text, as JSON. A field that has its default value may be missing."""

    id: str
    label: str
    paper: dict[str, Any]
    findings: dict[str, Any]


def abstracts(database: Database, ids: Sequence[str]) -> Iterator[tuple[str, StoredAbstract | None]]:
    """The papers of `ids` in id order, with None for each that has any part of a full text."""
    query = f"""SELECT id, label, coalesce(findings, extracted), details, authors, date, arxiv_id, title, abstract,
        typeof(body) != 'null' FROM papers WHERE id {AMONG} ORDER BY id"""
    rows = database.execute(query, (json_list(ids),))
    for paper_id, label, findings, details, authors, date, arxiv_id, title, abstract, has_body in rows:
        with reading(paper_id):
            if has_body or not (paper := from_json(details)).keys().isdisjoint(WITH_THE_BODY):
                yield paper_id, None
            else:
                paper.update(authors=from_json(authors), date=date, arxiv_id=arxiv_id, title=title, abstract=abstract)
                yield paper_id, StoredAbstract(paper_id, label, paper, from_json(findings))
