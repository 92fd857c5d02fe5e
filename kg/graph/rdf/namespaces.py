"""The IRIs of the graph, and the prefixes that every query may use."""

from urllib.parse import quote

BASE = "https://w3id.org/gpu-paper-kg/"
KG = f"{BASE}ontology#"
GRAPH = f"{BASE}graph"
"""The graph's name in a store, unless another is chosen."""

VOCABULARIES = {
    "kg": KG,
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "dcterms": "http://purl.org/dc/terms/",
    "oa": "http://www.w3.org/ns/oa#",
    "prov": "http://www.w3.org/ns/prov#",
    "schema": "https://schema.org/",
}
_KINDS = ("hardware", "architecture", "software", "workload", "technique", "feature", "format", "bottleneck", "name")
PREFIXES = VOCABULARIES | {"paper": f"{BASE}paper/"} | {kind: f"{BASE}entity/{kind}/" for kind in _KINDS}


def paper_iri(paper_id: str) -> str:
    return f"{BASE}paper/{quote(paper_id, safe='@')}"


def entity_iri(entity_id: str) -> str:
    return f"{BASE}entity/{quote(entity_id, safe='/@')}"


def compact(iri: str) -> str:
    """`hardware:h100` for its IRI, where that can be pasted into a query."""
    if not iri.startswith("http"):  # Most cells of a table are plain text.
        return iri
    for prefix, namespace in PREFIXES.items():
        local = iri.removeprefix(namespace)
        if local != iri and local[:1].isalnum() and local[-1] != "." and not set(local) & set("/@~"):
            return f"{prefix}:{local}"
    return iri
