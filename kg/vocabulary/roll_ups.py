"""Which names cover an entity. This is the one rule: the resolver, the graph and the page all follow it.

MI300X is covered by CDNA 3 and by CDNA, weight-only quantization by quantization, and cuBLASLt by cuBLAS.
A name with a version, such as FlashAttention-3, covers only itself.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache

from kg.model import SOFTWARE, Entity, kind_of
from kg.vocabulary.catalogue import Vocabulary
from kg.vocabulary.entities import named_entity, term_for
from kg.vocabulary.terms import Term, group_of

_GPU_NAME = re.compile(
    r"GPU|\b(?:NVIDIA|GeForce|[RG]TX|Quadro|Titan|Jetson|Radeon|RX|Arc(?![a-z])|MI(?=\d)|G?[ABHLRV]\d{2,3})", re.I
)


def broader(entity_id: str, vocabulary: Vocabulary) -> list[str]:
    """What a link to this entity also counts towards: a concept's ancestors, or a card's architecture."""
    term = vocabulary.terms.get(entity_id)
    architecture = [term.architecture] if term and term.architecture else []
    return sorted({*vocabulary.ancestors(entity_id), *architecture})


def all_broader(ids: Iterable[str], vocabulary: Vocabulary) -> set[str]:
    return {above for each in ids for above in broader(each, vocabulary)}


def covering(entity: Entity, vocabulary: Vocabulary) -> list[Entity]:
    """The entity itself, and then each other one whose name covers it."""
    found = {entity.id: entity}
    term = vocabulary.terms.get(entity.id)
    if term is None and entity.kind == "name":  # It may have been catalogued since the paper was read.
        term = term_for(entity.name, vocabulary)
    if term:
        for each in (vocabulary.terms[key] for key in (term.id, *broader(term.id, vocabulary))):
            found.setdefault(each.id, each.entity)
            if each.kind == "architecture" and (line := _architecture_line(each.name, vocabulary)):
                found.setdefault(line.id, line)
    family = (term and term.family) or entity.family
    if family and entity.kind in SOFTWARE:
        head = named_entity(family, vocabulary)
        found.setdefault(head.id, head)
    return list(found.values())


def _architecture_line(name: str, vocabulary: Vocabulary) -> Entity | None:
    """CDNA for CDNA 3."""
    term = term_for(name.rstrip("0123456789. "), vocabulary, ["architecture"])
    return term.entity if term else None


def covered_terms(entity_id: str, vocabulary: Vocabulary) -> set[str]:
    """The reverse of `covering`: the ids of the vocabulary's terms that this entity covers."""
    return _covered_in_group(group_of(kind_of(entity_id)), vocabulary).get(entity_id, set())


@lru_cache(maxsize=32)
def _covered_in_group(group: str, vocabulary: Vocabulary) -> Mapping[str, set[str]]:
    """A name covers only terms of its own group, so a question about a card need not wait for all software."""
    covered = defaultdict(set)
    for term in vocabulary.in_group(group):
        for above in covering(term.entity, vocabulary):
            covered[above.id].add(term.id)
    return dict(covered)


def hardware_without(term_id: str, vocabulary: Vocabulary) -> list[Term]:
    """The architectures that are known to lack a feature or number format, and their cards.

    FP8's list has some of NVIDIA's and AMD's, so Ampere and the A100 lack it. It is silent on Google's.
    """
    term = vocabulary.terms.get(term_id)
    if not (term and term.architectures):
        return []
    vendors = {vocabulary.terms[each].vendor for each in term.architectures} - {None}
    hardware = vocabulary.in_group("hardware")
    lacking = {
        each.id
        for each in hardware
        if each.kind == "architecture" and each.vendor in vendors and each.id not in term.architectures
    }
    return [each for each in hardware if each.id in lacking or each.architecture in lacking]


def is_gpu(entity_id: str | None, name: str, vocabulary: Vocabulary) -> bool:
    """Rather than another accelerator. An architecture goes by its cards, and what is not catalogued by its name."""
    if entity_id is None or entity_id not in vocabulary.terms:
        return bool(_GPU_NAME.search(name))
    covered = (vocabulary.terms[each] for each in covered_terms(entity_id, vocabulary))
    return any((card.category or "gpu") == "gpu" for card in covered if card.kind == "hardware")
