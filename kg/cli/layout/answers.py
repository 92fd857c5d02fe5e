"""A whole answer: its title and facts, its lists, and its notes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from kg.answers.base import Answer
from kg.answers.entities import ComparingPaper, LinkedPaper
from kg.answers.papers import LinkRow, PaperAnswer, SimilarPaper
from kg.answers.rows import ComparisonRow, PaperRow, Ranked, ResultRow
from kg.answers.statements import Statement, with_details
from kg.answers.stats import Share, StatsAnswer
from kg.answers.uptake import CitationRow, Year
from kg.cli import screen
from kg.cli.layout import claims, quotes
from kg.cli.layout.values import label, more_rows, readable
from kg.cli.lines import Line, line, padded, styled
from kg.cli.tables import GAP, cell_len, text_columns
from kg.cli.terminal import hanging, side_by_side, table
from kg.model import USER

RowLayout = Callable[[Sequence[Any]], Iterable[Line]]

_FARES = {"win": "ahead", "loss": "behind", "mixed": "both ahead and behind", "neutral": "neither ahead nor behind"}
_BAR = 10
_RANKING_NAME = 24
_MOST_LISTED = 12


def lines(answer: Answer, layout: RowLayout | None = None) -> Iterator[Line]:
    """An answer with rows of its own brings their `layout`, so that no command loads the answers of the others."""
    title = hanging("", styled(readable("title", answer.title), "bold")) if answer.title else []
    blocks = [[*title, *_facts(answer)]]
    filled = {name: rows for name, rows in answer.lists().items() if rows}
    if isinstance(answer, PaperAnswer) and any(row.field == "body" for row in answer.links):
        filled["links"] = filled.pop("links")  # A full text's links fill screens, and its figures come first.
    for are_rankings, names in groupby(filled, key=lambda name: isinstance(filled[name][0], Ranked)):
        if are_rankings:
            blocks.append(list(_rankings(answer, list(names))))
        else:
            blocks += (list(list_lines(answer, name, filled[name], layout)) for name in names)
    blocks.append([each for note in answer.notes for each in hanging("", styled(note, "dim"))])
    for at, block in enumerate(filter(None, blocks)):
        if at:
            yield Line()
        yield from block


def _facts(answer: Answer) -> Iterator[Line]:
    facts = answer.facts()
    if isinstance(answer, StatsAnswer):  # Counts are narrow, and stand abreast.
        counts = {name: readable(name, value) for name, value in facts.items()}
        digits = max(map(len, counts.values()))
        yield from side_by_side([[line(f"{GAP}{n:>{digits}} ", styled(name, "dim"))] for name, n in counts.items()])
        return
    room = max((len(label(name)) for name in facts), default=0)
    for name, value in facts.items():
        if isinstance(value, list) and len(value) > _MOST_LISTED:
            value = [*value[:_MOST_LISTED], f"and {len(value) - _MOST_LISTED} more"]
        yield from hanging(line(GAP, padded(label(name), room, "dim"), GAP), readable(name, value))


def list_lines(answer: Answer, name: str, rows: Sequence[Any], layout: RowLayout | None) -> Iterator[Line]:
    if isinstance(rows[0], Share):
        bars = [(row.name, "" if row.percent is None else f"{row.percent}%", (row.percent or 0) / 100) for row in rows]
        yield from _bar_chart(answer.heading(name), bars, _BAR, (screen.current().width or 1000) - 2 * _BAR - 1)
        return
    yield from hanging("", styled(f"{answer.heading(name)} ({answer.total(name):,})", "bold"))
    yield from layout(rows) if layout else _rows(answer, rows)
    if answer.total(name) > len(rows):
        yield from hanging(GAP, styled(more_rows(answer.total(name) - len(rows)), "dim"))
    if advice := answer.advice(name):
        yield from hanging(GAP, styled(advice, "dim"))


def _rows(answer: Answer, rows: Sequence[Any]) -> Iterable[Line]:
    match rows[0]:
        case ResultRow():
            return claims.figures(rows, with_papers=not isinstance(answer, PaperAnswer))
        case ComparisonRow():
            return claims.comparisons(rows)
        case LinkRow():
            return _links(rows)
        case Statement():
            return _lineage(rows)
        case Year():
            cells = [[str(row.year or "no date"), *(readable(*field) for field in list(row)[1:])] for row in rows]
            header = [name.replace("_", " ") for name in Year.model_fields]
            return table(text_columns(header, cells, set(header) - {"year"}), ruled=False, indent=GAP)
        case _:
            return (each for row in rows for each in _paper(row, answer.title or ""))


def _paper(row: PaperRow, subject: str) -> Iterator[Line]:
    yield from quotes.paper_heading(row)
    match row:
        case LinkedPaper():
            details = {"as": row.things} if len(row.things) > 1 or not subject.endswith(row.things[0]) else {}
            if isinstance(row, ComparingPaper) and row.outcome:
                details["its figures"] = [_FARES[row.outcome]]
            yield from quotes.details(row, details)
            yield from quotes.evidence(row, row.title)
        case CitationRow():
            yield from hanging(GAP * 2, styled(f"“{readable('reference', row.reference)}”", "dim"))
        case SimilarPaper():
            yield from hanging(GAP * 2, row.why)


def _links(rows: Sequence[LinkRow]) -> Iterator[Line]:
    """The abstract stands above, so only what is quoted from the body needs its sentence."""
    cells = []
    for row in rows:
        confidence = "corrected" if row.extractor == USER else readable("confidence", row.confidence)
        cells.append(
            [row.relation, with_details(row.name, row.gpus, row.version), readable("quote", row.quote), confidence]
        )
    header = ["relation", "name", "quote", "confidence"]
    yield from table(text_columns(header, cells, {"confidence"}), ruled=False, indent=GAP)
    in_body = sorted((row for row in rows if row.field == "body"), key=lambda row: (row.page or 0, row.sentence))
    for _, of_sentence in groupby(in_body, key=lambda row: row.sentence):
        together = list(of_sentence)
        yield Line()
        yield from hanging(GAP, styled(", ".join(row.name for row in together), "cyan"))
        yield from quotes.sentence(together, GAP * 2, whole=False)
    for row in rows:
        for other in row.other_sentences:
            yield Line()
            yield from hanging(GAP, styled(with_details(row.name, row.gpus, row.version), "cyan"))
            yield from quotes.other_sentence(other, GAP * 2)


def _lineage(rows: Sequence[Statement]) -> Iterator[Line]:
    yield from quotes.paper_heading(rows[0])
    for (relation, _), of_sentence in groupby(rows, key=lambda row: (row.relation, row.sentence)):
        together = list(of_sentence)
        verb = "builds on" if relation == "usesFramework" else "compares with"
        yield from hanging(line(GAP * 2, styled(verb, "dim"), " "), ", ".join(row.text for row in together))
        yield from quotes.sentence(together, GAP * 3, whole=False)


def _rankings(answer: Answer, names: Sequence[str]) -> Iterator[Line]:
    room = max((screen.current().width or 10_000) // len(names) - 2 * _BAR, _RANKING_NAME)
    charts = []
    for name in names:
        rows: Sequence[Ranked] = getattr(answer, name)
        most = max(row.papers for row in rows)
        bars = [(row.name, f"{row.papers:,}", row.papers / most) for row in rows]
        charts.append(list(_bar_chart(answer.heading(name), bars, _BAR // 2, room)))
    return side_by_side(charts)


def _bar_chart(title: str, bars: Sequence[tuple[str, str, float]], length: int, room: int) -> Iterator[Line]:
    """Each bar has a name, a number, and a size from 0 to 1. A name longer than `room` wraps."""
    room = min(max(cell_len(name) for name, _, _ in bars), room)
    digits = max(len(number) for _, number, _ in bars)
    yield styled(title, "bold")
    for name, number, size in bars:
        *above, last = hanging(GAP, name, room)
        whole, half = divmod(round(2 * length * size), 2)
        gap = " " * (len(GAP) + room - last.cell_len)
        yield from above
        yield line(last, gap, f" {number:>{digits}} ", styled("━" * whole + "╸" * half, "cyan"))
