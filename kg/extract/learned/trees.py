"""Boosted decision trees, in NumPy. They judge what takes a whole paper to see, from facts that are numbers."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from kg.resources import DATA

TREES = DATA / "models" / "trees.npz"

Facts = Mapping[str, float]
"""One that is left out is 0."""


class Judge:
    """The trees of one decision, with all their nodes in one row. A leaf leads to itself."""

    def __init__(self, facts: Sequence[str], threshold: float, arrays: Mapping[str, np.ndarray]) -> None:
        self.threshold = threshold
        self._facts, self._arrays = facts, arrays

    def chances(self, cases: Sequence[Facts]) -> list[float]:
        if not cases:
            return []
        roots, column, limit, left, right, score = map(self._arrays.__getitem__, ARRAYS)
        table = np.array([[case.get(fact, 0) for fact in self._facts] for case in cases], np.float32)
        nodes = np.tile(roots, (len(cases), 1))
        while (left[nodes] != nodes).any():
            is_low = np.take_along_axis(table, column[nodes], axis=1) <= limit[nodes]
            nodes = np.where(is_low, left[nodes], right[nodes])
        chances: list[float] = (0.5 + 0.5 * np.tanh(score[nodes].sum(axis=1) / 2)).tolist()
        return chances


ARRAYS = ("roots", "column", "limit", "left", "right", "score")


@cache
def judges() -> dict[str, Judge]:
    return read_judges(TREES)


def read_judges(path: Path) -> dict[str, Judge]:
    with np.load(path, allow_pickle=False) as stored:
        return {
            name: Judge(about["facts"], about["threshold"], {each: stored[f"{name}.{each}"] for each in ARRAYS})
            for name, about in json.loads(stored["names"].tobytes()).items()
        }
