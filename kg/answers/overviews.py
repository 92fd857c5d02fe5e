"""More methods of `kg.Library`: those that put rows together for a reader. Each takes its command's options."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from kg.answers.questions import Questions, checked_limit, reading
from kg.errors import UsageError
from kg.wording import Names, split_names

if TYPE_CHECKING:
    from kg.answers.brief.types import BriefAnswer
    from kg.answers.compare.types import CompareAnswer
    from kg.answers.following import FollowAnswer
    from kg.answers.new import NewAnswer


class Overviews(Questions):
    def compare(
        self,
        *names: str | Sequence[str],
        vs: Names = None,
        on: Names = None,
        workload: Names = None,
        gpus: int | str | None = None,
        metric: str | None = None,
        scope: str | None = None,
        outcome: str | None = None,
        all: bool = False,
        exact: bool = False,
        limit: int | None = None,
    ) -> CompareAnswer:
        """Papers or systems side by side. A paper goes by an id, a URL, its file's name or words of its title.

        The filters choose among the figures. Each side gives its headline ones, unless `all`, and at most `limit`.
        """
        from kg.answers import compare
        from kg.answers.filters import Question

        listed = [each for given in names for each in ([given] if isinstance(given, str) else given)]
        with reading(self, exact=exact) as library:
            question = Question.from_typed(
                library,
                vs=vs,
                on=on,
                workload=workload,
                gpus=gpus,
                metric=metric,
                scope=scope,
                outcome=outcome,
                absolute=True,
            )
            return compare.answer(library, listed, question, everything=all or limit == 0, limit=checked_limit(limit))

    def brief(
        self,
        on: Names,
        *,
        vs: Names = None,
        using: Names = None,
        workload: Names = None,
        gpus: int | str | None = None,
        metric: str | None = None,
        scope: str | None = None,
        since: str | None = None,
        until: str | None = None,
        exact: bool = False,
        limit: int | None = None,
    ) -> BriefAnswer:
        """What papers report on a card, technique, framework or rival. It fills one page, unless `limit` is given."""
        from kg.answers import brief
        from kg.answers.filters import Question
        from kg.model import Period

        checked_limit(limit)
        period = Period(since, until)
        with reading(self, exact=exact) as library:
            question = Question.from_typed(
                library, vs=vs, using=using, workload=workload, gpus=gpus, metric=metric, scope=scope, period=period
            )
            return brief.answer(library, split_names(on), question, limit)

    def follow(self, *names: Names, drop: bool = False, force: bool = False) -> FollowAnswer:
        """Follow these names, or `drop` them, and list what is followed. Only `force` takes a name that is unknown."""
        from kg.answers import following

        listed = [name for given in names for name in split_names(given)]
        if drop and not listed:
            raise UsageError("Name what to drop. `kg follow` lists what you follow.")
        with reading(self) as library:
            if not listed:
                return following.answer(library)
            return following.drop(library, listed) if drop else following.add(library, listed, force=force)

    def new(
        self, *, watch: Names = None, adds: int | None = None, since: str | None = None, limit: int | None = None
    ) -> NewAnswer:
        """What the latest add brought, or the latest `adds`, or all from the day `since` on. See `ranked` first."""
        from kg.answers import new
        from kg.model import Period

        if adds is not None and since is not None:
            raise UsageError("Choose one of --adds and --since.")
        if adds is not None and adds < 1:
            raise UsageError(f"--adds counts the latest adds, so it cannot be {adds}.")
        which = (adds or 1) if since is None else Period(since)
        with reading(self) as library:
            return new.answer(library, split_names(watch), which, checked_limit(limit))
