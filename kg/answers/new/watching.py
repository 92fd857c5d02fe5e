"""`kg new --watch`: the papers that link to what a word covers, or that just say it, as "AMD GPUs" names no card."""

from dataclasses import dataclass, replace
from typing import Any

from kg.answers import rows
from kg.answers.open_library import OpenLibrary
from kg.answers.rows import PaperRow
from kg.model import Frozen, LibraryPaper
from kg.store.queries import recent, uses
from kg.text import clean, split_sentences
from kg.text.phrases import phrase_pattern
from kg.wording import either, out_of


class MaybeQuoted(Frozen):
    """A paper that only says the word has no link, and so no page, confidence or extractor."""

    quote: str | None
    sentence: str | None
    page: int | None = None
    paper_section: str | None = None
    confidence: float | None = None
    extractor: str | None = None


class _Word(PaperRow):
    watch: str


class WatchedPaper(MaybeQuoted, _Word):
    """A paper that links to what a word covers, or says it."""


@dataclass(frozen=True)
class Watched:
    rows: list[WatchedPaper]
    total: int
    note: str
    """What was looked for."""


def watch(library: OpenLibrary, word: str, since_add: int, limit: int | None) -> Watched:
    """Among the papers since an add, the newest first."""
    meanings = library.resolver.meanings(word)
    covered = {entity for meaning in meanings for entity in meaning.ids}
    among = set(recent.paper_ids(library.database, since_add))
    used = [use for use in uses.of(library.database, covered) if use.paper in among]
    hits = saying(library, word, since_add) | {use.paper for use in used}

    listed = []
    for paper in library.newest_papers(hits, limit):
        link = rows.best_evidence(link for link in paper.findings.links if paper.public_id(link.entity) in covered)
        evidence = rows.quote_fields(paper, link) if link else where_said(paper, word)
        listed.append(WatchedPaper(**rows.paper_fields(paper), watch=word, **evidence))

    notes = [f"{word}: {out_of(len(hits), len(among), 'new paper')}."]
    if not meanings:
        notes.append("It is no known name, so it was looked for as text.")
        if near := library.resolver.near(word):
            notes.append(f"Did you mean {either(near)}?")
    for meaning in meanings:
        seen = meaning.ids & {use.entity for use in used}
        if seen and (included := library.resolver.explain(replace(meaning, ids=seen))):
            notes.append(included)
    return Watched(listed, len(hits), " ".join(notes))


def saying(library: OpenLibrary, words: str, since_add: int) -> set[str]:
    """The papers since an add that have these words in their title or abstract."""
    pattern = phrase_pattern(words)
    return {paper for paper, text in recent.texts_with(library.database, since_add, words) if pattern.search(text)}


def where_said(paper: LibraryPaper, said: str) -> dict[str, Any]:
    pattern = phrase_pattern(said)
    for text in filter(None, (paper.paper.abstract, paper.paper.title)):
        for sentence in split_sentences(clean(text).text):
            words = sentence.source[sentence.starts[0] : sentence.ends[-1]]
            if found := pattern.search(words):
                return {"quote": found[0], "sentence": words}
    return {"quote": None, "sentence": paper.paper.abstract or paper.paper.title}
