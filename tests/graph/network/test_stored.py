"""A stored library's network comes from its tables and one pass over the papers. It must be that of its snapshot."""

import pytest

from kg import Selection
from kg.graph.network import PROJECTIONS
from tests.answers import workshop
from tests.graph.network.snapshots import to_networkx


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    doubtful = workshop.Draft("doubtful", "Doubtful").says("It may use a T4.", confidence=0.4, usesHardware="T4")
    doubtful.says("It is 2x faster than a V100.").claim("2x", 2, against="V100", speedup=2)
    return workshop.add(tmp_path_factory.mktemp("network"), *workshop.earlier(), *workshop.latest(), doubtful)


@pytest.mark.parametrize("projection", PROJECTIONS)
@pytest.mark.parametrize(
    ("filters", "min_confidence"),
    [({}, 0), ({}, 0.5), ({"around": "V100"}, 0), ({"since": "2024", "min_degree": 2}, 0), ({"kinds": "baseline"}, 0)],
)
def test_it_equals_the_network_of_the_snapshot(library, projection, filters, min_confidence):
    selection = Selection(projection=projection, **filters)
    found = library.to_networkx(selection=selection, min_confidence=min_confidence)
    expected = to_networkx(library.snapshot(min_confidence), selection)
    assert len(found) > 0
    assert list(found.nodes(data=True)) == list(expected.nodes(data=True))
    assert list(found.edges(data=True)) == list(expected.edges(data=True))


def test_an_arrow_weighs_headline_wins_and_quotes_the_most_prominent(tmp_path):
    draft = workshop.Draft("2601.00001", "Rasp").says("Rasp is 2x faster than cuBLAS.", introduces="Rasp")
    draft.claim("2x", 2, vs="cuBLAS").section("Results")
    draft.says("It is 3x faster than cuBLAS.").claim("3x", 3, vs="cuBLAS")
    draft.says("It is 4x faster than cuDNN.").claim("4x", 4, vs="cuDNN")
    draft.says("On an H100 it is 5x faster than cuDNN.").claim("5x", 5, vs="cuDNN", on="H100")
    graph = workshop.add(tmp_path, draft).to_networkx(selection=Selection(projection="beats"))
    arrows = {rival: (edge["weight"], edge["quote"]) for _, rival, edge in graph.edges(data=True)}
    assert arrows == {"software/cublas": (1, "2x"), "software/cudnn": (1, "5x")}


@pytest.mark.parametrize("projection", ["papers", "beats"])
def test_an_edge_from_a_body_says_in_which_section_and_on_which_page(tmp_path, projection):
    draft = workshop.Draft("2601.00001", "Rasp").says("Rasp is 2x faster than cuBLAS.", comparesWith="cuBLAS")
    draft.claim("2x", 2, vs="cuBLAS").section("1 Design").says("It is small.").section("2 Results")
    draft.says("It is 4x faster than cuDNN.", comparesWith="cuDNN").claim("4x", 4, vs="cuDNN")
    graph = workshop.add(tmp_path, draft).to_networkx(selection=Selection(projection=projection))
    places = {rival: (edge.get("section"), edge.get("page")) for _, rival, edge in graph.edges(data=True)}
    assert places == {"software/cublas": (None, None), "software/cudnn": ("2 Results", 2)}


def test_rows_copied_from_an_abstracts_json_have_every_column(tmp_path):
    draft = workshop.Draft("2601.00001", "Rasp", "2026-01")
    draft.fields |= {"authors": ["A. One", "B. Two"], "venue": "SC", "doi": "10.1234/rasp", "url": "https://a.example/"}
    draft.says("Rasp runs on an H100 and an A100.", confidence=0.61234, usesHardware="H100, A100")
    draft.says("We use 8 H100 with CUDA 12.4.", confidence=1, usesHardware="H100", usesFramework="CUDA")
    draft.part_of("H100", words="8", gpus=8).part_of("CUDA", words="12.4", version="12.4")
    draft.says("It is 2x faster than cuBLAS.", comparesWith="cuBLAS").claim("2x", 2, vs="cuBLAS", on="H100")
    draft.says("It reaches 700 TFLOP/s, as the T4 cannot.").measurement("700 TFLOP/s", 700, "TFLOP/s")
    library = workshop.add(tmp_path, draft)
    library.fix("link 2601.00001 hardware T4")

    found, expected = library.to_networkx(), to_networkx(library.snapshot())
    assert list(found.nodes(data=True)) == list(expected.nodes(data=True))
    assert list(found.edges(data=True)) == list(expected.edges(data=True))
    edges = {target: edge for _, target, edge in found.edges(data=True)}
    assert [edges["hardware/h100"][name] for name in ("weight", "gpus", "confidence")] == [2, 8, 1]
    assert edges["hardware/a100"]["confidence"] == 0.612
    assert edges["hardware/t4"]["corrected"]
    assert edges["software/cuda"]["version"] == "12.4"
    assert edges["software/cublas"]["setups"] == "2× · vs cuBLAS · on NVIDIA H100"
    assert {"venue": "SC", "claims": 1, "measurements": 1}.items() <= found.nodes["paper/2601.00001"].items()
