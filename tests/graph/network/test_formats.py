import csv
import io
import math
import os
import subprocess
import sys
from collections import Counter
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from defusedxml import ElementTree
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from scipy.spatial.distance import pdist

from kg.graph.network import FORMATS, PROJECTIONS, Network, Selection, lines
from kg.graph.network.layout import place
from tests.graph.network.snapshots import (
    FORMULA,
    MARKUP,
    Draft,
    awkward,
    crowd,
    entity,
    render,
    rivalry,
    snapshot,
    to_networkx,
)
from tests.support import ROOT

READERS = {"gexf": nx.read_gexf, "graphml": nx.read_graphml}


def read(library, format, **selection):
    content = render(library, format, Selection(**selection))
    if format in READERS:
        return READERS[format](io.BytesIO(content))
    return list(csv.DictReader(io.StringIO(content.decode("utf-8"), newline="")))


def relations(graph):
    ends = tuple if graph.is_directed() else frozenset
    return Counter((ends(pair), data["relation"], data["weight"]) for *pair, data in graph.edges(data=True))


@pytest.mark.parametrize("projection", PROJECTIONS)
@pytest.mark.parametrize("format", READERS)
def test_no_node_or_edge_is_lost(format, projection):
    library = snapshot(*rivalry(), *awkward())
    expected = to_networkx(library, Selection(projection=projection))
    found = read(library, format, projection=projection)
    assert dict(found.nodes(data="label")) == dict(expected.nodes(data="label"))
    assert relations(found) == relations(expected)


@pytest.mark.parametrize(("format", "kind"), [("gexf", "kind"), ("graphml", "label")])
def test_gephi_has_no_reason_to_drop_or_merge_an_edge(format, kind):
    root = ElementTree.fromstring(render(snapshot(*rivalry()), format))
    edges = [edge.attrib for edge in root.findall(".//{*}edge")]
    assert len({(edge["source"], edge["target"]) for edge in edges}) < len(edges)
    assert len({(edge["source"], edge["target"], edge[kind]) for edge in edges}) == len(edges)
    assert len({edge["id"] for edge in edges}) == len(edges)


def test_gexf_opens_ready_to_read():
    nodes = read(snapshot(*rivalry()), "gexf").nodes
    card, paper = nodes[entity("H100").id], nodes["paper/weft"]
    assert [card["viz"]["color"][channel] for channel in "rgb"] == [0, 158, 115]
    assert card["viz"]["size"] > paper["viz"]["size"]
    assert card["pagerank"] > paper["pagerank"]
    assert sum(node["pagerank"] for node in nodes.values()) == pytest.approx(1, abs=1e-3)
    assert (paper["year"], paper["authors"]) == (2024, "A. Author; B. Author")
    assert "year" not in nodes["paper/survey"]
    assert nodes["paper/survey"]["community"] == nodes[entity("MI300X").id]["community"] != paper["community"]


@pytest.mark.parametrize("projection", PROJECTIONS)
def test_ranks_are_those_of_networkx_and_communities_as_good(projection):
    library = snapshot(*rivalry(), *crowd(150))
    graph = to_networkx(library, Selection(projection=projection))
    nodes = read(library, "graphml", projection=projection).nodes
    assert dict(nodes(data="pagerank")) == pytest.approx(nx.pagerank(graph, tol=1e-9, max_iter=500), rel=1e-4)

    simple = nx.Graph(list(graph.edges())) if graph.is_directed() else graph
    ours = nx.utils.groups(dict(nodes(data="community")))
    sizes = [len(ours[number]) for number in range(len(ours))]
    assert sizes == sorted(sizes, reverse=True)
    theirs = nx.community.louvain_communities(simple, seed=0)
    assert nx.community.modularity(simple, ours.values()) > nx.community.modularity(simple, theirs) - 0.015


