"""Opening the SQLite file: its format, its transactions, and its failures in plain words."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import repeat
from pathlib import Path, PurePath
from typing import Any, TypeVar
from urllib.parse import quote

from kg.errors import LibraryError
from kg.store import schema

Row = TypeVar("Row", bound=tuple[Any, ...])

_BUSY_SECONDS = 60


class DamagedError(LibraryError):
    """A stored row that cannot be read."""

    def __init__(self, what: str) -> None:
        super().__init__(f"{what} is damaged. `kg check --repair` mends it.")


@contextmanager
def reading(paper_id: str) -> Iterator[None]:
    """Around the parsing of a stored paper, so that damage is named."""
    try:
        yield
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise DamagedError(f"The stored paper {paper_id}") from error
    except sqlite3.OperationalError as error:
        if hasattr(error, "sqlite_errorcode"):  # Only text that is no UTF-8 fails without one.
            raise
        raise DamagedError(f"The stored paper {paper_id}") from error


class Database(sqlite3.Connection):
    """A connection to a library, with transactions that are begun explicitly."""

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.execute("BEGIN IMMEDIATE")
        with self:
            yield

    def setting(self, name: str) -> str | None:
        row = self.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
        return row[0] if row else None

    def set_setting(self, name: str, value: str) -> None:
        self.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, value))

    @property
    def format(self) -> int:
        return self.number("PRAGMA user_version")

    @property
    def is_outdated(self) -> bool:
        return self.format < schema.FORMAT

    def column(self, sql: str, *parameters: object) -> list[str]:
        return [row[0] for row in self.execute(sql, parameters)]

    def rows(self, row_type: type[Row], sql: str, *parameters: object) -> list[Row]:
        """As named tuples. Their own constructors are written in Python, and would take as long as the query."""
        return list(map(tuple.__new__, repeat(row_type), self.execute(sql, parameters)))

    def number(self, sql: str, *parameters: object) -> int:
        return int(self.execute(sql, parameters).fetchone()[0] or 0)


@contextmanager
def connect(path: Path, *, write: bool = False, create: bool = False) -> Iterator[Database]:
    """Open a library's database. A reader sees one moment throughout, whatever a writer does meanwhile."""
    if not create and not path.is_file():
        raise _missing(path)
    try:
        with closing(_open(path, "mode=rwc" if create else "mode=rw") if write else _open_to_read(path)) as database:
            if not _has_schema(database, path):
                if not create:
                    raise _missing(path)
                database.execute("PRAGMA journal_mode = WAL")
                with database.transaction():
                    schema.create(database)
            if write:
                database.execute("PRAGMA synchronous = FULL")
                database.execute("PRAGMA cache_size = -65536")
            else:
                database.execute("BEGIN")
            yield database
    except sqlite3.Error as error:
        raise _explain(error, path) from error


def file_uri(path: PurePath) -> str:
    """SQLite refuses a URI with a host, so the server of a Windows network path goes into the path: file:////server."""
    posix = path.as_posix()
    return "file://" + quote(os.fsencode(posix if posix.startswith("/") else f"/{posix}"), safe="/:")


def _open(path: Path, mode: str) -> Database:
    database = sqlite3.connect(
        f"{file_uri(path.absolute())}?{mode}", uri=True, timeout=_BUSY_SECONDS, isolation_level=None, factory=Database
    )
    try:
        database.execute("PRAGMA user_version")
    except sqlite3.Error:
        database.close()
        raise
    return database


def _open_to_read(path: Path) -> Database:
    try:
        return _open(path, "mode=rw" if os.access(path, os.W_OK) else "mode=ro")
    except sqlite3.OperationalError:
        # Even readers make side files, which a read-only or full disk refuses. With no log, the main file is whole.
        log = path.with_name(f"{path.name}-wal")
        if log.exists() and log.stat().st_size:
            raise
        return _open(path, "immutable=1")


def _has_schema(database: Database, path: Path) -> bool:
    tables, application, version = database.execute(
        "SELECT (SELECT count(*) FROM sqlite_master), * FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if not tables:
        return False
    if application != schema.APPLICATION_ID:
        raise LibraryError(f"{path} is another program's database. Choose another folder with --library.")
    if version > schema.FORMAT:
        raise LibraryError(
            f"The library {path.parent} has format {version}, which is newer than this version of kg reads "
            f"(format {schema.FORMAT}). It was left untouched. Upgrade gpu-paper-kg to open it."
        )
    return True


def _missing(path: Path) -> LibraryError:
    return LibraryError(
        f"There is no library in {path.parent}. Start one with `kg add FILE`, or name yours with --library DIR."
    )


def _explain(error: sqlite3.Error, path: PurePath) -> LibraryError:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    is_on_network = path.drive.startswith("\\\\")
    if is_on_network and code in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PROTOCOL):
        advice = "It is on a network share, where SQLite may not be able to lock it. Move it to a local disk."
    elif code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        advice = "The disk is full or failing. What was saved is kept: free some space and run the command again."
    elif code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        advice = f"Restore {path.name} from a backup, or add your files to a new library."
    elif code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN):
        advice = "Check the permissions of the folder and its files, and that the disk has space."
    elif code == sqlite3.SQLITE_BUSY:
        advice = "Another program holds it open. Close that and try again."
    else:
        advice = "Run `kg check` to see whether it is damaged."
    return LibraryError(f"Cannot use the library {path.parent}: {error}. {advice}")
