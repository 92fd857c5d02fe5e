"""A paper's labelled results as the right answers about its figures, their ties and their phrases."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, get_args

import numpy as np

from kg.extract import Document
from kg.extract.candidates.cards import CardMention
from kg.extract.candidates.names import Name
from kg.extract.candidates.numbers import Figure
from kg.extract.document import Mention
from kg.extract.learned import figures, phrases, ties
from kg.extract.learned.questions import Question
from kg.model import Metric, Scope
from training.corpus import Label
from training.matching import is_card, matching_figures, occurrences, spelling_key, spellings_of

_OURS = re.compile(r"(?:ours?|the proposed)\b", re.IGNORECASE)
_OPPOSITE = {"ahead": "behind", "behind": "ahead", "level": "level"}


class Exercise(NamedTuple):
    question: Question
    answers: dict[str, bool]
    """By label. A label that is left out is not learned from."""
    about: tuple[int, str, int] | None = None
    """For a tie: the number of the figure's question, and the head and number of its subject's, if that has one."""


class PhraseLesson(NamedTuple):
    """One sentence, as one figure sees it."""

    figure: int
    sentence: int
    nearness: int
    answers: np.ndarray
    """For each token and label: 1, 0, or -1 where there is nothing to learn."""


def result_exercises(
    document: Document, label: Label, cards: Sequence[Sequence[CardMention]], names: Sequence[Name]
) -> tuple[list[Exercise], list[Exercise], list[PhraseLesson]]:
    asked = figures.questions(document)
    results = matching_figures(asked, [_from_own_side(result, label, document) for result in label["results"]])
    claims = matching_figures(asked, label.get("claims", ()))
    counts = ties.count_subjects(document)
    subjects = [*map(ties.card_subject, cards), *map(ties.name_subject, names), *counts.values()]
    origins = [("card", at) for at in range(len(cards))] + [("name", at) for at in range(len(names))]
    origins += [("", 0)] * len(counts)
    of_figures, of_ties, of_phrases = [], [], []
    for number, (figure, question) in enumerate(asked.items()):
        if (result := results.get(figure)) is None:
            of_figures.append(Exercise(question, {} if _is_unlabelled(figure, results) else {"result": False}))
            continue
        rivals = [(rival, occurrences(document, rival["text"])) for rival in result.get("against", ())]
        of_figures.append(Exercise(question, _figure_answers(figure, result, claims.get(figure), rivals)))
        answers = [
            *(_card_answers(mentions, result, rivals) for mentions in cards),
            *(_name_answers(name, result, label) for name in names),
            *({"gpus": value == result.get("gpus")} for value in counts),
        ]
        for tie, right, origin in zip(ties.questions(document, figure, subjects), answers, origins, strict=True):
            unknown = () if figure.is_relative and not result.get("turned") else ("baseline", "beaten card")
            of_ties.append(Exercise(tie, {k: v for k, v in right.items() if k not in unknown}, (number, *origin)))
        of_phrases += _phrase_lessons(document, figure, number, result, rivals)
    return of_figures, of_ties, of_phrases


_Rivals = Sequence[tuple[Label, list[Mention]]]


def _from_own_side(result: Label, label: Label, document: Document) -> Label:
    """ "cuBLAS is 2x faster than ours" is a loss of the paper's own work. Its rival is then not in the label."""
    own = {spelling_key(spelling) for system in label.get("systems", ()) for spelling in system}
    own.update(map(spelling_key, document.own_names))
    texts = [rival["text"] for rival in result.get("against", ())]
    if (
        result["whose"] == "other"
        and "standing" in result
        and any(_OURS.match(t) or spelling_key(t) in own for t in texts)
    ):
        return {**result, "whose": "own", "standing": _OPPOSITE[result["standing"]], "against": [], "turned": True}
    return result


def _is_unlabelled(figure: Figure, results: dict[Figure, Label]) -> bool:
    """The labels pass over orders of magnitude, and give a figure that is stated twice only once."""
    in_title = figure.passage.field == "title"
    return "magnitude" in figure.text or (in_title and any(other.value == figure.value for other in results))


def _figure_answers(figure: Figure, result: Label, claim: Label | None, rivals: _Rivals) -> dict[str, bool]:
    answers = {"result": True, "own": result["whose"] == "own"}
    if (estimated := result.get("estimated", False)) is not None:
        answers["estimated"] = estimated
    if claim:
        answers |= {scope: claim.get("scope") == scope for scope in get_args(Scope)}
    if figure.is_relative:
        here = any(place.passage is figure.passage for _, places in rivals for place in places)
        answers |= {metric: result["metric"] == metric for metric in get_args(Metric)}
        answers |= {standing: result.get("standing") == standing for standing in ("ahead", "behind")}
        answers["share"] = bool(result.get("share"))
        if not result.get("turned"):
            answers |= {"rival here": here, "rival elsewhere": bool(rivals) and not here}
    return answers


def _card_answers(mentions: Sequence[CardMention], result: Label, rivals: _Rivals) -> dict[str, bool]:
    beaten = (place for rival, places in rivals if rival["kind"] == "hardware" for place in places)
    return {
        "hardware": any(is_card(mentions[0].entity, model) for model in result.get("hardware", ())),
        "beaten card": any(place.overlaps(mention) for place in beaten for mention in mentions),
    }


def _name_answers(name: Name, result: Label, label: Label) -> dict[str, bool]:
    """A result gives one spelling of each thing, and the paper's links give the others."""
    lists = (label.get(key, ()) for key in ("workloads", "baselines", "spellings"))
    things = [set(map(spelling_key, thing)) for each in lists for thing in each]
    written = spellings_of(name)
    written = written.union(*(thing for thing in things if thing & written))
    named = [rival["text"] for rival in result.get("against", ()) if rival["kind"] == "named"]
    return {
        "workload": any(spelling_key(text) in written for text in result.get("workloads", ())),
        "baseline": any(spelling_key(text) in written for text in named),
    }


def _phrase_lessons(
    document: Document, figure: Figure, number: int, result: Label, rivals: _Rivals
) -> Iterator[PhraseLesson]:
    """Of several places with a phrase's words, the nearest is taught, and the others are neither right nor wrong."""

    def distance(place: Mention) -> tuple[int, bool, int]:
        offset = place.passage.index - figure.passage.index
        far = abs(place.first - figure.first) if offset == 0 else 0
        return abs(offset), offset > 0, far

    measure = [("measure", result["metric"], occurrences(document, result["measure"]))] if "measure" in result else []
    wanted = [("rival", rival["kind"], places) for rival, places in rivals] + measure
    for sentence, (passage, nearness) in phrases.sentences_to_tag(figure, document).items():
        answers = np.full((len(passage), len(phrases.LABELS)), -1, np.int8)
        answers[:, 0] = 0 if figure.is_relative and not result.get("turned") else -1
        answers[:, 1] = 0
        for part, kind, places in wanted:
            for place in (place for place in places if place.passage is passage):
                tokens = answers[place.first : place.last]
                tokens[:, phrases.LABELS.index(part)] = 1 if place is min(places, key=distance) else -1
                for each in phrases.KINDS if part == "rival" else phrases.METRICS:
                    tokens[:, phrases.LABELS.index(each)] = each == kind
        yield PhraseLesson(number, sentence, nearness, answers)
