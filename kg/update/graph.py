"""The stored papers and entities as a whole: as triples, as a network, or as a snapshot."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence

from kg.graph.network import Network, PaperRows, Selection, project
from kg.graph.rdf.triples import citation_triples, entity_triples, paper_triples
from kg.model import Entity, LibraryEntity, LibraryPaper, Outline, Snapshot, UsedBy, kind_of
from kg.store import entities, outlines, papers
from kg.store.citations import systems
from kg.store.citations import table as citations
from kg.store.corrections.in_library import LibraryCorrections
from kg.store.database import Database
from kg.update.workspace import Workspace
from kg.vocabulary import Vocabulary
from kg.vocabulary.roll_ups import all_broader


def snapshot(
    workspace: Workspace,
    database: Database,
    min_confidence: float = 0,
    progress: Callable[[int, int], None] = lambda done, total: None,
    *,
    ids: Collection[str] | None = None,
) -> Snapshot:
    """With `ids`, only those papers, and the entities that they can mean."""
    total, shared = papers.count(database) if ids is None else len(ids), _SharedParts()
    wanted = None
    if ids is not None:
        named = {entity for paper in ids for entity in entities.named_by(database, paper)}
        wanted = sorted(named | entities.systems_known_as(database, (key for key in named if kind_of(key) == "name")))
    described = {each.entity.id: each.entity for each in entities.describe(database, wanted, min_confidence)}
    shown = []
    for paper in papers.shown(database, ids, min_confidence):
        shown.append(shared.slimmed(_with_cited_systems(database, paper, described, min_confidence)))
        progress(len(shown), total)
    merged = LibraryCorrections(workspace.folder, workspace.vocabulary).corrector.names.replacements
    return Snapshot(shown, described, merged, citations.every(database))


def _with_cited_systems(
    database: Database, paper: LibraryPaper, described: Mapping[str, LibraryEntity], min_confidence: float
) -> LibraryPaper:
    cited = _cited_systems(database, paper.id, described, min_confidence) if paper.paper.references else {}
    return paper.model_copy(update={"findings": entities.with_cited_systems(paper.findings, cited)}) if cited else paper


def _cited_systems(
    database: Database, paper_id: str, described: Mapping[str, LibraryEntity], min_confidence: float
) -> dict[str, Entity]:
    """Where a name does not stand for one system throughout the library, the paper links to the one that it cites."""
    return {
        name: Entity(id=system, name=described[system].name, family=described[system].family)
        for name, system in systems.meant_by(database, paper_id, min_confidence).items()
        if kind_of(name) == "name" and described[system].same_as != name
    }


class _SharedParts:
    """Almost half of a paper's memory is equal entities, and the sets in which pydantic notes a model's given fields.

    The models are frozen, so they can share one of each.
    """

    def __init__(self) -> None:
        self._entities: dict[Entity, Entity] = {}
        self._given: dict[frozenset[str], set[str]] = {}

    def slimmed(self, paper: LibraryPaper) -> LibraryPaper:
        found = (*paper.findings.links, *paper.findings.results)
        for link in paper.findings.links:
            object.__setattr__(link, "entity", self._entities.setdefault(link.entity, link.entity))
        for model in (paper, paper.paper, *found, *(finding.span for finding in found)):
            given = model.model_fields_set
            object.__setattr__(model, "__pydantic_fields_set__", self._given.setdefault(frozenset(given), given))
        return paper


def outline(workspace: Workspace, database: Database, min_confidence: float) -> Outline:
    described = {each.entity.id: each.entity for each in entities.describe(database, min_confidence=min_confidence)}
    meant: dict[str, dict[str, str]] = defaultdict(dict)
    for paper in systems.citing_papers(database):
        for name, system in _cited_systems(database, paper, described, min_confidence).items():
            meant[name][paper] = system.id
    uses = []
    for use in outlines.uses(database, min_confidence):
        if cited := meant.get(use.entity):
            uses += [UsedBy(cited.get(paper, use.entity), use.relation, [paper]) for paper in use.papers]
        else:
            uses.append(use)
    merged = LibraryCorrections(workspace.folder, workspace.vocabulary).corrector.names.replacements
    return Outline(outlines.papers(database), uses, described, merged, citations.every(database))


def network(workspace: Workspace, database: Database, min_confidence: float, selection: Selection | None) -> Network:
    """Only the selected papers are read, one at a time."""
    whole = outline(workspace, database, min_confidence)

    def read(ids: Sequence[str]) -> Iterator[LibraryPaper]:
        for done, paper in enumerate(papers.shown(database, ids, min_confidence), 1):
            yield _with_cited_systems(database, paper, whole.entities, min_confidence)
            workspace.progress("Reading", done, len(ids))

    def read_rows(ids: Sequence[str]) -> Iterator[PaperRows]:
        if min_confidence:
            yield from map(PaperRows.of, read(ids))
            return
        for done, (paper_id, rows) in enumerate(outlines.abstracts(database, ids, PaperRows.of_abstract), 1):
            if rows:
                yield rows
            else:
                [paper] = papers.shown(database, [paper_id])
                yield PaperRows.of(_with_cited_systems(database, paper, whole.entities, min_confidence))
            workspace.progress("Reading", done, len(ids))

    return project(whole, read, read_rows, workspace.vocabulary, selection)


def triples(
    database: Database,
    vocabulary: Vocabulary,
    progress: Callable[[int, int], None] = lambda done, total: None,
    *,
    paper_ids: Collection[str] | None = None,
    entity_ids: Collection[str] | None = None,
    min_confidence: float = 0,
) -> Iterator[str]:
    """The graph as pieces of N-Triples, in a fixed order: all of it, or what the given papers and entities own."""
    total = papers.count(database) if paper_ids is None else len(paper_ids)
    for done, paper in enumerate(papers.shown(database, paper_ids, min_confidence), 1):
        meant = systems.meant_by(database, paper.id, min_confidence) if paper.paper.references else {}
        yield paper_triples(paper, vocabulary, meant)
        if paper.paper.references:
            yield from map(citation_triples, citations.made_by(database, paper.id))
        progress(done, total)
    for each in entities.describe(database, entity_ids, min_confidence):
        yield entity_triples(each.entity, each.roles, vocabulary)

    # A term that no paper names is in the graph for as long as a named one points to it.
    named = entities.named_among(database, vocabulary.terms, min_confidence)
    for term_id in sorted(all_broader(named, vocabulary).difference(named)):
        if entity_ids is None or term_id in entity_ids:
            yield entity_triples(LibraryEntity(**dict(vocabulary.terms[term_id].entity)), (), vocabulary)
