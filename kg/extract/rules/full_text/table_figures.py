"""Speedups from tables, where there is no doubt that they are the paper's own, and over whom.

Either the headings say so, or the numbers do: here the speedup is a baseline's time over that of the paper's Weft.

    Model | Speedup over cuBLAS          Model | cuBLAS (ms) | Weft (ms) | Speedup
    Mean  | 1.5×                         BERT  | 3.0         | 2.0       | 1.5×

A table's averages stand for it. Without any, a short table gives each row, and a long one its best, as "up to".
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kg.extract.document import UNNAMED, Document
from kg.extract.rules import LIKELY
from kg.extract.rules.full_text.table_cells import Column, Table, Text, tables
from kg.model import Bound, Claim, Entity, Link, Relation, Rival

MOST_FROM_A_TABLE = 6

_FACTOR = r"(?P<figure>(?P<value>(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?)(?P<sign> ?[×x])?)"
_ALONE = re.compile(_FACTOR)
_AFTER_A_NUMBER = re.compile(rf"[\d.,]+ ?\w* \({_FACTOR}(?<=[×x])\)")
_SPEEDUP = r"speed-? ?ups?"
_OVER = r"(?:over|v\.?s\.?|versus|against|w\.r\.t\.?|(?:relative|compared) to)"
_ASIDE = re.compile(r" ?(?:\[[^\]]*\]|\([×x]\)|\^\d+|[↑*∗†‡])")
_AVERAGE = re.compile(r"(?:geo(?:metric|\.)?[ -]?|g|arithmetic |harmonic )?mean|average|avg\.?", re.I)
_TOTAL = re.compile(r"\b(?:total|overall|end-to-end)\b", re.I)
_TIME = re.compile(r"\b(?:(?:run)?times?|latency|latencies)\b|\((?:[mμµun]?s|sec|seconds|min)\)", re.I)
_RATE = re.compile(r"throughput|FLOP/?S|\w/s(?:ec)?\b|\bFPS\b", re.I)
_ESTIMATED = re.compile(r"\b(?:simulated|projected|estimated|predicted|theoretical|modell?ed)\b", re.I)


class _Name(NamedTuple):
    """Where a cell or a caption names an entity."""

    entity: Entity
    text: Text
    first: int
    last: int


class _Names:
    """The entities that a paper has one of some relations to, by their names and as it spells them."""

    def __init__(self, links: Sequence[Link], *relations: Relation) -> None:
        chosen = [link for link in links if link.relation in relations]
        self._entities = {name.lower(): link.entity for link in chosen for name in (link.span.text, link.entity.name)}
        longest_first = sorted(self._entities, key=len, reverse=True)
        self.pattern = rf"(?<![\w+-])(?:{'|'.join(map(re.escape, longest_first)) or '(?!)'})(?![\w+-]|\.\d)"

    def within(self, texts: Sequence[Text]) -> list[_Name]:
        """Each entity once."""
        found = ((text, match) for text in texts for match in re.finditer(self.pattern, text.text, re.I))
        known = ((self._entities.get(match[0].lower()), text, match) for text, match in found)
        return list({entity.id: _Name(entity, text, *match.span()) for entity, text, match in known if entity}.values())


@dataclass(frozen=True)
class _Figure:
    cell: Text
    printed: re.Match[str]
    column: Column
    labels: list[Text]
    rival: _Name

    @property
    def value(self) -> float:
        return float(self.printed["value"].replace(",", ""))


def table_claims(document: Document, links: Sequence[Link]) -> list[Claim]:
    """`links` are all that were found for the paper."""
    reader = _Reader(links)
    claims: list[Claim] = []
    for upright, turned in tables(document.paper):
        claims += reader.claims(upright) or reader.claims(turned)
    return claims


class _Reader:
    def __init__(self, links: Sequence[Link]) -> None:
        own = {link.entity.id for link in links if link.relation == "introduces"}
        self._own = rf"(?:\bours\b|{_Names(links, 'introduces').pattern})"
        self._rivals = _Names([link for link in links if link.entity.id not in own], "comparesWith")
        self._cards = _Names(links, "usesHardware")
        self._workloads = _Names(links, "evaluatedOn")

    def claims(self, table: Table) -> list[Claim]:
        figures = [figure for column in table.columns for figure in self._figures(table, column)]
        figures = [figure for figure in figures if _TOTAL.search(figure.column.heading)] or figures
        return [self._claim(figure, bound, table) for figure, bound in _chosen(figures)[:MOST_FROM_A_TABLE]]

    def _figures(self, table: Table, column: Column) -> Iterator[_Figure]:
        is_own = bool(re.search(self._own, column.heading, re.I))
        pattern = _ALONE if re.search(rf"{_SPEEDUP}|\b{_OVER}(?!\w)", column.heading, re.I) else _AFTER_A_NUMBER
        printed = {row: found for row, cell in column.cells.items() if (found := pattern.fullmatch(cell.text))}
        if not printed or (not is_own if pattern is _AFTER_A_NUMBER else "%" in column.heading):
            return
        rows = {row: table.labels.get(row, []) for row in printed}
        if rival := self._stated_rival(table, column):
            if self._lists_systems(table):
                rows = {row: labels for row, labels in rows.items() if any(map(self._is_own, labels))}
            elif not (is_own or self._is_own_table(table)):
                return
        elif not (rival := self._proven_rival(table, column, printed)):
            return
        yield from (_Figure(column.cells[row], printed[row], column, labels, rival) for row, labels in rows.items())

    def _lists_systems(self, table: Table) -> bool:
        """Whether its rows are systems or variants of one, rather than inputs."""
        labels = [label for row in table.labels.values() for label in row]
        is_variant = re.compile(rf"{self._own}|^[+−-] ?[a-z]|\b(?:w/o|without|baseline)\b", re.I)
        return bool(self._rivals.within(labels)) or any(is_variant.search(label.text) for label in labels)

    def _is_own(self, label: Text) -> bool:
        """The whole system, and no variant of it."""
        return bool(re.fullmatch(rf"{self._own}(?: \(ours\))?", _ASIDE.sub("", label.text), re.I))

    def _is_own_table(self, table: Table) -> bool:
        """Its caption says whose speedup it is, or one heading names the paper's work, which has no speedups beside."""
        own = [column for column in table.columns if re.search(self._own, column.heading, re.I)]
        if any(re.search(_SPEEDUP, column.heading, re.I) for column in own):
            return False
        stated = rf"{_SPEEDUP}(?: [\w-]+){{0,4}} (?:of|by) {self._own}|{self._own}(?:[’']s)? {_SPEEDUP}"
        named = {text.text for column in own for text in column.headings if re.search(self._own, text.text, re.I)}
        return bool(re.search(stated, _caption_text(table), re.I)) or len(named) == 1

    def _stated_rival(self, table: Table, column: Column) -> _Name | None:
        """From a heading that ends in "Speedup over cuBLAS", or in "Ours vs. cuBLAS" where the caption has speedups."""
        speedup = rf"(?:{_SPEEDUP} )" + ("?" if re.search(_SPEEDUP, _caption_text(table), re.I) else "")
        for index in range(len(column.headings)):
            ending = _ASIDE.sub("", " ".join(text.text for text in column.headings[index:]))
            is_stated = re.fullmatch(rf"(?:{self._own} )?{speedup}{_OVER} {self._rivals.pattern}", ending, re.I)
            if is_stated and len(rivals := self._rivals.within(column.headings)) == 1:
                return rivals[0]
        return None

    def _proven_rival(self, table: Table, column: Column, printed: dict[int, re.Match[str]]) -> _Name | None:
        """The one baseline whose column, with that of the paper's work, gives this column's factors in every row."""
        if not any(found["sign"] for found in printed.values()) and not re.search(_SPEEDUP, column.heading, re.I):
            return None
        proven = []
        for own in (other for other in table.columns if re.search(self._own, other.heading, re.I)):
            quantity = _without(self._own, own.heading)
            context = quantity if _TIME.search(quantity) or _RATE.search(quantity) else _caption_text(table)
            if bool(_TIME.search(context)) == bool(_RATE.search(context)):
                continue
            for other in table.columns:
                rivals = self._rivals.within(other.headings)
                if len(rivals) == 1 and _without(self._rivals.pattern, other.heading) == quantity:
                    above, below = (other, own) if _TIME.search(context) else (own, other)
                    proven += rivals if _is_ratio(printed, above, below) else []
        return proven[0] if len(proven) == 1 else None

    def _claim(self, figure: _Figure, bound: Bound, table: Table) -> Claim:
        around = [*figure.column.headings, *figure.labels]
        caption = [table.caption] if table.caption else []
        everywhere = [*caption, *(text for column in table.columns for text in column.headings)]
        everywhere += [text for labels in table.labels.values() for text in labels]
        parts = {}
        for part, names in ("hardware", self._cards), ("workloads", self._workloads):
            parts[part] = names.within(around)
            if not parts[part] and len(names.within(everywhere)) == 1:
                parts[part] = names.within(caption)
        entity, text, first, last = figure.rival
        quotes = [text.quote("against", text.text[first:last], first, last)]
        quotes += [name.text.quote(part, name.entity.id, *name[2:]) for part in parts for name in parts[part]]
        quotes += [heading.quote("metric", "speed") for heading in figure.column.headings if _is_speed(heading)][:1]
        return Claim(
            value=figure.value,
            unit="x",
            metric="speed",
            bound=bound,
            direction="better" if figure.value > 1 else "worse" if figure.value < 1 else "neutral",
            whose="own",
            against=(Rival.of(entity, text.text[first:last]),),
            hardware=tuple(name.entity for name in parts["hardware"]),
            workloads=tuple(name.entity for name in parts["workloads"]),
            estimated=any(_ESTIMATED.search(each.text) for each in (*around, *caption)),
            span=figure.cell.span(*figure.printed.span("figure")),
            sentence=figure.cell.line,
            quotes=tuple(quotes),
            extractor=UNNAMED,
            confidence=LIKELY,
        )


