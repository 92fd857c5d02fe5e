"""Printing an answer as JSON, Markdown, CSV or TSV."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, get_origin

from kg.answers.base import Answer
from kg.answers.claims import ClaimsAnswer
from kg.answers.new.reasons import RankedPaper
from kg.answers.papers import LinkRow
from kg.answers.review.items import Item
from kg.answers.rows import ClaimRow, ComparisonRow, ResultRow
from kg.answers.search import Match, SearchAnswer
from kg.answers.uptake import Year
from kg.cli import output, tables
from kg.cli.layout.values import label, more_rows, readable
from kg.model import CLAIM_FIELDS, Frozen

Cells = Mapping[str, Any]

_FIRST_CLAIM_COLUMNS = (
    *("paper", "title", "date", "figure", "metric", "outcome", "scope", "baseline", "card", "paper_cards"),
    *("value", "low", "unit", "bound", "share", "speedup", "quote", "sentence", "page", "confidence", "extractor"),
)
"""Spreadsheets rely on this order, so a new field's column comes after these."""
_CLAIM_COLUMNS = [
    column
    for column in dict.fromkeys([*_FIRST_CLAIM_COLUMNS, "against", "against_kind", *ClaimRow.model_fields])
    if column != "setup"
]
_BLANK_CLAIM: dict[str, Any] = {
    column: [] if get_origin(ClaimRow.model_fields[column].annotation) is list else None for column in _CLAIM_COLUMNS
}
"""What an absolute figure, or a comparison without a figure, has in a claim's columns."""
_LATER_COLUMNS = {
    *_CLAIM_COLUMNS[len(_FIRST_CLAIM_COLUMNS) :],
    *Year.model_fields,
    *("distinct", "entity", "version", "reference"),
}
_HEADED = [field.column for field in CLAIM_FIELDS if field.heading and field.column]
_CLAIMS_IN_MARKDOWN = [
    *dict.fromkeys(["figure", "metric", "outcome", "scope", "against", *_HEADED]),
    *("estimated", "title", "paper", "date", "sentence", "paper_section", "page", "other_sentences"),
]
_MATCHES_IN_MARKDOWN = ["title", "paper", "date", "passage", "paper_section", "page"]
_NOT_FOUND = "not found"


def show(answer: Answer, format: str) -> None:
    if isinstance(answer, ClaimsAnswer):
        # For programs, the claims are one table. Its `figure` and `card` columns tell the lists apart.
        rows = (_cells(row, format) for listed in answer.lists().values() for row in listed)
        _table(_CLAIMS_IN_MARKDOWN if format == "md" else _CLAIM_COLUMNS, rows, format)
    elif isinstance(answer, SearchAnswer):
        columns = _MATCHES_IN_MARKDOWN if format == "md" else list(Match.model_fields)
        _table(columns, [_cells(row, format) for row in answer.matches], format)
    elif format == "json":
        _json(answer)
    elif format == "md":
        _markdown(answer)
    else:
        _spreadsheet(answer, format)
    for note in _notes(answer):
        # A document keeps its coverage when it is pasted. Data for programs has no room for it.
        if format == "md":
            output.say(f"\n{tables.escaped(note.replace('`', ''))}")
        else:
            output.note(note)


def _cells(row: Frozen, format: str) -> Cells:
    cells = row.model_dump(by_alias=True, exclude_unset=True)
    if isinstance(row, RankedPaper):
        return row.model_dump() if format == "json" else _ranked_cells(row)
    if not isinstance(row, ResultRow | ComparisonRow):
        return cells
    cells = _BLANK_CLAIM | cells
    cells.pop("setup", None)
    if format == "json":
        return cells
    # In a spreadsheet or a document, an empty cell would not say why it is empty.
    sought = ["figure", "card", "scope", *(["baseline", "against"] if _lacks_rival(row) else [])]
    cells |= {column: _NOT_FOUND for column in sought if not cells[column]}
    cells["other_sentences"] = [f"{', '.join(each['parts'])}: {each['sentence']}" for each in cells["other_sentences"]]
    if format == "md":
        cells |= {"against": cells["against"] or cells["baseline"], "estimated": cells["estimated"] or None}
    return cells


def _ranked_cells(row: RankedPaper) -> Cells:
    return row.model_dump() | {
        "other_sentences": [f"{', '.join(each.parts)}: {each.sentence}" for each in row.other_sentences],
        "other_reasons": [f"{each.reason}: “{readable('sentence', each.sentence)}”" for each in row.other_reasons],
    }


def _lacks_rival(row: Frozen) -> bool:
    return isinstance(row, ClaimRow) and not row.against


def _table(columns: Sequence[str], rows: Iterable[Cells], format: str) -> None:
    if format == "md":
        rows = [{column: readable(column, row.get(column)) for column in columns} for row in rows]
        columns = [column for column in columns if not rows or any(row[column] for row in rows)]
    output.show_table(columns, (list(map(row.get, columns)) for row in rows), format)


def _json(answer: Answer) -> None:
    title = {"title": answer.title} if answer.title else {}
    lists = {name: [_cells(row, "json") for row in rows] for name, rows in answer.lists().items()}
    output.write(tables.as_json({**title, **answer.facts(), **lists, "notes": list(_notes(answer))}))


def _spreadsheet(answer: Answer, format: str) -> None:
    facts = {"title": answer.title, **answer.facts()}
    rows = [{"section": "facts", "name": name, "value": value} for name, value in facts.items() if value is not None]
    for name, listed in answer.lists().items():
        rows += ({"section": name, **_cells(row, format)} for row in listed)
    released_first = sorted(rows, key=lambda row: row["section"] == "ranked")
    columns = dict.fromkeys(["section", *(column for row in released_first for column in row)])
    _table(sorted(columns, key=lambda column: column in _LATER_COLUMNS), rows, format)


def _markdown(answer: Answer) -> None:
    if answer.title:
        output.say(f"# {tables.escaped(readable('title', answer.title))}")
    if facts := answer.facts():
        output.say()
        output.show_table(["fact", "value"], [(label(name), readable(name, facts[name])) for name in facts], "md")
    for name, rows in answer.lists().items():
        if rows:
            output.say(f"\n## {tables.escaped(answer.heading(name))}\n")
            _table(_markdown_columns(rows[0]), [_cells(row, "md") for row in rows], "md")


def _markdown_columns(row: Frozen) -> list[str]:
    if isinstance(row, ResultRow):
        return _CLAIMS_IN_MARKDOWN
    if isinstance(row, LinkRow):
        return ["relation", "name", "gpus", "version", "quote", "confidence", "paper_section", "page", "sentence"]
    left_out = {"quote", "confidence", "extractor", "figures", "count", "of", "entity", "other_sentences"}
    if isinstance(row, Item):  # Its `why` names the paper.
        left_out |= {"paper", "title", "date"}
    names = [field.serialization_alias or name for name, field in type(row).model_fields.items()]
    return sorted((name for name in names if name not in left_out), key=lambda name: name != "title")


def _notes(answer: Answer) -> Iterator[str]:
    for name, rows in answer.lists().items():
        if answer.total(name) > len(rows):
            yield f"{answer.heading(name)}: {more_rows(answer.total(name) - len(rows))}"
    yield from answer.notes
