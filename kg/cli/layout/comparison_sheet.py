"""`kg compare` as one table for a spreadsheet: a column for each side, and to their right each side's evidence.

    aspect  name  Anvil    Bellows  in common       remark  Anvil: paper  Anvil: page  Anvil: quote  Bellows: paper …
    cards   A100  8× A100  A100     Anvil; Bellows          2301.00001    7            All runs use…

Figures share a row only if they are against the same rival, and then its remark says whether they are comparable.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from kg.answers.compare.types import ASPECTS, CompareAnswer, Side
from kg.answers.rows import ClaimRow, ResultRow
from kg.answers.statements import Statement
from kg.cli.layout.comparison import ALWAYS_SHOWN, NOT_FOUND, verdict
from kg.cli.layout.prose import figure_in_words
from kg.cli.layout.values import readable

Said = Statement | ResultRow


@dataclass(frozen=True)
class _Row:
    aspect: str
    name: str
    cells: Mapping[str, Sequence[Said]]
    """By side."""
    is_in_common: bool = False
    remark: str = ""


def sheet(answer: CompareAnswer) -> tuple[list[str], list[list[object]]]:
    sides = answer.sides
    evidence = [f"{side.name}: {column}" for side in sides for column in ("paper", "page", "quote")]
    header = ["aspect", "name", *(side.name for side in sides), "in common", "remark", *evidence]
    facts = {"title": "title", "id": "paper", "date": "date", "link": "url", "file": "file"}
    listed: list[list[object]] = [
        ["paper", name, *(_fact(side, field) for side in sides), None, None, *[None] * len(evidence)]
        for name, field in facts.items()
    ]
    for row in (*_set_up(answer), *_figures(answer)):
        said = [row.cells.get(side.name, ()) for side in sides]
        texts = [list(map(_text, each)) if row.cells else NOT_FOUND for each in said]
        sharing = list(row.cells) if row.is_in_common else None
        sources = [cell for each in said for cell in _evidence(each)]
        listed.append([row.aspect, row.name, *texts, sharing, row.remark, *sources])
    return header, listed


def _fact(side: Side, field: str) -> str | None:
    if side.paper:
        return _as_text(side.paper) if field == "paper" else getattr(side, field)
    return "no paper here: as other papers measured it" if field == "title" else None


def _set_up(answer: CompareAnswer) -> Iterator[_Row]:
    """In each aspect, what is in common comes first. What one side has stands in a row of its own."""
    for aspect in dict.fromkeys(ASPECTS.values()):
        said = {
            side.name: [each for each in side.statements if ASPECTS[each.relation] == aspect] for side in answer.sides
        }
        shown = set()
        for shared in (each for each in answer.in_common if ASPECTS[each.relation] == aspect):
            cells = {side: [each for each in said[side] if each.name in names] for side, names in shared.sides.items()}
            shown |= {(side, name) for side, names in shared.sides.items() for name in names}
            yield _Row(aspect, shared.name, cells, is_in_common=True)
        rest: dict[str, dict[str, list[Said]]] = defaultdict(lambda: defaultdict(list))
        for side, listed in said.items():
            for each in (each for each in listed if (side, each.name) not in shown):
                rest[each.name][side].append(each)
        yield from (_Row(aspect, name, by_side) for name, by_side in rest.items())
        if aspect in ALWAYS_SHOWN and not any(said.values()):
            yield _Row(aspect, "", {})


def _figures(answer: CompareAnswer) -> Iterator[_Row]:
    for side in answer.sides:
        for row in side.figures:
            yield _Row("figures" if side.paper else "others' figures against it", _rival(row), {side.name: [row]})
    for each in answer.head_to_head:
        yield _Row("head to head", f"vs {each.against}", {each.side: [each.figure]})
    for same in answer.same_rival:
        cells = {side: [row] for side, row in same.figures.items()}
        yield _Row("same rival", f"vs {same.rival}", cells, remark=verdict(same))


def _rival(row: ResultRow) -> str:
    if not isinstance(row, ClaimRow):
        return "absolute"
    return f"vs {', '.join(row.baseline or row.against)}" if row.against else f"rival {NOT_FOUND}"


def _text(said: Said) -> str:
    return said.text if isinstance(said, Statement) else f"{said.figure} {figure_in_words(said)}"


def _evidence(said: Sequence[Said]) -> list[object]:
    """The paper, the page and the sentences."""
    places = [place for each in said for place in (each, *each.other_sentences)]
    return [
        list(dict.fromkeys(_as_text(each.paper) for each in said)),
        list(dict.fromkeys(place.page for place in places if place.page)),
        " […] ".join(dict.fromkeys(readable("sentence", place.sentence) for place in places)),
    ]


def _as_text(paper_id: str) -> str:
    """A spreadsheet would take 2401.09670 for a number, and drop its last zero."""
    return f"arXiv:{paper_id}" if paper_id.replace(".", "", 1).isdigit() and "." in paper_id else paper_id
