"""Places where the text says how many devices: "8x H100", "four GPUs", "a 64-GPU cluster", "a single A100"."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from kg.extract.candidates.cards import card_mentions
from kg.extract.candidates.numbers import NUMBER, WORDS, read_number, token_span
from kg.extract.document import Document, Mention, Passage

COUNT_WORDS = {"one": 1, "single": 1, "dual": 2, "quad": 4, **WORDS}
_COUNT = re.compile(r"(\d{1,3}(?:,\d{3})+|\d{1,6})(k)?x?")
_SEVERAL_TOKENS = re.compile(
    rf"(?P<number>{NUMBER}|one)(?P<magnitude>\ (?:hundred|thousand))?(?=[\ -])", re.VERBOSE | re.IGNORECASE
)
_DEVICE = ("gpu", "gpgpu", "npu", "tpu", "gcd", "accelerator", "card", "device", "chip", "superchip")
_DEVICES = frozenset([*_DEVICE, *(f"{word}s" for word in _DEVICE)])
_ENDS_PHRASE = frozenset([
    ",", ".", ";", ":", "(", ")", "%", "and", "or", "of", "on", "in", "to", "for", "with", "per", "than", "over", "by",
    "gb", "gib", "bit", "core", "cores", "node", "nodes", "times", "ms", "s", "fps", "hours", "different", "faster",
    "fewer", "more", "less", "multi",
])  # fmt: skip
_TIME = frozenset(["hour", "hours", "day", "days", "years", "minutes"])
_MOST_BETWEEN = 5


@dataclass(frozen=True, slots=True, eq=False)
class Count(Mention):
    """From the number to the device."""

    value: int


def device_counts(document: Document) -> list[Count]:
    cards = {(card.passage, card.first): card for card in document.shared(card_mentions) if card.sure}
    in_cards = {(card.passage, at) for card in cards.values() for at in range(card.first, card.last)}
    found = []
    with_cards = {passage for passage, _ in cards}
    for passage in (each for each in document.passages if each in with_cards or not _DEVICES.isdisjoint(each.lower)):
        end = 0
        for at, word in enumerate(passage.lower):
            if at < end or not (word[0].isdigit() or word in COUNT_WORDS) or (passage, at) in in_cards:
                continue
            value, end = _read_long(passage, at) or (_read(passage, at), at + 1)
            if value and (last := _device_end(passage, end, cards)):
                found.append(Count(passage, at, last, value))
    for card in cards.values():  # "A100 x4"
        if trailing := re.match(r"[x×] ?(\d{1,4}) (?![.%])", card.after(3)):
            found.append(Count(card.passage, card.first, card.last + trailing[0].count(" "), int(trailing[1])))
    return found


def _read_long(passage: Passage, at: int) -> tuple[int, int] | None:
    """The value of "thirty-two", "16 384" or "two hundred", and the token after it."""
    match = _SEVERAL_TOKENS.match(passage.source, passage.starts[at], passage.ends[-1])
    if not match or not re.fullmatch(r"(?:\d+|[A-Za-z]+)(?:[ -](?:\d+|[A-Za-z]+))+", match[0]):
        return None
    return int(read_number(match["number"], match["magnitude"])), token_span(passage, *match.span())[1]


def _read(passage: Passage, at: int) -> int | None:
    if passage.lower[at] in COUNT_WORDS:
        return COUNT_WORDS[passage.lower[at]]
    number = _COUNT.fullmatch(passage.lower[at])
    if not number or (passage.glued(at) and passage.word(at - 1) == "-" and passage.word(at - 2).isalpha()):
        return None
    return int(number[1].replace(",", "")) * (1000 if number[2] else 1)


def _device_end(passage: Passage, first: int, cards: Mapping[tuple[Passage, int], Mention]) -> int | None:
    for at in range(first, min(first + _MOST_BETWEEN, len(passage))):
        card = cards.get((passage, at))
        if card or passage.lower[at] in _DEVICES:
            last = card.last if card else at + 1
            return None if _TIME.intersection(passage.lower[last : last + 4]) else last
        if passage.lower[at] in _ENDS_PHRASE and not (at > first and passage.lower[at] in ("gb", "gib")):
            return None
    return None
