"""What makes a network ready to read: communities, PageRank, and each node's colour, size and position."""

import numpy as np
from scipy import sparse

from kg.graph.network.communities import louvain
from kg.graph.network.kinds import PAPER, STYLES
from kg.graph.network.layout import Floats, place
from kg.graph.network.network import Network

_SMALLEST = 4.0
_COHESION = 6.0
"""How much harder an edge pulls within a community than between two."""
_DAMPING = 0.85


def decorate(network: Network) -> None:
    """Give every node `community`, `pagerank`, `x`, `y`, `size`, `r`, `g` and `b`."""
    if not network.nodes:
        return
    kinds = list(network.nodes.column("kind"))
    arrows = _arrows(network)
    adjacency = (arrows + arrows.T).sign() if network.is_directed else arrows
    communities = louvain(adjacency)
    sizes = _sizes(network, kinds, arrows)
    pulls = sparse.coo_array(adjacency.sqrt())
    pulls.data[communities[pulls.row] == communities[pulls.col]] *= _COHESION
    points = place(sparse.csr_array(pulls), communities, sizes)

    network.nodes.add_column("community", communities.tolist())
    network.nodes.add_column("pagerank", _five_digits(_pagerank(arrows)).tolist())
    for name, values in zip(("x", "y", "size"), (*points.T, sizes), strict=True):
        network.nodes.add_column(name, values.round(1).tolist())
    for channel, name in enumerate("rgb"):
        levels = {kind: style.rgb[channel] for kind, style in STYLES.items()}
        network.nodes.add_column(name, (levels[kind] for kind in kinds))


def _arrows(network: Network) -> sparse.csr_array:
    """The summed weight from each node to each other. An undirected edge counts both ways."""
    number = {node: position for position, node in enumerate(network.nodes.column("id"))}
    ends = [np.fromiter(map(number.__getitem__, network.edges.column(end)), np.int32) for end in ("source", "target")]
    weights = np.fromiter(network.edges.column("weight"), float)
    arrows = sparse.csr_array((weights, tuple(ends)), shape=(len(number), len(number)))
    return arrows if network.is_directed else arrows + arrows.T


def _pagerank(arrows: sparse.csr_array) -> Floats:
    """Rank flows along the arrows: to what papers use, and to what they measure themselves against."""
    count, outgoing = arrows.shape[0], arrows.sum(axis=1)
    dead_ends = outgoing == 0
    ranks: Floats = np.full(count, 1 / count)
    while True:
        before = ranks
        flow = (before / (outgoing + dead_ends)) @ arrows + before[dead_ends].sum() / count
        ranks = _DAMPING * flow + (1 - _DAMPING) / count
        if np.abs(ranks - before).sum() < count * 1e-9:
            return ranks


def _five_digits(values: Floats) -> Floats:
    scale = 10 ** (4 - np.floor(np.log10(values)))
    return np.asarray(np.round(values * scale) / scale)


def _sizes(network: Network, kinds: list[str], arrows: sparse.csr_array) -> Floats:
    """An entity's area follows the papers or rivals that point at it. In a larger network the hubs are larger."""
    if network.is_directed:
        weights = arrows.sign().sum(axis=0) * [kind != PAPER for kind in kinds]
    else:
        weights = np.fromiter(network.nodes.column("papers"), int)
    return np.asarray(_SMALLEST + 5 * len(weights) ** 0.3 * np.sqrt((weights - 1).clip(0) / max(weights.max(), 25)))
