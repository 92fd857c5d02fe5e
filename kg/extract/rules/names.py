"""The role of each name: the paper's own system, a framework, a baseline or a workload."""

import re
from collections.abc import Iterator

from kg.extract.candidates.names import Name, NameMention, is_coined, names
from kg.extract.candidates.words import common_words, generic_names
from kg.extract.document import Document, Mention
from kg.extract.rules import LIKELY, PLAUSIBLE
from kg.extract.rules.stance import is_background, is_denied, is_own
from kg.extract.version import BuiltIn
from kg.model import Findings, Relation
from kg.vocabulary.entities import open_key

_INTRODUCED = re.compile(
    r" (?:(?:we|paper|work|study|article|report|authors) (?:\w+ )?"
    r"(?:present|propos|introduc|develop|design|releas|buil[dt])\w* (?:and \w+ )?(?:the )?"
    r"|(?:called|named|dubbed|termed|coined|call it|referred to as) )(?:[\"'`“] )*$"
)
_COMPARED = re.compile(
    r" (?:than(?: with| using| in)?|as (?:fast|well|efficient(?:ly)?|accurate|good) as|over|outperform\w*"
    r"|surpass\w*|beat\w*|trail(?:s|ing)?|improv\w+ (?:on|upon)|exceed\w*|against|versus|vs(?: \.)?|match(?:es|ing|ed)?"
    r"|rival\w*|equals|(?:compar\w+|relative|competitive|on par|parity|pace|superior)(?: \w+){0,2} (?:to|with)"
    r"|baselines?|behind"
    r"|(?:%|×|[\d.]+x) (?:(?:of )?the (?:\w+ ){1,2}(?:of|\w+ed by)|of)) "
    r"(?P<gap>(?:\S+ ){0,12}?)$"
)
_ENDS_COMPARISON = re.compile(
    r"(?<!- )\b(?:on|in|for|by|with|across|at|when|while|using|under|we|our|is|are|which|that(?! of)|into|from"
    r"|to|but)\b(?! -)|[;:]"
)
_EXAMPLES = re.compile(r", (?:such as|including|like|namely|[ie] \. [eg] \. ,?)|(?<=s ):")
_LISTED = re.compile(
    r"(?:- \w+ )?(?:[(\[][^()]*[)\]] |baselines? )?"
    r"(?:(?:[,/&]|and|or|as well as(?: (?:\S+ ){1,5}(?:such as|like))?) )+"
    r"(?:the )?(?:state - of - the - art )?"
)
_FALLS_SHORT = re.compile(r"(?:\w+ )?(?:only|fails|cannot|takes|needs|requires|runs out)\b")
_SUBJECT = re.compile(r"(?:achiev|reduc|deliver|improv|provid|enabl|show|is |can |outperform)")


class NameRules(BuiltIn):
    def extract(self, document: Document, earlier: Findings) -> Findings:
        links = {}
        for mention, (name, relation) in document.shared(roles).items():
            if (name, relation) not in links:
                confidence = LIKELY if name.term or relation == "introduces" else PLAUSIBLE
                links[name, relation] = mention.link(relation, name.entity(document.vocabulary), confidence)
        return Findings(links=tuple(links.values()))


def roles(document: Document) -> dict[NameMention, tuple[Name, Relation]]:
    """The mentions that show a role, in reading order."""
    chosen = list(longest_mentions(document))
    own = set(map(open_key, document.own_names))
    introductions = {
        mention: name for mention, name in chosen if _introduces(mention, name) or (own and open_key(name.text) in own)
    }
    systems = set(introductions.values())
    found: dict[NameMention, tuple[Name, Relation]] = {}
    rival: NameMention | None = None
    for mention, name in chosen:
        if mention in introductions:
            found[mention] = name, "introduces"
        elif name in systems or is_background(mention, document) or is_owner(mention):
            continue
        elif _is_name(mention, name) and (is_rival(mention.outer) or (rival and _goes_on(rival, mention))):
            found[mention], rival = (name, "comparesWith"), mention
        elif name.term and name.term.kind == "workload" and not is_denied(mention):
            found[mention] = name, "evaluatedOn"
        elif (
            name.term and name.term.category != "method" and is_own(mention, document) and not _in_longer_term(mention)
        ):
            found[mention] = name, "usesFramework"
    return found


