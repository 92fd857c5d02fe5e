"""Every paper's outline, from the tables alone: no findings are unpacked."""

from functools import cache

from pydantic_core import from_json

from kg.model import PaperOutline
from kg.model.entities import RELATION_KINDS
from kg.store.database import Database, reading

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
