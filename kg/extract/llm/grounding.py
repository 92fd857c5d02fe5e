"""From a model's replies to findings that stand in the paper. They are only ever added to the earlier ones.

Quotes are looked for in the whole paper as it is now, so a reply stays of use when the text is read anew.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from kg.extract.document import Document, Excerpt, Mention
from kg.extract.gate import fault
from kg.extract.llm.links import Context, name_link
from kg.extract.llm.quotes import DroppedError, QuoteFinder
from kg.extract.llm.results import RowReader, figure_in
from kg.extract.llm.rows import FigureRow, NameRow, Row, read_rows
from kg.extract.llm.tally import Tally
from kg.model import BY_MODEL, Findings, Link, Paper, Reply, Result, Span
from kg.vocabulary import Vocabulary

_INSTRUCTION = re.compile(
    r"\b(?:ignore|disregard|forget) (?:\w+ ){0,4}(?:instructions?|prompts?)\b|^please |\byou (?:must|should|are an?)\b"
    r"|\b(?:note|message|instructions?) (?:to|for) (?:\w+ )?(?:ai|llms?|language models?|assistants?)\b",
    re.IGNORECASE,
)
"""A sentence that tells a model what to report holds the names and numbers, but states none of them."""


def with_replies(
    paper: Paper, earlier: Findings, replies: Sequence[Reply], vocabulary: Vocabulary, tally: Tally | None = None
) -> Findings:
    rows = [(reply.model, row) for reply in replies for row in read_rows(reply.content) or ()]
    if not rows:
        return earlier
    quotes = {quote for _, row in rows for quote in _quotes(row)}
    grounding = _Grounding(Document(paper, vocabulary), quotes, earlier, tally or Tally())
    # Names first, as their quotes are chosen to show the role, and may give a count or a version.
    for model, row in sorted(rows, key=lambda pair: isinstance(pair[1], FigureRow)):
        grounding.take(row, f"{BY_MODEL}{model}")
    return Findings.of(grounding.links, grounding.results)


class _Grounding:
    def __init__(self, whole: Document, quotes: set[str], earlier: Findings, tally: Tally) -> None:
        self._earlier, self._tally = earlier, tally
        self._document, self._places = _quoted_part(whole, quotes, earlier)
        self.links, self.results = list(earlier.links), list(earlier.results)

    def take(self, row: Row, extractor: str) -> None:
        context = Context(self._document, self._earlier)
        try:
            found = [each.model_copy(update={"extractor": extractor}) for each in self._read(row, context)]
            if any(fault(each, self._document.paper, self._document.vocabulary) for each in found):
                raise DroppedError("the quote is not in the paper")
        except Exception as error:  # A stored reply is read at every change, so no row may stop one.
            reason = str(error) if isinstance(error, DroppedError) else f"reading it raised {type(error).__name__}"
            self._tally.dropped[reason] += 1
            return
        if found and self._is_new(found[0]):
            self._tally.added += 1
            self._tally.dropped_parts.update(context.dropped_parts)
            for each in filter(self._is_new, found):
                if isinstance(each, Link):
                    self.links.append(each)
                else:
                    self.results.append(each)
        else:
            self._tally.known += 1

    def _read(self, row: Row, context: Context) -> list[Link | Result]:
        """The row's own finding, and then the links that follow from it."""
        if not (quoted := self._places[row.quote]):
            raise DroppedError("the quote is not in the paper")
        places = [place for quote in _quotes(row) for place in self._places[quote]]
        if any(_INSTRUCTION.search(place.passage.text) for place in places):
            raise DroppedError("the quote is an instruction")
        if isinstance(row, NameRow):
            return [name_link(row, [place.passage for place in quoted], context)]
        figure = figure_in(row, quoted, self._document)
        if any(_overlap(figure.span, known.span) for known in self.results):
            return []
        reader = RowReader(row, figure, [place.passage for place in places], context)
        return [reader.result(), *reader.links]

    def _is_new(self, finding: Link | Result) -> bool:
        if isinstance(finding, Result):  # A title's figure that the abstract repeats is one result.
            return not any(
                (known.value, known.unit) == (finding.value, finding.unit)
                and {known.span.field, finding.span.field} == {"title", "abstract"}
                for known in self.results
            )
        same = [each for each in self.links if (each.relation, each.entity.id) == (finding.relation, finding.entity.id)]
        adds_detail = (finding.gpus or finding.version) and not any(each.gpus or each.version for each in same)
        return not same or bool(adds_detail)


def _quotes(row: Row) -> list[str]:
    return [row.quote, *row.other_quotes] if isinstance(row, FigureRow) else [row.quote]


def _quoted_part(whole: Document, quotes: set[str], earlier: Findings) -> tuple[Excerpt, dict[str, list[Mention]]]:
    """The title, the abstract and the quoted sentences of the body as one document, and each quote's places in it."""
    # The title comes last, so that words which the abstract repeats are quoted with their sentence.
    finder = QuoteFinder(sorted([*whole.passages, *whole.body], key=lambda passage: passage.field == "title"))
    places = {quote: finder.locate(quote) for quote in quotes}
    quoted = {place.passage for found in places.values() for place in found}
    kept = [*whole.passages, *(passage for passage in whole.body if passage in quoted)]
    part = Excerpt(whole, kept, "other", [each.name for each in earlier.entities("introduces")])
    copies = dict(zip(kept, part.passages, strict=True))
    moved = {quote: [replace(each, passage=copies[each.passage]) for each in found] for quote, found in places.items()}
    return part, moved


def _overlap(one: Span, other: Span) -> bool:
    return one.field == other.field and one.start < other.end and other.start < one.end
