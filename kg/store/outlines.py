"""Every paper's outline, from the tables alone: no findings are unpacked."""

import json
from collections import defaultdict

from kg.model import PaperOutline
from kg.model.entities import RELATION_KINDS
from kg.store.database import Database, reading

_RIVAL_ROLES = ("baseline", "againstHardware")
"""The terms of the fields that make up `Claim.rivals`."""


def every(database: Database, min_confidence: float = 0) -> list[PaperOutline]:
    """In id order."""
    links: dict[str, list[tuple[str, str]]] = defaultdict(list)
    rivals: dict[str, list[str]] = defaultdict(list)
    uses = "SELECT entity, role, json_group_array(paper) FROM uses WHERE confidence >= ? GROUP BY entity, role"
    for entity, role, paper_ids in database.execute(uses, (min_confidence,)):
        link = (entity, role)  # One for all its papers.
        for paper_id in json.loads(paper_ids):
            if role in RELATION_KINDS:
                links[paper_id].append(link)
            elif role in _RIVAL_ROLES:
                rivals[paper_id].append(entity)
    outlines = []
    for paper_id, identifiers, date in database.execute("SELECT id, identifiers, date FROM papers ORDER BY id"):
        with reading(paper_id):
            names = tuple(json.loads(identifiers))
        own_rivals = tuple(dict.fromkeys(rivals.pop(paper_id, ())))
        outlines.append(PaperOutline(paper_id, names, date, tuple(links.pop(paper_id, ())), own_rivals))
    return outlines
