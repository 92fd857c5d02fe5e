"""Fits boosted trees, and writes them in the form that `kg/extract/learned/trees.py` reads."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import logit
from sklearn.ensemble import GradientBoostingClassifier

from kg.extract.learned.trees import ARRAYS, Facts

_TREES = 400
_LEARNING_RATE = 0.02


class Case(NamedTuple):
    facts: Facts
    is_right: bool
    weight: float = 1.0


class Fitted(NamedTuple):
    facts: list[str]
    arrays: dict[str, np.ndarray]


def fit_trees(cases: Sequence[Case], *, depth: int = 4) -> Fitted:
    """There are few papers to learn from, so each tree sees few facts and each leaf needs many cases."""
    facts = sorted({fact for case in cases for fact in case.facts})
    table = np.array([[case.facts.get(fact, 0) for fact in facts] for case in cases], np.float32)
    model = GradientBoostingClassifier(
        n_estimators=_TREES,
        learning_rate=_LEARNING_RATE,
        max_depth=depth,
        min_samples_leaf=min(12, len(cases) // 10 + 1),
        max_features=0.15,
        subsample=0.6,
        random_state=0,
    ).fit(table, [case.is_right for case in cases], [case.weight for case in cases])
    fitted = [each.tree_ for each in model.estimators_[:, 0]]
    roots = np.cumsum([0, *(tree.node_count for tree in fitted[:-1])])
    prior = logit(model.init_.class_prior_[1]) / _TREES
    parts = []
    for root, tree in zip(roots, fitted, strict=True):
        is_leaf, itself = tree.children_left < 0, np.arange(tree.node_count)
        children = (root + np.where(is_leaf, itself, side) for side in (tree.children_left, tree.children_right))
        score = np.where(is_leaf, prior + model.learning_rate * tree.value[:, 0, 0], 0)
        parts.append((np.maximum(tree.feature, 0), tree.threshold, *children, score))
    types = (np.int16, np.float32, np.int32, np.int32, np.float32)
    arrays = [
        roots,
        *(np.concatenate(each).astype(kind) for each, kind in zip(zip(*parts, strict=True), types, strict=True)),
    ]
    return Fitted(facts, dict(zip(ARRAYS, arrays, strict=True)))


def write_trees(judges: Mapping[str, Fitted], thresholds: Mapping[str, float], path: Path) -> None:
    names = {name: {"facts": judge.facts, "threshold": thresholds[name]} for name, judge in judges.items()}
    stored = {f"{name}.{part}": array for name, judge in judges.items() for part, array in judge.arrays.items()}
    np.savez_compressed(path, allow_pickle=False, names=np.frombuffer(json.dumps(names).encode(), np.uint8), **stored)
