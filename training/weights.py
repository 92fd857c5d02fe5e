"""Writes a trained network as one NumPy archive of plain numbers."""

import json
from pathlib import Path

import numpy as np

from training.batches import Index
from training.lessons import head_labels


def write_weights(arrays: dict[str, np.ndarray], index: Index, thresholds: dict[str, float], path: Path) -> None:
    """Each row is stored as 8-bit integers with a scale."""
    names = {"labels": head_labels(), "features": list(index.features), "facts": list(index.facts)}
    names["marks"] = list(index.marks)
    stored = {"names": np.frombuffer(json.dumps(names | {"thresholds": thresholds}).encode(), np.uint8)}
    for name, values in arrays.items():
        scale = np.maximum(np.abs(values).max(axis=-1, keepdims=True) / 127, 1e-4).astype(np.float16)
        stored[name], stored[f"{name}.scale"] = np.round(values / scale).clip(-127, 127).astype(np.int8), scale
    np.savez_compressed(path, allow_pickle=False, **stored)
