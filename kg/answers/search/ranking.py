"""Which papers have the wanted words, and how well each matches.

BM25 alone would put a whole paper below any abstract that mentions the words, for its length. So a paper gets a
point for having all the words in its title, one for not needing its full text, and one for having them in a row. BM25
orders those with equal points. The paper that introduced what was typed comes first.
"""

from collections.abc import Sequence

from kg.answers.open_library import OpenLibrary
from kg.answers.search.words import Spelling, Wanted
from kg.store.queries import search, uses
from kg.vocabulary.entities import named_entity


def scores(library: OpenLibrary, wanted: Sequence[Wanted]) -> dict[int, float]:
    """By each paper's number: its points, plus up to 1 for its relevance."""
    database = library.database
    groups = [each.phrases for each in wanted if _is_indexed(each)]
    checked = [papers_with(library, each) for each in wanted if not all(map(_is_sure, each.spellings))]
    relevance = search.relevance(database, groups) if groups else dict.fromkeys(checked[0], 1.0)
    fitting = set(relevance).intersection(*checked)
    if not fitting:
        return {}
    best = max(relevance[number] for number in fitting) or 1
    found = {number: relevance[number] / best for number in fitting}
    typed = " ".join(each.typed for each in wanted)
    points = [(4, _introducers(library, typed))]
    if groups:
        points.append((1, search.matching(database, groups, ["label"])))
        points.append((1, search.matching(database, groups, ["label", "authors", "abstract"])))
    if len(groups) > 1:
        for_all = [phrase for phrase in groups[0] if all(phrase in group for group in groups)]
        points.append((1, search.matching(database, [[typed, *for_all]])))
    for bonus, numbers in points:
        for number in numbers & fitting:
            found[number] += bonus
    return found


def papers_with(library: OpenLibrary, wanted: Wanted) -> set[int]:
    database = library.database
    sure = [phrase for spelling in wanted.spellings if _is_sure(spelling) for phrase in spelling.phrases]
    found = search.matching(database, [sure]) if sure else set()
    for spelling in dict.fromkeys(wanted.spellings):
        if _is_sure(spelling):
            continue
        if spelling.phrases:
            maybe = search.matching(database, [spelling.phrases]) - found
        else:
            maybe = search.holding(database, spelling.text)
        if maybe and spelling.only_if_linked:
            maybe &= search.numbers_of(database, uses.papers_with(database, [spelling.only_if_linked]))
        if pattern := spelling.pattern:
            maybe = {number for number, text in search.texts(database, maybe) if pattern.search(text)}
        found |= maybe
    return found


def _is_indexed(wanted: Wanted) -> bool:
    return all(spelling.phrases for spelling in wanted.spellings)


def _is_sure(spelling: Spelling) -> bool:
    """Whether the index alone can tell who has it."""
    return not (spelling.pattern or spelling.only_if_linked)


def _introducers(library: OpenLibrary, name: str) -> set[int]:
    system = named_entity(name, library.vocabulary).id
    return search.numbers_of(library.database, uses.papers_with(library.database, [system], ["introduces"]))
