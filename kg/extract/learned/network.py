"""The network's forward pass, in NumPy. `training/network.py` is the same network in PyTorch.

A two-way LSTM reads each sentence, and a second one reads it again for each of its figures. For each view of a
question, a head mixes the states of four tokens and of the sentence with the view's facts and the question's context.
The answer is the best view's score plus a score of all views together.
"""

import json
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
from threadpoolctl import ThreadpoolController

from kg.extract.candidates.figures import figures
from kg.extract.document import Document
from kg.extract.learned.focus import focus_rows
from kg.extract.learned.lstm import Array, Lstm
from kg.extract.learned.questions import Question
from kg.extract.learned.tokens import Row, token_rows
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


class Network:
    def __init__(self, weights: Path) -> None:
        with np.load(weights, allow_pickle=False) as stored:
            names = json.loads(stored["names"].tobytes())
            self._weights: dict[str, Array] = {
                name: stored[name] * stored[f"{name}.scale"].astype(np.float32)
                for name in stored.files
                if f"{name}.scale" in stored.files
            }
        self.thresholds: dict[str, float] = names["thresholds"]
        """The chance that each decision needs, as training fitted it."""
        self.labels = {head: {label: at for at, label in enumerate(each)} for head, each in names["labels"].items()}
        # Row 0 of each table stands for whatever training never saw.
        self._rows = {table: {name: row for row, name in enumerate(names[table], 1)} for table in ("features", "marks")}
        self._facts: dict[str, dict[str, int]] = {head: {} for head in self.labels}
        for row, name in enumerate(names["facts"], 1):
            head, _, fact = name.partition(" ")
            self._facts[head][fact] = row
        self._threads = ThreadpoolController()
        self._row_numbers = lru_cache(maxsize=50_000)(self._look_up)

    def ask(
        self, document: Document, head: str, questions: Sequence[Question], context: Array | None = None
    ) -> list[Answer]:
        """`context` has a row for each question. Without it, the context is the paper as a whole."""
        if not questions:
            return []
        weights, labels = self._weights, self.labels[head]
        views = [view for question in questions for view in question]
        known = [[0, *filter(None, map(self._facts[head].get, view.facts))] for view in views]
        facts = np.add.reduceat(weights["facts"].take(list(chain(*known)), axis=0), _starts(known), axis=0)
        starts, sizes = _starts(questions), list(map(len, questions))
        with self._one_thread():
            states = document.shared(self._read)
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

    def tag(self, document: Document, figure: Answer, sentences: Mapping[int, int]) -> dict[int, Array]:
        """For one figure, the chances of the `phrase` labels at each token of these sentences, by their nearness."""
        weights = self._weights
        with self._one_thread():
            starts, tokens = document.shared(self._read).starts, document.shared(self._phrase_inputs)
            places = [range(starts[sentence], starts[sentence + 1] - 2) for sentence in sentences]
            nearness = np.repeat(list(sentences.values()), list(map(len, places)))
            around = figure.summary @ weights["phrase.context"] + weights["phrase.nearness"]
            hidden = np.maximum(tokens.take(list(chain(*places)), axis=0) + around.take(nearness, axis=0), 0)
            chances = _chances(hidden @ weights["phrase.each"] + weights["phrase.prior"])
        return dict(zip(sentences, np.split(chances, _starts(places)[1:]), strict=True))

    def _one_thread(self) -> AbstractContextManager[object]:
        """The matrices are small, and sums must not depend on how many cores there are."""
        limit: AbstractContextManager[object] = self._threads.limit(limits=1)
        return limit

    def _phrase_inputs(self, document: Document) -> Array:
        return document.shared(self._read).tokens @ self._weights["phrase.local"]

    def _read(self, document: Document) -> _States:
        rows = token_rows(document)
        lengths = list(map(len, rows))
        inputs = self._embed("features", rows)
        tokens = self._lstm("first").read(inputs, lengths)
        if found := document.shared(figures):
            starts = _starts(rows)
            again = [passage.index for passage, here in found.items() for _ in here]
            places = np.concatenate([starts[index] + np.arange(lengths[index]) for index in again])
            lengths += [lengths[index] for index in again]
            base = tokens.take(places, axis=0)
            seen = np.concatenate([base, inputs.take(places, axis=0)], axis=1) @ self._weights["second.seen"]
            seen += self._embed("marks", [each for here in found.values() for each in focus_rows(here)])
            focused = base + self._lstm("second").read(seen, lengths[len(rows) :])
            tokens = np.concatenate([tokens, focused], axis=0)
        ends = np.cumsum([0, *lengths])
        sentences = np.maximum.reduceat(tokens, ends[:-1], axis=0)
        return _States(tokens, sentences, sentences[: len(rows)].max(axis=0, keepdims=True), (ends + 1).tolist())

    def _lstm(self, name: str) -> Lstm:
        return Lstm(*(self._weights[f"{name}.{part}"] for part in Lstm._fields))

    def _embed(self, table: str, sentences: list[list[Row]]) -> Array:
        numbers = np.array([self._row_numbers(table, row) for rows in sentences for row in rows])
        summed: Array = self._weights[table].take(numbers.T, axis=0).sum(axis=0)
        return summed

    def _look_up(self, table: str, row: Row) -> list[int]:
        return [self._rows[table].get(feature, 0) for feature in row]


def _chances(scores: Array) -> Array:
    return (0.5 + 0.5 * np.tanh(scores / 2)).astype(np.float32, copy=False)


def _starts(groups: Sequence[Sequence[object]]) -> list[int]:
    starts: list[int] = np.cumsum([0, *map(len, groups[:-1])]).tolist()
    return starts
