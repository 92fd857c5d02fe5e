"""The names, cards and counts that a model points at, as our own code reads them at that place.

Each function takes the model's words and the quoted sentences, and raises DroppedError unless they stand there.
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kg.extract.candidates.acronyms import definitions
from kg.extract.candidates.cards import card_mentions
from kg.extract.candidates.concepts import concept_mentions
from kg.extract.candidates.counts import COUNT_WORDS, Count, device_counts
from kg.extract.candidates.names import names
from kg.extract.candidates.words import generic_names
from kg.extract.document import Document, Mention, Passage
from kg.extract.llm.quotes import DroppedError, find
from kg.model import CONCEPTS, HARDWARE, Entity
from kg.vocabulary.entities import entity_for, named_entity, open_key

_VERSION_AFTER = re.compile(r"(?:\( )?(?:version |v \. |v )?v?(\d+(?:\.\d+)*\w*) (?![x×%])")
_AROUND_A_NAME = re.compile(
    r"^the |(?: (?:models?|data ?sets?|benchmarks?|suite|series|family|library|framework|baseline))+$| ?\(.*\)$",
    re.IGNORECASE,
)


class Named(NamedTuple):
    mention: Mention
    entity: Entity


def card(words: str, sentences: Sequence[Passage], document: Document) -> Named:
    cards = (Named(each, each.entity) for each in document.shared(card_mentions) if each.sure)
    meant = entity_for(words, document.vocabulary, HARDWARE)
    return _meant(words, meant, cards, sentences, "the quote does not name that card")


def concept(words: str, sentences: Sequence[Passage], document: Document) -> Named:
    """Only those of the vocabulary: a model's free wording would make a new technique of every phrase."""
    concepts = (Named(each, each.hit.term.entity) for each in concept_mentions(document, sentences, CONCEPTS))
    meant = entity_for(words, document.vocabulary, CONCEPTS)
    return _meant(words, meant, concepts, sentences, "the quote names no such technique of the vocabulary")


def _meant(words: str, meant: Entity, found: Iterable[Named], sentences: Sequence[Passage], reason: str) -> Named:
    """The one that the words resolve to, or the only one that stands where they do."""
    here = _in(sentences, found)
    same = [each for each in here if each.entity.id == meant.id]
    places = list(find(words, sentences))
    covered = [each for each in here if any(_covers(place, each.mention) for place in places)]
    if same or len({each.entity.id for each in covered}) == 1:
        return (same or covered)[0]
    raise DroppedError(reason)


def _in(sentences: Sequence[Passage], found: Iterable[Named]) -> list[Named]:
    """In the order of the sentences, so that the row's own comes first."""
    here = (each for each in found if each.mention.passage in sentences)
    return sorted(here, key=lambda each: sentences.index(each.mention.passage))


def _covers(outer: Mention, inner: Mention) -> bool:
    return outer.passage is inner.passage and outer.first <= inner.first and inner.last <= outer.last


def proper_names(document: Document) -> list[Named]:
    """The mentions that may be software or a workload. "GPU", "LLMs" and "FP16" are not."""
    found = []
    for name in document.shared(names):
        for mention in name.mentions:
            is_generic = all(word in generic_names() for word in re.split(r"[ -]", mention.text.lower()))
            is_concept = any(
                hit.first <= mention.first and mention.last <= hit.last and hit.strength != "hint"
                for hit in mention.passage.hits
            )
            if name.term or not (is_generic or is_concept):
                found.append(Named(mention, name.entity(document.vocabulary)))
    return found


def name(words: str, sentences: Sequence[Passage], document: Document) -> Named:
    """A whole name: "FlashAttention" is not in a sentence that names FlashAttention-3.

    Models also give "the ShareGPT dataset", and either form of "Mutual Pair Merging (MPM)" or both.
    """
    here = _in(sentences, document.shared(proper_names))
    for spelling in (words, _AROUND_A_NAME.sub("", words)):
        key, meant = open_key(spelling), named_entity(spelling, document.vocabulary)
        short = {open_key(each.short.text) for each in document.shared(definitions) if open_key(each.long.text) == key}
        for each in here:
            if each.entity.id == meant.id or open_key(each.mention.text) in (key, *short):
                return each
    raise DroppedError("that is no proper name" if any(find(words, sentences)) else "the quote does not hold that name")


def count(words: str, cards: Sequence[Entity], sentences: Sequence[Passage], document: Document) -> Count:
    """A number of these cards, or of devices that are not named."""
    first = re.match(r"\d[\d,]{0,8}|[a-z]*", words.lower())
    assert first
    number = int(first[0].replace(",", "")) if first[0][:1].isdigit() else COUNT_WORDS.get(first[0])
    others = [each for each in document.shared(card_mentions) if each.sure and each.entity not in cards]
    for passage in sentences:
        for each in document.shared(device_counts):
            if each.passage is passage and each.value == number and not any(map(each.overlaps, others)):
                return each
    raise DroppedError("the quote does not give that count of GPUs")


def version(words: str, software: Mention) -> str:
    """It follows the name: "CUDA 12.4", "Triton (v3.1)"."""
    stated = _VERSION_AFTER.match(software.after(6))
    if not stated or stated[1] != words.lower().removeprefix("v") or stated[1] not in software.passage.text:
        raise DroppedError("the quote does not give that version")
    return stated[1]
