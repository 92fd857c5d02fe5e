"""`kg follow`: the cards, libraries and techniques that `kg new` looks out for."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import Field

from kg.answers.base import Answer
from kg.answers.open_library import OpenLibrary
from kg.errors import NotFoundError, UsageError
from kg.files import recovered
from kg.model import Frozen
from kg.store import following
from kg.store.queries import uses
from kg.text import name_key
from kg.vocabulary.resolver import NOUNS, Meaning
from kg.wording import either, some


class FollowedName(Frozen):
    name: str
    kind: str
    """`words` if neither the vocabulary nor any paper has the name yet."""
    papers: int
    """How many papers of the library link to anything that it covers."""


class FollowAnswer(Answer):
    following: list[FollowedName] = Field(title="Following")


@dataclass(frozen=True)
class Followed:
    line: str
    """As the file has it."""
    meaning: Meaning | None

    @property
    def label(self) -> str:
        return self.meaning.label if self.meaning else self.line

    @property
    def ids(self) -> frozenset[str]:
        return self.meaning.ids if self.meaning else frozenset()

    def is_same(self, other: "Followed") -> bool:
        return name_key(self.line) == name_key(other.line) or (self.label, self.ids) == (other.label, other.ids)


def followed(library: OpenLibrary) -> list[Followed]:
    """Two names that have been merged since count as one."""
    found: list[Followed] = []
    for each in _in_file(library):
        if not any(map(each.is_same, found)):
            found.append(each)
    return found


def answer(library: OpenLibrary, changes: Sequence[str] = ()) -> FollowAnswer:
    listed = [
        FollowedName(
            name=each.label,
            kind=NOUNS.get(each.meaning.kind, each.meaning.kind) if each.meaning else "words",
            papers=len(uses.papers_with(library.database, each.ids)),
        )
        for each in followed(library)
    ]
    advice = "`kg new` puts their papers first." if listed else "Nothing is followed. Try `kg follow H100 cuBLAS`."
    return FollowAnswer(following=listed, notes=[*changes, advice])


def add(library: OpenLibrary, names: Sequence[str], *, force: bool) -> FollowAnswer:
    """If one name is refused, none is added."""
    wanted = [_checked(library, name, force=force) for name in names]
    notes: list[str] = []
    added: list[Followed] = []
    with following.locked(library.folder):
        present = _in_file(library)
        for each in wanted:
            if any(map(each.is_same, (*present, *added))):
                notes.append(f"You follow {each.label} already.")
            else:
                added.append(each)
                included = library.resolver.explain(each.meaning) if each.meaning else None
                notes.append(" ".join(filter(None, (f"Now following {each.label}.", included))))
        following.change(library.folder, added=[each.line for each in added])
    return answer(library, notes)


def drop(library: OpenLibrary, names: Sequence[str]) -> FollowAnswer:
    """By any spelling. If one name is not followed, none is dropped."""
    with following.locked(library.folder):
        present, dropped = _in_file(library), []
        for name in names:
            if not (fitting := list(filter(_resolved(library, name).is_same, present))):
                labels = [each.label for each in followed(library)]
                raise NotFoundError(f"You do not follow {name!r}. You follow {some(labels, 20) or 'nothing'}.")
            dropped += fitting
        following.change(library.folder, dropped=[each.line for each in dropped])
    return answer(library, [f"No longer following {label}." for label in dict.fromkeys(each.label for each in dropped)])


def _in_file(library: OpenLibrary) -> list[Followed]:
    return [_resolved(library, line) for line in following.names(library.folder)]


def _resolved(library: OpenLibrary, name: str) -> Followed:
    name = " ".join(recovered(name).split())
    return Followed(name, library.resolver.resolve(name) if library.resolver.meanings(name) else None)


def _checked(library: OpenLibrary, name: str, *, force: bool) -> Followed:
    """A mistyped name would match nothing, week after week."""
    found = _resolved(library, name)
    if not name_key(found.line) or found.line.startswith("#") or not found.line.isprintable():
        raise UsageError(f"{name!r} is no name.")
    if not (found.meaning or force):
        near = library.resolver.near(name)
        advice = f"Did you mean {either(near)}? " if near else ""
        raise NotFoundError(
            f"Nothing is known by the name {name!r}. {advice}To follow it all the same, add --force. "
            "`kg follow` alone lists what you follow, and `kg follow --drop NAME` drops one."
        )
    return found
