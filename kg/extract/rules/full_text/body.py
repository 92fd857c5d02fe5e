"""A paper's body as its extractors see it: in paragraphs and clauses, with the cards and names that it mentions."""

import re
from bisect import bisect_left, bisect_right
from functools import cached_property
from itertools import groupby

from kg.extract.candidates.cards import CardMention, card_mentions
from kg.extract.candidates.names import is_coined
from kg.extract.candidates.words import common_words, generic_names
from kg.extract.document import Document, Excerpt, Mention, Passage
from kg.extract.rules.full_text.clauses import Clause, Clauses
from kg.extract.rules.full_text.outline import Paragraph, outline
from kg.model import Findings, Span

_CAPTIONED = {"tab": "table", "tbl": "table", "fig": "figure"}


class Body:
    def __init__(self, document: Document, earlier: Findings) -> None:
        self.document = document
        self.paragraphs = document.shared(outline)
        introduced = [link for link in earlier.links if link.relation == "introduces"]
        opening = next(iter(document.paper.text("title").split()), "")
        is_titled = opening.endswith(":") or _is_new_name(opening, document)
        titled = [opening.rstrip(":")] if is_titled else []
        spellings = (name for link in introduced for name in (link.entity.name, link.span.text))
        self.own_names = list(dict.fromkeys([*titled, *spellings]))
        """What the title and the abstract call the paper's own systems."""
        self.whole = Excerpt(document, document.body, "other", self.own_names)
        self._clauses = Clauses(self.paragraphs, self.own_names)
        self._around: dict[tuple[int, int], Clause] = {}
        self._paragraph_of = [paragraph for paragraph in self.paragraphs for _ in paragraph.passages]

    def paragraph(self, mention: Mention) -> Paragraph:
        return self._paragraph_of[mention.passage.index]

    def position(self, paragraph: Paragraph) -> int:
        """Its index in `paragraphs`."""
        return bisect_left(self.paragraphs, paragraph.passages[0].index, key=lambda each: each.passages[0].index)

    def paired(self, paragraph: Paragraph) -> list[Paragraph]:
        """The captions beside a table or a figure that may be its own. Of a caption, those that it may belong to."""
        at = self.position(paragraph)
        beside = self.paragraphs[max(0, at - 1) : at + 2]
        return [each for each in beside if _is_caption_of(each, paragraph) or _is_caption_of(paragraph, each)]

    def mention_at(self, span: Span) -> Mention:
        """The first token of a quote from the body."""
        passages = self.whole.passages

        def start(passage: Passage, at: int = 0) -> int:
            return passage.cleaned.original(passage.starts[at], passage.ends[at])[0]

        passage = passages[max(bisect_right(passages, span.start, key=start) - 1, 0)]
        at = max(bisect_right(range(len(passage)), span.start, key=lambda at: start(passage, at)) - 1, 0)
        return Mention(passage, at, at + 1)

    def clause(self, mention: Mention) -> Clause:
        if mention.offsets not in self._around:
            self._around[mention.offsets] = self._clauses.around(mention)
        return self._around[mention.offsets]

    def cards_in(self, passage: Passage) -> list[CardMention]:
        return self._cards_by_passage.get(passage.index, [])

    @cached_property
    def _cards_by_passage(self) -> dict[int, list[CardMention]]:
        return {index: list(cards) for index, cards in groupby(self.cards, lambda card: card.passage.index)}

    @cached_property
    def cards(self) -> list[CardMention]:
        return [card for card in self.whole.shared(card_mentions) if card.sure and not _is_numbered_thing(card)]


def _is_caption_of(caption: Paragraph, shown: Paragraph) -> bool:
    return caption.form == "caption" and _CAPTIONED.get(caption.text[:3].lower()) == shown.form


def _is_new_name(word: str, document: Document) -> bool:
    """The "H-PLOC" of a title without a colon, but not its "GPU-Accelerated" or "CUDA"."""
    is_common = any(part in generic_names() or part in common_words() for part in word.lower().split("-") if part[1:])
    return is_coined(word) and not is_common and not document.vocabulary.find(word)


def _is_numbered_thing(card: CardMention) -> bool:
    """The T4 of "threads T3 and T4", or the L4 among a figure's layers."""
    is_among_others = card.ambiguous and not neighbours_of(card.text).isdisjoint(card.passage.tokens)
    return is_among_others and card.before(1) not in ("nvidia ", "tesla ", "apple ")


def neighbours_of(label: str) -> set[str]:
    """T3 and T5 for "T4", and none for a name of another shape."""
    numbered = re.fullmatch(r"([A-Z])(\d)", label)
    return {f"{numbered[1]}{int(numbered[2]) + step}" for step in (-1, 1)} if numbered else set()
