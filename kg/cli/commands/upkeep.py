"""Keeping a library in order: `kg refresh` and `kg check`."""

from pathlib import Path
from typing import Annotated

import typer

from kg.cli import options, output
from kg.wording import counted, some

commands = typer.Typer()

_PROBLEMS_SHOWN = 50
_FILES_SHOWN = 50


@commands.command()
def refresh(
    paths: Annotated[
        list[Path] | None, typer.Argument(help="Where your PDFs are now, if they have moved.", show_default=False)
    ] = None,
    library: options.LibraryOption = None,
    extractors: options.ExtractorsOption = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Read and extract every paper again, affected or not.")
    ] = False,
    jobs: options.JobsOption = None,
    scheduler: options.SchedulerOption = None,
) -> None:
    """Read and extract again what a changed reader, extractor or vocabulary affects.

    Each paper keeps the extractors that it was added with, unless --extractors names others, or `default`.
    A language model's findings are made again from its saved replies. Only `--extractors llm` sends requests.

    Files are looked for by name: where you added them from, and three folders deep in the current folder and beside the
    library. A file counts only if it has the paper's pages and words. Lists of papers are not read again.
    """
    with options.cluster(scheduler, jobs) as executor, options.open_library(library, executor) as opened:
        summary = opened.refresh(
            *paths or (), extractors=extractors, everything=everything, jobs=jobs, report=output.note
        )
    if summary.files_read:
        output.say(f"Read {counted(summary.files_read, 'file')} again.")
    if summary.extracted:
        output.say(
            f"Extracted {summary.extracted:,} of {counted(summary.total, 'paper')} again: {summary.changed:,} changed."
        )
    elif not any(notice.source == "llm" for notice in summary.notices):  # Those have said what happened.
        output.say(f"Nothing to extract again among {counted(summary.total, 'paper')}. The graph is up to date.")
    causes = {"Not found": summary.files_missing, "Unreadable, or not what was added": summary.files_different}
    for cause, names in causes.items():
        if names:
            output.say(f"{cause}: {some(names, _FILES_SHOWN)}.")
    if unread := sum(map(len, causes.values())):
        output.say(
            f"So {counted(unread, 'file')} could not be read again, and the library keeps the text that it had."
            " `kg refresh FOLDER` looks elsewhere, and `kg add FILE` takes a file that was renamed or revised."
        )
    raise typer.Exit(1 if any(notice.level == "refused" for notice in summary.notices) else 0)


@commands.command()
def check(
    library: options.LibraryOption = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Test every paper against the shapes, not a sample.")
    ] = False,
    repair: Annotated[bool, typer.Option("--repair", help="First build damaged papers again.")] = False,
) -> None:
    """Verify the library, and its graph against the SHACL shapes.

    It checks the database, every quote and the indexes. The shapes are tested on 300 papers spread over the library.
    """
    with options.open_library(library) as opened:
        if repair:
            summary = opened.repair()
            for paper_id in summary.repaired:
                output.say(f"Repaired {paper_id}.")
            for paper_id in summary.lost:
                output.say(f"Nothing of {paper_id} could be read, so it is taken out. Add its file again.")
        report = opened.check(everything=everything)
    for entry in report.unquoted:
        output.say(f"Correction on line {entry.line} links what the paper does not name: {entry.text}")
    for entry in report.lapsed:
        output.say(f"Correction on line {entry.line} no longer applies: {entry.text}\n  {entry.fault}")
    if report.failed:
        output.say(f"An extractor failed on {counted(report.failed, 'paper')}. `kg refresh` tries again.")
    if report.problems:
        for problem in report.problems[:_PROBLEMS_SHOWN]:
            output.say(problem)
        output.say(
            f"Found {counted(len(report.problems), 'problem')}. Try `kg check --repair`. Else restore a backup,"
            " or add your files to a new library and copy corrections.txt and vocabulary/ there."
        )
        raise typer.Exit(1)
    shaped = (
        "its graph conforms" if report.shaped == report.papers else f"a sample of {report.shaped} (see --all) conforms"
    )
    output.say(f"The library of {counted(report.papers, 'paper')} is sound, and {shaped} to the SHACL shapes.")
