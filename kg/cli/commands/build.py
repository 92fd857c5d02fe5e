"""Getting papers in: `kg build`, `kg add` and `kg extract`."""

import json
import shlex
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kg.cli import options, output
from kg.errors import InputError
from kg.escaping import fully_escaped
from kg.wording import counted

if TYPE_CHECKING:
    from kg.library import Library
    from kg.model import Notice
    from kg.update.adding import AddSummary

commands = typer.Typer()

_BUILT = {
    "graph.ttl": "the RDF graph, for any SPARQL tool",
    "graph.graphml": "the network, for networkx or yEd",
    "graph.gexf": "the network, for Gephi",
    "graph.html": "the explorer, for a browser",
}
_COUNTED = {
    "usesHardware": "card",
    "usesTechnique": "technique",
    "usesFramework": "framework",
    "comparesWith": "baseline",
    "claims": "claim",
}
_EXAMPLE = (
    "SELECT ?card (COUNT(*) AS ?papers) { ?p kg:usesHardware/rdfs:label ?card } GROUP BY ?card ORDER BY DESC(?papers)"
)


@commands.command()
def build(
    inputs: options.Inputs,
    out: Annotated[Path, typer.Option("--out", metavar="DIR", help="Where the files go.")] = Path("exports"),
    library: options.LibraryOption = None,
    extractors: options.ExtractorsOption = None,
    jobs: options.JobsOption = None,
    scheduler: options.SchedulerOption = None,
    format: options.InputFormatOption = None,
    columns: options.ColumnsOption = None,
    match: options.MatchOption = None,
    force: options.ForceOption = False,
    encoding: options.EncodingOption = None,
) -> None:
    """Add papers, then write the graph and its explorer page."""
    from kg.exporting import check_targets

    files = [out / name for name in _BUILT]
    check_targets(files, force=force)  # Now, and not after a long extraction.
    mapped = options.parse_columns(columns)
    with options.cluster(scheduler, jobs) as executor, options.open_library(library, executor) as opened:
        summary = opened.add(
            inputs,
            extractors=extractors,
            jobs=jobs,
            format=format,
            columns=mapped,
            match=match,
            encoding=encoding,
            report=output.note,
        )
        if not summary.read:
            raise InputError(f"No paper was read, so nothing was written to {out}.")
        show_summary(summary, opened)
        opened.export(*files, force=force)
        output.say(f"The graph has {_contents(opened)}.\n\nWrote")
    for name, purpose in _BUILT.items():
        output.say(f"  {out / name}{' ' * (max(map(len, _BUILT)) - len(name))}  {purpose}")
    where = f" --library {shlex.quote(str(library))}" if library else ""
    output.say(f"\nTry next\n  open {shlex.quote(str(out / 'graph.html'))} in a browser")
    for suggestion in ("stats", "claims", "query --list", f"query '{_EXAMPLE}'"):
        output.say(f"  kg {suggestion}{where}")
    raise typer.Exit(1 if summary.refused else 0)


def _contents(library: "Library") -> str:
    counts = []
    for relation, noun in _COUNTED.items():
        rows = library.query(f"SELECT (COUNT(DISTINCT ?thing) AS ?n) {{ ?paper kg:{relation} ?thing }}")
        assert isinstance(rows, list)
        counts.append(counted(int(rows[0]["n"] or 0), noun))
    return f"{', '.join(counts[:-1])} and {counts[-1]}"


