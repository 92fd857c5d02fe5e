"""The opening map: the main entities, placed so that those which share papers lie together."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from kg.graph.network.subgraph import Subgraph
from kg.vocabulary import Vocabulary
from kg.vocabulary.roll_ups import broader

Floats = NDArray[np.float64]

MAIN = 64
"""How many entities the map opens with."""
_RESERVE = 400
"""How many get a place, for when the reader asks for more or turns kinds off."""
_TIES = 3
_SMALLEST_COMMUNITY, _LARGEST_COMMUNITY = 4, 14
# By count alone, techniques would crowd out the cards. Each kind gets places in about these proportions.
_SHARES = {
    "technique": 20,
    "hardware": 13,
    "software": 13,
    "workload": 4,
    "bottleneck": 3,
    "baseline": 3,
    "architecture": 2,
    "feature": 2,
    "format": 2,
    "system": 2,
}


@dataclass(frozen=True)
class Position:
    id: str
    x: float
    y: float
    community: int
    """Entities of one community share papers more with each other than with the rest."""


@dataclass(frozen=True)
class Overview:
    positions: Sequence[Position]
    """The most important first."""
    ties: Sequence[tuple[str, str, float]]
    """Pairs that share papers, each with a strength from 0 to 1."""


def overview(subgraph: Subgraph, vocabulary: Vocabulary) -> Overview:
    above = {node: broader(node, vocabulary) for node in subgraph.kept}
    involved = [
        {node for subject in subgraph.subjects(paper) for node in (subject, *above[subject]) if node in subgraph.kept}
        for paper in subgraph.papers
    ]
    nodes = _ranked(Counter(node for nodes in involved for node in nodes), subgraph)[:_RESERVE]
    if not nodes:
        return Overview([], [])
    strength = _strengths(nodes, involved)
    points, communities = _place_main(strength[:MAIN, :MAIN])
    for row in range(len(points), len(nodes)):
        pull = strength[row, :row] ** 4
        points.append(pull @ np.array(points) / pull.sum() if pull.any() else np.array([np.cos(row), np.sin(row)]))
        communities.append(communities[int(pull.argmax())] if pull.any() else -1)
    positions = [
        Position(node, round(float(x), 3), round(float(y), 3), community)
        for node, (x, y), community in zip(nodes, points, communities, strict=True)
    ]
    pairs = sorted(set(_likely_ties(strength, [subgraph.nodes[node].kind for node in nodes])))
    return Overview(positions, [(nodes[a], nodes[b], round(float(strength[a, b]), 3)) for a, b in pairs])


def _ranked(papers: Counter[str], subgraph: Subgraph) -> list[str]:
    """Entities that papers share come first. Within that, the kinds take turns, and a rare entity waits longer."""
    places: Counter[str] = Counter()
    order = {}
    for node in sorted(papers, key=lambda node: (-papers[node], not subgraph.nodes[node].term, node)):
        kind = subgraph.nodes[node].kind
        order[node] = (papers[node] < 2, (places[kind] + 0.5) / _SHARES[kind] / papers[node] ** 0.4)
        places[kind] += 1
    return sorted(order, key=order.__getitem__)


def _strengths(nodes: Sequence[str], involved: Sequence[set[str]]) -> Floats:
    """The cosine of two entities' sets of papers, so that a hub is not close to everything."""
    number = {node: position for position, node in enumerate(nodes)}
    shared = np.zeros((len(nodes), len(nodes)))
    for subjects in involved:
        rows = [number[node] for node in subjects if node in number]
        shared[np.ix_(rows, rows)] += 1
    papers = shared.diagonal().copy()
    np.fill_diagonal(shared, 0)
    # One shared paper may be chance, so it counts for half.
    strength: Floats = shared / np.sqrt(np.outer(papers, papers)) * shared / (shared + 1)
    return strength


def _strongest(strength: Floats, row: int, among: NDArray[np.int64], count: int) -> Iterator[tuple[int, int]]:
    for other in among[np.argsort(-strength[row, among], kind="stable")[:count]].tolist():
        if strength[row, other]:
            yield min(row, other), max(row, other)


def _likely_ties(strength: Floats, kinds: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Each entity's best ties within every set that it may be shown with."""
    everything = np.arange(len(kinds))
    for row, kind in enumerate(kinds):
        for among in (everything[: MAIN // 3], everything[:MAIN], everything, everything[np.array(kinds) == kind]):
            yield from _strongest(strength, row, among, _TIES)


def _place_main(strength: Floats) -> tuple[list[Floats], list[int]]:
    count = len(strength)
    graph: nx.Graph[int] = nx.empty_graph(count)
    for row in range(count):
        graph.add_weighted_edges_from(
            (*pair, strength[pair]) for pair in _strongest(strength, row, np.arange(count), 4)
        )
    communities = _communities(graph)
    if count < 3:
        return [np.array([float(row), 0.0]) for row in range(count)], communities

    for first, second, attributes in graph.edges(data=True):
        attributes["length"] = 1.3 - strength[first, second]
    distance = nx.floyd_warshall_numpy(graph, weight="length")
    distance[np.isinf(distance)] = max(distance[np.isfinite(distance)].max(), 1)
    for first, second in combinations(range(count), 2):
        apart = distance[first, second]
        distance[first, second] = distance[second, first] = (
            apart * 0.8 if communities[first] == communities[second] else apart + 1.6
        )
    lengths = {row: dict(enumerate(distance[row])) for row in range(count)}
    placed = nx.kamada_kawai_layout(graph, dist=lengths, pos=dict(enumerate(_classical_scaling(distance))))
    return [np.asarray(placed[row], dtype=float) for row in range(count)], communities


def _communities(graph: "nx.Graph[int]") -> list[int]:
    """Louvain communities, fine enough for none to be large. One too small joins the one that it is most tied to."""
    for resolution in (1, 1.25, 1.5, 2):
        groups = nx.community.louvain_communities(graph, resolution=resolution, seed=0)
        groups.sort(key=lambda group: (len(group), min(group)))
        if len(groups[-1]) <= _LARGEST_COMMUNITY:
            break
    for group in groups:
        ties = [nx.cut_size(graph, group, other, "weight") if other is not group else 0 for other in groups]
        if len(group) < _SMALLEST_COMMUNITY and any(ties):
            groups[ties.index(max(ties))].update(group)
            group.clear()
    return [next(community for community, group in enumerate(groups) if row in group) for row in range(len(graph))]


def _classical_scaling(distance: Floats) -> Floats:
    """A flat picture of the distances, widest from left to right: a start that needs no luck."""
    squared = distance**2
    centred = squared.mean(axis=0) + squared.mean(axis=1)[:, None] - squared.mean() - squared
    values, vectors = np.linalg.eigh(centred / 2)
    axes = vectors[:, [-1, -2]] * np.sqrt(np.abs(values[[-1, -2]]))
    turn = np.arange(len(distance))
    points: Floats = axes * np.where(axes[0] > 0, -1, 1) + 0.05 * np.column_stack([np.cos(turn), np.sin(turn)])
    return points
