"""Who won. A model's word is never enough: the sentence must say the same, or the figure is neutral."""

import re

from kg.extract.candidates.numbers import Figure
from kg.extract.document import Mention
from kg.extract.llm.links import Context
from kg.extract.llm.parts import proper_names
from kg.extract.llm.quotes import find
from kg.extract.llm.rows import FigureRow
from kg.extract.rules.names import follows_comparison
from kg.extract.rules.readings import is_negative_gain, readings
from kg.extract.rules.stance import is_denied
from kg.model import Direction

_CLAUSE_OPENERS = frozenset(["although", "though", "but", "while", "whereas", "which", "yet", "if", ";"])
_OUR_WORDS = ("our", "ours", "the proposed", "we")
_ONLY_TELLS = re.compile(r"(?:\w+ )?(?:f(?:ou|i)nd|observe|show|note|see|report|confirm|measure|compare)\w* ")
_OTHER_SUBJECT = re.compile(
    r"(?<!than )(?<!over )(?<!outperforms )(?<!beats )\b(?:(?:the|our) (?:\w+ )?(?:baselines?|competitors?|rivals?)"
    r" (?!by |, )|that )"
    r"|(?:,|\band) (?:(?:the|an?|their|its|this|these|they) \S|(?:\S+ ){1,4}(?:is|are|was|were|remains?) )"
)
_PREPOSITIONS = frozenset(["on", "in", "with", "for", "using", "of", "across", "to"])
_HEDGED = re.compile(r"\b(?:not|never|cannot|t|fails?|would|could|might|may|hope|aim)\b")


def direction(figure: Figure, row: FigureRow, context: Context) -> Direction:
    reading = context.document.shared(readings)[figure]
    if row.whose != "own" or is_negative_gain(figure, reading) or is_denied(figure):
        return "neutral"
    is_overhead = "overhead" in figure.after(3) and reading.change not in ("down", "gain")
    worded: Direction = "worse" if is_overhead else reading.direction if reading.metric else "neutral"
    if worded != {"ahead": "better", "behind": "worse"}.get(row.standing):
        return "neutral"
    is_conceded = worded == "worse" and reading.conceded
    return worded if is_conceded or _is_said_of_own_work(figure, context) else "neutral"


def _is_said_of_own_work(figure: Figure, context: Context) -> bool:
    """Whether the nearest subject in its clause is the paper's own work, as the default extractors know that."""
    passage = figure.passage
    start = max((at for at in range(figure.first) if passage.lower[at] in _CLAUSE_OPENERS), default=0)
    own = context.earlier.entities("introduces")
    marks = [mention for words in (*_OUR_WORDS, *(each.name for each in own)) for mention in find(words, [passage])]
    if any(mark.first > figure.first and follows_comparison(mark) and mark.text.lower() != "our" for mark in marks):
        return False  # "2x faster than ours"
    subjects = [mark for mark in marks if start <= mark.first < figure.first and not _is_object(mark)]
    if not subjects:
        return False
    subject = max(subjects, key=lambda mark: mark.first)
    between = subject.until(figure)
    if _ONLY_TELLS.match(between) or _HEDGED.search(between):
        return False
    if _OTHER_SUBJECT.search(f"{subject.text.lower()} {between}"):
        return False
    others = (each.mention for each in context.document.shared(proper_names) if each.entity not in own)
    return all(
        _is_object(other) or other.first == subject.last  # "our Triton kernel"
        for other in others
        if other.passage is passage and subject.last <= other.first < figure.first
    )


def _is_object(mention: Mention) -> bool:
    before = [word for word in mention.before(2).split() if word not in ("a", "an", "the")]
    return follows_comparison(mention) or (bool(before) and before[-1] in _PREPOSITIONS)
