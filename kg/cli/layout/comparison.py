"""`kg compare` with a column for each side, for a terminal and as Markdown."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from kg.answers.compare.types import ASPECTS, CompareAnswer, InCommon, SameRival, Side
from kg.answers.rows import ResultRow
from kg.answers.statements import Statement
from kg.cli import tables
from kg.cli.layout import claims, quotes
from kg.cli.layout.prose import figure_in_words, quoted, quoted_parts
from kg.cli.lines import Line, line, styled
from kg.cli.tables import GAP, escaped
from kg.cli.terminal import hanging, table

ALWAYS_SHOWN = ("cards", "software", "baselines", "workloads")
NOT_FOUND = "not found"
_FIGURES_IN_A_CELL = 2
_LONGEST_PART_QUOTE = 200


def lines(answer: CompareAnswer) -> Iterator[Line]:
    yield from hanging("", styled(answer.title or "", "bold"))
    yield Line()
    header, cells = _overview(answer)
    yield from table(tables.text_columns(header, cells), ruled=True)
    if answer.in_common:
        yield from _heading(answer.heading("in_common"))
        for aspect, words in _in_common(answer):
            yield from hanging(line(GAP, styled(f"{aspect}: ", "dim")), words)
    for heading, figures, with_papers in _figure_lists(answer):
        yield from _heading(heading)
        yield from claims.figures(figures, with_papers=with_papers)
    for same in answer.same_rival:
        yield from _heading(_same_rival_heading(same))
        yield from hanging(GAP, styled(verdict(same), "yellow"))
        yield from claims.figures(list(same.figures.values()), with_papers=True)
    for side in (each for each in answer.sides if each.statements):
        yield from _heading(f"Quotes for {side.name}")
        for together in _by_sentence(side):
            yield from hanging(GAP, styled(_quoted_names(side, together), "cyan"))
            yield from quotes.sentence(together, GAP * 2, whole=False)
            for other in (other for each in together for other in each.other_sentences):
                yield from quotes.other_sentence(other, GAP * 2)
    yield Line()
    for note in answer.notes:
        yield from hanging("", styled(note, "dim"))


def markdown(answer: CompareAnswer) -> Iterator[str]:
    yield f"# {escaped(answer.title or '')}\n"
    header, cells = _overview(answer)
    yield from tables.markdown(list(map(escaped, header)), cells)
    if answer.in_common:
        yield f"\n## {answer.heading('in_common')}\n"
        yield from (f"- {aspect}: {escaped(words)}" for aspect, words in _in_common(answer))
    for heading, figures, with_papers in _figure_lists(answer):
        yield f"\n## {escaped(heading)}\n"
        yield from (_markdown_figure(row, with_paper=with_papers) for row in figures)
    for same in answer.same_rival:
        yield f"\n## {escaped(_same_rival_heading(same))}\n\n{verdict(same)}\n"
        yield from (_markdown_figure(row, with_paper=True) for row in same.figures.values())
    for side in (each for each in answer.sides if each.statements):
        yield f"\n## Quotes for {escaped(side.name)}\n"
        for together in _by_sentence(side):
            yield f"- **{escaped(_quoted_names(side, together))}**: {escaped(_quote(together[0], together))}"
    yield from (f"\n{escaped(note.replace('`', ''))}" for note in answer.notes)


def verdict(same: SameRival) -> str:
    if any(each.startswith(("different card", "card ")) for each in same.differences):
        return f"Not comparable: {'; '.join(same.differences)}."
    if same.differences:
        return f"The same cards, but not like for like: {'; '.join(same.differences)}."
    return "The same cards, count, workload and measure, as far as the papers say."


def _overview(answer: CompareAnswer) -> tuple[list[str], list[list[str]]]:
    sides = answer.sides
    cells = [
        ["paper", *(side.title or "none here: as other papers measured it" for side in sides)],
        ["id", *(" · ".join(filter(None, (side.paper, side.date, side.file))) for side in sides)],
    ]
    for aspect in dict.fromkeys(ASPECTS.values()):
        named = [", ".join(each.text for each in side.statements if ASPECTS[each.relation] == aspect) for side in sides]
        if any(named) or aspect in ALWAYS_SHOWN:
            blanks = [NOT_FOUND if side.paper else "" for side in sides]
            cells.append([aspect, *(names or blank for names, blank in zip(named, blanks, strict=True))])
    cells.append(["figures", *(_headlines(side) for side in sides)])
    return ["", *(side.name for side in sides)], [row for row in cells if any(row[1:])]


def _headlines(side: Side) -> str:
    """Each with its rival and card, without which the columns would invite a ranking."""
    if not side.paper:
        return f"{side.all_figures:,} of other papers against it"
    listed = [f"{row.figure} {figure_in_words(row)}" for row in side.figures[:_FIGURES_IN_A_CELL]]
    more = len(side.figures) - len(listed)
    return "; ".join([*listed, *([f"{more:,} more below"] if more else [])]) or NOT_FOUND


def _in_common(answer: CompareAnswer) -> Iterator[tuple[str, str]]:
    def in_words(shared: InCommon) -> str:
        """Such as "Ampere (A100; A10G)", and of more than two sides, which of them have it."""
        names = {side: shared.name if shared.name in each else ", ".join(each) for side, each in shared.sides.items()}
        if len(shared.sides) < len(answer.sides):
            sides = (side if name == shared.name else f"{side}: {name}" for side, name in names.items())
            return f"{shared.name} ({'; '.join(sides)})"
        return shared.name if set(names.values()) == {shared.name} else f"{shared.name} ({'; '.join(names.values())})"

    for aspect, together in groupby(answer.in_common, key=lambda shared: ASPECTS[shared.relation]):
        yield aspect, ", ".join(map(in_words, together))


def _figure_lists(answer: CompareAnswer) -> Iterator[tuple[str, Sequence[ResultRow], bool]]:
    """Each with its heading, and whether its figures are from several papers."""
    for (side, against), together in groupby(answer.head_to_head, key=lambda each: (each.side, each.against)):
        yield f"Head to head: {side} against {against}, by {side}'s paper", [each.figure for each in together], False
    for side in (each for each in answer.sides if each.figures):
        heading = f"Figures of {side.name}" if side.paper else f"Other papers' figures against {side.name}"
        yield heading, side.figures, not side.paper


def _same_rival_heading(same: SameRival) -> str:
    return f"Against the same rival: {same.rival}, in {same.metric}"


def _by_sentence(side: Side) -> list[list[Statement]]:
    grouped = defaultdict(list)
    for each in side.statements:
        grouped[each.paper, each.sentence].append(each)
    return list(grouped.values())


def _quoted_names(side: Side, together: Sequence[Statement]) -> str:
    names = ", ".join(dict.fromkeys(each.text for each in together))
    return names if side.paper else f"{names}, in {together[0].paper}"


def _markdown_figure(row: ResultRow, *, with_paper: bool) -> str:
    paper = f" In {row.title} ({row.paper})." if with_paper else ""
    return f"- **{escaped(row.figure)}** {escaped(f'{figure_in_words(row)}: {_quote(row, [row])}{paper}')}"


def _quote(row: Statement | ResultRow, together: Sequence[Statement | ResultRow]) -> str:
    others = [other for each in together for other in each.other_sentences]
    return quoted(row) + quoted_parts(others, _LONGEST_PART_QUOTE)


def _heading(words: str) -> list[Line]:
    return [Line(), *hanging("", styled(words, "bold"))]
