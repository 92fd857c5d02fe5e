"""The three networks that a library can be read as.

Attribute values are only `str`, `int`, `float` and `bool`, and what is unknown is left out, so any writer takes them.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import combinations
from typing import TYPE_CHECKING, Any, TypeAlias

from kg.graph.network.kinds import PAPER
from kg.graph.network.nodes import Node
from kg.graph.network.selection import Selection
from kg.graph.network.subgraph import Subgraph, select
from kg.model import CLAIM_FIELDS, USER, Claim, Finding, LibraryPaper, Link, Snapshot, describe_setup
from kg.vocabulary import Vocabulary

if TYPE_CHECKING:
    import networkx as nx

Graph: TypeAlias = "nx.Graph[str]"
Attributes = dict[str, Any]


def to_networkx(snapshot: Snapshot, vocabulary: Vocabulary, selection: Selection | None = None) -> Graph:
    """A `MultiDiGraph` keyed by relation for "papers", a `Graph` for "cooccurrence" and a `DiGraph` for "beats"."""
    selection = selection or Selection()
    subgraph = select(snapshot, vocabulary, selection)
    graph = _PROJECTIONS[selection.projection](subgraph)
    _describe_nodes(graph, subgraph, vocabulary)
    return graph


def _papers_and_entities(subgraph: Subgraph) -> Graph:
    """An edge for each relation of a paper to an entity, weighted by its number of quotes, and each citation."""
    import networkx as nx

    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    graph.add_nodes_from(_paper_node(paper) for paper in subgraph.papers)
    for paper in subgraph.papers:
        evidence: dict[tuple[str, str], list[Link]] = defaultdict(list)
        for link, linked in subgraph.links(paper):
            evidence[linked.id, link.relation].append(link)
        for (node, relation), links in sorted(evidence.items()):
            attributes = _edge(relation, len(links), paper, max(links, key=lambda link: link.confidence))
            versions = "; ".join(dict.fromkeys(link.version for link in links if link.version))
            attributes |= _known(gpus=max(link.gpus or 0 for link in links) or None, version=versions)
            if relation == "comparesWith":
                against = [claim for claim in _own_claims(paper) if subgraph.nodes[node] in subgraph.rivals(claim)]
                attributes |= _figures(against)
            graph.add_edge(_paper_node(paper), node, relation, **attributes)
    years = {paper.id: paper.paper.year for paper in subgraph.papers}
    for citation in subgraph.citations:
        attributes = _known(relation="cites", weight=1, quote=citation.reference.text, year=years[citation.paper])
        graph.add_edge(f"{PAPER}/{citation.paper}", f"{PAPER}/{citation.cited}", "cites", **attributes)
    return graph


def _cooccurrence(subgraph: Subgraph) -> Graph:
    """An edge between two entities, weighted by the number of papers whose own work involves both."""
    import networkx as nx

    graph: Graph = nx.Graph()
    subjects = [subgraph.subjects(paper) for paper in subgraph.papers]
    graph.add_nodes_from(sorted({node for nodes in subjects for node in nodes}))
    pairs = Counter(pair for nodes in subjects for pair in combinations(nodes, 2))
    graph.add_edges_from((*pair, {"relation": "occursWith", "weight": count}) for pair, count in sorted(pairs.items()))
    return graph


def _who_beats_whom(subgraph: Subgraph) -> Graph:
    """An arrow from a paper's system, else the paper, to each rival, weighted by the claims in its favour."""
    import networkx as nx

    graph: nx.DiGraph[str] = nx.DiGraph()
    for paper in subgraph.papers:
        matchups: dict[tuple[str, str], list[Claim]] = defaultdict(list)
        for claim in _own_claims(paper):
            system = subgraph.claimant(claim, paper)
            for rival in subgraph.rivals(claim):
                if rival.id in subgraph.kept:
                    matchups[system.id if system else _paper_node(paper), rival.id].append(claim)
        for pair, claims in sorted(matchups.items()):
            if wins := [claim for claim in claims if claim.outcome == "win"]:
                attributes = _edge("beats", len(wins), paper, wins[0])
                attributes |= _known(speedup=wins[0].speedup, **_figures(claims), paper=paper.id) | _parts(wins[0])
                graph.add_edge(*pair, **attributes)
    return graph


_PROJECTIONS: dict[str, Callable[[Subgraph], Graph]] = {
    "papers": _papers_and_entities,
    "cooccurrence": _cooccurrence,
    "beats": _who_beats_whom,
}


def _paper_node(paper: LibraryPaper) -> str:
    return f"{PAPER}/{paper.id}"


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
    )


def _own_claims(paper: LibraryPaper) -> list[Claim]:
    return [claim for claim in paper.findings.claims if not claim.is_of_others]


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


def _describe_nodes(graph: Graph, subgraph: Subgraph, vocabulary: Vocabulary) -> None:
    linking: dict[str, list[LibraryPaper]] = defaultdict(list)
    for paper in subgraph.papers:
        if _paper_node(paper) in graph:
            graph.nodes[_paper_node(paper)].update(_paper_attributes(paper))
        for node in {subgraph.nodes[link.entity.id].id for link in paper.findings.links}:
            linking[node].append(paper)
    for node, attributes in graph.nodes(data=True):
        if not attributes:
            attributes.update(_entity_attributes(subgraph.nodes[node], linking[node], vocabulary))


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
        claims=len(paper.findings.claims),
        measurements=len(paper.findings.measurements),
    )


def _entity_attributes(node: Node, papers: Sequence[LibraryPaper], vocabulary: Vocabulary) -> Attributes:
    attributes = _known(
        label=node.label,
        kind=node.kind,
        year=min(filter(None, (paper.paper.year for paper in papers)), default=None),
        roles="; ".join(node.roles),
        papers=len(papers),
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
