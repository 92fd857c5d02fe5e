import os
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from kg import Library, Paper
from kg.errors import RemoteError
from kg.update.workers.cluster import connect
from tests.graph.remote.stores import nobody_listening
from tests.libraries import LOOM, WEFT, exported, install_extractor, linked, numbered, run, write_jsonl
from tests.support import ROOT
from tests.update import whole_papers

WITHOUT_KG = "sys.modules['kg'] = None"
ANOTHER_PYTHON = """
import distributed.versions as versions
real = versions.get_package_info
versions.get_package_info = lambda packages: real(packages) | {"python": "3.99.0.final.0"}
"""
DEADLY = """
import os, signal, kg

class Plugin:
    version = os.environ.get("PLUGIN_VERSION", "1")

    def extract(self, document, earlier):
        if os.environ.get("DIE_AT", "never") == document.paper.title:
            os.kill(os.getpid(), signal.SIGKILL)
        return kg.Findings()
"""


class Cluster:
    """Real Dask processes. The scheduler cannot import kg, and workers see only an empty folder."""

    def __init__(self, stack, folder):
        self._stack, self._folder = stack, folder
        self.scheduler, self.address = self._start([], WITHOUT_KG, {})

    def worker(self, before="", **environment):
        return self._start([self.address], before, environment)[0]

    def _start(self, arguments, before, environment):
        code = f"import sys\n{before}\nfrom tests.update.workers.dask_node import main\nmain()"
        path = os.pathsep.join([str(ROOT), str(self._folder / "plugins")])
        process = subprocess.Popen(
            [sys.executable, "-c", code, *arguments],
            cwd=self._folder,
            env={**os.environ, **environment, "PYTHONPATH": path},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self._stack.enter_context(process)
        self._stack.callback(process.kill)
        address = process.stdout.readline().strip()
        assert address.startswith("tcp://127.0.0.1:")
        return process, address


@pytest.fixture
def cluster(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("cluster")
    monkeypatch.syspath_prepend(install_extractor(folder / "plugins", DEADLY))
    with ExitStack() as stack:
        yield Cluster(stack, folder)


def test_the_graph_equals_the_local_one_though_a_worker_is_killed_midway(cluster, tmp_path):
    papers = [WEFT, LOOM, *numbered(120)]
    # Alone at first, the doomed worker holds the only copy of the pipeline, and results that were not yet fetched.
    doomed = cluster.worker(DIE_AT="Study 60 of solvers")

    remote = Library(tmp_path / "remote")
    with connect(cluster.address) as executor, ThreadPoolExecutor() as threads:
        adding = threads.submit(Library(remote.path, executor=executor).add, papers, extractors="rules,plugin")
        assert doomed.wait(120) == -signal.SIGKILL
        cluster.worker()
        assert adding.result().new == 122
    local = Library(tmp_path / "local")
    local.add(papers, extractors="rules,plugin")
    assert exported(remote) == exported(local)


def test_each_command_extracts_there_with_the_librarys_own_vocabulary(cluster, tmp_path, capsys, monkeypatch):
    cluster.worker()
    papers = write_jsonl(tmp_path / "in.jsonl", [WEFT, Paper(id="z", abstract="Our solver is built on Zorblib.")])
    library = Library(tmp_path / "library")
    expected = run(capsys, "extract", papers).out
    monkeypatch.setattr("kg.extract.Pipeline.run_all", lambda *arguments: pytest.fail("extracted in this process"))
    assert run(capsys, "extract", papers, "--scheduler", cluster.address).out == expected

    there = ["--library", library.path, "--scheduler", cluster.address]
    assert run(capsys, "add", papers, *there).status == 0
    (library.path / "vocabulary").mkdir(exist_ok=True)
    (library.path / "vocabulary" / "software.csv").write_text(
        "id,name,aliases\nzorb,Zorb Library,Zorblib\n", encoding="utf-8"
    )
    ran = run(capsys, "refresh", *there)
    assert (ran.status, ran.err) == (0, "")
    assert linked(library, "z", "usesFramework") == ["Zorb Library"]
    more = write_jsonl(tmp_path / "more.jsonl", [LOOM])
    assert run(capsys, "build", more, "--out", tmp_path / "out", *there).status == 0
    assert len(library.papers()) == 3


def test_whole_papers_and_an_upgraded_library_come_out_as_they_do_here(cluster, tmp_path, monkeypatch):
    def filled(name, executor=None):
        project = shutil.copytree(whole_papers.RELEASED, tmp_path / name)
        library = Library(project / "library", executor=executor)
        assert library.refresh(extractors="default").files_read == 2
        assert library.add(files).new == 2
        return library

    cluster.worker()
    files = whole_papers.write(tmp_path / "papers")
    local = filled("local")
    monkeypatch.setattr("kg.extract.Pipeline.run_all", lambda *arguments: pytest.fail("extracted in this process"))
    with connect(cluster.address) as executor:
        remote = filled("remote", executor)
    whole_papers.assert_whole(remote)
    assert remote.snapshot() == local.snapshot()


@pytest.mark.parametrize(
    ("worker", "words"),
    [
        ({"before": WITHOUT_KG}, "cannot import kg"),
        ({"before": "import kg; kg.__version__ = '0.0.0'"}, "has kg 0.0.0"),
        ({"before": ANOTHER_PYTHON}, "runs Python 3.99, and this machine Python 3."),
        ({"PLUGIN_VERSION": "2"}, "runs plugin=2+"),
        ({"before": "sys.path = [p for p in sys.path if not p.endswith('plugins')]"}, "no extractor named 'plugin'"),
    ],
)
def test_a_worker_that_differs_is_named_and_not_used(cluster, tmp_path, capsys, worker, words):
    cluster.worker(**worker)
    papers, library = write_jsonl(tmp_path / "in.jsonl", [WEFT]), Library(tmp_path / "library")
    ran = run(capsys, "add", papers, "--library", library.path, "--scheduler", cluster.address)
    assert ran.status == 1 and "The worker tcp://127.0.0.1:" in ran.err and words in ran.err
    assert not library.path.exists() or library.papers() == []


def test_a_cluster_that_loses_its_last_worker_is_not_waited_on_for_ever(cluster, tmp_path):
    cluster.worker(DIE_AT=WEFT.title)
    with connect(cluster.address, patience=0.5) as executor, pytest.raises(RemoteError, match="has no workers"):
        Library(tmp_path / "library", executor=executor).add(WEFT, extractors="plugin")


def test_losing_the_scheduler_keeps_what_was_saved(cluster, tmp_path, monkeypatch):
    def papers():
        yield WEFT
        cluster.scheduler.kill()
        cluster.scheduler.wait()
        yield LOOM

    monkeypatch.setattr("kg.update.extraction.BATCH", 1)
    cluster.worker()
    with connect(cluster.address, timeout=3) as executor, pytest.raises(RemoteError, match="Lost the connection"):
        Library(tmp_path / "library", executor=executor).add(papers(), extractors="rules")
    assert len(Library(tmp_path / "library").papers("Weft")) == 1


def test_an_unreachable_scheduler_is_explained():
    with (
        nobody_listening() as address,
        pytest.raises(RemoteError, match=f"Cannot reach a Dask scheduler at {address}"),
        connect(address, timeout=0.3),
    ):
        pass


@pytest.mark.parametrize(
    ("options", "status", "words"),
    [
        (["--scheduler", ""], 2, "tcp://HOST:8786"),
        (["--scheduler", "localhost"], 2, "tcp://HOST:8786"),
        (["--scheduler", "http://127.0.0.1:8787"], 2, "dashboard"),
        (["--scheduler", "127.0.0.1:8786", "--jobs", "2"], 2, "--jobs"),
        (["--scheduler", "127.0.0.1:8786"], 1, "pip install '.[cluster]'"),
    ],
)
def test_what_cannot_work_is_refused_before_a_library_is_made(tmp_path, capsys, monkeypatch, options, status, words):
    monkeypatch.setitem(sys.modules, "distributed", None)
    ran = run(capsys, "add", write_jsonl(tmp_path / "in.jsonl", [WEFT]), "--library", tmp_path / "library", *options)
    assert ran.status == status and words in ran.err
    assert not (tmp_path / "library").exists()
