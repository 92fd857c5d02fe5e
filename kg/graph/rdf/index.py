"""The query index: finished Oxigraph stores that are never changed.

Oxigraph allows no reader beside a writer. So each change makes a new generation, which shares the unchanged files of
the last one through hard links, and readers open only generations that are sealed.
"""

import json
import os
import re
import shutil
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import pyoxigraph

GRAPH_VERSION = 9
"""Of the triples that a library gives. An index of another version is rebuilt."""

_VERSION = f"{GRAPH_VERSION} {pyoxigraph.__version__}"
_SEAL = "seal.json"
_GENERATION = re.compile(r"generation-[0-9a-f]{16}")


def new_generation(folder: Path, like: Path | None = None) -> Path:
    """An unsealed generation: empty, or holding what `like` holds."""
    generation = folder / f"generation-{os.urandom(8).hex()}"
    generation.mkdir(parents=True)
    for source in _store_files(like) if like else ():
        if source.name.endswith(".sst"):  # RocksDB never writes to a table again.
            with suppress(OSError):
                os.link(source, generation / source.name)
                continue
        shutil.copyfile(source, generation / source.name)
    return generation


def open_to_read(generation: Path) -> pyoxigraph.Store:
    return pyoxigraph.Store.read_only(os.fsencode(generation).decode())  # It takes UTF-8, whatever the locale.


def seal(generation: Path) -> None:
    """Record what a closed store looks like, so that damage shows."""
    (generation / _SEAL).write_text(json.dumps(_describe(generation)), encoding="utf-8")


def is_sound(generation: Path) -> bool:
    try:
        return bool(json.loads((generation / _SEAL).read_bytes()) == _describe(generation))
    except (OSError, ValueError):
        return False


def _describe(generation: Path) -> dict[str, object]:
    # Tables are large, and carry checksums that RocksDB tests as it reads them.
    files = {
        file.name: file.stat().st_size if file.name.endswith(".sst") else zlib.crc32(Path(file).read_bytes())
        for file in _store_files(generation)
    }
    return {"version": _VERSION, "files": files}


def _store_files(generation: Path) -> list[os.DirEntry[str]]:
    return [file for file in os.scandir(generation) if not file.name.startswith(("LOG", "LOCK", ".", _SEAL))]


@contextmanager
def lease(generation: Path) -> Iterator[bool]:
    """Keep a generation from being cleaned up. Tells whether it is there and sound."""
    with _locked(generation, exclusive=False) as held:
        yield held and is_sound(generation)


def clean_up(folder: Path, keep: str | None) -> None:
    """Remove the other generations, except those that a query is reading. Only the writer may call this."""
    for generation in folder.glob("generation-*"):
        if generation.name != keep and _GENERATION.fullmatch(generation.name):
            with _locked(generation, exclusive=True) as held:
                if held:
                    shutil.rmtree(generation, ignore_errors=True)


@contextmanager
def _locked(generation: Path, *, exclusive: bool) -> Iterator[bool]:
    if sys.platform == "win32":  # There, open files cannot be removed anyway.
        yield True
        return
    import fcntl

    try:
        descriptor = os.open(generation, os.O_RDONLY)
    except OSError:
        yield False
        return
    try:
        held = True
        try:
            fcntl.flock(descriptor, (fcntl.LOCK_EX if exclusive else fcntl.LOCK_SH) | fcntl.LOCK_NB)
        except OSError as error:
            held = not isinstance(error, BlockingIOError)  # Some network file systems have no such locks.
        yield held
    finally:
        os.close(descriptor)
