"""`kg new` on one screen: the papers that matter, each with its reason, and a line for each kind of first."""

from collections.abc import Iterator

from kg.answers.new import NewAnswer
from kg.cli.layout import answers
from kg.cli.lines import Line, line, styled
from kg.cli.tables import GAP
from kg.cli.terminal import hanging

_FEWEST_PAPERS = 3
_MOST_FIRSTS = 5
_FIRSTS_SHOWN = ("cards", "architectures", "baselines")


def lines(answer: NewAnswer, height: int | None) -> Iterator[Line]:
    """With a `height`, the last papers give way until it fits."""
    if not answer.title:
        yield from answers.lines(answer)
        return
    head = [*hanging("", line(styled(answer.title, "bold"), GAP, styled(answer.added or "", "dim")))]
    if answer.watched:
        head += [Line(), *answers.list_lines(answer, "watched", answer.watched)]
    foot = [Line(), *_firsts(answer), *(each for note in _notes(answer) for each in hanging("", styled(note, "dim")))]
    papers = [list(answers.ranked_paper(row, with_every_quote=False)) for row in answer.ranked]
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
        yield from answers.list_lines(answer, "papers", answer.papers)
    yield from foot


def _firsts(answer: NewAnswer) -> Iterator[Line]:
    for key in _FIRSTS_SHOWN if answer.total("papers") < answer.totals["library"] else ():
        if names := [row.name for row in getattr(answer, key)][:_MOST_FIRSTS]:
            more = answer.total(key) - len(names)
            listed = ", ".join(names) + (f" and {more:,} more" if more else "")
            yield from hanging("", line(styled(f"{answer.heading(key)}: ", "bold"), listed))


def _notes(answer: NewAnswer) -> list[str]:
    return [" ".join(answer.notes), "--all lists every new paper, and all that is seen for the first time."]
