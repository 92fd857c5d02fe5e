"""The root of the command: finds the subcommands, and turns every expected failure into a message and a status."""

import atexit
import gc
import io
import logging
import os
import pkgutil
import sys
from importlib import import_module
from typing import Annotated

import typer

import kg
from kg.cli import commands, output, screen
from kg.errors import KgError, UsageError

_FIRST = ("build", "papers", "query")
"""The modules whose commands a newcomer needs, which lead the help."""

_ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000
"""At Python's 700, reading a large library spends a quarter of its time searching for cycles."""

_INTERRUPTED = 130
_PIPE_CLOSED = 141


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"kg {kg.__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True)
    ] = False,
) -> None:
    """Turn GPU research papers into a knowledge graph in which every link is a quote.

    Start with `kg build FILE`.
    """


def make_app(wanted: str | None = None) -> typer.Typer:
    """With every command or, since each takes time to build, with only those beside the `wanted` one."""
    # Help in Rich's boxes would double the time that `kg --help` takes.
    app = typer.Typer(
        name="kg",
        callback=_root,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )
    names = {module.name for module in pkgutil.iter_modules(commands.__path__)}
    groups: list[typer.Typer] = []
    for name in [*_FIRST, *sorted(names.difference(_FIRST))]:
        group = import_module(f"{commands.__name__}.{name}").commands
        if any(wanted == (each.name or each.callback.__name__) for each in group.registered_commands):
            groups = [group]
            break
        groups.append(group)
    for group in groups:
        app.add_typer(group)
    return app


def main(arguments: list[str] | None = None) -> None:
    """Run the command, and exit: 0 done, 1 failed or some input refused, 2 wrong usage."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Files and pipes get UTF-8 under any locale. A terminal gets what it can show.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Or NumPy starts a thread for each core, which only spins.
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # Or Python would search all that was loaded for cycles once more, to end.
    screen.current.cache_clear()
    log = logging.getLogger("kg")
    log.handlers, log.propagate = [output.LogHandler()], False
    log.setLevel(logging.INFO)
    try:
        try:
            first_word = next(iter(sys.argv[1:] if arguments is None else arguments), None)
            make_app(first_word)(arguments, prog_name="kg")
        finally:
            sys.stdout.flush()
    except KgError as error:
        output.note(f"Error: {error}")
        sys.exit(2 if isinstance(error, UsageError) else 1)
    except (KeyboardInterrupt, SystemExit) as stop:
        if isinstance(stop, SystemExit) and stop.code != _INTERRUPTED:
            raise
        output.note("Interrupted. What was saved is kept; run the command again to finish.")
        sys.exit(_INTERRUPTED)
    except (BrokenPipeError, output.PipeClosedError):
        _discard_output()
        sys.exit(_PIPE_CLOSED)
    except OSError as error:
        output.note(f"Error: {error.filename or 'Cannot go on'}: {error.strerror or error}.")
        _discard_output()
        sys.exit(1)


def _discard_output() -> None:
    """Or Python would try to flush it again on exit, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
