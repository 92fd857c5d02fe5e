"""arXiv's HTML page of a paper, and ar5iv's. LaTeXML makes both, and its `ltx_*` classes say what each element is."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from kg.sources import limits
from kg.sources.documents import parts
from kg.sources.documents.html.walker import Walker, classes
from kg.sources.fields import Record, identifiers
from kg.sources.source import NotAPaper, Source, Unreadable

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

SUFFIXES = (".html", ".htm", ".xhtml")

_PAGE = re.compile(r"\s*(?:(?:<\?xml[^>]*>|<!--(?:(?!-->).)*+-->)\s*)*+<(?:!doctype html|html)", re.I | re.S)
_XML_DECLARATION = re.compile(r"^\s*<\?xml[^>]*>")
_STAMP = re.compile(r"(arXiv:\S+)\s+\[\S+\]\s+(\d\d? \w{3} \d{4})")
_OWN_ADDRESS = '//base/@href | //meta[@property="og:url"]/@content | //link[@rel="canonical"]/@href'
_SAVED_FROM = re.compile(r"<!-- saved from url=\(\d+\)(https://(?:ar5iv\.labs\.)?arxiv\.org/[^\s#?]+)")
_NO_PAPER = (
    "this is a web page, but not arXiv's HTML of a paper; perhaps an abstract, login or error page. "
    "Save arxiv.org/html/ID, give the PDF, or use `kg fetch arxiv --id`."
)


def recognises(source: Source) -> bool:
    return bool(_PAGE.match(source.head))


def read(source: Source) -> Iterator[Record]:
    from lxml import etree

    text = source.text(limits.HTML_CHARACTERS, "Give the paper's PDF.")
    if "ltx_document" not in text:
        raise NotAPaper(_NO_PAPER)
    parser = etree.HTMLParser(remove_comments=True, remove_pis=True, no_network=True, huge_tree=True)
    page = etree.fromstring(_XML_DECLARATION.sub("", text), parser)
    elements = () if page is None else (*page.iter("article"), *page.iter("div"))  # arXiv's banners have the class too.
    article = next((element for element in elements if "ltx_document" in classes(element)), None)
    if article is None:
        raise NotAPaper(_NO_PAPER)
    if "</article>" not in text and "</html>" not in text:
        source.note("the page is cut short, and so is the paper's text. Download it again.")
    try:
        pieces = Walker(article).walk(article)
    except RecursionError:
        raise Unreadable("its elements are nested too deep. Give the paper's PDF.") from None
    yield parts.to_record(pieces, source, _stated(page, text))


def _stated(page: "Element", text: str) -> dict[str, str]:
    """The arXiv id and date of the stamp. ar5iv has none, and gives the id in the page's own address."""
    if stamp := _STAMP.search(str(page.xpath('string(//*[@id="watermark-tr"])'))):
        return {"arxiv_id": stamp[1], "date": stamp[2]}
    saved = _SAVED_FROM.search(text[:1000])
    address = str(page.xpath(f"string({_OWN_ADDRESS})")) or (saved[1] if saved else "")
    id = address.partition("/html/")[2].strip("/")
    return {"arxiv_id": id} if identifiers.arxiv_id(id) else {}
