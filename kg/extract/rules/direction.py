"""Whether a figure is in the paper's favour."""

import re

from kg.extract.candidates.numbers import Figure
from kg.extract.document import Document, Mention
from kg.extract.rules.names import roles
from kg.model import Direction

_THAN = re.compile(r"(?:(?!and |while |but )[^\s,;]+ ){0,5}?(?:than|over|compared (?:to|with)) (?:that of )?")
_BEATS = re.compile(r"\b(?:outperform|beat|surpass|exceed|outpace)s? (?P<loser>(?:[^\s,;]+ ){1,6}?)by (?:\S+ ){0,3}$")
_IS_BEATEN = re.compile(
    r"\b(?:is|are|remains?) (?:\w+ )?(?:outperformed|beaten|surpassed|outpaced) by (?!a factor |more |up |over )"
    r"(?:[^\s,;]+ )+$"
)
_STAYS = re.compile(
    r"(?<![^\s,;])(?P<subject>(?:[^\s,;]+ ){1,6})"
    r"(?:remains|stays|is still|still (?:outperforms|beats) (?:it|them) by|still wins by) (?:up to |about )?$"
)
_STAYS_AHEAD_OF_US = re.compile(
    r"\b(?:not (?:yet )?(?:match|beat|reach)|behind|trails?) (?:[^\s,;]+ ){1,5}, which (?:is|runs) (?:\w+ ){0,2}$"
)
_COMPARED_WITH = re.compile(r"^(?:compared (?:to|with)|relative to|against) (?P<other>[^,]+), (?P<rest>.*)")
_OPENING_PHRASE = re.compile(r"^(?:on|under|with|for|across) [^,]+, (?:the \w+ of )?")
_OURS = re.compile(r"(?:ours?|us|the proposed)\b")
# "Faster than our own baseline" is a win.
_EARLIER_SELF = re.compile(
    r"(?:[^\s,;]+ ){0,4}(?:base|previous|prior|earlier|own|cpu|serial|sequential|naive|reference|original|initial"
    r"|un\w+ed|without|single|first|old|dense|full|standard|vanilla)"
)
_OWN_SUBJECT = re.compile(r"\b(?:our|the proposed|we (?!find|found|observe|show|note|see|report))")


def direction(figure: Figure, more_is_better: bool, change: str, share: bool, after: str) -> Direction:
    """For the subject of the sentence. Without a word of change or a ratio to go by, it is neutral."""
    if change == "loss":
        return "worse"
    low, par = figure.low or figure.value, 100 if figure.unit == "%" else 1
    # A ratio to the baseline: "90% of its speed", "a speedup of 0.8x", "twice the memory".
    ratio = share or (
        figure.unit == "x" and (low < 1 or re.match(r"(?:the|that of|as (?:much|many|long|fast))\b", after))
    )
    if ratio and (more_is_better or change != "gain"):
        if low <= par <= figure.value and not (low == par < figure.value):
            return "neutral"
        return "better" if (figure.value > par) == more_is_better else "worse"
    if not change:
        return "neutral"
    return "worse" if change == ("down" if more_is_better else "up") else "better"


def is_about_own_work(figures: Mention, document: Document) -> bool:
    """Whether the sentence's subject is plainly the paper's own work."""
    main_clause = _OPENING_PHRASE.sub("", figures.before(figures.first))
    return main_clause.startswith(("our ", "the proposed ", *document.shared(_own_names)))


def is_conceded(figures: Mention, after: str, document: Document) -> bool:
    """Whether the subject is the rival: "cuBLAS is 2x faster than our kernel"."""
    before, own = figures.before(30), document.shared(_own_names)
    if (fronted := _COMPARED_WITH.search(before)) and _names_own_work(fronted["other"], own):
        return not _OWN_SUBJECT.search(fronted["rest"]) and not any(name in fronted["rest"] for name in own)
    if _IS_BEATEN.search(before) or _STAYS_AHEAD_OF_US.search(before):
        return True
    if (stays := _STAYS.search(before)) and not _THAN.match(after):
        return _is_rivals_clause(figures, stays["subject"], stays[0].count(" "), own)
    if beats := _BEATS.search(before):
        subject, other = before[: beats.start()], beats["loser"]
    elif than := _THAN.match(after):
        subject, other = before, after[than.end() :]
    else:
        return False
    subject = re.split(r"\b(?:although|though|but|while|whereas)\b|;", subject)[-1]
    if _OWN_SUBJECT.search(subject) or any(name in subject for name in own):
        return False
    return _names_own_work(other, own)


def _names_own_work(other: str, own: set[str]) -> bool:
    if _EARLIER_SELF.match(other):
        return False
    # "Weft 2" and "Weft-lite" are other versions than the paper's own Weft.
    return bool(_OURS.match(other)) or any(re.match(rf"{re.escape(name)}(?!-|v?\d)", other) for name in own)


def _is_rivals_clause(figures: Mention, subject: str, length: int, own: set[str]) -> bool:
    """Whether the subject, which starts `length` tokens before the figures, is a baseline or known software."""
    if _OWN_SUBJECT.search(subject) or any(name in subject for name in own):
        return False
    hits = (hit for hit in figures.passage.hits if figures.first - length <= hit.first < figures.first)
    return "baseline " in subject or any(hit.term.kind == "software" and hit.strength == "alias" for hit in hits)


def _own_names(document: Document) -> set[str]:
    introduced = (mention for mention, (_, relation) in document.shared(roles).items() if relation == "introduces")
    return {" ".join(mention.passage.lower[mention.first : mention.last]) + " " for mention in introduced}
