"""Where the files of a library's whole papers may be now. A record knows only its file's name."""

import os
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path

from kg.files import recovered
from kg.store import documents, history
from kg.store.database import Database

_NEARBY_DEPTH = 3
"""How many folders deep to look where nothing says that papers were. The current folder may be the whole disk."""


def searches(database: Database, library: Path, given: Sequence[Path]) -> Iterator[Iterator[Path]]:
    """The files of each search, the likeliest search first. No folder is listed until its turn comes."""
    nearby = [Path.cwd(), library.resolve().parent]
    typed = history.inputs(database)  # Release 0.1.0 kept only these, and not the folder in which they were typed.
    yield _files(given)
    yield _files([*documents.paths(database, library), *(folder / each for each in typed for folder in nearby)])
    yield _files(nearby, _NEARBY_DEPTH)


def by_name(files: Iterable[Path], names: Collection[str]) -> dict[str, list[Path]]:
    found = defaultdict(list)
    for file in files:
        if (name := recovered(file.name)) in names and os.path.isfile(file):  # noqa: PTH113 (it never raises)
            found[name].append(file)
    return found


def _files(places: Iterable[Path], depth: int | None = None) -> Iterator[Path]:
    for place in dict.fromkeys(Path(os.path.normpath(each.absolute())) for each in places):
        yield place
        for parent, folders, names in os.walk(place):
            is_deepest = len(Path(parent).parts) - len(place.parts) == depth
            folders[:] = [] if is_deepest else sorted(name for name in folders if not name.startswith("."))
            yield from (Path(parent, name) for name in sorted(names))
