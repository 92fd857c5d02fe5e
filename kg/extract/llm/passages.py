"""The texts that are sent for a paper: its abstract, and the paragraphs of its body that matter most.

The choice does not depend on the vocabulary, so that a new term makes no cached reply useless.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise

from kg.extract.document import Document
from kg.extract.rules.full_text.outline import Paragraph, Section, outline

_REQUEST = 3000
"""Characters of a paper in one request, or about 800 tokens."""
_MOST_REQUESTS = 6
"""For a body, or for an abstract that is really a whole paper."""
_MOST_PARAGRAPHS = 100
_BULLETS = ("•", "- ", "– ")
_REMINDER = 400
_TITLE = 200

_FIGURE = re.compile(r"\d ?(?:[×%]|x\b|times\b|[mµμn]?s\b|seconds|minutes|hours|[MGT]i?B\b|\w*FLOP|FPS|tokens ?/)")
_CARD = re.compile(r"\b(?:NVIDIA|Nvidia|AMD|GeForce|[RG]TX|TPU|Jetson|Gaudi|Ascend|(?:[ABHV]|G[BH]|MI)\d00\w?)\b")
_SET_UP = re.compile(
    r"\b(?:baselines?|compar\w+ (?:\w+ ){0,3}(?:with|to|against)|implement\w* (?:\w+ ){0,3}(?:in|on|with|using)"
    r"|data ?sets?|benchmarks?|workloads?|CUDA|ROCm|version)\b",
    re.IGNORECASE,
)
_WEIGHTS: dict[Section, int] = {"experiments": 3, "other": 1, "background": 1, "related": 0, "acknowledgements": 0}


def request_texts(document: Document) -> list[str]:
    title = " ".join(passage.text for passage in document.passages if passage.field == "title")[:_TITLE]
    abstract = [passage.text for passage in document.passages if passage.field == "abstract"]
    texts = [_joined(title, chunk) for chunk in islice(_chunks(abstract, " "), _MOST_REQUESTS)]
    if chosen := _best(outline(document) if document.paper.body else []):
        # Results seldom repeat their card, so each request is reminded of the sentence that names it.
        reminder = _card_sentence(chosen)
        texts += [_joined(title, "" if reminder in chunk else reminder, chunk) for chunk in _packed(chosen)]
    return texts or ([title] if title else [])


def _best(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Those with the most figures, cards and set-up for their length, in the order of the text."""
    worth = [_worth(paragraph) for paragraph in paragraphs]
    for index, (before, paragraph) in enumerate(pairwise(paragraphs), 1):
        if paragraph.text.startswith(_BULLETS) and (before.text.endswith(":") or before.text.startswith(_BULLETS)):
            worth[index] = max(worth[index], worth[index - 1])  # The list after "We compare with these baselines:"
    chosen: list[int] = []
    for index in sorted(range(len(paragraphs)), key=lambda index: -worth[index])[:_MOST_PARAGRAPHS]:
        more = sorted([*chosen, index])
        if worth[index] and len(_packed([paragraphs[each] for each in more])) <= _MOST_REQUESTS:
            chosen = more
    return [paragraphs[index] for index in chosen]


def _worth(paragraph: Paragraph) -> float:
    """Tables and plots have no sentence to quote."""
    if paragraph.form not in ("paragraph", "caption", "footnote"):
        return 0
    text = paragraph.text
    signs = min(len(_FIGURE.findall(text)), 8) + 3 * bool(_CARD.search(text))
    if paragraph.section == "experiments":
        signs += min(len(_SET_UP.findall(text)), 3)
    return _WEIGHTS[paragraph.section] * signs / (len(text) + 500)


def _card_sentence(paragraphs: list[Paragraph]) -> str:
    prose = (each for each in paragraphs if each.section == "experiments" and each.form == "paragraph")
    sentences = (passage.text for paragraph in prose for passage in paragraph.passages)
    return next((text for text in sentences if _CARD.search(text) and len(text) <= _REMINDER), "")


def _packed(paragraphs: list[Paragraph]) -> list[str]:
    """As texts that each fit a request. Of a paragraph that would fill them all, only the start is taken."""
    sentences = ((passage.text for passage in paragraph.passages) for paragraph in paragraphs)
    return list(_chunks((piece for each in sentences for piece in islice(_chunks(each, " "), _MOST_REQUESTS)), "\n\n"))


def _chunks(pieces: Iterable[str], separator: str) -> Iterator[str]:
    chunk = ""
    for piece in pieces:
        if chunk and len(chunk) + len(piece) > _REQUEST:
            yield chunk
            chunk = ""
        chunk = f"{chunk}{separator}{piece}" if chunk else piece
    if chunk:
        yield chunk


def _joined(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))
