"""A selection applied to a library: the papers and nodes that every projection and the explorer start from."""

from collections import Counter
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass

from kg.errors import NotFoundError
from kg.graph.network.kinds import PAPER
from kg.graph.network.nodes import Node, nodes_by_entity
from kg.graph.network.selection import Selection
from kg.model import Citation, Claim, LibraryPaper, Link, Outline, PaperOutline, Snapshot
from kg.vocabulary import Vocabulary
from kg.vocabulary.library_names import SnapshotNames
from kg.vocabulary.resolver import Resolver


@dataclass(frozen=True)
class Filtered:
    """What passes the filters. It holds no text."""

    outlines: Sequence[PaperOutline]
    nodes: Mapping[str, Node]
    """The node of every entity of the library, by entity id, whether or not it is kept."""
    kept: Set[str]
    """The ids of the nodes that pass the filters."""
    resolver: Resolver
    citations: Sequence[Citation]
    """Those between its papers."""

    def links(self, paper: LibraryPaper) -> list[tuple[Link, Node]]:
        """The paper's links to nodes that are kept."""
        return [(link, node) for link in paper.findings.links if (node := self.nodes[link.entity.id]).id in self.kept]

    def rivals(self, claim: Claim) -> list[Node]:
        return list(dict.fromkeys(self.nodes[entity.id] for entity in claim.rivals))

    def claimant(self, claim: Claim, paper: LibraryPaper) -> Node | None:
        system = paper.claimant(claim)
        return self.nodes[system.id] if system else None

    def subjects(self, paper: PaperOutline) -> list[str]:
        """The ids of the kept nodes that the paper's own work involves: all but what it only mentions."""
        involved = {self.nodes[entity].id for entity, relation in paper.links if relation != "mentionsHardware"}
        return sorted(node for node in involved if node in self.kept)


@dataclass(frozen=True)
class Subgraph(Filtered):
    papers: Sequence[LibraryPaper]


def select(snapshot: Snapshot, vocabulary: Vocabulary, selection: Selection) -> Subgraph:
    filtered = apply_filters(snapshot.outline(), vocabulary, selection)
    ids = {paper.id for paper in filtered.outlines}
    return Subgraph(**vars(filtered), papers=[paper for paper in snapshot.papers if paper.id in ids])


def apply_filters(outline: Outline, vocabulary: Vocabulary, selection: Selection) -> Filtered:
    nodes = nodes_by_entity(outline, vocabulary)
    resolver = Resolver(vocabulary, SnapshotNames(outline))

    def linked(paper: PaperOutline) -> set[str]:
        return {nodes[entity].id for entity, _ in paper.links} | {nodes[rival].id for rival in paper.rivals}

    def covered_by(name: str) -> set[str]:
        if name in nodes and name.startswith("system/"):  # One paper's system, by the id that its node has in a file.
            return {nodes[name].id}
        meaning = resolver.resolve(name)
        found = {nodes[key].id for key, entity in outline.entities.items() if entity.public_id in meaning.ids}
        if not found:
            raise NotFoundError(resolver.explain(meaning))
        return found

    papers = [paper for paper in outline.papers if selection.period.covers(paper.date)]
    if selection.around:
        paper_ids = {name for paper in outline.papers for name in _names(paper) & set(selection.around)}
        # A paper's id may be the name of an entity as well.
        names = [name for name in selection.around if name not in paper_ids or _is_named(name, resolver)]
        centres = {node for name in names for node in covered_by(name)}
        papers = [paper for paper in papers if _names(paper) & paper_ids or linked(paper) & centres]

    hidden = {node for name in selection.hide for node in covered_by(name)}
    named = {entity for paper in papers for entity, _ in paper.links}.union(*(paper.rivals for paper in papers))
    kept = {node.id for node in map(nodes.__getitem__, named) if node.is_any_of(selection.kinds)} - hidden
    if selection.min_degree > 1:
        counts = Counter(node for paper in papers for node in linked(paper))
        kept = {node for node in kept if counts[node] >= selection.min_degree}
    if (selection.kinds or selection.min_degree > 1) and PAPER not in selection.kinds:
        papers = [paper for paper in papers if not linked(paper).isdisjoint(kept)]
    if outline.papers and not papers:
        raise _nothing_passes(outline, selection)
    ids = {paper.id for paper in papers}
    citations = [each for each in outline.citations if each.paper in ids and each.cited in ids]
    return Filtered(papers, nodes, kept, resolver, citations)


def _names(paper: PaperOutline) -> set[str]:
    return {paper.id, *paper.identifiers}


def _is_named(name: str, resolver: Resolver) -> bool:
    return any(meaning.entity_id and resolver.is_named(meaning.entity_id) for meaning in resolver.meanings(name))


def _nothing_passes(outline: Outline, selection: Selection) -> NotFoundError:
    undated = sum(paper.date is None for paper in outline.papers)
    advice = "Use fewer."
    if undated and selection.period.is_bounded:
        advice = f"{undated:,} of {len(outline.papers):,} have no date, which a date filter needs."
    return NotFoundError(f"No paper passes the filters ({'; '.join(selection.describe())}). {advice}")
