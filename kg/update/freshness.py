"""Whether a refresh is due. Every command asks, so the usual answer comes without loading a vocabulary or extractor."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from kg.errors import KgError
from kg.files import write_atomically
from kg.resources import DATA
from kg.store import documents, signatures
from kg.store.database import Database
from kg.update.workspace import Workspace, stamp

_PACKAGE = Path(__file__).parent.parent


def papers_due(workspace: Workspace, database: Database) -> int:
    """How many papers went through other readers, other extractors or another vocabulary than today's."""
    readers, today = _versions_today(workspace, signatures.choices(database))
    return signatures.count_due(database, today, also=documents.papers_due(database, readers))


def _versions_today(workspace: Workspace, choices: list[str]) -> tuple[str, dict[str, str]]:
    """Of the readers and of each choice of extractors. They are remembered until a file that they depend on changes."""
    memo = workspace.folder.index / "signatures.json"
    with suppress(OSError, ValueError, KeyError, TypeError):
        known = json.loads(memo.read_bytes())
        if known["stamp"] == _stamp(workspace, known["plugins"]):
            return known["readers"], {chosen: known["signatures"][chosen] for chosen in choices}

    from importlib.metadata import entry_points

    from kg.extract.registry import ENTRY_POINT_GROUP
    from kg.extract.version import plugin_files
    from kg.update.extraction import make_pipeline
    from kg.update.readers_version import readers_version

    today = {chosen: make_pipeline(workspace.vocabulary, chosen).signature for chosen in choices}
    plugins = [str(path) for point in entry_points(group=ENTRY_POINT_GROUP) for path in plugin_files(point.module)]
    with suppress(KgError):
        workspace.folder.refuse_if_read_only()
        state = {
            "stamp": _stamp(workspace, plugins),
            "plugins": plugins,
            "readers": readers_version(),
            "signatures": today,
        }
        write_atomically(memo, json.dumps(state))
    return readers_version(), today


def _stamp(workspace: Workspace, plugins: list[str]) -> str:
    ours = [*_files(DATA), *(path for path in _files(_PACKAGE) if path.endswith(".py"))]
    installed = [path for folder in sys.path for path in Path(folder).glob("*.dist-info")]
    return stamp([*ours, *workspace.folder.vocabulary.glob("*"), *installed, *plugins])


def _files(folder: Path) -> Iterator[str]:
    """`Path.rglob` takes three times as long."""
    for parent, folders, names in os.walk(folder):
        folders[:] = set(folders) - {"__pycache__"}
        yield from (f"{parent}/{name}" for name in names)
