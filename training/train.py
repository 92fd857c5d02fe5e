"""From labelled papers to a file of weights."""

import random
from collections.abc import Callable, Collection, Sequence
from copy import deepcopy
from pathlib import Path

import numpy as np
import torch

from kg.model import Paper
from training.batches import Encoded, Index
from training.calibration import calibrate
from training.corpus import Example, unlabelled
from training.excerpts import excerpts
from training.fit import fit
from training.lessons import lesson
from training.network import Network
from training.weights import write_weights
from training.word_vectors import corpus_words, counted_vectors, known_words

_TEACHERS = 2
_STUDENT_PACE = 0.15
_BODY_ROUNDS = 5
_BODY_PACE = 0.25
_WAY_BACK = 0.35


def train(
    examples: Sequence[Example],
    papers: Collection[Paper],
    out: Path,
    *,
    epochs: int,
    from_bodies: Sequence[Example] = (),
    pretrained: Callable[[dict[str, int]], np.ndarray] | None = None,
) -> None:
    """`papers` teach what words mean, labelled or not, and `pretrained` gives more vectors for the same rows.

    The networks learn from the abstracts first, and then go on with the excerpts `from_bodies` among them.
    """
    made_up = [example.paper for example in examples if example.is_made_up and not example.is_held_out]
    corpus = corpus_words([*papers, *made_up])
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
    teachers = []
    for seed in range(_TEACHERS):
        torch.manual_seed(seed)
        teachers.append(adapt(fit(Network(index, np.hstack(vectors)), encoded, epochs, seed), encoded, bodies, seed))
    # One network that imitates both is nearly as good as their average, in half the time.
    once_each = [*{id(each): each for each in encoded}.values(), *bodies]
    once_each += [index.encode(lesson(example)) for example in unlabelled(papers, examples)]
    network = fit(deepcopy(teachers[-1]), once_each, 1, 0, _STUDENT_PACE, teachers)
    # Confidences are for real papers, in which a loss is far rarer than in the made-up ones.
    real = [example for example in examples if example.is_held_out and not example.is_made_up]
    thresholds = calibrate(network, [index.encode(lesson(example)) for example in real])
    write_weights(network.arrays(), index, thresholds, out)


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
