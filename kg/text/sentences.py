"""Sentences and their tokens."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

_TOKEN = re.compile(
    r"""( \d+x(?=[A-Z][A-Z\d])                                                # the count in 8xA100
        | [^\W_]+(?:(?<=\d)(?:\.\d|,\d{3}(?!\d))[^\W_]*)*(?:\++(?![\w+]))?   # word, 3.1, 1,384x, C++
        | \S )""",
    re.VERBOSE,
)
_END = re.compile(
    r"""[\n.!?](?: (?<=\n)
                 | ["')\]]?\ +(?=["'(\[]?(?:[A-Z\d]|[a-z]+[A-Z]))
                 | (?<=[a-z]{3}\.)(?=[A-Z][a-z]+,?\ [a-z]) )      # the space is lost: "on GPUs today.We show"
    """,
    re.VERBOSE,
)
_ABBREVIATION = re.compile(r"\b(?:e\.g|i\.e|vs|et al|cf|Figs?|Eqs?|Sec|Tab|approx|resp|w\.r\.t|a\.k\.a|avg|No|U\.S)\.$")
# Text without full stops is cut here, which bounds all work that is done on pairs within a sentence.
_LONGEST = 1500


@dataclass(frozen=True, slots=True, eq=False)
class Sentence:
    """Tokens with their offsets into `source`, a cleaned text. Spans of tokens run from `first` up to `last`."""

    source: str
    tokens: list[str]
    lower: list[str]
    starts: list[int]
    ends: list[int]

    def __len__(self) -> int:
        return len(self.tokens)

    @property
    def text(self) -> str:
        return self.between(0, len(self))

    @property
    def spaced(self) -> str:
        """The tokens in lower case, with a space before each. A pattern that starts with a space tries only words."""
        return " " + " ".join(self.lower)

    def between(self, first: int, last: int) -> str:
        """The text of a span of tokens, which may reach past either end."""
        first, last = max(first, 0), min(last, len(self.tokens))
        return self.source[self.starts[first] : self.ends[last - 1]] if first < last else ""

    def word(self, at: int) -> str:
        """The token in lower case, or "" past either end."""
        return self.lower[at] if 0 <= at < len(self.lower) else ""

    def glued(self, at: int) -> bool:
        """Whether the token follows the one before it without a space."""
        return 0 < at < len(self.tokens) and self.starts[at] == self.ends[at - 1]


def tokenize(text: str, start: int = 0, end: int | None = None) -> Sentence:
    pieces = _TOKEN.split(text[start:end])  # Gaps and tokens take turns.
    tokens, offsets = pieces[1::2], list(accumulate(map(len, pieces), initial=start))
    return Sentence(text, tokens, list(map(str.casefold, tokens)), offsets[1:-1:2], offsets[2::2])


def split_sentences(text: str) -> list[Sentence]:
    """The sentences of a cleaned text."""
    return [sentence for start, end in _bounds(text) if (sentence := tokenize(text, start, end))]


def _bounds(text: str) -> Iterator[tuple[int, int]]:
    ends = [
        match.end()
        for match in _END.finditer(text)
        if match[0] == "\n" or not _ABBREVIATION.search(text[max(0, match.start() - 7) : match.start() + 1])
    ]
    start = 0
    for end in (*ends, len(text)):
        while end - start > _LONGEST:
            limit = start + _LONGEST
            cut = max(text.rfind("; ", start, limit), text.rfind(", ", start, limit))
            if cut < start + _LONGEST // 2:
                cut = text.rfind(" ", start, limit)
            cut = cut + 1 if cut > start else limit
            yield start, cut
            start = cut
        yield start, end
        start = end
