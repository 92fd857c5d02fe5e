"""The words that say what a figure is measured against, and what it measures.

They need be no name ("the serial CPU code", "time to first token"), so the network tags them token by token.
"""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple, get_args

from kg.extract.candidates.numbers import Figure
from kg.extract.document import Document, Mention, Passage
from kg.extract.learned.focus import second_readings
from kg.extract.learned.lstm import Array
from kg.extract.learned.network import Answer, network
from kg.model import Metric, RivalKind

KINDS: tuple[RivalKind, ...] = get_args(RivalKind)
METRICS: tuple[Metric, ...] = get_args(Metric)
LABELS = ("rival", "measure", *KINDS, *METRICS)
NEARNESSES = 9
"""Four or more sentences before the figure, three before, and so on to three or more after; and the title."""
_REACH = 12
# A token belongs to a phrase if it has this share of the chance of the phrase's likeliest token.
_PART_OF_PHRASE = 0.4
_NO_EDGE = frozenset([
    *"-,./(:;'\"", "a", "an", "the", "and", "or", "of", "on", "in", "to", "with", "for", "than", "s", "per", "at", "by",
    "from", "as", "that", "which",
])  # fmt: skip


class Phrase(NamedTuple):
    mention: Mention
    chance: float
    chances: dict[str, float]
    """Of each kind if it is a rival, and of each metric if it is a measure."""


def sentences_to_tag(figure: Figure, document: Document) -> dict[int, tuple[Passage, int]]:
    """By the network's number for each: the passage, and how near the figure it is."""
    found = {}
    at = figure.passage.index
    for passage in document.passages[max(0, at - _REACH) : at + _REACH]:
        nearness = NEARNESSES - 1 if passage.field == "title" else min(max(passage.index - at, -4), 3) + 4
        if passage is figure.passage:
            found[document.shared(second_readings)[figure]] = passage, 4
        else:
            found[passage.index] = passage, nearness
    return found


def phrases(figure: Figure, answer: Answer, document: Document) -> tuple[Iterator[Phrase], Iterator[Phrase]]:
    """What is likely to be its rivals, and its measure, the likeliest first."""
    sentences = sentences_to_tag(figure, document)
    chances = network().tag(document, answer, {number: nearness for number, (_, nearness) in sentences.items()})
    passages = [passage for passage, _ in sentences.values()]
    return _likely("rival", passages, chances), _likely("measure", passages, chances)


def _likely(label: str, passages: list[Passage], chances: Array) -> Iterator[Phrase]:
    """`chances` has a row for each token of the passages."""
    starts = list(accumulate(map(len, passages), initial=0))
    untaken = chances[:, LABELS.index(label)].copy()
    while (chance := float(untaken[peak := int(untaken.argmax())])) >= network().thresholds[label]:
        number = bisect_right(starts, peak) - 1
        start = starts[number]
        here = untaken[start : starts[number + 1]]
        first, last = _run_around(peak - start, here)
        weights = here[first:last].copy()
        here[first:last] = 0
        if mention := _whole_words(passages[number], first, last):
            here[mention.first : mention.last] = 0
            means = weights @ chances[start + first : start + last] / weights.sum()
            yield Phrase(mention, chance, dict(zip(LABELS, means.tolist(), strict=True)))


def _run_around(peak: int, chances: Array) -> tuple[int, int]:
    first, last, least = peak, peak + 1, _PART_OF_PHRASE * float(chances[peak])
    while first > 0 and chances[first - 1] >= least:
        first -= 1
    while last < len(chances) and chances[last] >= least:
        last += 1
    return first, last


def _whole_words(passage: Passage, first: int, last: int) -> Mention | None:
    """Widened to the ends of hyphenated words and to a closing bracket, and without small words at its edges."""
    while first < last and passage.lower[first] in _NO_EDGE | {")"}:
        first += 1
    while first < last and passage.lower[last - 1] in _NO_EDGE:
        last -= 1
    if first == last:
        return None
    while passage.word(first - 1) in ("-", ".") and passage.glued(first) and passage.glued(first - 1):
        first -= 2
    while passage.word(last) in ("-", ".") and passage.glued(last) and passage.glued(last + 1):
        if not passage.word(last + 1)[0].isalnum():
            break
        last += 2
    words = passage.lower[first:last]
    if words.count("(") > words.count(")"):
        last = last + 1 if passage.word(last) == ")" else first + words.index("(")
    return Mention(passage, first, last) if first < last else None
