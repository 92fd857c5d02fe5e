"""Each saved query against answers written out for the workshop's papers, on two engines."""

from decimal import Decimal
from functools import partial

import pytest
from rdflib import Literal

from kg.answers.queries import parameter_ids
from kg.answers.questions import reading
from kg.graph.rdf import saved
from kg.graph.rdf.namespaces import KG
from tests.answers import workshop
from tests.answers.workshop import ANVIL, BELLOWS, CHISEL, DRILL, STUDY, Draft

TITLES = {draft.paper.id: draft.paper.title for draft in (*workshop.earlier(), *workshop.latest())}
YEARS = {ANVIL: 2023, BELLOWS: 2024, CHISEL: 2025, DRILL: 2025, STUDY: None}
FUSION, SPECULATION, WEIGHTS = "Kernel fusion", "Speculative decoding", "Weight-only quantization"
BANDWIDTH, CAPACITY = "Memory bandwidth limit", "Memory capacity limit"


def titled(paper_id):
    return paper_id, TITLES[paper_id]


def papers(*ids):
    return [(each, YEARS[each], TITLES[each]) for each in ids]


# fmt: off
CASES = [
    ("cards-by-use", {}, [
        ("NVIDIA A100", "Ampere", 2), ("AMD Instinct MI300X", "CDNA 3", 1), ("NVIDIA B200", "Blackwell", 1),
        ("NVIDIA GeForce RTX 4090", "Ada Lovelace", 1), ("NVIDIA GeForce RTX 5090", "Blackwell", 1),
        ("NVIDIA H100", "Hopper", 1), ("NVIDIA Jetson AGX Orin", "Ampere", 1),
    ]),
    ("card-specs", {"min_memory": "100"}, [
        ("AMD Instinct MI300X", 192, 5300, 750, None, 1), ("NVIDIA B200", 180, 7700, 1000, "SXM 180 GB", 1),
    ]),
    ("architectures-by-year", {}, [
        (2025, "Blackwell", 2), (2025, "Ampere", 1), (2025, "CDNA 3", 1), (2024, "Ada Lovelace", 1),
        (2024, "Hopper", 1), (2023, "Ampere", 1), (None, "Ampere", 1), (None, "Hopper", 1),
    ]),
    ("vendors-by-year", {}, [
        (2025, "NVIDIA", 2), (2025, "AMD", 1), (2024, "NVIDIA", 1), (2023, "NVIDIA", 1), (None, "NVIDIA", 1),
    ]),
    ("consumer-vs-datacenter", {}, [(2025, 0, 1, 1, 0), (2024, 0, 0, 1, 0), (2023, 0, 1, 0, 0), (None, 0, 0, 0, 1)]),
    ("papers-spanning-vendors", {}, [(CHISEL, TITLES[CHISEL], "AMD, NVIDIA")]),
    ("features-by-architecture", {}, [
        ("Ada Lovelace", "Tensor cores", 1, 0), ("Ampere", "Tensor cores", 1, 1), ("Hopper", "Tensor cores", 1, 0),
    ]),
    ("formats-by-architecture", {}, [
        ("Ada Lovelace", "FP8", 1, 0), ("Ampere", "FP16", 1, 1), ("Blackwell", "NVFP4", 1, 0),
        ("CDNA 3", "NVFP4", 1, 0), ("Hopper", "FP8", 1, 0),
    ]),
    ("frameworks-by-architecture", {}, [
        ("Ada Lovelace", "CUDA", 1, 0), ("Ada Lovelace", "Triton", 1, 0), ("Ampere", "CUDA", 1, 1),
        ("Blackwell", "Bellows", 1, 0), ("Blackwell", "Triton", 1, 0), ("CDNA 3", "Bellows", 1, 0),
        ("CDNA 3", "Triton", 1, 0), ("Hopper", "CUDA", 1, 0), ("Hopper", "Triton", 1, 0),
    ]),
    ("frameworks-by-use", {}, [("CUDA", 2), ("Triton", 2), ("Bellows", 1)]),
    ("workloads-by-use", {}, [("ResNet-50", 1)]),
    ("techniques-by-use", {}, [
        (FUSION, 2), ("Quantization", 2), (SPECULATION, 2), ("Tiling", 2), ("Sparse attention", 1),
    ]),
    ("bottlenecks-and-techniques", {"min_papers": "1"}, [
        (BANDWIDTH, FUSION, 2), (BANDWIDTH, "Tiling", 2), (BANDWIDTH, "Quantization", 1),
        (CAPACITY, "Quantization", 1), (CAPACITY, SPECULATION, 1),
    ]),
    ("bottlenecks-and-techniques", {}, [(BANDWIDTH, FUSION, 2), (BANDWIDTH, "Tiling", 2)]),
    ("techniques-together", {}, [(FUSION, "Tiling", 2)]),
    ("techniques-together", {"min_papers": "1"}, [
        (FUSION, "Tiling", 2), (FUSION, "Quantization", 1), (FUSION, WEIGHTS, 1), ("Quantization", "Tiling", 1),
        (SPECULATION, WEIGHTS, 1), ("Tiling", WEIGHTS, 1),
    ]),
    ("rising-techniques", {}, [(SPECULATION, 0, 2, 0, 100)]),
    ("rising-techniques", {"years": "2"}, [("Quantization", 0, 2, 0, 66.7), (SPECULATION, 0, 2, 0, 66.7)]),
    ("rising-techniques", {"years": "9"}, []),
    # Quantization is no gap: Chisel uses a narrower kind on Blackwell.
    ("technique-gaps", {}, [(FUSION, 1), ("Sparse attention", 1), ("Tiling", 1)]),
    ("technique-gaps", {"on": "nvidia", "not_on": "CDNA3"}, [(FUSION, 2), ("Tiling", 2), ("Sparse attention", 1)]),
    ("most-compared-baselines", {}, [
        ("cuBLAS", 2, 2), ("cuDNN", 2, 1), ("Anvil", 1, 1), ("Bellows", 1, 1), ("Chisel", 1, 1),
        ("cuBLASLt", 1, 1), ("FlashAttention-2", 1, 0), ("FlashAttention-3", 1, 1),
    ]),
    # Chisel's loss is no win, and neither is Drill's range, its 90% or its tie.
    ("who-beats-whom", {}, [
        ("Anvil", "plain", None, 1.5, "x", False, *titled(BELLOWS)),
        ("Bellows", "plain", None, 3, "x", False, *titled(CHISEL)),
        ("NVIDIA A100", "plain", None, 2.5, "x", False, *titled(DRILL)),
        ("cuBLAS", "up_to", None, 2, "x", False, *titled(ANVIL)),
    ]),
    ("who-beats-whom", {"metric": "Memory"}, [("cuBLASLt", "plain", None, 30, "%", False, *titled(BELLOWS))]),
    ("beat-chains", {}, [(BELLOWS, TITLES[BELLOWS], "Anvil", "cuBLAS"), (CHISEL, TITLES[CHISEL], "Bellows", "Anvil")]),
    ("beat-chains", {"metric": "memory"}, []),
    ("systems-taken-up", {}, [("Bellows", BELLOWS, 1, 1), ("Anvil", ANVIL, 0, 1), ("Chisel", CHISEL, 0, 1)]),
    ("claims-against", {"baseline": "CUBLAS"}, [
        ("cuBLAS", "up_to", None, 2, "x", False, "speed", "win", *titled(ANVIL),
         "Its kernel is up to 2x faster than cuBLAS on an A100.", 2, "cuBLAS", None, "NVIDIA A100", None, None, None),
        ("cuBLAS", "plain", None, 90, "%", True, "speed", "loss", *titled(DRILL), "It reaches 90% of cuBLAS.", 0.9,
         "cuBLAS", *[None] * 5),
        ("cuBLASLt", "plain", None, 30, "%", False, "memory", "win", *titled(BELLOWS),
         "It needs 30% less memory than cuBLASLt.", None, "cuBLASLt", *[None] * 5),
    ]),
    ("claims-against", {"baseline": "chisel"}, [
        ("Chisel", "plain", 0.8, 1.3, "x", False, "speed", "mixed", *titled(DRILL),
         "It runs at 0.8-1.3x the speed of Chisel.", 1.3, "Chisel", *[None] * 5),
    ]),
    ("card-vs-card", {}, [
        ("NVIDIA A100", "NVIDIA GeForce RTX 5090", "plain", None, 2.5, "x", False, "speed", "win", *titled(DRILL),
         "On an RTX 5090 it is 2.5x faster than on an A100.", None, None, None),
    ]),
    ("reported-losses", {}, [
        (*titled(CHISEL), "FlashAttention-3", "speed", "1.2x", "It is 1.2x slower than FA3 on an MI300X.",
         "FlashAttention-3", None),
        (*titled(DRILL), "cuBLAS", "speed", "90%", "It reaches 90% of cuBLAS.", "cuBLAS", None),
    ]),
    ("absolute-figures", {}, [
        ("40 ms", None, "NVIDIA A100", None, "ResNet-50", "own", False, *titled(ANVIL), "A batch takes 40 ms.",
         40, "ms"),
    ]),
    ("absolute-figures", {"metric": "memory"}, []),
    ("side-by-side", {"systems": "anvil,drill"}, [
        ("comparesWith", "Chisel", "Drill", DRILL, "It runs at 0.8-1.3x the speed of Chisel."),
        ("comparesWith", "cuBLAS", "Anvil", ANVIL, "Its kernel is up to 2x faster than cuBLAS on an A100."),
        ("comparesWith", "cuBLAS", "Drill", DRILL, "It reaches 90% of cuBLAS."),
        ("comparesWith", "cuDNN", "Drill", DRILL, "It is at 1.0x of cuDNN."),
        ("evaluatedOn", "ResNet-50", "Anvil", ANVIL, "It runs ResNet-50 in FP16."),
        ("usesFramework", "CUDA", "Anvil", ANVIL, "We present Anvil, written in CUDA."),
        ("usesHardware", "NVIDIA A100", "Anvil", ANVIL, "Its kernel is up to 2x faster than cuBLAS on an A100."),
        ("usesHardware", "NVIDIA A100", "Drill", DRILL, "On an RTX 5090 it is 2.5x faster than on an A100."),
        ("usesHardware", "NVIDIA GeForce RTX 5090", "Drill", DRILL,
         "On an RTX 5090 it is 2.5x faster than on an A100."),
    ]),
    ("figures-on", {"hardware": "hopper,amd"}, [
        ("Anvil", "NVIDIA H100", "1.5×", "speed", "win", *titled(BELLOWS),
         "Its kernel is 1.5x faster than Anvil on an H100."),
        ("FlashAttention-3", "AMD Instinct MI300X", "1.2×", "speed", "loss", *titled(CHISEL),
         "It is 1.2x slower than FA3 on an MI300X."),
    ]),
    ("features-and-bottlenecks", {"thing": "cublas"}, [
        ("bottleneck", BANDWIDTH, 2), ("feature", "Tensor cores", 2), ("format", "FP16", 1), ("format", "FP8", 1),
    ]),
    ("papers-on", {}, papers(BELLOWS)),
    ("papers-on", {"hardware": "hopper"}, papers(BELLOWS, STUDY)),
    ("papers-on", {"hardware": "AMD"}, papers(CHISEL)),
    ("papers-on", {"hardware": "consumer"}, papers(DRILL, BELLOWS)),
    ("papers-using", {}, papers(CHISEL, BELLOWS)),
    ("papers-using", {"technique": "speculative-decoding"}, papers(CHISEL, DRILL)),
    ("papers-saying", {}, papers(BELLOWS, ANVIL)),
    ("papers-saying", {"phrase": "=sum(a1)"}, papers(STUDY)),
    ("claims-by-rival-kind", {"kind": "hardware"}, [
        ("2.5×", "NVIDIA A100", "speed", "win", True, *titled(DRILL),
         "On an RTX 5090 it is 2.5x faster than on an A100."),
    ]),
    ("figures-for-workload", {}, [("40 ms", "speed", "ResNet-50", None, True, *titled(ANVIL), "A batch takes 40 ms.")]),
    ("figures-for-workload", {"min_gpus": "2"}, []),
    ("outcomes-against", {}, [(*titled(ANVIL), 1, 0, 0), (*titled(BELLOWS), 1, 0, 0), (*titled(DRILL), 0, 1, 0)]),
    ("uptake-by-year", {}, [(2023, 0, 1, 0), (2024, 0, 1, 0), (2025, 0, 1, 0)]),
    ("uptake-by-year", {"system": "bellows"}, [(2025, 1, 1, 2)]),
    ("setups", {}, [
        (STUDY, "NVIDIA Jetson AGX Orin", 1, None, None, "We also try a Jetson AGX Orin, but no Intel GPUs."),
    ]),
    ("most-cited", {}, [(*titled(BELLOWS), 2), (*titled(ANVIL), 1)]),
    ("citations", {}, [
        (CHISEL, ANVIL, "id", f"arXiv:{ANVIL}"), (CHISEL, BELLOWS, "title", "Bellows: Fused low-bit kernels. 2024."),
        (DRILL, BELLOWS, "id", f"arXiv:{BELLOWS}"),
    ]),
    ("evidence-for", {}, [
        (BELLOWS, f"{KG}usesHardware", "H100", 0.9, "Its kernel is 1.5x faster than Anvil on an H100."),
        (DRILL, f"{KG}mentionsHardware", "H100", 0.9, "Few people own an H100."),
    ]),
]
# fmt: on


