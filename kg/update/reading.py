"""Reading a library, after catching up: an old format, a cut-short add, a lost index or edited corrections."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from kg.errors import LibraryError
from kg.store import unindexed
from kg.store.database import Database
from kg.store.folder import BusyError
from kg.update.workspace import Workspace, stamp

T = TypeVar("T")
log = logging.getLogger(__name__)

_ATTEMPTS = 20


class Reader:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._temporary: tuple[str, Reader] | None = None
        self._copying = threading.Lock()

    def upgraded(self) -> "Reader":
        """A reader of the library in today's format: this one, or one of a temporary copy if it cannot be changed."""
        folder = self.workspace.folder
        with folder.read() as database:
            if not database.is_outdated:
                return self
        try:
            with folder.write():
                return self
        except LibraryError as error:
            return self._copy(error).upgraded()

    @contextmanager
    def database(self) -> Iterator[Database]:
        """The library at one moment."""
        if (upgraded := self.upgraded()) is not self:
            with upgraded.database() as database:
                yield database
            return
        folder = self.workspace.folder
        with folder.read() as database:
            if not folder.has_unapplied_corrections(database):
                yield database
                return
        source = folder.read
        try:
            self._catch_up(wait=False)
        except BusyError:
            pass
        except LibraryError as error:
            source = self._copy(error).database
        with source() as database:
            yield database

    def with_index(self, use: Callable[[Path], T]) -> T:
        """Call `use` with the latest index, which stays in place meanwhile. During an add, that is the one before."""
        from kg.graph.rdf import index  # Only a query waits for the engine to load.
        from kg.graph.rdf.engine import DamagedIndexError

        folder = self.workspace.folder
        damaged = None
        writer_is_busy = False
        for _ in range(_ATTEMPTS):
            name, behind = self._index_state()
            if name is None and (upgraded := self.upgraded()) is not self:
                return upgraded.with_index(use)
            generation = folder.index / (name or "none")
            with index.lease(generation) as sound:
                sound = sound and name != damaged
                if sound and (writer_is_busy or not behind):
                    try:
                        return use(generation)
                    except DamagedIndexError:
                        if damaged:
                            raise
                        damaged, sound = name, False
            if name != self._index_state()[0]:
                continue  # A writer has just replaced it.
            if name and not sound:
                log.info("Rebuilding the query index.")
            try:
                self._catch_up(wait=not sound, damaged=damaged)
            except BusyError:
                writer_is_busy = True
            except LibraryError as error:
                return self._copy(error).with_index(use)
        raise LibraryError(f"The query index of {folder.path} keeps changing or failing. Try again, or run `kg check`.")

    def _index_state(self) -> tuple[str | None, bool]:
        folder = self.workspace.folder
        with folder.read() as database:
            if database.is_outdated:
                return None, True
            # One who may not write leaves new papers to their writer, rather than copy the library after each batch.
            has_new_papers = unindexed.exist(database) and not folder.read_only
            return database.setting("index"), has_new_papers or folder.has_unapplied_corrections(database)

    def _catch_up(self, *, wait: bool, damaged: str | None = None) -> None:
        from kg.update.writing import writing

        with writing(self.workspace, wait=wait, damaged=damaged):
            pass

    def _copy(self, cause: LibraryError) -> "Reader":
        """A temporary copy to catch up in, for a library on a read-only or full disk."""
        from kg.update.temporary_copy import TemporaryCopy

        if isinstance(self.workspace, TemporaryCopy):
            raise cause
        folder = self.workspace.folder
        with self._copying:
            now = stamp([*folder.path.glob("*.sqlite"), *folder.path.glob("*-wal"), folder.corrections])
            if self._temporary is None or self._temporary[0] != now:
                log.warning("The library %s cannot be updated, so a temporary copy answers.", folder.path)
                self._temporary = (now, Reader(TemporaryCopy(self.workspace)))
            return self._temporary[1]
