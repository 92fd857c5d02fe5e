"""However a library came to hold its records, it has the graph that a clean build of them gives."""

import re

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from kg import Paper
from kg.store.identity.record import Record
from kg.update import indexing
from tests.libraries import LOOM, PASTED, WEFT, build, exported, indexed

RIVAL = "We present Weft, a scheduler for an AMD MI300X GPU that uses speculative decoding."
SHOUTED = "Our solver on an H100 GPU is 3x faster than WEFT, and it relies on kernel fusion."

# Each row is one record, in the versions that edits give it. They join, bridge, clash and share names.
# None empties a field, which would take no effect.
VERSIONS = [
    [
        WEFT.model_copy(update={"doi": "10.1234/weft"} | edit)
        for edit in ({}, {"abstract": RIVAL}, {"doi": LOOM.doi, "date": "2026"})
    ],
    [LOOM, LOOM.model_copy(update={"abstract": WEFT.abstract})],
    [PASTED],
    [Paper(abstract=WEFT.abstract)],
    [
        Paper(arxiv_id="2401.00002", title="Rival", abstract=text, doi=doi)
        for text, doi in ((RIVAL, "10.1234/rival"), (WEFT.abstract, LOOM.doi))
    ],
    [
        Paper(id="1", source="a.csv", title="Sparse Stencil Solver Notes", abstract=text)
        for text in (SHOUTED, PASTED.abstract, RIVAL)
    ],
    [Paper(id="1", source="b.csv", title="Other", abstract=SHOUTED.replace("3x", "4x"))],
]
ROWS = st.integers(0, len(VERSIONS) - 1)
ADDS = st.lists(st.tuples(ROWS, st.integers(0, 2)), min_size=1, max_size=4)

ORPHANS = """SELECT ?node {
    ?node a kg:Entity MINUS { ?paper a kg:Paper ; ?link ?node } MINUS { ?claim a kg:Claim ; ?side ?node }
    MINUS { ?other kg:architecture|skos:broader ?node }
}"""


@pytest.fixture(autouse=True, scope="module")
def always_update_the_index_in_place():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(indexing, "_REBUILD_SHARE", 100)
        yield


@settings(max_examples=12, phases=[Phase.generate])  # Shrinking a failure would take minutes.
@given(steps=st.lists(ADDS | ROWS, min_size=2, max_size=6), shuffler=st.randoms())
def test_adds_edits_and_removals_give_the_graph_of_a_clean_build(tmp_path_factory, steps, shuffler):
    folder = tmp_path_factory.mktemp("order")
    held = {0: WEFT, 1: LOOM}
    library = build(folder / "grown", *held.values())
    for step in steps:
        if isinstance(step, list):
            versions = {row: VERSIONS[row][version % len(VERSIONS[row])] for row, version in step}
            library.add(list(versions.values()), extractors="rules")
            held.update(versions)
        elif step in held:
            owners = {row: _owner(library, paper) for row, paper in held.items()}
            library.remove(owners[step])
            held = {row: paper for row, paper in held.items() if owners[row] != owners[step]}

    clean = build(folder / "clean", shuffler.sample(list(held.values()), len(held)))
    assert exported(library) == exported(clean)
    assert indexed(library) == set(exported(clean).splitlines())
    assert library.query(ORPHANS) == []


def _owner(library, paper):
    with library._workspace.folder.read() as database:
        return database.column("SELECT paper FROM records WHERE place = ?", Record.admit(paper).place)[0]


def test_every_export_has_the_same_bytes_in_any_order(tmp_path):
    papers = [versions[0] for versions in VERSIONS]
    forward, backward = build(tmp_path / "forward", papers), build(tmp_path / "backward", papers[::-1][:3])
    backward.add(papers[::-1], extractors="rules")
    for name in ("g.ttl", "g.jsonld", "g.rdf", "g.graphml", "g.gexf", "nodes.csv", "edges.csv"):
        assert exported(forward, name) == exported(backward, name), name
    # Only what is new tells the order.
    first, second = (re.sub(rb'<script id="news".*', b"", exported(each, "g.html")) for each in (forward, backward))
    assert first == second
