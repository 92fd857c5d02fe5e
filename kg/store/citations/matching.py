"""Whether an entry in a list of references means a paper.

    A. Author and B. Author. Weft: Fused attention kernels. In PPoPP, 2024. arXiv:2401.00001

No style of bibliography is parsed. Any stretch between two punctuation marks may be the title, so "Weft: Fused
attention kernels" is found here, but neither "Weft" nor "Fused attention kernels". The authors must agree too.

A reference and a paper are compared only if they share one of their `keys`: an id, or the opening of a title.
Keys and verdicts are stored, so a change here after a release needs a migration.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

from kg.store.identity.likeness import surname
from kg.store.identity.record import normal_name
from kg.store.identity.wording import Wording, squash

_ARXIV_ID = re.compile(r"(?<!\d)(\d{4}\. ?\d{4,5}|[a-z-]+/\d{7})(?!\d)")
_DOI = re.compile(r"\b10\. ?\d{4,9} ?/")
_DOI_PIECES = 3
"""A line break leaves a space in a DOI."""

_YEAR = r"\(?\b(?:19|20)\d\d[a-z]?\)?"
_MARK = re.compile(
    rf"((?:[.?!,;][”\"’']*|(?:\b[A-Z]\.?|\bal\.?): |\b(?:19|20)\d\d[a-z]?\):? )(?:(?<=\s)|\s+|$|(?=[A-Z][a-z]))"
    rf"|[“”\"]|‘‘|’’|``|''|\s(?=[(\[]|{_YEAR}\W*$|arXiv\b|https?:))"
)
_NAME_PARTICLES = frozenset({"and", "et", "al", "van", "von", "de", "der", "den", "del", "di", "da", "la", "le"})
_WORD = re.compile(r"[^\W\d]{2,}")
_VENUE = re.compile(r"(?:In )?Proc(?:eedings of|$)|arXiv(?: preprint|:)|(?:URL )?https?:|(?:pages|pp|vol|doi)\b")
_LIGATURE = re.compile("f+[il]?")
"""Many PDFs lose the ffi of "efficient", so no title is compared by it."""
_SYSTEM_NAME = re.compile(r"([^\s:]{3,}): ")
_WEB_ADDRESS = re.compile(r"https?: ?//|\bwww\.|\bgithub\b", re.I)

_KEY_LETTERS = 24
_FEWEST_LETTERS = 6
_MOST_LETTERS = 300
_TELLING_LETTERS = 24
"""A title this long is believed where there are no authors to compare. A shorter one needs its year."""
_UNIQUE_LETTERS = 64
"""A title this long is believed even against the authors, which are more often misread than it is repeated."""
_LONGEST_ENTRY = 50_000
"""Characters, which leaves room for two thousand authors."""
_MOST_AUTHORS = 3
_MOST_PHRASES = 2
"""A title starts no later than the second stretch that has a word in lower case. The rest tells the venue."""


class Match(IntEnum):
    """A reference cites the papers that it matches best."""

    RETITLED = 1
    TITLE = 2
    ID = 3


@dataclass(frozen=True)
class Citable:
    """What references call a paper by."""

    ids: frozenset[str]
    title: Wording
    surnames: tuple[str, ...]
    """Of its first authors."""
    year: int | None

    @classmethod
    def of(cls, identifiers: Sequence[str], title: str | None, authors: Sequence[str], year: int | None) -> "Citable":
        ids = map(normal_name, identifiers)
        public = frozenset(each for each in ids if _ARXIV_ID.fullmatch(each) or _DOI.match(each))
        surnames = filter(None, map(surname, authors[:_MOST_AUTHORS]))
        return cls(public, Wording((title or "").replace("&", " and ")), tuple(surnames), year)

    @property
    def keys(self) -> set[str]:
        titles = (self.letters, self.subtitle, _system_name(self.title.text))
        return {*self.ids, *(title[:_KEY_LETTERS] for title in titles if title)}

    @property
    def years_in_print(self) -> range:
        """A preprint may be cited by its conference, a year or two later."""
        return range(self.year, self.year + 3) if self.year else range(0)

    @cached_property
    def letters(self) -> str:
        return _letters(self.title.text)

    @cached_property
    def subtitle(self) -> str:
        return _subtitle(self.title.text)


@dataclass(frozen=True)
class _Title:
    """A stretch of a reference that may be its title."""

    start: int
    end: int
    letters: str


class Entry:
    """The text of a reference, ready to be compared."""

    def __init__(self, text: str) -> None:
        self.text = text[:_LONGEST_ENTRY].replace("&", " and ")

    @property
    def keys(self) -> set[str]:
        openings = {title.letters[:_KEY_LETTERS] for title in self._titles}
        named = {title.start: self.text[title.start : title.end] for title in self._titles}.values()
        others = {key for text in named if _system_name(text) for key in (_system_name(text), _subtitle(text))}
        return (self._ids | openings | {key[:_KEY_LETTERS] for key in others}) - {""}

    def match(self, paper: Citable) -> Match | None:
        if self._ids & paper.ids and not self._denies(paper):
            return Match.ID
        if any(self._is_title_of(title, paper) for title in self._titles):
            return Match.TITLE
        if any(self._is_other_title_of(title, paper) for title in self._titles):
            return Match.RETITLED
        return None

    def is_plainly_not(self, paper: Citable) -> bool:
        """It is a paper with other authors and another title. A web page may be the very system's own."""
        is_page = _WEB_ADDRESS.search(self.text) and not self._ids
        return bool(re.search(_YEAR, self.text)) and not is_page and self._denies(paper)

    def _denies(self, paper: Citable) -> bool:
        """Ids get mistyped. An entry that is little more than its id says nothing against it."""
        words = Wording(self.text)
        if not paper.title or sum(word.isalpha() for word in words.words) < 8:
            return False
        return paper.title.share_in(words) < 0.5 and not _has_any(self.text, paper.surnames)

    def _is_title_of(self, title: _Title, paper: Citable) -> bool:
        if title.letters != paper.letters:
            return False
        if len({_system_name(self.text[title.start :]), _system_name(paper.title.text)} - {""}) > 1:
            return False  # ZeRO and ZeRO++ have the same letters.
        before, after = self.text[: title.start], self.text[title.end :]
        if _has_any(before or after, paper.surnames):
            return True
        if re.match(r"[,;?] (?!in\b|arXiv|vol|pp\b)[a-z]", after):
            return False  # The title goes on.
        is_by_a_team = len(re.sub(_YEAR, "", before).split()) <= 3 and not re.search(r"\b[A-Z]\.|et al", before)
        if paper.surnames and not is_by_a_team:
            return len(title.letters) >= _UNIQUE_LETTERS
        if len(title.letters) >= _TELLING_LETTERS:
            return True
        is_particular = len(paper.title.words) > 2 or re.search(r"[\d:]", paper.title.text)
        return bool(is_particular) and any(str(year) in self.text for year in paper.years_in_print)

    def _is_other_title_of(self, title: _Title, paper: Citable) -> bool:
        """A preprint is often renamed for its conference, but keeps its first author.

        Either its system's name stays and some words change, or the words stay and a name comes or goes before them.
        """
        ours, theirs = Wording(self.text[title.start : title.end]), paper.title
        name = _system_name(theirs.text)
        if name and name == _system_name(ours.text):
            ours, theirs = (Wording(each.text.partition(": ")[2]) for each in (ours, theirs))
            is_alike = min(ours.share_in(theirs), theirs.share_in(ours)) >= 0.5
        else:
            is_alike = title.letters == paper.subtitle or _subtitle(ours.text) == (paper.letters or None)
        return is_alike and _has_any(self.text[: title.start], paper.surnames[:1])

    @cached_property
    def _ids(self) -> set[str]:
        text = self.text.lower()
        ids = {found.replace(" ", "") for found in _ARXIV_ID.findall(text)}
        for found in _DOI.finditer(text):
            doi = found[0].replace(" ", "")
            for piece in text[found.end() :].split()[:_DOI_PIECES]:
                doi += piece
                ids.add(doi.rstrip(".,;)]"))
                if not (doi.endswith((".", "/", "-", "_")) or len(piece) < 8):
                    break
        return ids

    @cached_property
    def _titles(self) -> list[_Title]:
        pieces = list(self._pieces())
        titles, phrases = [], 0
        for first, (start, end, _) in enumerate(pieces):
            if not _may_open_title(self.text[max(0, start - 2) : start], self.text[start:end]):
                continue
            if phrases == _MOST_PHRASES:
                break
            phrases += any(
                word.islower() and word not in _NAME_PARTICLES for word in _WORD.findall(self.text[start:end])
            )
            letters = ""
            for _, end, more in pieces[first:]:
                letters += more
                if len(letters) > _MOST_LETTERS:
                    break
                if len(letters) >= _FEWEST_LETTERS:
                    titles.append(_Title(start, end, _LIGATURE.sub("", letters)))
        return titles

    def _pieces(self) -> Iterator[tuple[int, int, str]]:
        """The start, end and letters of each stretch between two marks. A mark's own letters count with it."""
        start = 0
        for mark in _MARK.finditer(f"{self.text}."):
            if letters := squash(self.text[start : mark.end()]):
                yield start, mark.start(), letters
            start = mark.end()


