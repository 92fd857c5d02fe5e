"""The check that every finding passes, whichever extractor gave it: each quote is in the paper, at its offsets."""

from collections.abc import Iterator, Sequence
from itertools import chain

from kg.model import RELATION_KINDS, Claim, Entity, Link, Paper, Result, Span
from kg.vocabulary import Vocabulary


def fault(finding: Link | Result, paper: Paper, vocabulary: Vocabulary) -> str | None:
    """Why the finding is dropped, if it is."""
    return next(chain(_quote_faults(finding, paper), _entity_faults(finding, vocabulary)), None)


def _quote_faults(finding: Link | Result, paper: Paper) -> Iterator[str]:
    yield from _misquoted(finding.span, finding.sentence, paper)
    for quote in finding.quotes:
        yield from (f"for its {quote.part}, {why}" for why in _misquoted(quote.span, quote.sentence, paper))
    if isinstance(finding, Link) and finding.version and finding.version not in _quoted_sentences(finding, paper):
        yield f"its version {finding.version[:60]!r} is not in its quotes"
    if isinstance(finding, Result):
        rivals = finding.against if isinstance(finding, Claim) else ()
        for words in filter(None, (finding.measure, *(rival.text for rival in rivals if not rival.entity))):
            if not any(words in (text or "") for text in (paper.title, paper.abstract, paper.body)):
                yield f"the words {words[:60]!r} are not in the paper"


def _quoted_sentences(link: Link, paper: Paper) -> str:
    return " ".join([link.sentence_text(paper), *(quote.sentence_text(paper) for quote in link.quotes)])


def _misquoted(span: Span, sentence: tuple[int, int], paper: Paper) -> Iterator[str]:
    text = paper.text(span.field)
    if not (0 <= span.start < span.end <= len(text) and text[span.start : span.end] == span.text):
        yield "the quote is not in the paper at those offsets"
    if not 0 <= sentence[0] <= span.start < span.end <= sentence[1] <= len(text):
        yield "its sentence does not hold the quote"


def _entity_faults(finding: Link | Result, vocabulary: Vocabulary) -> Iterator[str]:
    roles: list[tuple[Entity, Sequence[str]]]
    if isinstance(finding, Link):
        roles = [(finding.entity, RELATION_KINDS[finding.relation])]
    else:
        roles = [(entity, field.kinds) for field, entity in finding.entities()]
    for entity, kinds in roles:
        if entity.kind not in kinds:
            yield f"{entity.id} cannot play that role"
        if entity.catalogued and entity.id not in vocabulary.terms:
            yield f"{entity.id} is not in the vocabulary"
