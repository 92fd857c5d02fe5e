"""Short forms that a paper defines: "FlashAttention-3 (FA3)" and "LOSA (Locality-aware Sparse Attention)"."""

from collections.abc import Iterator
from dataclasses import dataclass

from kg.extract.document import Document, Mention, Passage

_SMALL_WORDS = frozenset(["a", "an", "the", "of", "and", "for", "with", "via", "in", "on", "to", "by", "or", "as"])
_LONGEST_SHORT_FORM = 6
_LONGEST_LONG_FORM = 18


@dataclass(frozen=True)
class Definition:
    short: Mention
    long: Mention
    whole: Mention
    """Both forms and the brackets."""


def definitions(document: Document) -> list[Definition]:
    return [definition for passage in document.passages if "(" in passage.tokens for definition in _defined_in(passage)]


def _defined_in(passage: Passage) -> Iterator[Definition]:
    tokens = passage.tokens
    for opening in (at for at, token in enumerate(tokens) if token == "(" and at):
        limit = min(len(tokens), opening + _LONGEST_LONG_FORM)
        closing = next((at for at in range(opening + 2, limit) if tokens[at] in (")", ";")), None)
        if closing is None:
            continue
        inside = Mention(passage, opening + 1, closing)
        if _is_short_form(inside) and (long := _long_form_before(inside, opening)):
            yield Definition(inside, long, Mention(passage, long.first, closing + 1))
            continue
        first = opening - 1
        while passage.glued(first) and (tokens[first - 1].isalnum() or tokens[first - 1] == "-"):
            first -= 1
        outside = Mention(passage, first, opening)
        if _is_short_form(outside) and " " in inside.text and _spells(outside.text, inside.text):
            yield Definition(outside, inside, Mention(passage, first, closing + 1))


def _is_short_form(mention: Mention) -> bool:
    text = mention.text
    short = mention.last - mention.first <= _LONGEST_SHORT_FORM and 1 < len(text) <= 20 and text.count(" ") <= 1
    return short and "," not in text and text[0].isalnum() and text[1:] != text[1:].lower()


def _long_form_before(short: Mention, last: int) -> Mention | None:
    """The words before the bracket that spell the short form: their initials if possible, else the fewest that do."""
    passage, text = short.passage, short.text
    letters = [character for character in text.removesuffix("s").lower() if character.isalnum()]
    best = None
    words = 0
    for first in range(last - 1, max(-1, last - _LONGEST_LONG_FORM), -1):
        if passage.tokens[first] in ",;:()":
            break
        if not passage.tokens[first][0].isalnum() or passage.lower[first] in _SMALL_WORDS:
            continue
        words += 1
        if words > min(len(letters) + 3, 2 * len(letters)):
            break
        long = Mention(passage, first, last)
        if [word[0] for word in passage.lower[first:last] if word.isalnum() and word not in _SMALL_WORDS] == letters:
            return long
        if best is None and len(long.text) > len(text) + 2 and _spells(text, long.text):
            best = long
    return best


def _spells(short: str, long: str) -> bool:
    letters = [character for character in short.removesuffix("s").lower() if character.isalnum()]
    rest = iter(long.lower())
    return bool(letters) and long[0].lower() == letters[0] and all(letter in rest for letter in letters)
