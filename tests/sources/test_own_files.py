"""What kg wrote is never read as papers."""

import gzip
import shutil
from pathlib import Path

import pytest

from kg import Library
from kg.cli import main
from kg.sources import read
from tests.sources.samples import FILES, TITLES

EXPORTS = {"rdf.xml": "graph.rdf", "graph.json": "graph.jsonld", "graph.txt": "graph.ttl", "page": "graph.html"}


def build(*arguments):
    with pytest.raises(SystemExit) as stop:
        main(["build", *arguments, "--extractors", "rules", "--jobs", "1"])
    return stop.value.code


@pytest.mark.parametrize("library", ["kg-library", "deep/store", "."])
def test_building_a_folder_twice_reads_only_the_papers(tmp_path, monkeypatch, capsys, library):
    monkeypatch.chdir(tmp_path)
    Path("papers.bib").write_text(FILES["bibtex"], encoding="utf-8")
    Path(library, "vocabulary").mkdir(parents=True)
    Path(library, "vocabulary/software.csv").write_text("id,name,family\nloom,Loom,\n", encoding="utf-8")
    assert build(".", "--library", library, "--out", "site") == 0
    opened = Library(library)
    opened.fix("reject k0 A100")
    opened.export("site/graph.rdf", "site/graph.jsonld", "site/network.csv")
    for name, original in EXPORTS.items():
        shutil.copy(Path("site", original), name)
    Path("old.txt.gz").write_bytes(gzip.compress(Path("site/graph.ttl").read_bytes()))
    capsys.readouterr()

    assert build(".", "--library", library, "--out", "site") == 0
    assert capsys.readouterr().err == ""
    assert sorted(paper.paper.title for paper in opened.papers()) == sorted(TITLES)

    named = [path for path in tmp_path.glob("**/*") if "index" not in path.parts]
    assert {paper.title for path in named for paper in read(path)} == set(TITLES)


@pytest.mark.parametrize(
    "command",
    [
        *(f"claims --format {format}" for format in ("csv", "tsv", "json", "md", "table")),
        *(f"{name} --format json" for name in ("list", "stats", "new", "review", "query cards-by-use")),
        "list --format csv",
        "new",
        *(f"brief --on a100 --format {format}" for format in ("md", "csv", "json")),
        *(f"compare k0 k1 --format {format}" for format in ("md", "csv", "json", "table")),
        "extract papers.bib --extractors rules --jobs 1",
    ],
)
def test_a_saved_answer_in_a_folder_is_not_read(tmp_path, monkeypatch, capsys, command):
    monkeypatch.chdir(tmp_path)
    Path("papers.bib").write_text(FILES["bibtex"], encoding="utf-8")
    Library("kg-library").add("papers.bib", extractors="rules", jobs=1)
    with pytest.raises(SystemExit, match="0"):
        main(command.split())
    Path("answer.txt").write_text(capsys.readouterr().out, encoding="utf-8")
    notices = []
    assert ([paper.title for paper in read(".", report=notices.append)], notices) == (TITLES, [])


def test_a_users_files_with_a_librarys_names_are_read(tmp_path):
    (tmp_path / "index").mkdir()
    for name in ("corrections.txt", "index/papers.txt"):
        (tmp_path / name).write_text(FILES["labelled text"], encoding="utf-8")
    assert [paper.title for paper in read(tmp_path)] == TITLES * 2
