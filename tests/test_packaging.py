"""The product as a user installs it: from a wheel or from git, away from the checkout."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile

import pytest

from tests.support import ROOT, need

# The dependencies come from the environment that runs the tests, so that no network is needed.
INSTALL = [sys.executable, "-m", "pip", "install", "--quiet", "--no-index", "--no-deps", "--no-build-isolation"]


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from the source distribution, which must therefore be whole too."""
    out = tmp_path_factory.mktemp("dist")
    subprocess.run([sys.executable, "-m", "build", "--no-isolation", "--outdir", out, ROOT], check=True)
    (built,) = out.glob("*.whl")
    return built


def run_main_job(site, work):
    work.mkdir()
    options = {"cwd": work, "env": os.environ | {"PYTHONPATH": str(site)}, "encoding": "utf-8"}
    where = subprocess.check_output([sys.executable, "-c", "import kg.resources as r; print(r.DATA)"], **options)
    assert where.strip() == str(site / "kg" / "data")
    kg = [sys.executable, site / "bin" / "kg"]
    subprocess.run([*kg, "build", site / "kg" / "data" / "sample.jsonl"], check=True, **options)
    written = {path.name for path in (work / "exports").iterdir()}
    assert written == {"graph.ttl", "graph.graphml", "graph.gexf", "graph.html"}
    count = "SELECT (COUNT(*) AS ?n) { ?p a kg:Paper }"
    assert subprocess.check_output([*kg, "query", count, "--format", "csv"], **options).split() == ["n", "40"]
    subprocess.run([*kg, "check"], check=True, **options)


def test_nothing_asks_an_index_for_this_project():
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["optional-dependencies"]
    assert {*extras["cluster"], *extras["mcp"]} <= set(extras["test"]) <= set(extras["dev"])
    assert [each for listed in extras.values() for each in listed if each.startswith("gpu-paper-kg")] == []
    for path in [ROOT / "README.md", *(ROOT / "docs").glob("*.md"), *(ROOT / "kg").rglob("*.py")]:
        assert not re.search(r"install\W+gpu-paper-kg(?!\S* @ )", path.read_text(encoding="utf-8")), path


def test_the_wheel_holds_one_package(wheel):
    with zipfile.ZipFile(wheel) as archive:
        assert {name.split("/")[0] for name in archive.namelist() if ".dist-info" not in name} == {"kg"}


def test_the_main_job_runs_from_the_wheel(wheel, tmp_path):
    subprocess.run([*INSTALL, "--target", tmp_path / "site", wheel], check=True)
    run_main_job(tmp_path / "site", tmp_path / "work")


def test_the_main_job_runs_after_installing_from_git(tmp_path):
    need(shutil.which("git") and (ROOT / ".git").exists(), "needs git and a clone")
    subprocess.run([*INSTALL, "--target", tmp_path / "site", f"git+{ROOT.as_uri()}"], check=True)
    run_main_job(tmp_path / "site", tmp_path / "work")
