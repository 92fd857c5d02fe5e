"""Figures by paper. Each sentence stands once, under the figures that it holds."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby

from kg.answers.rows import ClaimRow, ComparisonRow, ResultRow
from kg.cli import screen
from kg.cli.layout import quotes
from kg.cli.layout.values import readable
from kg.cli.lines import Line, line, padded, styled
from kg.cli.tables import GAP, cell_len
from kg.cli.terminal import hanging
from kg.model import USER
from kg.wording import some

_OUTCOMES = {
    "win": ("better", "green"),
    "loss": ("worse", "red"),
    "mixed": ("mixed", "yellow"),
    "neutral": ("neutral", ""),
}
_MOST_CARDS = 4
_LEAST_ROOM = 24
_WIDEST_FIGURE = 24
"""A longer one, such as a share of something wordy, does not widen the column for the others."""


def figures(rows: Sequence[ResultRow], *, with_papers: bool) -> Iterator[Line]:
    widths = [cell_len(row.figure) for row in rows]
    figure_width = max((width for width in widths if width <= _WIDEST_FIGURE), default=0)
    outcome_width = max(outcome_of(row).cell_len for row in rows)
    indent = GAP * 2 if with_papers else GAP
    for at, (_, grouped) in enumerate(groupby(rows, key=lambda row: row.paper)):
        of_paper = list(grouped)
        if with_papers:
            yield from _paper(of_paper[0], is_first=not at, with_cards=not all(row.card for row in of_paper))
        shown = {row.sentence for row in of_paper}
        for _, of_sentence in groupby(of_paper, key=lambda row: row.sentence):
            together = list(of_sentence)
            for row in together:
                yield from _figure(row, indent, figure_width, outcome_width)
            yield from quotes.sentence(together, indent + GAP)
            for other in (other for row in together for other in row.other_sentences):
                if other.sentence not in shown:
                    shown.add(other.sentence)
                    yield from quotes.other_sentence(other, indent + GAP)


def _figure(row: ResultRow, indent: str, figure_width: int, outcome_width: int) -> Iterator[Line]:
    outcome = outcome_of(row)
    figure = line(padded(row.figure, figure_width, "bold"), GAP, outcome)
    lead = line(indent, figure, " " * (outcome_width - outcome.cell_len), GAP)
    if (width := screen.current().width) and lead.cell_len + _LEAST_ROOM >= width:
        yield from hanging(indent, figure if outcome.plain else styled(row.figure, "bold"))
        lead = line(indent, GAP)
    yield from hanging(lead, setting(row))


def comparisons(rows: Sequence[ComparisonRow]) -> Iterator[Line]:
    for at, (_, grouped) in enumerate(groupby(rows, key=lambda row: row.paper)):
        of_paper = list(grouped)
        yield from _paper(of_paper[0], is_first=not at, with_cards=True)
        for _, of_sentence in groupby(of_paper, key=lambda row: row.sentence):
            together = list(of_sentence)
            for row in together:
                corrected = " · corrected" if row.extractor == USER else ""
                yield from hanging(GAP * 2, f"vs {readable('baseline', row.baseline)}{corrected}")
            yield from quotes.sentence(together, GAP * 3)


def _paper(row: ResultRow | ComparisonRow, *, is_first: bool, with_cards: bool) -> Iterator[Line]:
    if not is_first:
        yield Line()
    yield from quotes.paper_heading(row)
    if with_cards and row.paper_cards:
        yield from hanging(GAP * 2, styled(f"The paper uses {some(row.paper_cards, _MOST_CARDS)}.", "dim"))


def outcome_of(row: ResultRow) -> Line:
    if isinstance(row, ClaimRow) and row.share and row.outcome == "neutral":
        return Line()  # Such as a utilization, which is no speed.
    return _verdict("" if row.metric == "other" else row.metric, row.outcome if isinstance(row, ClaimRow) else None)


@cache
def _verdict(metric: str, outcome: str | None) -> Line:
    return line(metric and f"{metric} ", styled(*_OUTCOMES[outcome])) if outcome else line(metric)


def setting(row: ResultRow) -> str:
    """Such as "latency · vs FP16 · for Llama-3-8B · no card found"."""
    lacks = {"rival": isinstance(row, ClaimRow) and not (row.against or row.share), "card": not row.card}
    missing = " or ".join(part for part, is_missing in lacks.items() if is_missing)
    parts = [*row.setup, missing and f"no {missing} found", "corrected" if row.extractor == USER else ""]
    return " · ".join(filter(None, parts))
