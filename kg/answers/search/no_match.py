"""Why a search found nothing, and what to try instead."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from kg.answers import lookup
from kg.answers.open_library import OpenLibrary
from kg.answers.search import ranking, words
from kg.answers.search.words import Wanted
from kg.store.queries import search
from kg.wording import counted, either

_MOST_EXPLAINED = 5


def reasons(library: OpenLibrary, wanted: Sequence[Wanted]) -> Iterator[str]:
    if len(wanted) == 1 and (ids := lookup.by_id(library, wanted[0].typed)):
        yield f"That is a paper's id: kg show {ids[0]}"
        return
    counts = {each: len(ranking.papers_with(library, each)) for each in wanted}
    missing = [each for each in wanted if not counts[each]]
    for each in missing[:_MOST_EXPLAINED]:
        yield f"No paper has “{each.typed}”. {_advice(library, each)}".strip()
    if not missing:
        rarest = sorted(wanted, key=counts.__getitem__)[:_MOST_EXPLAINED]
        each_alone = ", ".join(f"“{each.typed}” is in {counted(counts[each], 'paper')}" for each in rarest)
        yield f"No paper has all of the words: {each_alone}."


def _advice(library: OpenLibrary, wanted: Wanted) -> str:
    if wanted.is_quoted and (count := len(ranking.scores(library, words.parse(library, wanted.typed).wanted))):
        return f"Without the quotation marks, {counted(count, 'paper matches', 'papers match')}."
    near = _indexed_like(library, wanted.typed.casefold())
    if not near and wanted.typed.replace("-", "").isalnum():
        near = [name for name in library.resolver.near(wanted.typed) if _is_in_a_paper(library, name)]
    return f"Did you mean {either(near)}?" if near else ""


def _indexed_like(library: OpenLibrary, word: str) -> list[str]:
    """The commonest word of the library that is spelled much like this one, or begins with it."""
    if len(word) < 4 or not word.isalnum():
        return []
    papers = search.words_starting(library.database, word[:2])
    near = get_close_matches(word, papers, n=5, cutoff=0.82) or [each for each in papers if each.startswith(word)]
    return [max(near, key=papers.__getitem__)] if near else []


def _is_in_a_paper(library: OpenLibrary, name: str) -> bool:
    return all(ranking.papers_with(library, each) for each in words.parse(library, name).wanted)
