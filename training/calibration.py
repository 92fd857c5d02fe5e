"""Makes the network's scores into probabilities, and fits the threshold of each decision, on the held-out papers."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from scipy.optimize import minimize
from scipy.special import expit

from kg.extract.learned import phrases
from training.batches import Encoded, collate
from training.lessons import head_labels
from training.network import Network


class Decision(NamedTuple):
    head: str
    label: str
    """A label, or the start of several: `technique/`."""
    precision: float | None = None
    """The threshold is the lowest that is right this often. Without one, it is the one with the best F1."""


DECISIONS = {
    "hardware": Decision("card", "hardware"),
    "used": Decision("card", "used"),
    "technique": Decision("concept", "technique/"),
    "bottleneck": Decision("concept", "bottleneck/"),
    **{role: Decision("name", role) for role in ("systems", "frameworks", "baselines", "workloads")},
    **{label: Decision("figure", label) for label in ("end-to-end", "kernel", "share")},
    "result": Decision("figure", "result", 0.955),
    "estimated": Decision("figure", "estimated", 0.7),
    "measured on": Decision("tie", "hardware", 0.952),
    "gpus": Decision("tie", "gpus", 0.91),
    "workload": Decision("tie", "workload", 0.855),
    "baseline": Decision("tie", "baseline", 0.925),
    "beaten card": Decision("tie", "beaten card", 0.85),
    "rival": Decision("phrase", "rival", 0.925),
    "measure": Decision("phrase", "measure", 0.7),
}
_BATCH = 32
# Draws the fit towards no change, for labels with few examples.
_CAUTION = 2.0


def calibrate(network: Network, held_out: Sequence[Encoded]) -> dict[str, float]:
    """Rescales the network's last layers in place, and returns the thresholds."""
    thresholds = {}
    for head, (scores, answers) in _scores(network, held_out).items():
        labels = phrases.LABELS if head == "phrase" else head_labels()[head]
        for group in dict.fromkeys("".join(label.partition("/")[:2]) for label in labels):
            columns = [at for at, label in enumerate(labels) if "".join(label.partition("/")[:2]) == group]
            known = answers[:, columns] >= 0
            raw, right = scores[:, columns][known], answers[:, columns][known]
            slope, shift = _platt(raw, right)
            _rescale(network.phrase if head == "phrase" else network.heads[head], columns, slope, shift)
            for name, decision in DECISIONS.items():
                if (decision.head, decision.label) == (head, group):
                    thresholds[name] = _threshold(expit(slope * raw + shift), right, decision.precision)
    return {name: thresholds.get(name, 0.5) for name in DECISIONS}


def _scores(network: Network, papers: Sequence[Encoded]) -> dict[str, tuple[np.ndarray, np.ndarray]]:
    parts: dict[str, list[torch.Tensor]] = {}
    with torch.no_grad():
        for start in range(0, len(papers), _BATCH):
            batch = collate(papers[start : start + _BATCH])
            for head, scores in network(batch).full.items():
                parts.setdefault(head, []).append(torch.stack([scores, batch[f"{head} answers"].float()]))
    return {head: tuple(torch.cat(each, 1).double().numpy()) for head, each in parts.items()}


def _platt(scores: np.ndarray, right: np.ndarray) -> tuple[float, float]:
    def loss(line: np.ndarray) -> float:
        moved = line[0] * scores + line[1]
        return float(np.sum(np.logaddexp(0, moved) - right * moved) + _CAUTION * ((line[0] - 1) ** 2 + line[1] ** 2))

    slope, shift = minimize(loss, [1.0, 0.0], method="L-BFGS-B", bounds=[(0.2, 2), (-5, 5)]).x
    return float(slope), float(shift)


def _rescale(head: torch.nn.Module, columns: list[int], slope: float, shift: float) -> None:
    with torch.no_grad():
        for name, weights in head.named_parameters():
            if name.startswith(("each.", "together.")):
                weights[columns] = weights[columns] * slope + (shift if name == "each.bias" else 0)


def _threshold(chances: np.ndarray, right: np.ndarray, precision: float | None) -> float:
    """Worked out from the calibrated chances, which is steadier than a search over the few answers near it."""
    if not right.any():
        return 0.5
    ranked = np.sort(chances)[::-1]
    expected, taken = np.cumsum(ranked), np.arange(1, len(ranked) + 1)
    if precision is None:
        return round(float(ranked[np.argmax(expected / (taken + expected[-1]))]), 3)
    # What is more likely wrong than right stays blank, whatever the goal would allow.
    return round(max(float(ranked[max(0, np.sum(expected / taken >= precision) - 1)]), 0.5), 3)
