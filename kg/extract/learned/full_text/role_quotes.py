"""The sentence that shows a name's role. However likely the role, without such a sentence there is no link."""

import re
from collections.abc import Collection

from kg.extract.candidates.names import Name
from kg.extract.document import Mention
from kg.extract.learned.full_text.reading import BodyReading
from kg.extract.rules.full_text.body import Body, neighbours_of
from kg.extract.rules.full_text.tools import software_role
from kg.extract.rules.full_text.versions import is_versioned

_BUILDS = re.compile(
    r"\b(?:(?:implement(?:s|ed)?|buil[dt]s?|based|writ\w+|develop\w*) (?:\S+ ){0,14}"
    r"(?:in|on|upon|with|using|into|top of)"
    r"|extends?|extended|extension|modif\w+|integrat\w+|incorporat\w+|leverag\w+|utili[sz]\w+) "
)
_ALIKE_BEFORE = re.compile(r"\b(?:following|as (?:\w+ )?in|adapted from|re - \w+ of|similar\w* to) (?:\S+ ){0,2}$")
_ALIKE_AFTER = re.compile(r"(?:- )?(?:like|style)\b")
_FOR_READERS = re.compile(r"artifact|install|dependenc|summary of the exp|how to", re.IGNORECASE)
_EXAMPLE = re.compile(r"\b(?:such as|like|e \. g) ")
_CONTEST = re.compile(r"\b(?:baseline|compar|competit|outperform|against|reproduce)")
# The network's chance for the sentence: where the paper speaks of itself, and where it does not say who it speaks of.
_SEEN_IN_USE = 0.3
_PLAINLY_IN_USE = 0.7


def quote_for(name: Name, role: str, rivals: Collection[Name], reading: BodyReading) -> Mention | None:
    """In the experiments if there is one, and with the version if there is one. `rivals` are the paper's baselines."""
    body = reading.body
    if any(re.match(rf"{re.escape(own)}(?:$|[ _+(-])", name.text, re.IGNORECASE) for own in body.own_names):
        return None  # A variant of the paper's own system.
    if _is_a_label(name, body) or _is_a_qualifier(name):
        return None
    chances = {each.mention.offsets: each.chance for each in reading.opinions.get(name, {}).get(role, ())}
    beaten = [mention for rival in rivals for mention in rival.mentions]

    def rank(mention: Mention) -> float:
        paragraph = body.paragraph(mention)
        has_version = role == "frameworks" and is_versioned(mention, body)
        place = 0.3 * (paragraph.section == "experiments") + 0.1 * (paragraph.form == "paragraph")
        return chances.get(mention.offsets, 0.25 if paragraph.form == "table" else 0) + place + 0.3 * has_version

    def shows(mention: Mention) -> bool:
        clause = body.clause(mention)
        if clause.section == "acknowledgements" or clause.is_denied:
            return False
        if role == "frameworks":
            return _shows_use(mention, chances.get(mention.offsets, 0), beaten, body)
        if role == "baselines" and clause.form == "paragraph" and software_role(mention, clause) == "usesFramework":
            return chances.get(mention.offsets, 0) >= _PLAINLY_IN_USE or _tells_of_baselines(mention, body)
        # The experiments describe a baseline as somebody else's work.
        is_float = clause.form != "paragraph" and clause.section != "related"
        return clause.section in ("experiments", "other") or is_float or (clause.owner == "own" and not clause.is_aside)

    if role == "workloads" and not name.term and all(body.paragraph(each).form == "figure" for each in name.mentions):
        return None
    return next(filter(shows, sorted(name.mentions, key=rank, reverse=True)), None)


def _is_a_label(name: Name, body: Body) -> bool:
    """The "D1" of a table means nothing outside its paper, and the "C4" beside a "C5" is no data set."""
    if not name.term:
        return bool(re.fullmatch(r"[A-Z]-?[A-Z\d]?", name.text))
    siblings = neighbours_of(name.text)
    return bool(siblings) and any(not siblings.isdisjoint(passage.tokens) for passage in body.whole.passages)


def _is_a_qualifier(name: Name) -> bool:
    """The "Oracle" of "Orca (Oracle)" nearly always stands in brackets, and is no short form."""
    bracketed = sum(each.before(1) == "( " and each.after(1) == ") " for each in name.mentions)
    return not (name.term or name.long_form) and bracketed > max(1, 0.7 * len(name.mentions))


def _shows_use(mention: Mention, chance: float, beaten: Collection[Mention], body: Body) -> bool:
    clause = body.clause(mention)
    by_rule = software_role(mention, clause)
    if clause.form in ("figure", "heading") or clause.is_aside or by_rule == "comparesWith":
        return False
    is_survey = clause.form == "table" and clause.section != "experiments"
    is_for_readers = _FOR_READERS.search(body.paragraph(mention).heading) and not is_versioned(mention, body)
    if is_survey or is_for_readers or _ALIKE_BEFORE.search(clause.before) or _ALIKE_AFTER.match(clause.after):
        return False
    # A baseline has a version and is "used" too, and so is what it runs on.
    is_rival = any(each.overlaps(mention) for each in beaten)
    if is_rival or (_tells_of_baselines(mention, body) and not is_versioned(mention, body)):
        return clause.owner == "own" and bool(_BUILDS.search(clause.before)) and not _CONTEST.search(clause.text)
    if by_rule == "usesFramework" or is_versioned(mention, body):
        return True
    if clause.owner == "own" or clause.section == "experiments":
        return chance >= _SEEN_IN_USE or clause.form == "table"
    return clause.section == "other" and chance >= _PLAINLY_IN_USE and not _EXAMPLE.search(clause.before)


def _tells_of_baselines(mention: Mention, body: Body) -> bool:
    """Whether its sentence does, or the paragraph or list that it stands in opens so."""
    at = body.position(body.paragraph(mention))
    while at and body.paragraphs[at].text.startswith("•"):
        at -= 1
    return "baseline" in f"{body.paragraphs[at].text[:30]} {mention.passage.text}".lower()
