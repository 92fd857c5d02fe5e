"""`kg fix`: corrections that last."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, get_args

import typer

from kg.cli import options, output
from kg.errors import NotFoundError, UsageError
from kg.wording import counted, split_names

if TYPE_CHECKING:
    from kg.library import Library
    from kg.store.corrections import Correction
    from kg.store.corrections.in_library import CorrectionLine

commands = typer.Typer()
fix = typer.Typer(no_args_is_help=True, help="Correct links, claims, names and papers, for good.")
commands.add_typer(fix, name="fix")

Paper = Annotated[str, typer.Argument(metavar="PAPER", help="Its id, its system's name, or words of its title.")]
Thing = Annotated[list[str], typer.Argument(metavar="THING", help="A card, technique, library or other name.")]
Quote = Annotated[str | None, typer.Option("--quote", metavar="WORDS", help="Words of the paper, to say where.")]

_RELATIONS = (
    "usesHardware, mentionsHardware, usesArchitecture, usesTechnique, usesFramework, comparesWith, introduces, "
    "evaluatedOn, limitedBy, usesFeature or usesNumberFormat. `uses` goes by the kind of thing."
)
_AMOUNT = re.compile(r"\d[\d.,]*(?:[–-]\d[\d.,]*)?[^\d.,]+")
_FIGURE = re.compile(r"\d[\d.,–-]*\s?[x×%]")


@fix.command()
def reject(
    paper: Paper,
    thing: Thing,
    relation: Annotated[str | None, typer.Option("--relation", metavar="RELATION", help="Only this link.")] = None,
    quote: Quote = None,
    library: options.LibraryOption = None,
) -> None:
    """Take away a paper's links to a thing, and take it out of the figures. A figure rejects itself."""
    from kg.model import Relation

    # As `kg fix link` has it. Only a relation's own name counts here, since "system" may start a thing's.
    if len(thing) > 1 and not relation and thing[0].removeprefix("kg:") in get_args(Relation):
        relation, *thing = thing
    name = " ".join(thing)
    if not relation and (_FIGURE.fullmatch(name) or _is_measurement(library, paper, name)):
        _record(library, "reject-claim", paper, figure=name, quote=quote)
    else:
        _record(library, "reject", paper, thing=name, relation=relation, quote=quote)


@fix.command()
def link(
    paper: Paper,
    relation: Annotated[str, typer.Argument(metavar="RELATION", help=_RELATIONS)],
    thing: Thing,
    quote: Quote = None,
    gpus: Annotated[str | None, typer.Option("--gpus", metavar="N", help="How many of the card, or none.")] = None,
    version: Annotated[str | None, typer.Option("--version", metavar="V", help="The framework's, or none.")] = None,
    library: options.LibraryOption = None,
) -> None:
    """Add a link. It quotes the thing's name in the paper, or --quote.

    A card is either used or mentioned, so linking it one way removes the other. Cards and names may be new, but
    techniques, features, number formats, bottlenecks and architectures must be in the vocabulary. RELATION may also be
    a plain word: baseline, card or technique.
    """
    from kg.library import Library
    from kg.store.corrections.merged_names import MergedNames

    name = " ".join(thing)
    if relation.lower() in ("uses", "use"):
        relation = MergedNames(Library(library).vocabulary).relation_of_use(name) or relation
    _record(library, "link", paper, relation=relation, thing=name, quote=quote, gpus=gpus, version=version)


@fix.command()
def claim(
    paper: Paper,
    figure: Annotated[str, typer.Argument(metavar="FIGURE", help="Its number, such as 3.2x, 30% or '40 ms'.")],
    vs: Annotated[
        list[str] | None,
        typer.Option("--vs", "--baseline", metavar="NAME", help="A baseline, card or number format, or KIND:WORDS."),
    ] = None,
    on: Annotated[
        list[str] | None, typer.Option("--on", "--card", metavar="CARD", help="What it was measured on.")
    ] = None,
    against: Annotated[
        list[str] | None, typer.Option("--against", metavar="CARD", help="The card beaten, keeping the baseline.")
    ] = None,
    metric: Annotated[
        str | None, typer.Option("--metric", metavar="M", help="speed, memory, energy, cost or other.")
    ] = None,
    scope: Annotated[str | None, typer.Option("--scope", metavar="S", help="end-to-end, kernel or none.")] = None,
    settings: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="NAME=VALUE", help="Any other field, such as gpus=8 or whose=other."),
    ] = None,
    reject: Annotated[bool, typer.Option("--reject", help="It is no claim of this paper.")] = False,
    quote: Quote = None,
    library: options.LibraryOption = None,
) -> None:
    """Rebind, restate, add or reject a figure, relative or absolute.

    Names may be repeated or joined by commas, and `none` clears. A figure that was missed needs --metric.
    A rival without a name is words of the paper after its kind (cpu, hardware, precision, prior, plain or peak),
    as in --vs 'plain:dense attention'.

    --set takes workload, gpus, measure, whose, estimated, bound, direction and share, and the speedup follows. An added
    figure is a win unless you set its direction. When two figures have one number, the abstract's is meant, unless
    --quote picks another by the words around it.
    """
    from kg.store.corrections.kinds import CORRECTABLE

    sides = {"vs": vs, "on": on, "against": against}
    changes: dict[str, Any] = {side: split_names(names) or None for side, names in sides.items()}
    changes |= {"metric": metric, "scope": scope}
    for name, _, value in (each.partition("=") for each in settings or ()):
        if name not in CORRECTABLE:
            raise UsageError(f"--set takes NAME=VALUE for one of {', '.join(CORRECTABLE)}, not {name!r}.")
        is_list = CORRECTABLE[name].holds_entities
        changes[name] = [*(changes.get(name) or ()), *split_names([value])] if is_list else value
    if reject == any(changes.values()):
        raise UsageError("Give either --reject, or what to change: --vs, --on, --against, --metric, --scope or --set.")
    _record(library, "reject-claim" if reject else "claim", paper, figure=figure, quote=quote, **changes)


