"""What `--vs` means: a name with all that it covers, a kind of rival, or words in which papers give a rival.

cublas           figures against cuBLAS or one of its family
cpu, gpu, peak   figures whose rival is of that kind
dense attention  figures whose rival has no name, and has these words
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import get_args

from kg.answers.open_library import OpenLibrary
from kg.errors import NotFoundError
from kg.model import HARDWARE, SOFTWARE, RivalKind
from kg.store.claims import RIVAL
from kg.store.queries import claims
from kg.store.queries.claims import ClaimKey, StoredRival
from kg.text import name_key
from kg.text.phrases import phrase_pattern
from kg.vocabulary import Vocabulary
from kg.vocabulary.resolver import Meaning
from kg.vocabulary.roll_ups import is_gpu

KIND_LABELS: dict[RivalKind, str] = {
    "named": "a named system",
    "cpu": "a CPU",
    "hardware": "another accelerator",
    "precision": "another number format",
    "prior": "unnamed earlier work",
    "plain": "the usual way",
    "peak": "a theoretical peak",
}
GPU_LABEL = "a GPU"
KINDS = (*SOFTWARE, *HARDWARE, "format")
"""Of the entities that a figure can be against."""
_LONGEST_RUN = 40


@dataclass(frozen=True)
class Versus:
    meaning: Meaning
    claims: frozenset[ClaimKey]
    note: str | None = None
    """What the name took in."""


def resolve(library: OpenLibrary, typed: str) -> Versus:
    word = typed.strip().lower()
    if word in ("gpu", "gpus"):
        rivals = claims.rivals_of_kind(library.database, "hardware")
        return _unnamed(GPU_LABEL, (rival for rival in rivals if is_gpu(rival.entity, rival.words, library.vocabulary)))
    for kind in get_args(RivalKind):
        if word in (kind, f"{kind}s"):
            return _unnamed(KIND_LABELS[kind], claims.rivals_of_kind(library.database, kind))
    try:
        return named(library, library.resolver.resolve(typed, KINDS))
    except NotFoundError:
        if not (rivals := _saying(library, [typed])):
            raise
        return _unnamed(f"“{typed}”", rivals)


def named(library: OpenLibrary, meaning: Meaning) -> Versus:
    """A rival that was found as words alone counts too, if the name is among them."""
    in_words = _keys(_saying(library, spellings(meaning.label, meaning.entity_id, library.vocabulary)))
    is_linked = any(map(library.resolver.is_named, meaning.ids))
    note = library.resolver.explain(meaning) if is_linked or not in_words else None
    return Versus(meaning, in_words | claims.naming(library.database, meaning.ids, RIVAL), note)


def spellings(label: str, entity_id: str | None, vocabulary: Vocabulary) -> list[str]:
    """Those by which a rival's words can mean a name."""
    term = vocabulary.terms.get(entity_id or "")
    return [label, *(spelling for spelling in term.spellings if spelling not in term.ambiguous)] if term else [label]


def pattern(phrases: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join(phrase_pattern(phrase).pattern for phrase in phrases), re.I)


def _saying(library: OpenLibrary, phrases: list[str]) -> list[StoredRival]:
    keys = set(filter(None, map(name_key, phrases)))
    if library.exact or not keys:
        return [rival for rival in claims.rivals_without_entity(library.database) if name_key(rival.words) in keys]
    longest_runs = {max(re.findall("[a-z0-9]*", phrase.lower()), key=len)[:_LONGEST_RUN] for phrase in phrases}
    rivals = claims.rivals_without_entity(library.database, sorted(longest_runs))
    says = pattern(phrases).search
    return [rival for rival in rivals if says(rival.words)]


def _unnamed(label: str, rivals: Iterable[StoredRival]) -> Versus:
    return Versus(Meaning(label, "group", frozenset()), _keys(rivals))


def _keys(rivals: Iterable[StoredRival]) -> frozenset[ClaimKey]:
    return frozenset((rival.paper, rival.number) for rival in rivals)
