"""Entities as they are drawn: one node for a system and the name that others use for it, each with a kind."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from kg.graph.network.kinds import STYLES
from kg.model import Entity, Outline, kind_of
from kg.vocabulary import Term, Vocabulary
from kg.vocabulary.roll_ups import covering

# These kinds are also roles.
_KIND_OF_ROLE = {
    "introduces": "system",
    "usesFramework": "software",
    "comparesWith": "baseline",
    "evaluatedOn": "workload",
}


@dataclass(frozen=True, eq=False, slots=True)
class Node:
    id: str
    label: str
    kind: str
    """A key of `STYLES`."""
    term: Term | None
    """Its entry in the vocabulary."""
    family: str | None = None
    introduced_in: str | None = None
    roles: tuple[str, ...] = ()
    """The kinds that papers treat it as: cuBLAS is software, and to some a baseline."""
    covered_by: tuple[Entity, ...] = ()
    """The other entities whose names cover it."""
    merged_from: tuple[str, ...] = ()
    """The ids that the user has merged into it."""

    @classmethod
    def of(cls, term: Term, vocabulary: Vocabulary) -> "Node":
        """The node of a term that no paper names, but that stands above one that a paper does."""
        return cls(term.id, term.name, term.kind, term, covered_by=tuple(covering(term.entity, vocabulary)[1:]))

    def is_any_of(self, kinds: Sequence[str]) -> bool:
        """Whether it has one of these kinds or roles. No kinds at all means any."""
        return not kinds or not {self.kind, *self.roles}.isdisjoint(kinds)

    @property
    def short_label(self) -> str:
        """A card without its vendor and brand: "RTX 4090"."""
        return (self.term and self.term.model) or self.label


def nodes_by_entity(outline: Outline, vocabulary: Vocabulary) -> dict[str, Node]:
    """The node that each entity id is drawn as. Its own id is a key too."""
    roles: dict[str, dict[str, int]] = defaultdict(dict)
    for relation, role in _KIND_OF_ROLE.items():
        for use in (use for use in outline.uses if use.relation == relation):
            played = roles[outline.entities[use.entity].same_as or use.entity]
            played[role] = played.get(role, 0) + len(use.papers)

    merged_from = defaultdict(list)
    for former_id, kept in outline.merged.items():
        merged_from[kept.id].append(former_id)

    nodes: dict[str, Node] = {}
    # Systems come first, so that a merged node is spelled as its own paper spells it.
    for entity in sorted(outline.entities.values(), key=lambda entity: entity.same_as is None):
        node_id = entity.same_as or entity.id
        if node_id not in nodes:
            term = vocabulary.terms.get(node_id)
            kind = kind_of(node_id)
            played = roles[node_id]
            if kind not in STYLES:
                kind = _kind_by_role(played)
            label = term.name if term else entity.name
            drawn = entity.model_copy(update={"id": node_id}) if entity.same_as else entity
            above = tuple(covering(drawn, vocabulary)[1:])
            nodes[node_id] = Node(
                node_id,
                label,
                kind,
                term,
                entity.family,
                entity.introduced_in,
                tuple(played),
                above,
                tuple(merged_from.get(node_id, ())),
            )
        nodes[entity.id] = nodes[node_id]
    return nodes


def _kind_by_role(papers: dict[str, int]) -> str:
    """A name outside the vocabulary is what most papers treat it as. A system stays one when it becomes a rival."""
    commonest = max(papers, key=papers.__getitem__, default="baseline")
    return "system" if "system" in papers and commonest != "workload" else commonest
