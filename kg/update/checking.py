"""Verifying a library: its file, its papers against their records, its index, and its graph against the shapes."""

import logging
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from pyoxigraph import RdfFormat, parse

from kg.graph.rdf import index, interchange
from kg.graph.rdf.engine import DamagedIndexError
from kg.graph.rdf.namespaces import KG, entity_iri, paper_iri
from kg.store import entities, integrity, papers, search, signatures, unindexed
from kg.store.citations import systems
from kg.store.citations import table as citations
from kg.store.corrections.in_library import CorrectionLine, LibraryCorrections
from kg.store.database import Database
from kg.store.folder import BusyError, Folder
from kg.update import graph
from kg.update.freshness import papers_due
from kg.update.reading import Reader
from kg.update.workspace import Workspace
from kg.vocabulary.roll_ups import all_broader

log = logging.getLogger(__name__)

SHAPES_SAMPLE = 300
"""pySHACL is slow, so a large library is sampled unless all of it is asked for."""

_SHAPES_CHUNK = 100


@dataclass
class CheckReport:
    papers: int = 0
    shaped: int = 0
    """The papers that were tested against the SHACL shapes."""
    problems: list[str] = field(default_factory=list)
    lapsed: list[CorrectionLine] = field(default_factory=list)
    unquoted: list[CorrectionLine] = field(default_factory=list)
    """Corrections from release 0.1.0 that link something which the text does not name."""
    due: int = 0
    failed: int = 0
    """Papers on which an extractor raised."""


def check(reader: Reader, *, everything: bool) -> CheckReport:
    reader = reader.upgraded()
    workspace = reader.workspace
    report = CheckReport()
    with workspace.folder.read() as database:
        report.problems += integrity.file_problems(database)
        if not report.problems:
            report.papers = papers.count(database)
            report.problems += map(str, integrity.paper_problems(database, workspace.stage("Checking")))
    if report.problems:
        return report  # The rest is derived from this.
    _rebuild_search_index_if_wrong(workspace.folder)

    with reader.database() as database:
        ids = papers.ids(database)
        report.papers = len(ids)  # An edited corrections file may have merged or split some just now.
        if not everything and len(ids) > SHAPES_SAMPLE:
            ids = [ids[at * len(ids) // SHAPES_SAMPLE] for at in range(SHAPES_SAMPLE)]
        report.shaped = len(ids)
        report.problems += dict.fromkeys(_violations(workspace, database, ids))
        lines = LibraryCorrections(workspace.folder, workspace.vocabulary).lines(database)
        report.lapsed = [each for each in lines if each.fault]
        report.unquoted = [each for each in lines if each.unquoted]
        report.due = papers_due(workspace, database)
        report.failed = sum(group.papers for group in signatures.groups(database) if group.failed)
    reader.with_index(lambda generation: _compare_index(workspace, generation))
    return report


def _rebuild_search_index_if_wrong(folder: Folder) -> None:
    if folder.writable:
        with suppress(BusyError), folder.write(wait=False) as database:
            if not search.is_sound(database):
                log.warning("The search index did not match the papers, and is rebuilt.")
                search.rebuild(database)


def _violations(workspace: Workspace, database: Database, ids: list[str]) -> Iterator[str]:
    vocabulary = workspace.vocabulary
    for start in range(0, len(ids), _SHAPES_CHUNK):
        workspace.progress("Testing shapes", start, len(ids))
        chunk = ids[start : start + _SHAPES_CHUNK]
        named = {each for key in chunk for each in entities.named_by(database, key)}
        named |= {each for key in chunk for each in systems.meant_by(database, key).values()}
        named |= all_broader(named, vocabulary)
        context = [(paper_iri(each.cited), f"{KG}Paper") for key in chunk for each in citations.made_by(database, key)]
        for entity in (each.entity for each in entities.describe(database, named)):
            context += [(paper_iri(entity.introduced_in), f"{KG}Paper")] if entity.introduced_in else []
            context += [(entity_iri(entity.same_as), f"{KG}Entity")] if entity.same_as else []
        part = interchange.to_rdflib(graph.triples(database, vocabulary, paper_ids=chunk, entity_ids=named))
        yield from sorted(interchange.violations(part, context))


def _compare_index(workspace: Workspace, generation: Path) -> None:
    """Read the whole index. If it differs from the database, the reader rebuilds it and calls this again."""
    with workspace.folder.read() as database:
        current = (generation.name, workspace.vocabulary.fingerprint)
        if (database.setting("index"), database.setting("index vocabulary")) != current or unindexed.exist(database):
            return  # It is known to be behind: an add is under way, or a refresh is due.
        pieces = graph.triples(database, workspace.vocabulary, workspace.stage("Checking the index"))
        expected = sum(hash(quad) for piece in pieces for quad in parse(piece, RdfFormat.N_TRIPLES, lenient=True))
    try:
        if sum(map(hash, index.open_to_read(generation))) == expected:
            return
    except (OSError, RuntimeError) as error:
        raise DamagedIndexError(f"The query index cannot be read: {error}") from None
    raise DamagedIndexError("The query index does not match the library.")