def _may_open_title(before: str, piece: str) -> bool:
    """Ruling out the names in a list of authors, and dates and pages, keeps the index small."""
    words = piece.split()
    if not _WORD.search(piece) or _VENUE.match(piece):
        return False
    is_like_a_name = len(words) <= 4 and all(word[0].isupper() or word in _NAME_PARTICLES for word in words)
    return not is_like_a_name or ":" in piece or not before.startswith((",", ";"))


def _letters(title: str) -> str:
    return _LIGATURE.sub("", squash(title))


def _subtitle(title: str) -> str:
    """The letters after a colon, if they could be a title by themselves."""
    letters = _letters(title.partition(": ")[2])
    return letters if len(letters) >= _TELLING_LETTERS else ""


def _system_name(title: str) -> str:
    """ "weft:" for "Weft: Fused Kernels". Its pluses count."""
    found = _SYSTEM_NAME.match(title)
    return f"{squash(found[1])}{'+' * found[1].count('+')}:" if found else ""


def _has_any(text: str, surnames: tuple[str, ...]) -> bool:
    """A short name must be a whole word. A long one may be broken by an accent that was drawn apart."""
    words = [squash(word) for word in re.split(r"[\s,.;]+", text)]
    return any(name in words or (len(name) > 5 and name in "".join(words)) for name in surnames)
