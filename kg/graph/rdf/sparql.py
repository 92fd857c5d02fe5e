"""Asking a graph, with caps on time and memory. Safe to call from many threads."""

import atexit
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from kg.errors import QueryError, UsageError
from kg.graph.rdf import engine, formats
from kg.graph.rdf.child import Child, ChildDiedError
from kg.graph.rdf.limits import MEMORY_MB, TIMEOUT

RESULT_FORMATS = tuple(formats.RESULT_FORMATS)
GRAPH_FORMATS = ("ttl", "nt", "jsonld", "rdf")

_MOST_AT_ONCE = 8
_LONGEST = 1e6
_LEAST_MEMORY_MB = 256
_OUT_OF_MEMORY = "SIGABRT"
"""How Rust and C++ end when they get no memory."""
_SLIM = "Look for patterns that share no variable, add a LIMIT, or raise"


class QueryStoppedError(QueryError):
    """A query that ran past its time or memory."""


@dataclass(frozen=True)
class Answer:
    form: str
    """`select`, `ask`, or `graph` for CONSTRUCT and DESCRIBE."""
    media_type: str
    body: bytes


def ask(
    graph: Path,
    query: str,
    *,
    format: str = "json",
    graph_format: str = "ttl",
    timeout: float = TIMEOUT,
    memory_mb: int = MEMORY_MB,
    dataset: engine.Dataset | None = None,
) -> Answer:
    """Ask an index folder or an RDF file. SELECT and ASK come in `format`, CONSTRUCT and DESCRIBE in `graph_format`."""
    for given, known in ((format, RESULT_FORMATS), (graph_format, GRAPH_FORMATS)):
        if given not in known:
            raise UsageError(f"There is no result format {given!r}. Choose from {', '.join(known)}.")
    check_limits(timeout, memory_mb)
    seconds = min(timeout, _LONGEST)
    query = query.removeprefix("\ufeff")
    late = threading.Event()
    with _pool.child() as child:

        def stop() -> None:
            late.set()
            child.kill()

        timer = threading.Timer(seconds, stop)
        memory_limit, opened = None, False
        try:
            memory_limit = child.call(engine.limit_memory, memory_mb)
            child.call(engine.open_graph, graph.absolute())
            opened = True
            timer.start()
            return Answer(*child.call(engine.evaluate, query, format, graph_format, seconds, dataset))
        except (ChildDiedError, MemoryError) as error:
            if child.killed and not late.is_set():
                raise QueryStoppedError("The query was stopped, as kg is shutting down.") from None
            child.kill()
            ending = error.ending if isinstance(error, ChildDiedError) else _OUT_OF_MEMORY
            if late.is_set() or ending == "SIGALRM":
                raise QueryStoppedError(f"The query was stopped after {timeout:g} s. {_SLIM} --timeout.") from None
            raise QueryStoppedError(_cause(ending, memory_mb, memory_limit, None if opened else graph)) from None
        finally:
            timer.cancel()
            if timer.is_alive():
                timer.join()


def check_limits(timeout: float, memory_mb: int) -> None:
    if not timeout > 0:
        raise UsageError("The time limit must be more than 0 seconds.")
    if memory_mb < _LEAST_MEMORY_MB:
        raise UsageError(f"The memory limit must be at least {_LEAST_MEMORY_MB} MB.")


def _cause(ending: str, memory_mb: int, memory_limit: int | None, unread: Path | None) -> str:
    """Why a child ended before its time. `unread` is the graph, if it was still opening that."""
    stopped = f"Reading {unread} was stopped" if unread else "The query was stopped"
    if ending == _OUT_OF_MEMORY and memory_limit == memory_mb:
        return f"{stopped} at {memory_mb} MB of memory. {'Raise' if unread else _SLIM} --memory."
    if ending == _OUT_OF_MEMORY and memory_limit:
        return f"{stopped} at {memory_limit} MB of memory, which is this system's limit (ulimit), and below --memory."
    if ending in (_OUT_OF_MEMORY, "SIGKILL"):
        return f"{stopped} from outside ({ending}), as happens when the machine runs out of memory."
    if ending in ("SIGSEGV", "SIGBUS") and not unread:
        return f"{stopped}, as it nests too deeply for the stack. Use VALUES in place of a long chain of UNION or ||."
    return f"{stopped}: its process ended with {ending}."


def stop_running() -> None:
    """End the queries that other threads are waiting for, as a server does when it shuts down."""
    _pool.stop_busy()


class _Pool:
    """Children that stay for the next query, with their graph open."""

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self._idle: list[Child] = []
        self._busy: set[Child] = set()
        self._places = threading.BoundedSemaphore(_MOST_AT_ONCE)

    @contextmanager
    def child(self) -> Iterator[Child]:
        with self._places:
            child = self._take()
            self._busy.add(child)
            try:
                yield child
            finally:
                self._busy.discard(child)
                self._idle.append(child)

    def _take(self) -> Child:
        while True:
            try:
                child = self._idle.pop()
            except IndexError:
                return Child()
            if child.alive:
                return child
            child.close()

    def stop_busy(self) -> None:
        for child in self._busy.copy():
            child.kill()

    def close(self) -> None:
        self.stop_busy()
        while self._idle:
            self._idle.pop().close()


_pool = _Pool()
atexit.register(_pool.close)
if hasattr(os, "register_at_fork"):  # A forked process must not talk to its parent's children.
    os.register_at_fork(after_in_child=_pool.forget)
