"""Pairs of papers that may be one, for `kg review`. Candidates must share a key, so the work grows with the library."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from kg.store import papers
from kg.store.database import Database
from kg.store.identity.likeness import Likeness, compare_abstracts, compare_titles
from kg.store.identity.record import Record, Strength
from kg.store.queries import AMONG, json_list
from kg.text import name_key

_WORD = re.compile(r"[^\W_]+")
_END_WORDS = 6
_END_CHARACTERS = 120
_CROWD = 8
"""A key that more papers than this share is a stock phrase, or a volume's DOI."""
_SAME_TEXT = 0.5
_LONG_TITLE = 20

_SHARING_A_NAME = """
SELECT name, paper FROM names JOIN records ON key = record WHERE strength = ?1 AND name IN (
    SELECT name FROM names WHERE strength = ?1 GROUP BY name HAVING count(*) > 1
)"""
_SHARING_A_ROW = """
SELECT place, paper FROM records WHERE place IN (
    SELECT place FROM records WHERE place LIKE '%#%' GROUP BY place HAVING count(*) > 1
)"""


class Pair(NamedTuple):
    first: str
    second: str
    why: str


def likely_pairs(database: Database, dismissed: Collection[frozenset[str]] = ()) -> list[Pair]:
    """Two arXiv ids are two papers, so such pairs are not offered. Nor are the `dismissed` pairs of ids."""
    same_row = _pairs(database.execute(_SHARING_A_ROW))
    candidates = same_row | _pairs(database.execute(_SHARING_A_NAME, (Strength.SHARED,)))
    if database.column("SELECT id FROM papers WHERE arxiv_id IS NULL LIMIT 1"):
        candidates |= _pairs(_wording_keys(database))
    named = json_list({paper_id for pair in candidates for paper_id in pair})
    arxiv_ids = dict(database.execute(f"SELECT id, arxiv_id FROM papers WHERE id {AMONG}", [named]))
    load = lru_cache(_CROWD**2)(lambda paper_id: Record(papers.without_findings(database, paper_id)))
    found = []
    for pair in sorted(candidates):
        if len({arxiv_ids.get(each) for each in pair} - {None}) > 1 or frozenset(pair) in dismissed:
            continue
        if why := _why(load(pair[0]), load(pair[1]), same_row=pair in same_row):
            found.append(Pair(*pair, why))
    return found


def _pairs(keyed: Iterable[tuple[object, str]]) -> set[tuple[str, str]]:
    blocks: dict[int, list[str]] = defaultdict(list)
    for key, paper_id in keyed:
        blocks[hash(key)].append(paper_id)
    shared = (sorted(set(ids)) for ids in blocks.values() if len(ids) > 1)
    return {pair for ids in shared if len(ids) <= _CROWD for pair in combinations(ids, 2)}


def _wording_keys(database: Database) -> Iterator[tuple[object, str]]:
    """Each paper's title, the opening and the close of its abstract, and its system."""
    for paper_id, title, abstract in database.execute("SELECT id, title, coalesce(abstract, '') FROM papers"):
        opening = _words(abstract[:_END_CHARACTERS])[:_END_WORDS]
        close = _words(abstract[-_END_CHARACTERS:])[-_END_WORDS:]
        yield from ((key, paper_id) for key in (name_key(title or ""), tuple(opening), tuple(close)) if key)
    yield from database.execute("SELECT known_as, paper FROM uses WHERE known_as IS NOT NULL")


def _why(ours: Record, theirs: Record, *, same_row: bool) -> str | None:
    if shared_ids := [each for each in ours.public_ids if each in theirs.public_ids]:
        return f"both have the id {shared_ids[0]}, but they read like two papers"
    our_pairs, their_pairs = ours.abstract.word_pairs, theirs.abstract.word_pairs
    if our_pairs and their_pairs:
        shared = len(our_pairs & their_pairs) / max(len(our_pairs), len(their_pairs))
        if shared >= _SAME_TEXT:
            return f"their abstracts share {shared:.0%} of their wording"
    title = ours.title.squashed
    if title and title == theirs.title.squashed and (len(title) >= _LONG_TITLE or same_row):
        return "they have the same title" if ours.title.is_same_as(theirs.title) else "their titles are nearly the same"
    if same_row and max(compare_titles(ours, theirs), compare_abstracts(ours, theirs)) >= Likeness.RELATED:
        return "they have one row number, and read alike"
    return None


def _words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())
