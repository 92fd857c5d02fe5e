"""What the LaTeX and HTML readers find in a document, in its order, and the paper that these pieces make.

A piece is running text or a `Part`. Captions, tables and footnotes wait for the end of the paragraph that they are in:

    ["It runs", Part("footnote", "At 300 W."), " on an A100.", PARAGRAPH_END]

gives the paragraph "It runs on an A100.", and then the footnote.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, cast

from kg.model import BlockKind
from kg.sources.documents.body import BodyBuilder, TableCell
from kg.sources.fields import Record
from kg.sources.fields.authors import names_above_affiliations
from kg.sources.source import Source, Unreadable

Field = Literal["title", "subtitle", "authors", "abstract", "date", "year", "doi"]
Mark = Literal["paragraph_end", "line_end", "cell_end", "span"]
FIELDS = ("title", "subtitle", "authors", "abstract", "date", "year", "doi")
FLOATING = ("caption", "table", "figure", "footnote")


@dataclass(frozen=True)
class Part:
    kind: BlockKind | Field | Mark | Literal["reference"]
    text: str = ""
    level: int | None = None
    label: str | None = None
    cells: Sequence[Sequence[TableCell]] = ()
    span: tuple[int, int] = (1, 1)
    """The rows and columns that the cell it stands in covers."""


Piece = str | Part
PARAGRAPH_END = Part("paragraph_end")
LINE_END = Part("line_end")
CELL_END = Part("cell_end")

_AS_TEXT = {"paragraph_end": "\f", "line_end": "\n", "cell_end": "\t"}
_TYPESETTING = [
    (re.compile(r"(?<=\d)[\u2009\u202f](?=\d{3}(?!\d))|[\xad\u200b\u2061-\u2064]"), ""),
    (re.compile(r"\s+"), " "),
    (re.compile(r"\^∘"), "°"),
    # A figure or the name of a card takes no power, so this is a footnote's mark.
    (re.compile(r"(\d ?[×%]|\d\.\d+x|\b[A-Z]{1,2}\d{2,4})\^(?:\d\d?(?:,\d\d?)*|[a-z])\b"), r"\1"),
    (re.compile(r"\^(?=[®™†‡*∗′])|(?<=\d)\^(?=(?:st|nd|rd|th)\b)|(?<=\d) (?=[×%])| (?=[.,;](?: |$))"), ""),
]
_SECTION_NUMBER = r"(?:[\dIVX]+\.? )?"
_ABSTRACT = re.compile(rf"{_SECTION_NUMBER}abstract\W*", re.I)
_REFERENCES = re.compile(rf"{_SECTION_NUMBER}(?:references|bibliography)\W*", re.I)
_ABSTRACT_LABEL = re.compile(r"^(?:Abstract|ABSTRACT)\s*[:.—–]\s*")
_KEYWORDS = re.compile(r"\b(?:Key ?[Ww]ords|KEYWORDS|Index Terms) ?[:—–]")
_NUMBERED_REFERENCE = re.compile(r"\[(\w+)\] ?(.*)")


def text_of(pieces: Iterable[Piece]) -> str:
    """The running text. A form feed ends a paragraph, a line feed a line, and a tab a cell."""
    texts = []
    for piece in pieces:
        if isinstance(piece, str):
            texts.append(piece)
        elif piece.kind == "table":
            texts += ["\n" + "\t".join(cell.text for cell in row) + "\n" for row in piece.cells]
        elif piece.kind == "heading":
            texts.append(f" {piece.text} ")
        else:
            texts.append(_AS_TEXT.get(piece.kind, ""))
    return "".join(texts)


def parts_of(pieces: Iterable[Piece], *kinds: str) -> list[Part]:
    return [piece for piece in pieces if isinstance(piece, Part) and piece.kind in kinds]


def with_footnotes(kind: BlockKind | Field, pieces: Sequence[Piece]) -> list[Piece]:
    """One part of these pieces' text, and the footnotes and captions that stood in it."""
    return [Part(kind, text_of(pieces)), *parts_of(pieces, "footnote", "caption")]


