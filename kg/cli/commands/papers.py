"""The papers in a library: `kg list` and `kg remove`."""

from typing import Annotated

import typer

from kg.cli import options, output

commands = typer.Typer()


@commands.command("list")
@options.without_gc()
def list_papers(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[WORDS]", help="Only papers with all of these in their text.")
    ] = None,
    library: options.LibraryOption = None,
    format: options.TableFormatOption = "table",
) -> None:
    """List the papers, with their ids."""
    with options.open_library(library) as opened:
        found = opened.listing(*words or ())
    if found or format != "table":
        output.show_table(["id", "date", "label"], found, format)
    if not found:
        hint = "`kg search` also looks in full texts, and suggests other spellings."
        output.note(f"No paper has all of those words. {hint}" if words else "The library is empty.")


@commands.command()
def remove(
    ids: Annotated[list[str], typer.Argument(metavar="ID...", help="Any of a paper's ids; `kg list` shows one.")],
    library: options.LibraryOption = None,
) -> None:
    """Remove papers, and all that only they brought."""
    with options.open_library(library) as opened:
        for paper in opened.remove(ids):
            output.say(f"Removed {paper.id}: {paper.label}")
