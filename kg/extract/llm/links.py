"""A model's names as links. None contradicts what the default extractors found."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from kg.extract.document import Document, Passage
from kg.extract.llm import parts
from kg.extract.llm.parts import Named
from kg.extract.llm.prompt import ROLES
from kg.extract.llm.quotes import DroppedError
from kg.extract.llm.rows import NameRow
from kg.extract.rules.stance import is_denied, is_reported, speaks_of_itself
from kg.model import USES_HARDWARE, Findings, Link, Relation

CONFIDENCE = 0.5
"""No probability, as nothing is known of the model. It is below that of every rule, and `kg review` lists it."""

_BY_KIND: dict[str, Relation] = {
    "architecture": "usesArchitecture",
    "feature": "usesFeature",
    "format": "usesNumberFormat",
}


@dataclass
class Context:
    """What a row is read with."""

    document: Document
    earlier: Findings
    dropped_parts: list[str] = field(default_factory=list)

    @contextmanager
    def part(self) -> Iterator[None]:
        """A part that the paper does not bear out stays blank, and its row stands."""
        try:
            yield
        except DroppedError as error:
            self.dropped_parts.append(str(error))


def name_link(row: NameRow, sentences: Sequence[Passage], context: Context) -> Link:
    if row.role not in ROLES:
        raise DroppedError("the role is unknown")
    read = {"card": parts.card, "technique": parts.concept}.get(row.role, parts.name)
    named = read(row.name, sentences, context.document)
    link = checked_link(named, ROLES[row.role], context.earlier)
    if row.gpus and link.relation in USES_HARDWARE:
        with context.part():
            count = parts.count(row.gpus, [named.entity], [named.mention.passage], context.document)
            link = link.model_copy(update={"gpus": count.value, "quotes": (count.quote("gpus", str(count.value)),)})
    if row.version and link.relation == "usesFramework":
        with context.part():
            link = link.model_copy(update={"version": parts.version(row.version, named.mention)})
    return link


def checked_link(named: Named, relation: Relation, earlier: Findings) -> Link:
    mention, entity = named
    link = mention.link(_BY_KIND.get(entity.kind, relation), entity, CONFIDENCE)
    known = {each.relation for each in earlier.links if each.entity.id == entity.id}
    if link.relation in known:
        return link
    if known & {"mentionsHardware", "introduces"} or (known and relation == "introduces"):
        raise DroppedError("the default extractors give the name another role")
    is_unintroduced = relation == "introduces" and not (
        mention.passage.field == "title" or (speaks_of_itself(mention.passage) and not entity.catalogued)
    )
    is_misplaced = entity.kind == "workload" and relation == "usesFramework"
    if is_denied(mention) or is_reported(mention) or is_unintroduced or is_misplaced:
        raise DroppedError("the sentence does not give the name that role")
    return link
