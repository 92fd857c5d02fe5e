"""Reading and extracting again what changed readers, extractors or a changed vocabulary affect."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from kg.errors import UsageError
from kg.extract.llm.settings import Settings
from kg.model import Notice
from kg.store import documents, papers, records, signatures, vocabularies
from kg.update import model_findings
from kg.update.affected import VocabularyChange
from kg.update.building import BuiltPaper, PaperBuilder, Reextraction
from kg.update.extraction import BATCH, Report
from kg.update.rereading import Rereading
from kg.update.workspace import Workspace
from kg.update.writing import writing


@dataclass
class RefreshSummary:
    total: int = 0
    extracted: int = 0
    changed: int = 0
    """Papers whose findings came out differently."""
    notices: list[Notice] = field(default_factory=list)
    files_read: int = 0
    files_missing: list[str] = field(default_factory=list)
    """The names of the files that were due to be read again and were not found. Their papers keep their text."""
    files_different: list[str] = field(default_factory=list)
    """Likewise, where each file of that name is unreadable or is not the one that was added."""

    def count(self, paper: BuiltPaper) -> None:
        self.extracted += paper.extracted
        found = paper.extraction and paper.extraction.findings
        self.changed += paper.extracted and any(old.extraction.findings != found for old in paper.before)


def refresh(
    workspace: Workspace,
    paths: Sequence[Path],
    *,
    chosen: str | None,
    model: Settings | None,
    everything: bool,
    jobs: int | None,
    report: Report | None,
) -> RefreshSummary:
    """Each paper keeps the extractors that it was added with and a model's findings, unless others are `chosen`."""
    for path in paths:
        if not path.exists():
            raise UsageError(f"{path}: no such file or folder. Name where the library's PDFs are, or nothing.")
    summary = RefreshSummary()

    def note(notice: Notice) -> None:
        summary.notices.append(notice)
        if report:
            report(notice)

    with writing(workspace, note, jobs=jobs) as builder:
        database = builder.database
        if everything:  # Saved first, so that a run that is cut short can be finished.
            signatures.mark_all_outdated(database)
            documents.mark_all_outdated(database)
        rereading = Rereading()
        for paper in rereading.run(workspace, builder, paths, chosen):
            summary.count(paper)
        summary.files_read = rereading.read
        summary.files_missing = rereading.missing(name_is_taken=False)
        summary.files_different = rereading.missing(name_is_taken=True)
        due = _due(builder, chosen, workspace.stage("Finding what is affected"))
        total = summary.extracted + len(due)
        for start in range(0, len(due), BATCH):
            with database.transaction():
                keys = [key for paper_id in due[start : start + BATCH] for key in records.keys_of(database, paper_id)]
                reextraction = Reextraction(
                    chosen, lambda done: workspace.progress("Extracting", summary.extracted + done, total)
                )
                for paper in builder.build(keys, reextraction):
                    summary.count(paper)
        if chosen is not None and not model:
            model_findings.take_out(builder, note)
        builder.apply_corrections(builder.corrections)  # A name in a correction may mean another thing now.
        vocabularies.forget_unused(database)
        summary.total = papers.count(database)
    if model:
        model_findings.ask(workspace, model, None, note, retry=everything)
    return summary


def _due(builder: PaperBuilder, chosen: str | None, progress: Callable[[int, int], None]) -> list[str]:
    """The papers to extract. Those that a change of vocabulary cannot affect are marked as up to date on the way."""
    database = builder.database
    due = []
    for group in signatures.groups(database):
        wanted = group.extractors if chosen is None else chosen
        try:
            today = builder.extractors.signature(wanted)
        except UsageError as error:
            advice = "" if chosen else f" Papers were added with --extractors {group.extractors}; refresh with others."
            raise UsageError(f"{error}{advice}") from error
        if (group.extractors, group.signature) == (wanted, today) and not group.failed:
            continue
        ids = signatures.papers_in(database, group)
        if not group.failed and (change := _vocabulary_change(builder, group.signature, today)):
            spared = change.unaffected(database, ids, progress)
            with database.transaction():
                signatures.mark_current(database, spared, wanted, today)
            ids = [paper_id for paper_id in ids if paper_id not in spared]
        due += ids
    return due


def _vocabulary_change(builder: PaperBuilder, signature: str, today: str) -> VocabularyChange | None:
    """The change, if the vocabulary is all that differs between two signatures."""
    new = builder.extractors.vocabulary
    for fingerprint in vocabularies.fingerprints(builder.database):
        if fingerprint in signature and signature.replace(fingerprint, new.fingerprint) == today:
            old = vocabularies.recall(builder.database, fingerprint)
            return VocabularyChange(old, new) if old else None
    return None
