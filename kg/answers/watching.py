"""`kg new --watch`: the papers that link to what a word covers, or that just say it, as "AMD GPUs" names no card."""

import re
from dataclasses import dataclass, replace

from kg.answers import rows
from kg.answers.open_library import OpenLibrary
from kg.answers.rows import PaperRow
from kg.model import LibraryPaper
from kg.store.queries import papers, uses
from kg.text import clean, split_sentences
from kg.text.phrases import phrase_pattern
from kg.wording import either, out_of


class WatchedPaper(PaperRow):
    """A paper that only says the word has no link, and so no page, confidence or extractor."""

    watch: str
    quote: str | None
    sentence: str | None
    page: int | None = None
    paper_section: str | None = None
    confidence: float | None = None
    extractor: str | None = None


@dataclass(frozen=True)
class Watched:
    rows: list[WatchedPaper]
    total: int
    note: str
    """What was looked for."""


def watch(library: OpenLibrary, word: str, ids: list[str], limit: int | None) -> Watched:
    """Among these papers, and in their order."""
    meanings, pattern = library.resolver.meanings(word), phrase_pattern(word)
    covered = {entity for meaning in meanings for entity in meaning.ids}
    among = set(ids)
    used = [use for use in uses.of(library.database, covered) if use.paper in among]
    first_word = word.split()[0].casefold()  # Far quicker to look for than the pattern.
    texts = papers.texts(library.database, ids)
    saying = {paper for paper, text in texts if first_word in text.casefold() and pattern.search(text)}
    fitting = saying | {use.paper for use in used}
    hits = [paper for paper in ids if paper in fitting]

    listed = []
    for paper in library.papers(hits[:limit]):
        link = rows.best_evidence(link for link in paper.findings.links if paper.public_id(link.entity) in covered)
        evidence = rows.quote_fields(paper, link) if link else _where_said(paper, pattern)
        listed.append(WatchedPaper(**rows.paper_fields(paper), watch=word, **evidence))

    notes = [f"{word}: {out_of(len(hits), len(ids), 'new paper')}."]
    if not meanings:
        notes.append("It is no known name, so it was looked for as text.")
        if near := library.resolver.near(word):
            notes.append(f"Did you mean {either(near)}?")
    for meaning in meanings:
        seen = meaning.ids & {use.entity for use in used}
        if seen and (included := library.resolver.explain(replace(meaning, ids=seen))):
            notes.append(included)
    return Watched(listed, len(hits), " ".join(notes))


def _where_said(paper: LibraryPaper, pattern: re.Pattern[str]) -> dict[str, str | None]:
    for text in filter(None, (paper.paper.abstract, paper.paper.title)):
        for sentence in split_sentences(clean(text).text):
            words = sentence.source[sentence.starts[0] : sentence.ends[-1]]
            if found := pattern.search(words):
                return {"quote": found[0], "sentence": words}
    return {"quote": None, "sentence": paper.paper.abstract or paper.paper.title}
