"""A paper as its source gave it, and a quote from it."""

from bisect import bisect_right
from typing import Annotated, Literal
from urllib.parse import quote

from pydantic import Field

from kg.model.base import Frozen
from kg.model.blocks import Block, Reference

TextField = Literal["title", "abstract", "body"]

WITH_THE_BODY = ("blocks", "references", "page_starts", "title_page", "abstract_page")
"""The fields of a Paper that hold only for the file that its body came from."""


class Paper(Frozen):
    """A paper as its source gave it. What the source lacks is None, never invented."""

    id: str | None = None
    """The id that the record came with, which may be only local to its file (`1`, a BibTeX key)."""
    title: str | None = None
    abstract: str | None = None
    body: str | None = None
    """The full text without its references."""
    blocks: tuple[Block, ...] = ()
    """The parts of `body`, in order. Empty where only its text is known."""
    references: tuple[Reference, ...] = ()
    page_starts: tuple[int, ...] = ()
    """The offset in `body` at which each page begins, from the first page on."""
    title_page: int | None = None
    abstract_page: int | None = None
    """The page of the full text, counted from 1, that holds the whole abstract."""
    authors: tuple[str, ...] = ()
    date: Annotated[str, Field(pattern=r"^\d{4}(-\d\d){0,2}$")] | None = None
    """`2026`, `2026-03` or `2026-03-14`: as precise as the source is."""
    arxiv_id: str | None = None
    """Without a version."""
    arxiv_version: Annotated[int, Field(ge=1)] | None = None
    """The 2 of `2401.00001v2`, where the source tells."""
    doi: str | None = None
    """Bare and in lower case."""
    venue: str | None = None
    url: str | None = None
    code_url: str | None = None
    source: str | None = None
    """The name of the file or feed, without its folder."""

    @property
    def year(self) -> int | None:
        return int(self.date[:4]) if self.date else None

    @property
    def address(self) -> str | None:
        """Where to read it on the web. Only http(s) gets through."""
        if self.arxiv_id:
            return f"https://arxiv.org/abs/{quote(self.arxiv_id)}"
        if self.doi:
            return f"https://doi.org/{quote(self.doi)}"
        return self.url if self.url and self.url.lower().startswith(("http://", "https://")) else None

    def text(self, field: TextField) -> str:
        text: str | None = getattr(self, field)
        return text or ""

    def page(self, span: "Span") -> int | None:
        """The page, counted from 1, on which a quote starts."""
        if span.field == "body":
            return bisect_right(self.page_starts, span.start) or None
        return self.title_page if span.field == "title" else self.abstract_page

    def section(self, span: "Span") -> str | None:
        """The nearest heading above a quote from the body: "5.1 Set-up"."""
        if span.field == "body":
            for block in reversed(self.blocks):
                if block.kind == "heading" and block.start <= span.start:
                    return " ".join(self.text("body")[block.start : block.end].split())
        return None


class Span(Frozen):
    """A quote: `text == paper.text(field)[start:end]`, counted in code points."""

    field: TextField
    start: int
    end: int
    text: str


class Notice(Frozen):
    """Something the user should know about their input. `refused` means that part of it was not taken."""

    level: Literal["note", "refused"]
    source: str
    line: int | None = None
    message: str

    def __str__(self) -> str:
        return f"{self.source}{f', line {self.line}' if self.line else ''}: {self.message}"
