"""PDF: one paper, with its title, abstract and body.

`words` asks PDFium what can be seen where, `layout` puts that in reading order, and `sections` marks the headings.
`references` takes out their list, `front` reads the first page, and `blocks` makes the body of the rest.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from kg.sources.documents.pdf import blocks, front, identifiers, layout, prose, references, sections, words
from kg.sources.documents.pdf.lines import Line
from kg.sources.fields import Record
from kg.sources.source import Source, Unreadable

_FEWEST_WORDS_A_PAGE = 8
"""Fewer than this is a download stamp on a scanned page."""


def recognises(source: Source) -> bool:
    head = source.head_bytes
    return head.lstrip().startswith(b"%PDF-") or (b"\n%PDF-" in head[:1024] and b"endobj" in head)


def read(source: Source) -> Iterator[Record]:
    document = words.load(source.whole())
    lines, margins = layout.reading_order(document.pages)
    _check_legible(document, lines, source)
    style = sections.body_style(lines)
    joiner = prose.Joiner(lines)
    text, lists = references.split(sections.with_headings(lines, style))
    cited = [entry for listed in lists for entry in references.entries(listed, joiner)]
    matter = front.read(text or lines, style, document.metadata, margins, joiner)
    body = blocks.build(matter.rest, style, joiner, [page.rules for page in document.pages])
    for entry in cited:
        body.add_reference(entry.text, label=entry.label)
    fields: dict[str, Any] = {
        "title": matter.title,
        "abstract": matter.abstract,
        "authors": matter.authors,
        "date": identifiers.date(lines, margins, matter.title_page, cited),
        **identifiers.read(document, text or lines, margins),
    }
    if missing := [field for field in ("title", "abstract") if not fields[field]]:
        source.note(f"found no {' and no '.join(missing)}; the rest of the text is read.")
    record = body.record(fields, page_count=len(document.pages))
    yield replace(record, title_page=matter.title_page, abstract_page=matter.abstract_page)


def _check_legible(document: words.Document, lines: list[Line], source: Source) -> None:
    printed = " ".join(line.text for line in lines).split()
    scans = sum(page.has_image and len(page.words) < 5 * _FEWEST_WORDS_A_PAGE for page in document.pages)
    if len(printed) < _FEWEST_WORDS_A_PAGE * len(document.pages) or scans == len(document.pages):
        raise Unreadable(
            "the PDF has no text to read: it is scanned or blank. Run it through OCR (such as ocrmypdf) first."
        )
    if sum(word.strip(".,;:()").isalpha() and len(word) > 1 for word in printed) < len(printed) / 5:
        raise Unreadable(
            "the PDF's fonts do not say which letters they draw. Get another copy, or run it through OCR "
            "(such as ocrmypdf --force-ocr)."
        )
    if scans > len(document.pages) / 4:
        source.note(f"{scans} of {len(document.pages)} pages are pictures, whose text is not read. OCR would add it.")
