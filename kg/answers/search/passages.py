"""The passage that shows best why a paper matched: the sentences where most of the wanted words stand together."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import takewhile
from operator import attrgetter
from typing import Literal, NamedTuple

from kg.answers.search.words import Wanted
from kg.model import Block, Paper, Span, TextField
from kg.store.database import Database
from kg.store.queries import search
from kg.text import clean, split_sentences

Where = Literal["title", "authors", "abstract", "body"]

_NEAR = 250
"""Words within this many characters count as standing together."""
_LONGEST_SENTENCE = 600
_MOST_TOGETHER = 12


class Passage(NamedTuple):
    field: Where
    text: str
    quotes: list[str]
    """The words that matched, as the text has them."""
    page: int | None = None
    section: str | None = None


class _Hit(NamedTuple):
    field: TextField
    start: int
    end: int
    wanted: int
    """Which of the typed words it is."""


def best(database: Database, number: int, paper: Paper, wanted: Sequence[Wanted]) -> Passage:
    hits = sorted(set(_hits(database, number, paper, wanted)))
    if not hits:
        return Passage("authors", "; ".join(paper.authors), [])
    clusters = (_cluster(paper, hits[at : at + _MOST_TOGETHER * len(wanted)]) for at in range(len(hits)))
    in_title = {hit.wanted for hit in hits if hit.field == "title"}
    cluster = max(clusters, key=lambda each: _merit(paper, each, in_title))
    field, text = cluster[0].field, paper.text(cluster[0].field)
    start, end = _sentences_around(paper, field, cluster[0].start, max(hit.end for hit in cluster))
    quotes = [text[hit.start : hit.end] for hit in hits if hit.field == field and start <= hit.start < end]
    first = Span(field=field, start=cluster[0].start, end=cluster[0].end, text="")
    return Passage(field, text[start:end], list(dict.fromkeys(quotes)), paper.page(first), paper.section(first))


def _hits(database: Database, number: int, paper: Paper, wanted: Sequence[Wanted]) -> Iterator[_Hit]:
    """Those among the authors are left out, and so are those in a label that is no title."""
    fields: dict[search.Column, TextField] = {"abstract": "abstract", "body": "body"}
    if paper.title:
        fields["label"] = "title"
    for at, each in enumerate(wanted):
        if phrases := [phrase for spelling in each.spellings if not spelling.pattern for phrase in spelling.phrases]:
            for column, start, end in search.places(database, number, list(dict.fromkeys(phrases))):
                if column in fields:
                    yield _Hit(fields[column], start, end, at)
        for pattern in {spelling.pattern for spelling in each.spellings if spelling.pattern}:
            for field in fields.values():
                yield from (_Hit(field, *found.span(), at) for found in pattern.finditer(paper.text(field)))


def _cluster(paper: Paper, hits: Sequence[_Hit]) -> list[_Hit]:
    """The first of these, and the nearest one of each other word if it is near and in the same paragraph."""
    first = hits[0]
    nearby = paper.text(first.field)[first.start : first.start + _NEAR].partition("\n\n")[0]
    nearest: dict[int, _Hit] = {}
    for hit in takewhile(lambda hit: hit.field == first.field and hit.start - first.start <= len(nearby), hits):
        nearest.setdefault(hit.wanted, hit)
    return list(nearest.values())


def _merit(paper: Paper, cluster: Sequence[_Hit], in_title: set[int]) -> tuple[int, ...]:
    """The title is shown anyway, so words that it lacks come first. Then more words, prose, close by, the abstract."""
    first = cluster[0]
    block = _block(paper, first.field, first.start)
    is_prose = block is None or block.kind == "paragraph"
    between = paper.text(first.field)[first.start : cluster[-1].start]
    full_stops, distance = between.count(". "), len(between) // 60
    untold = sum(hit.wanted not in in_title for hit in cluster)
    return first.field != "title", untold, len(cluster), is_prose, -full_stops, -distance, first.field == "abstract"


def _block(paper: Paper, field: TextField, offset: int) -> Block | None:
    at = bisect_right(paper.blocks, offset, key=attrgetter("start")) if field == "body" else 0
    return paper.blocks[at - 1] if at and offset < paper.blocks[at - 1].end else None


def _sentences_around(paper: Paper, field: TextField, start: int, end: int) -> tuple[int, int]:
    """Only the text nearby is split into sentences, since a whole body would take long."""
    text = paper.text(field)
    if field == "title":
        return 0, len(text)
    block = _block(paper, field, start)
    left = max(start - _LONGEST_SENTENCE, block.start if block else 0)
    nearby = clean(text[left : end + _LONGEST_SENTENCE])
    for sentence in split_sentences(nearby.text):
        first, last = (left + offset for offset in nearby.original(sentence.starts[0], sentence.ends[-1]))
        if first < end and start < last:
            start, end = min(start, first), max(end, last)
    return start, end
