"""A figure or a quote as plain words for a document or a cell. The caller escapes them."""

from collections.abc import Sequence

from kg.answers.rows import ClaimRow, OtherSentence, Quoted, ResultRow
from kg.cli.layout import claims, quotes
from kg.cli.layout.values import readable
from kg.wording import some

_MOST_WORKLOADS = 2


def figure_in_words(row: ResultRow) -> str:
    """What follows the number: "speed better · latency · vs cuBLAS · on H100"."""
    return " · ".join(filter(None, (claims.outcome_of(row).plain, claims.setting(row))))


def figure_in_short(row: ResultRow) -> str:
    """The same without the outcome, where a heading gives that, and with only the first workloads."""
    workloads = f"for {', '.join(row.workload)}"
    parts = [f"for {some(row.workload, _MOST_WORKLOADS)}" if part == workloads else part for part in row.setup]
    metric = "" if row.measure in parts or row.metric == "other" else row.metric
    return " · ".join(filter(None, (metric, claims.setting(row.model_copy(update={"setup": parts})))))


def quoted(row: Quoted, longest: int | None = None) -> str:
    """Its sentence in quotation marks, or about so many characters of it around the quote, and then its page."""
    words = readable("sentence", row.sentence)
    if longest:
        kept = [row.quote, *(row.against[:1] if isinstance(row, ClaimRow) else ())]
        words = quotes.excerpt(words, [readable("quote", each) for each in kept], longest)
    return _with_page(words, row.page)


def quoted_parts(others: Sequence[OtherSentence], longest: int) -> str:
    """Such as `; card: “All runs use an H100.” (p. 7)`, to follow a figure's own quote."""
    said = []
    for other in others:
        words = quotes.excerpt(readable("sentence", other.sentence), [readable("quote", other.quotes[0])], longest)
        said.append(f"; {', '.join(other.parts)}: {_with_page(words, other.page)}")
    return "".join(said)


def _with_page(words: str, page: int | None) -> str:
    return f"“{words}”" + (f" (p. {page})" if page else "")
