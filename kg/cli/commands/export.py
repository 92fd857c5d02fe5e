"""`kg export`."""

from pathlib import Path
from typing import Annotated

import typer

from kg.cli import filters, options, output

commands = typer.Typer()


@commands.command()
@options.without_gc()
def export(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="Ends in .ttl, .nt, .jsonld, .rdf, .graphml, .gexf, .csv or .html.")
    ],
    library: options.LibraryOption = None,
    around: filters.Around = None,
    kind: filters.Kinds = None,
    since: filters.Since = None,
    until: filters.Until = None,
    min_degree: filters.MinDegree = 0,
    hide: filters.Hide = None,
    projection: filters.Projection = "papers",
    min_confidence: options.MinConfidenceOption = 0,
    force: options.ForceOption = False,
) -> None:
    """Write the graph to a file, in the format of its extension.

    Filters and projections apply to .graphml, .gexf, .csv and .html. A .csv becomes a node table and an edge table.

    --kind and --min-degree drop papers that are left with no link, and a period drops those with no date. Edges are
    only what the text names: a paper on an H100 has none to Hopper. Characters that XML forbids become U+FFFD.
    """
    selection = filters.selection(around, kind, since, until, min_degree, hide, projection)
    with options.open_library(library) as opened:
        for path in opened.export(file, min_confidence=min_confidence, selection=selection, force=force):
            output.say(f"Wrote {path}")
