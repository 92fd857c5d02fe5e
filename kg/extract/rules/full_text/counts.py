"""How many of each card a paper's largest run used: "64 A100 GPUs", or "8 nodes" where "each has four A100s"."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from kg.extract.candidates.counts import COUNT_WORDS, Count, device_counts
from kg.extract.document import Mention
from kg.extract.rules.full_text.body import Body
from kg.model import Link

_MACHINE = r"(?:node|server|machine|instance|host|vm)"
_KIND = r"(?:compute|gpu|physical|identical|worker|such|dgx|hgx|nvidia|aws|azure|-|\.|[a-z]+\d\w*|\d+xlarge)"
_MACHINES = re.compile(rf"(?:{_KIND} ){{0,6}}{_MACHINE}s |- {_MACHINE} ")
_ANY_MACHINE = re.compile(f" {_MACHINE}")
_EACH_BEFORE = re.compile(r"\b(?:each|every) (?!gpu |of the gpus |time |run |experiment )")
_EACH_AFTER = re.compile(rf"(?:(?!, |with )\S+ ){{0,4}}?(?:each [.,(]|each and|(?:per|/) {_MACHINE} )|{_MACHINE}s ")
# All that may stand between a number and its devices. In "1024 blocks between GPUs", the number counts something else.
_DESCRIBES = re.compile(
    r"(?:(?:[x×*-]|nvidia|amd|intel|google|tesla|geforce|quadro|instinct|radeon|volta|ampere|hopper|pascal|kepler|fermi"
    r"|identical|physical|training|inference|total|\d+ (?:- )?gi?b|\d+gi?b) )*"
)
_NOT_DEVICES = re.compile(
    r"(?:kernels?|threads?|streams?|cores?|memor\w+|device memory|tasks?|\w*blocks?|types?|models?|/)\b"
)
_NO_RUN = re.compile(r"\b(?:requir|need|at least|minimum|simulat|emulat|extrapolat|projected|for example|consider an?)")
_TRAINED_BY_OTHERS = re.compile(r"\b(?:which|that) (?:was|were) (?:\w+ )?(?:pre (?:- )?|pre)?trained (?:\S+ ){0,2}$")
_JUST_ONE = re.compile(
    r"\b(?:all (?:\w+ ){0,2}(?:experiments|runs|measurements) (?:\w+ ){1,4}(?:a single|one) "
    r"(?:\w+ ){0,2}GPU\b(?! (?:per|node|server))"
    r"|we (?:only use|use only) (?:one|a single)(?: GPU| of them|[.,]))",
    re.IGNORECASE,
)
_DESCRIBES_A_SITE = re.compile(r"\b(?:contains?|consists?|compris\w+|composed|has|have|features|total)\b")
_LARGEST_NODE = 16
_LARGEST_TESTBED = 64


class Run(NamedTuple):
    gpus: int
    shown_by: tuple[Mention, ...]
    """The count of devices, and that of machines if it is for each of them."""


def with_counts(links: Collection[Link], body: Body) -> Iterator[Link]:
    """The links of the cards in use for which the body gives a count."""
    used = {link.entity.id: link for link in links if link.relation == "usesHardware"}
    by_card: dict[str | None, list[Run]] = {}
    for run in runs(body, used):
        by_card.setdefault(_card_of(run.shown_by[0], used, body), []).append(run)
    for card, found in by_card.items():
        run = max(found, key=lambda each: each.gpus)
        # What each node has is no answer, without the number of nodes.
        if card in used and (len(run.shown_by) > 1 or not _is_of_each(run.shown_by[0])):
            quotes = tuple(mention.quote("gpus", str(run.gpus)) for mention in run.shown_by)
            yield used[card].model_copy(update={"gpus": run.gpus, "quotes": quotes})


def runs(body: Body, used: Collection[str]) -> Iterator[Run]:
    """The sizes of the paper's own runs."""
    counts = [count for count in body.whole.shared(device_counts) if _counts_devices(count, body)]
    if _JUST_ONE.search(body.document.paper.text("body")):  # Then any other count is the size of the machine.
        counts = [count for count in counts if count.value == 1]
    machines = [count for count in _machine_counts(body) if _is_own_run(count, body)]
    sizes = {count.value for count in counts if _is_of_each(count) and _is_own_run(count, body)}
    for count in (count for count in counts if _is_own_run(count, body)):
        yield Run(count.value, (count,))
        if count.value <= _LARGEST_NODE and _is_of_each(count):
            is_only_kind = len(used) == len(sizes) == 1
            for each in machines:
                if is_only_kind or (each.passage.index - count.passage.index) in (-1, 0):
                    yield Run(count.value * each.value, (count, each))


