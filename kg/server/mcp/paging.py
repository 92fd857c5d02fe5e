"""An answer as JSON that fits an assistant's context, and says what was cut.

Every list of rows gives the same window: `limit` rows from `offset` on, or as many as fit.

    {"claims": [...], "cut": ["claims: rows 1 to 8 of 240"], "next": "Call again with offset=8, ..."}
"""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from mcp.types import CallToolResult, TextContent

from kg.errors import UsageError

MOST_CHARACTERS = 24_000
"""About 7,000 tokens."""

_LONGEST_TEXT = 3000
_MOST_VALUES = 40

Json = dict[str, Any]


def page(
    answer: Json, totals: Mapping[str, int], limit: int, offset: int, finish: Callable[[Json], Json] = lambda each: each
) -> CallToolResult:
    """`totals` has the true length of lists that were fetched only in part. `finish` adds to what is shown."""
    return first_that_fits(_shrinking(answer, totals, limit, offset, finish))


def first_that_fits(answers: Iterable[Json]) -> CallToolResult:
    for answer in answers:
        text = json.dumps(answer, ensure_ascii=False, separators=(",", ":"))
        if len(text) <= MOST_CHARACTERS:
            return CallToolResult(content=[TextContent(type="text", text=text)], structured_content=answer)
    raise UsageError("Even one row of each list is too long for an answer. Ask for fewer names or columns.")


def _shrinking(
    answer: Json, totals: Mapping[str, int], limit: int, offset: int, finish: Callable[[Json], Json]
) -> Iterator[Json]:
    for rows in range(limit, 0, -1):
        window = _Window(offset, rows)
        shown = finish(window.of(answer, totals))
        if window.cut:
            shown["cut"] = window.cut
        if window.has_more:
            shown["next"] = f"Call again with offset={offset + rows} for the next rows, or ask more narrowly."
        yield shown


class _Window:
    def __init__(self, offset: int, rows: int) -> None:
        self._start, self._end = offset, offset + rows
        self.cut: list[str] = []
        self.has_more = False

    def of(self, answer: Json, totals: Mapping[str, int], owner: str = "") -> Json:
        shown: Json = {}
        for name, value in answer.items():
            if name == "sides":
                shown[name] = [self.of(side, {}, f"{side['name']}, ") for side in value]
            elif isinstance(value, list) and (name in totals or _are_rows(value)):
                shown[name] = [shortened(row) for row in value[self._start : self._end]]
                self._note(f"{owner}{name}", len(shown[name]), max(totals.get(name, 0), len(value)))
            elif not _is_blank(value):
                shown[name] = shortened(value)
        return shown

    def _note(self, name: str, shown: int, total: int) -> None:
        self.has_more |= total > self._end
        if shown < total:
            rows = f"rows {self._start + 1:,} to {self._start + shown:,}" if shown else "no more rows"
            self.cut.append(f"{name}: {rows} of {total:,}")


def shortened(value: Any) -> Any:
    """Without blanks. What is too long says so where it ends."""
    if isinstance(value, dict):
        return {name: shortened(each) for name, each in value.items() if not _is_blank(each)}
    if isinstance(value, list):
        rest = [f"[cut: {len(value) - _MOST_VALUES:,} more]"] if len(value) > _MOST_VALUES else []
        return [*map(shortened, value[:_MOST_VALUES]), *rest]
    if isinstance(value, str) and len(value) > _LONGEST_TEXT:
        return f"{value[:_LONGEST_TEXT]}[cut: {len(value) - _LONGEST_TEXT:,} more characters]"
    return value


def _are_rows(value: list[Any]) -> bool:
    return bool(value) and isinstance(value[0], dict)


def _is_blank(value: object) -> bool:
    return value is None or value in ("", [], {})
