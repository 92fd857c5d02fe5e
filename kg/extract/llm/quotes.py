"""Finding a model's words in the paper.

Case, spaces, LaTeX and the kind of dash or times sign may differ. But words match only whole tokens: "2.5x" is not in
"12.5x", nor "A100" in "A1000". What is stored is always the paper's own text.
"""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from kg.extract.document import Mention, Passage
from kg.text import clean, split_sentences

_ALIKE = str.maketrans({"×": "x", "–": "-", "—": "-", "−": "-"} | dict.fromkeys("${}~\\\"'`“”‘’"))
_TOKENS_OF_A_SENTENCE = 5


class DroppedError(Exception):
    """A row, or a part of one, that the paper does not bear out. The message is the reason under which it counts."""


def squashed(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).casefold().translate(_ALIKE).split())


def find(words: str, passages: Iterable[Passage]) -> Iterator[Mention]:
    """Every place where the words stand."""
    wanted = squashed(clean(words).text).strip(".…")
    for passage in passages if wanted else ():
        yield from _places(wanted, passage)


def _places(wanted: str, passage: Passage) -> Iterator[Mention]:
    tokens = list(map(squashed, passage.tokens))
    offsets = [0, *accumulate(map(len, tokens))]
    text = "".join(tokens)
    for first, offset in enumerate(offsets[:-1]):
        if tokens[first] and text.startswith(wanted, offset) and offset + len(wanted) in offsets:
            yield Mention(passage, first, offsets.index(offset + len(wanted)))


class QuoteFinder:
    def __init__(self, passages: Sequence[Passage]) -> None:
        self._squashed = {passage: squashed(passage.text) for passage in passages}

    def locate(self, quote: str) -> list[Mention]:
        """One place for each of its sentences, or none at all."""
        found = []
        for sentence in split_sentences(clean(quote).text):
            wanted = squashed(sentence.text).strip(".…")
            likely = (passage for passage, text in self._squashed.items() if wanted and wanted in text)
            places = [place for passage in likely for place in _places(wanted, passage)]
            # A few words that stand in several sentences do not say which of them is meant.
            if not places or (len(sentence) < _TOKENS_OF_A_SENTENCE and places[0].passage is not places[-1].passage):
                return []
            found.append(places[0])
        return found