@commands.command()
def add(
    inputs: options.Inputs,
    library: options.LibraryOption = None,
    extractors: options.ExtractorsOption = None,
    jobs: options.JobsOption = None,
    scheduler: options.SchedulerOption = None,
    format: options.InputFormatOption = None,
    columns: options.ColumnsOption = None,
    match: options.MatchOption = None,
    encoding: options.EncodingOption = None,
) -> None:
    """Add papers to the library.

    Adding again changes nothing, and a changed paper replaces its old links.

    A folder is read with its subfolders, but without hidden files, unknown extensions and what kg wrote. Word, .xls,
    OpenDocument and Zotero RDF files are refused, with advice on what to save instead.

    In plain text, a short line over nearly every abstract is its title, and a link is its URL, arXiv id or DOI.
    Markdown has a paper to each heading, list item or table row, or one to a note with front matter. A table's header
    may be anywhere in its first 30 rows. Unless other rows settle whether 01/02/2026 starts with the day, only the year
    is kept.

    A record with only a title is a paper. A row number counts as an id only within its file's name, and only while the
    row reads like that paper. UTF-8, Windows-1252, and UTF-16 and UTF-32 with their mark need no --encoding.

    A LaTeX folder is one paper, so name its .bib to add that as a list. Unpack a zip from Overleaf first. Inputs must
    be LaTeX files inside the folder or archive. Without a .bbl, citation numbers may differ from the PDF's.
    """
    mapped = options.parse_columns(columns)
    with options.cluster(scheduler, jobs) as executor, options.open_library(library, executor) as opened:
        summary = opened.add(
            inputs,
            extractors=extractors,
            jobs=jobs,
            format=format,
            columns=mapped,
            match=match,
            encoding=encoding,
            report=output.note,
        )
        show_summary(summary, opened)
    raise typer.Exit(1 if summary.refused else 0)


def show_summary(summary: "AddSummary", library: "Library") -> None:
    counts = {"joined with an earlier record": summary.joined, "changed": summary.changed, "known": summary.known}
    parts = [f"{summary.new:,} new", *(f"{count:,} {what}" for what, count in counts.items() if count)]
    line = f"Read {counted(summary.read, 'paper')}: {', '.join(parts)}."
    if summary.no_abstract:
        line += f" {summary.no_abstract:,} had no abstract."
    if summary.extracted > summary.new + summary.joined + summary.changed:
        line += f" Extracted {summary.extracted:,}, as their findings were from other extractors or incomplete."
    output.say(f"{line} The library {library.path} holds {counted(summary.total, 'paper')}.")


@commands.command()
def extract(
    inputs: options.Inputs,
    library: Annotated[
        Path | None, typer.Option("--library", metavar="DIR", help="Use its vocabulary, and keep a model's replies.")
    ] = None,
    extractors: options.ExtractorsOption = None,
    jobs: options.JobsOption = None,
    scheduler: options.SchedulerOption = None,
    format: options.InputFormatOption = None,
    columns: options.ColumnsOption = None,
    match: options.MatchOption = None,
    encoding: options.EncodingOption = None,
) -> None:
    """Print findings as JSON Lines, one line for each record. Needs no library."""
    from kg.extract import as_record
    from kg.store.folder import Folder
    from kg.update import adding, extraction
    from kg.vocabulary import load_vocabulary

    refused = False

    def report(notice: "Notice") -> None:
        nonlocal refused
        refused |= notice.level == "refused"
        output.note(notice)

    papers = adding.read_all(
        inputs, adding.ReadOptions(format, options.parse_columns(columns), match, encoding), report
    )
    vocabulary = load_vocabulary(library / "vocabulary" if library else None)
    model = extraction.model_to_ask(extractors)
    with (
        Folder(library).write(create=True) if model and library else nullcontext() as cache,
        options.cluster(scheduler, jobs) as executor,
        extraction.Extractors(vocabulary, report, jobs, executor) as running,
        output.progress() as show,
    ):
        found = extraction.extract(papers, running, extraction.choice(extractors))
        if model:
            from kg.update.model_findings import beside

            found = beside(found, model, vocabulary, report, cache, show)
        for done, (paper, findings) in enumerate(found, 1):
            output.write(fully_escaped(json.dumps(as_record(paper, findings, vocabulary), ensure_ascii=False)) + "\n")
            if show and not model:
                show("Extracting", done, None)
    raise typer.Exit(1 if refused else 0)
