"""The three networks that a library can be read as. Each reads the papers once, one at a time.

Attribute values are only `str`, `int`, `float` and `bool`, and what is unknown is left out, so any writer takes them.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from operator import attrgetter

from kg.graph.network.kinds import PAPER
from kg.graph.network.network import Attributes, Network
from kg.graph.network.nodes import Node
from kg.graph.network.selection import Selection
from kg.graph.network.subgraph import Filtered, apply_filters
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
        source = _paper_node(paper.id)
        network.add_node(source, _paper_attributes(paper))
        evidence: dict[tuple[str, str], list[Link]] = defaultdict(list)
        for link, linked in filtered.links(paper):
            evidence[linked.id, link.relation].append(link)
        for (node, relation), links in sorted(evidence.items()):
            attributes = _edge(relation, len(links), paper, max(links, key=_CONFIDENCE))
            if detailed := [link for link in links if link.gpus or link.version]:
                versions = "; ".join(dict.fromkeys(link.version for link in detailed if link.version))
                attributes |= _known(gpus=max(link.gpus or 0 for link in detailed) or None, version=versions)
            if relation == "comparesWith":
                against = [claim for claim in _own_claims(paper) if filtered.nodes[node] in filtered.rivals(claim)]
                attributes |= _figures(against)
            network.add_edge(source, node, attributes)
            entities[node] = None
        for citation in citations.get(paper.id, ()):
            attributes = _known(relation="cites", weight=1, quote=citation.reference.text, year=paper.paper.year)
            network.add_edge(source, _paper_node(citation.cited), attributes)
    return entities


def _cooccurrence(network: Network, filtered: Filtered, papers: Iterable[LibraryPaper]) -> Iterable[str]:
    """An edge between two entities, weighted by the number of papers whose own work involves both."""
    entities: set[str] = set()
    pairs: Counter[tuple[str, str]] = Counter()
    for subjects in map(filtered.subjects, papers):
        entities.update(subjects)
        pairs.update(combinations(subjects, 2))
    for pair in sorted(pairs):
        network.add_edge(*pair, {"relation": "occursWith", "weight": pairs[pair]})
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
                attributes = _edge("beats", max(1, sum(map(paper.findings.is_headline, wins))), paper, wins[0])
                attributes |= _known(speedup=wins[0].speedup, **_figures(claims), paper=paper.id) | _parts(wins[0])
                network.add_edge(*pair, attributes)
                ends |= dict.fromkeys(pair)
        for end in ends:
            if end == _paper_node(paper.id):
                network.add_node(end, _paper_attributes(paper))
            else:
                entities[end] = None
    return entities


# Each adds its edges and the nodes of papers, and returns the ids of the other nodes.
_PROJECTIONS = {"papers": _papers_and_entities, "cooccurrence": _cooccurrence, "beats": _who_beats_whom}


def _paper_node(paper_id: str) -> str:
    return f"{PAPER}/{paper_id}"


def _known(**attributes: object) -> Attributes:
    return {name: value for name, value in attributes.items() if value is not None and value != ""}


def _edge(relation: str, weight: int, paper: LibraryPaper, finding: Finding) -> Attributes:
    return _known(
        relation=relation,
        weight=weight,
        quote=finding.span.text,
        sentence=finding.sentence_text(paper.paper),
        confidence=round(float(finding.confidence), 3),
        corrected=finding.extractor == USER or None,
        year=paper.paper.year,
        section=paper.paper.section(finding.span),
        page=paper.paper.page(finding.span),
    )


def _own_claims(paper: LibraryPaper) -> list[Claim]:
    return [claim for claim in paper.findings.distinct.claims if not claim.is_of_others]


def _figures(claims: Sequence[Claim]) -> Attributes:
    return _known(
        figures="; ".join(f"{claim.figure} ({claim.metric}, {claim.outcome})" for claim in claims),
        setups="; ".join(" · ".join([claim.figure, *describe_setup(claim)]) for claim in claims),
    )


def _parts(claim: Claim) -> Attributes:
    """Those that a table of claims shows, under the names of their columns."""
    parts = {"against": "; ".join(rival.label for rival in claim.against), "estimated": claim.estimated or None}
    for field in CLAIM_FIELDS:
        if field.heading and field.column:
            names = "; ".join(entity.name for entity in field.entities(claim))
            parts[field.column] = names if field.holds_entities else field.shown(claim)
    return _known(**parts)


def _add_entities(network: Network, filtered: Filtered, node_ids: Iterable[str], vocabulary: Vocabulary) -> None:
    papers: Counter[str] = Counter()
    first_year: dict[str, int] = {}
    for paper in sorted(filtered.outlines, key=lambda paper: paper.date or "", reverse=True):
        linked = {filtered.nodes[entity].id for entity, _ in paper.links}
        papers.update(linked)
        if paper.date:
            first_year |= dict.fromkeys(linked, int(paper.date[:4]))
    for node in node_ids:
        network.add_node(node, _entity_attributes(filtered.nodes[node], papers[node], first_year.get(node), vocabulary))


def _paper_attributes(paper: LibraryPaper) -> Attributes:
    record = paper.paper
    return _known(
        label=paper.label,
        kind=PAPER,
        year=record.year,
        date=record.date,
        authors="; ".join(record.authors),
        venue=record.venue,
        arxiv_id=record.arxiv_id,
        doi=record.doi,
        url=record.url,
        claims=len(paper.findings.distinct.claims),
        measurements=len(paper.findings.distinct.measurements),
    )


def _entity_attributes(node: Node, papers: int, first_year: int | None, vocabulary: Vocabulary) -> Attributes:
    attributes = _known(
        label=node.label,
        kind=node.kind,
        year=first_year,
        roles="; ".join(node.roles),
        papers=papers,
        catalogued=node.term is not None,
        family=node.family,
        covered_by="; ".join(entity.name for entity in node.covered_by),
        introduced_in=node.introduced_in,
    )
    if term := node.term:
        architecture = vocabulary.terms[term.architecture].name if term.architecture else None
        attributes |= _known(vendor=term.vendor, architecture=architecture, segment=term.segment)
        # `year` is when a node first appears among the papers, so a card's own year needs another name.
        specs = {"released" if name == "year" else name: value for name, value in term.specs}
        attributes |= _known(category=term.category, **specs)
    return attributes
