"""An answer as JSON without what it repeats, so that more of its rows fit."""

from typing import Any

from kg.answers.base import Answer
from kg.answers.brief.types import BriefAnswer
from kg.model import BY_MODEL
from kg.server.mcp.paging import Json
from kg.wording import byline

_OF_THE_PAPER = ("paper", "title", "date")
_ONLY_IF_TRUE = ("estimated", "share")
_SET_UP = ("cards", "software", "workloads")


def trimmed(answer: Answer) -> Json:
    content = answer.model_dump(mode="json", by_alias=True, exclude={"totals"}, serialize_as_any=True)
    if isinstance(answer, BriefAnswer):
        # As on the page, a run quotes its subject and only names the rest.
        for row, run in zip(content["runs"], answer.runs, strict=True):
            row |= {part: [each.text for each in getattr(run, part)] for part in _SET_UP}
        content["references"] = [
            {"paper": each.paper, "name": each.name, "authors": byline(each.authors), "url": each.url}
            for each in answer.references
        ]
    return {name: _trimmed(value, {}) for name, value in content.items()}


def _trimmed(value: Any, around: Json) -> Any:
    if isinstance(value, list):
        return [_trimmed(each, around) for each in value]
    if not isinstance(value, dict):
        return value
    return {name: _trimmed(each, value) for name, each in value.items() if not _is_needless(name, value, around)}


def _is_needless(name: str, row: Json, around: Json) -> bool:
    if name in _OF_THE_PAPER:
        return "paper" in row and row["paper"] == around.get("paper")
    if name in _ONLY_IF_TRUE:
        return not row[name]
    if name == "extractor":
        return not str(row[name]).startswith(BY_MODEL)
    return name == "setup" or (name == "quote" and row[name] == row.get("name"))
