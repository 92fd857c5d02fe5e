"""The Python API, over `kg.update` and `kg.answers`. Each method imports what it needs, so that a query starts fast."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kg.answers.overviews import Overviews
from kg.answers.querying import Querying
from kg.update import freshness
from kg.update.reading import Reader
from kg.update.workspace import Progress, Workspace

if TYPE_CHECKING:
    import rdflib

    from kg.graph.network import Selection
    from kg.graph.remote import Target
    from kg.model import Findings, LibraryPaper, Paper, Snapshot
    from kg.store.corrections import Correction
    from kg.store.corrections.in_library import CorrectionLine
    from kg.store.history import Addition
    from kg.store.queries.listing import Listed
    from kg.update.adding import AddSummary, Input
    from kg.update.checking import CheckReport
    from kg.update.extraction import Report
    from kg.update.refreshing import RefreshSummary
    from kg.update.repairing import RepairSummary
    from kg.update.workers.executor import ExecutorFactory
    from kg.vocabulary import Vocabulary


class Library(Overviews, Querying):
    """A folder of papers and their graph, made by the first `add`. It holds nothing open, and threads may share it."""

    def __init__(
        self,
        path: str | os.PathLike[str] | None = None,
        *,
        progress: Progress | None = None,
        executor: ExecutorFactory | None = None,
        read_only: bool = False,
    ) -> None:
        """With `read_only`, nothing in the folder changes. Where it needs an upgrade, a temporary copy answers."""
        self.path = Path(path or os.environ.get("KG_LIBRARY") or "kg-library").expanduser()
        self._workspace = Workspace(self.path, progress, executor, read_only=read_only)
        self._reader = Reader(self._workspace)
        self._command_options = ("--library", str(self.path)) if path else ()

    def __repr__(self) -> str:
        return f"Library({str(self.path)!r})"

    @property
    def vocabulary(self) -> Vocabulary:
        """The shipped vocabulary, with the additions in the library's `vocabulary` folder."""
        return self._workspace.vocabulary

    def add(
        self,
        *inputs: Input | Iterable[Input],
        extractors: str | Sequence[str] | None = None,
        jobs: int | None = None,
        format: str | None = None,
        columns: Mapping[str, str] | None = None,
        match: str | None = None,
        encoding: str | None = None,
        report: Report | None = None,
        continues: AddSummary | None = None,
    ) -> AddSummary:
        """Add files, folders, Papers, or iterables of them. Whatever fails, what was read before is kept.

        Input that is refused goes to `report`. Without one, InputError is raised once the rest is in.
        Pass an earlier summary as `continues` to make several calls count as one add.
        """
        from kg.update import adding, extraction

        options = adding.ReadOptions(format, columns, match, encoding)
        chosen, model = extraction.choice(extractors), extraction.model_to_ask(extractors)
        return adding.add(
            self._workspace, inputs, options, chosen=chosen, model=model, jobs=jobs, report=report, continues=continues
        )

    def remove(self, *ids: str | Iterable[str]) -> list[LibraryPaper]:
        """Remove papers, by any of their ids, and return them."""
        from kg.update import adding

        listed = [each for given in ids for each in ([given] if isinstance(given, str) else given)]
        return adding.remove(self._workspace, listed)

    def fix(self, correction: Correction | str) -> CorrectionLine:
        """Record and apply a correction, given as a line of the corrections file: `reject 2401.00001 H100`."""
        from kg.update import fixing

        return fixing.fix(self._workspace, correction)

    def merge(self, first: str, second: str) -> CorrectionLine:
        """Record that two papers are one, or that the first name means the second."""
        from kg.update import fixing

        return fixing.merge(self._workspace, first, second)

    def undo(self, line: int) -> CorrectionLine:
        """Take the correction on this line out of the file."""
        from kg.update import fixing

        return fixing.undo(self._workspace, line)

    def corrections(self) -> list[CorrectionLine]:
        """The corrections, each with the `fault` that keeps it from applying, if any."""
        from kg.store.corrections.in_library import LibraryCorrections

        with self._reader.database() as database:
            return LibraryCorrections(self._workspace.folder, self.vocabulary).lines(database)

    def refresh(
        self,
        *paths: str | os.PathLike[str],
        extractors: str | Sequence[str] | None = None,
        everything: bool = False,
        jobs: int | None = None,
        report: Report | None = None,
    ) -> RefreshSummary:
        """Read and extract again what a changed reader, extractor or vocabulary affects.

        The files of whole papers are looked for in `paths`, where they were added from, and near the library.
        """
        from kg.update import extraction, refreshing

        chosen = None if extractors is None else extraction.choice(extractors)
        model = extraction.model_to_ask(extractors)
        places = [Path(each).expanduser() for each in paths]
        return refreshing.refresh(
            self._workspace, places, chosen=chosen, model=model, everything=everything, jobs=jobs, report=report
        )

    def refresh_due(self) -> int:
        """How many papers were added before the vocabulary, a reader or an extractor changed."""
        with self._reader.upgraded().workspace.folder.read() as database:
            return freshness.papers_due(self._workspace, database)

    def check(self, *, everything: bool = False) -> CheckReport:
        """Verify the library, and test its graph against the SHACL shapes: a sample, unless `everything`."""
        from kg.update import checking

        return checking.check(self._reader, everything=everything)

    def repair(self) -> RepairSummary:
        """Build again each paper in which `check` finds damage."""
        from kg.update import repairing

        return repairing.repair(self._workspace)

    def papers(self, *words: str) -> list[LibraryPaper]:
        """The papers whose ids, label, authors or abstract hold all the words, in id order."""
        from kg.store import papers
        from kg.store.queries import listing

        with self._reader.database() as database:
            return list(papers.shown(database, [each.id for each in listing.containing(database, words)]))

    def listing(self, *words: str) -> list[Listed]:
        """Only the id, date and label of those papers, which takes far less memory."""
        from kg.store.queries import listing

        with self._reader.database() as database:
            return listing.containing(database, words)

    def paper(self, paper_id: str) -> LibraryPaper:
        """The paper with this id, which may be any of its ids."""
        from kg.store import papers, records

        with self._reader.database() as database:
            return next(papers.shown(database, [records.resolve(database, paper_id)]))

    def history(self) -> list[Addition]:
        """The adds that brought a new paper, with those papers' ids. The last is the latest."""
        from kg.store import history

        with self._reader.database() as database:
            return history.additions(database)

    def snapshot(self, min_confidence: float = 0) -> Snapshot:
        """All papers and entities at one moment."""
        from kg import exporting
        from kg.update import graph

        exporting.check_confidence(min_confidence)
        with self._reader.database() as database:
            return graph.snapshot(self._workspace, database, min_confidence)

    def version(self) -> str:
        """A token that is cheap to get, and differs once the graph has changed."""
        return self._reader.with_index(lambda index: index.name)

    def export(
        self,
        path: str | os.PathLike[str],
        *more: str | os.PathLike[str],
        min_confidence: float = 0,
        selection: Selection | None = None,
        force: bool = False,
    ) -> list[Path]:
        """Write the graph in the format that each name ends in, and return the files written.

        Only `force` replaces a file that holds something and that kg did not write.
        """
        from kg import exporting

        paths = [Path(each).expanduser() for each in (path, *more)]
        return exporting.export(self._workspace, self._reader, paths, min_confidence, selection, force=force)

    def view(
        self,
        out: str | os.PathLike[str] = "exports/view.html",
        *,
        browser: bool = True,
        min_confidence: float = 0,
        selection: Selection | None = None,
        force: bool = False,
    ) -> Path:
        """Write the explorer page, and open it in a browser."""
        from kg import exporting

        exporting.check_page_name(Path(out))
        [page] = self.export(out, min_confidence=min_confidence, selection=selection, force=force)
        if browser:
            exporting.open_in_browser(page)
        return page

    def page(self, *, query_url: str | None = None) -> str:
        """The explorer page as text. With `query_url`, its header links to a query page."""
        from kg.explorer import library_page

        with self._reader.database() as database:
            return library_page(self._workspace, database, query_url=query_url)

    def push(self, url: str, *, graph: str | None = None, min_confidence: float = 0, timeout: float = 600) -> Target:
        """Replace one graph in an outside triple store: kg's own, the one with this IRI, or `default`."""
        from kg import exporting

        return exporting.push(self._workspace, self._reader, url, graph, min_confidence, timeout)

    def to_rdflib(self, *, min_confidence: float = 0) -> rdflib.Graph:
        from kg import exporting

        return exporting.to_rdflib(self._workspace, self._reader, min_confidence)

    def to_networkx(self, *, min_confidence: float = 0, selection: Selection | None = None) -> Any:
        from kg import exporting

        return exporting.to_networkx(self._workspace, self._reader, min_confidence, selection)


def analyze(paper_or_text: Paper | str, *, extractors: str | Sequence[str] | None = None) -> Findings:
    """What the extractors find in one paper, or in a text that is taken as an abstract."""
    from kg.update import extraction

    return extraction.analyze(paper_or_text, extraction.choice(extractors), extraction.model_to_ask(extractors))
