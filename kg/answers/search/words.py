"""From what a user typed to the spellings that a paper must have. Only quotation marks have a meaning.

    fa3 kernel "copy-on-write" C++

wants one of fa3, FlashAttention-3 and its other aliases; kernel or kernels; the words copy, on and write in a row; and
C++, which must be checked in the text because the index knows only letters and digits.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from kg.answers.open_library import OpenLibrary
from kg.files import recovered
from kg.text import name_key
from kg.vocabulary import Term
from kg.vocabulary.entities import named_entity

_PART = re.compile(r'["“”„]([^"“”„]*)["“”„]|([^\s"“”„]+)')
_EDGES = re.compile(r"^[!-/:-@\[-`{-~‘’]+|[!\"$&-*,-/:-@\[-`{-~‘’]+$")
"""Punctuation around a word. A `+`, `#` or `%` at its end is part of it."""
_SIGNIFICANT_SIGN = re.compile(r"\w[+#%](?!\w)|\d[.:]\d")
_FACTOR = re.compile(r"(\d+(?:\.\d+)?)[x×]", re.I)
_UNSPACED_SCRIPT = re.compile("[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]+")
_CAMEL_HUMP = re.compile(r"(?<=[a-z]{3})(?=[A-Z][a-z]{2})")
_LONGEST_NAME = 5
_USUAL_COUNTS = (1, 2, 4, 8, 16, 32, 64)


@dataclass(frozen=True)
class Spelling:
    text: str
    phrases: tuple[str, ...]
    """What to ask the index for. It has no words for an emoji, or for a part of a Chinese sentence."""
    pattern: re.Pattern[str] | None = None
    """What the text must match too, where the index cannot tell: 2:4 is not 2.4."""
    only_if_linked: str | None = None
    """For an alias that also means other things, such as TP: the entity that the paper must link to."""


@dataclass(frozen=True)
class Wanted:
    """A word or phrase, which a paper must have in one of its spellings."""

    typed: str
    spellings: tuple[Spelling, ...]
    is_quoted: bool = False

    @property
    def phrases(self) -> list[str]:
        return list(dict.fromkeys(phrase for spelling in self.spellings for phrase in spelling.phrases))


@dataclass(frozen=True)
class Query:
    wanted: list[Wanted]
    aliases: dict[str, list[str]]
    """For each known name that was typed, its other spellings."""


def parse(library: OpenLibrary, typed: str) -> Query:
    query = Query([], {})
    parts = [(bool(phrase), _bare(phrase or word)) for phrase, word in _PART.findall(recovered(typed))]
    for is_quoted, together in groupby(parts, key=lambda part: part[0]):
        words = [text for _, text in together if _can_be_found(text)]
        if is_quoted or library.exact:
            query.wanted.extend(Wanted(text, (_spelling(text),), is_quoted) for text in words)
            continue
        for name, aliases in _names(library, words):
            # Each word of "kernel fusion" may stand apart, and an alias stands for both.
            whole = (_spelling(" ".join(name)), *aliases)
            query.wanted.extend(Wanted(word, (*map(_spelling, _forms(word)), *whole)) for word in name)
            if others := _worth_telling(" ".join(name), aliases):
                query.aliases[" ".join(name)] = others
    return Query(list(dict.fromkeys(query.wanted)), query.aliases)


def _bare(text: str) -> str:
    printable = "".join(" " if unicodedata.category(each) in ("Cc", "Cs") else each for each in text)
    return _EDGES.sub("", " ".join(unicodedata.normalize("NFC", printable).split())).strip()


def _can_be_found(text: str) -> bool:
    """It has a letter, a digit or a picture. Punctuation alone is passed over."""
    return any(each.isalnum() or unicodedata.category(each) == "So" for each in text)


def _spelling(text: str, only_if_linked: str | None = None) -> Spelling:
    if factor := _FACTOR.fullmatch(text):
        pattern = rf"(?<![\w.]){re.escape(factor[1])}(?:x\b|[ $}}]*(?:×|\\?(?:text)?times))"
        return Spelling(text, (factor[1], f"{factor[1]}x", f"{factor[1]}times"), re.compile(pattern, re.I))
    if unspaced := _UNSPACED_SCRIPT.search(text):
        return Spelling(unspaced[0], (), re.compile(re.escape(text), re.I))
    if not any(map(str.isalnum, text)):
        return Spelling(text, (), re.compile(re.escape(text)))
    if _SIGNIFICANT_SIGN.search(text):
        words = r"[\s~-]+".join(map(re.escape, re.split(r"[\s-]+", text))).replace("%", r"\\?%")
        return Spelling(text, (text,), re.compile(rf"(?<![^\W_]){words}", re.I), only_if_linked)
    return Spelling(text, (text,), None, only_if_linked)


def _forms(word: str) -> list[str]:
    """The word, and its plural or singular. The index does not stem, since cuBLAS is no plural."""
    lower = word.lower()
    if not (re.search("[a-z]", lower) and re.fullmatch(r"[a-z\d -]+[a-z\d]{2}", lower)):
        return [word]
    if lower.endswith("ies"):
        return [word, f"{word[:-3]}y", word[:-1]]
    if lower.endswith(("sses", "xes", "ches", "shes")):
        return [word, word[:-2], word[:-1]]
    if lower.endswith(("ss", "x", "ch", "sh")):
        return [word, f"{word}es"]
    if lower.endswith("s"):
        return [word, word[:-1]] if len(word) > 3 else [word]
    return [word, f"{word[:-1]}ies" if re.search("[^aeiou]y$", lower) else f"{word}s"]


def _names(library: OpenLibrary, words: Sequence[str]) -> Iterator[tuple[Sequence[str], list[Spelling]]]:
    """The words in runs: the longest known name with its aliases, or else one word."""
    while words:
        for length in range(min(len(words), _LONGEST_NAME), 0, -1):
            if aliases := _aliases(library, " ".join(words[:length])):
                break
        yield words[:length], aliases
        words = words[length:]


def _aliases(library: OpenLibrary, name: str) -> list[Spelling]:
    if len(name_key(name)) < 3 and name.isalpha() and name.islower():  # "is" and "at" are no acronyms.
        return []
    terms, spellings = library.vocabulary.find(name), []
    if merged := library.names.merged:
        typed_id = named_entity(name, library.vocabulary).id
        kept = merged[typed_id].id if typed_id in merged else typed_id
        if gave_way := [old for old, new in merged.items() if new.id == kept]:
            terms = [*terms, *filter(None, map(library.vocabulary.terms.get, (kept, *gave_way)))]
            spellings += [_spelling(library.label(each).removeprefix("name/")) for each in (kept, *gave_way)]
    return list(dict.fromkeys([*spellings, *(spelling for term in terms for spelling in _of_term(term))]))


def _of_term(term: Term) -> Iterator[Spelling]:
    for text in term.spellings:
        only_if_linked = term.id if text in term.ambiguous else None
        written = _forms(text) if term.group != "software" and not text.endswith("s") else [text]
        if term.group in ("hardware", "software"):  # RTX4090 and Flash Attention
            written += [re.sub(r"(?<=[A-Za-z])[ -](?=\d)", "", text), _CAMEL_HUMP.sub(" ", text)]
        if term.kind == "hardware" and text == term.model:
            written += [f"{count}x{text}" for count in _USUAL_COUNTS]
        for each in dict.fromkeys(written):
            yield Spelling(text, (each,), _spelling(each).pattern, only_if_linked)


def _worth_telling(name: str, aliases: Sequence[Spelling]) -> list[str]:
    """Those that the typed name would not have found anyway."""
    return list(dict.fromkeys(alias.text for alias in aliases if name.casefold() not in alias.text.casefold()))
