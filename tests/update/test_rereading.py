"""`kg refresh` reads the files of whole papers again, starting from a library that release 0.1.0 made of PDFs."""

import shutil

import pytest

from kg import Library
from kg.errors import UsageError
from kg.update import adding
from tests.libraries import exported, linked, run
from tests.support import ROOT

RELEASED = ROOT / "tests/store/release-0.1.0-pdfs"


@pytest.fixture
def project(tmp_path, monkeypatch):
    """The library with its papers beside it, while the user is in some other folder."""
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(tmp_path / "elsewhere")
    return shutil.copytree(RELEASED, tmp_path / "project")


@pytest.fixture
def library(project):
    return Library(project / "library")


def has_blocks(library):
    return {paper.label[:4]: bool(paper.paper.blocks) for paper in library.papers()}


def test_it_gains_blocks_and_citations_and_keeps_ids_and_corrections(library, tmp_path):
    ids = {paper.label[:4]: paper.id for paper in library.papers()}
    summary = library.refresh()
    assert (summary.files_read, summary.extracted, summary.files_missing, summary.files_different) == (2, 2, [], [])
    assert {paper.label[:4]: paper.id for paper in library.papers()} == ids
    assert [(each.paper, each.cited) for each in library.snapshot().citations] == [(ids["Loom"], ids["Weft"])]
    assert [each.fault for each in library.corrections()] == [None, None]
    assert "Triton" not in linked(library, ids["Weft"], "usesFramework")
    assert library.paper(ids["Weft"]).findings.claims[0].scope == "kernel"
    assert (library.check().problems, library.refresh_due(), library.refresh().files_read) == ([], 0, 0)
    assert tmp_path.name.encode() not in exported(library) + (library.path / "library.sqlite").read_bytes()
    assert library.add(library.path.parent / "papers", extractors="rules").known == 2


def test_without_its_files_it_loses_nothing_and_says_so(library, project, tmp_path, capsys):
    moved = shutil.move(project / "papers", tmp_path / "moved")
    before = [paper.paper for paper in library.papers()]
    ran = run(capsys, "refresh", "--library", library.path)
    assert (ran.status, "Not found: paper.pdf, paper.pdf." in ran.out) == (0, True)
    assert [paper.paper for paper in library.papers()] == before
    assert library.refresh_due() == 0
    assert "Read 2 files again." in run(capsys, "refresh", moved, "--library", library.path).out
    assert has_blocks(library) == {"Loom": True, "Weft": True}


@pytest.mark.parametrize("other", ["papers/loom/paper.pdf", "write.py"])
def test_another_file_of_the_same_name_is_not_taken(library, project, other):
    shutil.copy(project / other, project / "papers/weft/paper.pdf")
    assert library.refresh().files_different == ["paper.pdf"]
    assert has_blocks(library) == {"Loom": True, "Weft": False}


def test_files_are_found_under_the_current_folder(library, project, tmp_path):
    shutil.move(project / "papers", tmp_path / "elsewhere/renamed")
    assert library.refresh().files_read == 2


def test_files_that_were_added_again_meanwhile_stay_one_paper_each(library, project):
    ids = [paper.id for paper in library.papers()]
    library.add(project / "papers", extractors="rules")
    library.refresh()
    assert ([paper.id for paper in library.papers()], library.check().problems) == (ids, [])


def test_a_file_that_was_added_under_a_new_name_is_no_longer_missed(library, project):
    renamed = shutil.move(project / "papers/weft/paper.pdf", project / "weft-v2.pdf")
    assert library.refresh().files_different == ["paper.pdf"]  # Only Loom's has that name now.
    assert library.add(renamed, extractors="rules").new == 0
    summary = library.refresh()
    assert (summary.files_missing, summary.files_different) == ([], [])
    assert has_blocks(library) == {"Loom": True, "Weft": True}


def test_a_removed_paper_does_not_come_back(library):
    library.remove(library.papers("fused")[0].id)
    assert library.refresh().files_read == 1
    assert has_blocks(library) == {"Loom": True}


def test_a_path_that_does_not_exist_is_refused(library):
    with pytest.raises(UsageError, match="nowhere: no such file or folder"):
        library.refresh("nowhere")


def test_a_change_of_the_readers_is_noticed_wherever_the_files_were_added_from(project, tmp_path, monkeypatch):
    library = Library(tmp_path / "far" / "library")
    with monkeypatch.context() as earlier:
        earlier.chdir(project)
        earlier.setattr(adding, "readers_version", lambda: "earlier")
        library.add((project / "papers").rglob("*.pdf"), extractors="rules")
    assert library.refresh_due() == 2
    summary = library.refresh()
    assert (summary.files_read, summary.extracted, library.refresh_due()) == (2, 0, 0)
