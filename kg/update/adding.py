"""Putting papers in and taking them out."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from kg.errors import InputError, NotFoundError, UsageError
from kg.files import recovered
from kg.model import LibraryPaper, Notice, Paper
from kg.sources import read
from kg.store import documents, history, papers, records, replies
from kg.store.identity.arrival import arrive
from kg.store.identity.record import Record
from kg.update.building import PaperBuilder, Reextraction
from kg.update.extraction import Extractors, Report, batches
from kg.update.readers_version import readers_version
from kg.update.workspace import Workspace
from kg.update.writing import writing

if TYPE_CHECKING:
    from kg.extract.llm.settings import Settings

Input = str | os.PathLike[str] | Paper


@dataclass
class AddSummary:
    """What an add did. Each record read is one of `new`, `joined`, `changed` and `known`."""

    number: int = 0
    """Of the add, in the library's history."""
    new: int = 0
    joined: int = 0
    """Records that turned out to be a paper that an earlier record describes."""
    changed: int = 0
    known: int = 0
    no_abstract: int = 0
    extracted: int = 0
    """Papers that went through the extractors."""
    total: int = 0
    """Papers in the library afterwards."""
    notices: list[Notice] = field(default_factory=list)

    @property
    def read(self) -> int:
        return self.new + self.joined + self.changed + self.known

    @property
    def refused(self) -> list[Notice]:
        return [notice for notice in self.notices if notice.level == "refused"]


@dataclass(frozen=True)
class ReadOptions:
    format: str | None = None
    columns: Mapping[str, str] | None = None
    match: str | None = None
    encoding: str | None = None


def read_all(
    inputs: Iterable[Input | Iterable[Input]],
    options: ReadOptions,
    report: Report,
    with_bodies: set[Path] | None = None,
) -> Iterator[Paper]:
    """The paths that give a whole paper are put in `with_bodies`."""
    for each in inputs:
        if isinstance(each, Paper):
            yield each
        elif isinstance(each, str | os.PathLike):
            for paper in read(os.fspath(each), **vars(options), report=report):
                if paper.blocks and with_bodies is not None:
                    with_bodies.add(Path(each))
                yield paper
        elif isinstance(each, Iterable) and not isinstance(each, bytes | Mapping):
            yield from read_all(each, options, report, with_bodies)
        else:
            raise UsageError(f"Cannot add a {type(each).__name__}. Give a path or a kg.Paper.")


def add(
    workspace: Workspace,
    inputs: Sequence[Input | Iterable[Input]],
    options: ReadOptions,
    *,
    chosen: str,
    model: "Settings | None",
    jobs: int | None,
    report: Report | None,
    continues: AddSummary | None,
) -> AddSummary:
    summary = continues or AddSummary()

    def note(notice: Notice) -> None:
        summary.notices.append(notice)
        if report:
            report(notice)

    def show_progress(of_this_batch: int) -> None:
        workspace.progress("Extracting", summary.read + of_this_batch, None)

    with Extractors(workspace.vocabulary, note) as probe:
        probe.signature(chosen)  # An unknown extractor is refused before a library is made.
    failure: Exception | None = None
    with writing(workspace, note, jobs=jobs, create=True) as builder:
        database = builder.database
        summary.number = summary.number or history.begin(database, _paths(inputs))
        intake = _Intake(builder, Reextraction(chosen, show_progress), summary, note)
        with_bodies: set[Path] = set()
        source = batches(read_all(inputs, options, note, with_bodies))
        while True:
            try:
                batch = next(source)
            except StopIteration:
                history.finish(database, summary.number)
                break
            except Exception as error:  # What arrived before is indexed first.
                failure = error
                break
            with database.transaction():
                intake.take(batch)
                documents.remember_paths(database, workspace.folder.path, sorted(with_bodies))
            with_bodies.clear()
            show_progress(0)
        summary.total = papers.count(database)
    if failure:
        raise failure
    if model and intake.paper_ids:  # Only now, so that whatever becomes of it, the papers are in.
        from kg.update import model_findings

        model_findings.ask(workspace, model, intake.paper_ids, note)
    if summary.refused and not report:
        raise InputError("\n".join([*map(str, summary.refused), f"The other {summary.read} records were kept."]))
    return summary


