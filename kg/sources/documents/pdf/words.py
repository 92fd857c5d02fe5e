"""The words of a PDF, with their places and fonts."""

import threading
from contextlib import closing
from dataclasses import dataclass
from typing import Any, NamedTuple

from kg.sources import limits
from kg.sources.source import Unreadable

_PDFIUM = threading.Lock()  # the library is not thread-safe


class Word(NamedTuple):
    text: str
    left: float
    right: float
    baseline: float
    """Points from the top of the page."""
    size: float
    font: str
    """The font's name, ending in `*` if it is bold and `/` if italic."""
    in_figure: bool = False
    """Whether it came with a drawing that was placed on the page."""


class Rule(NamedTuple):
    """A straight line of a table, level or upright. Measured like words."""

    left: float
    right: float
    top: float
    bottom: float

    @property
    def is_level(self) -> bool:
        return self.right - self.left > self.bottom - self.top


@dataclass(frozen=True)
class Page:
    width: float
    height: float
    words: list[Word]
    """In the order in which they are drawn."""
    sideways: tuple["Page", ...] = ()
    """The text that runs in each other direction, turned upright: arXiv's stamp, a wide table, the labels of axes."""
    has_image: bool = False
    rules: tuple[Rule, ...] = ()
    turns: int = 0
    """Quarter turns against the clock from the text that is upright."""


@dataclass(frozen=True)
class Document:
    pages: list[Page]
    metadata: dict[str, str]


def load(data: bytes) -> Document:
    import pypdfium2

    if b"%PDF-" not in data[:1024]:
        raise Unreadable("this is not a PDF, whatever its name says. Download it again.")
    if b"%%EOF" not in data.rstrip(b"\0")[-8192:]:
        raise Unreadable("the PDF is damaged: it stops before its end. Download it again.")
    with _PDFIUM:
        try:
            with closing(pypdfium2.PdfDocument(data)) as pdf:
                return Document(_pages(pdf), _metadata(pdf))
        except pypdfium2.PdfiumError as error:
            if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
                raise Unreadable("the PDF is encrypted. Save a copy without its password, and add that.") from None
            raise Unreadable("the PDF is damaged and cannot be opened. Download it again.") from None


def _metadata(pdf: Any) -> dict[str, str]:
    try:
        return {key: " ".join(value.split()) for key, value in pdf.get_metadata_dict().items()}
    except UnicodeError:
        return {}


def _pages(pdf: Any) -> list[Page]:
    from kg.sources.documents.pdf.page_reader import PageReader  # PDFium is slow to import

    if len(pdf) > limits.PDF_PAGES:
        raise Unreadable(f"the PDF has {len(pdf):,} pages, over the limit of {limits.PDF_PAGES:,}. Split it up.")
    pages, characters = [], 0
    for page in pdf:
        with closing(page), closing(page.get_textpage()) as text:
            characters += text.count_chars()
            if characters > limits.BODY_CHARACTERS:
                raise Unreadable(f"the PDF is over the limit of {limits.BODY_CHARACTERS:,} characters. Split it up.")
            pages.append(PageReader(page, text).read())
    return pages
