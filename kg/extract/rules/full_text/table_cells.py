"""A paper's tables as columns of cells, each cell with the headings above it and the labels to its left."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from kg.model import Block, Cell, Paper, PartQuote, Span

_NUMBER = re.compile(r"(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?")
_TABLE_CAPTION = re.compile(r"Tab(?:le|\.)", re.I)


@dataclass(frozen=True)
class Text:
    """A cell or a caption."""

    text: str
    start: int
    line: tuple[int, int]
    """The whole row or caption, which stands for its sentence."""

    def span(self, first: int = 0, last: int | None = None) -> Span:
        words = self.text[first:last]
        return Span(field="body", start=self.start + first, end=self.start + first + len(words), text=words)

    def quote(self, part: str, about: str, first: int = 0, last: int | None = None) -> PartQuote:
        return PartQuote(part=part, about=about, span=self.span(first, last), sentence=self.line)

    @property
    def number(self) -> float | None:
        """The one that it starts with."""
        found = _NUMBER.match(self.text)
        return float(found[0].replace(",", "")) if found else None


@dataclass(frozen=True)
class Column:
    headings: list[Text]
    """From the top down."""
    cells: dict[int, Text]
    """By row. A cell that spans several rows or columns is left out."""

    @property
    def heading(self) -> str:
        return " ".join(heading.text for heading in self.headings)


@dataclass(frozen=True)
class Table:
    caption: Text | None
    columns: list[Column]
    labels: dict[int, list[Text]]
    """Of each row: its cells that have words."""


def tables(paper: Paper) -> Iterator[tuple[Table, Table]]:
    """Each one as it stands, and with its rows as columns."""
    body = paper.text("body")
    for index, block in enumerate(paper.blocks):
        if block.cells:
            caption = _caption(body, paper.blocks[max(index - 1, 0) : index + 2])
            texts = {cell: _text(body, block, cell) for cell in block.cells}
            yield _table(caption, texts), _table(caption, {_turned(cell): text for cell, text in texts.items()})


def _caption(body: str, around: Sequence[Block]) -> Text | None:
    """None for a table between two captions."""
    found = [block for block in around if block.kind == "caption" and _TABLE_CAPTION.match(body, block.start)]
    if len(found) != 1:
        return None
    return Text(body[found[0].start : found[0].end], found[0].start, (found[0].start, found[0].end))


def _text(body: str, block: Block, cell: Cell) -> Text:
    start = max(body.rfind("\n", block.start, cell.start) + 1, block.start)
    end = body.find("\n", cell.end, block.end)
    return Text(body[cell.start : cell.end], cell.start, (start, block.end if end < 0 else end))


def _turned(cell: Cell) -> Cell:
    return cell.model_copy(update={"row": cell.column, "column": cell.row, "rows": cell.columns, "columns": cell.rows})


def _table(caption: Text | None, texts: dict[Cell, Text]) -> Table:
    depth = _head_depth(texts)
    columns = [Column([], {}) for _ in range(max(cell.column + cell.columns for cell in texts))]
    labels: dict[int, list[Text]] = {}
    for cell, text in sorted(texts.items(), key=lambda item: (item[0].row, item[0].column)):
        if cell.row < depth:
            for column in columns[cell.column : cell.column + cell.columns]:
                column.headings.append(text)
            continue
        if cell.rows == cell.columns == 1:
            columns[cell.column].cells[cell.row] = text
        if re.search(r"[^\W\d]{2}", text.text):
            for row in range(cell.row, cell.row + cell.rows):
                labels.setdefault(row, []).append(text)
    return Table(caption, columns, labels)


def _head_depth(texts: dict[Cell, Text]) -> int:
    """A heading that spans columns has more headings under it, unless numbers follow."""
    depth = max((cell.rows for cell in texts if cell.row == 0), default=1)
    while any(cell.row == depth - 1 and cell.columns > 1 for cell in texts):
        below = [text for cell, text in texts.items() if cell.row == depth]
        if 2 * sum(text.number is not None for text in below) >= len(below):
            break
        depth += 1
    return depth
