"""What one paper gives a network: the row of its node, and a row for each of its links.

They are made from a `LibraryPaper`. Unpacking one takes longer than all else that an export does with it, so an
abstract's rows, which have no sections, pages or repeated figures to work out, can also be copied from its stored JSON.
"""

from collections.abc import Sequence
from typing import NamedTuple

from kg.graph.network.kinds import PAPER
from kg.graph.network.table import Row
from kg.model import USER, Claim, Finding, LibraryPaper
from kg.store.outlines import StoredAbstract


class PaperRows(NamedTuple):
    id: str
    node: Row
    links: list[Row]
    """The `target` of each is still an entity's id."""
    claims: Sequence[Claim]
    """Those that are no repeats. One whose rivals are not named may be left out."""

    @classmethod
    def of(cls, paper: LibraryPaper) -> "PaperRows":
        links = [
            {"target": link.entity.id, "relation": link.relation}
            | evidence_row(paper, link)
            | {"gpus": link.gpus, "version": link.version}
            for link in paper.findings.links
        ]
        return cls(paper.id, node_row(paper), links, paper.findings.distinct.claims)

    @classmethod
    def of_abstract(cls, stored: StoredAbstract) -> "PaperRows":
        record, claims = stored.paper, stored.findings.get("claims", ())
        node = _node_row(stored.id, stored.label, record, len(claims), len(stored.findings.get("measurements", ())))
        links = []
        for link in stored.findings.get("links", ()):
            span, (start, end) = link["span"], link["sentence"]
            row = {
                "target": link["entity"]["id"],
                "relation": link["relation"],
                "quote": span["text"],
                "sentence": record[span["field"]][start:end],
                "confidence": round(link.get("confidence", 1.0), 3),
                "corrected": link["extractor"] == USER or None,
                "year": node["year"],
            }
            if "gpus" in link or "version" in link:
                row |= {"gpus": link.get("gpus"), "version": link.get("version")}
            links.append(row)
        named = [claim for claim in claims if any("entity" in rival for rival in claim.get("against", ()))]
        return cls(stored.id, node, links, list(map(Claim.model_validate, named)))


def node_id(paper_id: str) -> str:
    return f"{PAPER}/{paper_id}"


def node_row(paper: LibraryPaper) -> Row:
    distinct = paper.findings.distinct
    return _node_row(paper.id, paper.label, vars(paper.paper), len(distinct.claims), len(distinct.measurements))


def _node_row(paper_id: str, label: str, record: Row, claims: int, measurements: int) -> Row:
    return {
        "id": node_id(paper_id),
        "label": label,
        "kind": PAPER,
        "year": int(record["date"][:4]) if record["date"] else None,
        "date": record["date"],
        "authors": "; ".join(record["authors"]),
        "venue": record.get("venue"),
        "arxiv_id": record["arxiv_id"],
        "doi": record.get("doi"),
        "url": record.get("url"),
        "claims": claims,
        "measurements": measurements,
    }


def evidence_row(paper: LibraryPaper, finding: Finding) -> Row:
    return {
        "quote": finding.span.text,
        "sentence": finding.sentence_text(paper.paper),
        "confidence": round(float(finding.confidence), 3),
        "corrected": finding.extractor == USER or None,
        "year": paper.paper.year,
        "section": paper.paper.section(finding.span),
        "page": paper.paper.page(finding.span),
    }