def _paths(inputs: Sequence[Input | Iterable[Input]]) -> list[str]:
    listed = [each for given in inputs for each in (given if isinstance(given, list | tuple) else [given])]
    return [recovered(os.fspath(each)) for each in listed if isinstance(each, str | os.PathLike)]


class _Intake:
    """Takes an add's papers into the library, batch by batch, and counts what they turn out to be."""

    def __init__(self, builder: PaperBuilder, reextraction: Reextraction, summary: AddSummary, report: Report) -> None:
        self._builder, self._reextraction, self._summary, self._report = builder, reextraction, summary, report
        self._seen: set[str] = set()
        self.paper_ids: set[str] = set()

    def take(self, batch: list[Paper]) -> None:
        database, summary = self._builder.database, self._summary
        admitted = [record for record in map(Record.admit, batch) if self._has_text(record.paper)]
        load = cache(lambda key: records.get(database, key).record)
        keys, updates, former_neighbours = set(), set(), set()
        fresh = 0
        for record in admitted:
            arrival = arrive(record, [load(key) for key in records.keys_at(database, record.place)], self._seen)
            key = arrival.record.key
            if arrival.replaces:
                former_neighbours |= records.neighbours(database, [arrival.replaces.key])
            if not arrival.is_known:
                replaces = arrival.replaces.key if arrival.replaces else None
                records.put(database, arrival.record, added_in=summary.number, replaces=replaces)
            if record.file and record.paper.blocks and record.paper.blocks == arrival.record.paper.blocks:
                documents.mark(database, key, record.file, readers_version())
            if arrival.is_update:
                updates.add(key)
            fresh += not (arrival.is_known or arrival.is_update)
            keys.add(key)
            self._seen.add(key)

        built = self._builder.build(keys, self._reextraction)
        if left_behind := former_neighbours.difference(*(paper.keys for paper in built)):
            self._builder.build(left_behind)  # They may no longer share an id with an edited record.
        self.paper_ids.update(paper.group.id for paper in built if not keys.isdisjoint(paper.keys))
        new = sum(not paper.before for paper in built)
        changed = sum(paper.has_changed and not updates.isdisjoint(paper.keys) for paper in built)
        summary.new += new
        summary.joined += fresh - new
        summary.changed += changed
        summary.known += len(admitted) - fresh - changed
        summary.no_abstract += sum(not record.abstract for record in admitted)
        summary.extracted += sum(paper.extracted for paper in built)

    def _has_text(self, paper: Paper) -> bool:
        if paper.title or paper.abstract or paper.body:
            return True
        message = f"a record{f' ({paper.id})' if paper.id else ''} has no title, abstract or body, and was left out."
        self._report(Notice(level="refused", source=paper.source or "input", message=message))
        return False


def remove(workspace: Workspace, ids: Sequence[str]) -> list[LibraryPaper]:
    """Remove the papers with these ids: all of them or, if one is unknown, none."""
    with writing(workspace) as builder, builder.database.transaction():
        database = builder.database
        try:
            paper_ids = list(dict.fromkeys(records.resolve(database, each) for each in ids))
        except NotFoundError as error:
            raise NotFoundError(f"{error} Nothing was removed.") from None
        removed = list(papers.shown(database, paper_ids))
        keys = [key for paper_id in paper_ids for key in records.keys_of(database, paper_id)]
        neighbours = records.neighbours(database, keys).difference(keys)
        for key in keys:
            records.delete(database, key)
        for paper_id in paper_ids:
            papers.delete(database, paper_id)
            replies.attach(database, paper_id, ())
        builder.build(neighbours)
    return removed
