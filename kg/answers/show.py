"""`kg show`: whatever a name or id stands for."""

from kg.answers import entities, lookup, papers
from kg.answers.entities import EntityAnswer
from kg.answers.open_library import OpenLibrary
from kg.answers.papers import PaperAnswer
from kg.errors import NotFoundError, UsageError
from kg.store.queries import uses
from kg.vocabulary.resolver import NOUNS


def answer(library: OpenLibrary, name: str, limit: int | None, *, everything: bool) -> EntityAnswer | PaperAnswer:
    """A paper's own id or file comes first, then an entity that papers name, other ids and entities, and a title."""
    if not name.strip():
        raise UsageError("Name a card, architecture, library, technique or paper.")
    with_id = lookup.by_id(library, name)
    if with_id == [name] or lookup.is_like_an_id(name) or lookup.by_file(library, name):
        return papers.answer(library, lookup.paper_id(library, name), limit, everything=everything)

    used = {meaning: uses.of(library.database, meaning.ids) for meaning in library.resolver.meanings(name)}
    meanings = sorted(used, key=lambda meaning: -len({use.paper for use in used[meaning]}))
    if meanings and (used[meanings[0]] or not with_id):
        meaning, *others = meanings
        if [use.role for use in used[meaning]] == ["introduces"]:  # Nobody else names it: its paper is all there is.
            return papers.answer(library, used[meaning][0].paper, limit, everything=everything)
        if used[meaning] or meaning.kind != "group" or not lookup.by_title(library, name):
            notes = [
                f"It is also a {NOUNS.get(other.kind, other.kind)}: kg show {other.entity_id}"
                for other in others
                if used[other]
            ]
            shown = entities.answer(library, meaning, used[meaning], limit, everything=everything)
            return shown.model_copy(update={"notes": [*shown.notes, *notes]})

    if found := with_id or lookup.by_title(library, name):
        return papers.answer(library, lookup.only(library, name, found), limit, everything=everything)
    raise NotFoundError(f"{library.resolver.not_found(name)} `kg search` looks for words in the papers' text.")
