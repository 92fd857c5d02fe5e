"""A library's folder: where its parts are, and the lock that lets one writer in at a time."""

import hashlib
import logging
import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from kg.errors import InputError, LibraryError
from kg.store.database import Database, connect

log = logging.getLogger(__name__)


class BusyError(LibraryError):
    """Another writer has the library, and the caller chose not to wait."""


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest() if content else ""


@dataclass(frozen=True)
class Folder:
    path: Path
    read_only: bool = False

    @property
    def database(self) -> Path:
        return self.path / "library.sqlite"

    @property
    def corrections(self) -> Path:
        return self.path / "corrections.txt"

    @property
    def following(self) -> Path:
        return self.path / "following.txt"

    @property
    def vocabulary(self) -> Path:
        return self.path / "vocabulary"

    @property
    def index(self) -> Path:
        return self.path / "index"

    @property
    def writable(self) -> bool:
        parts = (path for path in (self.path, self.database) if path.exists())
        return not self.read_only and all(os.access(path, os.W_OK) for path in parts)

    def read_corrections(self) -> bytes:
        try:
            return self.corrections.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return b""
        except OSError as error:
            raise InputError(f"Cannot read {self.corrections}: {error.strerror}.") from error

    def has_unapplied_corrections(self, database: Database) -> bool:
        return digest(self.read_corrections()) != (database.setting("corrections") or "")

    def read(self) -> AbstractContextManager[Database]:
        """The database in the format that it has. A `Reader` gives it in today's."""
        return connect(self.database)

    def copy_to(self, other: "Folder") -> None:
        """Copy all but the query index into an empty folder."""
        other.vocabulary.mkdir()
        for path in filter(Path.is_file, [self.corrections, *self.vocabulary.glob("*")]):
            shutil.copyfile(path, other.path / path.relative_to(self.path))
        with self.read() as database, closing(sqlite3.connect(other.database)) as copy:
            database.backup(copy)

    @contextmanager
    def write(self, *, create: bool = False, wait: bool = True) -> Iterator[Database]:
        """The database in today's format, for the one writer. The system drops the lock however its holder dies."""
        from filelock import FileLock, Timeout

        if not create or self._has_content():
            with self.read():  # Refuses a missing or newer library before anything is made in its folder.
                pass
        self.refuse_if_read_only()
        if not self.writable:
            raise LibraryError(
                f"The library {self.path} is read-only. Make it writable, or copy it and name the copy with --library."
            )
        if "\ufffd" in os.fsencode(self.path.absolute()).decode(errors="replace"):
            raise LibraryError(f"The path of {self.path} is not UTF-8, which the index needs. Choose another folder.")
        lock = FileLock(self.path / "writer.lock")
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            try:
                lock.acquire(blocking=False)
            except Timeout:
                if not wait:
                    raise BusyError(f"Another command is changing the library {self.path}.") from None
                log.warning("Waiting for another command that is changing the library %s.", self.path)
                lock.acquire()
        except OSError as error:
            raise LibraryError(
                f"Cannot use {self.path} as a library: {error.strerror}. Name a writable folder with --library."
            ) from error
        try:
            with connect(self.database, write=True, create=create) as database:
                if database.is_outdated:
                    from kg.store.migrations import migrate

                    log.info("Upgrading the library %s to the format of this release.", self.path)
                    migrate(database, self.read_corrections())
                yield database
        finally:
            lock.release()

    def refuse_if_read_only(self) -> None:
        if self.read_only:
            raise LibraryError(f"The library {self.path} was opened read-only.")

    def _has_content(self) -> bool:
        # A file of one page is a library whose making is under way, or was cut short.
        return self.database.is_file() and self.database.stat().st_size > 4096
