"""A two-way LSTM in NumPy."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float32]

_LANES = 16
"""Sentences that advance together, each in a column of its own. Unused columns are filled with zeros.

How BLAS rounds depends on the shape of a product. With one shape for all, no sentence's states depend on the others.
"""


class Lstm:
    def __init__(self, inputs: Array, recurrent: Array, bias: Array) -> None:
        """Each array has the two directions as its first axis, and the four gates side by side in its last.

        The weights of the three sigmoid gates come halved, as sigmoid(x) = (1 + tanh(x / 2)) / 2.
        """
        self._size = recurrent.shape[1]
        self._weights = np.concatenate([recurrent, inputs, bias], axis=1).swapaxes(1, 2).copy()

    def read(self, texts: Sequence[Sequence[Array]]) -> list[list[Array]]:
        """From the inputs at each token of each text's sentences, the states of both directions there."""
        sentences = {(text, at): inputs for text, each in enumerate(texts) for at, inputs in enumerate(each)}
        by_length = sorted(sentences, key=lambda key: -len(sentences[key]))
        states: dict[tuple[int, int], Array] = {}
        for start in range(0, len(by_length), _LANES):
            keys = by_length[start : start + _LANES]
            states.update(zip(keys, self._read_together([sentences[key] for key in keys]), strict=True))
        return [[states[text, at] for at in range(len(each))] for text, each in enumerate(texts)]

    def _read_together(self, sentences: list[Array]) -> list[Array]:
        size, steps = self._size, max(map(len, sentences))
        # By step, direction and lane, what the gates see: the last hidden state, the token, and a 1 for the bias.
        seen = np.zeros((steps + 1, 2, _LANES, self._weights.shape[-1]), np.float32)
        hidden, tokens = seen[..., :size], seen[..., size:-1]
        seen[..., -1] = 1
        for lane, inputs in enumerate(sentences):
            tokens[: len(inputs), 0, lane], tokens[: len(inputs), 1, lane] = inputs, inputs[::-1]
        cell = np.zeros((2, size, _LANES), np.float32)
        for step in range(steps):
            gates = (self._weights @ seen[step].swapaxes(1, 2)).reshape(2, 4, size, _LANES)
            new = np.tanh(gates, out=gates)[:, 2].copy()
            gates *= 0.5  # The other three gates are sigmoids.
            gates += 0.5
            input_gate, forget_gate, _, output_gate = gates.swapaxes(0, 1)
            cell = forget_gate * cell + input_gate * new
            hidden[step + 1] = (output_gate * np.tanh(cell)).swapaxes(1, 2)
        return [
            np.concatenate([hidden[1 : length + 1, 0, lane], hidden[length:0:-1, 1, lane]], axis=1)
            for lane, length in enumerate(map(len, sentences))
        ]
