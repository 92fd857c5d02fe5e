"""The question that ties a figure to a card, a count of cards or a name, wherever in the text that stands."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from kg.extract.candidates.cards import CardMention, card_mentions
from kg.extract.candidates.counts import device_counts
from kg.extract.candidates.figure_lists import list_of
from kg.extract.candidates.figures import figures
from kg.extract.candidates.names import Name
from kg.extract.candidates.numbers import Figure
from kg.extract.candidates.ratios import ratios
from kg.extract.document import Document, Mention, Passage
from kg.extract.learned.focus import second_readings
from kg.extract.learned.network import Answer
from kg.extract.learned.questions import Question, bucket, generalised, view
from kg.extract.rules.binding import bind
from kg.extract.rules.hardware import is_used
from kg.extract.rules.names import roles
from kg.extract.rules.targets import Target, targets
from kg.model import Entity, RivalKind

Kind = Literal["card", "architecture", "name", "count"]
LABELS: dict[Kind, tuple[str, ...]] = {
    "card": ("hardware", "beaten card"),
    "architecture": ("hardware", "beaten card"),
    "name": ("workload", "baseline"),
    "count": ("gpus",),
}
"""What each kind of subject can be to a figure."""
_SIDES = {"hardware": "hardware", "baseline": "baselines", "beaten card": "against_hardware"}
RULES_WEIGHT = 3
"""What a rule's verdict multiplies the network's odds by."""
_SURELY_BEATEN = 0.95
_MOST_VIEWS = 3
_MOST_AROUND = 20
"""Mentions on each side of a figure among which the nearest are sought."""


@dataclass(frozen=True, eq=False)
class Subject:
    """Something that a figure can be tied to, with all of its mentions."""

    kind: Kind
    mentions: Sequence[Mention]
    """In reading order."""
    facts: tuple[str, ...] = ()

    def nearest(self, figure: Figure) -> list[Mention]:
        """The mentions that a question shows."""

        def distance(mention: Mention) -> tuple[int, int]:
            return abs(mention.passage.index - figure.passage.index), abs(mention.first - figure.first)

        at = bisect_left(self.mentions, _position(figure), key=_position)
        return sorted(self.mentions[max(0, at - _MOST_AROUND) : at + _MOST_AROUND], key=distance)[:_MOST_VIEWS]


def _position(mention: Mention) -> tuple[int, int]:
    return mention.passage.index, mention.first


class Part(NamedTuple):
    """A place in the text that is tied to a figure."""

    mention: Mention
    chance: float
    entity: Entity | None = None
    kind: RivalKind = "named"
    """Of a rival."""
    is_ruled_out: bool = False
    """Whether the rule gives it to another figure, or to another part of this one."""


def apart(parts: Sequence[Part]) -> list[Part]:
    """Names that overlap are rival readings of the same words: the likeliest gets them."""
    kept: list[Part] = []
    for part in sorted(parts, key=lambda part: -part.chance):
        if not any(part.mention.overlaps(other.mention) or _same(part, other) for other in kept):
            kept.append(part)
    return sorted(kept, key=lambda part: _position(part.mention))


def _same(part: Part, other: Part) -> bool:
    return part.entity == other.entity and (bool(part.entity) or part.mention.text == other.mention.text)


def card_subject(mentions: Sequence[CardMention]) -> Subject:
    return Subject("card" if mentions[0].entity.kind == "hardware" else "architecture", mentions)


def name_subject(name: Name) -> Subject:
    return Subject("name", name.mentions, (f"known={name.term and name.term.kind}",))


def count_subjects(document: Document) -> dict[int, Subject]:
    by_value: dict[int, list[Mention]] = {}
    for count in device_counts(document):
        by_value.setdefault(count.value, []).append(count)
    most = max(by_value, default=0)
    return {
        value: Subject(
            "count", sorted(mentions, key=_position), (f"count={bucket(value, 1, 2, 8, 64)} {value == most}",)
        )
        for value, mentions in by_value.items()
    }


def questions(document: Document, figure: Figure, subjects: Sequence[Subject]) -> list[Question]:
    """One for each subject. Which cards and counts there are besides matters: the only card is every figure's."""
    nearest = {subject: subject.nearest(figure) for subject in subjects}
    near = {subject for subject in subjects if nearest[subject][0].passage is figure.passage}
    peers, peers_near = (Counter(subject.kind for subject in each) for each in (subjects, near))
    asked: list[Question] = []
    for subject in subjects:
        kind = subject.kind
        shared = [
            *subject.facts,
            f"cards={kind} {bucket(peers['card'], 0, 1, 2, 3)}",
            f"mentions={min(len(subject.mentions), 3)}",
        ]
        if kind != "name":
            shared.append(f"peers={kind} {min(peers[kind], 4)} {min(peers_near[kind], 3)} {subject in near}")
        views = []
        for mention in nearest[subject]:
            if mention.passage is figure.passage:
                facts = [*shared, *_facts_within(figure, mention, kind, document)]
                views.append(view(mention, facts, sentence=document.shared(second_readings)[figure]))
            else:
                views.append(view(mention, [*shared, *_facts_across(figure, mention, kind, document)]))
        asked.append(views)
    return asked