def test_nodes_keep_clear_of_each_other_and_near_their_neighbours():
    graph = read(snapshot(*crowd(150)), "graphml")

    def distance(pair):
        return math.dist(*((graph.nodes[node]["x"], graph.nodes[node]["y"]) for node in pair))

    pairs = list(combinations(graph, 2))
    assert all(distance(pair) > sum(graph.nodes[node]["size"] for node in pair) - 0.3 for pair in pairs)
    assert sum(map(distance, graph.edges())) / len(graph.edges) < 0.75 * sum(map(distance, pairs)) / len(pairs)


def test_papers_with_the_same_links_are_spread_over_the_room_that_they_need():
    hub = sparse.csr_array((np.ones(2000), (np.zeros(2000, int), np.arange(1, 2001))), shape=(2001, 2001))
    points = place(hub + hub.T, np.zeros(2001, int), np.full(2001, 4.0))
    assert pdist(points).min() >= 8
    assert np.abs(points).max() < 2000


@settings(max_examples=8)
@given(st.text(st.characters(max_codepoint=0x40) | st.sampled_from("\ufffe\uffff\x85🚀"), min_size=1, max_size=40))
def test_any_title_gives_well_formed_xml(title):
    for format in READERS:
        assert list(read(snapshot(Draft("only", title=title)), format)) == ["paper/only"]


def test_tables_join_and_no_cell_is_a_formula():
    library = snapshot(*awkward())
    nodes = {row["Id"]: row for row in read(library, "nodes.csv")}
    edges = read(library, "edges.csv")
    assert [(nodes[row["Source"]]["Label"], row["Kind"], nodes[row["Target"]]["Label"]) for row in edges] == [
        (MARKUP, "usesHardware", "NVIDIA A100"),
        (MARKUP, "comparesWith", "<b>Old</b>"),
    ]
    assert edges[0]["sentence"].startswith(f"'{FORMULA}")
    assert nodes["paper/markup"]["venue"] == "'@venue next line"
    assert min(float(row["x"]) for row in nodes.values()) < 0


@pytest.mark.parametrize("format", FORMATS)
def test_an_empty_library_gives_an_empty_network(format):
    assert len(read(snapshot(), format)) == 0


def test_one_library_gives_the_same_bytes_in_every_process():
    program = """
import hashlib
from kg.graph.network import FORMATS, PROJECTIONS, Selection
from tests.graph.network.snapshots import crowd, page_of, render, rivalry, snapshot
library = snapshot(*rivalry(), *crowd(40))
files = [render(library, format) for format in FORMATS]
files += [render(library, "gexf", Selection(projection=name)) for name in PROJECTIONS[1:]]
for content in [*files, page_of(library).encode()]:
    print(hashlib.sha256(content).hexdigest())
"""
    first, second = (
        subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    )
    assert first.split() == second.split()
    assert len(set(first.split())) == 7


def as_gephi_reads(library, format, **selection):
    text = render(library, format, Selection(**selection)).decode("utf-8")
    return list(csv.DictReader(io.StringIO(text, newline=""), escapechar="\\", strict=True))


@pytest.mark.parametrize("title", [r"2$\times$ \"faster\", on \n", "ends in \\", r"a\,b", r"\\server"])
def test_backslashes_arrive_in_gephi_as_written(title):
    rows = as_gephi_reads(snapshot(Draft("first", title=title), Draft("second", title="Next")), "nodes.csv")
    assert [row["Label"] for row in rows] == [title, "Next"]


def test_the_rows_from_which_gephi_guesses_types_show_each_type():
    network = Network("papers")
    unusual = {37: {"date": "2024-01"}, 38: {"venue": "SC", "gb": 0.5}, 4999: {"watts": 700}}
    for number in range(5000):
        usual = {"label": "A", "arxiv_id": f"2401.{number:04d}0", "date": "2024", "venue": "3D", "gb": 8}
        network.nodes.append({"id": f"paper/{number}"} | usual | unusual.get(number, {}))
    rows = list(csv.DictReader(lines(network, "nodes.csv")))
    assert sorted(row["arxiv_id"] for row in rows) == [f"arXiv:2401.{number:04d}0" for number in range(5000)]
    for column, example in {"date": "2024-01", "venue": "SC", "gb": "0.5", "watts": "700"}.items():
        assert example in [row[column] for row in rows[:25]]
