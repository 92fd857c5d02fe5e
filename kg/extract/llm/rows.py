"""The rows of a reply. A server may ignore the schema, so nothing about a reply is taken for granted.

    <think>...</think> Sure! ```json {"figures": [{"quote": "...", "figure": "2x"}, {"quote": "It al

gives one row: thinking, prose and fences are skipped, and of a reply that was cut, the finished rows count.
"""

import json
import re
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator

_THINKING = re.compile(r".*</(?:think|thinking|reasoning)>|<(?:think|thinking|reasoning)>.*", re.DOTALL)
_ROW_OR_LIST = re.compile(r'\{(?=\s*"(?!figures"|names"))|"(?:figures|names)"\s*:\s*\[\s*\]')
_MOST_ROWS = 300
_LONGEST = 3000
_MOST_PARTS = 20


def _text(value: object) -> str:
    is_text = isinstance(value, str | int | float) and not isinstance(value, bool)
    return str(value).strip()[:_LONGEST] if is_text else ""


def _texts(value: object) -> list[str]:
    listed = value if isinstance(value, list) else [value]
    return list(dict.fromkeys(filter(None, map(_text, listed))))[:_MOST_PARTS]


Text = Annotated[str, BeforeValidator(_text)]
Texts = Annotated[list[str], BeforeValidator(_texts)]
Choice = Annotated[str, BeforeValidator(lambda value: _text(value).lower())]


class FigureRow(BaseModel):
    quote: Text = ""
    figure: Text = ""
    measure: Text = ""
    metric: Choice = ""
    whose: Choice = ""
    standing: Choice = ""
    estimated: Annotated[bool, BeforeValidator(lambda value: value in (True, "true"))] = False
    against: Texts = []
    cards: Texts = []
    gpus: Text = ""
    workloads: Texts = []
    other_quotes: Texts = []


class NameRow(BaseModel):
    quote: Text = ""
    name: Text = ""
    role: Choice = ""
    gpus: Text = ""
    version: Text = ""


Row = FigureRow | NameRow


def read_rows(content: str) -> list[Row] | None:
    """None if it is no answer at all. A row that is repeated comes once."""
    found = list(_objects(_THINKING.sub("", content, count=1)))
    rows: dict[str, Row] = {}
    for each in filter(None, found):
        row = FigureRow.model_validate(each) if "figure" in each else NameRow.model_validate(each)
        rows.setdefault(repr(row), row)
    return list(rows.values())[:_MOST_ROWS] if found else None


def _objects(text: str) -> Iterator[dict[str, Any]]:
    """Each object that is a row, and an empty one for each list that says that there is none."""
    decoder, end = json.JSONDecoder(strict=False), 0
    for match in _ROW_OR_LIST.finditer(text):
        if match.start() < end:
            continue
        if match[0] != "{":
            yield {}
            continue
        try:
            value, stop = decoder.raw_decode(text, match.start())
        except (ValueError, RecursionError):
            continue
        if "figure" in value or "name" in value:
            end = stop
            yield value
