"""The loaded vocabulary."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from kg.text import Sentence, name_key
from kg.vocabulary.cues import CueMatcher
from kg.vocabulary.lexicon import Hit, Lexicon, spelling_key
from kg.vocabulary.terms import Term


class Vocabulary:
    """Terms by id, by spelling and in running text."""

    def __init__(self, terms: Iterable[Term]) -> None:
        self.terms: Mapping[str, Term] = {term.id: term for term in terms}

    def __reduce__(self) -> tuple[type["Vocabulary"], tuple[list[Term]]]:
        return Vocabulary, (list(self.terms.values()),)

    @cached_property
    def fingerprint(self) -> str:
        """Changes whenever a term does."""
        rows = (self.terms[key].model_dump_json(exclude_defaults=True) for key in sorted(self.terms))
        return hashlib.sha256("\n".join(rows).encode()).hexdigest()[:16]

    def find(self, name: str) -> list[Term]:
        """The terms that a typed name, alias or id can mean, whatever its case and punctuation."""
        if name in self.terms:
            return [self.terms[name]]
        key = name_key(name)
        singular = [term for term in self._by_key.get(key.removesuffix("s"), ()) if term.group != "software"]
        exact = self._by_key.get(key, [])
        return exact + [term for term in singular if all(term.group != other.group for other in exact)]

    def in_group(self, group: str) -> Sequence[Term]:
        return self._by_group.get(group, ())

    def ancestors(self, term_id: str) -> list[str]:
        """The ids of all broader terms, nearest first."""
        found = list(self.terms[term_id].broader) if term_id in self.terms else []
        for broader in found:
            found.extend(above for above in self.terms[broader].broader if above not in found)
        return found

    def core(self, term_id: str) -> list[str]:
        """The ids of the core techniques that a technique is, or rolls up to."""
        return self._core.get(term_id, [])

    def scan(self, sentence: Sentence) -> list[Hit]:
        """Every spelling and cue in a sentence."""
        return self._lexicon.scan(sentence) + self._cues.scan(sentence)

    @cached_property
    def _core(self) -> dict[str, list[str]]:
        return {key: [each for each in (key, *self.ancestors(key)) if self.terms[each].core] for key in self.terms}

    @cached_property
    def _by_key(self) -> dict[str, list[Term]]:
        index: dict[str, list[Term]] = {}
        for term in self.terms.values():
            for key in {name_key(term.slug), *(spelling_key(term, spelling) for spelling in term.spellings)}:
                index.setdefault(key, []).append(term)
        return index

    @cached_property
    def _by_group(self) -> dict[str, list[Term]]:
        index: dict[str, list[Term]] = {}
        for term in self.terms.values():
            index.setdefault(term.group, []).append(term)
        return index

    @cached_property
    def _lexicon(self) -> Lexicon:
        # The top groups of the technique tree are headings, not things that a paper uses.
        return Lexicon(term for term in self.terms.values() if not self.is_heading(term))

    @cached_property
    def _cues(self) -> CueMatcher:
        return CueMatcher(self.terms.values())

    def is_heading(self, term: Term) -> bool:
        return term.kind == "technique" and not (term.core or term.broader) and term.id in self._parents

    @cached_property
    def _parents(self) -> set[str]:
        return {broader for term in self.terms.values() for broader in term.broader}
