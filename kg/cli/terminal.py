"""Lines for people: wrapped and coloured on a terminal, and unbroken in a pipe unless $COLUMNS asks."""

from collections.abc import Iterable, Iterator, Sequence

from kg.cli import screen
from kg.cli.lines import Line, line, styled
from kg.cli.tables import MOST_WRAPPED_ROWS, Column, aligned, cell_len

_PROSE = 120
"""Lines stay this short even in a wide window, to be read."""


def hanging(lead: str | Line, text: str | Line, room: int = _PROSE) -> list[Line]:
    """Text after a lead, with its further lines under its first."""
    if (width := screen.current().width) is None:
        return [line(lead, text)]
    from kg.cli import wrapping

    indent = line(lead).cell_len
    first, *rest = wrapping.wrapped(line(text), min(width - indent, room))
    return [line(lead, first), *(line(" " * indent, each) for each in rest)]


def table(columns: Sequence[Column], *, ruled: bool, indent: str = "") -> Iterator[Line]:
    """Aligned columns, whose long cells wrap if the window is too narrow for them."""
    first, *rest = aligned(columns, ruled=ruled)
    lines: Iterable[Line] = [styled(first, "" if ruled else "dim"), *map(styled, rest)]
    room = screen.current().width
    if room and len(indent) + cell_len(first) > room and len(columns[0].cells) <= MOST_WRAPPED_ROWS:
        from kg.cli import wrapping

        lines = wrapping.table(columns, room - len(indent), ruled=ruled)
    return (line(indent, each) for each in lines)


def side_by_side(blocks: Sequence[Sequence[Line]]) -> Iterator[Line]:
    """Narrow blocks of lines, as many abreast as fit."""
    spaced = any(len(block) > 1 for block in blocks)
    if room := screen.current().width:
        from kg.cli import wrapping

        yield from wrapping.abreast(blocks, room, spaced=spaced)
        return
    for at, block in enumerate(blocks):
        if spaced and at:
            yield Line()
        yield from block


def finished(lines: Iterable[Line]) -> list[str]:
    """With their styles as escape codes, where those are wanted."""
    if not screen.current().is_coloured:
        return [each.plain for each in lines]
    from kg.cli import wrapping

    return list(map(wrapping.coloured, lines))
