"""The three networks that a library can be read as. Each reads only the papers that it needs, one at a time."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from operator import itemgetter

from kg.graph.network.network import Network
from kg.graph.network.nodes import Node
from kg.graph.network.paper_rows import PaperRows, evidence_row, node_id, node_row
from kg.graph.network.selection import Selection
from kg.graph.network.subgraph import ONLY_MENTIONS, Filtered, apply_filters
from kg.graph.network.table import Row
from kg.model import CLAIM_FIELDS, Citation, Claim, LibraryPaper, Outline, by_prominence, describe_setup
from kg.vocabulary import Vocabulary


def project(
    outline: Outline,
    read: Callable[[Sequence[str]], Iterable[LibraryPaper]],
    read_rows: Callable[[Sequence[str]], Iterable[PaperRows]],
    vocabulary: Vocabulary,
    selection: Selection | None = None,
) -> Network:
    """`read` and `read_rows` give the papers with some ids, in id order."""
    selection = selection or Selection()
    filtered = apply_filters(outline, vocabulary, selection)
    network = Network(selection.projection)
    # Each adds its edges and the nodes of papers, and returns the ids of the other nodes.
    if selection.projection == "papers":
        entities = _papers_and_entities(network, filtered, read_rows([paper.id for paper in filtered.outlines]))
    elif selection.projection == "beats":
        as_rival = (use for uses in filtered.uses.values() for use in uses if use.relation is None)
        entities = _who_beats_whom(network, filtered, read(sorted({paper for use in as_rival for paper in use.papers})))
    else:
        entities = _cooccurrence(network, filtered)
    _add_entities(network, filtered, entities, vocabulary)
    return network


def _papers_and_entities(network: Network, filtered: Filtered, papers: Iterable[PaperRows]) -> Iterable[str]:
    """An edge for each relation of a paper to an entity, weighted by its number of quotes, and each citation."""
    entities: dict[str, None] = {}
    drawn_as = {entity: node.id for entity, node in filtered.nodes.items() if node.id in filtered.kept}
    citations: dict[str, list[Citation]] = defaultdict(list)
    for citation in filtered.citations:
        citations[citation.paper].append(citation)
    for paper in papers:
        source = paper.node["id"]
        network.nodes.append(paper.node)
        evidence: dict[tuple[str, str], list[Row]] = defaultdict(list)
        for link in paper.links:
            if target := drawn_as.get(link["target"]):
                evidence[target, link["relation"]].append(link)
        against = _by_rival(paper.claims, filtered)
        for (target, relation), links in sorted(evidence.items()):
            edge = links[0] if len(links) == 1 else _joined(links)
            edge["source"], edge["target"], edge["weight"] = source, target, len(links)
            if relation == "comparesWith" and target in against:
                edge |= _figures(against[target])
            network.edges.append(edge)
            entities[target] = None
        for citation in citations.get(paper.id, ()):
            edge = {"source": source, "target": node_id(citation.cited), "relation": "cites", "weight": 1}
            network.edges.append(edge | {"quote": citation.reference.text, "year": paper.node["year"]})
    return entities


def _joined(links: Sequence[Row]) -> Row:
    """The surest quote, with the most GPUs and every version that any gives."""
    versions = dict.fromkeys(link["version"] for link in links if link.get("version"))
    gpus = max(link.get("gpus") or 0 for link in links)
    return max(links, key=itemgetter("confidence")) | {"gpus": gpus or None, "version": "; ".join(versions)}


def _cooccurrence(network: Network, filtered: Filtered) -> Iterable[str]:
    """An edge between two entities, weighted by the number of papers whose own work involves both."""
    subjects: dict[str, set[str]] = defaultdict(set)
    for node in filtered.kept:
        for use in filtered.uses[node]:
            for paper in use.papers if use.relation not in (None, ONLY_MENTIONS) else ():
                subjects[paper].add(node)
    pairs = Counter(pair for nodes in subjects.values() for pair in combinations(sorted(nodes), 2))
    for (source, target), weight in sorted(pairs.items()):
        network.edges.append({"source": source, "target": target, "relation": "occursWith", "weight": weight})
    return sorted(set().union(*subjects.values()))


def _who_beats_whom(network: Network, filtered: Filtered, papers: Iterable[LibraryPaper]) -> Iterable[str]:
    """An arrow from a paper's system, else the paper, to each rival, weighted by its headline wins, at least 1."""
    entities: dict[str, None] = {}
    for paper in papers:
        matchups: dict[tuple[str, str], list[Claim]] = defaultdict(list)
        for rival, claims in _by_rival(paper.findings.distinct.claims, filtered).items():
            for claim in claims:
                system = filtered.claimant(claim, paper)
                matchups[system.id if system else node_id(paper.id), rival].append(claim)
        ends: dict[str, None] = {}
        is_headline = paper.findings.headline_test()
        for (source, target), claims in sorted(matchups.items()):
            if wins := by_prominence([claim for claim in claims if claim.outcome == "win"]):
                weight = max(1, sum(map(is_headline, wins)))
                edge: Row = {"source": source, "target": target, "relation": "beats", "weight": weight}
                edge |= evidence_row(paper, wins[0]) | {"speedup": wins[0].speedup}
                network.edges.append(edge | _figures(claims) | {"paper": paper.id} | _parts(wins[0]))
                ends |= dict.fromkeys((source, target))
        for end in ends:
            if end == node_id(paper.id):
                network.nodes.append(node_row(paper))
            else:
                entities[end] = None
    return entities


def _by_rival(claims: Iterable[Claim], filtered: Filtered) -> dict[str, list[Claim]]:
    """A paper's own figures against each node that is kept."""
    against: dict[str, list[Claim]] = {}
    for claim in claims:
        for rival in filtered.rivals(claim):
            if rival.id in filtered.kept and not claim.is_of_others:
                against.setdefault(rival.id, []).append(claim)
    return against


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
    years = {paper.id: int(paper.date[:4]) for paper in filtered.outlines if paper.date}
    for node in node_ids:
        papers = {paper for use in filtered.uses[node] if use.relation for paper in use.papers}
        first_year = min(filter(None, map(years.get, papers)), default=None)
        network.nodes.append(_entity_row(filtered.nodes[node], len(papers), first_year, vocabulary))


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
