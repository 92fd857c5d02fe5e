"""`kg query`."""

import os
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from kg.cli import options, output
from kg.errors import UsageError
from kg.files import decode

if TYPE_CHECKING:
    from kg.graph.rdf.results import Table
    from kg.graph.rdf.saved import Query

commands = typer.Typer()

Format = Literal["table", "csv", "tsv", "json", "xml", "md"]
_SCREENFUL = 40


@commands.command()
def query(
    given: Annotated[
        str | None,
        typer.Argument(metavar="SPARQL|FILE|NAME", help="A query, its file, a saved query, or - for standard input."),
    ] = None,
    pairs: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME=VALUE]...", help="The same as --param.", show_default=False)
    ] = None,
    listing: Annotated[bool, typer.Option("--list", help="List the saved queries and their parameters.")] = False,
    parameters: Annotated[
        list[str] | None, typer.Option("--param", "-p", metavar="NAME=VALUE", help="Set a parameter. May be repeated.")
    ] = None,
    show: Annotated[bool, typer.Option("--show", help="Print the SPARQL instead of running it.")] = False,
    library: options.LibraryOption = None,
    graph: Annotated[Path | None, typer.Option("--graph", metavar="FILE", help="Ask an RDF file instead.")] = None,
    endpoint: Annotated[
        str | None, typer.Option("--endpoint", metavar="URL", help="Ask an outside SPARQL endpoint instead.")
    ] = None,
    format: Annotated[Format, typer.Option("--format", help="csv and tsv are escaped for spreadsheets.")] = "table",
    limit: Annotated[
        int | None,
        typer.Option(
            "--limit", min=0, metavar="N", help="Rows of a table; 0 for all. A saved query on a terminal: 40."
        ),
    ] = None,
    timeout: Annotated[float, typer.Option("--timeout", metavar="S", help="Stop after this many seconds.")] = 60,
    memory: Annotated[int, typer.Option("--memory", metavar="MB", help="Stop at this much memory.")] = 2048,
) -> None:
    """Ask the graph in SPARQL, or run a saved query.

    Common prefixes are predeclared. CONSTRUCT and DESCRIBE give Turtle, or JSON-LD and RDF/XML for json and xml.

    SERVICE is refused. A relative IRI starts from https://w3id.org/gpu-paper-kg/, or from the --graph file. json and
    xml hold text exactly. A mistyped term, value or variable gets a suggestion.

    --endpoint asks the graphs that its URL or the query names. Else it asks the first of these that holds papers: the
    graph that `kg push` writes, the store's default graph, and its only named graph. An answer that Virtuoso cuts short
    is an error.
    """
    from kg.library import Library

    if listing:
        _show_saved(Library(library).saved_queries(given or ""), format)
        return
    if given is None:
        raise UsageError("Give a query, its file, or the name of a saved one. `kg query --list` shows those.")
    if limit and format not in ("table", "md"):
        raise UsageError(f"--limit shortens a table. For {format}, add a LIMIT to the query, which --show prints.")
    values = _values([*(pairs or ()), *(parameters or ())])
    if show:
        output.say(Library(library).query_text(given, values).rstrip().replace("\r\n", "\n"))
        return
    here = graph is None and endpoint is None
    with options.open_library(library) if here else nullcontext(Library(library)) as opened:
        result = opened.run_query(
            given, values, graph=graph, endpoint=endpoint, format=format, timeout=timeout, memory_mb=memory
        )
    if limit is None and result.is_saved and format == "table" and sys.stdout.isatty():
        limit = _SCREENFUL
    _show_content(result.content, format, limit)
    for note in result.notes:
        output.note_wrapped(note)


def _values(parameters: list[str]) -> dict[str, str]:
    values = {}
    for pair in parameters:
        name, equals, value = decode(os.fsencode(pair)).partition("=")
        name = name.strip().replace("-", "_")
        if not (name and equals):
            raise UsageError(f"A parameter is NAME=VALUE, such as on=hopper, not {pair!r}. Put quotes around a query.")
        if name in values:
            raise UsageError(f"The parameter {name} is given twice. Give it once.")
        values[name] = value
    return values


def _show_saved(queries: dict[str, "Query"], format: str) -> None:
    import shlex

    if format == "xml":
        raise UsageError("--list comes as table, csv, tsv, json or md.")
    rows = []
    for name, query in queries.items():
        settings = [f"{each.name}={shlex.quote(each.default or '')}" for each in query.parameters.values()]
        rows.append((name, query.title, settings))
    if format != "table":
        output.show_table(["name", "answers", "parameters"], rows, format)
        return
    output.show_definitions({name: f"{title} [{' '.join(given)}]" if given else title for name, title, given in rows})
    output.note("\nRun one with `kg query NAME [--param NAME=VALUE]`. --show prints its SPARQL.")


def _show_content(content: "Table | bool | bytes", format: str, limit: int | None) -> None:
    from kg.graph.rdf.namespaces import compact

    if isinstance(content, bytes):
        output.write(content if content.endswith(b"\n") else content + b"\n")
        return
    if isinstance(content, bool):
        output.say(str(content).lower())
        return
    rows = [list(row.values()) for row in content.rows[: limit or None]]
    if format in ("table", "md"):
        rows = [[compact(cell) if isinstance(cell, str) else cell for cell in row] for row in rows]
    output.show_table(content.columns, rows, format)
    if not rows:
        output.note("No rows.")
    elif more := len(content.rows) - len(rows):
        output.note(f"… and {more:,} more (--limit 0 shows all)")
