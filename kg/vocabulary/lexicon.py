"""Finds spellings in one pass: a trie over tokens, walked by normalised key.

A trie in a dict needs no compiling, which a regex of some 5,000 spellings would need at every start.
"""

from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple

from kg.text import Sentence, name_key, tokenize
from kg.text.keys import cased_key
from kg.vocabulary.terms import Term

_JOINERS = frozenset("-–_./:&'")


class Hit(NamedTuple):
    """A term on the tokens from `first` up to `last`."""

    first: int
    last: int
    term: Term
    strength: Literal["alias", "ambiguous", "cue", "hint"]
    pattern: str
    """The spelling or cue that matched."""


class _Entry(NamedTuple):
    term: Term
    spelling: str
    exact: frozenset[str]
    """For an ambiguous spelling, the cased keys that count."""
    breaks: frozenset[int]
    """Where in its key the spelling itself has a space or hyphen."""


def spelling_key(term: Term, spelling: str) -> str:
    """Concepts are filed in the singular. Names are not: L40S is no plural."""
    key = name_key(spelling)
    return key if term.group in ("hardware", "software") or not spelling.endswith("s") else key[:-1]


class Lexicon:
    def __init__(self, terms: Iterable[Term]) -> None:
        self._entries: dict[str, list[_Entry]] = {}
        for term in terms:
            for spelling in term.spellings:
                key = spelling_key(term, spelling)
                exact = [cased_key(form) for form in term.ambiguous if spelling_key(term, form) == key]
                exact += [form.upper() for form in exact if len(form) > 4]
                breaks = accumulate(len(name_key(token)) for token in tokenize(spelling).tokens)
                entry = _Entry(term, spelling, frozenset(form[: len(key)] for form in exact), frozenset(breaks))
                self._entries.setdefault(key, []).append(entry)
        self._prefixes = {key[:length] for key in self._entries for length in range(1, len(key) + 1)}
        self._known = {form for key in self._entries for form in (key, f"{key}s")}

    def scan(self, sentence: Sentence) -> list[Hit]:
        """Within a group of terms the longest match wins, and matches do not overlap."""
        keys = [word if word.isascii() and word.isalnum() else _token_key(word) for word in sentence.lower]
        hits = []
        taken: dict[str, int] = {}
        known, prefixes = self._known, self._prefixes
        for first, (key, following) in enumerate(pairwise([*keys, ""])):
            # A quick test spares most short words the walk.
            if key in known or (key in prefixes and (key + following[:1] in prefixes or key[-1].isdigit())):
                longest = {hit.term.group: hit for hit in self._starting_at(sentence, keys, first)}
                for group, hit in longest.items():
                    if first >= taken.get(group, 0):
                        taken[group] = hit.last
                        hits.append(hit)
        return hits

    def _starting_at(self, sentence: Sentence, keys: list[str], first: int) -> Iterator[Hit]:
        """Matches from worst to best: shorter before longer, a plural before a spelling of its own."""
        key = ""
        spaces: list[tuple[int, int]] = []
        for at in range(first, len(keys)):
            if not keys[at]:
                if sentence.tokens[at] in _JOINERS and (sentence.glued(at + 1) or sentence.tokens[at] == "&"):
                    continue
                return
            if key and (not sentence.glued(at) or sentence.tokens[at - 1] in "/:&'"):
                spaces.append((len(key) - key.count("-"), at))
            key += "-" + keys[at] if key[-1:].isdigit() and keys[at][0].isdigit() else keys[at]
            for entry in self._spelled(key, sentence.tokens[at]) if key in self._known else ():
                if not all(offset in entry.breaks or _may_break(sentence, token) for offset, token in spaces):
                    continue
                if not entry.exact:
                    yield Hit(first, at + 1, entry.term, "alias", entry.spelling)
                elif (written := cased_key(sentence.between(first, at + 1))) in entry.exact or (
                    written[-1] == "s" and written[:-1] in entry.exact
                ):
                    yield Hit(first, at + 1, entry.term, "ambiguous", entry.spelling)
            if key not in self._prefixes:
                return

    def _spelled(self, key: str, last_token: str) -> list[_Entry]:
        """Software has no plural."""
        singulars = self._entries.get(key[:-1], []) if last_token[-1] == "s" else []
        return [entry for entry in singulars if entry.term.group != "software"] + self._entries.get(key, [])


def _token_key(word: str) -> str:
    return name_key(word) if word[0].isalnum() else ""


def _may_break(sentence: Sentence, at: int) -> bool:
    """Whether a space that the spelling lacks is harmless: "Flash Attention" and "MI 300", but not "a 100"."""
    before, after = sentence.tokens[at - 1], sentence.tokens[at]
    if before[-1].isdigit():
        return after[0].isupper()
    if after[0].isdigit():
        return len(before) > 1 and not before.islower()
    return min(len(before), len(after)) > 1 and not before.islower() and not after.islower()
