"""`kg new` on one screen: the papers that matter, each with its reason, and a line for each kind of first."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from kg.answers.following import FollowedName
from kg.answers.new import NewAnswer, NewPaper
from kg.answers.new.firsts import FirstSeen
from kg.answers.new.reasons import RankedPaper
from kg.answers.new.watching import WatchedPaper
from kg.answers.rows import PaperRow
from kg.cli.layout import answers, quotes
from kg.cli.layout.values import readable
from kg.cli.lines import Line, line, styled
from kg.cli.tables import GAP, text_columns
from kg.cli.terminal import hanging, table

_FEWEST_PAPERS = 3
_MOST_FIRSTS = 5
_FIRSTS_SHOWN = ("cards", "architectures", "baselines")


def lines(answer: NewAnswer, height: int | None) -> Iterator[Line]:
    """With a `height`, the last papers give way until it fits."""
    if not answer.title:
        yield from answers.lines(answer, row_lines)
        return
    head = [*hanging("", line(styled(answer.title, "bold"), GAP, styled(answer.added or "", "dim")))]
    if answer.watched:
        head += [Line(), *answers.list_lines(answer, "watched", answer.watched, row_lines)]
    foot = [Line(), *_firsts(answer), *(each for note in _notes(answer) for each in hanging("", styled(note, "dim")))]
    papers = [list(_ranked_paper(row, with_every_quote=False)) for row in answer.ranked]
    while height and len(papers) > _FEWEST_PAPERS and len(head) + 2 + sum(map(len, papers)) + len(foot) >= height:
        papers.pop()
    yield from head
    yield Line()
    if papers:
        yield styled(f"{answer.heading('ranked')} ({len(papers):,} of {answer.total('ranked'):,})", "bold")
        yield from (each for paper in papers for each in paper)
    else:
        yield from hanging("", "None has anything that you follow, a new card or rival, or a figure against a rival.")
        yield Line()
        yield from answers.list_lines(answer, "papers", answer.papers, row_lines)
    yield from foot


def row_lines(rows: Sequence[Any]) -> Iterable[Line]:
    """Any list of `kg new` or `kg follow`, in full."""
    match rows[0]:
        case RankedPaper():
            return (each for row in rows for each in _ranked_paper(row, with_every_quote=True))
        case FollowedName():
            cells = [[row.name, row.kind, f"{row.papers:,}"] for row in rows]
            return table(text_columns(["name", "kind", "papers"], cells, {"papers"}), ruled=False, indent=GAP)
        case FirstSeen():
            cells = [[row.name, f"{row.papers:,}", readable("in", row.titles)] for row in rows]
            return table(text_columns(["name", "papers", "in"], cells, {"papers"}), ruled=False, indent=GAP)
        case _:
            return (each for row in rows for each in _paper(row))


def _paper(row: PaperRow) -> Iterator[Line]:
    yield from quotes.paper_heading(row)
    if isinstance(row, NewPaper):
        named = {"introduces": row.systems, "on": row.cards, "vs": row.baselines, "using": row.techniques}
        yield from quotes.details(row, named)
    elif isinstance(row, WatchedPaper):
        yield from quotes.details(row, {"watch": [row.watch]})
        yield from quotes.evidence(row, row.title)


def _ranked_paper(row: RankedPaper, *, with_every_quote: bool) -> Iterator[Line]:
    yield from quotes.paper_heading(row)
    for reason in (row, *(row.other_reasons if with_every_quote else ())):
        yield from hanging(GAP * 2, line(styled(reason.reason, "bold"), f": {reason.figure}" if reason.figure else ""))
        yield from quotes.sentence([reason], GAP * 3, whole=False)
        for other in reason.other_sentences if with_every_quote else quotes.of_card_or_rival(reason.other_sentences):
            yield from quotes.other_sentence(other, GAP * 3)
    if row.other_reasons and not with_every_quote:
        also = "; ".join(each.reason for each in row.other_reasons)
        yield from hanging(line(GAP * 2, styled("also ", "dim")), also)


def _firsts(answer: NewAnswer) -> Iterator[Line]:
    for key in _FIRSTS_SHOWN if answer.total("papers") < answer.totals["library"] else ():
        if names := [row.name for row in getattr(answer, key)][:_MOST_FIRSTS]:
            more = answer.total(key) - len(names)
            listed = ", ".join(names) + (f" and {more:,} more" if more else "")
            yield from hanging("", line(styled(f"{answer.heading(key)}: ", "bold"), listed))


def _notes(answer: NewAnswer) -> list[str]:
    return [" ".join(answer.notes), "--all lists every new paper, and all that is seen for the first time."]
