"""Takes back what a body's sentence leaves in doubt: whose figure it is, who is ahead, and of whom.

An abstract is about the paper's own work. An evaluation also says "Loom adds 15%", which is no loss of the paper's.
"""

import re
from collections.abc import Sequence

from kg.extract.document import Mention
from kg.extract.learned.results import Row
from kg.extract.rules.readings import readings
from kg.model import Claim, Result

_CLAUSE_BREAK = re.compile(r"; | (?:while|whereas|but) |, and (?=(?:the )?\S+ (?:\w+ly )?(?:is|has|\w+[^s\W]s) )")
_COMPARES = re.compile(r"\b(?:than|over|against|compar\w+|relative|unlike|versus|vs|outperform\w*|surpass\w*)\b", re.I)
_FALLS_SHORT = re.compile(r"slower|longer|worse|(?:more|higher) (?:\w+ )?(?:time|latency|memory|energy|overhead)", re.I)
_A_COST = re.compile(r"overhead|slow|penalt|degrad|wors|behind|loss|drop|within|longer|latency|\btime\b|only", re.I)


def with_sure_owner(row: Row, place: Mention, baselines: Sequence[Mention]) -> Result:
    """`place` is the row's figure in the whole body, and `baselines` are those of its sentence."""
    result, own = row.as_result(), _own_work(row)
    before, after = _clause_around(place)
    is_turned = re.search(rf"\b(?:than|over|outperforms|compared (?:to|with)) (?:that of )?{own}", before + after, re.I)
    if isinstance(result, Claim) and is_turned and not re.search(own, (before + after)[: is_turned.start()], re.I):
        return _turned_round(result, row, before + after)
    is_in_turn = "respectively" in after and re.search(rf"\S, .* and {own}", before, re.IGNORECASE)
    if result.whose == "own" and (is_in_turn or any(_is_subject(each, place, own) for each in baselines)):
        result = result.replace(whose=None)
    if not isinstance(result, Claim):
        return result
    is_sure = result.whose == "own" and _is_worded_so(result, row)
    named = (part.mention for part in row.parts.against if part.kind == "named")
    subjects = {each.span.text for each in named if _is_subject(each, row.figure, own)}
    against = [rival for rival in result.against if rival.text not in subjects]
    return result.replace(direction=result.direction if is_sure else "neutral", against=against)


def _own_work(row: Row) -> str:
    """A pattern."""
    return rf"\b(?:{'|'.join(['we', 'ours?', 'the proposed', *map(re.escape, row.document.own_names)])})(?![\w-])"


def _clause_around(figure: Mention) -> tuple[str, str]:
    passage, at = figure.passage, figure.offsets[0]
    breaks = list(_CLAUSE_BREAK.finditer(passage.source, passage.starts[0], passage.ends[-1]))
    start = max((each.end() for each in breaks if each.end() <= at), default=passage.starts[0])
    end = min((each.start() for each in breaks if each.start() > at), default=passage.ends[-1])
    return passage.source[start:at], passage.source[at:end]


def _is_subject(name: Mention, figure: Mention, own: str) -> bool:
    """Whether it opens the figure's clause, in which the paper's own work is not named before the figure."""
    before, _ = _clause_around(figure)
    at = name.offsets[0] - (figure.offsets[0] - len(before))
    return 0 <= at < len(before) and not (_COMPARES.search(before[:at]) or re.search(own, before, re.IGNORECASE))


def _turned_round(claim: Claim, row: Row, clause: str) -> Claim:
    """ "Loom is 2x faster than ours" is a loss. With the rival as the subject, a win needs plain words."""
    is_plain = claim.direction == "worse" or bool(_FALLS_SHORT.search(clause))
    own = re.compile(_own_work(row), re.IGNORECASE)
    against = [rival for rival in claim.against if not own.search(rival.text)]
    return claim.replace(direction=claim.direction if is_plain else "neutral", against=against)


def _is_worded_so(claim: Claim, row: Row) -> bool:
    """A win may not go against the rule, and a loss needs words for it."""
    by_rule = row.document.shared(readings)[row.figure].direction
    if claim.direction != "worse":
        return by_rule != "worse"
    is_said = by_rule == "worse" and claim.unit == "%"
    return claim.share or is_said or claim.value < 1 or bool(_A_COST.search(row.figure.passage.text))
