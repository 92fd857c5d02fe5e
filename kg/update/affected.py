"""Which papers a change of vocabulary can affect. When in doubt, a paper is affected."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from kg.store import papers
from kg.store.database import Database
from kg.store.entities import papers_naming, uses_in
from kg.text import clean, plain, split_sentences
from kg.vocabulary import Term, Vocabulary

_NOISE = re.compile(r"[\W_]+")
_VERSION_MARK = re.compile(r"v(?=\d)")
_MODEL_NUMBER = re.compile(r"\d{2,}")
_ONLY_SHOWN = {"definition": True, "specs": True}


class VocabularyChange:
    def __init__(self, old: Vocabulary, new: Vocabulary) -> None:
        changed = {key for key in {*old.terms, *new.terms} if _read(old.terms.get(key)) != _read(new.terms.get(key))}
        # Where a term stands in the tree also bears on the terms below it, and on the one that it hangs from.
        moved = {key for key in changed if _place(old.terms.get(key)) != _place(new.terms.get(key))}
        for each in (old, new):
            changed |= {key for key in each.terms if moved.intersection(each.ancestors(key))}
            changed |= {above for key in moved & each.terms.keys() for above in each.terms[key].broader}
        versions = [[each.terms[key] for key in sorted(changed) if key in each.terms] for each in (old, new)]
        self._ids = changed
        self._keys = {key for terms in versions for term in terms for key in _keys(term)}
        self._cued = [Vocabulary(cued) for terms in versions if (cued := [term for term in terms if term.cues])]
        # The learned models choose among the core techniques and the bottlenecks, whether or not the text names them.
        self._everything = _classes(old) != _classes(new)

    def unaffected(
        self, database: Database, paper_ids: Sequence[str], progress: Callable[[int, int], None]
    ) -> set[str]:
        """Those of these papers whose findings cannot change. Only a corrected paper has to be unpacked."""
        if self._everything:
            return set()
        if not self._ids:
            return set(paper_ids)
        naming = {paper_id for key in self._ids for paper_id in papers_naming(database, key)}
        for stored in filter(None, (papers.get(database, each) for each in papers.corrected_ids(database))):
            if any(entity.id in self._ids for entity, _, _ in uses_in(stored.extraction.findings)):
                naming.add(stored.shown.id)
        spared = set()
        for done, paper_id in enumerate(paper_ids, 1):
            if paper_id not in naming and not self._is_in(papers.texts(database, paper_id)):
                spared.add(paper_id)
            progress(done, len(paper_ids))
        return spared

    def _is_in(self, fields: Sequence[str]) -> bool:
        squashed = _squash(" ".join(map(plain, fields)))
        if any(key in squashed for key in self._keys):
            return True
        texts = [clean(text).text for text in fields] if self._cued else []
        return any(cued.scan(sentence) for cued in self._cued for text in texts for sentence in split_sentences(text))


def _read(term: Term | None) -> object:
    """What the extractors can see of a term."""
    return term and term.model_dump(exclude=_ONLY_SHOWN)


def _place(term: Term | None) -> object:
    return term and (term.broader, term.core)


def _classes(vocabulary: Vocabulary) -> set[str]:
    return {term.id for term in vocabulary.terms.values() if term.core or term.kind == "bottleneck"}


def _keys(term: Term) -> set[str]:
    keys = {_squash(spelling).removesuffix("s") for spelling in (term.slug, *term.spellings)}
    # A card may be named by its number alone: "an RTX 4090 and a 5090".
    return keys | set(_MODEL_NUMBER.findall(term.model or term.name) if term.kind == "hardware" else ())


def _squash(text: str) -> str:
    """Letters and digits alone: what all spellings of a name have in common."""
    return _VERSION_MARK.sub("", _NOISE.sub("", unicodedata.normalize("NFKD", text.replace(" ", "")).casefold()))
