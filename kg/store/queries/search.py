"""Questions to the search index. Here a paper goes by its `number`, which the index gives without reading any row."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from kg.store.database import Database
from kg.store.queries import AMONG, json_list
from kg.store.search import phrase

Column = Literal["label", "authors", "abstract", "body"]
Groups = Sequence[Sequence[str]]
"""A paper matches if it has, of each group, one of the phrases."""

COLUMNS: tuple[Column, ...] = ("label", "authors", "abstract", "body")
_WEIGHTS = "0, 0, 4, 2, 1, 0.5"
"""Of the index's columns: the ids, and then `COLUMNS`."""
_OPEN, _CLOSE = "\ufdd0", "\ufdd1"
"""Unicode keeps these for a program's own use, so no text has them."""
_MARKED = re.compile(f"{_OPEN}[^{_CLOSE}]*{_CLOSE}")


def matching(database: Database, groups: Groups, columns: Sequence[Column] = COLUMNS) -> set[int]:
    rows = database.execute("SELECT rowid FROM search WHERE search MATCH ?", [_query(groups, columns)])
    return {number for (number,) in rows}


def relevance(database: Database, groups: Groups) -> dict[int, float]:
    """The BM25 score of each paper that matches. More is better."""
    query = f"SELECT rowid, -bm25(search, {_WEIGHTS}) FROM search WHERE search MATCH ?"
    return dict(database.execute(query, [_query(groups, COLUMNS)]))


def places(database: Database, number: int, phrases: Sequence[str]) -> Iterator[tuple[Column, int, int]]:
    """Where in a paper these phrases start and end. The offsets of `authors` mean nothing outside the store."""
    marked = ", ".join(f"highlight(search, {at}, ?1, ?2)" for at, _ in enumerate(COLUMNS, 2))
    query = f"SELECT {marked} FROM search WHERE search MATCH ?3 AND rowid = ?4"
    for row in database.execute(query, [_OPEN, _CLOSE, _query([phrases], COLUMNS), number]):
        for column, text in zip(COLUMNS, row, strict=True):
            for earlier, found in enumerate(_MARKED.finditer(text or "")):
                yield column, found.start() - 2 * earlier, found.end() - 2 * earlier - 2


def holding(database: Database, characters: str) -> set[int]:
    """The papers with these very characters. It reads them all, so it is for what the index has no words for."""
    anywhere = " OR ".join(f"instr({column}, ?1)" for column in COLUMNS)
    return {number for (number,) in database.execute(f"SELECT number FROM papers WHERE {anywhere}", [characters])}


def texts(database: Database, numbers: Iterable[int]) -> Iterator[tuple[int, str]]:
    """All that is searched of each paper, as one text."""
    joined = " || ' . ' || ".join(f"coalesce({column}, '')" for column in COLUMNS)
    return database.execute(f"SELECT number, {joined} FROM papers WHERE number {AMONG}", [json.dumps(sorted(numbers))])


def numbers_of(database: Database, ids: Iterable[str]) -> set[int]:
    return {number for (number,) in database.execute(f"SELECT number FROM papers WHERE id {AMONG}", [json_list(ids)])}


def id_and_label(database: Database, number: int) -> tuple[str, str]:
    paper_id, label = database.execute("SELECT id, label FROM papers WHERE number = ?", [number]).fetchone()
    return paper_id, label


def words_starting(database: Database, start: str) -> dict[str, int]:
    """The indexed words with this start, and how many papers have each."""
    query = "SELECT term, doc FROM search_words WHERE term >= ?1 AND term < ?1 || char(1114111)"
    return dict(database.execute(query, [start]))


def _query(groups: Groups, columns: Sequence[Column]) -> str:
    """`{label abstract} : (("h100" OR "h100s") AND ("fp8"))`"""
    conditions = (f"({' OR '.join(map(phrase, group))})" for group in groups)
    return f"{{{' '.join(columns)}}} : ({' AND '.join(conditions)})"
