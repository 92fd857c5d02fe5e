"""A corrected link's count of GPUs and its version, each with its quote."""

from collections.abc import Sequence

from kg.extract import Document
from kg.model import Link, PartQuote
from kg.model.choices import NONE
from kg.store.corrections.kinds import AddLink, CorrectionError
from kg.store.corrections.quotes import find_count, find_quote, nearest, sentence_around

_PARTS = ("gpus", "version")


def inherited(link: Link, replaced: Sequence[Link]) -> Link:
    """The link with the parts of those that it replaces: the largest count, and the first version."""
    for part in _PARTS:
        if givers := [old for old in replaced if getattr(old, part)]:
            giver = max(givers, key=lambda old: old.gpus or 0)
            # A part without a quote of its own stands in the sentence of its link.
            own = PartQuote(part=part, about=str(getattr(giver, part)), span=giver.span, sentence=giver.sentence)
            quote = next((each for each in giver.quotes if each.part == part), own)
            link = _with(link, part, getattr(giver, part), quote)
    return link


def corrected(link: Link, correction: AddLink, document: Document) -> Link:
    paper = document.paper
    for part in _PARTS:
        value = getattr(correction, part)
        if value == NONE:
            link = _with(link, part, None)
        elif value:
            if part == "gpus":
                places, words = find_count(paper, value), f"{value} GPUs"
            else:
                places, words = find_quote(paper, value) + find_quote(paper, f"v{value}"), value
            if not places:
                raise CorrectionError(f"The paper has no words such as “{words}”, and every part is a quote.")
            span = nearest(places, link)
            quote = PartQuote(part=part, about=str(value), span=span, sentence=sentence_around(document, span))
            link = _with(link, part, value, quote)
    return link


def _with(link: Link, part: str, value: object, *quotes: PartQuote) -> Link:
    others = [quote for quote in link.quotes if quote.part != part]
    return link.model_copy(update={part: value, "quotes": (*others, *quotes)})
