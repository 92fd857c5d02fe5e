"""Comparisons for which no figure was found: "It keeps up with cuDNN"."""

from collections import defaultdict
from collections.abc import Sequence

from kg.answers import rivals, rows
from kg.answers.open_library import OpenLibrary
from kg.answers.rows import ComparisonRow
from kg.store.queries import claims, papers, uses


def without_figure(library: OpenLibrary, vs: Sequence[rivals.Versus], among: set[str] | None) -> dict[str, set[str]]:
    """Each paper's baselines that no figure is tied to. A figure against one of a family speaks for the family."""
    baselines = defaultdict(set)
    if not vs:
        for paper, baseline in claims.baselines_without_figure(library.database, among):
            baselines[paper].add(baseline)
    for each in vs:
        with_figure = {paper for paper, _ in each.claims}
        for use in uses.of(library.database, each.meaning.ids, ["comparesWith"]):
            if use.paper not in with_figure and (among is None or use.paper in among):
                baselines[use.paper].add(use.entity)
    return baselines


def comparison_rows(
    library: OpenLibrary, baselines: dict[str, set[str]], limit: int | None, *, newest_first: bool
) -> list[ComparisonRow]:
    listed: list[ComparisonRow] = []
    for paper in library.papers(papers.by_date(library.database, baselines, limit, newest_first=newest_first)):
        compared = [link for link in paper.findings.links if link.relation == "comparesWith"]
        best = [
            rows.best_evidence(link for link in compared if link.entity.id == baseline)
            for baseline in sorted(baselines[paper.id])
        ]
        in_order = sorted((link for link in best if link), key=rows.text_order)
        listed += (rows.comparison_row(library, paper, link) for link in in_order)
    return listed[:limit]
