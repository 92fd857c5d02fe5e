import pytest

from kg.errors import NotFoundError, UsageError
from kg.graph.network import Selection
from tests.graph.network.snapshots import Draft, entity, rivalry, snapshot, to_networkx


def network(*drafts, **selection):
    return to_networkx(snapshot(*(drafts or rivalry())), Selection(**selection))


def labels(graph, kind=None):
    return sorted(data["label"] for _, data in graph.nodes(data=True) if kind in (None, data["kind"]))


def arrows(graph):
    return sorted((graph.nodes[source]["label"], graph.nodes[target]["label"]) for source, target in graph.edges())


def test_each_role_is_an_edge_of_its_own_with_its_quote():
    edges = network()["paper/weft"][entity("cuBLAS").id]
    assert {relation: edge["quote"] for relation, edge in edges.items()} == {
        "usesFramework": "cuBLAS",
        "comparesWith": "the library",
    }
    assert edges["usesFramework"]["sentence"] == "We present Weft, built on CUDA and cuBLAS."
    assert edges["comparesWith"]["figures"] == "up to 2.5× (speed, win)"


def test_an_edge_shows_a_loss_and_a_correction():
    edges = network()["paper/loom"]
    assert edges[entity("cuBLAS").id]["comparesWith"]["figures"] == "9× (speed, loss)"
    assert edges[entity("RTX 5090").id]["usesHardware"]["corrected"] is True


def test_a_system_and_the_name_that_others_use_are_one_node():
    graph = network()
    assert labels(graph, "system") == ["Loom", "Weft"]
    assert {(paper, relation) for paper, _, relation in graph.in_edges("name/weft", keys=True)} == {
        ("paper/weft", "introduces"),
        ("paper/loom", "comparesWith"),
    }


def test_two_systems_of_one_name_stay_two():
    drafts = [Draft(key, "We present Sphinx.").link("introduces", "Sphinx") for key in "ab"]
    assert labels(network(*drafts), "system") == ["Sphinx", "Sphinx"]


def test_a_card_has_its_specs_and_the_year_of_its_first_paper():
    card = network().nodes[entity("H100").id]
    assert (card["year"], card["released"], card["architecture"], card["papers"]) == (2024, 2022, "Hopper", 2)


def test_a_mention_is_no_cooccurrence():
    graph = network(projection="cooccurrence")
    assert graph[entity("CUDA").id][entity("cuBLAS").id]["weight"] == 2
    assert graph[entity("CUDA").id][entity("H100").id]["weight"] == 1
    assert not graph.has_edge(entity("RTX 5090").id, entity("H100").id)


def test_only_a_win_makes_an_arrow():
    assert arrows(network(projection="beats")) == [("Loom", "Weft"), ("Weft", "cuBLAS")]


def test_the_paper_claims_the_win_when_it_is_unclear_which_system_did():
    draft = Draft("two", "We present Ash and Elm. Elm is 2x faster than Oak. We are 3x faster than Yew.", title="Trees")
    draft.link("introduces", "Ash").link("introduces", "Elm").link("comparesWith", "Oak").link("comparesWith", "Yew")
    draft.claim("2x", 2, ["Oak"]).claim("3x", 3, ["Yew"])
    assert arrows(network(draft, projection="beats")) == [("Elm", "Oak"), ("Trees", "Yew")]


def test_a_rival_that_only_a_claim_names_gets_its_arrow():
    draft = Draft("chip", "It is 3x faster than an A100.").claim("3x", 3, against_hardware=(entity("A100"),))
    assert arrows(network(draft, projection="beats")) == [("chip", "NVIDIA A100")]


@pytest.mark.parametrize(
    ("value", "given", "written", "expected"),
    [
        (2, {"speedup": 2}, "2×", "win"),
        (1.8, {"low": 1.2, "bound": "up_to"}, "up to 1.2–1.8×", "win"),
        (35, {"unit": "%", "metric": "memory", "share": True}, "35% of baseline", "win"),
        (2, {"direction": "worse", "speedup": 0.5}, "2×", "loss"),
        (90, {"unit": "%", "share": True, "speedup": 0.9}, "90% of baseline", "loss"),
        (0.8, {"speedup": 0.8, "bound": "average"}, "on average 0.8×", "loss"),
        (1.3, {"low": 0.9, "speedup": 1.3}, "0.9–1.3×", "mixed"),
        (110, {"low": 85, "unit": "%", "share": True}, "85–110% of baseline", "mixed"),
        (1, {}, "1×", "neutral"),
        (242000, {"direction": "neutral", "bound": "at_least"}, "at least 242,000×", "neutral"),
    ],
)
def test_figures_and_outcomes(value, given, written, expected):
    [claim] = Draft("any", "some").claim("some", value, **given).claims
    assert (claim.figure, claim.outcome) == (written, expected)


@pytest.mark.parametrize(
    ("selection", "papers"),
    [
        ({"around": "rtx5090"}, ["loom"]),
        ({"around": "Blackwell"}, ["loom"]),
        ({"around": "quantisation"}, ["loom", "survey"]),
        ({"around": "weft"}, ["loom", "weft"]),
        ({"around": "survey"}, ["survey"]),
        ({"around": ["MI300X", "kernel fusion"]}, ["survey", "weft"]),
        ({"since": "2024-03-06"}, ["loom"]),
        ({"since": "2025-06"}, ["loom"]),
        ({"until": "2024-03"}, ["weft"]),
        ({"kinds": "system"}, ["loom", "weft"]),
        ({"kinds": ["system", "paper"]}, ["loom", "survey", "weft"]),
    ],
)
def test_filters_choose_papers(selection, papers):
    assert [node.removeprefix("paper/") for node in network(**selection) if node.startswith("paper/")] == papers


@pytest.mark.parametrize(
    ("selection", "things"),
    [
        ({"kinds": "baseline"}, ["Triton", "Weft", "cuBLAS"]),
        ({"min_degree": 2}, ["CUDA", "NVIDIA H100", "Weft", "cuBLAS"]),
        ({"kinds": "software", "hide": "cuda"}, ["Triton", "cuBLAS"]),
    ],
)
def test_filters_choose_things(selection, things):
    assert labels(network(projection="cooccurrence", **selection)) == things


@pytest.mark.parametrize(
    ("selection", "error", "message"),
    [
        ({"around": "cublass"}, NotFoundError, "Did you mean cuBLAS"),
        ({"since": "2030"}, NotFoundError, "1 of 3 have no date"),
        ({"min_degree": 9}, NotFoundError, r"passes the filters .* Use fewer\.$"),
        ({"kinds": "gpus"}, UsageError, "Choose from: hardware"),
        ({"projection": "ring"}, UsageError, "Choose from: papers"),
        ({"since": "2025-13"}, UsageError, "not a date"),
        ({"until": "2025-01-01T00"}, UsageError, "not a date"),
        ({"since": "2025", "until": "2024-12"}, UsageError, "Swap"),
        ({"min_degree": -1}, UsageError, "cannot be -1"),
    ],
)
def test_a_senseless_selection_is_refused_with_the_fix(selection, error, message):
    with pytest.raises(error, match=message):
        network(**selection)


def test_an_unknown_name_is_drawn_as_what_most_papers_treat_it_as():
    relations = ["comparesWith", "evaluatedOn", "evaluatedOn"]
    drafts = [Draft(f"p{at}", "With Yak-7B.").link(relation, "Yak-7B") for at, relation in enumerate(relations)]
    node = to_networkx(snapshot(*drafts)).nodes["name/yak-7b"]
    assert (node["kind"], node["roles"]) == ("workload", "baseline; workload")