def _is_speed(heading: Text) -> bool:
    return bool(re.search(_SPEEDUP, heading.text, re.I) or _TIME.search(heading.text) or _RATE.search(heading.text))


def _caption_text(table: Table) -> str:
    return table.caption.text if table.caption else ""


def _without(names: str, heading: str) -> str:
    return " ".join(re.sub(rf"\(?{names}\)?", "", _ASIDE.sub("", heading), flags=re.I).split())


def _is_ratio(printed: dict[int, re.Match[str]], above: Column, below: Column) -> bool:
    """To within rounding, in at least two rows. An average of ratios need not be the ratio of averages."""
    fits = []
    for row, factor in printed.items():
        if row in above.cells and row in below.cells and (top := above.cells[row].number):
            bottom, value = below.cells[row].number, float(factor["value"].replace(",", ""))
            fits.append(bool(bottom and abs(top / bottom - value) <= 0.04 * value))
    return sum(fits) >= 2 and sum(fits) >= 0.8 * len(fits)


def _chosen(figures: Sequence[_Figure]) -> list[tuple[_Figure, Bound]]:
    if averages := [figure for figure in figures if any(_AVERAGE.fullmatch(label.text) for label in figure.labels)]:
        return [(figure, "average") for figure in averages]
    totals = [figure for figure in figures if any(_TOTAL.match(label.text) for label in figure.labels)]
    if len(few := totals or figures) <= MOST_FROM_A_TABLE:
        return [(figure, "plain") for figure in few]
    best = {figure.rival.entity.id: figure for figure in sorted(few, key=lambda figure: figure.value)}
    return [(figure, "up_to") for figure in best.values()]
