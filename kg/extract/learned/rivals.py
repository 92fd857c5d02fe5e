"""What a figure is measured against, from the phrases that were tagged and the names and cards that were tied to it."""

import re
from collections.abc import Iterable, Sequence

from kg.extract.candidates.concepts import concept_mentions
from kg.extract.document import Document, Mention
from kg.extract.learned.network import network
from kg.extract.learned.phrases import KINDS, Phrase
from kg.extract.learned.ties import Part, apart

_IN_A_LIST = re.compile(r"(?:\S+ )?(?:, )?(?:and|or|/|as well as) (?:an? |the )?(?:\S+ )?|, ")
_ON_A_CPU = re.compile(r"\b(?:CPUs?|Python|MATLAB|Xeon|EPYC|(?:single|multi)-?threaded)\b", re.I)
_ON_A_GPU = re.compile(r"GPU|CUDA")
# A name within a tagged phrase needs less evidence of its own than one that stands alone.
_NAME_FROM = 0.15


def rivals(tagged: Iterable[Phrase], names: Sequence[Part], cards: Sequence[Part], document: Document) -> list[Part]:
    """The likeliest rival, and those that are listed with it. A figure is not against two unrelated things."""
    thresholds = network().thresholds
    candidates = [part for phrase in tagged for part in _read(phrase, names, cards, document)]
    candidates += [part for part in names if part.chance >= thresholds["baseline"]]
    candidates += [part._replace(kind="hardware") for part in cards if part.chance >= thresholds["beaten card"]]
    ranked = sorted(apart(candidates), key=lambda part: -part.chance)
    found = ranked[:1]
    for _ in ranked:
        found += [part for part in ranked if part not in found and any(_goes_with(part, other) for other in found)]
    return apart(found)


def _read(phrase: Phrase, names: Sequence[Part], cards: Sequence[Part], document: Document) -> list[Part]:
    """ "The tuned cuBLAS kernels" is cuBLAS. "A 2xH100 baseline" keeps its words, and names the H100."""
    mention, kind, entity = phrase.mention, max(KINDS, key=phrase.chances.__getitem__), None
    if kind == "named":
        inside = [name for name in names if name.mention.overlaps(mention)]
        likely = [name for name in inside if name.chance >= _NAME_FROM]
        if likely or any(name.is_ruled_out for name in inside):
            return [name._replace(chance=phrase.chance) for name in apart(likely)]
    elif kind == "hardware":
        card = next((card for card in cards if card.mention.overlaps(mention)), None)
        if card and card.is_ruled_out:
            return []
        entity = card.entity if card else None
    elif kind == "precision":
        formats = concept_mentions(document, [mention.passage], ("format",))
        entity = next((each.hit.term.entity for each in formats if each.overlaps(mention)), None)
    elif kind in ("prior", "plain") and _ON_A_CPU.search(mention.text) and not _ON_A_GPU.search(mention.text):
        kind = "cpu"  # "A plain Python loop" is both, and that it runs on a CPU says more.
    return [Part(mention, phrase.chance, entity, kind)]


def _goes_with(part: Part, other: Part) -> bool:
    """Listed together, or both named: "cuBLAS on an A100" is two rivals in one."""
    if part.mention.passage is not other.mention.passage:
        return False
    left, right = sorted((part.mention, other.mention), key=lambda mention: mention.first)
    return _is_listed(left, right) or bool(part.entity and other.entity and right.first - left.last < 6)


def _is_listed(left: Mention, right: Mention) -> bool:
    return bool(_IN_A_LIST.fullmatch(left.until(right)))