def seconded(chance: float) -> float:
    """The chance once a rule agrees."""
    return RULES_WEIGHT * chance / (RULES_WEIGHT * chance + 1 - chance)


def weighed(tie: Answer, label: str, figure: Figure, mention: Mention, document: Document) -> float | None:
    """The network's chance, with the rule's verdict on the same sentence weighed in. None if that rules it out."""
    ruled = [(owner, target.side) for owner, target in _ruled(mention, document) if target.overlaps(mention)]
    chance = tie.chance(label)
    # "Faster than cuBLAS on an H100" ran there, unless the network is sure that only the rival did.
    if (figure, "hardware") in ruled and tie.chance("beaten card") < _SURELY_BEATEN:
        if label != "hardware":
            return None
        chance = min(chance + tie.chance("beaten card"), 0.99)
    owners = [owner for owner, side in ruled if side == _SIDES.get(label)]
    if figure in owners:
        return seconded(chance)
    # With "respectively", no figure of a list takes another's turn.
    in_turn = "respectively" in figure.passage.lower and list_of(figure, document.shared(figures)[figure.passage])
    return None if in_turn and any(owner in in_turn for owner in owners) else chance


def _facts_across(figure: Figure, mention: Mention, kind: Kind, document: Document) -> list[str]:
    passage = mention.passage
    offset = "title" if passage.field == "title" else bucket(passage.index - figure.passage.index, -4, -3, -2, -1, 1, 2)
    theirs = document.shared(figures).get(passage, [])
    alike = any(other.is_relative == figure.is_relative for other in theirs)
    sides = {target.side for _, target in _ruled(mention, document) if target.overlaps(mention)}
    return [
        f"offset={kind} {offset}",
        f"their figures={kind} {bool(theirs)} {alike} {sorted(sides)}",
        f"left={kind} {generalised(passage, mention.first - 1)}",
    ]


def _facts_within(figure: Figure, mention: Mention, kind: Kind, document: Document) -> list[str]:
    passage, here = figure.passage, document.shared(figures)[figure.passage]
    ahead = mention.first < figure.first
    first, last = (mention.last, figure.first) if ahead else (figure.last, mention.first)
    group = list_of(figure, here)
    between = sum(first <= other.first < last and other not in group for other in here)
    ruled = [(owner is figure, target) for owner, target in _ruled(figure, document)]
    own = sorted({target.side for is_own, target in ruled if is_own and target.overlaps(mention)})
    taken = any(not is_own and target.overlaps(mention) for is_own, target in ruled)
    other = sorted({target.side for is_own, target in ruled if is_own and not target.overlaps(mention)})
    return [
        f"within={kind} {ahead} {min(between, 2)}",
        f"distance={kind} {ahead} {bucket(last - first, 1, 2, 4, 7, 11, 17, 25)}",
        f"rule={kind} {own}",
        f"rule={kind} {own} {taken} {other}",
        f"list={kind} {min(len(group), 2)} {'respectively' in passage.lower} {bool(own)}",
        f"left={kind} {generalised(passage, mention.first - 1)}",
    ]


def _ruled(mention: Mention, document: Document) -> list[tuple[Figure, Target]]:
    """What the rule ties together in the mention's sentence."""
    return document.shared(_bound_by_rule).get(mention.passage, [])


def _bound_by_rule(document: Document) -> dict[Passage, list[tuple[Figure, Target]]]:
    rivals = (name for name, relation in document.shared(roles).values() if relation == "comparesWith")
    cards = (card.entity for card in document.shared(card_mentions) if card.sure and is_used(card, document))
    near = targets(document, [name.entity(document.vocabulary) for name in rivals], cards)
    return {passage: list(bind(here, near.get(passage, []))) for passage, here in document.shared(ratios).items()}
