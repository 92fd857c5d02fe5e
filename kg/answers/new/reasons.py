"""A ranked paper's causes in words, each with its quote."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import groupby
from typing import Any

from pydantic import Field

from kg.answers import rows
from kg.answers.following import Followed
from kg.answers.new.ranking import Cause, Weight
from kg.answers.new.watching import MaybeQuoted, where_said
from kg.answers.open_library import OpenLibrary
from kg.answers.relations import RELATIONS
from kg.answers.rows import OtherSentence, PaperRow
from kg.model import Claim, Entity, LibraryPaper, Link, Outcome, Relation, by_prominence, overall_outcome
from kg.text import plain
from kg.wording import some

_OUTCOMES: dict[Outcome, str] = {"win": "beats", "loss": "falls behind", "mixed": "wins and loses against"}
_RELATIONS: dict[Relation, str] = {
    "introduces": "introduces",
    "usesHardware": "runs on",
    "usesArchitecture": "runs on",
    "mentionsHardware": "mentions",
    "comparesWith": "compares with",
    "usesFramework": "builds on",
    "evaluatedOn": "evaluates on",
    "limitedBy": "names the bottleneck",
}
_MOST_NAMED = 3
_SPOKEN_WITH_A_VOWEL = re.compile(r"[AEIO]|[FHLMNRSX](?![a-z])")


class Reason(MaybeQuoted):
    reason: str
    """Such as "beats MAGMA, which you follow, on an H100"."""
    figure: str | None = None
    """Such as "up to 2.1× · throughput"."""
    other_sentences: list[OtherSentence] = Field([])


class RankedPaper(Reason, PaperRow):
    """A new paper with its weightiest reason."""

    other_reasons: list[Reason]


def ranked_paper(library: OpenLibrary, paper: LibraryPaper, causes: Sequence[Cause]) -> RankedPaper:
    first, *others = _Reasons(library, paper).of(causes)
    return RankedPaper(**rows.paper_fields(paper), **dict(first), other_reasons=others)


class _Reasons:
    def __init__(self, library: OpenLibrary, paper: LibraryPaper) -> None:
        self.library, self.paper = library, paper
        decided = [claim for claim in by_prominence(paper.findings.claims) if claim.outcome != "neutral"]
        self.claims = sorted(decided, key=lambda claim: (not claim.against, not claim.hardware, not claim.rivals))
        """The fullest first."""

    def of(self, causes: Sequence[Cause]) -> Iterator[Reason]:
        """One for each followed name, and one for all that is new in the same way."""
        has_figure = False
        for (weight, followed), together in groupby(causes, key=lambda cause: (cause.weight, cause.followed)):
            new = {cause.entity for cause in together if cause.entity}
            if followed or new or not has_figure:  # A whole row is no further reason after another figure.
                reason = self._followed(weight, followed) if followed else self._unfollowed(weight, new)
                has_figure |= bool(reason.figure)
                yield reason

    def _followed(self, weight: Weight, followed: Followed) -> Reason:
        def mark(entities: Sequence[Entity]) -> str:
            is_itself = followed.meaning and {followed.meaning.entity_id} == set(map(self.paper.public_id, entities))
            return ", which you follow" if is_itself else f" (you follow {followed.label})"

        if weight == Weight.FIGURE_AGAINST_FOLLOWED:
            claim, rivals, verb = self._against(followed.ids)
            return self._figure(claim, f"{verb} {self._names(rivals)}{mark(rivals)}", self._on(claim.hardware))
        if weight == Weight.FIGURE_ON_FOLLOWED:
            claim = next(each for each in self.claims if any(card.id in followed.ids for card in each.hardware))
            cards = [card for card in claim.hardware if card.id in followed.ids]
            return self._figure(claim, f"{self._result(claim)} {self._on(cards)}{mark(cards)}")
        if not followed.meaning:
            return Reason(reason=f"says “{followed.line}”, which you follow", **where_said(self.paper, followed.line))
        return self._linked(followed.ids, RELATIONS, mark)

    def _unfollowed(self, weight: Weight, ids: Collection[str]) -> Reason:
        if weight == Weight.NEW_CARD:
            return self._linked(ids, ["usesHardware"], lambda _: ", new to the library")
        if weight == Weight.NEW_RIVAL:
            return self._linked(ids, ["comparesWith"], lambda _: ", new as a rival")
        if weight == Weight.NEW_RIVAL_WITH_FIGURE:
            claim, rivals, verb = self._against(ids)
            return self._figure(claim, f"{verb} {self._names(rivals)}, new as a rival", self._on(claim.hardware))
        claim = self.claims[0]
        return self._figure(claim, f"{self._result(claim)} {self._on(claim.hardware)}".strip())

    def _against(self, ids: Collection[str]) -> tuple[Claim, list[Entity], str]:
        """The fullest figure against one of these, its rivals among them, and how the paper fares against those."""

        def among(claim: Claim) -> list[Entity]:
            return [rival.entity for rival in claim.against if rival.entity and rival.entity.id in ids]

        claim = next(filter(among, self.claims))
        alike = (each for each in self.claims if set(among(each)) & set(among(claim)))
        return claim, among(claim), _OUTCOMES[overall_outcome(each.outcome for each in alike)]

    def _result(self, claim: Claim) -> str:
        """Such as "beats a 32-core CPU"."""
        if not claim.against:
            return "reports a gain" if claim.outcome == "win" else "reports a loss"
        names = [self._names([rival.entity]) if rival.entity else rival.label for rival in claim.against]
        return f"{_OUTCOMES[claim.outcome]} {some(names, _MOST_NAMED)}"

    def _figure(self, claim: Claim, *words: str) -> Reason:
        metric = "" if claim.metric == "other" else claim.metric
        parts = [claim.figure, plain(claim.measure or metric), "estimated" if claim.estimated else ""]
        figure = " · ".join(filter(None, parts))
        return Reason(reason=", ".join(filter(None, words)), figure=figure, **self._evidence(claim))

    def _linked(
        self, ids: Collection[str], relations: Sequence[Relation], mark: Callable[[list[Entity]], str]
    ) -> Reason:
        """By the first of these relations that the paper has to any of them."""
        links = [link for link in self.paper.findings.links if self.paper.public_id(link.entity) in ids]
        relation = next(each for each in relations if any(link.relation == each for link in links))
        best = rows.best_evidence(link for link in links if link.relation == relation) or links[0]
        # Only those in the quoted sentence are named.
        same_sentence = (link for link in links if (link.span.field, link.sentence) == (best.span.field, best.sentence))
        entities = [link.entity for link in same_sentence if link.relation == relation]
        words = f"{_RELATIONS.get(relation, 'uses')} {self._names(entities)}{mark(entities)}"
        return Reason(reason=words, **self._evidence(best))

    def _evidence(self, finding: Claim | Link) -> dict[str, Any]:
        return rows.quote_fields(self.paper, finding) | {"other_sentences": rows.other_sentences(self.paper, finding)}

    def _names(self, entities: Sequence[Entity]) -> str:
        labels = (self.library.resolver.short_label(self.paper.public_id(entity)) for entity in entities)
        return some(list(dict.fromkeys(labels)), _MOST_NAMED)

    def _on(self, cards: Sequence[Entity]) -> str:
        """Such as "on an H100", "on Hopper" or "on A100, H100"."""
        names = self._names(cards)
        if len(cards) == 1 and cards[0].kind == "hardware":
            return f"on {'an' if _SPOKEN_WITH_A_VOWEL.match(names) else 'a'} {names}"
        return names and f"on {names}"
