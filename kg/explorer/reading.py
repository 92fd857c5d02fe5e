"""The part of a library that a page shows. Only those papers are unpacked."""

from collections.abc import Mapping
from dataclasses import replace

from kg.graph.network.selection import Selection
from kg.graph.network.subgraph import Subgraph, apply_filters, select
from kg.store.database import Database
from kg.store.queries import papers
from kg.update import graph
from kg.update.workspace import Workspace

MAX_PAPERS = 10_000
"""A larger selection shows only its newest papers, and says so."""


def newest_selected(
    workspace: Workspace, database: Database, selection: Selection, min_confidence: float
) -> tuple[Subgraph, int]:
    """The newest papers that pass the filters, and how many pass in all."""
    filtered = None
    if selection.describe():
        outline = graph.outline(workspace, database, min_confidence)
        filtered = apply_filters(outline, workspace.vocabulary, selection)
    dates = {paper.id: paper.date for paper in filtered.outlines} if filtered else papers.dates(database)
    ids = sorted(_newest(dates)) if filtered or len(dates) > MAX_PAPERS else None
    snapshot = graph.snapshot(workspace, database, min_confidence, workspace.stage("Reading"), ids=ids)
    if not filtered:
        return select(snapshot, workspace.vocabulary, selection), len(dates)
    subgraph = Subgraph(**vars(filtered), papers=snapshot.papers)
    if len(dates) > MAX_PAPERS:
        subgraph = replace(subgraph, kept={node.id for paper in snapshot.papers for _, node in subgraph.links(paper)})
    return subgraph, len(dates)


def _newest(dates: Mapping[str, str | None]) -> list[str]:
    return sorted(dates, key=lambda paper: (dates[paper] or "", paper), reverse=True)[:MAX_PAPERS]
