"""From what a person calls a paper to its id."""

import re
from pathlib import PureWindowsPath

from kg.answers.open_library import OpenLibrary
from kg.errors import NotFoundError
from kg.files import recovered
from kg.store import entities, records
from kg.store.queries import papers, titles, uses
from kg.vocabulary.entities import named_entity
from kg.vocabulary.resolver import Meaning

_CHOICES = 10
_START_OF_HASH = re.compile(r"(?:text-)?([0-9a-f]{4,})", re.I)
_LIKE_AN_ID = re.compile(r"\d{4}\.\d{4,5}|\b10\.\d{4,}/|^text-[0-9a-f]+$|^paper:")


def by_id(library: OpenLibrary, name: str) -> list[str]:
    """Any of a paper's ids will do, and so will the start of a `text-…` one."""
    name = name.removeprefix("paper:")
    found = records.papers_named(library.database, name)
    # Without its `text-`, a short start would be a number such as 4090.
    if not found and (start := _START_OF_HASH.fullmatch(name)) and len(name) > 7:
        return papers.ids_starting_with(library.database, f"text-{start[1].lower()}")
    return found


def by_file(library: OpenLibrary, name: str) -> list[str]:
    """The full text that came from a file of this name. The folder does not count."""
    path = PureWindowsPath(recovered(name))  # It takes both kinds of slash.
    return titles.from_file(library.database, path.name) if path.suffix[1:].isalpha() else []


def by_title(library: OpenLibrary, words: str, *, whole: bool = False) -> list[str]:
    """The papers with exactly this title, else those whose title has all of these words."""
    wanted = re.findall(r"\w+", words.casefold())
    if not wanted:
        return []
    exact, partial = [], []
    for paper_id, label in papers.all_labels(library.database):
        folded = label.casefold()
        found = re.findall(r"\w+", folded) if wanted[0] in folded else []
        if found == wanted:
            exact.append(paper_id)
        elif set(wanted).issubset(found):
            partial.append(paper_id)
    return sorted(exact if exact or whole else partial)


def origin(library: OpenLibrary, system: Meaning) -> str | None:
    """The one paper that introduces a system.

    "Weft: Fast Kernels" is Weft's, even if its text was not read so, or if others introduce a Weft as well.
    """
    if len(titled := titles.led_by(library.database, system.label)) == 1:
        return titled[0]
    ids = [system.entity_id] if system.entity_id else []
    introducers = uses.papers_with(library.database, ids, ["introduces"])
    if len(introducers) != 1:
        return None
    if uses.papers_with(library.database, ids) == introducers:
        return introducers.pop()
    return next(entities.describe(library.database, ids)).entity.introduced_in  # Others may mean an older system.


def is_like_an_id(name: str) -> bool:
    return bool(_LIKE_AN_ID.search(name))


def are_papers(library: OpenLibrary, names: list[str]) -> bool:
    """Whether one of them is a paper's id, or a whole title that is not also the name of an entity."""
    return any(
        by_id(library, name)
        or is_like_an_id(name)
        or (by_title(library, name, whole=True) and not library.names.holds(named_entity(name, library.vocabulary).id))
        for name in names
    )


def paper_id(library: OpenLibrary, name: str) -> str:
    """The one paper with this id, this system, or these words in its title."""
    found = by_id(library, name) or by_file(library, name)
    if not found and not is_like_an_id(name):
        system = named_entity(name, library.vocabulary).id
        found = sorted(uses.papers_with(library.database, [system], ["introduces"])) or by_title(library, name)
    if not found:
        raise NotFoundError(f"No paper has the id, system or title {name!r}. `kg list WORDS` shows the ids.")
    return only(library, name, found)


def only(library: OpenLibrary, name: str, ids: list[str]) -> str:
    if len(ids) > 1:
        listed = [f"{paper.id}  {paper.label}" for paper in library.papers(ids[:_CHOICES])]
        raise NotFoundError("\n  ".join([f"{name!r} fits {len(ids):,} papers. Name one by its id:", *listed]))
    return ids[0]
