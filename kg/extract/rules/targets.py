"""The baselines and cards that a figure could be bound to."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from kg.extract.candidates.cards import CardMention, card_mentions
from kg.extract.candidates.names import names
from kg.extract.document import Document, Mention, Passage
from kg.extract.rules.names import follows_comparison, listed
from kg.model import Entity

Side = Literal["baselines", "hardware", "against_hardware"]

_THAN_ON = re.compile(
    r"\b(?:than|compared (?:to|with)|over|versus) (?:that |when \w+ |running (?:it )?|execution )?(?:on|with|using) "
    r"(?:\w+ ){0,3}$"
)
# "Our code on an FPGA outperforms cuBLAS on an H100": the subject has a device of its own.
_RIVAL_ON = re.compile(
    r"\w on (?:[^\s,;]+ ){0,5}(?:[cgnt]pus?|fpgas?|accelerators?) (?:outperforms|beats|(?:is|runs) [^,;]+? than) "
    r"(?:(?!by |and )[^\s,;]+ ){1,7}on (?:[^\s,;]+ ){0,3}$"
)
_AFTER_RIVAL = re.compile(r"\b(?:than|over) (?:(?!and )[^\s,;]+ ){1,7}on (?:[^\s,;]+ ){0,3}$")
_CARD_FILLER = re.compile(
    r"(?:(?:gpus?|single|[,/&()-]|and|or|an?|the|nvidia|amd|intel|geforce|tesla|instinct|\d+ ?gb|\d+ ?[x×]?) )+"
)


@dataclass(frozen=True, slots=True, eq=False)
class Target(Mention):
    """A baseline or card in a sentence with figures."""

    entity: Entity
    side: Side


def targets(
    document: Document, baselines: Iterable[Entity], cards_used: Iterable[Entity]
) -> dict[Passage, list[Target]]:
    """Every mention of these baselines and cards, in reading order."""
    found: dict[Passage, list[Target]] = {}
    rivals = {entity.id for entity in baselines}
    for name in document.shared(names) if rivals else ():
        if (entity := name.entity(document.vocabulary)).id in rivals:
            for mention in name.mentions:
                outer = mention.outer
                found.setdefault(outer.passage, []).append(
                    Target(outer.passage, outer.first, outer.last, entity, "baselines")
                )
    for passage, here in found.items():
        found[passage] = [
            t for t in here if not any(t.overlaps(o) and o.last - o.first > t.last - t.first for o in here)
        ]
    used = {entity.id for entity in cards_used}
    beaten: set[str] = set()
    previous: Target | None = None
    for card in (card for card in document.shared(card_mentions) if card.entity.id in used):
        here = found.setdefault(card.passage, [])
        side: Side = "against_hardware" if _is_beaten(card, here, lost=card.entity.id in beaten) else "hardware"
        if previous and _same_list(previous, Target(card.passage, card.first, card.last, card.entity, previous.side)):
            side = previous.side
        previous = Target(card.passage, card.first, card.last, card.entity, side)
        here.append(previous)
        if side == "against_hardware":
            beaten.add(card.entity.id)
    return {passage: sorted(here, key=lambda target: target.first) for passage, here in found.items()}


def _is_beaten(card: CardMention, earlier: list[Target], *, lost: bool) -> bool:
    """`earlier` are the targets of its sentence so far, and `lost` is whether the text has had the card beaten."""
    before = card.before(35)
    if follows_comparison(card) or _THAN_ON.search(before) or _RIVAL_ON.search(before):
        return True
    if not _AFTER_RIVAL.search(before):
        return False
    # "Faster than cuBLAS on an H100" ran there, unless the H100 lost before or the sentence opens with another card.
    own = next((other for other in earlier if other.side == "hardware"), None)
    if own and own.entity.id != card.entity.id and card.passage.word(0) == "on":
        return lost or len(re.findall(r"\b(?:than|over|and|while)\b", own.until(card))) == 1
    return lost


def target_lists(found: Sequence[Target]) -> list[list[Target]]:
    lists: list[list[Target]] = []
    for target in found:
        if lists and _same_list(lists[-1][-1], target):
            lists[-1].append(target)
        else:
            lists.append([target])
    return lists


def _same_list(left: Target, right: Target) -> bool:
    if left.side != right.side or left.passage is not right.passage:
        return False
    if left.side == "baselines":
        return listed(left, right)
    return right.first == left.last or bool(_CARD_FILLER.fullmatch(left.until(right)))
