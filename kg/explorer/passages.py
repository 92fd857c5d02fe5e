"""A paper's text as the page shows it, and where each quote lies in it."""

import re
from bisect import bisect_left, bisect_right
from functools import cache

from kg.model import Finding, Paper, PartQuote
from kg.text import clean

_LATEX = re.compile(r"\\[A-Za-z%$&_#]|times(?<=\dtimes)|~(?<=[A-Za-z]~)\w")
"""Such as `\\times`, `2times` or `Fig~3`. Each branch starts with one fixed character, which is quick to find."""
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


def readable(text: str) -> str:
    """LaTeX made plain. Other text stays as it is, since its `$` and `{` are not markup."""
    return clean(text).text if _LATEX.search(text) else text


class Passage:
    """A readable text. It maps offsets in the source, in code points, to its own, in JavaScript's UTF-16 units."""

    def __init__(self, source: str) -> None:
        cleaned = clean(source) if _LATEX.search(source) else None
        self.text = cleaned.text if cleaned else source
        self._origin = cache(lambda offset: cleaned.original(offset, offset + 1)) if cleaned else None
        self._astral = [found.start() for found in _ASTRAL.finditer(self.text)]

    def locate(self, start: int, end: int) -> list[int]:
        if origin := self._origin:
            offsets = range(len(self.text))
            start = bisect_right(offsets, start, key=lambda offset: origin(offset)[1])
            end = max(start, bisect_left(offsets, end, key=lambda offset: origin(offset)[0]))
        return [offset + bisect_left(self._astral, offset) for offset in (start, end)]


class Passages:
    """The title, the abstract, and of a full text only the sentences that are quoted."""

    def __init__(self, paper: Paper) -> None:
        self._paper = paper
        self._passages = [Passage(paper.text("title")), Passage(paper.text("abstract"))]
        self._excerpts: dict[tuple[int, int], int] = {}
        self.sections: list[str | None] = []
        """The heading above each sentence from the full text."""

    @property
    def texts(self) -> list[str]:
        return [passage.text for passage in self._passages]

    def locate(self, finding: Finding | PartQuote) -> list[int]:
        """The passage's number, the quote's start and end, its sentence's start and end, and its page or 0."""
        span = finding.span
        first, last = min(span.start, finding.sentence[0]), max(span.end, finding.sentence[1])
        number, shift = int(span.field == "abstract"), 0
        if span.field == "body":
            if (first, last) not in self._excerpts:
                self._excerpts[first, last] = len(self._passages)
                self._passages.append(Passage(self._paper.text("body")[first:last]))
                heading = self._paper.section(span)
                self.sections.append(heading and readable(heading))
            number, shift = self._excerpts[first, last], first
        passage = self._passages[number]
        return [
            number,
            *passage.locate(span.start - shift, span.end - shift),
            *passage.locate(first - shift, last - shift),
            self._paper.page(span) or 0,
        ]
