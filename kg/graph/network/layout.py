"""Positions for a whole network, in time proportional to its size.

The forces are those of ForceAtlas2: edges pull in proportion to their length, and nodes push in proportion to their
degrees and to 1/distance. networkx sums the push over all pairs, which takes minutes at 10,000 nodes. Here the nodes
are spread on a grid and the push is one convolution.
"""

from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy import fft, sparse
from scipy.spatial import cKDTree

Floats = NDArray[np.float64]

_STEPS = 160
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
    """One point for each row of a symmetric matrix, such that circles of these radii keep clear of each other."""
    count = len(radii)
    if count < 2:
        return np.zeros((count, 2))
    random = np.random.default_rng(0)
    degree = adjacency.sum(axis=1)
    mass = degree + 1
    reach = np.sqrt(mass.sum())
    pulls = sparse.csr_array(sparse.diags_array(1 / mass) @ (adjacency - sparse.diags_array(degree + _GRAVITY * mass)))
    start = reach * (random.normal(size=(count, 2))[communities] + 0.3 * random.normal(size=(count, 2)))
    x, y = start.T.copy()  # numpy is several times slower on rows of two.
    kernel = _push_kernel(next((grid for grid in _GRIDS if grid**2 >= 2 * count), _GRIDS[-1]))
    for step in range(_STEPS):
        push = _push(x, y, mass, kernel)
        along_x, along_y = pulls @ x + push.real, pulls @ y + push.imag
        limit = 0.3 * reach * (1 - step / _STEPS) ** 2
        share = np.minimum(0.6, limit / (np.sqrt(along_x**2 + along_y**2) + 1e-9))
        x += along_x * share
        y += along_y * share
    points = np.column_stack([x - x.mean(), y - y.mean()])
    points *= np.sqrt((radii**2).sum() / _FILL) / (np.quantile(np.hypot(*points.T), 0.9) + 1e-9)
    return _separate(points + random.normal(scale=0.1, size=points.shape), radii)


def _push_kernel(grid: int) -> NDArray[np.complex128]:
    """The transform of the push that one unit of mass gives each cell around it, as x + iy."""
    offsets = fft.fftfreq(2 * grid, 1 / (2 * grid))
    towards = offsets[:, None] + 1j * offsets[None, :]
    kernel: NDArray[np.complex128] = fft.fft2(towards / (np.abs(towards) ** 2 + 0.5))
    return kernel


def _push(x: Floats, y: Floats, mass: Floats, kernel: NDArray[np.complex128]) -> NDArray[np.complex128]:
    """The push on one unit of mass at each point, as x + iy."""
    grid = len(kernel) // 2
    cell = max(np.ptp(x), np.ptp(y)) / (grid - 2) + 1e-9
    x, y = (x - x.min()) / cell, (y - y.min()) / cell
    column, row = x.astype(np.int32), y.astype(np.int32)
    right, up = x - column, y - row
    # Each node is shared among the four cells around it.
    cells = (column * 2 * grid + row)[:, None] + np.array([0, 1, 2 * grid, 2 * grid + 1], dtype=np.int32)
    weights = np.column_stack([(1 - right) * (1 - up), (1 - right) * up, right * (1 - up), right * up])
    starts = np.arange(0, cells.size + 1, 4, dtype=np.int32)
    shares = sparse.csr_array((weights.ravel(), cells.ravel(), starts), shape=(len(x), kernel.size))
    field = fft.ifft2(fft.fft2((mass @ shares).reshape(kernel.shape)) * kernel).ravel() / cell
    push: NDArray[np.complex128] = (shares @ field.view(float).reshape(-1, 2)).view(complex).ravel()
    return push


def _separate(points: Floats, radii: Floats) -> Floats:
    """Nudge overlapping circles apart, and widen the picture a little while any are left."""
    for step in range(300):
        is_fresh = step % _STEPS_PER_SEARCH == 0
        if is_fresh:
            first, second = _near_pairs(points, radii).T
        spots = points.view(complex).ravel()
        apart = spots[first] - spots[second]
        distance = np.abs(apart) + 1e-9
        overlap = np.maximum(radii[first] + radii[second] + _GAP - distance, 0)
        if is_fresh and not (overlap > _GAP).any():
            break
        apart *= 0.6 * overlap / distance
        np.add.at(spots, first, apart)
        np.subtract.at(spots, second, apart)
        points *= 1 + 0.0005 * step
    return points


def _near_pairs(points: Floats, radii: Floats) -> NDArray[np.int64]:
    """Every pair that may overlap. The few large nodes are looked up apart, to keep the search radius small."""
    tree = cKDTree(points, balanced_tree=False, compact_nodes=False)
    usual = np.quantile(radii, 0.98)
    close = tree.query_pairs(2 * usual + _GAP, output_type="ndarray")
    large = np.flatnonzero(radii > usual)
    around = tree.query_ball_point(points[large], 2 * radii[large] + _GAP)
    wide = np.column_stack([np.repeat(large, list(map(len, around))), np.fromiter(chain(*around), np.int64)])
    return np.vstack([close, wide[wide[:, 0] != wide[:, 1]]])
