"""Labels quote words but give no offsets. This finds the candidates and tokens that they mean."""

import math
import re
from collections.abc import Iterable, Sequence

from kg.extract import Document
from kg.extract.candidates.names import Name
from kg.extract.candidates.numbers import Figure
from kg.extract.document import Mention
from kg.model import Entity
from kg.text import clean, name_key, tokenize
from kg.vocabulary import load_vocabulary
from training.corpus import Label


def spelling_key(spelling: str) -> str:
    return re.sub(r"[.-]", "", name_key(clean(spelling).text))


def spellings_of(name: Name) -> set[str]:
    texts = {*(mention.text for mention in name.mentions), name.long_form.text if name.long_form else name.text}
    return set(map(spelling_key, texts))


def is_card(card: Entity, model: str) -> bool:
    found = load_vocabulary().find(model)
    if found := [term for term in found if term.group == "hardware"]:
        # The labels do not tell a laptop card from its namesake.
        return any(card.id in (term.id, f"{term.id}-laptop") for term in found)
    return spelling_key(model) in spelling_key(card.name)


def matching_figures(figures: Iterable[Figure], results: Sequence[Label]) -> dict[Figure, Label]:
    """Results take the figures of their value in order, the abstract's before the title's."""
    free = sorted(figures, key=lambda figure: figure.passage.field == "title")
    matches = {}
    for result in results:
        unit = result["unit"] if result["unit"] in ("x", "%") else None
        same = [
            figure
            for figure in free
            if math.isclose(figure.value, result["value"], rel_tol=0.011 if figure.form == "word" else 1e-6)
            and (figure.unit == unit if unit else not figure.is_relative)
        ]
        if same:
            written = spelling_key(result["text"])
            figure = min(same, key=lambda f: (f.low != result.get("low"), spelling_key(f.text) not in written))
            free.remove(figure)
            matches[figure] = result
    return matches


def occurrences(document: Document, quote: str) -> list[Mention]:
    """Every place that has these words, without a leading article."""
    words = tokenize(clean(quote).text).lower
    if len(words) > 1 and words[0] in ("a", "an", "the"):
        words = words[1:]
    return [
        Mention(passage, at, at + len(words))
        for passage in (document.passages if words else ())
        for at, word in enumerate(passage.lower)
        if word == words[0] and passage.lower[at : at + len(words)] == words
    ]
