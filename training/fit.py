"""Trains the network."""

import random
from collections.abc import Sequence

import torch
from torch.nn import functional

from kg.extract.learned import phrases
from training.batches import Batch, Encoded, collate
from training.network import Network

_PAPERS_A_STEP = 40
_LEARNING_RATE = 6e-3
# Layers with many inputs move more for the same step. At the usual rate, most units of the heads die.
_LEARNING_RATES = {"heads": 1.5e-3, "phrase": 3e-3, "mapping": 2e-3, "seen": 2e-3}
_WEIGHT_DECAY = 0.1
_LONGEST_GRADIENT = 25
_TAG_WEIGHT = 0.25
# The best view's score must answer the question alone as well, since it chooses the quote.
_BEST_VIEW_WEIGHT = 0.3
_PHRASE_WEIGHTS = torch.tensor([0.6, 0.25, *[0.15] * len(phrases.LABELS[2:])])


def fit(
    network: Network,
    papers: Sequence[Encoded],
    epochs: int,
    seed: int,
    pace: float = 1,
    teachers: Sequence[Network] = (),
) -> Network:
    """`pace` scales the learning rates. With `teachers`, their mean opinion takes the place of the labels."""
    network.train()
    torch.set_flush_denormal(True)
    shuffler, order = random.Random(seed), list(papers)
    groups: dict[float, list[torch.Tensor]] = {}
    for name, weights in network.named_parameters():
        groups.setdefault(_LEARNING_RATES.get(name.partition(".")[0], _LEARNING_RATE) * pace, []).append(weights)
    optimizer = torch.optim.AdamW(
        [{"params": each} for each in groups.values()], weight_decay=_WEIGHT_DECAY, fused=True
    )
    starts = range(0, len(order), _PAPERS_A_STEP)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, list(groups), total_steps=epochs * len(starts), pct_start=0.1, anneal_strategy="linear"
    )
    for epoch in range(epochs):
        shuffler.shuffle(order)
        total = 0.0
        for start in starts:
            loss = _loss(network, collate(order[start : start + _PAPERS_A_STEP]), teachers)
            optimizer.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), _LONGEST_GRADIENT)
            optimizer.step()
            schedule.step()
            total += loss.item()
        print(f"network {seed}, epoch {epoch + 1}: loss {total / len(starts):.3f}", flush=True)
    return network.eval()


def _loss(network: Network, batch: Batch, teachers: Sequence[Network]) -> torch.Tensor:
    with torch.no_grad():
        taught = [teacher(batch).full for teacher in teachers]
    scores = network(batch)
    loss = (0 if teachers else _TAG_WEIGHT) * functional.cross_entropy(scores.tags, batch["tags"], reduction="sum")
    for head, full in scores.full.items():
        answers = batch[f"{head} answers"]
        known, right = (answers >= 0).float(), answers.clamp(min=0).float()
        if taught:
            right = torch.stack([each[head] for each in taught]).mean(0).sigmoid()
        weights = known * _PHRASE_WEIGHTS if head == "phrase" else known
        loss = loss + functional.binary_cross_entropy_with_logits(full, right, weights, reduction="sum")
        if head in scores.best_view:
            best = functional.binary_cross_entropy_with_logits(scores.best_view[head], right, known, reduction="sum")
            loss = loss + _BEST_VIEW_WEIGHT * best
    return loss / _PAPERS_A_STEP
