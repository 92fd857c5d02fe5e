"""What makes a network ready to read: communities, PageRank, and each node's colour, size and position."""

import numpy as np
from scipy import sparse

from kg.graph.network.communities import louvain
from kg.graph.network.kinds import PAPER, STYLES
from kg.graph.network.layout import Floats, place
from kg.graph.network.network import Network, Rows

_SMALLEST = 4.0
_COHESION = 6.0
"""How much harder an edge pulls within a community than between two."""
_DAMPING = 0.85


def decorate(network: Network) -> None:
    """Give every node `community`, `pagerank`, `x`, `y`, `size`, `r`, `g` and `b`."""
    if not network.node_ids:
        return
    arrows = _arrows(network)
    adjacency = (arrows + arrows.T).sign() if network.is_directed else arrows
    communities = louvain(adjacency)
    sizes = _sizes(network, arrows)
    pulls = sparse.coo_array(adjacency.sqrt())
    pulls.data[communities[pulls.row] == communities[pulls.col]] *= _COHESION
    points = place(sparse.csr_array(pulls), communities, sizes)

    decorated = Rows()
    columns = (each.tolist() for each in (communities, _pagerank(arrows), *points.T, sizes))
    for row, community, rank, x, y, size in zip(network.node_rows, *columns, strict=True):
        red, green, blue = STYLES[row["kind"]].rgb
        row.update(community=community, pagerank=float(f"{rank:.5g}"))
        row.update(x=round(x, 1), y=round(y, 1), size=round(size, 1), r=red, g=green, b=blue)
        decorated.append(row)
    network.node_rows = decorated


def _arrows(network: Network) -> sparse.csr_array:
    """The summed weight from each node to each other. An undirected edge counts both ways."""
    number = {node: position for position, node in enumerate(network.node_ids)}
    ends = [np.fromiter(map(number.__getitem__, nodes), np.int32) for nodes in (network.sources, network.targets)]
    arrows = sparse.csr_array((np.array(network.weights, dtype=float), tuple(ends)), shape=(len(number), len(number)))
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


def _sizes(network: Network, arrows: sparse.csr_array) -> Floats:
    """An entity's area follows the papers or rivals that point at it. In a larger network the hubs are larger."""
    if network.is_directed:
        weights = arrows.sign().sum(axis=0) * [row["kind"] != PAPER for row in network.node_rows]
    else:
        weights = np.array([row["papers"] for row in network.node_rows])
    return np.asarray(_SMALLEST + 5 * len(weights) ** 0.3 * np.sqrt((weights - 1).clip(0) / max(weights.max(), 25)))
