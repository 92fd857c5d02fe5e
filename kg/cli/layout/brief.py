"""`kg brief` as one page of Markdown, or as one table. Every word of it is a heading, a row's part or a quote."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from urllib.parse import quote

from kg.answers.brief.types import BriefAnswer, Counted, Reference, Run
from kg.answers.rows import ClaimRow
from kg.answers.statements import Statement
from kg.cli.layout.prose import figure_in_short, quoted, quoted_parts
from kg.cli.layout.quotes import of_card_or_rival
from kg.cli.layout.values import readable
from kg.cli.tables import escaped
from kg.wording import byline, counted, shortened, some

COLUMNS = ("part", "reference", "statement", "sentence", "page", "paper", "title", "date", "url")

_PARTS = ("runs", "figures", "losses", "features", "bottlenecks")
_LONGEST_QUOTE = {"runs": 90, "figures": 170, "losses": 170, "features": 60, "bottlenecks": 100}
_SUBJECT_WORDS = {"introduces": "introduces", "comparesWith": "vs"}
_LONGEST_PART_QUOTE = 60
_LONGEST_TITLE = 70
_MOST_NAMED = 2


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
            others = quoted_parts(of_card_or_rival(item.evidence.other_sentences), _LONGEST_PART_QUOTE)
            words = escaped(f"{item.rest}: {quoted(item.evidence, _LONGEST_QUOTE[part])}{others}")
            yield f"- **{escaped(readable('title', item.lead))}**{words} [{numbers[item.evidence.paper]}]"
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
            sentences = " […] ".join(readable("sentence", each.sentence) for each in (said, *said.other_sentences))
            cells = (part, source.number, item.lead + item.rest, sentences, said.page)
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
                yield _Item(f"{references[row.paper].name}: {_figure(row)}", f" {figure_in_short(row)}", row)


def _figure(row: ClaimRow) -> str:
    """A bare "15%" would not say which way it goes, and a bare "2× latency" reads as twice the latency."""
    if row.share or row.outcome == "mixed":
        return row.figure
    return f"{row.figure} {'better' if row.outcome == 'win' else 'worse'}"


def _set_up(run: Run) -> str:
    parts = {"on": run.cards, "with": run.software, "for": run.workloads}
    if word := _SUBJECT_WORDS.get(run.subject.relation):
        parts = {word: [run.subject], **parts}
    names = {word: some([each.text for each in said], _MOST_NAMED) for word, said in parts.items() if said}
    return "".join(f" · {word} {listed}" for word, listed in names.items())


def _reference(each: Reference) -> str:
    title = escaped(shortened(each.title, _LONGEST_TITLE))
    # A bracket or a space would end the address early.
    link = f"[{title}]({quote(each.url, safe=':/?&=#%+~,;@')})" if each.url else f"*{title}*"
    about = [
        readable("authors", byline(each.authors)),
        each.date,
        None if each.url else each.source,
        None if each.url else each.paper,
    ]
    return f"{each.number}. " + ", ".join([link, *(escaped(part) for part in about if part)])