def own_systems(document: Document) -> set[Name]:
    return {name for name, relation in document.shared(roles).values() if relation == "introduces"}


def longest_mentions(document: Document) -> Iterator[tuple[NameMention, Name]]:
    """One reading of each run of name-like words: the known names in it, else all of it."""
    pairs = [(mention, name) for name in document.shared(names) for mention in name.mentions]
    pairs.sort(key=lambda pair: (pair[0].passage.index, pair[0].first, -pair[0].last))
    known = {
        (mention.passage, mention.run)
        for mention, name in pairs
        if name.term and " " in mention.passage.between(*mention.run)
    }
    previous: NameMention | None = None
    for mention, name in pairs:
        wanted = name.term if (mention.passage, mention.run) in known else mention.whole
        if wanted and not (previous and previous.overlaps(mention)):
            previous = mention
            yield mention, name


def is_owner(mention: Mention) -> bool:
    """The CUDA of "CUDA's cuRAND" only says whose the other is."""
    named = (hit.first for hit in mention.passage.hits if hit.term.kind == "software" and hit.strength == "alias")
    return mention.after(2) == "' s " and mention.last + 2 in named


def is_rival(mention: Mention) -> bool:
    """The object of a comparison, or the subject of one: "..., while Weft reaches only 45 TFLOPS"."""
    contrasted = mention.before(1) in ("while ", "whereas ") and _FALLS_SHORT.match(mention.after(4))
    return bool(contrasted) or follows_comparison(mention)


def follows_comparison(mention: Mention) -> bool:
    """Whether it is the object of "than", "over", "compared with" and the like."""
    before = " " + mention.before(20)
    match = None
    while later := _COMPARED.search(before, match.start() + 1 if match else 0):
        match = later
    if not match or (match[0].startswith(" over ") and match.start() == 0 and mention.first < 20):
        return False  # "Over three data sets, ..." compares nothing.
    gap = _EXAMPLES.sub("", match["gap"])
    return not _ENDS_COMPARISON.search(gap) and "," not in gap and ")" not in gap


def listed(left: Mention, right: Mention) -> bool:
    """Whether two mentions are neighbours in a list, and the second does not start a new clause."""
    if left.passage is not right.passage or not 0 < right.first - left.last < 18:
        return False
    gap = left.until(right)
    return bool(_LISTED.fullmatch(gap)) and not (gap == ", " and _SUBJECT.match(right.after(1)))


def _goes_on(rival: NameMention, mention: NameMention) -> bool:
    """The B of "outperforms A and B", or of "outperforms A by 2x and B by 3x"."""
    if rival.passage is mention.passage and mention.outer.after(1) == "by ":
        return bool(
            re.fullmatch(r"(?:by (?:\S+ ){1,8})?(?:,|and) (?:the |that of )?", rival.outer.until(mention.outer))
        )
    return listed(rival.outer, mention.outer)


def _introduces(mention: NameMention, name: Name) -> bool:
    if mention.passage.field == "title":
        plain = all(word in common_words() for word in mention.text.lower().split())
        return mention.first == 0 and mention.after(1) == ": " and (len(name.mentions) > 1 or not plain)
    return bool(_INTRODUCED.search(" " + mention.outer.before(8))) and not mention.after(1).startswith("-")


def _is_name(mention: NameMention, name: Name) -> bool:
    """Generic acronyms (CPU, LLMs, SOTA) and makers are no rivals."""
    if name.term:
        return True
    passage, text = mention.passage, mention.text
    concept = any(
        hit.first <= mention.first and mention.last <= hit.last and hit.strength != "hint" for hit in passage.hits
    )
    generic = all(word in generic_names() for word in re.split(r"[ -]", text.lower()))
    return not (concept or generic or mention.after(1) == "- ") and (is_coined(text) or text[0].isupper())


def _in_longer_term(mention: NameMention) -> bool:
    """ "CUDA" in "CUDA cores", "Ray" in "Ray Tracing", "Spark" in "DGX Spark"."""
    kinds = ("feature", "hardware", "technique") if mention.text.istitle() else ("feature",)
    around = (hit for hit in mention.passage.hits if hit.first <= mention.first and mention.last <= hit.last)
    longer = (hit for hit in around if hit.last - hit.first > mention.last - mention.first)
    return any(hit.term.kind in kinds and hit.strength == "alias" for hit in longer)
