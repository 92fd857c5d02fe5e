"""A selection applied to a library: the papers and nodes that every projection and the explorer start from."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass

from kg.errors import NotFoundError
from kg.graph.network.kinds import PAPER
from kg.graph.network.nodes import Node, nodes_by_entity
from kg.graph.network.selection import Selection
from kg.model import Citation, Claim, LibraryPaper, Link, Outline, PaperOutline, Snapshot, UsedBy
from kg.vocabulary import Vocabulary
from kg.vocabulary.library_names import SnapshotNames
from kg.vocabulary.resolver import Resolver

ONLY_MENTIONS = "mentionsHardware"


@dataclass(frozen=True)
class Filtered:
    """What passes the filters. It holds no text."""

    outlines: Sequence[PaperOutline]
    nodes: Mapping[str, Node]
    """The node of every entity of the library, by entity id, whether or not it is kept."""
    kept: Set[str]
    """The ids of the nodes that pass the filters."""
    uses: Mapping[str, Sequence[UsedBy]]
    """Those by its papers, for each node's id."""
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

    def subjects(self, paper: LibraryPaper) -> list[str]:
        """The ids of the kept nodes that the paper's own work involves: all but what it only mentions."""
        return sorted({node.id for link, node in self.links(paper) if link.relation != ONLY_MENTIONS})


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
    uses: dict[str, list[UsedBy]] = defaultdict(list)
    for use in outline.uses:
        uses[nodes[use.entity].id].append(use)

    def papers_of(node_ids: Iterable[str]) -> set[str]:
        return {paper for node in node_ids for use in uses.get(node, ()) for paper in use.papers}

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
        around = papers_of(node for name in names for node in covered_by(name))
        papers = [paper for paper in papers if _names(paper) & paper_ids or paper.id in around]
    if len(papers) < len(outline.papers):
        uses = _only_by(papers, uses)

    hidden = {node for name in selection.hide for node in covered_by(name)}
    kept = {node for node in uses if node not in hidden and nodes[node].is_any_of(selection.kinds)}
    if selection.min_degree > 1:
        kept = {node for node in kept if len(papers_of([node])) >= selection.min_degree}
    if (selection.kinds or selection.min_degree > 1) and PAPER not in selection.kinds:
        linking = papers_of(kept)
        papers = [paper for paper in papers if paper.id in linking]
        uses = _only_by(papers, uses)
    if outline.papers and not papers:
        raise _nothing_passes(outline, selection)
    ids = {paper.id for paper in papers}
    citations = [each for each in outline.citations if each.paper in ids and each.cited in ids]
    return Filtered(papers, nodes, kept, uses, resolver, citations)


def _only_by(papers: Iterable[PaperOutline], uses: Mapping[str, Sequence[UsedBy]]) -> dict[str, list[UsedBy]]:
    ids = {paper.id for paper in papers}
    left = defaultdict(list)
    for node, every_use in uses.items():
        for use in every_use:
            if among := [paper for paper in use.papers if paper in ids]:
                left[node].append(use._replace(papers=among))
    return left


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
