"""Finding a model's words in the paper.

Case, spaces, LaTeX and the kind of dash or times sign may differ, and "[12]" may be left out. But words match only
whole tokens: "2.5x" is not in "12.5x", nor "A100" in "A1000". What is stored is always the paper's own text.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from kg.extract.document import Mention, Passage
from kg.text import clean, split_sentences

_ALIKE = str.maketrans({"×": "x", "–": "-", "—": "-", "−": "-"} | dict.fromkeys("${}~\\\"'`“”‘’"))
_CITATION = re.compile(r"\[\d+(?:[,;–-] ?\d+)*\]")
_ELLIPSIS = re.compile(r"\[?(?:\.\.\.|…)\]?")
_TOKENS_OF_A_SENTENCE = 5


class DroppedError(Exception):
    """A row, or a part of one, that the paper does not bear out. The message is the reason under which it counts."""


def squashed(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", _CITATION.sub("", text)).casefold().translate(_ALIKE).split())


def find(words: str, passages: Iterable[Passage]) -> Iterator[Mention]:
    """Every place where the words stand."""
    wanted = squashed(clean(words).text).strip(".")
    for passage in passages if wanted else ():
        yield from _places(wanted, passage)


def _places(wanted: str, passage: Passage) -> Iterator[Mention]:
    cited = list(_CITATION.finditer(passage.source, passage.starts[0], passage.ends[-1]))
    tokens = [
        "" if any(each.start() <= start < each.end() for each in cited) else squashed(token)
        for token, start in zip(passage.tokens, passage.starts, strict=True)
    ]
    offsets = [0, *accumulate(map(len, tokens))]
    text = "".join(tokens)
    for first, offset in enumerate(offsets[:-1]):
        if tokens[first] and text.startswith(wanted, offset) and offset + len(wanted) in offsets:
            yield Mention(passage, first, offsets.index(offset + len(wanted)))


class QuoteFinder:
    def __init__(self, passages: Sequence[Passage]) -> None:
        self._squashed = {passage: squashed(passage.text) for passage in passages}

    def locate(self, quote: str) -> list[Mention]:
        """A place for each of its sentences, and of its parts around "...". None at all if one is not in the paper."""
        found = []
        for sentence in (each for part in _ELLIPSIS.split(quote) for each in split_sentences(clean(part).text)):
            if not (wanted := squashed(sentence.text).strip(".")):
                continue
            likely = (passage for passage, text in self._squashed.items() if wanted in text)
            places = [place for passage in likely for place in _places(wanted, passage)]
            if not places:
                return []
            # A few words that stand in several sentences, such as a heading, do not say which of them is meant.
            if len(sentence) >= _TOKENS_OF_A_SENTENCE or places[0].passage is places[-1].passage:
                found.append(places[0])
        return found
