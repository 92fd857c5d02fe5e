"""From LaTeXML's elements to the pieces of a paper."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from kg.sources import limits
from kg.sources.documents import parts
from kg.sources.documents.body import TableCell
from kg.sources.documents.html.formulas import formula
from kg.sources.documents.parts import LINE_END, PARAGRAPH_END, Part, Piece, text_of, tidy

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

_SILENT_TAGS = ("script", "style", "nav", "button", "form", "dialog", "template", "noscript", "img", "del", "s")
_SILENT = {
    *("ltx_note_mark", "ltx_note_type", "ltx_tag_note", "ltx_role_footnotemark", "ltx_tag_item", "ltx_tag_equation"),
    *("ltx_tag_listingline", "ltx_tag_bibitem", "ltx_bib_cited", "ltx_listing_data", "ltx_TOC", "ltx_ERROR"),
    *("ltx_author_notes", "ltx_role_thanks", "ltx_keywords", "ltx_classification", "ltx_dates", "ltx_title_abstract"),
    *("ltx_missing_citation", "ltx_phantom", "ltx_role_margin", "ltx_role_todo", "ltx_rdf", "ltx_pubnotes", "sr-only"),
    *("ltx_note_frontmatter", "ltx_title_acknowledgements", "package-alerts", "ltx_ulem_sout"),
}
_PARAGRAPHS = {"ltx_para", "ltx_item", "ltx_quote", "ltx_theorem", "ltx_proof"}
_LEVELS = {"subsection": 2, "subsubsection": 3, "paragraph": 4, "subparagraph": 5}
_HEADING = re.compile(r"ltx_title_(part|chapter|appendix|(?:sub)*section|(?:sub)?paragraph)")
_NOT_SHOWN = re.compile(r"display: ?none|visibility: ?hidden")
_WHITE = re.compile(r"(?:(?<!-)|-fg-)color: ?(?:#FFF(?:FFF)?|white)\b", re.I)
_LABEL = re.compile(r"\d{1,3}|[^\W\d][\w+]*\d\d[a-z]?")


def classes(element: "Element") -> set[str]:
    return set((element.get("class") or "").split())


def _is_hidden(element: "Element") -> bool:
    """White text too, unless a table or a figure may give it a background."""
    style = element.get("style") or ""
    if element.get("hidden") is not None or _NOT_SHOWN.search(style):
        return True
    if not _WHITE.search(style):
        return False
    around = (element, *element.iterancestors())
    return not any(each.tag in ("table", "figure", "svg") or "background" in each.get("style", "") for each in around)


class Walker:
    def __init__(self, article: "Element") -> None:
        self._labels = dict(_citation_labels(article))
        title = next((each for each in article.iter("h1") if "ltx_title_document" in classes(each)), None)
        # What LaTeXML could not make sense of in the preamble stands before the title.
        before = [] if title is None else title.itersiblings(preceding=True)
        self._debris = {element for element in before if "ltx_para" in classes(element)}

    def walk(self, element: "Element") -> list[Piece]:
        names = classes(element)
        if element.tag in _SILENT_TAGS or names & _SILENT or element in self._debris or _is_hidden(element):
            return []
        if element.tag == "math":
            return [formula(element) if len(element) else element.get("alttext") or ""]
        if element.tag == "br":
            return [LINE_END]
        if "ltx_tabular" in names:
            return self._table(element)
        pieces = self._content(element)
        if element.tag == "sup":
            return ["^", *pieces]
        if element.tag == "sub":
            return ["_", *pieces]
        if element.tag == "cite" and not re.search(r"\w", text_of(pieces)):
            return []
        return self._marked(element, names, pieces)

    def _content(self, element: "Element") -> list[Piece]:
        pieces: list[Piece] = [(element.text or "").replace("\n", " ")]
        for child in element:
            pieces += [*self.walk(child), (child.tail or "").replace("\n", " ")]
        return pieces

    def _marked(self, element: "Element", names: set[str], pieces: list[Piece]) -> list[Piece]:
        """The content of an element, as what its classes say that it is."""
        if heading := _HEADING.search(element.get("class") or ""):
            text = Part("heading", text_of(pieces), level=_LEVELS.get(heading[1], 1))
            return [text, *parts.parts_of(pieces, "footnote")]
        if "ltx_title_document" in names:
            return [Part("title", text_of(pieces))]
        if "ltx_subtitle" in names:
            return [Part("subtitle", text_of(pieces))]
        if "ltx_personname" in names:  # LaTeXML prints \And as an ampersand.
            return [Part("authors", re.sub(r"&(?=\S)|\s&\s+(?=\n)", "\f", text_of(pieces)).replace("\u2003", "\t"))]
        if "ltx_authors" in names:
            return [*parts.parts_of(pieces, "authors")]
        if "ltx_abstract" in names:
            return [*parts.with_footnotes("abstract", _outside_figures(pieces)), *parts.parts_of(pieces, "table")]
        if "ltx_note" in names:
            is_footnote = names & {"ltx_role_footnote", "ltx_role_footnotetext", "ltx_role_endnote"}
            return parts.with_footnotes("footnote", pieces) if is_footnote else []
        if "ltx_caption" in names:
            return parts.with_footnotes("caption", pieces)
        if "ltx_bibitem" in names:
            return [Part("reference", text_of(pieces), label=self._label(element))]
        if "ltx_bibliography" in names:
            return [*parts.parts_of(pieces, "reference")]
        if "ltx_acknowledgements" in names:
            return [Part("heading", "Acknowledgements", level=1), *pieces, PARAGRAPH_END]
        if element.tag == "figure" or names & {"ltx_listing", "ltx_verbatim", "ltx_picture"}:
            if element.tag in ("code", "span") and "ltx_verbatim" in names:
                return pieces
            return parts.floating(pieces, "footnote" if "ltx_table" in names else "figure")
        if names & _PARAGRAPHS:
            return [PARAGRAPH_END, *pieces, PARAGRAPH_END]
        is_apart = element.tag in ("p", "td", "div") or names & {"ltx_p", "ltx_bibblock", "ltx_listingline"}
        return [" ", *pieces, " "] if is_apart else pieces

    def _table(self, table: "Element") -> list[Piece]:
        rows, footnotes = [], []
        for row in _nearest(table, "ltx_tr"):
            cells = []
            for cell in _nearest(row, "ltx_td"):
                pieces = self._content(cell)
                cells.append(TableCell(text_of(pieces), _span(cell, "rowspan"), _span(cell, "colspan")))
                footnotes += parts.parts_of(pieces, "footnote", "caption", "figure")
            rows.append(cells)
        return [Part("table", cells=rows), *footnotes]

    def _label(self, item: "Element") -> str | None:
        if label := self._labels.get(item.get("id") or ""):
            return label
        tag = next(_nearest(item, "ltx_tag_bibitem"), None)
        printed = "" if tag is None else tidy(text_of(self._content(tag))).strip("[]().")
        return printed if _LABEL.fullmatch(printed) else None


def _citation_labels(article: "Element") -> Iterator[tuple[str, str]]:
    """Each entry's id, with the number that the text cites it by. The list may show names and years instead."""
    for citation in article.iter("cite"):
        for link in citation.iter("a"):
            if _LABEL.fullmatch(label := "".join(map(str, link.itertext())).strip()):
                yield (link.get("href") or "").partition("#")[2], label


def _outside_figures(pieces: list[Piece]) -> list[Piece]:
    return [piece for piece in pieces if isinstance(piece, str) or piece.kind != "table"]


def _nearest(element: "Element", name: str) -> Iterator["Element"]:
    """The descendants of this class, but not theirs. In a box, LaTeXML makes a table of spans."""
    for child in element:
        if name in classes(child):
            yield child
        else:
            yield from _nearest(child, name)


def _span(cell: "Element", direction: str) -> int:
    found = re.search(rf"ltx_{direction}_(\d+)", cell.get("class") or "")
    number = found[1] if found else cell.get(direction) or ""
    return min(int(number), limits.TABLE_SPAN) if re.fullmatch(r"[1-9]\d{0,8}", number) else 1
