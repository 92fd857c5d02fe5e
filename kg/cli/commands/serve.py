"""Serving a library: `kg serve` to browsers and SPARQL clients, and `kg mcp` to an assistant."""

import sys
from contextlib import suppress
from typing import Annotated

import typer

from kg.cli import options, output
from kg.errors import KgError

commands = typer.Typer()

Timeout = Annotated[float, typer.Option("--timeout", metavar="S", help="Stop a query after this long.")]
Memory = Annotated[int, typer.Option("--memory", metavar="MB", help="Stop a query at this much memory.")]


@commands.command()
def serve(
    library: options.LibraryOption = None,
    port: Annotated[int, typer.Option("--port", min=0, max=65535, metavar="N", help="0 takes any free port.")] = 8000,
    host: Annotated[str, typer.Option("--host", metavar="ADDRESS", help="Where to listen.")] = "127.0.0.1",
    names: Annotated[
        list[str] | None, typer.Option("--allow-host", metavar="NAME", help="Also answer to this name. Repeatable.")
    ] = None,
    timeout: Timeout = 30,
    memory: Memory = 2048,
) -> None:
    """Serve the explorer, a query page and a read-only SPARQL endpoint.

    Papers that are added meanwhile show up without a restart.

    Up to 8 queries run at once, and others wait. FROM matches nothing. default-graph-uri and named-graph-uri override
    it, and take only the name that `kg push` gives the graph; the second copies the graph into memory. A GET that asks
    for RDF and has no query gets a service description.

    A refusal is plain text: 400 for a bad query or dataset; 403 for an update, another site's page or another Host;
    405, 406 or 415 for another method or format; 413 or 414 for over 1 MB; and 503 for a query that was stopped or a
    library that cannot be read.
    """
    from kg.library import Library
    from kg.server import Server

    with options.open_library(library) as opened:
        opened.version()  # Catches up here, where progress can be shown.
    server = Server(Library(library), host=host, port=port, names=names or (), timeout=timeout, memory_mb=memory)
    if server.public:
        output.note(f"Warning: {host} is not loopback. Anyone who can reach it can read the library, with no password.")
    with suppress(KeyboardInterrupt):
        output.say(f"Explorer    {server.url}\nQuery page  {server.url}query\nEndpoint    {server.url}sparql")
        sys.stdout.flush()
        output.note(f"Serving {opened.path}. Ctrl-C stops.")
        server.serve_until_stopped()
    output.note("Stopped.")


@commands.command()
def mcp(library: options.LibraryOption = None, timeout: Timeout = 30, memory: Memory = 2048) -> None:
    """Serve the library to an assistant, over the Model Context Protocol on stdio.

    It only reads. Papers that are added meanwhile show up without a restart.

    The resources kg://ontology and kg://queries teach the graph. An answer has at most 24,000 characters, and says so
    if it was cut.
    """
    from kg.graph.rdf import sparql
    from kg.library import Library

    try:
        from kg.server.mcp import make_server
    except ImportError as error:
        if (error.name or "").partition(".")[0] != "mcp":
            raise
        raise KgError("`kg mcp` needs mcp 2. In kg's source folder, run: pip install '.[mcp]'") from None

    sparql.check_limits(timeout, memory)
    # A client starts this in a folder of its own choosing, so messages name the library in full.
    opened = Library(Library(library).path.absolute(), read_only=True)
    opened.history()  # A missing library is refused now, where the client shows it.
    output.note(f"Serving {opened.path} over MCP on stdio.")
    with suppress(KeyboardInterrupt):
        make_server(opened, timeout=timeout, memory_mb=memory).run()
