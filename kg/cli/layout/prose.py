"""A figure or a quote as plain words for a document or a cell. The caller escapes them."""

from kg.answers.rows import Quoted, ResultRow
from kg.cli.layout import claims, quotes
from kg.cli.layout.values import readable


def figure_in_words(row: ResultRow) -> str:
    """What follows the number: "speed better · latency · vs cuBLAS · on H100"."""
    return " · ".join(filter(None, (claims.outcome_of(row).plain, claims.setting(row))))


def quoted(row: Quoted, longest: int | None = None) -> str:
    """Its sentence in quotation marks, or so many characters of it around the quote, and then its page."""
    words = readable("sentence", row.sentence)
    if longest:
        words = quotes.excerpt(words, [readable("quote", row.quote)], longest)
    return f"“{words}”" + (f" (p. {row.page})" if row.page else "")
