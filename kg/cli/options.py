"""Options that several commands share, as annotations: `def command(library: LibraryOption = None)`."""

import gc
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from kg.cli import output
from kg.errors import KgError, LibraryError, UsageError
from kg.wording import counted

if TYPE_CHECKING:
    from kg.library import Library
    from kg.update.workers.executor import ExecutorFactory

LibraryOption = Annotated[
    Path | None,
    typer.Option("--library", metavar="DIR", help="The library's folder. Else $KG_LIBRARY, else ./kg-library."),
]
Inputs = Annotated[list[str], typer.Argument(metavar="INPUT...", help="Files, folders, or - for standard input.")]
ExtractorsOption = Annotated[
    str | None,
    typer.Option(
        "--extractors",
        metavar="NAME,...",
        help="Which extractors run. `rules` leaves out the learned ones. `llm` adds a language model.",
    ),
]
JobsOption = Annotated[
    int | None, typer.Option("--jobs", "-j", min=1, metavar="N", help="Cores to extract on. All, unless given.")
]
SchedulerOption = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Extract on this Dask cluster instead.")
]
InputFormatOption = Annotated[
    str | None, typer.Option("--format", metavar="NAME", help="The input's format, where it is not recognised.")
]
ColumnsOption = Annotated[
    list[str] | None,
    typer.Option("--columns", metavar="NAME=COLUMN", help="Which column holds a field, as in abstract=Summary."),
]
MatchOption = Annotated[
    str | None, typer.Option("--match", metavar="REGEX", help="Only papers whose text or arXiv categories match.")
]
EncodingOption = Annotated[
    str | None, typer.Option("--encoding", metavar="NAME", help="The input's encoding, such as cp1251 or gb18030.")
]
MinConfidenceOption = Annotated[
    float, typer.Option("--min-confidence", min=0, max=1, metavar="P", help="Leave out findings less sure than this.")
]
ForceOption = Annotated[bool, typer.Option("--force", help="Replace a file even if kg did not write it.")]
TableFormatOption = Annotated[
    Literal["table", "csv", "tsv", "json", "md"], typer.Option("--format", help="The layout.")
]


def parse_columns(given: list[str] | None) -> dict[str, str] | None:
    """`--columns` may be repeated, or hold several pairs between commas. A column's name may have commas too."""
    columns = {}
    for pair in (pair for each in given or () for pair in re.split(r",(?=\s*\w+\s*=)", each)):
        name, _, column = (part.strip() for part in pair.partition("="))
        if not (name and column):
            raise UsageError(f"--columns takes NAME=COLUMN, such as abstract=Summary, not {pair!r}.")
        columns[name.lower()] = column
    return columns or None


def cluster(scheduler: str | None, jobs: int | None) -> AbstractContextManager["ExecutorFactory | None"]:
    """What `--scheduler` asks for. None extracts on this machine."""
    if scheduler is None:
        return nullcontext()
    if jobs is not None:
        raise UsageError("--jobs counts this machine's cores, and --scheduler uses a cluster's. Give one of them.")
    from kg.update.workers.cluster import connect

    return connect(scheduler)


@contextmanager
def without_gc() -> Iterator[None]:
    """For a command that builds many rows, prints them and ends. To search those for cycles would free nothing."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@contextmanager
def open_library(path: Path | None, executor: "ExecutorFactory | None" = None) -> Iterator["Library"]:
    """The library that a command works on. Shows progress on a terminal, and ends by saying if a refresh is due."""
    from kg.library import Library

    with output.progress() as show:
        library = Library(path, progress=show, executor=executor)
        yield library
    try:
        if due := library.refresh_due():
            since = f"since {counted(due, 'paper')} went through them"
            output.note(
                f"The vocabulary, the readers or the extractors have changed {since}. Run `kg refresh` to catch up."
            )
    except LibraryError:
        pass  # The command has said so, or did not need the library after all.
    except KgError as error:
        output.note(f"Cannot tell whether `kg refresh` is due. {error}")
