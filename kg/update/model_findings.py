"""Putting a language model's findings into a library or beside a paper, and taking them out.

A paper keeps the replies that it was given, and `PaperBuilder` makes findings of them each time that it is built.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing

from kg.extract.llm import NAME
from kg.extract.llm.grounding import with_replies
from kg.extract.llm.rows import read_rows
from kg.extract.llm.settings import Settings
from kg.model import Findings, Notice, Paper, Reply
from kg.store import papers, records, replies
from kg.store.database import Database
from kg.update.asking import Asking
from kg.update.building import PaperBuilder
from kg.update.extraction import Report
from kg.update.workspace import Progress, Workspace
from kg.update.writing import writing
from kg.vocabulary import Vocabulary
from kg.wording import counted


def ask(
    workspace: Workspace, settings: Settings, paper_ids: Iterable[str] | None, report: Report, *, retry: bool = False
) -> None:
    """About these papers, or all. Each is saved once it has its replies, so a run that is stopped loses none."""
    with writing(workspace, report) as builder:
        database = builder.database
        existing = papers.ids(database)
        ids = existing if paper_ids is None else sorted(set(paper_ids).intersection(existing))
        asking = Asking(settings, database, workspace.progress, retry=retry)
        builder.tally = asking.tally
        replaced = 0
        texts = (papers.without_findings(database, each) for each in ids)
        with closing(asking.run(texts, workspace.vocabulary)) as run:
            for paper_id, answers in zip(ids, run, strict=True):
                if received := [reply for reply in answers if reply]:
                    before = replies.of_papers(database, [paper_id])
                    kept = received if _is_complete(answers) else list(dict.fromkeys([*received, *before]))
                    replaced += bool({reply.model for reply in before} - {reply.model for reply in kept})
                    _rebuild(builder, paper_id, kept)
        asking.report(report)
        if replaced:
            message = f"These findings replace another model's in {counted(replaced, 'paper')}. Its replies are kept."
            report(Notice(level="note", source=NAME, message=message))


def _is_complete(answers: Sequence[Reply | None]) -> bool:
    """Until then, a paper also keeps its earlier replies."""
    return all(reply and not reply.cut_at and read_rows(reply.content) is not None for reply in answers)


def _rebuild(builder: PaperBuilder, paper_id: str, kept: Sequence[Reply]) -> None:
    with builder.database.transaction():
        replies.attach(builder.database, paper_id, kept)
        builder.build(records.keys_of(builder.database, paper_id))


def take_out(builder: PaperBuilder, report: Report) -> None:
    if ids := replies.papers_with_replies(builder.database):
        for paper_id in ids:
            _rebuild(builder, paper_id, ())
        message = (
            f"The model's findings are taken out of {counted(len(ids), 'paper')}, as --extractors does not name llm."
            " Its replies are kept, so `kg refresh --extractors llm` need not pay for them again."
        )
        report(Notice(level="note", source=NAME, message=message))


def beside(
    found: Iterable[tuple[Paper, Findings]],
    settings: Settings,
    vocabulary: Vocabulary,
    report: Report,
    cache: Database | None = None,
    progress: Progress | None = None,
) -> Iterator[tuple[Paper, Findings]]:
    """For papers that are in no library. All are read first, so that the requests can be counted."""
    asking = Asking(settings, cache, progress)
    listed = list(found)
    with closing(asking.run((paper for paper, _ in listed), vocabulary)) as run:
        for (paper, findings), answers in zip(listed, run, strict=True):
            yield paper, with_replies(paper, findings, list(filter(None, answers)), vocabulary, asking.tally)
    asking.report(report)
