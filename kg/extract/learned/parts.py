"""The parts of one figure's row: its cards and their count, its workloads, its rivals and its measure.

Each is a place in the text that the network ties to the figure. What it is unsure of stays blank.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

import numpy as np

from kg.extract.candidates.numbers import Figure
from kg.extract.document import Document, Mention
from kg.extract.learned import ties
from kg.extract.learned.hardware import judged_cards
from kg.extract.learned.names import judged_names
from kg.extract.learned.network import Answer, network
from kg.extract.learned.phrases import Phrase, phrases
from kg.extract.learned.rivals import rivals
from kg.extract.learned.ties import Part, apart
from kg.extract.rules.vetoes import CLAUSE_BREAK
from kg.model import Entity, Findings

# A name that is this unlikely to be a workload or baseline of the paper is not worth a question for each figure.
_WORTH_ASKING = 0.02
# Nor is a name or a count that is more sentences away. No abstract is that long, and a longer text takes linear time.
_REACH = 40


@dataclass
class Parts:
    hardware: list[Part] = field(default_factory=list)
    workloads: list[Part] = field(default_factory=list)
    against: list[Part] = field(default_factory=list)
    gpus: tuple[int, Mention] | None = None
    measure: Phrase | None = None
    weighed: dict[str, list[Part]] = field(default_factory=dict)
    """All that was considered, however unlikely, by the labels of the `tie` head."""


class _Candidate(NamedTuple):
    subject: ties.Subject
    role: Answer | None = None
    """What the network made of it across the paper."""
    entity: Entity | None = None
    gpus: int | None = None


class PartFinder:
    def __init__(self, document: Document, earlier: Findings) -> None:
        self._document, self._thresholds = document, network().thresholds
        used = {entity.id for entity in (*earlier.entities("usesHardware"), *earlier.entities("usesArchitecture"))}
        own = {entity.id for entity in earlier.entities("introduces")}
        self._candidates = [
            _Candidate(
                ties.card_subject(mentions), answer, mentions[0].entity if mentions[0].entity.id in used else None
            )
            for mentions, answer in document.shared(judged_cards)
        ]
        for name, answer in document.shared(judged_names).items():
            if answer.chance("workloads") + answer.chance("baselines") >= _WORTH_ASKING:
                entity = name.entity(document.vocabulary)
                if entity.id not in own:
                    self._candidates.append(_Candidate(ties.name_subject(name), answer, entity))
        counts = ties.count_subjects(document).items()
        self._candidates += [_Candidate(subject, gpus=value) for value, subject in counts]
        self._in_passage: list[set[int]] = [set() for _ in document.passages]
        for number, candidate in enumerate(self._candidates):
            for mention in candidate.subject.mentions:
                self._in_passage[mention.passage.index].add(number)

    def parts(self, figure: Figure, answer: Answer) -> Parts:
        tied: dict[str, list[Part]] = {label: [] for label in network().labels["tie"]}
        counts = []
        candidates = self._in_reach(figure)
        for candidate, tie in zip(candidates, self._ask(figure, answer, candidates), strict=True):
            mentions = candidate.subject.nearest(figure)
            for label in ties.LABELS[candidate.subject.kind]:
                mention = mentions[tie.best_view(label)]
                if candidate.gpus:
                    counts.append((tie.chance(label), candidate.gpus, mention))
                    tied[label].append(Part(mention, tie.chance(label)))
                elif candidate.entity:
                    chance = ties.weighed(tie, label, figure, mention, self._document)
                    tied[label].append(Part(mention, chance or 0.0, candidate.entity, is_ruled_out=chance is None))
        tagged, measures = phrases(figure, answer, self._document)
        parts = Parts(
            workloads=apart(self._likely(tied["workload"], "workload")), measure=next(measures, None), weighed=tied
        )
        if figure.is_relative:
            parts.against = rivals(tagged, tied["baseline"], tied["beaten card"], self._document)
        beaten = [part.entity for part in parts.against]
        cards = [part for part in self._likely(tied["hardware"], "measured on") if part.entity not in beaten]
        # An architecture stands in only where no card does.
        parts.hardware = [part for part in cards if part.entity and part.entity.kind == "hardware"] or cards
        if counts and (best := max(counts, key=lambda count: count[0]))[0] >= self._thresholds["gpus"]:
            parts.gpus = best[1:]
        return parts

    def _in_reach(self, figure: Figure) -> list[_Candidate]:
        """All cards, which are the first candidates, and the names and counts around the figure."""
        at, cards = figure.passage.index, range(len(self._document.shared(judged_cards)))
        numbers = set(cards).union(*self._in_passage[max(0, at - _REACH) : at + _REACH + 1])
        return [self._candidates[number] for number in sorted(numbers)]

    def _ask(self, figure: Figure, answer: Answer, candidates: list[_Candidate]) -> list[Answer]:
        """A tie's context is what the network made of the figure, and of the card or the name."""
        size = len(answer.summary)
        context = np.zeros((len(candidates), 3, size), np.float32)
        context[:, 0] = answer.summary
        for number, candidate in enumerate(candidates):
            if candidate.role:
                context[number, 2 if candidate.subject.kind == "name" else 1] = candidate.role.summary
        asked = ties.questions(self._document, figure, [candidate.subject for candidate in candidates])
        return network().ask(self._document, "tie", asked, context.reshape(len(asked), 3 * size))

    def _likely(self, parts: Sequence[Part], decision: str) -> list[Part]:
        return [part for part in parts if part.chance >= self._thresholds[decision]]


def share_opening_rivals(found: Mapping[Figure, Parts]) -> None:
    """In "Compared with SciPy, ...", the only rival of a sentence stands before its figures and covers them all."""
    for _, members in groupby((figure for figure in found if figure.is_relative), lambda figure: figure.passage):
        first, *others = members
        opening = found[first].against
        places = [part.mention for part in opening]
        is_up_front = all(place.passage is first.passage and place.last <= first.first for place in places)
        named = {part.mention.text for figure in others for part in found[figure].against}
        if opening and is_up_front and named <= {place.text for place in places}:
            for figure in others:
                if not CLAUSE_BREAK.search(first.until(figure)):
                    found[figure].against = found[figure].against or opening
