"""A paper made ready for extractors: cleaned, cut into sentences and scanned for the vocabulary."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

from kg.model import RELATION_KINDS, Entity, Link, Paper, PartQuote, Relation, Span, TextField
from kg.text import CleanText, Sentence, clean, split_sentences
from kg.vocabulary import Hit, Vocabulary
from kg.vocabulary.entities import entity_for

_T = TypeVar("_T")
UNNAMED = "extractor"
"""Stands in a finding until the pipeline writes the name under which its extractor is registered."""


@dataclass(frozen=True, slots=True, eq=False)
class Passage(Sentence):
    """A sentence in its paper."""

    field: TextField
    cleaned: CleanText
    index: int
    """Its place in `Document.passages` or `Document.body`."""
    hits: list[Hit]


@dataclass(frozen=True, slots=True, eq=False)
class Mention:
    """The tokens of a passage from `first` up to `last`."""

    passage: Passage
    first: int
    last: int

    @property
    def text(self) -> str:
        return self.passage.between(self.first, self.last)

    @property
    def offsets(self) -> tuple[int, int]:
        """In the cleaned text. They are the same in every excerpt that holds it."""
        return self.passage.starts[self.first], self.passage.ends[self.last - 1]

    @property
    def places(self) -> list[tuple[int, int]]:
        """Each of its tokens, as the passage's index and the token's."""
        return [(self.passage.index, at) for at in range(self.first, self.last)]

    @property
    def span(self) -> Span:
        """The quote, as the paper has it before any cleaning."""
        passage = self.passage
        start, end = passage.cleaned.original(*self.offsets)
        return Span(field=passage.field, start=start, end=end, text=passage.cleaned.source[start:end])

    def evidence(self, confidence: float) -> dict[str, Any]:
        """The fields of a `Finding` that quotes it."""
        return {"span": self.span, "sentence": self.sentence, "extractor": UNNAMED, "confidence": round(confidence, 2)}

    @property
    def sentence(self) -> tuple[int, int]:
        passage = self.passage
        opening, closing = passage.cleaned.original(passage.starts[0], passage.ends[-1])
        start, end = passage.cleaned.original(*self.offsets)
        return min(start, opening), max(end, closing)

    def before(self, count: int) -> str:
        """Up to `count` tokens before it, in lower case, with a space after each."""
        return " ".join([*self.passage.lower[max(0, self.first - count) : self.first], ""])

    def after(self, count: int) -> str:
        """Up to `count` tokens after it, in lower case, with a space after each."""
        return " ".join([*self.passage.lower[self.last : self.last + count], ""])

    def until(self, later: "Mention") -> str:
        """The tokens between it and a later mention, as `after` gives them."""
        return self.after(max(0, later.first - self.last))

    def overlaps(self, other: "Mention") -> bool:
        return self.passage is other.passage and self.first < other.last and other.first < self.last

    def quote(self, part: str, about: str) -> PartQuote:
        return PartQuote(part=part, about=about, span=self.span, sentence=self.sentence)

    def link(self, relation: Relation, entity: Entity, confidence: float) -> Link:
        return Link(relation=relation, entity=entity, **self.evidence(confidence))


class Document:
    """What an extractor gets. `paper`, `vocabulary` and `link` are public; the rest serves the built-in extractors."""

    own_names: Collection[str] = ()
    """What the paper calls its own systems, where that is known from outside `passages`."""

    def __init__(self, paper: Paper, vocabulary: Vocabulary) -> None:
        self.paper = paper
        self.vocabulary = vocabulary
        self._shared: dict[Callable[[Document], Any], Any] = {}

    def link(
        self, relation: Relation, name: str, field: TextField, start: int, end: int, *, confidence: float = 1.0
    ) -> Link:
        """A link to the thing called `name` that quotes `paper.text(field)[start:end]`."""
        text = self.paper.text(field)
        passages = self.body if field == "body" else [passage for passage in self.passages if passage.field == field]
        bounds = (passage.cleaned.original(passage.starts[0], passage.ends[-1]) for passage in passages)
        around = [(start, end), *(bound for bound in bounds if bound[0] < end and start < bound[1])]
        return Link(
            relation=relation,
            entity=entity_for(name, self.vocabulary, RELATION_KINDS[relation]),
            span=Span(field=field, start=start, end=end, text=text[start:end]),
            sentence=(min(bound[0] for bound in around), max(bound[1] for bound in around)),
            extractor=UNNAMED,
            confidence=confidence,
        )

    @cached_property
    def passages(self) -> list[Passage]:
        """The sentences of the title and the abstract."""
        return self._read("title", "abstract")

    @cached_property
    def body(self) -> list[Passage]:
        return self._read("body")

    @cached_property
    def words(self) -> frozenset[str]:
        """The tokens of the title and the abstract, in lower case."""
        return frozenset().union(*(passage.lower for passage in self.passages))

    def shared(self, compute: Callable[["Document"], _T]) -> _T:
        """`compute(self)`, worked out once however many extractors ask."""
        if compute not in self._shared:
            self._shared[compute] = compute(self)
        result: _T = self._shared[compute]
        return result

    def has(self, compute: Callable[["Document"], object]) -> bool:
        return compute in self._shared

    def share(self, compute: Callable[["Document"], _T], result: _T) -> None:
        """Gives `shared` a result that was worked out elsewhere."""
        self._shared[compute] = result

    def _read(self, *fields: TextField) -> list[Passage]:
        passages: list[Passage] = []
        for field in fields:
            cleaned = clean(self.paper.text(field))
            for sentence in split_sentences(cleaned.text):
                tokens = sentence.source, sentence.tokens, sentence.lower, sentence.starts, sentence.ends
                passages.append(Passage(*tokens, field, cleaned, len(passages), self.vocabulary.scan(sentence)))
        return passages


class Excerpt(Document):
    """Sentences of a body, as a document of their own. All that reads an abstract's `passages` can read them."""

    def __init__(self, whole: Document, passages: Iterable[Passage], section: str, own_names: Collection[str]) -> None:
        super().__init__(whole.paper, whole.vocabulary)
        self.passages = [replace(passage, index=index) for index, passage in enumerate(passages)]
        self.section = section
        self.own_names = own_names
