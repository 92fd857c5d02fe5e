"""The network's forward pass, in NumPy. `training/network.py` is the same network in PyTorch.

A two-way LSTM reads each sentence, and a second one reads it again for each of its figures. For each view of a
question, a head mixes the states of four tokens and of the sentence with the view's facts and the question's context.
The answer is the best view's score plus a score of all views together.
"""

import json
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import cache, reduce
from itertools import accumulate, chain, pairwise, repeat
from pathlib import Path
from typing import NamedTuple

import numpy as np
from threadpoolctl import ThreadpoolController

from kg.extract.document import Document
from kg.extract.learned.focus import focus_rows, second_readings
from kg.extract.learned.lstm import Array, Lstm
from kg.extract.learned.questions import Question
from kg.extract.learned.tokens import ROW_LENGTH, Row, token_rows
from kg.resources import DATA

WEIGHTS = DATA / "models" / "network.npz"


class Answer(NamedTuple):
    columns: Mapping[str, int]
    chances: list[float]
    by_view: Array
    summary: Array
    """What the head made of the question. A later question may take it as its context."""

    def chance(self, label: str) -> float:
        """The probability of one of the head's labels."""
        return self.chances[self.columns[label]]

    def best_view(self, label: str) -> int:
        return int(self.by_view[:, self.columns[label]].argmax())


class _States(NamedTuple):
    tokens: Array
    sentences: Array
    paper: Array
    starts: list[int]
    """Where in `tokens` each sentence's first token is."""


@cache
def network() -> "Network":
    return Network(WEIGHTS)


def token_states(document: Document) -> _States:
    return network().read([document])[0]


