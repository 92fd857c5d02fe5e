"""`kg brief` as one page of Markdown, or as one table. Every word of it is a heading, a row's part or a quote."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from textwrap import shorten
from urllib.parse import quote

from kg.answers.brief.types import BriefAnswer, Counted, Reference, Run
from kg.answers.rows import ClaimRow
from kg.answers.statements import Statement
from kg.cli.layout.prose import figure_in_words, quoted
from kg.cli.layout.values import readable
from kg.cli.tables import escaped
from kg.wording import counted, some

COLUMNS = ("part", "reference", "statement", "sentence", "page", "paper", "title", "date", "url")

_PARTS = ("runs", "figures", "losses", "features", "bottlenecks")
_LONGEST_QUOTE = {"runs": 110, "figures": 190, "losses": 190, "features": 80, "bottlenecks": 110}
_LONGEST_TITLE = 90
_MOST_NAMED = 3


@dataclass(frozen=True)
class _Item:
    lead: str
    rest: str
    evidence: Statement | ClaimRow


def markdown(answer: BriefAnswer) -> Iterator[str]:
    coverage, *caveats = (escaped(note.replace("`", "")) for note in answer.notes)
    yield f"# {escaped(answer.title or '')}\n\n{coverage}"
    if not answer.papers:
        return
    if answer.cards:
        cards = ", ".join(f"{card.name} ({card.papers:,})" for card in answer.cards)
        yield f"{answer.heading('cards')}: {escaped(cards)}."
    numbers = {each.paper: each.number for each in answer.references}
    for part in _PARTS:
        items = list(_items(answer, part))
        is_cut = answer.total(part) > len(items) > 0
        yield f"\n## {answer.heading(part)}" + (f" ({len(items)} of {answer.total(part):,})" if is_cut else "") + "\n"
        if items and (advice := answer.advice(part)):
            yield f"{advice}\n"
        for item in items:
            words = escaped(f"{item.rest}: {quoted(item.evidence, _LONGEST_QUOTE[part])}")
            yield f"- **{escaped(item.lead)}**{words} [{numbers[item.evidence.paper]}]"
        if not items:
            yield "None was found."
    yield f"\n## {answer.heading('references')}\n"
    yield from map(_reference, answer.references)
    yield f"\n*{' '.join(caveats)}*"


def table(answer: BriefAnswer) -> Iterator[Sequence[object]]:
    """A row of `COLUMNS` for each statement."""
    references = {each.paper: each for each in answer.references}
    for part in _PARTS:
        for item in _items(answer, part):
            said, source = item.evidence, references[item.evidence.paper]
            cells = (part, source.number, item.lead + item.rest, said.sentence, said.page)
            yield *cells, source.paper, source.title, source.date, source.url


def _items(answer: BriefAnswer, part: str) -> Iterator[_Item]:
    references = {each.paper: each for each in answer.references}
    for row in getattr(answer, part):
        match row:
            case Run():
                yield _Item(references[row.paper].name, _set_up(row), row.subject)
            case Counted():
                yield _Item(row.name, f", {counted(row.papers, 'paper')}", row.example)
            case _:
                yield _Item(row.figure, f" {figure_in_words(row)}", row)


def _set_up(run: Run) -> str:
    parts = {"on": run.cards, "with": run.software, "for": run.workloads}
    if run.subject.relation == "comparesWith":
        parts = {"vs": [run.subject], **parts}
    names = {word: some([each.text for each in said], _MOST_NAMED) for word, said in parts.items() if said}
    return "".join(f" · {word} {listed}" for word, listed in names.items())


def _reference(each: Reference) -> str:
    title = escaped(shorten(each.title, _LONGEST_TITLE, placeholder="…"))
    # A bracket or a space would end the address early.
    link = f"[{title}]({quote(each.url, safe=':/?&=#%+~,;@')})" if each.url else f"*{title}*"
    authors = each.authors and f"{readable('authors', each.authors[0])}{' et al.' if len(each.authors) > 1 else ''}"
    about = [authors, each.date, None if each.url else each.source, None if each.url else each.paper]
    return f"{each.number}. " + ", ".join([link, *(escaped(part) for part in about if part)])
