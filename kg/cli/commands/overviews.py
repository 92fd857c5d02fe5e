"""Rows put together for a reader: `kg compare`, `kg brief`, `kg follow` and `kg new`."""

import shutil
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from kg.cli import figure_filters as filters
from kg.cli import options, output, tables
from kg.cli.commands.answers import Exact

if TYPE_CHECKING:
    from kg.answers.base import Answer

commands = typer.Typer()

_PAPERS_ON_A_SCREEN = 5


@commands.command()
def compare(
    names: Annotated[
        list[str], typer.Argument(metavar="A B...", help="Systems, or papers by id, URL, file name or title words.")
    ],
    vs: filters.Vs = None,
    on: filters.On = None,
    workload: filters.Workload = None,
    gpus: filters.Gpus = None,
    metric: filters.Metric = None,
    scope: filters.Scope = None,
    outcome: filters.Outcome = None,
    all: filters.All = False,
    exact: Exact = False,
    limit: Annotated[
        int | None, typer.Option("--limit", min=0, metavar="N", help="Figures of each side; 0 for all.")
    ] = None,
    library: options.LibraryOption = None,
    format: options.TableFormatOption = "table",
) -> None:
    """Put papers or systems side by side: set-ups, headline figures, and what they share.

    The filters choose among the figures. Figures are never ranked.

    A system without a paper in the library, such as cuBLAS, shows other papers' figures against it. The CSV has a
    column for each side, and then each side's paper, page and quote.
    """
    from kg.cli.layout import comparison, comparison_sheet

    with options.open_library(library) as opened:
        answer = opened.compare(
            names,
            vs=vs,
            on=on,
            workload=workload,
            gpus=gpus,
            metric=metric,
            scope=scope,
            outcome=outcome,
            all=all,
            exact=exact,
            limit=limit,
        )
        if format == "table":
            output.show_lines(comparison.lines(answer))
        elif format == "md":
            output.say("\n".join(comparison.markdown(answer)))
        else:
            _for_programs(answer, *comparison_sheet.sheet(answer), format)


@commands.command()
@options.without_gc()
def brief(
    on: Annotated[
        list[str], typer.Option("--on", metavar="NAME", help="A card, architecture, vendor, technique or software.")
    ],
    vs: filters.Vs = None,
    using: filters.Using = None,
    workload: filters.Workload = None,
    gpus: filters.Gpus = None,
    metric: filters.Metric = None,
    scope: filters.Scope = None,
    since: filters.Since = None,
    until: filters.Until = None,
    exact: Exact = False,
    limit: Annotated[
        int | None, typer.Option("--limit", min=0, metavar="N", help="Rows in each part; 0 for all. Else one page.")
    ] = None,
    library: options.LibraryOption = None,
    format: options.TableFormatOption = "md",
) -> None:
    """Write one page of Markdown on a card, technique, framework or rival, from rows and quotes.

    It prefers complete rows, common rivals and new papers. It leaves out figures with a confidence below 0.6 and, on
    hardware, those whose card was not found. csv and json give the sentences whole.
    """
    from kg.cli.layout import brief as page

    with options.open_library(library) as opened:
        answer = opened.brief(
            on,
            vs=vs,
            using=using,
            workload=workload,
            gpus=gpus,
            metric=metric,
            scope=scope,
            since=since,
            until=until,
            exact=exact,
            limit=limit,
        )
        if format in ("md", "table"):
            output.say("\n".join(page.markdown(answer)))
        else:
            _for_programs(answer, page.COLUMNS, list(page.table(answer)), format)


@commands.command()
def follow(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="NAME...", help="Cards, vendors, software or techniques.")
    ] = None,
    drop: Annotated[bool, typer.Option("--drop", help="Stop following these.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Follow a name that nothing has yet, as words.")] = False,
    library: options.LibraryOption = None,
    format: options.TableFormatOption = "table",
) -> None:
    """Follow names, so that `kg new` puts their papers first. With no name, list them."""
    from kg.cli.layout import news

    with options.open_library(library) as opened:
        output.show_answer(opened.follow(names, drop=drop, force=force), format, news.row_lines)


@commands.command()
def new(
    watch: Annotated[
        list[str] | None,
        typer.Option("--watch", metavar="NAME,...", help="Also list the papers that touch on these, just this once."),
    ] = None,
    adds: Annotated[
        int | None, typer.Option("--adds", min=1, metavar="N", help="Take the latest N adds together.")
    ] = None,
    since: Annotated[
        str | None, typer.Option("--since", metavar="DATE", help="Take all that were added from this day on.")
    ] = None,
    all: Annotated[
        bool, typer.Option("--all", help="Every new paper, and all that is seen for the first time.")
    ] = False,
    limit: Annotated[
        int | None, typer.Option("--limit", min=0, metavar="N", help="Rows in each list; 0 for all. Else one screen.")
    ] = None,
    library: options.LibraryOption = None,
    format: options.TableFormatOption = "table",
) -> None:
    """Show the new papers that matter, each with its reason.

    What you follow (`kg follow`) comes first, then new cards, new rivals and whole rows.

    A thing is seen for the first time when no earlier paper has it in that role, so a long-known library can be a new
    baseline. The day of --since is in UTC. Formats other than table give the full lists.
    """
    from kg.cli.layout import news

    with options.open_library(library) as opened:
        if all or limit == 0 or format != "table":
            output.show_answer(opened.new(watch=watch, adds=adds, since=since, limit=limit), format, news.row_lines)
        else:
            answer = opened.new(watch=watch, adds=adds, since=since, limit=limit or _PAPERS_ON_A_SCREEN)
            height = shutil.get_terminal_size().lines if sys.stdout.isatty() and not limit else None
            output.show_lines(news.lines(answer, height))


def _for_programs(answer: "Answer", columns: Sequence[str], rows: tables.Rows, format: str) -> None:
    """JSON has the whole answer, and the other formats its one table."""
    if format == "json":
        output.write(tables.as_json(answer.model_dump(mode="json")))
    else:
        output.show_table(columns, rows, format)
    for note in answer.notes:
        output.note(note)
