"""What became of a model's rows."""

from collections import Counter
from dataclasses import dataclass, field


@dataclass
class Tally:
    added: int = 0
    known: int = 0
    dropped: Counter[str] = field(default_factory=Counter)
    dropped_parts: Counter[str] = field(default_factory=Counter)
    """Both by reason."""
