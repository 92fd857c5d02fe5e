"""Ties a figure to the paper's set-up: to cards, a count of them and workloads that may be named pages away.

The trees are shown where the subject stands from the figure, and from its twins: the same number elsewhere in the
paper. So the abstract's "2.7x" gets the card that the evaluation gives to its own "2.7x".
"""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from math import log1p
from typing import Literal, NamedTuple

from kg.extract.document import Mention
from kg.extract.learned.full_text.reading import SURE_OF_PART, BodyReading
from kg.extract.learned.trees import Facts
from kg.extract.rules.full_text.clauses import SIMULATED
from kg.extract.rules.full_text.outline import Paragraph
from kg.model import Entity, Result

Kind = Literal["hardware", "workloads", "gpus"]
KINDS: tuple[Kind, ...] = ("hardware", "workloads", "gpus")

_FLOAT = re.compile(r"\b(fig|tab|tbl)[a-z]*\.? ?(\d+|[IVX]+\b)", re.IGNORECASE)
_BY_DEFAULT = re.compile(r"\bunless\b|by default|\ball (?:of )?(?:the |our )?(?:experiments|results|evaluations)", re.I)
_NO_GPU = re.compile(r"\b(?:cpus?|host|compil\w+ time|preprocess\w*|offline|search time|npu|fpga|asic|area)\b", re.I)
_POOLED = re.compile(r"\b(?:average|geomean|mean|overall|across|all|up to)\b", re.IGNORECASE)
_ON_A_CPU = re.compile(r"^(?:the|our) cpu (?:\w+ )?(?:implementation|version|back-?end)\b", re.IGNORECASE)
_MOST_TWINS = 8
_MANY_SIMULATIONS = 3
_NEARNESSES = ("sentence", "paragraph", "caption", "subsection")


@dataclass(frozen=True, eq=False)
class Subject:
    kind: Kind
    value: Entity | int
    mentions: Sequence[Mention]
    """In the whole body, in reading order."""
    in_set_up: Mention
    """The one to quote when none is near."""


class Placed(NamedTuple):
    """A result, with its place in the whole body unless it is the abstract's."""

    result: Result
    place: Mention | None
    tied: dict[tuple[int, int], float]
    """The network's chance for each mention in its excerpt, by offsets."""


