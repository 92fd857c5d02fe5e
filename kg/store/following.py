"""The names that the user follows: `following.txt` in the library's folder, one to a line.

It holds names and not ids, so that each goes on meaning what the vocabulary and the user's merges make of it.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from kg.errors import InputError, LibraryError
from kg.files import decode, write_atomically
from kg.store.folder import Folder

_HEADING = "# What `kg new` looks out for, one name to a line. `kg follow` adds to this file, and so may you."


def names(folder: Folder) -> list[str]:
    return list(dict.fromkeys(line for line in _lines(folder) if line and not line.startswith("#")))


@contextmanager
def locked(folder: Folder) -> Iterator[None]:
    """Around a change. It is not the writer's lock, so that it need not wait for a long add."""
    from filelock import FileLock

    folder.refuse_if_read_only()
    lock = FileLock(folder.path / f"{folder.following.name}.lock")
    try:
        lock.acquire()
    except OSError as error:
        raise LibraryError(f"Cannot change the library {folder.path}: {error.strerror}. Make it writable.") from error
    try:
        yield
    finally:
        lock.release()


def change(folder: Folder, added: Sequence[str] = (), dropped: Sequence[str] = ()) -> None:
    """The user's own comments stay."""
    kept = [line for line in _lines(folder) or [_HEADING] if line not in dropped]
    write_atomically(folder.following, "".join(f"{line}\n" for line in (*kept, *added)))


def _lines(folder: Folder) -> list[str]:
    try:
        content = folder.following.read_bytes()
    except FileNotFoundError:
        return []
    except OSError as error:
        raise InputError(f"Cannot read {folder.following}: {error.strerror}.") from error
    return [" ".join(line.split()) for line in decode(content, folder.following).splitlines()]
