"""Whether a place in the text speaks of the paper's own work, or is background, somebody else's or denied."""

import re
from functools import lru_cache

from kg.extract.document import Document, Mention, Passage

# These start with a space, which `re` finds many times faster than the start of a word.
_OWN = re.compile(
    r" (?:we|our|ours|i|here|herein|the proposed|the paper|the authors|(?:this|present) (?:paper|work|study|article"
    r"|report|thesis|letter|contribution)|(?:is|are) (?:proposed|presented|introduced|described)"
    r"|experiments|(?<!their )results)\b"
)
_OTHERS = re.compile(
    r" (?:prior|previous(?:ly)?|existing|earlier|traditional(?:ly)?|conventional(?:ly)?|typically|usually|often"
    r"|commonly|current (?:methods|approaches|systems|solutions)|recent (?:work|studies|methods)|unlike"
    r"|in contrast to|future|originally|reportedly|original authors)\b"
)
_REPORTED = re.compile(
    r" (?:prior|previous|earlier|existing) (?:[\w-]+ ){0,3}?"
    r"(?:works?|stud(?:y|ies)|methods?|systems?|approaches|models?) (?:that |which |\w+ly |often |ha\w+ |was |were )*"
    r"(?:report|need|requir|cost|use|train|rel[iy]|take|took|r[au]n)\w* "
    r"(?:(?!we |our |while |but |whereas )[^\s,;]+ ){0,9}$"
)
_DENIAL = (
    r" (?:without|no|not|nor|neither|never|instead of|rather than|free of|avoid(?:s|ing)?|eliminat\w+ the need for"
    r"|obviat\w+) "
)
_DENIED = re.compile(
    _DENIAL + r"(?:(?:rel\w+|depend\w+) on |(?:resort\w*|recourse) to |(?!on |in |at |to |for |across |over |than |as "
    r"|of up |drop |but |by |while |and |only |just |we |our |loss |sacrific|compromis|degrad)[\w-]+ |need for ){0,5}$"
)
_LIKENESS = (
    r" (?:reminiscent of|inspired by|in the (?:style|spirit) of|modell?ed (?:on|after)|akin to|resembl\w+|mimic\w*) "
)
_LIKENED = re.compile(rf"{_LIKENESS}(?:th\w+ of )?$")
_DENIAL_OR_LIKENESS = re.compile(f"{_DENIAL}|{_LIKENESS}")
_ANALOGY = re.compile(r"- (?:like|style|free|inspired|agnostic)\b")


def opening(document: Document) -> int:
    """The index of the first passage in which the paper speaks of itself, or -1. The scene is set before it."""
    abstract = (passage for passage in document.passages if passage.field == "abstract")
    return next((passage.index for passage in abstract if speaks_of_itself(passage)), -1)


def speaks_of_itself(passage: Passage) -> bool:
    return bool(_OWN.search(passage.spaced))


def is_background(mention: Mention, document: Document) -> bool:
    return mention.passage.field == "abstract" and mention.passage.index < document.shared(opening)


def is_others(mention: Mention) -> bool:
    """Whether the nearest owner named before it, in its clause, is other work."""
    if not _speaks_of_others(mention.passage):
        return False
    before = " " + mention.before(30)
    others = [match.end() for match in _OTHERS.finditer(before)]
    if not others or _OWN.search(before, others[-1]):
        return False
    rest = before[others[-1] :]
    if _OWN.search(before) and len(rest.split()) > 4 and not re.search(r"\b(?:that|which|requir\w+|rel\w+ on)\b", rest):
        return False  # "we run conventional benchmarks on ..."
    # In "2x faster than existing kernels on an H100", the card is the paper's own.
    return not re.search(r"\b(?:than|over|outperform\w*|compared|against|versus|vs)\b", before[: others[-1]])


def is_reported(mention: Mention) -> bool:
    """Whether the words plainly give it to other work: "prior work needs 512 V100 GPUs"."""
    return bool(_REPORTED.search(" " + mention.before(20)))


def is_denied(mention: Mention) -> bool:
    """ "Without TensorRT", or a mere likeness: "PyTorch-like"."""
    if mention.passage.word(mention.last) == "-" and _ANALOGY.match(mention.after(2)):
        return True
    if not _may_deny(mention.passage):
        return False
    before = " " + mention.before(9)
    return bool(_DENIED.search(before) or _LIKENED.search(before))


# Most sentences hold none of these words, which spares testing each of their mentions.
@lru_cache(maxsize=1024)
def _speaks_of_others(passage: Passage) -> bool:
    return bool(_OTHERS.search(passage.spaced))


@lru_cache(maxsize=1024)
def _may_deny(passage: Passage) -> bool:
    return bool(_DENIAL_OR_LIKENESS.search(passage.spaced))


def is_own(mention: Mention, document: Document) -> bool:
    return not (is_background(mention, document) or is_others(mention) or is_denied(mention))
