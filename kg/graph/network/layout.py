"""Positions for a whole network, in time proportional to its size.

The forces are those of ForceAtlas2: edges pull in proportion to their length, and nodes push in proportion to their
degrees and to 1/distance. networkx sums the push over all pairs, which takes minutes at 10,000 nodes. Here the nodes
are spread on a grid and the push is one convolution.
"""

from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import fft, sparse
from scipy.spatial import cKDTree

Floats = NDArray[np.float64]
Points = NDArray[np.complexfloating[Any, Any]]
"""Each is x + iy. numpy is several times slower on rows of two."""

_STEPS = 60
_MOMENTUM = 0.7
"""The share of its last move that a node repeats. Without it, as good a layout takes 160 steps."""
_GRIDS = (32, 64, 128)
"""The cells along a side. A network takes the first that gives each node two."""
_GRAVITY = 0.25
"""Holds loose nodes near the rest."""
_FILL = 0.09
"""The share of the picture that nodes cover."""
_GAP = 2.0
_STEPS_PER_SEARCH = 4
"""Finding the nodes that are near each other takes far longer than nudging them."""


def place(adjacency: sparse.csr_array, communities: NDArray[np.int64], radii: Floats) -> Floats:
    """x and y for each row of a symmetric matrix, such that circles of these radii keep clear of each other."""
    if len(radii) < 2:
        return np.zeros((len(radii), 2))
    random = np.random.default_rng(0)
    points = _balance(adjacency, _scatter(len(radii), random)[communities] + 0.3 * _scatter(len(radii), random))
    points -= points.mean()
    points *= np.sqrt((radii**2).sum() / _FILL) / (np.quantile(np.abs(points), 0.9) + 1e-9)
    return _coordinates(_separate(_loosen(points, radii, random), radii))


def _scatter(count: int, random: np.random.Generator) -> Points:
    return random.normal(size=2 * count).view(complex)


def _coordinates(points: Points) -> Floats:
    return np.column_stack([points.real, points.imag])


def _balance(adjacency: sparse.csr_array, start: Points) -> Points:
    """Move the nodes as the forces say, in ever shorter steps. Single precision halves the time."""
    degree = adjacency.sum(axis=1).astype(np.float32)
    mass = degree + 1
    reach = float(np.sqrt(mass.sum()))
    pulls = sparse.diags_array(1 / mass) @ (adjacency - sparse.diags_array(degree + _GRAVITY * mass))
    pulls = sparse.csr_array(pulls, dtype=np.complex64)
    kernel = _push_kernel(next((grid for grid in _GRIDS if grid**2 >= 2 * len(start)), _GRIDS[-1]))
    points = reach * start.astype(np.complex64)
    move = np.zeros_like(points)
    for step in range(_STEPS):
        move = _MOMENTUM * move + 0.6 * (pulls @ points + _push(points, mass, kernel))
        limit = 0.3 * reach * (1 - step / _STEPS) ** 2
        move *= np.minimum(1, limit / (np.abs(move) + 1e-9))
        points += move
    return points.astype(complex)


def _push_kernel(grid: int) -> Points:
    """The transform of the push that one unit of mass gives each cell around it."""
    offsets = fft.fftfreq(2 * grid, 1 / (2 * grid))
    towards = offsets[:, None] + 1j * offsets[None, :]
    kernel: Points = fft.fft2(towards / (np.abs(towards) ** 2 + 0.5)).astype(np.complex64)
    return kernel


def _push(points: Points, mass: NDArray[np.float32], kernel: Points) -> Points:
    """The push on one unit of mass at each point."""
    side = len(kernel)
    x, y = points.real.copy(), points.imag.copy()
    cell = max(np.ptp(x), np.ptp(y)) / (side // 2 - 2) + 1e-9
    x, y = (x - x.min()) / cell, (y - y.min()) / cell
    column, row = np.floor(x), np.floor(y)
    right, up = x - column, y - row
    # Each node is shared among the four cells around it.
    cells = (column * side + row).astype(np.intp)
    shares = {0: (1 - right) * (1 - up), 1: (1 - right) * up, side: right * (1 - up), side + 1: right * up}
    density = np.zeros(kernel.size, np.float32)
    for offset, share in shares.items():
        np.add.at(density[offset:], cells, share * mass)
    field = fft.ifft2(fft.fft2(density.reshape(kernel.shape)) * kernel).ravel() / cell
    push = np.zeros_like(points)
    for offset, share in shares.items():
        push += field[offset:].take(cells) * share
    return push


def _loosen(points: Points, radii: Floats, random: np.random.Generator) -> Points:
    """Scatter each heap over the room that it needs.

    Nodes with the same neighbours lie on one spot, and the pairs to push apart grow with the square of their number.
    """
    room = 2 * np.median(radii) + _GAP
    _, heap, sizes = np.unique(np.round(points / (2 * room)), return_inverse=True, return_counts=True)
    spread = 0.1 + 0.5 * room * np.sqrt((sizes[heap] - 4).clip(0))  # Each heap's square has room for four.
    loosened: Points = points + spread * _scatter(len(points), random)
    return loosened


def _separate(points: Points, radii: Floats) -> Points:
    """Nudge overlapping circles apart, and widen the picture a little while any are left."""
    for step in range(300):
        is_fresh = step % _STEPS_PER_SEARCH == 0
        if is_fresh:
            first, second = _near_pairs(_coordinates(points), radii)
            wanted = radii[first] + radii[second] + _GAP
        apart = points[first] - points[second]
        distance = np.abs(apart) + 1e-9
        overlap = np.maximum(wanted - distance, 0)
        if is_fresh and not (overlap > _GAP).any():
            break
        apart *= 0.4 * overlap / distance
        np.add.at(points, first, apart)
        np.subtract.at(points, second, apart)
        points *= 1 + 0.0005 * step
    return points


def _near_pairs(points: Floats, radii: Floats) -> NDArray[np.int64]:
    """Two rows, with every pair that may overlap. The few large nodes are looked up apart, to keep the radius small."""
    tree = cKDTree(points, balanced_tree=False, compact_nodes=False)
    usual = np.quantile(radii, 0.98)
    close = tree.query_pairs(2 * usual + _GAP, output_type="ndarray")
    large = np.flatnonzero(radii > usual)
    around = tree.query_ball_point(points[large], 2 * radii[large] + _GAP)
    wide = np.column_stack([np.repeat(large, list(map(len, around))), np.fromiter(chain(*around), np.int64)])
    return np.vstack([close, wide[wide[:, 0] != wide[:, 1]]]).T.copy()
