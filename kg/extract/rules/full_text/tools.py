"""The software, features and number formats that a body shows in use, and the software that it competes with."""

import re
from collections.abc import Iterator

from kg.extract.candidates.concepts import concept_mentions
from kg.extract.document import Mention, Passage
from kg.extract.rules import PLAUSIBLE
from kg.extract.rules.concepts import concept_links, is_yardstick
from kg.extract.rules.full_text.body import Body
from kg.extract.rules.full_text.clauses import CITATION, Clause
from kg.extract.rules.names import follows_comparison
from kg.model import Link, Relation

_VERSION = r"(?:\( )?(?:v|version )?\d+\.\d[\w.]* (?![x×%])(?:\) )?"
_LISTED = re.compile(rf"(?:{_VERSION}|{CITATION})*(?:(?:[,/&]|and|or) )+(?:the )?")
_BUILT_WITH = re.compile(
    r"\b(?:us(?:e[ds]?|ing)|utili[sz]\w+|employ\w*|adopt\w*|leverag\w+|extend\w*|modif\w+|call\w*|invok\w+|via|atop"
    r"|(?:implement|writ|buil[dt]|base|integrat|develop|compil|r[ua]n|rel[yi]|prototyp|train|profil|measur|launch"
    r"|evaluat)\w* "
    r"(?:[^,]\S* ){0,8}?(?:in|into|on|upon|with|top of)) (?:[\w'-]+ ){0,3}$"
)
_PASSIVE = re.compile(r"\b(?:is|are|was|were|been)\b")
_RIVALS = re.compile(r"\b(?:baselines?|competitors?) (?:are|is|includes?|:|\()|\bcompar\w+ .*: (?:\( \w \) )?$")
_CONTEST = re.compile(r"\b(?:baseline|compar|against|competitive|on par|versus|vs\b)")
_SET_UP = re.compile(
    r"\b(?:us(?:e[ds]?|ing)|(?:inter)?connect\w+|linked|equipped|with|has|enabled?|stored|evaluated|via)\b"
)


def software_links(body: Body) -> list[Link]:
    links: dict[tuple[Relation, str], Link] = {}
    for passage in body.document.body:
        for link in _software_in(passage, body):
            links.setdefault((link.relation, link.entity.id), link)
    return list(links.values())


def feature_links(body: Body) -> tuple[Link, ...]:
    mentions = concept_mentions(body.document, body.document.body, ("feature", "format"))
    named = (mention for mention in mentions if mention.hit.strength != "hint" and not is_yardstick(mention))
    return concept_links((mention, PLAUSIBLE) for mention in named if _is_in_use(body.clause(mention)))


def _software_in(passage: Passage, body: Body) -> Iterator[Link]:
    previous: Mention | None = None
    relation: Relation | None = None
    for hit in passage.hits:
        if hit.term.kind != "software":
            continue
        mention = Mention(passage, hit.first, hit.last)
        if not (relation and previous and _LISTED.fullmatch(previous.until(mention))):  # a list shares its role
            relation = software_role(mention, body.clause(mention))
        previous = mention
        if relation and not (relation == "usesFramework" and hit.term.category == "method"):
            yield mention.link(relation, hit.term.entity, PLAUSIBLE)


def software_role(mention: Mention, clause: Clause) -> Relation | None:
    own, experiments = clause.owner == "own", clause.section == "experiments"
    if clause.is_aside or not (own or experiments) or clause.after.startswith(("- like", "- style", "' s", "’ s")):
        return None
    if clause.form == "figure" or clause.section == "acknowledgements":
        return None
    if clause.form == "table" and not experiments:  # a listing
        return None
    if clause.form == "footnote" and not (own or _PASSIVE.search(clause.before)):
        return None
    if follows_comparison(mention) or _RIVALS.search(clause.before):
        return "comparesWith" if own and experiments else None
    # Without "we", an active "uses" has some other tool for its subject.
    built = _BUILT_WITH.search(clause.before) if own or _PASSIVE.search(clause.before) else None
    versioned = re.match(_VERSION, clause.after)
    rivalry = _CONTEST.search(clause.before) or re.search(r"\bas (?:\w+ ){0,2}baseline", clause.after)
    return "usesFramework" if (built or versioned) and not rivalry else None


def _is_in_use(clause: Clause) -> bool:
    if clause.is_aside or clause.form in ("table", "figure") or clause.section == "acknowledgements":
        return False
    if clause.owner == "own":
        return clause.section in ("experiments", "other") or bool(_SET_UP.search(clause.before))
    return clause.section == "experiments" and bool(_SET_UP.search(clause.text))
