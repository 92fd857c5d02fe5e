"""From labelled papers to a file of weights."""

import random
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import numpy as np
import torch

from kg.model import Paper
from training.batches import Encoded, Index
from training.calibration import calibrate
from training.corpus import Example
from training.excerpts import excerpts
from training.fit import fit
from training.lessons import lesson
from training.network import Network
from training.weights import write_weights
from training.word_vectors import corpus_words, counted_vectors, known_words

NETWORKS = 2
_BODY_ROUNDS = 5
_BODY_PACE = 0.25
_WAY_BACK = 0.35


def train(
    examples: Sequence[Example],
    unlabelled: Iterable[Paper],
    out: Path,
    *,
    epochs: int,
    from_bodies: Sequence[Example] = (),
    pretrained: Callable[[dict[str, int]], np.ndarray] | None = None,
) -> None:
    """`unlabelled` papers teach what words mean, and `pretrained` gives more vectors for the same rows.

    The networks learn from the abstracts first, and then go on with the excerpts `from_bodies` among them.
    """
    made_up = [example.paper for example in examples if example.is_made_up and not example.is_held_out]
    corpus = corpus_words([*unlabelled, *made_up])
    learned_from = [example for example in examples if not example.is_held_out]
    taught = list(map(lesson, learned_from))
    of_bodies = list(map(lesson, from_bodies))
    index = Index.of(taught + of_bodies, known_words(corpus))
    encoded = [index.encode(each) for each in taught]
    encoded += [index.encode(lesson(example)) for example in excerpts(learned_from)]
    # Short texts cost little, and teach the rarest things.
    encoded += [
        each
        for each, example in zip(encoded, learned_from, strict=False)
        if "techniques" not in example.label and example.is_made_up
    ]
    bodies = list(map(index.encode, of_bodies))
    del taught, of_bodies
    print(f"{len(encoded)} papers, {len(index.features)} token features, {len(index.facts)} facts", flush=True)

    vectors = [counted_vectors(corpus, index.features), *([pretrained(index.features)] if pretrained else [])]
    networks = []
    for seed in range(NETWORKS):
        torch.manual_seed(seed)
        networks.append(adapt(fit(Network(index, np.hstack(vectors)), encoded, epochs, seed), encoded, bodies, seed))
    # Confidences are for real papers, in which a loss is far rarer than in the made-up ones.
    real = [example for example in examples if example.is_held_out and not example.is_made_up]
    thresholds = calibrate(networks, [index.encode(lesson(example)) for example in real])
    write_weights([network.arrays() for network in networks], index, thresholds, out)


def adapt(network: Network, abstracts: Sequence[Encoded], bodies: Sequence[Encoded], seed: int) -> Network:
    """Goes over the bodies several times, and over as many abstracts, which it would otherwise forget."""
    lessons = list(bodies) * _BODY_ROUNDS
    lessons += random.Random(seed).sample(list(abstracts), min(len(lessons), len(abstracts)))
    if bodies:
        before = [weights.detach().clone() for weights in network.parameters()]
        fit(network, lessons, 1, seed, _BODY_PACE)
        with torch.no_grad():  # Part of the way back is better on both.
            for weights, earlier in zip(network.parameters(), before, strict=True):
                weights.lerp_(earlier, _WAY_BACK)
    return network
