"""What a model says that a figure is compared with. Its kind is read from the words."""

import re
from collections.abc import Sequence
from contextlib import suppress

from kg.extract.candidates.numbers import Figure
from kg.extract.document import Mention, Passage
from kg.extract.llm import parts
from kg.extract.llm.links import Context
from kg.extract.llm.quotes import DroppedError, find
from kg.extract.rules.names import follows_comparison
from kg.extract.rules.readings import readings
from kg.model import Rival, RivalKind

_LONGEST = 12
# Of two kinds that fit, the first counts.
_KINDS: dict[RivalKind, re.Pattern[str]] = {
    "cpu": re.compile(r"\b(?:cpus?|xeon|epyc|ryzen)\b", re.IGNORECASE),
    "precision": re.compile(r"\b(?:full|single|double|half)[ -]precision\b", re.IGNORECASE),
    "prior": re.compile(r"state.of.the.art|\b(?:sota|prior|previous|existing|best|strongest|other)\b", re.IGNORECASE),
    "hardware": re.compile(r"(?<!single )(?<!single-)(?<!one )\b(?:[gnt]pus?|fpgas?|accelerators?)$", re.IGNORECASE),
    "peak": re.compile(r"\b(?:peak|roofline|theoretical)\b", re.IGNORECASE),
}


def rival(words: str, figure: Figure, sentences: Sequence[Passage], context: Context) -> tuple[Mention, Rival]:
    mention, found = _read(words, sentences, context)
    # In the figure's own sentence, a rival follows "than" or the like, unless it is the subject that wins.
    is_subject = mention.first < figure.first and context.document.shared(readings)[figure].conceded
    is_in_the_figures_sentence = mention.passage is figure.passage
    if (is_in_the_figures_sentence or not found.entity) and not (follows_comparison(mention) or is_subject):
        raise DroppedError("the sentence does not compare with that")
    return mention, found


def _read(words: str, sentences: Sequence[Passage], context: Context) -> tuple[Mention, Rival]:
    document = context.document
    with suppress(DroppedError):
        mention, entity = parts.name(words, sentences, document)
        if not _KINDS["cpu"].search(mention.text):
            return mention, Rival.of(entity, mention.span.text)
    places = [each for each in find(words, sentences) if each.last - each.first <= _LONGEST and _is_whole(each)]
    place = next(filter(follows_comparison, places), places[0] if places else None)
    if place:  # "the tuned cuBLAS kernels"
        known = (each for each in document.shared(parts.proper_names) if each.entity.catalogued)
        if inside := next((each for each in known if each.mention.overlaps(place)), None):
            return inside.mention, Rival.of(inside.entity, inside.mention.span.text)
    for read in (parts.card, parts.concept):
        with suppress(DroppedError):
            mention, entity = read(words, sentences, document)
            if entity.kind in ("hardware", "architecture", "format"):
                return mention, Rival.of(entity, mention.span.text)
    if not place:
        raise DroppedError("the quote does not hold that rival")
    kind = next((kind for kind, pattern in _KINDS.items() if pattern.search(place.text)), "plain")
    return place, Rival(text=place.span.text, kind=kind)


def _is_whole(phrase: Mention) -> bool:
    """The "FlashAttention" of "FlashAttention-3" is not."""
    passage = phrase.passage
    ends = ((phrase.first - 1, phrase.first), (phrase.last, phrase.last))
    return not any(passage.word(beside) == "-" and passage.glued(at) for beside, at in ends)
