"""Labelled papers as the questions that extraction asks, each with its right answer."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import get_args

from kg.extract import Document
from kg.extract.candidates.cards import CardMention
from kg.extract.candidates.names import Name
from kg.extract.learned import concepts, hardware, names, ties
from kg.extract.learned.focus import focus_rows, second_readings
from kg.extract.learned.tokens import Row, token_rows
from kg.model import Metric, Scope
from kg.vocabulary import load_vocabulary
from training.corpus import Example, Label
from training.matching import is_card, occurrences, spelling_key, spellings_of
from training.result_lessons import Exercise, PhraseLesson, result_exercises

# People paste bare abstracts, so some papers are shown without their titles.
_UNTITLED_ONE_IN = 7


@dataclass
class Lesson:
    """One paper, as plain data."""

    rows: list[list[Row]]
    tags: dict[tuple[int, int], str]
    """What labelled phrase each token (passage, position) is part of: a side task that teaches the LSTM."""
    exercises: dict[str, list[Exercise]]
    """By head."""
    focus: list[tuple[int, list[Row]]] = field(default_factory=list)
    """For each figure: its passage, and that passage's rows as the figure sees them."""
    phrases: list[PhraseLesson] = field(default_factory=list)


@cache
def head_labels() -> dict[str, list[str]]:
    """In the order in which the heads run."""
    terms = load_vocabulary().terms.values()
    # Extraction never reads where the rival stands. It is a side task, which the tagging of rivals draws on.
    standing = ["own", "ahead", "behind", "share", "estimated", "rival here", "rival elsewhere"]
    return {
        "card": ["hardware", "used"],
        "concept": [term.id for term in terms if term.core or term.kind == "bottleneck"],
        "name": list(names.RELATIONS),
        "figure": ["result", *get_args(Metric), *get_args(Scope), *standing],
        "tie": list(dict.fromkeys(label for labels in ties.LABELS.values() for label in labels)),
    }


def lesson(example: Example) -> Lesson:
    paper, label = example.paper, example.label
    if zlib.crc32(label["id"].encode()) % _UNTITLED_ONE_IN == 1:
        paper = paper.model_copy(update={"title": None})
    document = example.excerpt or Document(paper, load_vocabulary())
    cards, named = hardware.questions(document), names.questions(document)
    exercises = {
        "card": [Exercise(question, _card_answers(mentions[0], label)) for mentions, question in cards],
        "concept": list(_concept_exercises(document, label)),
        "name": [Exercise(question, _name_answers(name, label)) for name, question in named.items()],
        "figure": [],
        "tie": [],
    }
    made = Lesson(token_rows(document), dict(_tags(document, label)), exercises)
    if "results" in label:
        again = [figure.passage.index for figure in second_readings(document)]
        made.focus = list(zip(again, focus_rows(document), strict=True))
        exercises["figure"], exercises["tie"], made.phrases = result_exercises(
            document, label, [mentions for mentions, _ in cards], list(named)
        )
    return made


def _card_answers(card: CardMention, label: Label) -> dict[str, bool]:
    if "hardware" not in label:
        return {}
    written = spelling_key(card.text)
    same = [
        each
        for each in label["hardware"]
        if is_card(card.entity, each["model"]) or written in spelling_key(each["text"])
    ]
    return {"hardware": bool(same)} | ({"used": any(each["role"] == "used" for each in same)} if same else {})


def _name_answers(name: Name, label: Label) -> dict[str, bool]:
    written = spellings_of(name)
    return {
        role: any(spelling_key(spelling) in written for thing in label[role] for spelling in thing)
        for role in names.RELATIONS
        if role in label
    }


def _labelled_concepts(label: Label) -> list[tuple[str, str]]:
    kinds = ("technique", "bottleneck")
    return [(f"{kind}/{item['id']}", item["text"]) for kind in kinds for item in label.get(f"{kind}s", ())]


def _concept_exercises(document: Document, label: Label) -> Iterator[Exercise]:
    if "techniques" in label:
        labelled = dict(_labelled_concepts(label))
        for key, (_, question) in concepts.questions(document).items():
            yield Exercise(question, {key: key in labelled})


def _tags(document: Document, label: Label) -> Iterator[tuple[tuple[int, int], str]]:
    phrases = _labelled_concepts(label)
    phrases += [(role, spelling) for role in names.RELATIONS for thing in label.get(role, ()) for spelling in thing]
    for tag, phrase in phrases:
        for mention in occurrences(document, phrase):
            yield from (((mention.passage.index, at), tag) for at in range(mention.first, mention.last))
