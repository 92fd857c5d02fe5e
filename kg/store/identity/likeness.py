"""How alike the titles, abstracts and authors of two records are."""

import re
from difflib import SequenceMatcher
from enum import IntEnum
from functools import lru_cache

from kg.store.identity.record import Record
from kg.store.identity.wording import Wording, squash

_NUMERALS = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"]
_NUMBER_WORDS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_ORDINALS = ["first", "second", "third", "fourth", "fifth"]
_NUMBERS = {
    word: str(at) for words in (_NUMERALS, _NUMBER_WORDS, _ORDINALS, "abcd") for at, word in enumerate(words, 1)
}
_PART = re.compile(
    rf"\b(?i:part|pt\.?|vol\.?|volume|chapter|paper)\s+(\d+|(?i:{'|'.join(_NUMERALS + _NUMBER_WORDS)})|[A-D])\b"
    r"|[\s(—–](II|III|IV|VI{1,3}|IX)\s*(?:[:.,)—–-]|$)"
    rf"|\b(?i:({'|'.join(_ORDINALS)}) part)\b"
)
_LAST_NUMBER = re.compile(r"[\s(-](\d)\)?(?::|\.?$)")
_ABOUT_ANOTHER = re.compile(
    r"^\W*(?:errat(?:um|a)|corrigend(?:um|a)|addendum|retraction\b|(?:(?:author|publisher) )?corrections?(?::| to\b)"
    r"|comments? on\b|(?:reply|response) to\b|supplement\w* (?:\w+ )?(?:to|for|of)\b|artifacts? (?:for|of)\b)"
    r"|\((?:erratum|corrigendum|vol \d+, pg \d+)[^()]*\)$",
    re.I,
)
_SYSTEM_NAME = re.compile(r"(\S+):\s")
_OF_A_VOLUME = re.compile(r"(?:This|These|The) (?:\S+ ){0,2}(?:book|volume|proceedings|special issue)\b")
_SUBTITLE = re.compile(r"[:?!.]\s|\s[-–(\[]|—")
_NO_NAME = re.compile(r"(?i:\bet\.? al\.?|^others$|^(?:anonymous|unknown)\b.*)|…|\.\.\.")
_LAST_INITIALS = re.compile(r"(?<=[a-z]) (?:[A-Z]\.?){1,3}$")
_RELATED_SHARE = 0.45
"""Of the shorter abstract's keywords. Two papers of one field seldom share so many."""
NEARLY_ALL = 0.85
_ABOUT = 0.4
"""Of a title's keywords: a text that has so many is about the same thing."""


class Likeness(IntEnum):
    DIFFERENT = 0
    UNKNOWN = 1
    """One of the two records lacks it."""
    RELATED = 2
    SAME = 3


def exclude_each_other(first: Record, second: Record) -> bool:
    """Two arXiv ids, Part I and Part II, or a paper and its erratum."""
    if first.paper.arxiv_id and second.paper.arxiv_id and first.paper.arxiv_id != second.paper.arxiv_id:
        return True
    numbers = [_LAST_NUMBER.search(record.title.text) for record in (first, second)]
    if len({found[1] for found in numbers if found}) > 1:
        return True
    return bool(first.title and second.title) and _instalment(first.title.text) != _instalment(second.title.text)


@lru_cache(maxsize=10_000)
def _instalment(title: str) -> tuple[str, bool]:
    """Which part of a series a title is, and whether it is a notice about the paper that it names."""
    found = _PART.search(title)
    part = (found[1] or found[2] or found[3]).lower() if found else "1"
    return _NUMBERS.get(part, part), bool(_ABOUT_ANOTHER.search(title))


def compare_titles(first: Record, second: Record) -> Likeness:
    """Titles are related if one is a short form or has all the keywords of the other, or both name one system."""
    ours, theirs = first.title, second.title
    if not (ours and theirs):
        return Likeness.UNKNOWN
    if ours.is_same_as(theirs):
        return Likeness.SAME
    if is_short_form(ours, theirs):
        return Likeness.RELATED
    same_system = bool(system_name(ours)) and system_name(ours) == system_name(theirs)
    is_contained = max(ours.share_in(theirs), theirs.share_in(ours)) == 1
    return Likeness.RELATED if same_system or is_contained else Likeness.DIFFERENT


def is_short_form(ours: Wording, theirs: Wording) -> bool:
    """Whether two titles differ only by a subtitle, a cut, small words or one typing slip."""
    short, long = sorted((ours, theirs), key=lambda title: (len(title.squashed), title.text))
    if short.has_ellipsis and short.squashed and short.squashed in long.squashed:
        return True
    for mark in _SUBTITLE.finditer(long.text):
        if short.is_same_as(Wording(long.text[: mark.start()])) or short.is_same_as(Wording(long.text[mark.end() :])):
            return True
    missing, added = short.keywords - long.keywords, long.keywords - short.keywords
    if len(missing) == len(added) == 1:
        return _is_slip(min(missing), min(added))
    return bool(short.keywords) and not (missing or added)


def _is_slip(word: str, other: str) -> bool:
    """Such as "atention", but not "decoder" for "encoder" or "fp6" for "fp16"."""
    return (word + other).isalpha() and word[0] == other[0] and SequenceMatcher(a=word, b=other).ratio() >= 0.8


def system_name(title: Wording) -> list[str]:
    """The "Weft" of "Weft: Fused Kernels". A label such as "Poster" is none."""
    found = _SYSTEM_NAME.match(title.text)
    words = Wording(found[1]).words if found else []
    return [] if words in (["poster"], ["demo"], ["tutorial"], ["keynote"], ["sok"], ["position"], ["wip"]) else words


def abstract_fits_title(record: Record) -> bool:
    """Whether the abstract is the paper's own, and no stock text."""
    if _OF_A_VOLUME.match(record.abstract.text):
        return False
    system = system_name(record.title)
    names_system = bool(system) and set(system).issubset(record.abstract.words)
    return names_system or record.title.share_in(record.abstract) >= _ABOUT


def compare_abstracts(first: Record, second: Record) -> Likeness:
    """They are the same also after a light edit."""
    ours, theirs = first.abstract, second.abstract
    if not (ours and theirs):
        return Likeness.UNKNOWN
    shares = ours.share_in(theirs), theirs.share_in(ours)
    if min(shares) >= NEARLY_ALL or ours.is_same_as(theirs):
        return Likeness.SAME
    if max(shares) >= _RELATED_SHARE:
        return Likeness.RELATED
    return Likeness.UNKNOWN if ours.is_stub_of(theirs) or theirs.is_stub_of(ours) else Likeness.DIFFERENT


def compare_authors(first: Record, second: Record) -> Likeness:
    ours, theirs = surnames(first), surnames(second)
    if not (ours and theirs):
        return Likeness.UNKNOWN
    return Likeness.RELATED if ours & theirs else Likeness.DIFFERENT


def surnames(record: Record) -> set[str]:
    return {name for name in map(surname, record.paper.authors) if name is not None}


def surname(author: str) -> str | None:
    """Of "Ann Lee", "Lee, Ann" and "Lee A" alike."""
    words = _LAST_INITIALS.sub("", _NO_NAME.sub("", author).partition(",")[0]).split()
    return squash(words[-1]) if words else None
