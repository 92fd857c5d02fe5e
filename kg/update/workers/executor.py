"""Where extraction runs. Every executor gives the same results, in the order of the papers."""

import os
import pickle
import re
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from typing import Any, Protocol

from kg.errors import KgError, UsageError
from kg.extract import Analysis, Pipeline
from kg.model import Paper
from kg.update.workers import tasks

_TEXT_PER_WORKER = 200_000
"""Characters that the rules take about as long to extract as a worker takes to start."""

_LEARNED_COST = 2
"""How many times sooner a worker pays with the learned extractors, which are slower to run but also to start."""


class Executor(Protocol):
    def analyze(self, papers: Sequence[Paper]) -> Iterator[Analysis]: ...

    def close(self) -> None: ...


ExecutorFactory = Callable[[Pipeline], Executor]
"""A pipeline can be pickled, and carries its vocabulary."""


class LocalExecutor:
    """Runs in this process until there is enough text to pay for workers, then on up to `jobs` cores."""

    def __init__(self, pipeline: Pipeline, *, jobs: int | None = None) -> None:
        if jobs is not None and jobs < 1:
            raise UsageError(f"--jobs must be 1 or more, not {jobs}.")
        self._jobs = jobs or _cores()
        self._pipeline = pipeline
        self._cost = _LEARNED_COST if any(name.startswith("learned-") for name in pipeline.names) else 1
        self._text_seen = 0
        self._pool: Any = None
        self._workers = 0

    def analyze(self, papers: Sequence[Paper]) -> Iterator[Analysis]:
        self._text_seen += sum(len(paper.abstract or "") + len(paper.body or "") for paper in papers)
        wanted = min(self._jobs, self._cost * self._text_seen // _TEXT_PER_WORKER)
        if wanted < 2:
            yield from self._pipeline.run_all(papers)
            return
        if wanted > self._workers:
            self._start(self._jobs if self._pool else wanted)  # A pool cannot grow, so it is replaced at most once.
        pipeline = pickle.dumps(self._pipeline)
        try:
            running = [self._pool.submit(tasks.run, pipeline, chunk) for chunk in tasks.chunks(papers, self._workers)]
            for task in running:
                yield from map(tasks.unpack, task.result())
        except BrokenExecutor as error:
            raise KgError(f"An extraction worker died{_cause(error)} What was saved is kept.") from error

    def _start(self, workers: int) -> None:
        from kg.update.workers.pool import start_pool

        self.close()
        self._pool, self._workers = start_pool(workers), workers

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(kill_workers=True)


def _cause(error: BrokenExecutor) -> str:
    """loky gives the exit codes only in its message: {SIGKILL(-9)}."""
    codes = re.search(r"\{(.+?)\}", str(error))
    ending = f" ({codes[1]})" if codes else ""
    if codes and "SIGKILL" not in ending:
        return f"{ending}: an extractor crashed. Try other --extractors."
    return f"{ending}, as happens when the machine runs out of memory. Try fewer --jobs."


def _cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1
