"""A finding is something that a paper says, with the quote that shows it."""

from typing import Annotated

from pydantic import Field, PositiveInt

from kg.model.base import Frozen
from kg.model.entities import Entity, Relation
from kg.model.papers import Paper, Span

Confidence = Annotated[float, Field(ge=0, le=1)]

USER = "user"
"""The `extractor` of a link or claim that a correction made."""
BY_MODEL = "llm:"
"""How the `extractor` of a language model's finding starts. The model's name follows."""


class PartQuote(Frozen):
    """The words that support one part of a finding. They may stand in another sentence than the finding."""

    part: str
    """The name of the finding's field."""
    about: str
    """Which of the field's values: an entity's id, a rival's text, or the value itself."""
    span: Span
    sentence: tuple[int, int]

    def sentence_text(self, paper: Paper) -> str:
        return paper.text(self.span.field)[slice(*self.sentence)]


class Finding(Frozen):
    """What a link and a claim have in common: the evidence."""

    span: Span
    sentence: tuple[int, int]
    """The start and end of the quote's sentence, in the same field."""
    extractor: str
    confidence: Confidence = 1.0
    quotes: tuple[PartQuote, ...] = ()

    @property
    def is_by_model(self) -> bool:
        return self.extractor.startswith(BY_MODEL)

    @property
    def quotes_elsewhere(self) -> list[PartQuote]:
        """Those that stand in another sentence than the finding's own quote."""
        own = (self.span.field, self.sentence)
        return [quote for quote in self.quotes if (quote.span.field, quote.sentence) != own]

    def sentence_text(self, paper: Paper) -> str:
        return paper.text(self.span.field)[slice(*self.sentence)]


class Link(Finding):
    """A paper's relation to an entity. An architecture is linked by `usesArchitecture` or `mentionsHardware`."""

    relation: Relation
    entity: Entity
    gpus: PositiveInt | None = None
    """Of a card in use: the most of them in one run."""
    version: str | None = None
    """Of a framework, as the text gives it."""
