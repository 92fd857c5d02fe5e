"""The tools that give one of the library's answers. An assistant reads their docstrings and annotations."""

import sys
from functools import partial
from typing import Annotated, Literal

from mcp.types import CallToolResult
from pydantic import Field

from kg.answers.base import Answer
from kg.library import Library
from kg.model import Metric, Outcome
from kg.server.mcp.paging import Json, first_that_fits, page, shortened
from kg.server.mcp.trimming import trimmed

_Names = str | list[str] | None
Vs = Annotated[_Names, Field(description="Against this baseline, card or number format, or `cpu` or `gpu`.")]
On = Annotated[_Names, Field(description="On this card, architecture, vendor or segment: H100, hopper, amd.")]
Using = Annotated[_Names, Field(description="In papers with this technique, format, feature or software.")]
Workload = Annotated[_Names, Field(description="For this model, data set or benchmark.")]
Gpus = Annotated[int | str | None, Field(description='On this many GPUs: 8, "8+" or "2-8".')]
Date = Annotated[str | None, Field(description="Of the paper, inclusive: 2026, 2026-03 or 2026-03-14.")]
Scope = Literal["end-to-end", "kernel", "not-found"] | None
All = Annotated[bool, Field(description="Every figure of a full text, not only its headline ones.")]
Exact = Annotated[bool, Field(description="Take names literally, without their families and aliases.")]
Limit = Annotated[int, Field(ge=1, le=200, description="The most rows in each list. Fewer come if they do not fit.")]
Offset = Annotated[int, Field(ge=0, le=1_000_000, description="Rows to skip in each list, to go on after a cut.")]


class Tools:
    def __init__(self, library: Library) -> None:
        self._library = library

    def search(
        self,
        words: Annotated[str, Field(description='Keywords and "quoted phrases", all of which must occur.')],
        vs: Vs = None,
        on: On = None,
        using: Using = None,
        workload: Workload = None,
        gpus: Gpus = None,
        since: Date = None,
        until: Date = None,
        exact: Exact = False,
        limit: Limit = 10,
        offset: Offset = 0,
    ) -> CallToolResult:
        """Find papers by their words, the best first, each with its passage. Give keywords, not a question."""
        answer = self._library.search(
            words, vs=vs, on=on, using=using, workload=workload, gpus=gpus, since=since, until=until, exact=exact,
            limit=offset + limit,
        )  # fmt: skip
        return _page(answer, limit, offset)

    def claims(
        self,
        vs: Vs = None,
        on: On = None,
        using: Using = None,
        workload: Workload = None,
        gpus: Gpus = None,
        metric: Metric | None = None,
        scope: Scope = None,
        outcome: Annotated[Outcome | None, Field(description="How the paper's own work fares.")] = None,
        since: Date = None,
        until: Date = None,
        absolute: Annotated[bool, Field(description="Also absolute figures, such as 40 ms or 11 GB.")] = False,
        all: All = False,
        sort: Literal["newest", "oldest", "largest", "smallest"] = "newest",
        exact: Exact = False,
        limit: Limit = 20,
        offset: Offset = 0,
    ) -> CallToolResult:
        """The speedups and savings that papers state, each with its rival, card, workload, paper and sentence.

        For "who beats cuBLAS on an H100?", give vs="cuBLAS", on="H100", outcome="win".
        """
        answer = self._library.claims(
            vs=vs, on=on, using=using, workload=workload, gpus=gpus, metric=metric, scope=scope, outcome=outcome,
            since=since, until=until, absolute=absolute, all=all, sort=sort, exact=exact, limit=offset + limit,
        )  # fmt: skip
        return _page(answer, limit, offset)

    def show(
        self,
        name: Annotated[str, Field(description="A card, library, system or technique, or a paper's id or title.")],
        all: All = False,
        exact: Exact = False,
        limit: Limit = 20,
        offset: Offset = 0,
    ) -> CallToolResult:
        """All that the library knows of one thing or one paper, with the quotes.

        A system's own figures and set-up are in its paper: call again with the `paper` under `introduces`.
        """
        return _page(self._library.show(name, all=all, exact=exact, limit=offset + limit), limit, offset)

    def compare(
        self,
        names: Annotated[list[str], Field(description="Two or more systems, or papers by id or title.")],
        vs: Vs = None,
        on: On = None,
        workload: Workload = None,
        gpus: Gpus = None,
        metric: Metric | None = None,
        scope: Scope = None,
        outcome: Outcome | None = None,
        all: All = False,
        exact: Exact = False,
        limit: Limit = 20,
        offset: Offset = 0,
    ) -> CallToolResult:
        """Papers or systems side by side: their set-ups, their figures, and why those may not be comparable."""
        answer = self._library.compare(
            names, vs=vs, on=on, workload=workload, gpus=gpus, metric=metric, scope=scope, outcome=outcome, all=all,
            exact=exact, limit=sys.maxsize,  # Its answer does not count the headline figures that a limit leaves out.
        )  # fmt: skip
        return _page(answer, limit, offset)

    def brief(
        self,
        on: Annotated[str | list[str], Field(description="A card, architecture, technique, framework or rival.")],
        vs: Vs = None,
        using: Using = None,
        workload: Workload = None,
        gpus: Gpus = None,
        metric: Metric | None = None,
        scope: Scope = None,
        since: Date = None,
        until: Date = None,
        exact: Exact = False,
        limit: Annotated[int, Field(ge=1, le=10, description="The most rows in each part.")] = 6,
    ) -> CallToolResult:
        """An overview of one subject: who ran what, the strongest figures, the losses and the bottlenecks.

        For the quotes of a run's cards, software and workloads, call `show` with its `paper`.
        """
        ask = partial(
            self._library.brief, on, vs=vs, using=using, workload=workload, gpus=gpus, metric=metric, scope=scope,
            since=since, until=until, exact=exact,
        )  # fmt: skip
        # Its rows are chosen together, and not put in order of merit, so a longer brief cannot be cut or continued.
        return first_that_fits(_selection(ask(limit=rows)) for rows in range(limit, 0, -1))


def _selection(answer: Answer) -> Json:
    shown = trimmed(answer)
    cut = [
        f"{name}: {len(shown[name])} of {total:,}" for name, total in answer.totals.items() if total > len(shown[name])
    ]
    more = "This is a selection. `claims` lists all figures, and `show` all papers."
    return {name: shortened(value) for name, value in shown.items()} | ({"cut": cut, "next": more} if cut else {})


def _page(answer: Answer, limit: int, offset: int) -> CallToolResult:
    return page(trimmed(answer), answer.totals, limit, offset)
