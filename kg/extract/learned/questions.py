"""What the network is asked. Training and extraction share this."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from kg.extract.candidates.words import common_words
from kg.extract.document import Document, Excerpt, Mention, Passage
from kg.extract.rules.stance import opening

_REPEATS = re.compile(r"(?<=x)x+|(?<=0)0+|(?<=XX)X+")


class View(NamedTuple):
    """One place in the text: four tokens whose states the network reads, and facts that code worked out."""

    sentence: int
    """A passage's index. The sentences that are read again, once for each figure, are numbered after the passages."""
    anchors: tuple[int, int, int, int]
    """Token positions. -1 and the sentence's length are the marks before and after it."""
    facts: Sequence[str]


Question = Sequence[View]
"""All the places that bear on one decision, such as every mention of a name."""


def view(mention: Mention, facts: Sequence[str], outer: Mention | None = None, sentence: int | None = None) -> View:
    outer = outer or mention
    anchors = outer.first - 1, mention.first, mention.last - 1, outer.last
    return View(mention.passage.index if sentence is None else sentence, anchors, facts)


def place_facts(mention: Mention, document: Document) -> list[str]:
    """Where it stands in the paper, and its nearest words."""
    passage = mention.passage
    before, after = generalised(passage, mention.first - 1), generalised(passage, mention.last)
    return [
        f"place={place(passage, document)}",
        f"left={before}",
        f"left2={generalised(passage, mention.first - 2)} {before}",
        f"right={after}",
        f"right2={after} {generalised(passage, mention.last + 1)}",
    ]


def place(passage: Passage, document: Document) -> str:
    """How far it is from the paper's first words about itself, and from the end."""
    return document.shared(_places)[passage.index]


def _places(document: Document) -> list[str]:
    if isinstance(document, Excerpt):
        return [f"body {document.section} {passage.index == 0}" for passage in document.passages]
    own, places = document.shared(opening), []
    for passage in document.passages:
        stage = bucket(passage.index - own, -2, -1, 0, 2) if own >= 0 else "unknown"
        to_end = bucket(len(document.passages) - passage.index, 1, 2, 4)
        places.append("title" if passage.field == "title" else f"{stage} {to_end}")
    return places


def generalised(passage: Passage, at: int) -> str:
    """A common word as itself; a name or number as its shape."""
    return _generalised(passage.tokens[at]) if 0 <= at < len(passage.tokens) else ""


@lru_cache(maxsize=100_000)
def _generalised(token: str) -> str:
    word = token.casefold()
    return word if word in common_words() or not word[0].isalnum() else shape(token)


@lru_cache(maxsize=100_000)
def shape(text: str) -> str:
    """`cuBLAS` is `xXX`, and `Llama-3.1` is `Xx-0.0`."""
    classes = ["X" if c.isupper() else "x" if c.isalpha() else "0" if c.isdigit() else c for c in text[:40]]
    return _REPEATS.sub("", "".join(classes))[:10]


def bucket(count: float, *limits: float) -> int:
    return bisect_left(limits, count)
