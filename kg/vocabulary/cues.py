"""Phrases that show a technique or bottleneck without naming it.

A cue is lower-case words; hyphens count as spaces. `a/b` gives alternatives for one word, a trailing `*` stands for
any ending, and `...` for up to five words. A leading `?` makes the cue a hint, which only the learned model weighs.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from kg.text import Sentence
from kg.vocabulary.lexicon import Hit
from kg.vocabulary.terms import Term

_GAP = 5
_LONGEST_STEM = 30
_WORD_BREAK = re.compile(r"[\s:-]+")


class _Step(NamedTuple):
    choices: frozenset[str]
    """Words, and stems with their `*`."""
    gap: int
    """How many words may stand before this one."""


class _Cue(NamedTuple):
    term: Term
    pattern: str
    steps: tuple[_Step, ...]


class _Word(NamedTuple):
    fits: frozenset[str]
    """The choices of any cue that it matches."""
    opens: list[_Cue]


def parse_cue(pattern: str) -> tuple[_Step, ...]:
    steps = []
    gap = 0
    for word in filter(None, _WORD_BREAK.split(pattern.removeprefix("?").casefold())):
        if word == "...":
            gap += _GAP
            continue
        choices = word.split("/")
        if not all(re.fullmatch(r"[\w.+]+\*?", choice) for choice in choices):
            raise ValueError(f"cannot read {word!r} in the cue {pattern!r}")
        steps.append(_Step(frozenset(choices), gap))
        gap = 0
    if not steps:
        raise ValueError(f"the cue {pattern!r} has no words")
    return tuple(steps)


class CueMatcher:
    def __init__(self, terms: Iterable[Term]) -> None:
        cues = [_Cue(term, pattern, parse_cue(pattern)) for term in terms for pattern in term.cues]
        self._choices = frozenset(choice for cue in cues for step in cue.steps for choice in step.choices)
        self._by_first_choice: dict[str, list[_Cue]] = {}
        for cue in cues:
            for choice in cue.steps[0].choices:
                self._by_first_choice.setdefault(choice, []).append(cue)
        self._word = lru_cache(maxsize=50_000)(self._look_up)

    def scan(self, sentence: Sentence) -> list[Hit]:
        positions = [at for at, word in enumerate(sentence.lower) if word[0].isalnum()]
        words = [self._word(sentence.lower[at]) for at in positions]
        present = {choice for word in words for choice in word.fits}
        hits = []
        for first, word in enumerate(words):
            for term, pattern, steps in word.opens:
                if not present.isdisjoint(steps[-1].choices) and (last := _match(steps[1:], words, first + 1)):
                    span = positions[first], positions[last - 1] + 1
                    hits.append(Hit(*span, term, "hint" if pattern[0] == "?" else "cue", pattern))
        return hits

    def _look_up(self, word: str) -> _Word:
        stems = [word[:length] + "*" for length in range(1, min(len(word), _LONGEST_STEM) + 1)]
        fits = [choice for choice in (word, *stems) if choice in self._choices]
        opens = {(cue.term.id, cue.pattern): cue for choice in fits for cue in self._by_first_choice.get(choice, ())}
        return _Word(frozenset(fits), list(opens.values()))


def _match(steps: tuple[_Step, ...], words: list[_Word], at: int) -> int | None:
    """Where the steps end, if they match from word `at` on."""
    if not steps:
        return at
    choices, gap = steps[0]
    for word in words[at : at + gap + 1]:
        at += 1
        if not choices.isdisjoint(word.fits) and (end := _match(steps[1:], words, at)):
            return end
    return None