def _counts_devices(count: Count, body: Body) -> bool:
    card = next((card for card in body.cards_in(count.passage) if card.overlaps(count)), None)
    if card and card.first == count.first:  # "A100 x4"
        return True
    between = Mention(count.passage, count.first, count.first + 1).after(
        (card.first if card else count.last - 1) - count.first - 1
    )
    is_plural = count.text.endswith("s") or count.after(1) in ("gpus ", "cards ")
    is_marked = count.value == 1 or is_plural or re.match(r"\d+ ?[x×*-]|[a-z]+-", count.text) or card
    is_label = count.before(1) in ("figure ", "table ", "[ ", "all ", "both ") or "|" in count.text
    return bool(_DESCRIBES.fullmatch(between) and is_marked) and not (is_label or _NOT_DEVICES.match(count.after(2)))


def _machine_counts(body: Body) -> Iterator[Count]:
    for passage in (passage for passage in body.whole.passages if _ANY_MACHINE.search(passage.spaced)):
        for at, word in enumerate(passage.lower):
            value = COUNT_WORDS.get(word) or (int(digits) if (digits := word.replace(",", "")).isdecimal() else 0)
            if 1 < value < 20_000 and not (passage.glued(at) and passage.word(at - 1) != "("):
                words = _MACHINES.match(Mention(passage, at, at + 1).after(8))
                if words and not re.search(r"\b(?:edges|graphs?|trees?|vertices)\b", passage.text):
                    yield Count(passage, at, at + 1 + words[0].count(" "), value)


def _is_of_each(count: Mention) -> bool:
    return bool(_EACH_BEFORE.search(count.before(count.first)) or _EACH_AFTER.match(count.after(8)))


def _is_own_run(count: Count, body: Body) -> bool:
    clause = body.clause(count)
    if clause.form in ("figure", "table"):  # The last tick of an axis, or a panel's title.
        is_tick = count.before(1) == f"{count.value // 2} "
        return clause.section == "experiments" and (is_tick or count.before(1) == ", " or "×" in count.text)
    if clause.is_aside or _NO_RUN.search(clause.text) or _TRAINED_BY_OTHERS.search(count.before(8)):
        return False
    is_large = count.value > (_LARGEST_NODE if _MACHINES.search(count.text.lower() + " ") else _LARGEST_TESTBED)
    if (
        is_large
        and not re.search(r"\b(?:we|experiments?|evaluation|testbed)\b", clause.before)
        and _DESCRIBES_A_SITE.search(clause.before)
    ):
        return False  # A paper rarely runs on all of a supercomputer.
    return clause.section == "experiments" or (clause.owner == "own" and clause.section != "related")


def _card_of(count: Mention, used: Collection[str], body: Body) -> str | None:
    """The card that it names, else the only one in its sentence, its paragraph or the paper."""
    passages = (each for each in body.paragraph(count).passages if abs(each.index - count.passage.index) < 20)
    nearby = [card for passage in passages for card in body.cards_in(passage) if card.entity.kind == "hardware"]
    in_sentence = [card for card in nearby if card.passage is count.passage]
    named = [card for card in in_sentence if card.overlaps(count)]
    found = {card.entity.id for card in named or in_sentence or nearby} or set(used)
    return found.pop() if len(found) == 1 else None
