"""What a whole paper says of a name, as numbers for the trees that judge its role.

A baseline is named in the evaluation, in legends and beside figures. A framework may be named once, with its version.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from math import log1p
from statistics import fmean

from kg.extract.candidates.names import Name, NameMention, is_coined
from kg.extract.candidates.words import common_words, generic_names
from kg.extract.learned.full_text.reading import BodyReading
from kg.extract.learned.full_text.role_cues import Floats, cues
from kg.extract.learned.names import RELATIONS, judged_names
from kg.extract.learned.trees import Facts
from kg.extract.rules.full_text.outline import Paragraph
from kg.extract.rules.full_text.versions import is_versioned
from kg.extract.rules.names import listed
from kg.text import name_key
from kg.vocabulary.entities import term_for

_MOST_MENTIONS = 40
_TOLD_TO_MATES = ("frameworks best", "baselines best", "workloads best", "known workload", "known software", "version")
# A name that the network finds this unlikely in every role is not worth judging, unless it is known or in a table.
_WORTH_JUDGING = 0.03


def role_facts(reading: BodyReading) -> dict[Name, Facts]:
    floats = Floats(reading.body)
    candidates = [name for name in reading.names if _is_candidate(name, reading, floats)]
    tied = _tied_to_figures(reading)
    in_abstract = {name.key: answer for name, answer in reading.body.document.shared(judged_names).items()}
    found: dict[Name, dict[str, float]] = {}
    for name in candidates:
        counted = Counter(cue for mention in _sample(name) for cue in cues(mention, reading.body, floats))
        found[name] = {
            **_spelling_facts(name, reading),
            **_network_facts(name, reading),
            **{cue: log1p(count) for cue, count in counted.items()},
            **{f"share {cue}": counted[cue] / len(_sample(name)) for cue in ("experiments", "whole", "background")},
            **tied.get(name, {}),
        }
        if answer := in_abstract.get(name.key):
            found[name] |= {f"abstract {role}": answer.chance(role) for role in RELATIONS} | {"abstract": 1}
    for group in _lists(candidates, reading):
        _tell_of_each_other(group, found)
    for role in RELATIONS:
        ranked = sorted(found.values(), key=lambda facts: -facts.get(f"{role} sum", 0))
        for rank, facts in enumerate(ranked):
            facts[f"{role} rank"] = rank
    return dict(found)


def _is_candidate(name: Name, reading: BodyReading, floats: Floats) -> bool:
    if name.term or any(is_versioned(mention, reading.body) for mention in name.mentions[:20]):
        return True
    if len(name.text) < 2 or name.text.lower() in generic_names() or _is_name_and_version(name, reading):
        return False
    opinions = reading.opinions.get(name, {})
    if any(each[0].chance >= _WORTH_JUDGING for role, each in opinions.items() if role != "systems"):
        return True
    places = (reading.body.paragraph(mention) for mention in name.mentions if mention.whole)
    return any(each.section == "experiments" and (each.form == "table" or floats.cues.get(each)) for each in places)


def _is_name_and_version(name: Name, reading: BodyReading) -> bool:
    """ "CUDA 12" and "Weft 2.1", but not the model "Gemma 2"."""
    stem, _, number = name.text.rpartition(" ")
    is_known = bool(stem) and term_for(stem, reading.body.document.vocabulary, ("software",)) is not None
    return bool(stem and re.fullmatch(r"v?\d[\d.]*", number)) and ("." in number or is_known)


def _sample(name: Name) -> list[NameMention]:
    return name.mentions[:: len(name.mentions) // _MOST_MENTIONS + 1]


def _spelling_facts(name: Name, reading: BodyReading) -> dict[str, float]:
    text, term, key = name.text, name.term, name_key(name.text)
    words = text.lower().replace("-", " ").split()
    own = [name_key(each) for each in reading.body.own_names]
    first = name.mentions[0]
    hits = (hit for hit in first.passage.hits if first.first <= hit.first and hit.last <= first.last)
    within = {hit.term.kind for hit in hits if hit.strength != "hint"}
    return {
        **({f"known {term.kind}": 1, f"known {term.category}": 1} if term else {}),
        **{f"holds {kind}": 1 for kind in within},
        "letters": len(text),
        "words": len(text.split()),
        "capitals": fmean(map(str.isupper, text)),
        "digits": fmean(map(str.isdigit, text)),
        "coined": is_coined(text),
        "underscore": "_" in text,
        "common": fmean(word in common_words() for word in words or [""]),
        "generic": fmean(word in generic_names() for word in words or [""]),
        "defined": name.long_form is not None,
        "own variant": any(each in key or (len(key) > 3 and key in each) for each in own if each),
        "mentions": log1p(len(name.mentions)),
        "first at": first.passage.index / len(reading.body.whole.passages),
        "paper has own": bool(own),
    }


def _network_facts(name: Name, reading: BodyReading) -> dict[str, float]:
    facts: dict[str, float] = {}
    for role, opinions in reading.opinions.get(name, {}).items():
        chances = [opinion.chance for opinion in opinions]
        places = [(opinion.chance, reading.body.paragraph(opinion.mention).section) for opinion in opinions]
        facts |= {
            f"{role} best": chances[0],
            f"{role} second": sum(chances[1:2]),
            f"{role} mean": fmean(chances),
            f"{role} sum": sum(chances),
            f"{role} in experiments": max(
                (chance for chance, section in places if section == "experiments"), default=0
            ),
        }
    return facts


def _tied_to_figures(reading: BodyReading) -> dict[Name, dict[str, float]]:
    found: dict[Name, dict[str, float]] = {}
    for row in (row for rows in reading.rows.values() for row in rows):
        for label, parts in (("rival", row.parts.against), ("workload", row.parts.workloads)):
            for part in parts:
                if name := reading.name_at(part.mention):
                    facts = found.setdefault(name, {})
                    facts[f"{label} of figures"] = facts.get(f"{label} of figures", 0) + part.chance
    return found


def _lists(candidates: Sequence[Name], reading: BodyReading) -> Iterator[list[Name]]:
    """The names that the experiments list together, in a sentence or in a table's first column."""
    pairs = [
        (mention.outer, name)
        for name in candidates
        for mention in name.mentions
        if mention.whole and reading.body.paragraph(mention).section == "experiments"
    ]
    pairs.sort(key=lambda pair: pair[0].offsets)
    columns: dict[Paragraph, list[Name]] = {}
    run: list[Name] = []
    for at, (mention, name) in enumerate(pairs):
        paragraph = reading.body.paragraph(mention)
        if paragraph.form == "table" and mention.first == 0:
            columns.setdefault(paragraph, []).append(name)
        if not (at and listed(pairs[at - 1][0], mention)):
            yield run
            run = []
        run.append(name)
    yield from (run, *columns.values())


def _tell_of_each_other(group: Sequence[Name], found: dict[Name, dict[str, float]]) -> None:
    """Names in one list play one role."""
    for name in group:
        mates = [found[mate] for mate in dict.fromkeys(group) if mate is not name]
        for fact in _TOLD_TO_MATES if mates else ():
            mean = fmean(mate.get(fact, 0) for mate in mates)
            found[name][f"mates {fact}"] = max(found[name].get(f"mates {fact}", 0), mean)
