"""The methods of `kg.Library` that answer a question. Each takes its command's options as keywords.

They import what they need, so that a query starts fast.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, cast, get_args

from kg.errors import UsageError
from kg.update.reading import Reader
from kg.update.workspace import Workspace
from kg.wording import Names

if TYPE_CHECKING:
    from kg.answers.claims import ClaimsAnswer
    from kg.answers.entities import EntityAnswer
    from kg.answers.open_library import OpenLibrary
    from kg.answers.papers import PaperAnswer
    from kg.answers.review.items import ReviewAnswer
    from kg.answers.search import SearchAnswer
    from kg.answers.stats import StatsAnswer


class Questions:
    """A `limit` is the most rows in each list. None or 0 gives all."""

    _workspace: Workspace
    _reader: Reader
    _command_options: tuple[str, ...]
    """What a command needs to reach this library."""

    def claims(
        self,
        *,
        vs: Names = None,
        on: Names = None,
        using: Names = None,
        workload: Names = None,
        gpus: int | str | None = None,
        metric: str | None = None,
        scope: str | None = None,
        outcome: str | None = None,
        since: str | None = None,
        until: str | None = None,
        absolute: bool = False,
        all: bool = False,
        sort: str = "newest",
        exact: bool = False,
        limit: int | None = None,
    ) -> ClaimsAnswer:
        """The relative figures that papers claim, each as a whole row. With `absolute`, the absolute ones too.

        Each paper gives its headline figures, unless `all`. `gpus` is a count, `"8+"` or `"2-8"`.
        """
        from kg.answers import claims, figures
        from kg.answers.filters import Question, chosen
        from kg.model import Period

        period = Period(since, until)
        order = cast(figures.Order, chosen("--sort", sort, get_args(figures.Order)) or "newest")
        with reading(self, exact=exact) as library:
            question = Question.from_typed(
                library,
                vs=vs,
                on=on,
                using=using,
                workload=workload,
                gpus=gpus,
                metric=metric,
                scope=scope,
                outcome=outcome,
                period=period,
                absolute=absolute,
            )
            return claims.answer(library, question, checked_limit(limit), order, everything=all)

    def search(
        self,
        words: str,
        *,
        vs: Names = None,
        on: Names = None,
        using: Names = None,
        workload: Names = None,
        gpus: int | str | None = None,
        since: str | None = None,
        until: str | None = None,
        exact: bool = False,
        limit: int | None = 20,
    ) -> SearchAnswer:
        """The papers that have all the words and "quoted phrases", the best first, each with its passage.

        A known name also finds its aliases, unless it is quoted or `exact` is given.
        """
        from kg.answers import search
        from kg.answers.filters import Question
        from kg.model import Period

        period = Period(since, until)
        with reading(self, exact=exact) as library:
            question = Question.from_typed(
                library, vs=vs, on=on, using=using, workload=workload, gpus=gpus, period=period, absolute=True
            )
            return search.answer(library, words, question, checked_limit(limit))

    def show(
        self, name: str, *, all: bool = False, exact: bool = False, limit: int | None = None
    ) -> EntityAnswer | PaperAnswer:
        """A card, architecture, library, technique or paper, with the evidence. `kind` says which it is."""
        from kg.answers import show

        with reading(self, exact=exact) as library:
            return show.answer(library, name, checked_limit(limit), everything=all)

    def stats(self, *, limit: int | None = 10) -> StatsAnswer:
        """The library's size, how much of it says what, and its commonest entities."""
        from kg.answers import stats

        with reading(self) as library:
            return stats.answer(library, checked_limit(limit))

    def review(self, *, below: float = 0.6, limit: int | None = 10) -> ReviewAnswer:
        """What needs a human eye, with the command that settles each item. A link is unsure `below` a confidence."""
        from kg.answers.review import Review

        if not 0 <= below <= 1:
            raise UsageError(f"A confidence is from 0 to 1, not {below}.")
        with reading(self) as library:
            return Review(library, self._command_options, below, checked_limit(limit)).answer()


@contextmanager
def reading(library: Questions, *, exact: bool = False) -> Iterator[OpenLibrary]:
    """The library at one moment, for answers to be made from."""
    from kg.answers.open_library import OpenLibrary

    with library._reader.database() as database:
        yield OpenLibrary(database, library._workspace.folder, library._workspace.vocabulary, exact=exact)


def checked_limit(limit: int | None) -> int | None:
    if limit is not None and limit < 0:
        raise UsageError(f"The limit is a number of rows, or 0 for all, so it cannot be {limit}.")
    return limit or None
