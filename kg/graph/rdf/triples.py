"""The triples of a paper and of an entity.

A paper owns the triples about itself, its figures and its evidence, and an entity owns those about itself. So either
can be replaced alone. Change `GRAPH_VERSION` in index.py with any change to what is written here.
"""

from collections.abc import Iterable, Iterator, Mapping

from kg.graph.rdf.namespaces import BASE, paper_iri
from kg.graph.rdf.result_triples import quote_statements, result_nodes, system_statement
from kg.graph.rdf.statements import NAME, Statement, boolean, decimal, digest, entity_node, integer, lines, text, typed
from kg.model import USER, USES_HARDWARE, Citation, Claim, Finding, LibraryEntity, LibraryPaper, Paper, kind_of
from kg.vocabulary import Term, Vocabulary
from kg.vocabulary.roll_ups import broader, covering, hardware_without, is_gpu

_CLASS_OF_KIND = {
    "hardware": ("kg:Accelerator",),
    "architecture": ("kg:Architecture",),
    "technique": ("kg:Technique", "skos:Concept"),
    "feature": ("kg:Feature", "skos:Concept"),
    "format": ("kg:NumberFormat", "skos:Concept"),
    "bottleneck": ("kg:Bottleneck", "skos:Concept"),
}
_CLASS_OF_ROLE = {
    "usesFramework": "kg:Framework",
    "comparesWith": "kg:Baseline",
    "baseline": "kg:Baseline",
    "introduces": "kg:System",
    "evaluatedOn": "kg:Workload",
    "workload": "kg:Workload",
}
_DATE_TYPES = {4: "xsd:gYear", 7: "xsd:gYearMonth", 10: "xsd:date"}


def paper_triples(paper: LibraryPaper, vocabulary: Vocabulary, systems: Mapping[str, str] = {}) -> str:
    """`systems` has the id of the system that a name means, where a citation after the name tells."""
    iri = paper_iri(paper.id)
    tail = iri.rpartition("/")[2]
    statements = list(_bibliography(paper))
    nodes: dict[str, list[Statement]] = {}

    def add_evidence(finding: Finding, relation: str, about: str) -> str:
        span = finding.span
        # A model may add a count to a link that has the same quote, and must answer for that count itself.
        by = [finding.extractor] if finding.is_by_model else []
        node = f"<{BASE}evidence/{tail}/{digest(relation, about, span.field, span.start, span.end, *by)}>"
        source = [("kg:paper", f"<{iri}>"), ("kg:about", about), ("kg:relation", NAME[relation])]
        nodes.setdefault(node, [("rdf:type", NAME["kg:Evidence"]), *source, *_evidence(finding, paper.paper)])
        return node

    for link in paper.findings.links:
        statements.append((f"kg:{link.relation}", entity_node(link.entity.id)))
        statements += roll_ups(link.relation, link.entity.id, vocabulary)
        evidence = add_evidence(link, f"kg:{link.relation}", entity_node(link.entity.id))
        nodes[evidence] += [("kg:gpus", integer(link.gpus)), ("kg:version", text(link.version))]
        nodes[evidence].append(system_statement(link.entity, systems))
        for quote in (quote for quote in link.quotes if quote.part in ("gpus", "version")):
            part = f"{evidence[:-1]}/{quote.part}>"
            nodes[evidence].append(("kg:partQuote", part))
            kind = [("rdf:type", NAME["kg:PartQuote"]), ("kg:part", NAME[f"kg:{quote.part}"])]
            nodes.setdefault(part, [*kind, *quote_statements(quote, paper.paper)])
    is_headline = paper.findings.headline_test()
    for result in paper.findings.distinct.results:
        folder, relation = ("claim", "kg:claims") if isinstance(result, Claim) else ("measurement", "kg:reports")
        node = f"<{BASE}{folder}/{tail}/{result.span.field}-{result.span.start}>"
        while node in nodes:  # One figure may make several claims: "2x less time and memory".
            node = f"{node[:-1]}b>"
        statements.append((relation, node))
        nodes |= result_nodes(node, result, paper.paper, systems)
        nodes[node].append(("kg:headline", boolean(is_headline(result))))
        add_evidence(result, relation, node)
    return "".join(lines(subject, about) for subject, about in {f"<{iri}>": statements, **nodes}.items())