def floating(pieces: Sequence[Piece], kind: BlockKind) -> list[Piece]:
    """The content of a figure or table, whose loose text becomes a block of this kind."""
    loose = [piece for piece in pieces if isinstance(piece, str) or piece.kind not in FLOATING]
    return [*parts_of(pieces, *FLOATING), Part(kind, text_of(loose))]


def fraction(above: str, below: str) -> str:
    """With a space in front, so that 2½ is not 21/2."""
    terms = [term if re.fullmatch(r"[\w.]*", term) else f"({term})" for term in (above.strip(), below.strip())]
    return " " + "/".join(terms)


def tidy(text: str) -> str:
    """On one line, with a number and its sign together."""
    for pattern, replacement in _TYPESETTING:
        text = pattern.sub(replacement, text)
    return text.strip()


def to_record(pieces: Iterable[Piece], source: Source, stated: dict[str, str]) -> Record:
    """`stated` has the fields that the reader found outside the text."""
    body = BodyBuilder()
    found: dict[str, list[str]] = {field: [] for field in FIELDS}
    for part in _with_typed_sections(_in_paragraphs(pieces)):
        if part.kind in FIELDS:
            found[part.kind] += [part.text] if part.text.strip() else []
        elif part.kind == "reference":
            body.add_reference(tidy(part.text), label=part.label)
        elif part.cells:
            body.add_table([cell._replace(text=tidy(cell.text)) for cell in row] for row in part.cells)
        elif re.search(r"\w", part.text):
            body.add(cast(BlockKind, part.kind), tidy(part.text), level=part.level)
    # A supplement repeats the title, so the first counts.
    fields = {field: tidy(texts[0]) for field, texts in found.items() if texts}
    if (subtitle := fields.pop("subtitle", "")) and "title" in fields:
        fields["title"] = f"{fields['title'].rstrip(':')}: {subtitle}"
    if "abstract" in fields:
        fields["abstract"] = _KEYWORDS.split(_ABSTRACT_LABEL.sub("", fields["abstract"]))[0].strip()
    authors = dict.fromkeys(name for text in found["authors"] for name in names_above_affiliations(text))
    record = body.record({**fields, "authors": list(authors), **stated})
    missing = [field for field in ("title", "abstract") if not fields.get(field)]
    if len(missing) == 2 and not record.blocks:
        raise Unreadable("the document has no title, abstract or text. Give the paper's PDF.")
    if missing:
        source.note(f"found no {' and no '.join(missing)}; the rest of the text is read.")
    return record


def _in_paragraphs(pieces: Iterable[Piece]) -> Iterator[Part]:
    running: list[Piece] = []
    waiting: list[Part] = []
    for piece in [*pieces, PARAGRAPH_END]:
        if isinstance(piece, str) or piece.kind in ("line_end", "cell_end", "span"):
            running.append(piece)
        elif piece.kind in FLOATING:
            waiting.append(piece)
        else:
            if (text := text_of(running)).strip():
                yield Part("paragraph", text)
            yield from waiting
            running, waiting = [], []
            if piece.kind != "paragraph_end":
                yield piece


def _with_typed_sections(parts: Iterable[Part]) -> Iterator[Part]:
    """Some authors type the abstract or the references as a section like any other."""
    heading = ""
    abstract = []
    is_front = True
    for part in parts:
        text = tidy(part.text) if part.kind in ("heading", "paragraph") else ""
        if is_front and _ABSTRACT.fullmatch(text):
            heading = text
        elif part.kind == "heading":
            heading, is_front = text, False
            if not _REFERENCES.fullmatch(heading):
                yield part
        elif text and is_front and heading:
            abstract.append(text)
        elif text and _REFERENCES.fullmatch(heading):
            numbered = _NUMBERED_REFERENCE.match(text)
            yield Part("reference", numbered[2], label=numbered[1]) if numbered else Part("reference", text)
        else:
            if part.kind == "reference":  # What follows a real list is text again.
                heading = ""
            yield part
    yield Part("abstract", " ".join(abstract))
