"""Answers without SPARQL: `kg claims`, `kg search`, `kg show`, `kg stats` and `kg review`."""

import sys
from typing import Annotated

import typer

from kg.cli import figure_filters, options, output

commands = typer.Typer()

Limit = Annotated[
    int | None,
    typer.Option(
        "--limit", min=0, metavar="N", help="Rows in each list; 0 for all. Else a terminal gets the first few."
    ),
]
Exact = Annotated[bool, typer.Option("--exact", help="Only the thing named, not its family, cards or narrower kinds.")]


@commands.command()
@options.without_gc()
def claims(
    vs: figure_filters.Vs = None,
    on: figure_filters.On = None,
    using: figure_filters.Using = None,
    workload: figure_filters.Workload = None,
    gpus: figure_filters.Gpus = None,
    metric: figure_filters.Metric = None,
    scope: figure_filters.Scope = None,
    outcome: figure_filters.Outcome = None,
    since: figure_filters.Since = None,
    until: figure_filters.Until = None,
    absolute: figure_filters.Absolute = False,
    all: figure_filters.All = False,
    sort: Annotated[
        str, typer.Option("--sort", metavar="ORDER", help="newest or oldest paper, or largest or smallest gain.")
    ] = "newest",
    exact: Exact = False,
    limit: Limit = None,
    library: options.LibraryOption = None,
    format: options.TableFormatOption = "table",
) -> None:
    """List the figures that papers claim, with rival, cards, workload and sentence.

    Names may be repeated or joined by commas, and then any of them will do.

    With --on, figures for which no card was found are listed apart, if their paper uses such a card. With --vs, figures
    for which no rival was found are only counted. A comparison without a figure has a row of its own. When only a
    paper's body fits the filters, its best three figures stand in for the headline ones.

    The metrics throughput and latency both mean speed. For --sort, 50% less counts as 2x. Plain abstracts have no date,
    so --since and --until leave them out.

    A terminal wraps and colours the text, unless $NO_COLOR is set. In a pipe, lines stay whole unless $COLUMNS is set.
    """
    limit = _row_limit(limit, format, 30)
    with options.open_library(library) as opened:
        answer = opened.claims(
            vs=vs,
            on=on,
            using=using,
            workload=workload,
            gpus=gpus,
            metric=metric,
            scope=scope,
            outcome=outcome,
            since=since,
            until=until,
            absolute=absolute,
            all=all,
            sort=sort,
            exact=exact,
            limit=limit,
        )
        output.show_answer(answer, format)


# What looks like an option is text too: `kg search -march=native`.
@commands.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
def search(
    context: typer.Context,
    words: Annotated[list[str], typer.Argument(metavar="WORDS", help='Words, and "phrases in quotes".')],
    vs: figure_filters.Vs = None,
    on: figure_filters.On = None,
    using: figure_filters.Using = None,
    workload: figure_filters.Workload = None,
    gpus: figure_filters.Gpus = None,
    since: figure_filters.Since = None,
    until: figure_filters.Until = None,
    exact: Annotated[bool, typer.Option("--exact", help="Only the words as typed: no aliases or plurals.")] = False,
    limit: Annotated[int, typer.Option("--limit", min=0, metavar="N", help="Papers to list; 0 for all.")] = 20,
    library: options.LibraryOption = None,
    format: options.TableFormatOption = "table",
) -> None:
    """Search titles, authors, abstracts and full texts, and show the matching passages.

    A paper must have all the words, and the best match comes first. A known name also finds its aliases. The shell
    takes one pair of quotes away, so type a phrase as '"copy-on-write"'.
    """
    if words == ["-h"]:
        output.say(context.get_help())
        return
    from kg.cli.layout.quotes import matches

    with options.open_library(library) as opened:
        answer = opened.search(
            " ".join(words),
            vs=vs,
            on=on,
            using=using,
            workload=workload,
            gpus=gpus,
            since=since,
            until=until,
            exact=exact,
            limit=limit,
        )
        output.show_answer(answer, format, matches)


@commands.command()
@options.without_gc()
def show(
    words: Annotated[
        list[str], typer.Argument(metavar="THING", help="A name or alias, or a paper's id, file or title.")
    ],
    all: figure_filters.All = False,
    exact: Exact = False,
    limit: Limit = None,
    library: options.LibraryOption = None,
    format: options.TableFormatOption = "table",
) -> None:
    """Show a card, architecture, library, technique or paper, with the evidence.

    Of two things with one name, the one with more papers is shown. paper:ID always means a paper. A feature or format
    is never listed with hardware that is known to lack it.

    Two papers are alike by the things that they share, each weighted by log(1 + papers / papers with it). A system that
    one introduces and the other takes up counts three times.
    """
    with options.open_library(library) as opened:
        answer = opened.show(" ".join(words), all=all, exact=exact, limit=_row_limit(limit, format, 8))
        output.show_answer(answer, format)


@commands.command()
@options.without_gc()
def stats(
    limit: Annotated[int, typer.Option("--limit", min=0, metavar="N", help="Rows in each ranking; 0 for all.")] = 10,
    library: options.LibraryOption = None,
    format: options.TableFormatOption = "table",
) -> None:
    """Show the library's size, its coverage and its commonest things."""
    with options.open_library(library) as opened:
        output.show_answer(opened.stats(limit=limit), format)


@commands.command()
def review(
    below: Annotated[
        float, typer.Option("--below", min=0, max=1, metavar="P", help="A link is unsure below this confidence.")
    ] = 0.6,
    limit: Annotated[int, typer.Option("--limit", min=0, metavar="N", help="Items of each kind; 0 for all.")] = 10,
    library: options.LibraryOption = None,
    format: options.TableFormatOption = "table",
) -> None:
    """List what needs a human eye, with the command that settles each item."""
    from kg.cli.layout.review import item_lines

    with options.open_library(library) as opened:
        output.show_answer(opened.review(below=below, limit=limit), format, item_lines)


def _row_limit(given: int | None, format: str, on_terminal: int) -> int | None:
    """Unless told otherwise, a terminal gets a screenful and a program gets everything."""
    return on_terminal if given is None and format == "table" and sys.stdout.isatty() else given
