"""The three networks that a library can be read as. Each reads the papers once, one at a time."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from operator import attrgetter

from kg.graph.network.kinds import PAPER
from kg.graph.network.network import Network
from kg.graph.network.nodes import Node
from kg.graph.network.selection import Selection
from kg.graph.network.subgraph import Filtered, apply_filters
from kg.graph.network.table import Row
from kg.model import (
    CLAIM_FIELDS,
    USER,
    Citation,
    Claim,
    Finding,
    LibraryPaper,
    Link,
    Outline,
    by_prominence,
    describe_setup,
)
from kg.vocabulary import Vocabulary

ReadPapers = Callable[[Sequence[str]], Iterable[LibraryPaper]]
"""Gives the papers with these ids, in that order."""

_CONFIDENCE = attrgetter("confidence")


def project(outline: Outline, read: ReadPapers, vocabulary: Vocabulary, selection: Selection | None = None) -> Network:
    selection = selection or Selection()
    filtered = apply_filters(outline, vocabulary, selection)
    network = Network(selection.projection)
    entities = _PROJECTIONS[selection.projection](network, filtered, read([paper.id for paper in filtered.outlines]))
    _add_entities(network, filtered, entities, vocabulary)
    return network


def _papers_and_entities(network: Network, filtered: Filtered, papers: Iterable[LibraryPaper]) -> Iterable[str]:
    """An edge for each relation of a paper to an entity, weighted by its number of quotes, and each citation."""
    entities: dict[str, None] = {}
    citations: dict[str, list[Citation]] = defaultdict(list)
    for citation in filtered.citations:
        citations[citation.paper].append(citation)
    for paper in papers:
        source, year = _paper_node(paper.id), paper.paper.year
        network.nodes.append(_paper_row(paper))
        evidence: dict[tuple[str, str], list[Link]] = defaultdict(list)
        for link, linked in filtered.links(paper):
            evidence[linked.id, link.relation].append(link)
        for (node, relation), links in sorted(evidence.items()):
            edge = _edge(source, node, relation, len(links), paper, max(links, key=_CONFIDENCE))
            if detailed := [link for link in links if link.gpus or link.version]:
                edge["gpus"] = max(link.gpus or 0 for link in detailed) or None
                edge["version"] = "; ".join(dict.fromkeys(link.version for link in detailed if link.version))
            if relation == "comparesWith" and paper.findings.claims:
                against = [claim for claim in _own_claims(paper) if filtered.nodes[node] in filtered.rivals(claim)]
                edge |= _figures(against)
            network.edges.append(edge)
            entities[node] = None
        for citation in citations.get(paper.id, ()):
            ends = {"source": source, "target": _paper_node(citation.cited)}
            network.edges.append(
                ends | {"relation": "cites", "weight": 1, "quote": citation.reference.text, "year": year}
            )
    return entities


def _cooccurrence(network: Network, filtered: Filtered, papers: Iterable[LibraryPaper]) -> Iterable[str]:
    """An edge between two entities, weighted by the number of papers whose own work involves both."""
    entities: set[str] = set()
    pairs: Counter[tuple[str, str]] = Counter()
    for subjects in map(filtered.subjects, papers):
        entities.update(subjects)
        pairs.update(combinations(subjects, 2))
    for (source, target), weight in sorted(pairs.items()):
        network.edges.append({"source": source, "target": target, "relation": "occursWith", "weight": weight})
    return sorted(entities)


def _who_beats_whom(network: Network, filtered: Filtered, papers: Iterable[LibraryPaper]) -> Iterable[str]:
    """An arrow from a paper's system, else the paper, to each rival, weighted by its headline wins, at least 1."""
    entities: dict[str, None] = {}
    for paper in papers:
        matchups: dict[tuple[str, str], list[Claim]] = defaultdict(list)
        for claim in _own_claims(paper):
            system = filtered.claimant(claim, paper)
            for rival in filtered.rivals(claim):
                if rival.id in filtered.kept:
                    matchups[system.id if system else _paper_node(paper.id), rival.id].append(claim)
        ends: dict[str, None] = {}
        for pair, claims in sorted(matchups.items()):
            if wins := by_prominence([claim for claim in claims if claim.outcome == "win"]):
                edge = _edge(*pair, "beats", max(1, sum(map(paper.findings.is_headline, wins))), paper, wins[0])
                edge |= {"speedup": wins[0].speedup, **_figures(claims), "paper": paper.id, **_parts(wins[0])}
                network.edges.append(edge)
                ends |= dict.fromkeys(pair)
        for end in ends:
            if end == _paper_node(paper.id):
                network.nodes.append(_paper_row(paper))
            else:
                entities[end] = None
    return entities


