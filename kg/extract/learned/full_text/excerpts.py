"""The parts of a body that the network reads, each as it reads an abstract. Reading all would take twice as long."""

import re
from collections.abc import Collection

from kg.extract.candidates.figures import figures
from kg.extract.document import Document, Excerpt, Passage
from kg.extract.rules.full_text.outline import Paragraph, outline

_TELLS_OF_SET_UP = re.compile(
    r"\b(?:implemented|implementation|we (?:\w+ )?(?:use|implement|evaluate|compare|buil|develop|leverage|extend"
    r"|employ)|buil[dt]s? (?:up)?on|on top of|written in|baseline|benchmark|data ?set|outperform)",
    re.IGNORECASE,
)
# Work on an excerpt grows with the square of its figures.
_MOST_SENTENCES = 14


def excerpts(document: Document, own_names: Collection[str]) -> dict[Excerpt, Paragraph]:
    found = {}
    for paragraph in document.shared(outline):
        if paragraph.form in ("paragraph", "caption", "footnote") and paragraph.section != "acknowledgements":
            section = paragraph.section if paragraph.form == "paragraph" else paragraph.form
            for start in range(0, len(paragraph.passages), _MOST_SENTENCES):
                passages = paragraph.passages[start : start + _MOST_SENTENCES]
                excerpt = Excerpt(document, passages, section, own_names)
                if paragraph.section == "experiments" or (paragraph.form == "paragraph" and excerpt.shared(figures)):
                    found[excerpt] = paragraph
                elif telling := [passage for passage in passages if _tells_of_set_up(passage)]:
                    found[Excerpt(document, telling, section, own_names)] = paragraph
    return found


def _tells_of_set_up(passage: Passage) -> bool:
    return bool(_TELLS_OF_SET_UP.search(passage.text)) or any(hit.term.kind == "software" for hit in passage.hits)
