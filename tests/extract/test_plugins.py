import json
import os
import subprocess
import sys

import pytest

from kg.extract import Pipeline
from kg.vocabulary import load_vocabulary
from tests.support import ROOT

EXAMPLE = ROOT / "examples" / "kg-intrinsics"
TEXT = "We present a kernel for the H100. It loads tiles with cp.async.bulk and never stalls."
CARELESS = """
import kg

class Careless:
    version = "1"

    def extract(self, document, earlier):
        link = document.link("usesFramework", "Weft", "abstract", 0, 2)
        invented = link.model_copy(update={"span": link.span.model_copy(update={"text": "Weft"})})
        miscast = link.model_copy(update={"relation": "usesHardware"})
        return kg.Findings(links=(link, invented, miscast))
"""


def extract(site, *options):
    done = subprocess.run(
        [sys.executable, "-m", "kg", "extract", "-", *options],
        input=TEXT, capture_output=True, encoding="utf-8", cwd=ROOT, env=os.environ | {"PYTHONPATH": str(site)},
    )  # fmt: skip
    return done, json.loads(done.stdout or "null")


def offer(site, target):
    info = site / "careless-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: careless\nVersion: 1\n", encoding="utf-8")
    (info / "entry_points.txt").write_text(f"[kg.extractors]\ncareless = {target}\n", encoding="utf-8")
    (site / "careless.py").write_text(CARELESS, encoding="utf-8")


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    install = ["install", "--quiet", "--no-index", "--no-build-isolation", "--target", site, EXAMPLE]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    return site


def test_the_example_runs_once_installed(installed):
    _, record = extract(installed)
    (found,) = [item for item in record["features"] if item["extractor"] == "intrinsics"]
    assert (found["id"], found["text"], found["confidence"]) == ("tma", "cp.async.bulk", 0.9)


def test_it_can_be_left_out(installed):
    _, record = extract(installed, "--extractors", "rules")
    assert "intrinsics" not in {item["extractor"] for item in record["features"] + record["hardware"]}


def test_findings_that_fail_the_check_are_dropped_and_reported(tmp_path):
    offer(tmp_path, "careless:Careless")
    done, record = extract(tmp_path, "--extractors", "careless")
    assert ([item["text"] for item in record["frameworks"]], record["hardware"]) == (["We"], [])
    assert "the quote is not in the paper" in done.stderr
    assert "cannot play that role" in done.stderr


def test_a_broken_extractor_is_named_with_the_way_out(tmp_path):
    offer(tmp_path, "careless:Missing")
    done, _ = extract(tmp_path)
    assert done.returncode == 1
    assert "'careless'" in done.stderr
    assert "--extractors" in done.stderr
    assert "Traceback" not in done.stderr


def test_an_edit_to_a_plugin_changes_the_signature_though_its_version_stays(tmp_path, monkeypatch):
    offer(tmp_path, "careless:Careless")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "careless", raising=False)
    before = Pipeline(load_vocabulary(), ["careless"]).signature
    assert Pipeline(load_vocabulary(), ["careless"]).signature == before
    (tmp_path / "careless.py").write_text(CARELESS.replace("Weft", "Warp"), encoding="utf-8")
    assert Pipeline(load_vocabulary(), ["careless"]).signature != before
