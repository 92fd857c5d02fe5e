"""Results go to stdout. Progress, warnings and errors go to stderr."""

import logging
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from typing import TYPE_CHECKING

from kg.cli import screen, tables

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

    from kg.answers.base import Answer
    from kg.cli.layout.answers import RowLayout
    from kg.cli.lines import Line

_QUIET_SECONDS = 0.5
_LINES_IN_A_WRITE = 200


class PipeClosedError(Exception):
    """Nobody reads the results any more. Typer would take a BrokenPipeError for a failure."""


def write(content: str | bytes) -> None:
    """Put results on stdout exactly as they are."""
    if _bar.shown and sys.stdout.isatty():
        _bar.stop()
    try:
        if isinstance(content, str):
            sys.stdout.write(content)
            return
        sys.stdout.flush()
        rest = memoryview(content)
        while rest:  # A pipe that closes midway shows only as a short write.
            rest = rest[sys.stdout.buffer.write(rest) :]
    except BrokenPipeError:
        raise PipeClosedError from None


def say(text: str = "") -> None:
    """A line of results."""
    write(tables.harmless(text) + "\n")


def note(message: object) -> None:
    """A line on stderr. If nobody is reading that, the work goes on."""
    with suppress(OSError):
        print(tables.harmless(str(message)), file=sys.stderr, flush=True)


class LogHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        note(record.getMessage())


def show_lines(lines: Iterable["Line"]) -> None:
    """Lines of results that `terminal` has laid out."""
    from kg.cli import terminal

    _write_lines(terminal.finished(lines))


def _write_lines(lines: Iterable[str]) -> None:
    """A few at a time: in one string, a single wide character would make all of the others as large."""
    trimmed = map(str.rstrip, lines)
    while some := list(islice(trimmed, _LINES_IN_A_WRITE)):
        write("\n".join(some) + "\n")


def show_answer(answer: "Answer", format: str, layout: "RowLayout | None" = None) -> None:
    """In the format that was asked for. `layout` is for the rows of a `table`."""
    if format == "table":
        from kg.cli.layout import answers

        show_lines(answers.lines(answer, layout))
    else:
        from kg.cli import reports

        reports.show(answer, format)


def show_definitions(definitions: Mapping[str, str]) -> None:
    """Names in a column, each with its text beside it."""
    from kg.cli.lines import line, padded
    from kg.cli.terminal import hanging

    width = max(map(len, definitions), default=0)
    for name, text in definitions.items():
        show_lines(hanging(line(padded(name, width, "bold"), tables.GAP), text))


def note_wrapped(message: str) -> None:
    """A note that is wrapped as the results above it are."""
    if screen.current().width:
        from kg.cli.terminal import hanging

        message = "\n".join(line.plain for line in hanging("", message))
    note(message)


def show_table(columns: Sequence[str], rows: Iterable[Sequence[object]], format: str = "table") -> None:
    """Rows as `table`, `csv`, `tsv`, `json` or `md`."""
    if format == "json":
        write(tables.as_json([dict(zip(columns, row, strict=True)) for row in rows]))
    elif format in ("csv", "tsv"):
        for line in tables.delimited(columns, rows, "," if format == "csv" else "\t"):
            write(line)
    elif format == "md":
        for line in tables.markdown(columns, rows):
            say(line)
    else:
        _show_aligned(columns, list(rows))


def _show_aligned(columns: Sequence[str], rows: tables.Rows) -> None:
    if screen.current().width and (len(rows) <= tables.MOST_WRAPPED_ROWS or "sentence" in columns):
        from kg.cli.layout.rows import lines

        show_lines(lines(columns, rows))
    else:
        _write_lines(tables.aligned(tables.as_columns(columns, rows), ruled=True))


class _Bar:
    """One progress bar, which appears only once the work has taken long enough to need it."""

    def __init__(self) -> None:
        self.shown: tuple[Progress, TaskID] | None = None
        self._stage = ""
        self._quiet_until = 0.0

    def stop(self) -> None:
        if self.shown:
            self.shown[0].stop()
        self.shown, self._stage = None, ""
        self._quiet_until = time.monotonic() + _QUIET_SECONDS

    def update(self, stage: str, done: int, total: int | None) -> None:
        if not self.shown:
            if time.monotonic() < self._quiet_until:
                return
            from rich.console import Console
            from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

            name, count = TextColumn("{task.description}", markup=False), TextColumn("{task.completed:,} papers")
            bar = Progress(
                name, BarColumn(), count, TimeElapsedColumn(),
                console=Console(file=sys.stderr), transient=True, redirect_stdout=False,
            )  # fmt: skip
            self.shown = (bar, bar.add_task(stage, total=total))
            bar.start()
        bar, task = self.shown
        if stage != self._stage:
            bar.remove_task(task)
            self.shown, self._stage = (bar, task := bar.add_task(stage, total=total)), stage
        bar.update(task, completed=done)


_bar = _Bar()


@contextmanager
def progress() -> Iterator[Callable[[str, int, int | None], None] | None]:
    """A function that shows a stage's progress until the block ends, or None when stderr is no terminal."""
    _bar.stop()
    try:
        yield _bar.update if sys.stderr.isatty() else None
    finally:
        _bar.stop()
