"""A two-way LSTM in NumPy."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float32]


class Lstm(NamedTuple):
    """Each array has the two directions as its first axis.

    The weights of the three sigmoid gates come halved, as sigmoid(x) = (1 + tanh(x / 2)) / 2.
    """

    input: Array
    recurrent: Array
    bias: Array

    def read(self, inputs: Array, sentence_lengths: Sequence[int]) -> Array:
        """The state at each token of sentences laid end to end. All advance together, the longest first."""
        size, lengths = self.recurrent.shape[1], np.array(sentence_lengths)
        order, ends = np.argsort(-lengths, kind="stable"), np.cumsum(lengths)
        steps, ranks = np.nonzero(np.arange(lengths.max())[:, None] < lengths[order])
        places = np.stack([(ends - lengths)[order][ranks] + steps, ends[order][ranks] - 1 - steps])
        gates = inputs[places] @ self.input
        gates += self.bias
        packed = np.empty((2, len(steps), size), np.float32)
        hidden, cell = np.zeros((2, 2, len(lengths), size), np.float32)
        done = 0
        for count in np.bincount(steps).tolist():
            opened = hidden[:, :count] @ self.recurrent
            opened += gates[:, done : done + count]
            np.tanh(opened, out=opened)
            sigmoid = opened * 0.5
            sigmoid += 0.5
            cell = sigmoid[..., size : 2 * size] * cell[:, :count]
            cell += sigmoid[..., :size] * opened[..., 2 * size : 3 * size]
            hidden = np.multiply(sigmoid[..., 3 * size :], np.tanh(cell), out=packed[:, done : done + count])
            done += count
        states = np.empty((done, 2 * size), np.float32)
        states[places[0], :size], states[places[1], size:] = packed
        return states
