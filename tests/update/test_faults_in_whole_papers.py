"""Kills while PDFs, LaTeX and HTML are read and saved, with all that format 2 derives from them."""

import shutil
import signal
import sys

import pytest

from kg import Library
from tests.libraries import build, exported, finish, indexed, start
from tests.update import whole_papers
from tests.update.test_faults import assert_stopped, signal_at

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's signals")

IN_TWOS = "\nkg.update.extraction.BATCH = 2"
ONE_BY_ONE = "\nimport kg.update.rereading; kg.update.rereading._BATCH = 1"


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    return whole_papers.write(tmp_path_factory.mktemp("whole") / "papers")


@pytest.fixture(scope="module")
def complete(files):
    library = build(files.parent / "complete", files)
    whole_papers.assert_whole(library)
    return library


def assert_same(library, other):
    assert exported(library) == exported(other)
    assert indexed(library) == indexed(other)
    assert library.search("card").matches == other.search("card").matches != []
    assert library.claims(all=True) == other.claims(all=True)
    assert library.refresh_due() == 0


@pytest.mark.parametrize(
    ("place", "call", "number", "saved"),
    [
        ("kg.sources.reading:to_paper", 4, signal.SIGINT, 3),
        ("kg.store.documents:mark", 3, signal.SIGKILL, 2),
        ("kg.store.citations.table:update", 4, signal.SIGKILL, 2),
        ("kg.store.claims:add", 2, signal.SIGINT, 0),
        ("kg.store.search:add", 3, signal.SIGKILL, 2),
        ("kg.update.graph:citation_triples", 2, signal.SIGKILL, 4),
    ],
)
def test_an_add_that_is_cut_short_is_finished_by_a_rerun(files, complete, tmp_path, place, call, number, saved):
    library, stop = Library(tmp_path / "library"), signal_at(place, call, number) + IN_TWOS
    assert_stopped(finish(start("add", files, "--extractors", "rules", "--library", library.path, before=stop)), number)
    assert len(library.papers()) == saved
    assert library.add(files, extractors="rules").extracted == 4 - saved
    assert_same(library, complete)
    assert library.check().problems == []


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGINT])
def test_an_upgrade_that_is_cut_short_while_it_reads_files_again_is_finished_by_a_rerun(tmp_path, number):
    stopped, clean = (Library(shutil.copytree(whole_papers.RELEASED, tmp_path / name) / "library") for name in "ab")
    stop = signal_at("kg.update.rereading:_replace", 2, number) + ONE_BY_ONE
    assert_stopped(finish(start("refresh", "--library", stopped.path, before=stop)), number)
    assert sorted(bool(paper.paper.blocks) for paper in stopped.papers()) == [False, True]
    assert (stopped.refresh().files_read, clean.refresh().files_read) == (1, 2)
    assert_same(stopped, clean)
    assert [each.fault for each in stopped.corrections()] == [None, None]
