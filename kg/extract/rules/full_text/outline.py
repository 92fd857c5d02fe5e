"""The part of the paper that each sentence of a body stands in."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, NamedTuple

from kg.extract.document import Document, Passage
from kg.model import BlockKind
from kg.text.structure import guess_kinds, letters

Section = Literal["background", "related", "experiments", "acknowledgements", "other"]

# Matched without spaces, which small capitals scatter through a heading.
_SECTIONS: dict[Section, re.Pattern[str]] = {
    "acknowledgements": re.compile(r"acknowledg|^funding"),
    "related": re.compile(r"related|(?:prior|previous|existing)(?:work|art|approach)|literature|stateoftheart$"),
    "experiments": re.compile(
        r"experiment|evaluat|results|setup|settings|benchmark|implementation|methodology|performance|testbed|ablation"
        r"|casestud|numerical(?:ex|test)|validation|(?:training|hardware)detail|hyperparam|comput\w*resources|artifact"
    ),
    "background": re.compile(r"introduction|background|preliminar|motivation"),
}
_SET_UP = re.compile(r"experiment|testbed|testsystem|evaluat|(?:gpus|hardware|platforms?|systems|devices)(?:we)?used")
_IMPLEMENTATION = re.compile(r"(?:[a-h]|[ivx]+)?(?:system|prototype)?implementation(?:details)?")
_RUN_IN_TOKENS = 5


@dataclass(frozen=True, eq=False)
class Paragraph:
    """The sentences of one block."""

    passages: list[Passage]
    section: Section
    form: BlockKind
    tells_implementation: bool
    """Under that heading, "it uses NCCL" is said of the paper's own system."""
    heading: str
    """The nearest one above it."""

    @property
    def text(self) -> str:
        return _text(self.passages)


class _Block(NamedTuple):
    passages: list[Passage]
    kind: BlockKind
    level: int | None


def outline(document: Document) -> list[Paragraph]:
    blocks = list(_given_blocks(document) if document.paper.blocks else _guessed_blocks(document.body))
    headings = _Headings()
    paragraphs = []
    for index, (passages, kind, level) in enumerate(blocks):
        if kind == "heading":
            headings.enter(_text(passages), level or 1)
        section = headings.section
        if kind == "paragraph" and len(passages) > 1 and len(passages[0]) <= _RUN_IN_TOKENS:
            section = headings.within(passages[0].text)
        # A float drifts out of its section, but its caption says what it is.
        around = blocks[max(0, index - 1) : index + 2] if kind in ("table", "figure") else [blocks[index]]
        if any(other.kind == "caption" and _SET_UP.search(letters(_text(other.passages)[:100])) for other in around):
            section = "experiments"
        elif section == "acknowledgements" and kind in ("caption", "table", "figure"):
            section = "other"
        tells_implementation = headings.is_implementation and section == "experiments"
        paragraphs.append(Paragraph(passages, section, kind, tells_implementation, headings.last))
    return paragraphs


class _Headings:
    """Follows the headings. A subsection is what its section is, unless its name plainly says otherwise."""

    def __init__(self) -> None:
        self._open: list[tuple[int, Section]] = []
        self.is_implementation = False
        self.last = ""

    @property
    def section(self) -> Section:
        return self._open[-1][1] if self._open else "other"

    def enter(self, name: str, level: int) -> None:
        self._open = [(outer, section) for outer, section in self._open if outer < level]
        self._open.append((level, self.within(name)))
        self.last = name
        self.is_implementation = bool(_IMPLEMENTATION.fullmatch(letters(name)))

    def within(self, name: str) -> Section:
        top = self._open[0][1] if self._open else "other"
        named = next((section for section, pattern in _SECTIONS.items() if pattern.search(letters(name))), None)
        if named == "experiments" and top in ("background", "related") and not _SET_UP.search(letters(name)):
            return self.section
        if named == "related" and "compar" in letters(name):  # "Comparison with prior work"
            return "experiments" if top == "experiments" else "other"
        return self.section if not named or (named == "background" and top == "experiments") else named


def _given_blocks(document: Document) -> Iterator[_Block]:
    blocks = document.paper.blocks
    starts = [block.start for block in blocks]

    def place(passage: Passage) -> int:
        start, _ = passage.cleaned.original(passage.starts[0], passage.ends[0])
        return max(bisect_right(starts, start) - 1, 0)

    for index, passages in groupby(document.body, place):
        yield _Block(list(passages), blocks[index].kind, blocks[index].level)


def _guessed_blocks(body: list[Passage]) -> Iterator[_Block]:
    """For a paper that has only its text, such as one that was made in Python."""
    groups: list[list[Passage]] = []
    for passage in body:
        if not groups or "\n" in passage.source[groups[-1][-1].ends[-1] : passage.starts[0]]:
            groups.append([])
        groups[-1].append(passage)
    for passages, (kind, level) in zip(groups, guess_kinds(map(_text, groups)), strict=True):
        yield _Block(passages, kind, level)


def _text(passages: list[Passage]) -> str:
    return passages[0].source[passages[0].starts[0] : passages[-1].ends[-1]]
