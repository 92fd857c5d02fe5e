"""A two-way LSTM in NumPy."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float32]

# BLAS copies the weights for each product of matrices, which pays only from about this many rows.
_MANY_SENTENCES = 8


class Lstm:
    def __init__(self, inputs: Array, recurrent: Array, bias: Array) -> None:
        """Each array has the two directions as its first axis, and the four gates side by side in its last.

        The weights of the three sigmoid gates come halved, as sigmoid(x) = (1 + tanh(x / 2)) / 2.
        """
        self._inputs, self._recurrent, self._bias = map(_by_gate, (inputs, recurrent, bias))

    def read(self, inputs: Array, sentence_lengths: Sequence[int]) -> Array:
        """The state at each token of sentences laid end to end. All advance together, the longest first."""
        size, lengths = self._recurrent.shape[-1], np.array(sentence_lengths)
        order, ends = np.argsort(-lengths, kind="stable"), np.cumsum(lengths)
        steps, ranks = np.nonzero(np.arange(lengths.max())[:, None] < lengths[order])
        places = np.stack([(ends - lengths)[order][ranks] + steps, ends[order][ranks] - 1 - steps])
        from_inputs = inputs[places] @ self._inputs
        from_inputs += self._bias
        hidden, cell = np.zeros((2, 2, len(lengths), size), np.float32)
        by_step, done = [], 0
        for count in np.bincount(steps).tolist():
            gates = self._from_hidden(hidden[:, :count])
            gates += from_inputs[:, :, done : done + count]
            np.tanh(gates, out=gates)
            sigmoid = gates * 0.5
            sigmoid += 0.5
            cell = sigmoid[1] * cell[:, :count]
            cell += sigmoid[0] * gates[2]
            hidden = sigmoid[3] * np.tanh(cell)
            by_step.append(hidden)
            done += count
        states = np.empty((done, 2 * size), np.float32)
        states[places[0], :size], states[places[1], size:] = np.concatenate(by_step, axis=1)
        return states

    def _from_hidden(self, hidden: Array) -> Array:
        if hidden.shape[1] >= _MANY_SENTENCES:
            return hidden @ self._recurrent
        row_by_row: Array = hidden[:, :, None] @ self._recurrent[:, :, None]
        return row_by_row[..., 0, :]


def _by_gate(weights: Array) -> Array:
    """With a new first axis for the input, forget, cell and output gate, so that each gate's values lie together."""
    return np.stack(np.split(weights, 4, axis=-1))