class SetUp:
    def __init__(self, subjects: Sequence[Subject], results: Sequence[Placed], reading: BodyReading) -> None:
        self.subjects, self.results, self._body = subjects, results, reading.body
        self._near: dict[tuple[Mention | None, Kind], dict[Subject, dict[str, float]]] = {}
        self._referred: dict[Paragraph, list[Paragraph]] = {}
        self._by_value: dict[tuple[str, float], list[Placed]] = {}
        for placed in (placed for placed in results if placed.place):
            for value in _roundings(placed.result.value):
                self._by_value.setdefault((placed.result.unit, value), []).append(placed)
        self._in_paragraph: dict[Paragraph, list[tuple[Subject, Mention]]] = {}
        self._in_subsection: dict[str, set[Subject]] = {}
        for subject in subjects:
            for mention in subject.mentions:
                paragraph = self._body.paragraph(mention)
                self._in_paragraph.setdefault(paragraph, []).append((subject, mention))
                self._in_subsection.setdefault(paragraph.heading, set()).add(subject)

    def twins(self, placed: Placed) -> list[Placed]:
        """The body's other results with this number, or one that it rounds."""
        result = placed.result
        alike = (
            other for other in self._by_value.get((result.unit, result.value), ()) if other.place is not placed.place
        )
        twins = (other for other in alike if result.low is None or other.result.low in (None, result.low))
        return list(islice(twins, _MOST_TWINS))

    def rules_out(self, placed: Placed, subject: Subject) -> bool:
        """A card that was beaten, or another than the figure's own sentence names, is not the one that it ran on."""
        if subject.kind != "hardware":
            return False
        if not placed.place:
            return any(subject.value in each.result.rivals for each in self.results if not each.place)
        cards = (card.entity for card in self._body.cards_in(placed.place.passage) if card.entity.kind == "hardware")
        named = set(cards).difference(placed.result.rivals)
        is_on_cpu = _ON_A_CPU.search(placed.place.passage.text)
        return subject.value in placed.result.rivals or (subject.value not in named and bool(named or is_on_cpu))

    def is_simulated(self, result: Result) -> bool:
        """Whether its cards are a simulator's or, if it has none, all that the paper ran on is."""
        cards = [subject for subject in self.subjects if subject.kind == "hardware"]
        if not cards:
            return self._simulations == _MANY_SIMULATIONS
        own = [card for card in cards if card.value in result.hardware] or cards
        return all(SIMULATED.search(card.in_set_up.passage.text) for card in own)

    def said_of(self, placed: Placed, kind: Kind) -> list[Subject]:
        """What the figure's own sentence names, and the network is sure of. That needs no more than its word."""
        if not placed.place:
            return []
        here = [pair for pair in self._in_paragraph.get(self._body.paragraph(placed.place), ()) if pair[0].kind == kind]
        sure = {subject for subject, mention in here if placed.tied.get(mention.offsets, 0) >= SURE_OF_PART}
        named = dict.fromkeys(subject for subject, mention in here if mention.passage is placed.place.passage)
        return [subject for subject in named if subject in sure]

    def facts(self, placed: Placed, kind: Kind) -> dict[Subject, Facts]:
        own, twins = self._nearness(placed, kind), [self._nearness(twin, kind) for twin in self.twins(placed)]
        shared = self._figure_facts(placed) | {"twins": len(twins), "peers": len(own)}
        found: dict[Subject, Facts] = {}
        for subject, near in own.items():
            of_twins = {f"twin {fact}": max(twin[subject].get(fact, 0) for twin in twins) for fact in near if twins}
            found[subject] = shared | self._subject_facts[subject] | near | of_twins
        return found

    def quote(self, placed: Placed, subject: Subject) -> Mention:
        """The nearest mention that bears on the figure or on a twin of it, else the set-up's."""
        for place in filter(None, (each.place for each in (placed, *self.twins(placed)))):
            paragraph = self._body.paragraph(place)
            if place is not placed.place and paragraph.section != "experiments":
                continue
            for around in (paragraph, *self._floats_of(paragraph)):
                if near := [mention for other, mention in self._in_paragraph.get(around, ()) if other is subject]:
                    return min(near, key=lambda mention: abs(mention.offsets[0] - place.offsets[0]))
        return subject.in_set_up

    def _nearness(self, placed: Placed, kind: Kind) -> dict[Subject, dict[str, float]]:
        if (placed.place, kind) not in self._near:
            peers = [subject for subject in self.subjects if subject.kind == kind]
            self._near[placed.place, kind] = (
                self._measure(placed, placed.place, peers)
                if placed.place
                else {subject: dict.fromkeys(_LOCAL_FACTS, 0.0) for subject in peers}
            )
        return self._near[placed.place, kind]

    def _measure(self, placed: Placed, place: Mention, peers: list[Subject]) -> dict[Subject, dict[str, float]]:
        paragraph = self._body.paragraph(place)
        here = [(subject, mention) for subject, mention in self._in_paragraph.get(paragraph, ()) if subject in peers]
        floats = (each for around in self._floats_of(paragraph) for each in self._in_paragraph.get(around, ()))
        within = {
            "sentence": {subject for subject, mention in here if mention.passage is place.passage},
            "paragraph": {subject for subject, _ in here},
            "caption": {subject for subject, _ in floats}.intersection(peers),
            "subsection": self._in_subsection.get(paragraph.heading, set()).intersection(peers),
        }
        tied = dict.fromkeys(peers, 0.0)
        for subject, mention in here:
            tied[subject] = max(tied[subject], placed.tied.get(mention.offsets, 0))
        back = {subject: self._sentences_back(subject, place) for subject in peers}
        latest, surest = min(back.values(), default=0), max(tied.values(), default=0)
        return {
            subject: {
                **{f"in {name}": subject in within[name] for name in _NEARNESSES},
                **{f"others in {name}": len(within[name] - {subject}) for name in _NEARNESSES},
                "network": tied[subject],
                "network's surest": surest,
                "recency": 1 / (1 + back[subject]),
                "latest": back[subject] == latest,
            }
            for subject in peers
        }

    def _sentences_back(self, subject: Subject, place: Mention) -> int:
        at = bisect_right(subject.mentions, place.passage.index, key=lambda mention: mention.passage.index)
        return place.passage.index - subject.mentions[at - 1].passage.index if at else 1000

    def _floats_of(self, paragraph: Paragraph) -> list[Paragraph]:
        """The captions that it refers to, with their tables and figures."""
        if paragraph not in self._referred:
            labels = dict.fromkeys((kind[0].lower(), number) for kind, number in _FLOAT.findall(paragraph.text))
            self._referred[paragraph] = [each for label in labels for each in self._floats.get(label, ())]
        return self._referred[paragraph]

    @cached_property
    def _floats(self) -> dict[tuple[str, str], list[Paragraph]]:
        found: dict[tuple[str, str], list[Paragraph]] = {}
        for paragraph in self._body.paragraphs:
            if paragraph.form == "caption" and (label := _FLOAT.match(paragraph.text)):
                found.setdefault((label[1][0].lower(), label[2]), [paragraph, *self._body.paired(paragraph)[:1]])
        return found

    def _figure_facts(self, placed: Placed) -> dict[str, float]:
        result, paper = placed.result, self._body.document.paper
        sentence = result.sentence_text(paper)
        section = self._body.paragraph(placed.place).section if placed.place else "abstract"
        return {
            f"section {section}": 1,
            f"metric {result.metric}": 1,
            f"whose {result.whose}": 1,
            "relative": result.unit in ("x", "%"),
            "estimated": result.estimated,
            "no gpu": bool(_NO_GPU.search(sentence)),
            "pooled": bool(_POOLED.search(sentence)),
            "simulations": self._simulations,
        }

    @cached_property
    def _simulations(self) -> float:
        texts = (paragraph.text for paragraph in self._body.paragraphs if paragraph.section == "experiments")
        return min(sum(len(SIMULATED.findall(text)) for text in texts), _MANY_SIMULATIONS)

    @cached_property
    def _subject_facts(self) -> dict[Subject, dict[str, float]]:
        tested = {
            subject: [mention for mention in subject.mentions if self._body.paragraph(mention).section == "experiments"]
            for subject in self.subjects
        }
        totals = Counter(subject.kind for subject, mentions in tested.items() for _ in mentions)
        return {
            subject: {
                "share": len(mentions) / max(totals[subject.kind], 1),
                "mentions": log1p(len(mentions)),
                "by default": any(_BY_DEFAULT.search(mention.passage.text) for mention in mentions),
            }
            for subject, mentions in tested.items()
        }


_LOCAL_FACTS = (
    *(f"{whose}in {name}" for whose in ("", "others ") for name in _NEARNESSES),
    *("network", "network's surest", "recency", "latest"),
)


def _roundings(value: float) -> set[float]:
    """An abstract gives "2.68x" as "2.7x", and "38.2%" as "38%". But "2x" is too likely by chance."""
    rounded = (round(value, decimals) for decimals in (0, 1, 2))
    return {value, *(each for each in rounded if each >= 10 or not float(each).is_integer())}
