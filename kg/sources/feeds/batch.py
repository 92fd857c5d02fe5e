"""What a feed yields, and the bookmark that lets a rerun go on where a fetch stopped."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from kg.errors import RemoteError
from kg.files import write_atomically
from kg.model import Frozen, Paper
from kg.sources.fields import Record, to_paper
from kg.sources.source import Source, Unreadable


class Cursor(Frozen):
    """Where the next request starts."""

    position: int = 0
    fetched: int = 0
    until: str | None = None
    """The upper end of the slice of dates that `position` counts in, once a search has had to be sliced."""


@dataclass(frozen=True)
class Batch:
    papers: list[Paper]
    cursor: Cursor | None
    """Where to go on once these are saved. None in the middle of a page."""


def as_one(batches: Iterable[Batch]) -> Iterator[Batch]:
    """All of them in one batch. If the service fails, what it had given comes first, and then its error."""
    papers: list[Paper] = []
    cursor = None
    try:
        for batch in batches:
            papers += batch.papers
            cursor = batch.cursor or cursor
    except RemoteError:
        yield Batch(papers, cursor)
        raise
    yield Batch(papers, cursor)


class Bookmark:
    """The cursor of one unfinished fetch, in a file named after the request."""

    def __init__(self, folder: Path, *request: object) -> None:
        digest = hashlib.sha256(json.dumps(request).encode()).hexdigest()[:16]
        self._path = folder / f"fetch-{digest}.json"

    def load(self) -> Cursor:
        try:
            return Cursor.model_validate_json(self._path.read_bytes())
        except (OSError, ValidationError):
            return Cursor()

    def save(self, cursor: Cursor) -> None:
        write_atomically(self._path, cursor.model_dump_json())

    def clear(self) -> None:
        self._path.unlink(missing_ok=True)


def papers_of(records: Iterable[Record], source: Source) -> list[Paper]:
    papers = []
    for record in records:
        try:
            papers.append(to_paper(record, source))
        except Unreadable as problem:
            source.refuse(f"{record.fields.get('id', 'an entry')}: {problem}")
    return papers
