"""Whose a body's figure is, and who is ahead, as far as its sentence leaves no doubt.

An abstract is about the paper's own work. An evaluation also says "Loom adds 15%", which is no loss of the paper's,
and an introduction "the usual way has 19% overhead".
"""

import re
from collections.abc import Sequence

from kg.extract.document import Excerpt, Mention
from kg.extract.learned.results import Row
from kg.extract.rules.readings import readings
from kg.model import Claim, Direction, Result

_CLAUSE_BREAK = re.compile(r"; | (?:while|whereas|but) |, and (?=(?:the )?\S+ (?:\w+ly )?(?:is|has|\w+[^s\W]s) )")
_COMPARES = re.compile(r"\b(?:than|over|against|compar\w+|relative|unlike|versus|vs|outperform\w*|surpass\w*)\b", re.I)
_BEATS = r"\b(?:than|over|outperforms|beats|compared (?:to|with)) (?:(?:that|of|achieved|in|by|with) ){0,3}"
_FALLS_SHORT = re.compile(
    r"slower|longer|worse|(?:more|higher) (?:\w+ )?(?:time|latency|memory|energy|overhead)|outperformed by", re.I
)
_GAINS = re.compile(r"faster|speed-?up|outperforms|beats|higher (?:\w+ )?(?:throughput|performance)", re.IGNORECASE)
_A_COST = re.compile(r"overhead|slow|penalt|degrad|behind|trail|loss|drop|within", re.IGNORECASE)
_NOT_MEASURED = re.compile(
    r"\b(?:expect|anticipate|would|fails? to|(?:could|can|did|do|does) ?not (?:\w+ )?(?:reproduce|reach|achieve)"
    r"|(?:\]|al\.|they|authors) (?:\S+ )?reports?)\b",
    re.IGNORECASE,
)
_AFTER_A_MULTIPLE = frozenset(["as", "the", "than", "that", "of", "faster", "slower", "more"])


def is_measured(figure: Mention) -> bool:
    """Not hoped for, denied or quoted from others, and no "twice" that counts how often."""
    if figure.text.lower() in ("twice", "thrice", "half") and figure.after(1).strip() not in _AFTER_A_MULTIPLE:
        return figure.before(1) in ("by ", "in ")
    return not _NOT_MEASURED.search(_clause_around(figure)[0])


def with_sure_owner(row: Row, place: Mention, baselines: Sequence[Mention]) -> Result:
    """`place` is the row's figure in the whole body, and `baselines` are those of its sentence."""
    result, own = row.as_result(), _own_work(row)
    before, after = _clause_around(place)
    clause = before + after
    turned = re.search(f"{_BEATS}{own.pattern}", clause, re.IGNORECASE)
    if isinstance(result, Claim) and turned and not own.search(clause[: turned.start()]):
        against = [rival for rival in result.against if not own.search(rival.text)]
        direction = _turned_round(result, clause)
        return result.replace(direction=direction, against=against, whose=None if direction == "neutral" else "own")
    is_in_turn = "respectively" in after and re.search(rf"\S, .* and {own.pattern}", before, re.IGNORECASE)
    if result.whose == "own" and (is_in_turn or any(_is_subject(each, place, own) for each in baselines)):
        result = result.replace(whose=None)
    if not isinstance(result, Claim):
        return result
    named = (part.mention for part in row.parts.against if part.kind == "named")
    subjects = {each.span.text for each in named if _is_subject(each, row.figure, own)}
    against = [rival for rival in result.against if rival.text not in subjects]
    direction = (
        _as_worded(result, row, clause, is_named=bool(own.search(before))) if result.whose == "own" else "neutral"
    )
    return result.replace(direction=direction, against=against)


def _own_work(row: Row) -> re.Pattern[str]:
    names = ["we", "ours?", "the proposed", *map(re.escape, row.document.own_names)]
    return re.compile(rf"\b(?:{'|'.join(names)})(?![\w-])", re.IGNORECASE)


def _clause_around(figure: Mention) -> tuple[str, str]:
    passage, at = figure.passage, figure.offsets[0]
    breaks = list(_CLAUSE_BREAK.finditer(passage.source, passage.starts[0], passage.ends[-1]))
    start = max((each.end() for each in breaks if each.end() <= at), default=passage.starts[0])
    end = min((each.start() for each in breaks if each.start() > at), default=passage.ends[-1])
    return passage.source[start:at], passage.source[at:end]


def _is_subject(name: Mention, figure: Mention, own: re.Pattern[str]) -> bool:
    """Whether it opens the figure's clause, in which the paper's own work is not named before the figure."""
    before, _ = _clause_around(figure)
    at = name.offsets[0] - (figure.offsets[0] - len(before))
    return 0 <= at < len(before) and not (_COMPARES.search(before[:at]) or own.search(before))


def _turned_round(claim: Claim, clause: str) -> Direction:
    """ "Loom is 2x faster than ours" is a loss, and "Loom is 2x slower than ours" a win."""
    falls_short, gains = bool(_FALLS_SHORT.search(clause)), bool(_GAINS.search(clause))
    if falls_short == gains or claim.share or claim.value < 1:
        return "neutral"
    return "worse" if gains else "better"


def _as_worded(claim: Claim, row: Row, clause: str, *, is_named: bool) -> Direction:
    """A win may not go against the rule. A loss needs words for it, and outside the experiments its owner's name."""
    by_rule = row.document.shared(readings)[row.figure].direction
    falls_short = bool(_FALLS_SHORT.search(clause)) and not _GAINS.search(clause)
    if claim.direction == "better":
        return "neutral" if by_rule == "worse" else "better"
    if claim.direction == "neutral":
        return "worse" if is_named and falls_short and claim.baselines and by_rule != "better" else "neutral"
    is_worded = falls_short or claim.share or claim.value < 1 or by_rule == "worse" or _A_COST.search(clause)
    is_tested = isinstance(row.document, Excerpt) and row.document.section == "experiments"
    return "worse" if is_worded and (is_named or is_tested) else "neutral"