class Network:
    def __init__(self, weights: Path) -> None:
        with np.load(weights, allow_pickle=False) as stored:
            about = json.loads(stored["names"].tobytes())
            self._weights: dict[str, Array] = {
                name: stored[name] * stored[f"{name}.scale"].astype(np.float32)
                for name in stored.files
                if f"{name}.scale" in stored.files
            }
        self.thresholds: dict[str, float] = about["thresholds"]
        """The chance that each decision needs, as training fitted it."""
        self.labels = {head: {label: at for at, label in enumerate(each)} for head, each in about["labels"].items()}
        # Row 0 of each table stands for whatever training never saw.
        self._rows = {table: {name: row for row, name in enumerate(about[table], 1)} for table in ("features", "marks")}
        self._facts: dict[str, dict[str, int]] = {head: {} for head in self.labels}
        for row, name in enumerate(about["facts"], 1):
            head, _, fact = name.partition(" ")
            self._facts[head][fact] = row
        self._first, self._second = (
            Lstm(*(self._weights.pop(f"{name}.{part}") for part in ("input", "recurrent", "bias")))
            for name in ("first", "second")
        )
        self._threads = ThreadpoolController().select(user_api="blas")

    def ask(
        self, document: Document, head: str, questions: Sequence[Question], context: Array | None = None
    ) -> list[Answer]:
        """`context` has a row for each question. Without it, the context is the paper as a whole."""
        if not questions:
            return []
        weights, labels, states = self._weights, self.labels[head], document.shared(token_states)
        views = [view for question in questions for view in question]
        known = [[0, *filter(None, map(self._facts[head].get, view.facts))] for view in views]
        facts = np.add.reduceat(weights["facts"].take(list(chain(*known)), axis=0), _starts(known), axis=0)
        starts, sizes = _starts(questions), list(map(len, questions))
        with self._one_thread():
            anchors = [states.starts[view.sentence] + at for view in views for at in view.anchors]
            local = [
                states.tokens.take(anchors, axis=0).reshape(len(views), -1),
                states.sentences.take([view.sentence for view in views], axis=0),
                facts,
            ]
            around = (states.paper if context is None else context) @ weights[f"{head}.context"]
            hidden = np.concatenate(local, axis=1) @ weights[f"{head}.local"] + weights[f"{head}.bias"]
            hidden = np.maximum(hidden + (around if context is None else np.repeat(around, sizes, axis=0)), 0)
            each, summaries = hidden @ weights[f"{head}.each"], np.maximum.reduceat(hidden, starts, axis=0)
            scores = np.maximum.reduceat(each, starts, axis=0) + summaries @ weights[f"{head}.together"]
        chances = _chances(scores + weights[f"{head}.prior"]).tolist()
        return [
            Answer(labels, chances[number], each[start : start + size], summaries[number])
            for number, (start, size) in enumerate(zip(starts, sizes, strict=True))
        ]

    def tag(self, document: Document, figure: Answer, sentences: Mapping[int, int]) -> Array:
        """For one figure, the chances of the `phrase` labels at each token of these sentences, by their nearness."""
        weights, starts = self._weights, document.shared(token_states).starts
        with self._one_thread():
            tokens = document.shared(self._phrase_inputs)
            around = figure.summary @ weights["phrase.context"] + weights["phrase.nearness"]
            hidden = [tokens[starts[at] : starts[at + 1] - 2] + around[nearness] for at, nearness in sentences.items()]
            return _chances(np.maximum(np.concatenate(hidden), 0) @ weights["phrase.each"] + weights["phrase.prior"])

    def read(self, documents: Sequence[Document]) -> list[_States]:
        """Only the LSTMs mix documents in one product, and they see to it that this changes no state."""
        inputs = [self._embed("features", token_rows(document)) for document in documents]
        with self._one_thread():
            first = self._first.read(inputs)
            again = [[figure.passage.index for figure in document.shared(second_readings)] for document in documents]
            second = self._second.read(list(map(self._second_inputs, documents, inputs, first, again)))
        return list(map(_states, first, second, again))

    def _second_inputs(
        self, document: Document, inputs: list[Array], first: list[Array], again: list[int]
    ) -> list[Array]:
        """For each figure: its sentence as the first LSTM took and left it, and each token's place beside it."""
        marks = self._embed("marks", focus_rows(document))
        seen = {at: np.hstack([first[at], inputs[at]]) @ self._weights["second.seen"] for at in set(again)}
        return [seen[at] + marked for at, marked in zip(again, marks, strict=True)]

    def _one_thread(self) -> AbstractContextManager[object]:
        """The matrices are small, and sums must not depend on how many cores there are."""
        if all(library.num_threads == 1 for library in self._threads.lib_controllers):
            return nullcontext()
        limit: AbstractContextManager[object] = self._threads.limit(limits=1)
        return limit

    def _phrase_inputs(self, document: Document) -> Array:
        return document.shared(token_states).tokens @ self._weights["phrase.local"]

    def _embed(self, table: str, sentences: list[list[Row]]) -> list[Array]:
        """For each token of each sentence, the sum of its features' vectors."""
        features = chain.from_iterable(chain.from_iterable(sentences))
        numbers = np.fromiter(map(self._rows[table].get, features, repeat(0)), np.intp)
        summed = reduce(np.add, (self._weights[table].take(each, axis=0) for each in numbers.reshape(-1, ROW_LENGTH).T))
        return [summed[start:end] for start, end in pairwise(accumulate(map(len, sentences), initial=0))]


def _states(first: list[Array], second: list[Array], again: list[int]) -> _States:
    """`again` has, for each second reading, the index of the sentence whose first reading it adds to."""
    sentences = [*first, *(first[at] + added for at, added in zip(again, second, strict=True))]
    maxima = np.array([states.max(axis=0) for states in sentences])
    starts = list(accumulate(map(len, sentences), initial=1))
    return _States(np.concatenate(sentences), maxima, maxima[: len(first)].max(axis=0, keepdims=True), starts)


def _chances(scores: Array) -> Array:
    return (0.5 + 0.5 * np.tanh(scores / 2)).astype(np.float32, copy=False)


def _starts(groups: Sequence[Sequence[object]]) -> list[int]:
    return list(accumulate(map(len, groups[:-1]), initial=0))
