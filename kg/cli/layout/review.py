"""The items of `kg review`, each with the commands that settle it."""

from collections.abc import Iterator, Sequence
from typing import Any

from kg.answers.review.items import VocabularyLine
from kg.answers.rows import Quoted
from kg.cli.layout import quotes
from kg.cli.lines import Line, line, padded, styled
from kg.cli.tables import GAP

_COMMANDS = ("merge", "distinct", "bind", "keep", "reject", "undo")


def item_lines(rows: Sequence[Any]) -> Iterator[Line]:
    """Commands and vocabulary lines are never wrapped, so that they can be pasted."""
    additions = [row for row in rows if isinstance(row, VocabularyLine)]
    headers = {each.file: each.header for each in additions if each.header}
    for file, header in headers.items():
        yield line(f"{GAP}Start {file} with: ", styled(header, "yellow"))
    for at, row in enumerate(rows):
        if at or headers:
            yield Line()
        yield from quotes.heading(row.item, row.why)
        if isinstance(row, Quoted):
            yield from quotes.sentence([row], GAP * 2)
        if isinstance(row, VocabularyLine):
            yield line(GAP * 2, styled("add to", "dim"), f" {row.file}: ", styled(row.line, "yellow"))
        commands = {word: command for word in _COMMANDS if (command := getattr(row, word, None))}
        room = max(map(len, ["add to", *commands]))
        for word, command in commands.items():
            yield line(GAP * 2, padded(word, room, "dim"), " ", styled(command, "yellow"))
