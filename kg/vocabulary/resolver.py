"""From a name that a user typed to all the entities that it covers. Every option that takes a name comes here.

resolver.resolve("cublas").ids     cuBLAS, cuBLASLt, and a paper's "cuBLASLt-AutoTuning"
resolver.resolve("blackwell").ids  the architecture and its cards
resolver.resolve("nvidia").ids     its cards, architectures and software, with their versions
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cached_property

from kg.errors import NotFoundError, UsageError
from kg.model import ALL_KINDS, HARDWARE, RELATION_KINDS, SOFTWARE, Entity, kind_of
from kg.text import name_key
from kg.text.phrases import phrase_pattern
from kg.vocabulary.card_names import card_name
from kg.vocabulary.catalogue import Vocabulary
from kg.vocabulary.entities import entity_for, named_entity, open_key, term_for
from kg.vocabulary.library_names import LibraryNames
from kg.vocabulary.roll_ups import covered_terms
from kg.vocabulary.terms import Term
from kg.wording import either, some

NOUNS = {"hardware": "card", "feature": "hardware feature", "format": "number format"}
"""What users call a kind, where that is not its name."""

_MOST_INCLUDED = 8
_PREFIXED_NAME = re.compile(rf"^({'|'.join(ALL_KINDS)}):(?=\S)")
AROUND_HARDWARE = re.compile(
    r"^the |(?:[\s-]+(?:\d+\s?GB?|SXM\d?|PCIe|NVL|GPUs?|cards?|architecture|generation|series|family))+$", re.I
)
"""The words around a card's name that add nothing. The page's search uses it too, so it must be valid JavaScript."""
_COMPUTE_CAPABILITY = re.compile(r"sm[\s_-]?(\d\d?)(\d)[af]?", re.I)


@dataclass(frozen=True)
class Meaning:
    """What a typed name stands for."""

    label: str
    kind: str
    """An entity's kind, or `vendor`, `segment`, `category`, `family` or `group`."""
    ids: frozenset[str]
    """All the entities that it covers."""
    entity_id: str | None = None
    """The entity that was named, if one was."""

    def has_any(self, kinds: Sequence[str]) -> bool:
        return any(kind_of(each) in kinds for each in self.ids)


