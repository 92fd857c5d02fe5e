"""What is left to rich: fitting lines to a window, and colouring them. A pipe needs neither, and never loads this.

Text reaches rich only as `Text`, so that a paper's square brackets are never markup.
"""

from collections.abc import Iterator, Sequence

from rich.columns import Columns
from rich.console import Console, RenderableType
from rich.rule import Rule
from rich.table import Table
from rich.text import Span, Text

from kg.cli.lines import Line, styled
from kg.cli.tables import GAP, Column, cell_len

_NARROWEST = 12
_LONGEST_ID = 30

_console = Console(force_terminal=True, color_system="standard", no_color=False, markup=False, highlight=False)


def wrapped(text: Line, room: int) -> list[Line]:
    if text.cell_len <= room and text.plain.isprintable() and not text.plain.endswith(" "):
        return [text]  # Most lines fit, and rich takes a hundred times as long to find that out.
    parts = _as_text(text).wrap(_console, max(room, _NARROWEST))
    for part in parts:
        part.rstrip()
    return [_as_line(part) for part in parts]


def table(columns: Sequence[Column], room: int, *, ruled: bool) -> Iterator[Line]:
    laid_out = Table(box=None, pad_edge=False, padding=(0, len(GAP), 0, 0), header_style="" if ruled else "dim")
    needed = len(GAP) * (len(columns) - 1)
    for name, cells, is_numeric in columns:
        width = max(map(cell_len, [name, *cells]))
        # An id that is broken across lines cannot be copied.
        is_whole = width <= _LONGEST_ID and not any(" " in cell for cell in cells)
        needed += width if is_whole else min(width, _NARROWEST) + 1
        header = _as_text(styled(name))
        laid_out.add_column(header, justify="right" if is_numeric else "left", no_wrap=is_whole, overflow="fold")
    if ruled:
        laid_out.add_row(*(Rule(characters="-", style="") for _ in columns))
    for row in zip(*(column.cells for column in columns), strict=True):
        laid_out.add_row(*(_as_text(styled(cell)) for cell in row))
    return _rendered(laid_out, max(room, needed))  # Rich would drop the columns that do not fit.


def abreast(blocks: Sequence[Sequence[Line]], room: int, *, spaced: bool) -> Iterator[Line]:
    joined = [Text("\n").join(map(_as_text, block)) for block in blocks]
    return _rendered(Columns(joined, padding=(int(spaced), 2 * len(GAP)), equal=True), room)


def coloured(line: Line) -> str:
    """With its styles as escape codes."""
    if not line.spans:
        return line.plain
    text = _as_text(line)
    text.rstrip()
    return "".join(style.render(part) if style else part for part, style, _ in text.render(_console))


def _rendered(renderable: RenderableType, width: int) -> Iterator[Line]:
    for segments in _console.render_lines(renderable, _console.options.update_width(width), pad=False):
        yield _as_line(Text.assemble(*((segment.text, segment.style or "") for segment in segments)))


def _as_text(line: Line) -> Text:
    return Text(line.plain, spans=[Span(*span) for span in line.spans])


def _as_line(text: Text) -> Line:
    return Line(text.plain, tuple((start, end, str(style)) for start, end, style in text.spans))
