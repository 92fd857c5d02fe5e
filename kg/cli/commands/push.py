"""`kg push`."""

from typing import Annotated

import typer

from kg.cli import options, output

commands = typer.Typer()


@commands.command()
def push(
    url: Annotated[str, typer.Argument(metavar="URL", help="The store's Graph Store Protocol address.")],
    graph: Annotated[
        str | None, typer.Option("--graph", metavar="IRI", help="The graph to replace, or `default`. Else kg's own.")
    ] = None,
    library: options.LibraryOption = None,
    min_confidence: options.MinConfidenceOption = 0,
    timeout: Annotated[float, typer.Option("--timeout", metavar="S", help="How long the store may be silent.")] = 600,
) -> None:
    """Replace a named graph in an outside triple store.

    Credentials come from $KG_STORE_USER and $KG_STORE_PASSWORD, or from $KG_STORE_TOKEN.

    They are sent by Digest, Basic or Bearer, and a URL that holds a password is refused. If the store redirects to
    another host or port, a query follows without them, and a push stops. An empty library is refused. ?graph=IRI in the
    URL does the same as --graph.
    """
    with options.open_library(library) as opened:
        target = opened.push(url, graph=graph, min_confidence=min_confidence, timeout=timeout)
    where = f"the graph {target.graph}" if target.graph else "the default graph"
    output.say(f"Replaced {where} at {target.url.netloc.decode('ascii')} with the library {opened.path}.")
    output.say("To ask it there: kg query NAME --endpoint QUERY_URL")
