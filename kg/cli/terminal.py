"""Lines for people, laid out by rich: wrapped and coloured on a terminal, and unbroken in a pipe unless $COLUMNS asks.

Text reaches rich only as `Text`, so that a paper's square brackets are never markup.
"""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.text import Span, Text

from kg.cli.tables import GAP, aligned, harmless, window

_PROSE = 120
"""Lines stay this short even in a wide window, to be read."""
_NARROWEST = 12
_LONGEST_ID = 30
_MOST_WRAPPED_ROWS = 1000
"""Rich takes a millisecond for a row, and a longer table is searched rather than read."""


def styled(text: str, style: str = "") -> Text:
    return Text(harmless(text), style)


def line(*parts: str | Text) -> Text:
    """As `Text.assemble`, which takes several times as long: an answer in a pipe may have thousands of lines."""
    joined, spans = "", []
    for part in parts:
        if isinstance(part, str):
            joined += harmless(part)
            continue
        if part.style:
            spans.append(Span(len(joined), len(joined) + len(part), part.style))
        if part.spans:
            spans += (span.move(len(joined)) for span in part.spans)
        joined += part.plain
    return Text(joined, spans=spans)


def padded(text: str, room: int, style: str = "") -> Text:
    return line(styled(text, style), " " * (room - cell_len(text)))


def hanging(lead: str | Text, text: str | Text, room: int = _PROSE) -> list[Text]:
    """Text after a lead, with its further lines under its first."""
    if (width := window()) is None:
        return [line(lead, text)]
    lead, text = line(lead), line(text)
    first, *rest = text.wrap(_console(), max(min(width - lead.cell_len, room), _NARROWEST))
    lines = [lead + first, *(line(" " * lead.cell_len, each) for each in rest)]
    for each in lines:
        each.rstrip()
    return lines


def table(
    header: Sequence[str], rows: Sequence[Sequence[str]], numeric: Sequence[bool], *, ruled: bool, indent: str = ""
) -> Iterator[Text]:
    """Aligned columns, whose long cells wrap if the window is too narrow for them."""
    first, *rest = aligned(header, rows, numeric, ruled=ruled)
    lines: Iterable[Text] = [styled(first, "" if ruled else "dim"), *map(styled, rest)]
    room = window()
    if room and len(rows) <= _MOST_WRAPPED_ROWS and len(indent) + cell_len(first) > room:
        lines = _wrapped_table(header, rows, numeric, room - len(indent), ruled=ruled)
    return (line(indent, each) for each in lines)


def _wrapped_table(
    header: Sequence[str], rows: Sequence[Sequence[str]], numeric: Sequence[bool], room: int, *, ruled: bool
) -> Iterator[Text]:
    from rich.rule import Rule
    from rich.table import Table

    widths = [max(map(cell_len, column)) for column in zip(header, *rows, strict=True)]
    laid_out = Table(box=None, pad_edge=False, padding=(0, len(GAP), 0, 0), header_style="" if ruled else "dim")
    needed = len(GAP) * (len(widths) - 1)
    for at, name in enumerate(header):
        # An id that is broken across lines cannot be copied.
        is_whole = widths[at] <= _LONGEST_ID and not any(" " in row[at] for row in rows)
        needed += widths[at] if is_whole else min(widths[at], _NARROWEST) + 1
        laid_out.add_column(styled(name), justify="right" if numeric[at] else "left", no_wrap=is_whole, overflow="fold")
    if ruled:
        laid_out.add_row(*(Rule(characters="-", style="") for _ in header))
    for row in rows:
        laid_out.add_row(*map(styled, row))
    return _rendered(laid_out, max(room, needed))  # Rich would drop the columns that do not fit.


def side_by_side(blocks: Sequence[Sequence[Text]]) -> Iterator[Text]:
    """Narrow blocks of lines, as many abreast as fit."""
    from rich.columns import Columns

    spaced = any(len(block) > 1 for block in blocks)
    if room := window():
        joined = [Text("\n").join(block) for block in blocks]
        yield from _rendered(Columns(joined, padding=(int(spaced), 2 * len(GAP)), equal=True), room)
        return
    for at, block in enumerate(blocks):
        if spaced and at:
            yield Text()
        yield from block


def _rendered(renderable: RenderableType, width: int) -> Iterator[Text]:
    console = _console()
    for segments in console.render_lines(renderable, console.options.update_width(width), pad=False):
        yield Text.assemble(*((segment.text, segment.style or "") for segment in segments))


def is_coloured() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def finished(lines: Iterable[Text]) -> Iterator[str]:
    """With their styles as escape codes, where those are wanted."""
    if not is_coloured():
        yield from (each.plain.rstrip() for each in lines)
        return
    for each in lines:
        each.rstrip()
        with _console().capture() as captured:
            _console().print(each, end="", soft_wrap=True)
        yield captured.get()


@cache
def _console() -> Console:
    return Console(force_terminal=True, color_system="standard", no_color=False, markup=False, highlight=False)
