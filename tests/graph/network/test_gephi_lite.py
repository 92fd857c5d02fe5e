"""Our files, read by the parsers that Gephi Lite uses."""

import json
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import pytest

from kg.graph.network import PROJECTIONS, Selection
from tests.graph.network.snapshots import awkward, render, rivalry, snapshot, to_networkx
from tests.support import ROOT, need


@pytest.mark.parametrize("projection", PROJECTIONS)
@pytest.mark.parametrize("format", ["gexf", "graphml"])
def test_gephi_lite_reads_every_node_and_edge(tmp_path, format, projection):
    installed = shutil.which("node") and (ROOT / "tests" / "node_modules" / "graphology-gexf").is_dir()
    need(installed, "needs Node.js and: npm install --prefix tests --no-package-lock")
    library = snapshot(*rivalry(), *awkward())
    file = tmp_path / f"graph.{format}"
    file.write_bytes(render(library, format, Selection(projection=projection)))

    found = json.loads(subprocess.check_output(["node", Path(__file__).with_name("read_like_gephi_lite.cjs"), file]))

    expected = to_networkx(library, Selection(projection=projection))
    assert {node["key"]: node["attributes"]["label"] for node in found["nodes"]} == dict(expected.nodes(data="label"))
    assert Counter(
        (edge["source"], edge["target"], edge["attributes"]["relation"], edge["attributes"]["weight"])
        for edge in found["edges"]
    ) == Counter((*pair, data["relation"], data["weight"]) for *pair, data in expected.edges(data=True))
    for node in found["nodes"]:
        assert {type(node["attributes"][name]) for name in ("x", "y", "size", "pagerank", "community")} <= {int, float}
        assert node["attributes"]["color"].startswith(("rgb", "#"))
