"""Places where the text names or hints at a technique, bottleneck, hardware feature or number format."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from kg.extract.candidates.acronyms import definitions
from kg.extract.candidates.topic import is_about_computing
from kg.extract.document import Document, Mention, Passage
from kg.vocabulary import Hit

_BEFORE_A_METHOD = frozenset(["", ",", "and", "with", "by", "via", "use", "uses", "using", "apply", "combine"])


@dataclass(frozen=True, slots=True, eq=False)
class ConceptMention(Mention):
    hit: Hit


def concept_mentions(document: Document, passages: Iterable[Passage], kinds: Collection[str]) -> list[ConceptMention]:
    other_meanings = document.shared(redefined)
    return [
        ConceptMention(passage, hit.first, hit.last, hit)
        for passage in passages
        for hit in passage.hits
        if hit.term.kind in kinds
        if not (other_meanings and (passage.between(hit.first, hit.last), hit.term.id) in other_meanings)
        if not _is_form_factor(hit, passage) and not _is_namesake(hit, passage, document)
    ]


def _is_namesake(hit: Hit, passage: Passage, document: Document) -> bool:
    """Outside computing, "the distillation of seawater" and "orchard pruning" are no techniques."""
    if hit.term.kind != "technique" or document.shared(is_about_computing):
        return False
    if hit.strength == "hint" or hit.last - hit.first > 1:
        return hit.strength == "hint"
    return passage.word(hit.last) == "of" or passage.word(hit.first - 1) not in _BEFORE_A_METHOD


def _is_form_factor(hit: Hit, passage: Passage) -> bool:
    """ "PCIe" in "A100 80GB PCIe" says which card it is."""
    if hit.term.id != "feature/pcie":
        return False
    cards = (card for card in passage.hits if card.term.kind == "hardware" and 0 <= hit.first - card.last <= 3)
    gaps = (passage.lower[card.last : hit.first] for card in cards)
    return any(all(word in ("-", "gb") or word[0].isdigit() for word in gap) for gap in gaps)


def redefined(document: Document) -> set[tuple[str, str]]:
    """Pairs of a short form and the term that it does not mean here, as with "Temporal Mixing Attention (TMA)"."""
    pairs = set()
    for definition in document.shared(definitions):
        short, long = definition.short, definition.long
        spelled_out = {hit.term.id for hit in long.passage.hits if hit.first < long.last and long.first < hit.last}
        for hit in short.passage.hits:
            same_place = (hit.first, hit.last) == (short.first, short.last)
            if same_place and hit.strength == "ambiguous" and hit.term.id not in spelled_out:
                pairs.add((short.text, hit.term.id))
    return pairs
