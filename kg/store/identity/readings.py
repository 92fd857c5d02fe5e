"""Whether a file, read today, is the one that a stored record was read from, perhaps by older readers.

Its name proves nothing, since many files are called paper.pdf. So its words must be the record's. Readers differ in
what they leave out, so one reading need only be contained in the other. Figures are not compared: they are what a
better reader most often mends.
"""

from functools import cached_property
from itertools import pairwise

from kg.store.identity.likeness import exclude_each_other
from kg.store.identity.record import Record
from kg.store.identity.wording import Wording

_ENOUGH = 0.9
"""Release 0.1.0 and today's readers share at least 0.97 of the word pairs of each of 40 real PDFs."""
_ONLY_LOST_BY_MISTAKE = ("title", "abstract", "arxiv_id", "doi")


class Reading:
    def __init__(self, record: Record) -> None:
        self.record, self.paper = record, record.paper

    def likeness(self, other: "Reading") -> float:
        """0 for another file. Of two that pass, such as two drafts, the nearer has more."""
        ours, theirs = self.record, other.record
        if len(self.paper.page_starts) != len(other.paper.page_starts) or exclude_each_other(ours, theirs):
            return 0
        if len({ours.version, theirs.version} - {None}) > 1:
            return 0
        titles = [ours.title.share_in(other._whole), theirs.title.share_in(self._whole)]
        abstracts = [other._holds(ours.abstract), self._holds(theirs.abstract)]
        bodies = [other._holds(ours.body), self._holds(theirs.body)]
        parts = [(titles, ours.title and theirs.title), (abstracts, ours.abstract and theirs.abstract), (bodies, True)]
        return sum(bodies) if all(max(shares) >= _ENOUGH for shares, both_have_it in parts if both_have_it) else 0

    def in_place_of(self, old: Record) -> Record:
        """The record to save. It keeps the id that the old one's text gave it."""
        kept = {field: getattr(old.paper, field) for field in _ONLY_LOST_BY_MISTAKE if not getattr(self.paper, field)}
        return Record(self.paper.model_copy(update=kept), stored_text_id=old.text_id)

    def _holds(self, text: Wording) -> float:
        pairs = _word_pairs(text)
        return len(pairs & self._pairs) / len(pairs) if pairs else float(text.text in self._whole.text)

    @cached_property
    def _whole(self) -> Wording:
        paper = self.paper
        parts = [paper.title, paper.abstract, paper.body, *(reference.text for reference in paper.references)]
        return Wording(" ".join(filter(None, parts)))

    @cached_property
    def _pairs(self) -> set[tuple[str, str]]:
        return _word_pairs(self._whole)


def _word_pairs(text: Wording) -> set[tuple[str, str]]:
    return set(pairwise(word for word in text.words if word[0].isalpha()))
