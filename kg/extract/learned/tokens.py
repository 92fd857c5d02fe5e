"""How a paper's tokens are shown to the network: each as a row of features, whose vectors are added up."""

import re
from functools import lru_cache
from operator import eq
from sys import intern

from kg.extract.candidates.amounts import metric_of
from kg.extract.candidates.cards import card_mentions
from kg.extract.candidates.figures import figures
from kg.extract.candidates.numbers import Figure
from kg.extract.candidates.words import common_words
from kg.extract.document import Document, Mention, Passage
from kg.extract.learned.questions import place, shape
from kg.extract.rules.names import own_systems

Row = tuple[str, str, str, str, str]
"""The features of one token. An empty one says nothing."""
ROW_LENGTH = 5
_IN_NOTHING = "in="
_DIGITS = re.compile(r"\d+")


def token_rows(document: Document) -> list[list[Row]]:
    """For each passage, its tokens between a mark for its start and one for its end.

    A token is its word, its ending, its shape, and what it is part of by name and by concept.
    """
    own = document.shared(own_systems)
    marked: list[tuple[Mention, str]] = [(mention, "own") for name in own for mention in name.mentions]
    marked += [(figure, _kind(figure)) for found in document.shared(figures).values() for figure in found]
    marked += [(card, "card") for card in document.shared(card_mentions) if card.sure]
    parts = [[_IN_NOTHING] * len(passage) for passage in document.passages]
    for mention, mark in marked:
        parts[mention.passage.index][mention.first : mention.last] = [f"in={mark}"] * (mention.last - mention.first)
    return [_rows(passage, marks, document) for passage, marks in zip(document.passages, parts, strict=True)]


def word_feature(token: str) -> str:
    return "word=" + _DIGITS.sub("0", token.casefold())


def _kind(figure: Figure) -> str:
    return figure.unit if figure.is_relative else metric_of(figure.unit)


def _rows(passage: Passage, parts: list[str], document: Document) -> list[Row]:
    concepts = ["of="] * len(passage)
    for first, last, term, strength, _ in sorted(passage.hits, key=lambda hit: hit.strength != "hint"):
        if term.group == "software":
            software = f"in={term.kind} {term.category}"
            parts[first:last] = [software if part == _IN_NOTHING else part for part in parts[first:last]]
        elif strength != "hint" and term.group != "hardware":
            concepts[first:last] = [f"of={next(iter(document.vocabulary.core(term.id)), term.kind)}"] * (last - first)
    glued = map(eq, passage.starts, [-1, *passage.ends])
    words, endings, shapes = zip(*map(_spelling, passage.tokens, glued), strict=True)
    rows = zip(words, endings, shapes, parts, concepts, strict=True)
    return [(f"start={place(passage, document)}", "", "", "", ""), *rows, ("end", "", "", "", "")]


@lru_cache(maxsize=100_000)
def _spelling(token: str, glued: bool) -> tuple[str, str, str]:
    """Its word, ending and shape. Many words have the last two in common, and so share one string."""
    word = word_feature(token)
    ending = f"ending={word.removeprefix('word=')[-3:]} {token.casefold() in common_words():d}"
    return word, intern(ending), intern(f"shape={shape(token)} {glued:d}")
