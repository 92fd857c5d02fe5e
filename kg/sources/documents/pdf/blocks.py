"""From the lines of the body to its blocks."""

import re
from collections.abc import Iterator, Sequence

from kg.sources.documents.body import BodyBuilder
from kg.sources.documents.pdf import floats, tables
from kg.sources.documents.pdf.lines import Line, runs, text_of
from kg.sources.documents.pdf.prose import Joiner, Part, mended, paragraphs
from kg.sources.documents.pdf.sections import Style, heading_levels
from kg.sources.documents.pdf.words import Rule

Rules = Sequence[Sequence[Rule]]
"""Those of each page."""
_BETWEEN_LABELS = 0.9
"""In sizes of the type."""


def build(lines: Sequence[Line], style: Style, joiner: Joiner, rules: Rules) -> BodyBuilder:
    parts = mended(list(_parts(lines, style, rules)), style)
    levels = heading_levels([part.lines[0] for part in parts if part.kind == "heading"])
    body = BodyBuilder()
    for part in parts:
        first = part.lines[0]
        if part.kind == "figure":
            body.add_printed("figure", [(first.page, _labels(part.lines))])
        elif part.kind != "table":
            pages = (line.page for line in part.lines)
            pieces = list(zip(pages, joiner.pieces(part.lines), strict=True))
            body.add_printed(part.kind, pieces, level=levels.get(first))
        elif cells := tables.grid(part.lines, rules[first.page]):
            body.add_table(cells, page=first.page)
        else:
            body.add_printed("table", [(first.page, tables.as_text(part.lines))])
    return body


def _labels(lines: Sequence[Line]) -> str:
    """Kept apart like a table's cells, lest two entries of a legend read as one name."""
    return "\n".join(" | ".join(map(text_of, runs(line.words, _BETWEEN_LABELS))) for line in lines)


def _parts(lines: Sequence[Line], style: Style, rules: Rules) -> Iterator[Part]:
    apart = floats.find(lines, style, rules)
    taken = {line for parts in apart.values() for part in parts for line in part.lines}
    text: list[Line] = []
    for line in lines:
        if line in apart:
            yield from _text_parts(text, style, rules)
            yield from apart[line]
            text = []
        elif line not in taken:
            text.append(line)
    yield from _text_parts(text, style, rules)


def _text_parts(lines: list[Line], style: Style, rules: Rules) -> Iterator[Part]:
    """What no caption claims may still be a table or the labels of a drawing."""
    for paragraph in paragraphs(lines, style):
        words = [word for line in paragraph for word in line.text.split()]
        is_sentence = sum(bool(re.fullmatch(r"[a-z]+[,.]?", word)) for word in words) > 0.4 * len(words)
        is_small = all(line.size < style.size - 0.6 for line in paragraph)
        if paragraph[0].heading:
            yield Part("heading", paragraph)
        elif not is_sentence and sum("\t" in line.text for line in paragraph) > 2:
            yield Part("table" if tables.is_table(paragraph, rules[paragraph[0].page]) else "figure", paragraph)
        elif is_small and not (is_sentence and len(words) > 5) and not paragraph[-1].text.endswith("."):
            yield Part("figure", paragraph)
        else:
            yield Part("paragraph", paragraph)
