"""The rows that several answers share: a paper, a quote, a figure, and an entity with its count."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from pydantic import create_model

from kg.answers.open_library import OpenLibrary
from kg.model import (
    Claim,
    Finding,
    Frozen,
    LibraryPaper,
    Link,
    Outcome,
    Result,
    RivalKind,
    describe_setup,
    published_fields,
)


class PaperRow(Frozen):
    paper: str
    """Its id."""
    title: str
    date: str | None


class Quoted(Frozen):
    """The evidence for a row, as the source has it."""

    quote: str
    sentence: str
    page: int | None
    paper_section: str | None
    """The nearest heading above a quote from a full text."""
    confidence: float
    extractor: str


class OtherSentence(Frozen):
    """A sentence, other than the figure's own, that parts of its row come from."""

    parts: list[str]
    """The columns that it supports."""
    quotes: list[str]
    sentence: str
    page: int | None
    paper_section: str | None


def _columns(model: type[Result]) -> Any:
    """A model with each field that declares a column, with names in place of entities."""
    columns: dict[str, Any] = {
        field.column: (list[str] if field.holds_entities else field.annotation, ...)
        for field in published_fields(model)
        if field.column
    }
    return create_model(f"{model.__name__}Columns", __base__=Frozen, **columns)


_ResultColumns, _ClaimColumns = _columns(Result), _columns(Claim)


class ResultRow(Quoted, _ResultColumns, PaperRow):  # type: ignore[misc, valid-type]
    """A figure. As it is, an absolute one."""

    figure: str
    headline: bool
    """Whether it leads its paper's figures: see `kg.model.headlines`."""
    paper_cards: list[str]
    """All that the paper uses."""
    other_sentences: list[OtherSentence]
    setup: list[str]
    """Its columns in words, for a line of text."""

    if TYPE_CHECKING:

        def __getattr__(self, column: str) -> Any: ...


class ClaimRow(_ClaimColumns, ResultRow):  # type: ignore[misc, valid-type]
    """A relative figure."""

    outcome: Outcome
    baseline: list[str]
    """Those of its rivals that are software or cards, by their names."""
    against: list[str]
    """All of its rivals, in the text's words."""
    against_kind: list[RivalKind]


class ComparisonRow(Quoted, PaperRow):
    """A comparison for which no figure was found. Who wins is for its sentence to say."""

    baseline: list[str]
    paper_cards: list[str]


class Ranked(Frozen):
    name: str
    papers: int


def paper_fields(paper: LibraryPaper) -> dict[str, Any]:
    return {"paper": paper.id, "title": paper.label, "date": paper.paper.date}


def quote_fields(paper: LibraryPaper, finding: Finding) -> dict[str, Any]:
    return {
        "quote": finding.span.text,
        "sentence": finding.sentence_text(paper.paper),
        "page": paper.paper.page(finding.span),
        "paper_section": paper.paper.section(finding.span),
        "confidence": finding.confidence,
        "extractor": finding.extractor,
    }


def result_row(library: OpenLibrary, paper: LibraryPaper, result: Result) -> ResultRow:
    """A `ClaimRow` for a claim."""
    return next(rows_as_given(library, paper, [result]))


def result_rows(library: OpenLibrary, paper: LibraryPaper, results: Iterable[Result]) -> list[ResultRow]:
    """The headline ones first, and then in the order of the text."""
    listed = rows_as_given(library, paper, sorted(results, key=text_order))
    return sorted(listed, key=lambda row: not row.headline)


def rows_as_given(library: OpenLibrary, paper: LibraryPaper, results: Iterable[Result]) -> Iterator[ResultRow]:
    """What a paper's rows share is worked out once."""
    of_paper = paper_fields(paper) | {"paper_cards": library.short_labels(paper.hardware)}
    is_headline = paper.findings.headline_test()
    for result in results:
        row_type = ClaimRow if isinstance(result, Claim) else ResultRow
        yield row_type(**of_paper, **_result_fields(library, paper, result), headline=is_headline(result))


def _result_fields(library: OpenLibrary, paper: LibraryPaper, result: Result) -> dict[str, Any]:
    fields = quote_fields(paper, result) | {
        "figure": result.figure,
        "other_sentences": other_sentences(paper, result),
        "setup": describe_setup(result, lambda entity: library.resolver.short_label(entity.id)),
    }
    for field in published_fields(type(result)):
        if field.column:
            value = field.shown(result)
            fields[field.column] = library.short_labels(value) if field.holds_entities else value
    if isinstance(result, Claim):
        fields |= {
            "outcome": result.outcome,
            "baseline": library.short_labels(result.rivals),
            "against": [rival.label for rival in result.against],
            "against_kind": [rival.kind for rival in result.against],
        }
    return fields


def other_sentences(paper: LibraryPaper, finding: Finding) -> list[OtherSentence]:
    by_sentence = defaultdict(list)
    for quote in finding.quotes_elsewhere:
        by_sentence[quote.sentence_text(paper.paper)].append(quote)
    columns = {field.name: field.column for field in published_fields(type(finding))} if by_sentence else {}
    return [
        OtherSentence(
            parts=list(dict.fromkeys(columns.get(quote.part) or quote.part for quote in quotes)),
            quotes=[quote.span.text for quote in quotes],
            sentence=sentence,
            page=paper.paper.page(quotes[0].span),
            paper_section=paper.paper.section(quotes[0].span),
        )
        for sentence, quotes in by_sentence.items()
    ]


def comparison_row(library: OpenLibrary, paper: LibraryPaper, link: Link) -> ComparisonRow:
    return ComparisonRow(
        **paper_fields(paper),
        **quote_fields(paper, link),
        baseline=library.short_labels([link.entity]),
        paper_cards=library.short_labels(paper.hardware),
    )


def ranking(library: OpenLibrary, papers: Counter[str], limit: int | None) -> list[Ranked]:
    """The entities with the most papers."""
    top = sorted(papers, key=lambda entity_id: (-papers[entity_id], entity_id))[:limit]
    return [Ranked(name=library.resolver.short_label(each), papers=papers[each]) for each in top]


def best_evidence(links: Iterable[Link]) -> Link | None:
    """The surest of these. A sentence says more than a title."""
    return max(links, key=lambda link: (link.span.field != "title", link.confidence), default=None)


def text_order(finding: Finding) -> tuple[bool, str, int]:
    """A key to sort findings by: the abstract's, the title's and then the body's."""
    return finding.span.field == "body", finding.span.field, finding.span.start
