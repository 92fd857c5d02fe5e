"""Fixed snapshots, so that tests of networks and of the page do not depend on the extractors."""

import random
from functools import cache, partial

from kg.explorer import render_page
from kg.graph.network import PaperRows, lines, project
from kg.graph.network.analysis import decorate
from kg.graph.network.selection import Selection
from kg.graph.network.subgraph import select
from kg.model import Claim, Entity, Findings, LibraryEntity, LibraryPaper, Link, Paper, Snapshot, Span
from kg.store.entities import own_systems, public_id, uses_in
from kg.vocabulary import load_vocabulary

vocabulary = cache(load_vocabulary)


def entity(name):
    known = vocabulary().find(name)
    return known[0].entity if known else Entity(id=f"name/{name.lower()}", name=name)


class Draft:
    """A paper whose findings are given by quoting it."""

    def __init__(self, paper_id, abstract=None, **fields):
        self.paper = Paper(id=paper_id, abstract=abstract, **fields)
        self.links, self.claims, self.measurements = [], [], []

    def _evidence(self, quote, field="abstract", **given):
        text = self.paper.text(field)
        start = text.index(quote)
        end = start + len(quote)
        sentence = (f". {text}".rindex(". ", 0, start + 2), min(f"{text}. ".index(". ", end) + 1, len(text)))
        span = Span(field=field, start=start, end=end, text=quote)
        return {"span": span, "sentence": sentence, "extractor": "rules", "confidence": 0.9} | given

    def link(self, relation, quote, name=None, **given):
        self.links.append(Link(relation=relation, entity=entity(name or quote), **self._evidence(quote, **given)))
        return self

    def claim(self, quote, value, against=(), on=(), **given):
        named = {"baselines": tuple(map(entity, against)), "hardware": tuple(map(entity, on))}
        self.claims.append(
            Claim(
                value=value,
                **{"unit": "x", "metric": "speed", "direction": "better"} | named | self._evidence(quote, **given),
            )
        )
        return self

    def finish(self):
        paper = self.paper
        findings = own_systems(paper.id, Findings.of(self.links, self.claims + self.measurements))
        return LibraryPaper(
            id=paper.id, identifiers=(paper.id,), label=paper.title or paper.id, paper=paper, findings=findings
        )


def snapshot(*drafts):
    papers = sorted((draft.finish() for draft in drafts), key=lambda paper: paper.id)
    named = {thing.id: thing for paper in papers for thing, *_ in uses_in(paper.findings)}
    entities = {key: LibraryEntity(**named[key].model_dump()) for key in sorted(named)}
    for paper in papers:
        for system in paper.findings.entities("introduces"):
            same_as = public_id(paper.id, system) if public_id(paper.id, system) in named else None
            entities[system.id] = LibraryEntity(**system.model_dump(), introduced_in=paper.id, same_as=same_as)
    return Snapshot(papers, entities)


def network_of(library, selection=None):
    papers = {paper.id: paper for paper in library.papers}
    read = partial(map, papers.get)
    return project(library.outline(), read, lambda ids: map(PaperRows.of, read(ids)), vocabulary(), selection)


def to_networkx(library, selection=None):
    return network_of(library, selection).to_networkx()


def render(library, format, selection=None):
    network = network_of(library, selection)
    decorate(network)
    return "".join(lines(network, format)).encode()


def page_of(library, selection=None, **options):
    selection = selection or Selection()
    return render_page(select(library, vocabulary(), selection), vocabulary(), selection, **options)


def rivalry():
    """Weft beats cuBLAS, Loom beats Weft but loses to cuBLAS, and a survey takes no side."""
    return [
        Draft(
            "weft",
            "We present Weft, built on CUDA and cuBLAS. It fuses kernels. On an H100 it is up to 2.5x faster than the "
            "library, and it needs 30% less memory.",
            title="Weft: fused kernels",
            date="2024-03-05",
            arxiv_id="2403.00001",
            authors=("A. Author", "B. Author"),
        )
        .link("introduces", "Weft")
        .link("usesFramework", "CUDA")
        .link("usesFramework", "cuBLAS")
        .link("comparesWith", "the library", "cuBLAS")
        .link("usesTechnique", "fuses kernels", "kernel fusion")
        .link("usesHardware", "H100")
        .claim("2.5x", 2.5, ["cuBLAS"], ["H100"], bound="up_to", speedup=2.5, scope="kernel")
        .claim("30%", 30, unit="%", metric="memory"),
        Draft(
            "loom",
            r"Loom 🚀 applies PTQ in CUDA 𝔁. On an RTX~5090 it is 1.4$\times$ faster than Weft on average. "
            "It is 9x slower than cuBLAS. Others need an H100.",
            title="Loom",
            date="2025",
        )
        .link("introduces", "Loom")
        .link("usesTechnique", "PTQ")
        .link("usesFramework", "CUDA", confidence=0.41)
        .link("usesHardware", "RTX~5090", "RTX 5090", extractor="user", confidence=1.0)
        .link("comparesWith", "Weft")
        .link("comparesWith", "cuBLAS")
        .link("mentionsHardware", "H100")
        .claim(r"1.4$\times$", 1.4, ["Weft"], ["RTX 5090"], bound="average", speedup=1.4)
        .claim("9x", 9, ["cuBLAS"], direction="worse", speedup=1 / 9),
        Draft("survey", "We survey quantization on the MI300X. Others report 7x over Triton.", title="A survey")
        .link("usesTechnique", "quantization")
        .link("usesHardware", "MI300X")
        .link("comparesWith", "Triton")
        .claim("7x", 7, ["Triton"], direction="neutral", speedup=7.0),
    ]


def crowd(count):
    """Papers that each draw a few terms from the vocabulary, the first terms more often than the last."""
    chance = random.Random(0)
    kinds = {"hardware": "usesHardware", "technique": "usesTechnique", "software": "usesFramework"}
    pools = {kind: [term for term in vocabulary().terms.values() if term.kind == kind][-40:] for kind in kinds}
    drafts = []
    for number in range(count):
        terms = {pool[int(40 * chance.random() ** 2)] for pool in pools.values() for _ in range(2)}
        terms = sorted(terms, key=lambda term: term.id)
        text = f"We use {', '.join(term.name for term in terms)}."
        drafts.append(Draft(f"p{number:03}", text, title=f"Study {number}", date=str(2010 + number % 14)))
        for term in terms:
            drafts[-1].link(kinds[term.kind], term.name, term.id)
    return drafts


MARKUP = '</script><img src=x onerror="window.ran=1"><!-- {{ 7*7 }} & "quoted"'
FORMULA = "=SUM(A1:A9)"


def awkward():
    """Text that would be markup, a formula or illegal XML if it were not kept as text, and a paper with no fields."""
    return [
        Draft(
            "markup",
            f"{FORMULA} is 3x faster than <b>Old</b>,\x00\x0b\x1f\ufffe on an A100.",
            title=MARKUP,
            url="javascript:window.ran=1",
            code_url="https://example.org/code",
            venue="@venue\r\nnext line",
        )
        .link("comparesWith", "<b>Old</b>")
        .link("usesHardware", "A100")
        .claim("3x", 3, ["<b>Old</b>"], speedup=3.0),
        Draft("bare"),
    ]
