"""The replies of language models, and which of them each paper's findings rest on.

A reply is never deleted, since it was paid for.
"""

from collections.abc import Iterable, Sequence

from kg.model import Reply
from kg.store.database import Database

_COLUMNS = "key, model, content, cut_at"


def get(database: Database, key: str) -> Reply | None:
    return next(iter(_select(database, "WHERE key = ?", key)), None)


def put(database: Database, reply: Reply) -> None:
    row = (reply.key, reply.model, reply.content, reply.cut_at)
    database.execute(f"INSERT OR REPLACE INTO replies ({_COLUMNS}) VALUES (?, ?, ?, ?)", row)


def of_papers(database: Database, paper_ids: Iterable[str]) -> list[Reply]:
    where = "JOIN paper_replies USING (key) WHERE paper = ? ORDER BY position"
    return list(dict.fromkeys(reply for paper_id in paper_ids for reply in _select(database, where, paper_id)))


def attach(database: Database, paper_id: str, replies: Sequence[Reply]) -> None:
    """These take the place of those that the paper had."""
    database.execute("DELETE FROM paper_replies WHERE paper = ?", (paper_id,))
    rows = [(paper_id, position, reply.key) for position, reply in enumerate(replies)]
    database.executemany("INSERT INTO paper_replies VALUES (?, ?, ?)", rows)


def papers_with_replies(database: Database) -> list[str]:
    return database.column("SELECT DISTINCT paper FROM paper_replies JOIN papers ON id = paper ORDER BY paper")


def _select(database: Database, rest: str, parameter: str) -> list[Reply]:
    rows = database.execute(f"SELECT {_COLUMNS} FROM replies {rest}", (parameter,))
    return [Reply(key=key, model=model, content=content, cut_at=cut_at) for key, model, content, cut_at in rows]
