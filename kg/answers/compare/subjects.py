"""From what was typed after `kg compare` to a paper, or to a system that has no paper in the library."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from kg.answers import lookup
from kg.answers.open_library import OpenLibrary
from kg.answers.statements import short_name
from kg.errors import NotFoundError, UsageError
from kg.model import SOFTWARE, LibraryPaper
from kg.store.queries import uses
from kg.vocabulary.resolver import Meaning
from kg.wording import either


@dataclass(frozen=True)
class Subject:
    name: str
    ids: frozenset[str]
    """The entities by which other papers mean it."""
    paper: LibraryPaper | None = None
    meaning: Meaning | None = None
    """Of a system without a paper."""


def resolve(library: OpenLibrary, typed: Sequence[str]) -> list[Subject]:
    """Each with a name of its own, to head its column."""
    found: dict[object, tuple[str, Subject]] = {}
    for name in typed:
        subject = _subject(library, name.strip())
        key = subject.paper.id if subject.paper else subject.ids
        if key in found:
            raise UsageError(f"{found[key][0]!r} and {name!r} both mean {subject.name}. Name each side once.")
        found[key] = name, subject
    subjects = [subject for _, subject in found.values()]
    names = Counter(subject.name for subject in subjects)
    return [
        replace(each, name=f"{each.name} ({each.paper.id})") if each.paper and names[each.name] > 1 else each
        for each in subjects
    ]


def _subject(library: OpenLibrary, name: str) -> Subject:
    """An id or a file comes first, then a system that papers name, then words of a title."""
    if not name:
        raise UsageError("A name is empty.")
    with_id = lookup.by_id(library, name)
    if with_id == [name] or lookup.is_like_an_id(name):
        return _of_paper(library, lookup.paper_id(library, name))
    if in_file := lookup.by_file(library, name):
        return _of_paper(library, lookup.only(library, name, in_file))

    meanings = library.resolver.meanings(name)
    system = next((each for each in meanings if each.kind in (*SOFTWARE, "family")), None)
    if system and any(map(library.resolver.is_named, system.ids)):
        return _of_system(library, name, system)
    if meanings and not system and meanings[0].kind != "group" and not with_id:
        raise UsageError(
            f"{meanings[0].label} is no paper or system. For what papers report of it, try `kg brief --on {name}`. "
            f"For a paper with that in its title, give its id: `kg list {name}` shows them."
        )
    if found := with_id or lookup.by_title(library, name):
        return _of_paper(library, lookup.only(library, name, found))
    if system:
        raise NotFoundError(library.resolver.explain(system))
    near = library.resolver.near(name, SOFTWARE)
    advice = f"Did you mean {either(near)}?" if near else "`kg search` finds a paper by any of its words."
    raise NotFoundError(f"No paper or system goes by {name!r}. {advice}")


def _of_system(library: OpenLibrary, typed: str, system: Meaning) -> Subject:
    own = system.entity_id or ""
    origin = lookup.origin(library, system)
    introducers = uses.papers_with(library.database, [own], ["introduces"])
    if not origin and introducers and introducers == uses.papers_with(library.database, [own]):
        origin = lookup.only(library, typed, sorted(introducers))  # Namesakes, which only their ids tell apart.
    if origin:
        return Subject(system.label, frozenset([own]), library.paper(origin))
    return Subject(system.label, system.ids, meaning=system)


def _of_paper(library: OpenLibrary, paper_id: str) -> Subject:
    paper = library.paper(paper_id)
    systems = paper.findings.entities("introduces")
    return Subject(short_name(paper), frozenset(map(paper.public_id, systems)), paper)