class Resolver:
    """With `exact`, a name covers only itself. Without a library, as for an outside store, only terms are known."""

    def __init__(self, vocabulary: Vocabulary, library: LibraryNames | None = None, *, exact: bool = False) -> None:
        self._vocabulary, self._library, self._exact = vocabulary, library, exact

    def meanings(self, name: str, kinds: Sequence[str] = ALL_KINDS) -> list[Meaning]:
        """What a name can mean. "Tensor cores" are both a feature and a technique."""
        name = _PREFIXED_NAME.sub(r"\1/", " ".join(name.split()))
        if not name_key(name):
            return []
        bare = AROUND_HARDWARE.sub("", name)
        return (
            self._merged(name, kinds)
            or self._catalogued(name, kinds)
            or self._catalogued(bare, [kind for kind in kinds if kind in HARDWARE])
            or self._by_column(bare, kinds, "vendor")
            or self._by_column(bare, kinds, "segment")
            or self._uncatalogued(name, kinds)
            or self._family(name, kinds)
            or self._by_column(bare, kinds, "category")
            or self._by_capability(name, kinds)
            or self._by_words(bare, kinds)
        )

    def resolve(self, name: str, kinds: Sequence[str] = ALL_KINDS) -> Meaning:
        """All that a name can mean among these kinds, as one meaning."""
        if found := self.meanings(name, kinds):
            ids = frozenset(each for meaning in found for each in meaning.ids if kind_of(each) in kinds)
            return replace(found[0], ids=ids)
        if not name.strip():
            raise UsageError("The name is empty.")
        if other := [meaning for meaning in self.meanings(name) if meaning.kind != "group"]:
            wanted = either([_with_article(kind) for kind in kinds if kind != "name"])
            raise NotFoundError(f"{other[0].label} is {_with_article(other[0].kind)}. Here, name {wanted}.")
        if self._library is None and "name" in kinds and name_key(name):  # There is nothing to check it against.
            return Meaning(name, "name", frozenset([f"name/{open_key(name)}"]))
        raise self.not_found(name, kinds)

    def label(self, entity_id: str) -> str:
        """The vocabulary's name, else the spelling that papers use most."""
        if term := self._vocabulary.terms.get(entity_id):
            return term.name
        return (self._library and self._library.spelling(entity_id)) or entity_id

    def short_label(self, entity_id: str) -> str:
        """A name for a crowded line: "RTX 4090" for the NVIDIA GeForce RTX 4090."""
        term = self._vocabulary.terms.get(entity_id)
        return term.model if term and term.model else self.label(entity_id)

    def uncatalogued(self, kinds: Sequence[str]) -> dict[str, str]:
        """A spelling of each entity of these kinds that papers name and the vocabulary lacks."""
        spellings = self._library.spellings(kinds) if self._library else {}
        return {key: name for key, name in spellings.items() if key not in self._vocabulary.terms}

    def not_found(self, name: str, kinds: Sequence[str] = ALL_KINDS) -> NotFoundError:
        near = self.near(name, kinds)
        advice = f"Did you mean {either(near)}?" if near else "`kg stats` shows what the library holds."
        return NotFoundError(f"Nothing is known by the name {name!r}. {advice}")

    def near(self, name: str, kinds: Sequence[str] = ALL_KINDS) -> list[str]:
        """Up to three names that are spelled much like this one, or begin with it."""
        labels = {name_key(label): label for label in self.uncatalogued(kinds).values()}
        for term in self._terms(kinds):
            labels |= {name_key(spelling): term.name for spelling in term.spellings}
            labels |= {name_key(group): group for group in (term.vendor, term.family) if group}
        key = name_key(name)
        longer = sorted((each for each in labels if len(key) > 2 and each.startswith(key)), key=len)
        close = get_close_matches(key, labels, n=8, cutoff=0.8) + longer or get_close_matches(key, labels, cutoff=0.7)
        return list(dict.fromkeys(labels[each] for each in close))[:3]

    def explain(self, meaning: Meaning) -> str | None:
        """What a name took in, of what papers name. If they name none of it, what they do name that is like it."""
        if held := [each for each in meaning.ids if self.is_named(each)]:
            labels = {self.label(each) for each in held if each != meaning.entity_id} - {meaning.label}
            listed = some(sorted(labels, key=str.casefold), _MOST_INCLUDED)
            return f"{meaning.label} includes {listed}." if labels else None
        key = name_key(self.short_label(meaning.entity_id) if meaning.entity_id else meaning.label)
        near = [term.name for term in self._terms([meaning.kind]) if key in name_key(term.name)]
        near = [name for name in near if any(self.is_named(term.id) for term in self._vocabulary.find(name))]
        advice = f" Did you mean {either(near[:3])}?" if near else ""
        return f"{meaning.label} was found in no paper.{advice}"

    def is_named(self, entity_id: str) -> bool:
        """Whether any paper of the library names it."""
        return self._library is not None and self._library.holds(entity_id)

    def _terms(self, kinds: Sequence[str]) -> Iterable[Term]:
        return (term for term in self._vocabulary.terms.values() if term.kind in kinds)

    def _covered(self, ids: Iterable[str]) -> frozenset[str]:
        """These entities and all that they cover: `roll_ups.covering`, read backwards."""
        named = set(ids)
        found = set(named)
        if not self._exact:
            for each in named:
                found |= covered_terms(each, self._vocabulary)
                if kind_of(each) in SOFTWARE:
                    found |= self._uncatalogued_versions.get(each, set())
        # A paper that was read before a name was catalogued links to it as an open name.
        software = [term for term in map(self._vocabulary.terms.get, found) if term and term.kind in SOFTWARE]
        open_names = {f"name/{open_key(spelling)}" for term in software for spelling in term.spellings}
        return frozenset(found | set(filter(self.is_named, open_names)))

    @cached_property
    def _uncatalogued_versions(self) -> Mapping[str, set[str]]:
        """The library's names by the entity that heads their family."""
        versions = defaultdict(set)
        for entity_id, family in self._library.families.items() if self._library else ():
            versions[named_entity(family, self._vocabulary).id].add(entity_id)
        return versions

    def _entity(self, entity_id: str) -> Meaning:
        return Meaning(self.label(entity_id), kind_of(entity_id), self._covered([entity_id]), entity_id)

    def _merged(self, name: str, kinds: Sequence[str]) -> list[Meaning]:
        """After `kg fix merge`, the name that gave way is an alias of the other."""
        merged = self._library.merged if self._library else {}
        if not merged:
            return []
        ids = {name, *(entity_for(name, self._vocabulary, group).id for group in RELATION_KINDS.values())}
        kept: set[Entity] = {merged[each] for each in ids if each in merged and merged[each].kind in kinds}
        return [self._entity(each) for each in sorted(e.id for e in kept if e.catalogued or self.is_named(e.id))]

    def _catalogued(self, name: str, kinds: Sequence[str]) -> list[Meaning]:
        terms = (term_for(name, self._vocabulary, [kind]) for kind in kinds)
        return [self._entity(term.id) for term in terms if term]

    def _uncatalogued(self, name: str, kinds: Sequence[str]) -> list[Meaning]:
        guesses = [name, *(f"{kind}/{open_key(name) if kind == 'name' else name_key(name)}" for kind in kinds)]
        cards = self.uncatalogued(["hardware"])
        guesses += [key for key, card in cards.items() if _is_same_card(card_name(name), card)]
        named = [each for each in guesses if kind_of(each) in kinds and self.is_named(each)]
        return [self._entity(named[0])] if named else []

    def _family(self, name: str, kinds: Sequence[str]) -> list[Meaning]:
        """A family whose own name is no entity, such as Weft in a library that has Weft-2 and Weft-3."""
        if "name" not in kinds:
            return []
        head = f"name/{open_key(name)}"
        terms = covered_terms(head, self._vocabulary)
        versions = terms | self._uncatalogued_versions.get(head, set())
        label = min((self._vocabulary.terms[each].family or name for each in terms), default=name)
        return [Meaning(label, "family", frozenset(versions))] if versions else []

    def _by_column(self, name: str, kinds: Sequence[str], column: str) -> list[Meaning]:
        """The terms that have this name in a column of the vocabulary, such as `vendor`."""
        key = name_key(name)
        terms = [term for term in self._terms(kinds) if name_key(getattr(term, column) or "") == key]
        if not (key and terms):
            return []
        return [Meaning(getattr(terms[0], column), column, self._covered(term.id for term in terms))]

    def _by_capability(self, name: str, kinds: Sequence[str]) -> list[Meaning]:
        if not (found := _COMPUTE_CAPABILITY.fullmatch(name)):
            return []
        wanted = ".".join(found.groups())
        cards = frozenset(term.id for term in self._terms(kinds) if term.specs.compute_capability == wanted)
        return [Meaning(f"compute capability {wanted}", "group", cards)] if cards else []

    def _by_words(self, words: str, kinds: Sequence[str]) -> list[Meaning]:
        """A product line such as Jetson, or a subject such as attention: all that have the words in their name."""
        if self._exact or len(words) < 3:
            return []
        pattern = phrase_pattern(words)
        ids = [term.id for term in self._terms(kinds) if term.kind not in SOFTWARE and pattern.search(term.name)]
        return [Meaning(f"“{words}”", "group", self._covered(ids))] if ids else []


def _with_article(kind: str) -> str:
    return {"software": "software", "architecture": "an architecture"}.get(kind, f"a {NOUNS.get(kind, kind)}")


def _is_same_card(typed: str, card: str) -> bool:
    """Whether these differ only by a vendor or brand line in front."""
    shorter, longer = sorted((name_key(typed), name_key(card)), key=len)
    return len(shorter) > 3 and longer.endswith(shorter)
