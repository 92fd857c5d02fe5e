"""Louvain communities, on sparse matrices. networkx's take most of an export's time and memory at 100,000 papers.

Each node joins the neighbouring community that raises modularity most, until little is gained. Then each community
becomes one node, and the search starts again. Nodes move in random batches, so that numpy does the work.
"""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Labels = NDArray[np.int64]

_BATCHES = 32
"""With fewer, neighbours more often move at once and swap places."""
_LEAST_GAIN = 1e-3


def louvain(adjacency: sparse.csr_array) -> Labels:
    """The community of each row of a symmetric matrix. They are numbered from the largest."""
    random = np.random.default_rng(0)
    labels = np.arange(adjacency.shape[0])
    while adjacency.nnz:
        found, merged = np.unique(_move_nodes(adjacency, random), return_inverse=True)
        if len(found) == len(merged):
            break
        labels = merged[labels]
        members = sparse.csr_array((np.ones(len(merged)), (np.arange(len(merged)), merged)))
        adjacency = sparse.csr_array(members.T @ adjacency @ members)
    by_size = np.argsort(-np.bincount(labels), kind="stable")
    return np.argsort(by_size)[labels].astype(np.int64)


def _move_nodes(adjacency: sparse.csr_array, random: np.random.Generator) -> Labels:
    count = adjacency.shape[0]
    degrees = adjacency.sum(axis=1)
    total = degrees.sum()
    between = sparse.csr_array(adjacency - sparse.diags_array(adjacency.diagonal()))
    movable = random.permutation(np.flatnonzero(np.diff(between.indptr)))
    batches = [(nodes, between[nodes]) for nodes in np.array_split(movable, _BATCHES) if len(nodes)]
    labels = np.arange(count)
    modularity = -1.0
    while True:
        for nodes, edges in batches:
            # For each node and each community beside it: the weight between them, less what chance would give.
            ties = sparse.csr_array((edges.data.copy(), labels.take(edges.indices), edges.indptr.copy()), edges.shape)
            ties.sum_duplicates()
            row = np.repeat(np.arange(len(nodes)), np.diff(ties.indptr))
            own, degree = labels[nodes], degrees[nodes]
            volumes = np.bincount(labels, degrees, count)
            is_own = ties.indices == own[row]
            gains = ties.data - degree[row] * (volumes[ties.indices] - is_own * degree[row]) / total
            staying = np.bincount(row, ties.data * is_own) - degree * (volumes[own] - degree) / total
            best = np.maximum.reduceat(gains, ties.indptr[:-1])
            at_best = np.flatnonzero(gains == best[row])
            first_best = at_best[np.diff(row[at_best], prepend=-1) > 0]
            labels[nodes] = np.where(best > staying, ties.indices[first_best], own)
        before, modularity = modularity, _modularity(adjacency, degrees, labels)
        if modularity - before < _LEAST_GAIN:
            return labels


def _modularity(adjacency: sparse.csr_array, degrees: NDArray[np.float64], labels: Labels) -> float:
    inside = np.repeat(labels, np.diff(adjacency.indptr)) == labels.take(adjacency.indices)
    volumes = np.bincount(labels, degrees)
    return float(adjacency.data @ inside / volumes.sum() - ((volumes / volumes.sum()) ** 2).sum())
