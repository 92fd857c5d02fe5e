"""Spans that may name a system, framework, baseline or workload, grouped by the thing they name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from kg.extract.candidates.acronyms import Definition, definitions
from kg.extract.candidates.cards import card_mentions
from kg.extract.candidates.words import common_words, generic_names
from kg.extract.document import Document, Mention, Passage
from kg.model import Entity
from kg.vocabulary import Term, Vocabulary
from kg.vocabulary.entities import named_entity, open_key, term_for

_MOST_WORDS = 5
_VERSION = re.compile(r"[vV]?\d{1,4}(?:\.\d+)*[BMKbk]?(?:-\w+)*|\d+x\d+B")
_QUANTITY = re.compile(r"[x×]?\d[\d.,]*(?:[xXkKMBT]|[KMGT]i?B|ms|s|W|th|nd|st|D)?(?:-[\d.,]+\w?)?(?:-[a-z]+)*")
_COINED = re.compile(r"[^\W\d]\d|[a-z]{2}[._][a-z]{2}|\w\+|^[A-Z]\w*-[A-Z]?\d")
_JOINERS = frozenset("-_.^&/")
_SIZES = frozenset(["mini", "nano", "turbo"])
_UNIT_AFTER = frozenset(["%", "×", "times", "gb", "ms", "fps", "gpus", "x"])
_FUNCTION_WORDS = frozenset([
    "a", "an", "the", "on", "in", "of", "for", "with", "to", "and", "or", "we", "our", "this", "these", "by", "at",
    "from", "as", "using", "via", "its", "it", "is", "are", "when", "while", "across", "compared", "unlike", "however",
    "both",
])  # fmt: skip


@dataclass(frozen=True, slots=True, eq=False)
class NameMention(Mention):
    outer: Mention
    """With its definition, if it stands in one. Its context starts outside that."""
    run: tuple[int, int]
    """The whole run of name-like words that it is part of."""

    @property
    def whole(self) -> bool:
        return self.run == (self.first, self.last)


@dataclass(eq=False)
class Name:
    """One thing, with all the places that name it."""

    key: str
    text: str
    term: Term | None
    long_form: Mention | None = None
    mentions: list[NameMention] = field(default_factory=list)

    def entity(self, vocabulary: Vocabulary) -> Entity:
        return self.term.entity if self.term else named_entity(self.text, vocabulary)


class _Word(NamedTuple):
    """Tokens that are written together: "Llama-3.1-8B", "llama.cpp"."""

    first: int
    last: int
    text: str


@lru_cache(maxsize=50_000)
def is_coined(word: str) -> bool:
    """Whether its shape alone shows a word to be a name: cuBLAS, ResNet50, llama.cpp."""
    has_inner_capital = any(part[1:] != part[1:].lower() for part in word.split("-"))
    return has_inner_capital or bool(_COINED.search(word))


def names(document: Document) -> list[Name]:
    """The candidates, in order of first mention. They overlap: "PyTorch Inductor", "PyTorch" and "Inductor"."""
    vocabulary = document.vocabulary
    defined: dict[Passage, list[Definition]] = {}
    found: dict[str, Name] = {}
    by_spelling: dict[str, Name] = {}
    for definition in document.shared(definitions):
        defined.setdefault(definition.whole.passage, []).append(definition)
        name = _defined_name(definition, vocabulary)
        name = found.setdefault(name.key, name)
        short = definition.short.text
        for spelling in (short, short.removesuffix("s"), definition.long.text):
            by_spelling.setdefault(open_key(spelling), name)
    cards = {(card.passage, at) for card in document.shared(card_mentions) if card.sure for at in _tokens(card)}
    in_abstract = set().union(*(passage.tokens for passage in document.passages if passage.field != "title"))
    for passage in document.passages:
        for mention in _mentions(passage, defined.get(passage, []), in_abstract):
            text = mention.text
            if (cards and _is_card(mention, cards)) or not (key := open_key(text)):
                continue
            if key not in by_spelling:
                term = _known(text, vocabulary)
                name = Name(term.id if term else key, text, term)
                by_spelling[key] = found.setdefault(name.key, name)
            by_spelling[key].mentions.append(mention)
    mentioned = (name for name in found.values() if name.mentions)
    return sorted(mentioned, key=lambda name: (name.mentions[0].passage.index, name.mentions[0].first))


def _tokens(mention: Mention) -> range:
    return range(mention.first, mention.last)


def _is_card(mention: Mention, cards: set[tuple[Passage, int]]) -> bool:
    """ "NVIDIA RTX 3090 GPU" names a card and nothing else."""
    passage = mention.passage
    rest = [passage.lower[at] for at in _tokens(mention) if (passage, at) not in cards]
    return len(rest) < len(_tokens(mention)) and all(word in generic_names() or word == "-" for word in rest)


def _known(text: str, vocabulary: Vocabulary) -> Term | None:
    """The term of that name, unless its spelling is ambiguous and the case differs: "Zero" is not ZeRO."""
    term = term_for(text, vocabulary)
    forms = [form for form in term.ambiguous if open_key(form) == open_key(text)] if term else []
    return term if not forms or any(text in (form, form.upper()) for form in forms) else None


def _defined_name(definition: Definition, vocabulary: Vocabulary) -> Name:
    short, long = definition.short.text, definition.long.text
    term = _known(long, vocabulary) or _known(short, vocabulary)
    text = long if is_coined(long) and not re.search(r" \D", long) else short
    return Name(term.id if term else open_key(text), text, term, definition.long)


def _mentions(passage: Passage, defined: list[Definition], in_abstract: set[str]) -> Iterator[NameMention]:
    spans: dict[tuple[int, int], tuple[int, int]] = {}
    for run in _runs(passage, in_abstract):
        whole = run[0].first, _without_suffix(passage, run[-1])
        for span in _sub_spans(passage, run):
            spans.setdefault(span, whole)
    for hit in passage.hits:
        if hit.term.group == "software":
            spans.setdefault((hit.first, hit.last), (hit.first, hit.last))
    outer = {}
    for definition in defined:
        short, long = (definition.short.first, definition.short.last), definition.long
        known = {(hit.first, hit.last) for hit in passage.hits if hit.term.group == "software"}
        for span in [span for span in spans if span[0] < long.last and long.first < span[1] and span not in known]:
            del spans[span]
        spans.pop((long.first, long.last), None)
        spans[short], outer[short] = short, definition.whole
    for span, whole in sorted(spans.items()):
        yield NameMention(passage, *span, outer.get(span) or Mention(passage, *span), whole)


def _words(passage: Passage) -> Iterator[_Word]:
    """Those that can be part of a name, which leaves out most of a text."""
    tokens, common = passage.tokens, common_words()
    unusual = [at for at, token in enumerate(tokens) if token not in common or token in _SIZES]
    joined = {at - 1 for at in unusual if tokens[at] in _JOINERS and _joins(passage, at)}
    last = 0
    for first in sorted(joined.union(unusual)):
        if first >= last and tokens[first][0].isalnum():
            last = first + 1
            while last - 1 in joined:
                last += 2
            yield _Word(first, last, passage.between(first, last))


def _joins(passage: Passage, at: int) -> bool:
    """Whether the sign makes one word of its two neighbours."""
    tokens = passage.tokens
    is_glued = passage.glued(at) and passage.glued(at + 1)
    is_between_words = is_glued and tokens[at - 1][0].isalnum() and tokens[at + 1][0].isalnum()
    return is_between_words and (tokens[at] != "/" or _is_patch_size(passage, at))


def _is_patch_size(passage: Passage, slash: int) -> bool:
    """The slash of "ViT-B/16" is part of the name."""
    before, after = passage.tokens[slash - 1], passage.tokens[slash + 1]
    return len(before) <= 2 and before.isupper() and after.isdigit()


def _runs(passage: Passage, in_abstract: set[str]) -> Iterator[list[_Word]]:
    """Unbroken runs of words that look like part of a name."""
    run: list[_Word] = []
    colon = passage.tokens.index(":") if ":" in passage.tokens[:10] else 0
    for word in _words(passage):
        if run and run[-1].last < word.first:
            yield run
            run = []
        if _VERSION.fullmatch(word.text) and not word.text[0].isalpha():
            named = bool(run) and passage.word(word.last) not in _UNIT_AFTER
        elif word.text in _SIZES:
            named = bool(run) and any(map(str.isdigit, run[-1].text))
        elif passage.field == "title" and word.last > colon:
            # In a title every word has a capital.
            named = is_coined(word.text) or (_looks_named(word) and passage.tokens[word.first] in in_abstract)
        else:
            named = _looks_named(word) or (passage.field == "title" and word.text[0].isupper())
            if word.first == 0 and not named and word.text[0].isupper() and word.text.lower() not in _FUNCTION_WORDS:
                named = word.last < len(passage) and passage.tokens[word.last][0].isupper()
        if named:
            run.append(word)
        if run and (not named or _without_suffix(passage, word) < word.last):
            yield run
            run = []
    if run:
        yield run


def _looks_named(word: _Word) -> bool:
    return word.text not in common_words() and _is_name_like(word.text, word.first == 0)


@lru_cache(maxsize=50_000)
def _is_name_like(text: str, opens_sentence: bool) -> bool:
    if not text[0].isalnum() or _QUANTITY.fullmatch(text):
        return False
    if is_coined(text) or (text[1:] != text[1:].lower()):
        return True
    if text[0].isupper() and not opens_sentence:
        return text.lower() not in _FUNCTION_WORDS
    return any(len(part) > 2 and part not in common_words() for part in text.lower().split("-"))


def _without_suffix(passage: Passage, word: _Word) -> int:
    """Where a word ends without an English ending such as "-based" or "-level"."""
    last = word.last
    if passage.tokens[word.first].islower() and passage.tokens[word.first] in common_words():
        return last
    while last - word.first > 2 and passage.tokens[last - 2] == "-" and passage.tokens[last - 1] in common_words():
        last -= 2
    return last


def _sub_spans(passage: Passage, run: list[_Word]) -> Iterator[tuple[int, int]]:
    for at, opening in enumerate(run):
        if _VERSION.fullmatch(opening.text) and at:
            continue
        for closing in run[at : at + _MOST_WORDS]:
            trimmed = _without_suffix(passage, closing)
            plain = closing is opening and len(run) > 1 and opening.text.lower() in common_words()
            if not plain and (opening is run[0] or closing is run[-1] or closing is opening):
                yield opening.first, trimmed
                if trimmed < closing.last:
                    yield opening.first, trimmed + 2
