"""Running the extractors: for a library, or on papers that pass through without one."""

import logging
import time
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import TYPE_CHECKING, Self

from kg.extract import Pipeline, llm
from kg.model import Findings, Notice, Paper
from kg.store.papers import Extraction
from kg.update.workers.executor import Executor, ExecutorFactory, LocalExecutor
from kg.vocabulary import Vocabulary, load_vocabulary

if TYPE_CHECKING:
    from kg.extract.llm.settings import Settings

log = logging.getLogger(__name__)

Report = Callable[[Notice], None]

BATCH = 500
"""Papers that are extracted and saved together: the most that a crash can cost."""

_BATCH_CHARACTERS = 4_000_000
_BATCH_SECONDS = 5


def choice(names: str | Sequence[str] | None) -> str:
    """A choice of extractors as it is stored: names joined by commas, or nothing for the defaults.

    `llm` is never stored, so that no later command can ask a model because an earlier one did.
    """
    joined = ",".join(name for name in _listed(names) if name != llm.NAME)
    return "" if joined == "default" else joined


def model_to_ask(names: str | Sequence[str] | None) -> "Settings | None":
    if llm.NAME not in _listed(names):
        return None
    from kg.extract.llm.settings import Settings

    return Settings()


def _listed(names: str | Sequence[str] | None) -> list[str]:
    listed = names.split(",") if isinstance(names, str) else names or ()
    return [name.strip() for name in listed if name.strip()]


@dataclass(frozen=True)
class Job:
    paper: Paper
    name: str
    """What to call the paper in a message."""


class Extractors:
    """The pipelines that one operation needs, each started when it is first used."""

    def __init__(
        self, vocabulary: Vocabulary, report: Report, jobs: int | None = None, executor: ExecutorFactory | None = None
    ) -> None:
        self.vocabulary = vocabulary
        self._make_executor = executor or partial(LocalExecutor, jobs=jobs)
        self._report = report
        self._pipelines: dict[str, Pipeline] = {}
        self._executors: dict[str, Executor] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        for executor in self._executors.values():
            executor.close()

    def pipeline(self, chosen: str) -> Pipeline:
        if chosen not in self._pipelines:
            self._pipelines[chosen] = make_pipeline(self.vocabulary, chosen)
        return self._pipelines[chosen]

    def signature(self, chosen: str) -> str:
        return self.pipeline(chosen).signature

    def run(self, chosen: str, jobs: Sequence[Job]) -> Iterator[Extraction]:
        if not jobs:
            return
        if chosen not in self._executors:
            self._executors[chosen] = self._make_executor(self.pipeline(chosen))
        signature = self.signature(chosen)
        for job, analysis in zip(jobs, self._executors[chosen].analyze([job.paper for job in jobs]), strict=True):
            source = job.paper.source or "input"
            for failure in analysis.failures:
                message = f"{job.name}: {failure.rstrip('.')}. The paper is kept, with what the other extractors found."
                self._report(Notice(level="refused", source=source, message=message))
            for dropped in analysis.dropped:
                self._report(Notice(level="note", source=source, message=f"{job.name}: {dropped}"))
            yield Extraction(analysis.findings, chosen, signature, failed=bool(analysis.failures))


def make_pipeline(vocabulary: Vocabulary, chosen: str) -> Pipeline:
    return Pipeline(vocabulary, chosen.split(",") if chosen else None)


def batches(papers: Iterable[Paper]) -> Iterator[list[Paper]]:
    """Papers in batches. If their source fails or is interrupted, what it had given comes first, and then its error."""
    source = iter(papers)
    while True:
        batch: list[Paper] = []
        characters = 0
        deadline = time.monotonic() + _BATCH_SECONDS
        try:
            for paper in source:
                batch.append(paper)
                characters += len(paper.abstract or "") + len(paper.body or "")
                if len(batch) >= BATCH or characters >= _BATCH_CHARACTERS or time.monotonic() > deadline:
                    break
        except (Exception, KeyboardInterrupt):
            if batch:
                yield batch
            raise
        if not batch:
            return
        yield batch


def extract(papers: Iterable[Paper], extractors: Extractors, chosen: str) -> Iterator[tuple[Paper, Findings]]:
    """Each paper with its findings, in order."""
    extractors.signature(chosen)  # An unknown extractor is refused even if there is nothing to read.
    for batch in batches(papers):
        jobs = [Job(paper, paper.id or paper.title or (paper.abstract or "")[:40]) for paper in batch]
        yield from ((paper, found.findings) for paper, found in zip(batch, extractors.run(chosen, jobs), strict=True))


def analyze(paper_or_text: Paper | str, chosen: str, model: "Settings | None") -> Findings:
    paper = Paper(abstract=paper_or_text) if isinstance(paper_or_text, str) else paper_or_text
    pipeline = _shipped_pipeline(chosen)
    analysis = pipeline.run(paper)
    findings = analysis.findings
    notices: list[Notice] = []
    if model:
        from kg.update.model_findings import beside

        [(_, findings)] = beside([(paper, findings)], model, pipeline.vocabulary, notices.append)
    for note in (notice for notice in notices if notice.level == "note"):
        log.info("%s", note)
    for failure in (*analysis.failures, *analysis.dropped, *(str(each) for each in notices if each.level != "note")):
        warnings.warn(failure, RuntimeWarning, stacklevel=3)
    return findings


@cache
def _shipped_pipeline(chosen: str) -> Pipeline:
    return make_pipeline(load_vocabulary(), chosen)
