"""What the place of one mention hints at: its section, its paragraph's topic, its table, the words around it."""

import re
from collections.abc import Iterator
from functools import lru_cache

from kg.extract.candidates.names import NameMention
from kg.extract.rules.full_text.body import Body
from kg.extract.rules.full_text.outline import Paragraph
from kg.extract.rules.full_text.tools import software_role
from kg.extract.rules.full_text.versions import is_versioned
from kg.extract.rules.names import follows_comparison

_TOPICS = {
    "baselines": re.compile(r"baseline|compar(?:e[ds]?|isons?)\b|competitor|state.of.the.art|against", re.I),
    "workloads": re.compile(
        r"data ?set|benchmark|workload|suite|\bmodels\b|applications|circuits|scenes|matrices", re.I
    ),
    "software": re.compile(r"implement|compil|software|version|librar|set.?up|testbed|platform|simulat|lines of", re.I),
}
_HEAD_NOUNS = {
    "workloads": re.compile(r"(?:\[.*?\] )?(?:data ?sets?|benchmarks?|models?|suites?|workloads?|traces?|graphs?)\b"),
    "software": re.compile(
        r"(?:\[.*?\] )?(?:librar|framework|compiler|simulator|toolkit|profiler|solver|runtime|backend)"
    ),
}
_CITED = re.compile(r"\[ \d|\( \w+ (?:et al|and|&)")
_OPENS_AN_ITEM = re.compile(r"(?:^|[•;:] |\( \w{1,3} \) |^\w \) )$")
_SETS_ASIDE = re.compile(r"\b(?:(?:not|cannot) (?:\w+ )?(?:compare|include|evaluate)|exclude|omit|leave out)", re.I)
_USED = re.compile(r"\b(?:we (?:\w+ )?(?:use|employ|leverag|utili[sz])\w*|using|(?:compiled|implemented) (?:with|in)) ")


class Floats:
    """What each table or figure is about: the topics of its caption, and whether it shows the paper's own system."""

    def __init__(self, body: Body) -> None:
        own = [name.lower() for name in (*body.own_names, "ours")]
        self.cues: dict[Paragraph, list[str]] = {}
        self.own_leads_a_row: set[Paragraph] = set()
        for paragraph in body.paragraphs:
            if paragraph.form in ("table", "figure"):
                caption = next((each.text[:150] for each in body.paired(paragraph)), "")
                topics = list(_topics(f"{caption} {paragraph.passages[0].text[:80]}"))
                topics += ["own"] if any(name in paragraph.text.lower() for name in own) else []
                self.cues[paragraph] = [f"{paragraph.form} of {topic}" for topic in topics]
                first_cells = (row.text.partition("|")[0].lower() for row in paragraph.passages)
                if any(name in cell for cell in first_cells for name in own):
                    self.own_leads_a_row.add(paragraph)


@lru_cache(maxsize=4096)
def _topics(text: str) -> tuple[str, ...]:
    return tuple(topic for topic, words in _TOPICS.items() if words.search(text))


def cues(mention: NameMention, body: Body, floats: Floats) -> Iterator[str]:
    paragraph, outer = body.paragraph(mention), mention.outer
    yield from (paragraph.section, paragraph.form, f"{paragraph.section} {paragraph.form}")
    yield "whole" if mention.whole else "part"
    if is_versioned(mention, body):
        yield "version"
    if "artifact" in paragraph.heading.lower():
        yield "artifact"
    is_beside_own = any(name.lower() in outer.passage.text.lower() for name in body.own_names)
    if paragraph.form in ("table", "figure"):
        yield from floats.cues[paragraph]
        leads = paragraph.form == "table" and outer.first == 0 and outer.passage.index > paragraph.passages[0].index
        if leads:
            yield from ("first column", *(f"first column of {cue}" for cue in floats.cues[paragraph]))
        if paragraph in floats.own_leads_a_row:
            yield "peer of own" if leads else "across from own"
        elif is_beside_own:
            yield "peer of own"
        if outer.before(1) in ("", "| ") and outer.after(1) in ("", "| "):
            yield "whole cell"
        return
    after = outer.after(6)
    is_cited = bool(_CITED.match(after))
    if is_cited:
        yield "cited"
    yield from (f"head {topic}" for topic, words in _HEAD_NOUNS.items() if words.match(after))
    if after.startswith(("( ) ", "= ", "_ ", "- like", "- style")):
        yield "code or likeness"
    if paragraph.section == "related":
        return
    clause = body.clause(outer)
    yield f"rule {software_role(outer, clause)}"
    yield "aside" if clause.is_aside else f"owner {clause.owner}"
    if paragraph.section != "experiments":
        if follows_comparison(outer):
            yield "compared elsewhere"
        return
    opening = paragraph.passages[0].text
    topics = _topics(f"{paragraph.heading} {opening if len(opening) < 50 else ''}")
    yield from (f"under {topic}" for topic in topics)
    yield from (f"sentence of {topic}" for topic in _topics(outer.passage.text))
    if is_cited:
        yield from ("cited in experiments", *(f"cited by {topic}" for topic in _topics(paragraph.text)))
    if _OPENS_AN_ITEM.search(outer.before(4)):
        yield from ("item", *(f"item under {topic}" for topic in topics))
    if follows_comparison(outer):
        yield "compared"
    if outer.before(1) in ("on ", "for "):
        yield "after on"
    if is_beside_own:
        yield "beside own"
    if _SETS_ASIDE.search(outer.passage.text):
        yield "set aside"
    if _USED.search(outer.before(7)):
        yield "used"