# Each adds its edges and the nodes of papers, and returns the ids of the other nodes.
_PROJECTIONS = {"papers": _papers_and_entities, "cooccurrence": _cooccurrence, "beats": _who_beats_whom}


def _paper_node(paper_id: str) -> str:
    return f"{PAPER}/{paper_id}"


def _edge(source: str, target: str, relation: str, weight: int, paper: LibraryPaper, finding: Finding) -> Row:
    record, span = paper.paper, finding.span
    return {
        "source": source,
        "target": target,
        "relation": relation,
        "weight": weight,
        "quote": span.text,
        "sentence": finding.sentence_text(record),
        "confidence": round(float(finding.confidence), 3),
        "corrected": finding.extractor == USER or None,
        "year": record.year,
        "section": record.section(span),
        "page": record.page(span),
    }


def _own_claims(paper: LibraryPaper) -> list[Claim]:
    return [claim for claim in paper.findings.distinct.claims if not claim.is_of_others]


def _figures(claims: Sequence[Claim]) -> Row:
    return {
        "figures": "; ".join(f"{claim.figure} ({claim.metric}, {claim.outcome})" for claim in claims),
        "setups": "; ".join(" · ".join([claim.figure, *describe_setup(claim)]) for claim in claims),
    }


def _parts(claim: Claim) -> Row:
    """Those that a table of claims shows, under the names of their columns."""
    parts: Row = {"against": "; ".join(rival.label for rival in claim.against), "estimated": claim.estimated or None}
    for field in CLAIM_FIELDS:
        if field.heading and field.column:
            names = "; ".join(entity.name for entity in field.entities(claim))
            parts[field.column] = names if field.holds_entities else field.shown(claim)
    return parts


def _add_entities(network: Network, filtered: Filtered, node_ids: Iterable[str], vocabulary: Vocabulary) -> None:
    papers: Counter[str] = Counter()
    first_year: dict[str, int] = {}
    for paper in sorted(filtered.outlines, key=lambda paper: paper.date or "", reverse=True):
        linked = {filtered.nodes[entity].id for entity, _ in paper.links}
        papers.update(linked)
        if paper.date:
            first_year |= dict.fromkeys(linked, int(paper.date[:4]))
    for node in node_ids:
        network.nodes.append(_entity_row(filtered.nodes[node], papers[node], first_year.get(node), vocabulary))


def _paper_row(paper: LibraryPaper) -> Row:
    record, findings = paper.paper, paper.findings.distinct
    return {
        "id": _paper_node(paper.id),
        "label": paper.label,
        "kind": PAPER,
        "year": record.year,
        "date": record.date,
        "authors": "; ".join(record.authors),
        "venue": record.venue,
        "arxiv_id": record.arxiv_id,
        "doi": record.doi,
        "url": record.url,
        "claims": len(findings.claims),
        "measurements": len(findings.measurements),
    }


def _entity_row(node: Node, papers: int, first_year: int | None, vocabulary: Vocabulary) -> Row:
    row: Row = {
        "id": node.id,
        "label": node.label,
        "kind": node.kind,
        "year": first_year,
        "roles": "; ".join(node.roles),
        "papers": papers,
        "catalogued": node.term is not None,
        "family": node.family,
        "covered_by": "; ".join(entity.name for entity in node.covered_by),
        "introduced_in": node.introduced_in,
    }
    if term := node.term:
        architecture = vocabulary.terms[term.architecture].name if term.architecture else None
        row |= {"vendor": term.vendor, "architecture": architecture, "segment": term.segment, "category": term.category}
        # `year` is when a node first appears among the papers, so a card's own year needs another name.
        row |= {"released" if name == "year" else name: value for name, value in term.specs}
    return row