@pytest.fixture(scope="module")
def graph(library):
    return library.to_rdflib()


def on_oxigraph(library, query):
    return [tuple(map(comparable, row.values())) for row in library.query(query)]


def on_rdflib(graph, query):
    """With none of the graph's prefixes, as on an outside store."""
    return [tuple(map(comparable, row)) for row in graph.query(query, initNs={"unused": "urn:unused:"})]


def comparable(value):
    value = value.toPython() if isinstance(value, Literal) else value
    if value == "NVIDIA, AMD":  # SPARQL leaves the order of GROUP_CONCAT open.
        return "AMD, NVIDIA"
    return float(value) if isinstance(value, Decimal) else str(value) if isinstance(value, str) else value


@pytest.mark.parametrize(("name", "values", "expected"), CASES, ids=[f"{name}{values}" for name, values, _ in CASES])
def test_right_answer_on_both_engines(library, graph, name, values, expected):
    with reading(library) as opened:
        query = saved.load(name).bind(values, partial(parameter_ids, opened.resolver))
    assert on_oxigraph(library, query) == expected
    assert on_rdflib(graph, query) == expected


def test_every_saved_query_has_a_case_with_rows():
    assert {name for name, _, rows in CASES if rows} == set(saved.names())


def test_a_library_without_links_gives_no_rows(tmp_path):
    bare = workshop.add(tmp_path / "bare", Draft("1", "Nothing").says("Nothing is said."))
    assert {name: rows for name in saved.names() if (rows := bare.query(saved.load(name).text))} == {}
    often_empty = ("technique-gaps", "systems-taken-up", "formats-by-architecture", "rising-techniques")
    assert [row for name in often_empty for row in on_rdflib(bare.to_rdflib(), saved.load(name).text)] == []
