"""Which names are the paper's frameworks, baselines and workloads, judged across all their mentions."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from kg.extract.candidates.names import Name
from kg.extract.document import Mention
from kg.extract.learned.full_text.reading import BodyReading
from kg.extract.learned.full_text.role_quotes import quote_for
from kg.extract.learned.names import RELATIONS
from kg.extract.learned.ties import seconded
from kg.extract.learned.trees import Facts, Judge
from kg.model import Findings, Link
from kg.text import name_key

ROLES = ("baselines", "frameworks", "workloads")
_SIZE = re.compile(
    r"(?<=\w\w)[ _-]?(?:(?:\d+x)?\d+(?:\.\d+)?[BM]\b.*"
    r"|(?i:tiny|small|base|medium|large|huge|xl)$)|(?<=[a-zA-Z]{3})[ -]?\d{2,3}$"
)


class Role(NamedTuple):
    name: Name
    role: str
    chance: float
    quote: Mention


def judged_roles(facts: Mapping[Name, Facts], judges: Mapping[str, Judge], reading: BodyReading) -> list[Role]:
    found: list[Role] = []
    for role in ROLES:
        chances = dict(zip(facts, judges[role].chances(list(facts.values())), strict=True))
        if role == "baselines":  # "Our baselines are cuBLAS and ..." may be all that a paper says of one.
            chances |= {
                name: seconded(chances[name]) for name in facts if name.term and "rule comparesWith" in facts[name]
            }
        likely = sorted((name for name in facts if chances[name] >= judges[role].threshold), key=chances.__getitem__)
        rivals = [each.name for each in found if each.role == "baselines"]
        quotes = {name: quote for name in reversed(likely) if (quote := quote_for(name, role, rivals, reading))}
        found += [Role(name, role, chances[name], quotes[name]) for name in _apart(quotes)]
    return found


def _apart(quotes: Mapping[Name, Mention]) -> Iterator[Name]:
    """Overlapping candidates are rival readings of one name: the first gets the words, where it stands by itself."""
    taken: set[tuple[int, int]] = set()
    for name, quote in quotes.items():
        if taken.isdisjoint(quote.places):
            taken.update(token for each in name.mentions if each.whole or each is quote for token in each.places)
            yield name


def role_links(roles: list[Role], reading: BodyReading, earlier: Findings) -> Iterator[Link]:
    """A model's sizes and variants make one link, to the likeliest of them."""
    families = [family_of(entity.name) for entity in earlier.entities("evaluatedOn")]
    for name, role, chance, quote in roles:
        entity = name.entity(reading.body.document.vocabulary)
        if role == "workloads":
            family = family_of(entity.name)
            if any(_is_one_family(family, other) for other in families):
                continue
            families.append(family)
        yield quote.link(RELATIONS[role], entity, min(chance, 0.99))


def _is_one_family(family: str, other: str) -> bool:
    shorter, longer = sorted((family, other), key=len)
    return shorter == longer or (len(shorter) > 2 and longer.startswith(shorter))


def family_of(workload: str) -> str:
    """The same for OPT-13B and OPT-66B."""
    return re.sub(r"\W", "", name_key(_SIZE.sub("", workload)))
