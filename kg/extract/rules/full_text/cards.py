"""Which of the cards in a body the experiments ran on."""

import re
from collections import Counter
from typing import Literal

from kg.extract.candidates.cards import CardMention
from kg.extract.rules import LIKELY, PLAUSIBLE
from kg.extract.rules.full_text.body import Body
from kg.extract.rules.full_text.clauses import CITATION, Clause
from kg.extract.rules.hardware import card_links
from kg.model import Link

Verdict = Literal["stated", "implied", "hinted", "open", "aside"]
"""How surely a mention shows use. A hint counts only in a paper that says nothing plainer."""

_RUNS = (
    r"evaluat\w+|experiment\w*|measur\w+|test(?:s|ed|ing|bed)?|benchmark\w*|profil\w+|conduct\w*|perform(?:s|ed)?"
    r"|carr\w+ out|r[ua]n(?:s|ning)?|rer[ua]n|(?:pre|re)?train\w*|(?:fine)?tun(?:e|ed|ing)|deploy\w*|execut\w+"
    r"|validat\w+|simulat\w+|(?<=we )model|timed|obtained|collect\w*"
)
_WORKS = re.compile(
    rf"\b(?:{_RUNS}|us(?:e[ds]?|ing)"
    r"|utili[sz](?:e[ds]?|ing)|employ\w*|implement\w*|target\w*|rent\w*|equipped)\b"
)
_REPORTS = re.compile(
    r"\b(?:achiev|reach|attain|deliver|obtain|outperform|speed ?up|faster|slower|improv|reduc|takes|took|sustain|fps"
    r"|scal[ei]|demonstrat|throughput|latenc|time|runtime|performance|results|breakdown|efficien|utili[sz]ation"
    r"|comparison)|\d (?:gpu )?(?:hours?|days?|minutes?|seconds?|ms)\b"
)
_SET_UP = re.compile(
    r"\b(?:(?<!its )(?:experiments?|evaluations?|measurements|timings)"
    r"|our (?:\w+ ){0,2}(?:node|server|machine|workstation|cluster|platform|gpu(?= is| are))s?)\b"
)
_BY_THE_WAY = re.compile(r"\b(?:(?:of|than) (?:the |an? )?|(?:requir|need)\w* an? )$")
_ENDS_CITED = re.compile(rf"{CITATION}\. $")
_EXAMPLE = re.compile(r"\b(?:such as|e \. g \.|like) ")
_HOSTS = re.compile(
    r"(?:\b(?:on|using|with|across|use[ds]?|has|have|holds?|holding|contains?|includes?|consists? of|comprises?)|:) "
    r"(?:\S+ ){0,12}$|\b(?:is an?|\d+ ?[x×*]?|one|two|four|eight|single) (?:\w+ ){0,2}$"
)
_COMPARED = re.compile(r"\b(?:than|over|against|compar\w+ (?:\w+ ){0,3}(?:to|with)) (?:\S+ ){0,5}$")
_SPECIFIES = re.compile(
    r"(?:\w+ ){0,2}(?:has|have|offers?|provides?|features?|supports?|contains?|introduce[sd]?|adds?|costs?"
    r"|is equipped)\b"
)
_DATA_SHEET = re.compile(
    r"\b(?:specifications?|specs|peak|architecture of|trends?|evolution|over the years|generations)\b"
)
_OTHER_PARTS = re.compile(r"\b(?:cpus?|ram|xeon|epyc)\b")
_GIFT = re.compile(r"\b(?:donat\w+|provid\w+|grant\w*|access to|used (?:for|in) this)\b")
_THANKS = re.compile(r"\b(?:thank|acknowledg|grateful)")
# This many mentions show use, even if no one sentence says so: they label tables and plots.
_OFTEN = 3


def hardware_links(body: Body) -> tuple[Link, ...]:
    read = {card: body.clause(card) for card in body.cards}
    verdicts = {card: _verdict(card, clause) for card, clause in read.items()}
    candidates = [card for card, verdict in verdicts.items() if verdict != "aside"]
    counts = Counter(card.entity.id for card in candidates if _is_a_sign_of_use(read[card]))
    most = max(counts.values(), default=0)
    used = {card for card in candidates if verdicts[card] in ("stated", "implied")}
    for card in candidates:
        section, count = read[card].section, counts[card.entity.id]
        if count >= _OFTEN and (section == "experiments" or (section == "other" and count * 8 >= most)):
            used.add(card)
    if not any(card.entity.kind == "hardware" for card in used):
        used.update([card for card in candidates if verdicts[card] == "hinted"] or _main_card(candidates))
    plain = {card for card in used if verdicts[card] in ("stated", "implied")}
    sure = {card for card in plain if verdicts[card] == "stated" or _is_set_up(read[card])}
    # Of equally sure mentions the first is quoted, which should be the set-up's.
    ranked = sorted(
        verdicts,
        key=lambda card: (not (card in used and _is_set_up(read[card])), card not in plain, verdicts[card] != "stated"),
    )
    return card_links((card, card in used, LIKELY if card in sure else PLAUSIBLE) for card in ranked)


def _is_a_sign_of_use(clause: Clause) -> bool:
    is_example = _EXAMPLE.search(clause.before[-40:]) or re.match(CITATION, clause.after)
    return clause.section != "background" and not is_example


def _is_set_up(clause: Clause) -> bool:
    return clause.section == "experiments" and clause.form == "paragraph"


def _verdict(card: CardMention, clause: Clause) -> Verdict:
    if clause.is_aside:
        return "aside"
    own, experiments = clause.owner == "own", clause.section == "experiments"
    if _THANKS.search(clause.before):
        return "implied" if _GIFT.search(clause.text) else "aside"
    is_run = own and clause.section != "background" and re.search(rf"\b(?:{_RUNS})\b", clause.before)
    if _EXAMPLE.search(clause.before[-40:]) and not is_run:
        return "open"
    if _BY_THE_WAY.search(clause.before) and not _REPORTS.search(clause.before):
        return "open"  # "twice the memory of the A100", "it needs an A100"
    trusted = own or clause.section in ("experiments", "other")
    hosts = bool(_HOSTS.search(clause.before) or (own and _COMPARED.search(clause.before)))
    if (trusted and _WORKS.search(clause.before) and (hosts or own)) or _SET_UP.search(clause.before):
        return "stated"
    if card.entity.kind != "hardware" or _SPECIFIES.match(clause.after):
        return "open"
    if clause.form in ("table", "figure"):
        return "implied" if experiments and not re.search(CITATION, clause.text) else "open"
    if clause.form == "caption":
        shows_results = _REPORTS.search(clause.text) and not _DATA_SHEET.search(clause.text)
        return "implied" if experiments or shows_results else "open"
    if not own and _ENDS_CITED.search(clause.after):
        return "open"
    measured = _REPORTS.search(clause.text) or _WORKS.search(clause.after)
    if trusted and measured and (hosts or experiments or clause.before == "our "):
        return "implied" if own or experiments else "hinted"
    is_inventory = own or _OTHER_PARTS.search(clause.text)
    return "implied" if experiments and (hosts or is_inventory or _WORKS.search(clause.after)) else "open"


def _main_card(cards: list[CardMention]) -> list[CardMention]:
    """The machine may be described only as background. Then the card that the paper keeps naming is the one."""
    devices = Counter(card.entity.id for card in cards if card.entity.kind == "hardware")
    main = {key for key, count in devices.most_common(1) if count >= _OFTEN and count * 3 >= devices.total() * 2}
    return [card for card in cards if card.entity.id in main]
