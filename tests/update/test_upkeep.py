"""A library's own vocabulary, `kg refresh` and `kg check`."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from kg import Library, Paper
from kg.graph.rdf import index
from kg.update import checking
from tests.libraries import (
    LOOM,
    PASTED,
    WEFT,
    build,
    column,
    exported,
    finish,
    generations,
    indexed,
    install_extractor,
    run,
    start,
)

PAPERS = [WEFT, LOOM, PASTED, Paper(id="cue", abstract="We braid the two loops and run them with Spindle-RT.")]


@pytest.fixture
def library(tmp_path):
    return build(tmp_path / "library", PAPERS)


def extend(folder, name, text):
    (folder / "vocabulary").mkdir(parents=True, exist_ok=True)
    (folder / "vocabulary" / name).write_text(text, encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "text", "extracted"),
    [
        ("hardware.csv", "id,name,model,vendor,architecture\nrtx-7090,NVIDIA RTX 7090,RTX 7090,NVIDIA,rubin\n", 1),
        ("hardware.csv", "id,memory_gb\nh100,94\n", 0),
        ("software.csv", "id,name,aliases\nspindle,Spindle,Spindle RT\n", 1),
        ("techniques.csv", "id,name,broader,cues\nbraiding,Braided code,tiling,braid* ... loop*\n", 1),
    ],
)
def test_a_refresh_extracts_only_what_is_affected_and_equals_a_clean_build(library, tmp_path, name, text, extracted):
    before = exported(library)
    assert library.refresh_due() == 0
    for folder in (library.path, tmp_path / "clean"):
        extend(folder, name, text)
    assert library.refresh_due() == 4
    assert library.refresh().extracted == extracted
    assert (library.refresh_due(), library.refresh().extracted) == (0, 0)
    assert indexed(library) == indexed(build(tmp_path / "clean", PAPERS)) != set(before.splitlines())

    shutil.rmtree(library.path / "vocabulary")
    library.refresh()
    assert exported(library) == before


def test_a_refresh_keeps_each_papers_extractors_unless_told(library):
    library.add(WEFT, extractors="hardware")
    library.refresh(everything=True)
    assert len(library.paper("2401.00001").findings.links) == 1
    summary = library.refresh(extractors="rules")
    assert (summary.extracted, summary.changed) == (1, 1)


def test_other_commands_say_when_a_refresh_is_due(library, capsys):
    where = ("--library", library.path)
    assert run(capsys, "list", *where).err == ""
    extend(library.path, "software.csv", "id,name\nspindle,Spindle-RT\n")
    assert "kg refresh" in run(capsys, "query", "ASK {}", *where).err
    refreshed = run(capsys, "refresh", *where)
    assert (refreshed.out, refreshed.err) == ("Extracted 1 of 4 papers again: 1 changed.\n", "")


def test_papers_are_due_whichever_extractors_they_went_through(tmp_path):
    library = build(tmp_path, WEFT)
    library.add(LOOM, extractors="hardware")
    assert library.refresh_due() == 0
    with closing(sqlite3.connect(tmp_path / "library.sqlite")) as database, database:
        # These sort before and after any real signature.
        database.execute("UPDATE papers SET signature = iif(extractors = 'rules', '', '~')")
    assert library.refresh_due() == 2


def test_a_new_version_of_an_extractor_makes_a_refresh_due(library, tmp_path):
    source = "import kg\nclass Plugin:\n    version = '{}'\n    def extract(self, *_): return kg.Findings()\n"
    where, env = (
        ("--library", library.path),
        {"PYTHONPATH": str(install_extractor(tmp_path / "site", source.format(1)))},
    )
    assert finish(start("refresh", "--extractors", "plugin", *where, env=env)).status == 0
    install_extractor(tmp_path / "site", source.format("2.0"))
    assert "kg refresh" in finish(start("list", *where, env=env)).err
    assert "Extracted 4 of 4" in finish(start("refresh", *where, env=env)).out


def test_check_passes_a_sound_library_in_any_chunks(library, monkeypatch):
    monkeypatch.setattr(checking, "_SHAPES_CHUNK", 1)
    monkeypatch.setattr(checking, "SHAPES_SAMPLE", 2)
    assert library.check() == checking.CheckReport(papers=4, shaped=2)
    assert library.check(everything=True) == checking.CheckReport(papers=4, shaped=4)


def test_check_finds_a_graph_that_breaks_the_shapes(library, capsys):
    with closing(sqlite3.connect(library.path / "library.sqlite")) as database, database:
        database.execute("UPDATE papers SET label = ''")
    ran = run(capsys, "check", "--library", library.path)
    assert ran.status == 1 and "rdfs:label: Less than 1" in ran.out


def test_check_rebuilds_an_index_that_says_something_else(library, tmp_path):
    (generation,) = generations(library)
    shutil.rmtree(generation)
    shutil.copytree(generations(build(tmp_path / "other", WEFT))[0], generation)
    assert index.is_sound(generation)
    assert library.check().problems == []
    assert len(column(Library(library.path), "SELECT ?paper { ?paper a kg:Paper }")) == 4