@fix.command()
def merge(
    first: Annotated[str, typer.Argument(metavar="A", help="A name, or a paper's id or title.")],
    second: Annotated[str, typer.Argument(metavar="B", help="The name to keep, or the other paper.")],
    library: options.LibraryOption = None,
) -> None:
    """Make two names one thing, or two papers one paper.

    B stays and A becomes its alias, unless only A is in the vocabulary. Papers with different arXiv ids are never
    merged.
    """
    from kg.answers.questions import reading
    from kg.store.corrections import MergeNames, MergePapers
    from kg.store.queries import uses

    with options.open_library(library) as opened:
        if ids := _paper_ids(opened, first, second):
            _apply(opened, MergePapers.of(paper=ids[0], other=ids[1]))
            kept = opened.paper(ids[0])
            output.say(f"They are now one paper: {kept.label}  {kept.id}")
            return
        _apply(opened, MergeNames.of(name=first, into=second))
        with reading(opened, exact=True) as current:
            kept_name = current.resolver.resolve(second)
            papers = uses.papers_with(current.database, kept_name.ids)
        output.say(f"Both now mean {kept_name.label}, in {counted(len(papers), 'paper')}.")


@fix.command()
def distinct(
    first: Annotated[str, typer.Argument(metavar="A", help="A name, or a paper's id or title.")],
    second: Annotated[str, typer.Argument(metavar="B", help="The other.")],
    library: options.LibraryOption = None,
) -> None:
    """Keep two papers or names apart, so that `kg review` stops offering them."""
    from kg.store.corrections import DistinctNames, DistinctPapers

    with options.open_library(library) as opened:
        if ids := _paper_ids(opened, first, second):
            _apply(opened, DistinctPapers.of(paper=ids[0], other=ids[1]))
        else:
            _apply(opened, DistinctNames.of(name=first, other=second))


@fix.command("list")
def list_corrections(library: options.LibraryOption = None, format: options.TableFormatOption = "table") -> None:
    """List the corrections, and say which no longer apply."""
    with options.open_library(library) as opened:
        entries = opened.corrections()
    if entries or format != "table":
        rows = (
            (each.line, each.text, f"no longer applies: {each.fault}" if each.fault else "applied") for each in entries
        )
        output.show_table(["line", "correction", "status"], rows, format)
    else:
        output.note("There are no corrections.")


@fix.command()
def undo(
    line: Annotated[
        int | None, typer.Argument(metavar="[LINE]", help="As `kg fix list` shows it. Else the last.")
    ] = None,
    library: options.LibraryOption = None,
) -> None:
    """Take a correction back."""
    with options.open_library(library) as opened:
        if line is None and not (line := max((entry.line for entry in opened.corrections()), default=0)):
            raise NotFoundError("There are no corrections to undo.")
        output.say(f"Undone: {opened.undo(line).text}")


def _is_measurement(library: Path | None, paper: str, typed: str) -> bool:
    """ "40 ms" is, if the paper has that figure. "4090 Ti" may as well be a name."""
    from kg.answers import lookup
    from kg.answers.questions import reading
    from kg.store.corrections.claims import saying

    if not _AMOUNT.fullmatch(typed):
        return False
    with options.open_library(library) as opened, reading(opened) as current:
        return bool(saying(current.paper(lookup.paper_id(current, paper)).findings.measurements, typed))


def _paper_ids(library: "Library", *typed: str) -> list[str]:
    """The ids of the papers that were typed. There are none if these are names."""
    from kg.answers import lookup
    from kg.answers.questions import reading

    with reading(library) as current:
        return [lookup.paper_id(current, each) for each in typed] if lookup.are_papers(current, list(typed)) else []


def _record(library: Path | None, verb: str, paper: str, **fields: object) -> None:
    """Correct one paper, and show what that changed."""
    from kg.answers import lookup
    from kg.answers.changes import changes
    from kg.answers.questions import reading
    from kg.store.corrections.kinds import KINDS, CorrectionError

    try:
        correction = KINDS[verb].of(paper=paper, **fields)
    except CorrectionError as error:
        raise UsageError(str(error)) from error
    with options.open_library(library) as opened:
        with reading(opened) as current:
            before = current.paper(lookup.paper_id(current, paper))
        _apply(opened, correction.model_copy(update={"paper": before.id}))
        output.say(before.label)
        for change in changes(before, opened.paper(before.id)) or ["No change. The correction keeps it this way."]:
            output.say(f"  {change}")


def _apply(library: "Library", correction: "Correction") -> "CorrectionLine":
    """Record it. To make a correction again is no mistake, although it finds nothing left to do."""
    from kg.store.corrections import CorrectionError

    try:
        entry = library.fix(correction)
    except CorrectionError:
        earlier = [each for each in library.corrections() if each.correction == correction and not each.fault]
        if not earlier:
            raise
        entry = earlier[-1]
    output.say(f"{library.path / 'corrections.txt'}, line {entry.line}: {entry.text}")
    return entry
