"""Reading the files of whole papers again, once the readers have changed.

Lists of papers are never read again: that would bring back what the user removed, and needs the options of the add.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from kg.sources import read
from kg.store import documents, papers, records
from kg.store.database import Database
from kg.store.identity.readings import Reading
from kg.store.identity.record import Record
from kg.update import locating
from kg.update.building import BuiltPaper, PaperBuilder, Reextraction
from kg.update.readers_version import readers_version
from kg.update.workspace import Workspace

_BATCH = 16


@dataclass
class Rereading:
    waiting: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """By file name, the keys of the records whose file has not been found."""
    seen: set[str] = field(default_factory=set)
    """The names that some file had."""
    read: int = 0

    def missing(self, *, name_is_taken: bool) -> list[str]:
        return [name for name, keys in self.waiting.items() if (name in self.seen) == name_is_taken for _ in keys]

    def run(
        self, workspace: Workspace, builder: PaperBuilder, given: Sequence[Path], chosen: str | None
    ) -> Iterator[BuiltPaper]:
        """Each paper that is built again from a new reading."""
        database, library = builder.database, workspace.folder.path
        outdated = documents.outdated(database, readers_version())
        for key, name in outdated:
            self.waiting[name].append(key)
        found = self._found(database, library, given)
        while batch := list(islice(found, _BATCH)):
            with database.transaction():
                built = _replace(builder, [(old, new) for old, new, _ in batch], Reextraction(chosen))
                documents.remember_paths(database, library, {file.parent for _, _, file in batch})
            self.read += len(batch)
            workspace.progress("Reading files", self.read, len(outdated))
            yield from built
        spare = set(documents.superseded(database, readers_version()))
        self.waiting = {name: [key for key in keys if key not in spare] for name, keys in self.waiting.items()}
        database.set_setting(documents.TRIED_SETTING, readers_version())

    def _found(self, database: Database, library: Path, given: Sequence[Path]) -> Iterator[tuple[Record, Record, Path]]:
        tried: set[Path] = set()
        for search in locating.searches(database, library, given):
            if not (names := {name for name, keys in self.waiting.items() if keys}):
                return
            for name, files in locating.by_name(search, names).items():
                untried = [file for file in dict.fromkeys(files) if file not in tried]
                tried.update(untried)
                if untried:
                    self.seen.add(name)
                    yield from self._matches(database, name, untried)

    def _matches(self, database: Database, name: str, files: list[Path]) -> Iterator[tuple[Record, Record, Path]]:
        readings = {file: reading for file in files if (reading := _read(file))}
        for key in list(self.waiting[name]):
            old = Reading(records.get(database, key).record)
            likeness = {file: old.likeness(reading) for file, reading in readings.items()}
            if any(likeness.values()):
                file = max(likeness, key=likeness.__getitem__)
                self.waiting[name].remove(key)
                yield old.record, readings[file].in_place_of(old.record), file


def _read(file: Path) -> Reading | None:
    for format in (None, "paper") if file.suffix.lower() in (".txt", ".md") else (None,):
        paper = next(read(file, format=format, report=lambda notice: None), None)
        if paper and paper.body:
            return Reading(Record.admit(paper))
    return None


def _replace(builder: PaperBuilder, pairs: list[tuple[Record, Record]], again: Reextraction) -> list[BuiltPaper]:
    database = builder.database
    changed = [(old, new) for old, new in pairs if old.fingerprint != new.fingerprint]
    # The file may have been added again since, so that its new record is there already, perhaps as another paper.
    touched = records.neighbours(database, [record.key for pair in changed for record in pair])
    paper_ids = {paper_id for key in touched if (paper_id := records.get(database, key).paper_id)}
    for old, new in pairs:
        is_same = old.fingerprint == new.fingerprint
        saved = old if is_same else records.put(database, new, added_in=0, replaces=old.key)
        documents.mark(database, saved.key, new.paper.source or "", readers_version())
    for paper_id in paper_ids:
        if not records.keys_of(database, paper_id):
            papers.delete(database, paper_id)
    return builder.build(touched | {new.key for _, new in changed}, again)
