"""Counting what is right, extra and missed."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]
"""A label, a line of `kg extract`, or an item of either."""

Same = Callable[[Any, Any], object]
"""Whether a labelled item and a found one are the same thing."""


@dataclass
class Tally:
    right: int = 0
    found: int = 0
    labels: int = 0

    def add(self, labelled: Sequence[Any], found: Sequence[Any], same: Same = operator.eq) -> None:
        """Each label can make one finding right."""
        self.labels += len(labelled)
        self.found += len(found)
        free = list(labelled)
        for item in found:
            at = next((at for at, label in enumerate(free) if same(label, item)), None)
            if at is not None:
                del free[at]
                self.right += 1

    @property
    def precision(self) -> float:
        return self.right / max(self.found, 1)

    @property
    def recall(self) -> float:
        return self.right / max(self.labels, 1)

    @property
    def f1(self) -> float:
        return 2 * self.right / max(self.found + self.labels, 1)