def citation_triples(citation: Citation) -> str:
    """The citing paper owns them."""
    paper, cited = paper_iri(citation.paper), paper_iri(citation.cited)
    node = f"<{BASE}citation/{paper.rpartition('/')[2]}/{cited.rpartition('/')[2]}>"
    statements: list[Statement] = [
        ("rdf:type", NAME["kg:Citation"]),
        ("kg:cited", f"<{cited}>"),
        ("kg:reference", text(citation.reference.text)),
        ("kg:referenceLabel", text(citation.reference.label)),
        ("kg:matchedBy", text(citation.by)),
    ]
    return lines(f"<{paper}>", [("kg:cites", f"<{cited}>"), ("kg:citation", node)]) + lines(node, statements)


def _bibliography(shown: LibraryPaper) -> Iterator[Statement]:
    paper = shown.paper
    yield "rdf:type", NAME["kg:Paper"]
    yield "rdfs:label", text(shown.label)
    yield "kg:id", text(shown.id)
    yield from (("dcterms:identifier", text(identifier)) for identifier in shown.identifiers)
    yield "dcterms:title", text(paper.title)
    yield "dcterms:abstract", text(paper.abstract)
    yield from (("dcterms:creator", text(author)) for author in paper.authors)
    if paper.date:
        yield "dcterms:issued", typed(paper.date, _DATE_TYPES[len(paper.date)])
    yield "kg:year", integer(paper.year)
    yield "kg:arxivId", text(paper.arxiv_id)
    yield "kg:doi", text(paper.doi)
    yield "kg:venue", text(paper.venue)
    yield "schema:url", text(paper.url)
    yield "schema:codeRepository", text(paper.code_url)


def roll_ups(relation: str, entity_id: str, vocabulary: Vocabulary) -> list[Statement]:
    """All that a paper's triples take from the vocabulary."""
    if relation == "usesTechnique":
        return [("kg:involvesTechnique", entity_node(each)) for each in (entity_id, *vocabulary.ancestors(entity_id))]
    if relation in USES_HARDWARE:
        above = broader(entity_id, vocabulary)
        return [("kg:usesArchitecture", entity_node(each)) for each in above if kind_of(each) == "architecture"]
    return []


def _evidence(finding: Finding, paper: Paper) -> Iterator[Statement]:
    yield from quote_statements(finding, paper)
    yield "kg:extractor", text(finding.extractor)
    yield "kg:confidence", decimal(finding.confidence)
    if finding.extractor == USER:
        yield "rdf:type", NAME["kg:Correction"]


def entity_triples(entity: LibraryEntity, roles: Iterable[str], vocabulary: Vocabulary) -> str:
    term = vocabulary.terms.get(entity.id)
    classes = {"kg:Entity", *_CLASS_OF_KIND.get(entity.kind, ())}
    classes.update(_CLASS_OF_ROLE[role] for role in roles if role in _CLASS_OF_ROLE)
    if entity.kind == "hardware" and is_gpu(entity.id, entity.name, vocabulary):
        classes.add("kg:GPU")
    statements: list[Statement] = [("rdf:type", NAME[each]) for each in sorted(classes)]
    statements += [
        ("rdfs:label", text(term.name if term else entity.name)),
        ("kg:catalogued", boolean(term is not None)),
        ("kg:family", text(term.family if term and term.family else entity.family)),
        ("kg:introducedIn", f"<{paper_iri(entity.introduced_in)}>" if entity.introduced_in else None),
        ("kg:knownAs", entity_node(entity.same_as) if entity.same_as else None),
    ]
    statements += [("kg:coveredBy", entity_node(each.id)) for each in covering(entity, vocabulary)]
    lacking = hardware_without(entity.id, vocabulary)
    statements += [("kg:absentFrom", entity_node(each.id)) for each in lacking if each.kind == "architecture"]
    if term:
        statements += _catalogue_entry(term, concept="skos:Concept" in classes)
    return lines(entity_node(entity.id), statements)


def _catalogue_entry(term: Term, *, concept: bool) -> Iterator[Statement]:
    if concept:
        yield "skos:prefLabel", text(term.name)
    yield from (("skos:altLabel", text(spelling)) for spelling in term.spellings if spelling != term.name)
    yield from (("skos:broader", entity_node(each)) for each in term.broader)
    yield "skos:definition", text(term.definition)
    yield "kg:core", boolean(True) if term.core else None
    for name in ("category", "vendor", "segment", "model"):
        yield f"kg:{name}", text(getattr(term, name))
    yield "kg:architecture", entity_node(term.architecture) if term.architecture else None
    specs = term.specs
    yield "kg:releaseYear", integer(specs.year)
    yield "kg:memoryGB", decimal(specs.memory_gb)
    yield "kg:bandwidthGBs", decimal(specs.bandwidth_gbs)
    yield "kg:powerW", decimal(specs.power_w)
    yield "kg:computeCapability", text(specs.compute_capability)
    yield "kg:specVariant", text(specs.variant)
