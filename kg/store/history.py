"""Which add brought which paper. This is the library's own history, and stays out of the graph."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from kg.store.database import Database


@dataclass(frozen=True)
class Addition:
    """An add, and the papers still in the library that it was the first to bring."""

    number: int
    time: datetime
    inputs: tuple[str, ...]
    papers: tuple[str, ...]


def begin(database: Database, inputs: Sequence[str]) -> int:
    """The number of a new add. Running an add again that was cut short goes on under its number."""
    listed = json.dumps(list(inputs))
    last = database.execute("SELECT number, inputs, finished FROM adds ORDER BY number DESC LIMIT 1").fetchone()
    if last and inputs and last[1:] == (listed, 0):
        return int(last[0])
    now = datetime.now(UTC).isoformat(timespec="seconds")
    database.execute("INSERT INTO adds (time, inputs, finished) VALUES (?, ?, 0)", (now, listed))
    return latest(database)


def latest(database: Database) -> int:
    return database.number("SELECT max(number) FROM adds")


def finish(database: Database, number: int) -> None:
    database.execute("UPDATE adds SET finished = 1 WHERE number = ?", (number,))


def inputs(database: Database) -> list[str]:
    """The paths of all adds as they were typed, the latest first."""
    stored = database.column("SELECT inputs FROM adds WHERE json_valid(inputs) ORDER BY number DESC")
    return [path for listed in stored for path in json.loads(listed)]


def additions(database: Database, most_papers: int = -1) -> list[Addition]:
    """The adds that brought a paper, oldest first. Each lists all of its papers, or the first `most_papers`."""
    found = []
    # The inputs are only a note, so damage to them stops nothing.
    query = "SELECT number, time, iif(json_valid(inputs), inputs, '[]') FROM adds ORDER BY number"
    for number, time, inputs in database.execute(query).fetchall():
        if papers := database.column(
            "SELECT id FROM papers WHERE added_in = ? ORDER BY id LIMIT ?", number, most_papers
        ):
            found.append(Addition(number, datetime.fromisoformat(time), tuple(json.loads(inputs)), tuple(papers)))
    return found
