"""What the page knows, as JSON. `scripts/library.js` reads it.

The page only filters and draws. Whatever takes a rule is worked out here: a claim's outcome and rivals, the cards that
it may be on, the names that cover each entity, and the hardware that lacks a feature.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from kg.answers import filters, rivals
from kg.answers.compare.common import MISMATCHES, SET_UP, shared_names
from kg.explorer.paper_content import Json, PageEntities, PaperContent, present
from kg.explorer.passages import readable
from kg.explorer.rival_words import names_in
from kg.graph.network.nodes import Node
from kg.graph.network.subgraph import Subgraph
from kg.model import BY_MODEL, CLAIM_FIELDS, MOST_FROM_BODY, Entity, kind_of
from kg.vocabulary import Vocabulary
from kg.vocabulary.resolver import AROUND_HARDWARE
from kg.vocabulary.roll_ups import broader, hardware_without

_FIELDS = [field for field in CLAIM_FIELDS if field.column]

MEANINGS = {
    "rivalKinds": dict([*rivals.KIND_LABELS.items(), ("gpu", rivals.GPU_LABEL)]),
    "usingRoles": filters.USING,
    "mostFromBody": MOST_FROM_BODY,
    "setUpParts": list(SET_UP),
    "mismatches": MISMATCHES,
    "byModel": BY_MODEL,
    "aroundHardware": AROUND_HARDWARE.pattern,
}
"""What the commands go by, for the page's filters and its search to go by too."""


def content(subgraph: Subgraph, vocabulary: Vocabulary) -> Json:
    """A paper refers to an entity by its place in the list."""
    nodes = {node.id: node for node in _nodes(subgraph, vocabulary)}
    number = {node_id: position for position, node_id in enumerate(nodes)}
    names, covered_by = _covering_names(nodes.values(), subgraph, vocabulary)
    groups = {key: label for key, label in names.items() if key not in nodes}
    entities = PageEntities(subgraph, vocabulary, number, _names_in_rivals(subgraph, nodes, groups, vocabulary))
    return {
        "claimFields": [
            {"key": field.column, "heading": field.heading, "holdsEntities": field.holds_entities} for field in _FIELDS
        ],
        "names": groups,
        "systems": {key: node.id for key, node in subgraph.nodes.items() if key != node.id and node.id in nodes},
        "entities": [_entity(node, number, covered_by[node.id], vocabulary) for node in nodes.values()],
        "citations": [[each.paper, each.cited, readable(each.reference.text)] for each in subgraph.citations],
        "papers": [PaperContent(paper, entities).json() for paper in subgraph.papers],
    }


def _names_in_rivals(
    subgraph: Subgraph, nodes: Mapping[str, Node], groups: Mapping[str, str], vocabulary: Vocabulary
) -> dict[str, list[str]]:
    claims = (claim for paper in subgraph.papers for claim in paper.findings.distinct.claims)
    wordings = {rival.label for claim in claims for rival in claim.against if not rival.entity}
    labels = {key: node.label for key, node in nodes.items() if kind_of(key) in rivals.KINDS}
    return names_in(wordings, {**labels, **groups}, vocabulary)


def _nodes(subgraph: Subgraph, vocabulary: Vocabulary) -> Iterator[Node]:
    """Those kept, those that a figure names (a number never loses its baseline to a filter), and all above them."""
    ids = set(subgraph.kept)
    for paper in subgraph.papers:
        for result in paper.findings.results:
            ids.update(entity.id for _, entity in result.entities())
            ids.update(entity.id for entity in paper.possible_hardware(result))
        ids.update(system.id for system in map(paper.claimant, paper.findings.claims) if system)
    for node in sorted({subgraph.nodes[each] for each in ids}, key=lambda node: node.id):
        yield node
        for above in broader(node.id, vocabulary):
            yield subgraph.nodes.get(above) or Node.of(vocabulary.terms[above], vocabulary)


def _covering_names(
    nodes: Iterable[Node], subgraph: Subgraph, vocabulary: Vocabulary
) -> tuple[dict[str, str], Mapping[str, list[str]]]:
    """The names that filters offer, with their labels, and for each node the other names that cover it.

    A name is an entity's id, or a vendor as it is spelled.
    """
    vendors = sorted({term.vendor for term in vocabulary.terms.values() if term.vendor})
    vendors_of = defaultdict(list)
    for vendor in vendors:
        for meaning in subgraph.resolver.meanings(vendor):
            for entity_id in meaning.ids if meaning.kind == "vendor" else ():
                vendors_of[entity_id].append(vendor)
    labels: dict[str, str] = {}
    covered_by = {}
    for node in nodes:
        above = {entity.id: entity.name for entity in node.covered_by}
        # Papers that cite one of several systems of a name are tied to it, and the name still covers their figures.
        name = node.id.removeprefix(f"system/{node.introduced_in}/")
        if name != node.id and kind_of(name) == "name" and name in subgraph.nodes:
            above[name] = subgraph.nodes[name].label
        above |= {vendor: vendor for vendor in vendors_of[node.id]}
        covered_by[node.id] = list(above)
        labels |= above
    return labels, covered_by


def _entity(node: Node, number: Mapping[str, int], covered_by: list[str], vocabulary: Vocabulary) -> Json:
    record = present(
        id=node.id,
        label=node.label,
        short=node.short_label != node.label and node.short_label,
        kind=node.kind,
        coveredBy=covered_by,
        sharedAs=[each.id for each in shared_names(Entity(id=node.id, name=node.label), vocabulary)[1:]],
        absentFrom=[number[each.id] for each in hardware_without(node.id, vocabulary) if each.id in number],
        mergedFrom=[each.partition("/")[2] for each in node.merged_from],
    )
    if term := node.term:
        record |= present(
            catalogued=True,
            core=term.core,
            aliases=[name for name in term.spellings if name not in (node.label, node.short_label)],
            definition=term.definition,
            category=term.category,
            vendor=term.vendor,
            segment=term.segment,
            specs=term.specs.model_dump(exclude_none=True),
        )
    return record
