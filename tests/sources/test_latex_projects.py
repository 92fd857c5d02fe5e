"""LaTeX as it is packed and kept: archives, arXiv's names, and folders."""

import gzip
import tarfile

import pytest

from kg.sources import read
from tests.sources.conftest import Reading
from tests.sources.latex_sources import TITLE, archive, document

PROJECT = {
    "main.tex": document(r"\input{parts/one} \include{parts/two.tex} \bibliography{refs}", r"\usepackage{url,names}"),
    "names.sty": r"\newcommand{\name}{Loom}\def\section{\@startsection{section}}\newcommand{\bo}[1]{}",
    "parts/one.tex": r"\section{One} \name{} runs.\bo{SECRET} \input{cell}",
    "parts/cell.tex": "Well.",
    "parts/two.tex": r"\documentclass{subfiles}\begin{document}Two.\end{document}",
    "parts/cut.tex": "SECRET",
    "rebuttal.tex": document("SECRET " * 100),
    "refs.bib": "@article{a, title={SECRET}}",
    "notes.txt": "SECRET",
}
BODY = "1 One\n\nLoom runs. Well. Two."


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)


def reading_of(path):
    notices = []
    return Reading(list(read(path, report=notices.append)), notices)


@pytest.mark.parametrize(
    ("name", "packed", "arxiv"),
    [
        ("loom.tar", False, (None, None)),
        ("loom.tgz", True, (None, None)),
        ("arXiv-2401.01234v2.tar.gz", True, ("2401.01234", 2)),
        ("2401.01234", True, ("2401.01234", None)),
        ("2024.01.tar.gz", True, (None, None)),
    ],
)
def test_an_archive_is_one_paper(load, name, packed, arxiv):
    paper = load(archive(PROJECT, packed=packed), name).paper
    assert (paper.title, paper.body, (paper.arxiv_id, paper.arxiv_version)) == (TITLE, BODY, arxiv)
    assert "SECRET" not in paper.model_dump_json()


def test_an_archive_of_a_folder(load):
    files = {f"./loom/{name}": text for name, text in PROJECT.items()} | {"loom/._main.tex": b"\0\5\x16\7"}
    assert load(archive(files)).paper.body == BODY


@pytest.mark.parametrize("name", ["2401.01234v1", "arXiv-2401.01234v1.gz", "arXiv-2401.01234v1.tar.gz"])
def test_a_single_gzipped_file(load, name):
    paper = load(gzip.compress(f"% SECRET\n\\pdfoutput=1\n{document('Text.')}".encode()), name).paper
    assert (paper.body, paper.arxiv_id) == ("Text.", "2401.01234")


def test_members_as_old_editors_save_them(load):
    files = {"main.tex": document(r"\input{a}"), "a.tex": "Café % SECRET\rnext".encode("cp1252")}
    assert load(archive(files)).paper.body == "Café next"


def test_an_archive_reads_nothing_outside_itself(load, tmp_path):
    write(tmp_path, {"outside.tex": "SECRET"})
    inputs = rf"Text. \input{{{tmp_path}/outside}} \input{{../up}} \input{{soft}} \input{{hard}}"
    links = [("soft.tex", f"{tmp_path}/outside.tex", tarfile.SYMTYPE), ("hard.tex", "cut.tex", tarfile.LNKTYPE)]
    reading = load(archive({"main.tex": document(inputs), "../up.tex": "SECRET", "cut.tex": "SECRET"}, links=links))
    assert reading.paper.body == "Text."
    assert "../up, soft, hard" in reading.notes


def test_a_file_reads_nothing_outside_its_folder(tmp_path):
    names = [f"{tmp_path}/outside", "../outside", "link", "linked/outside", ".hidden/a", "keys.txt", "x" * 300]
    main = document("Text." + "".join(rf"\input{{{name}}}" for name in names))
    write(tmp_path, {"outside.tex": "SECRET", "p/main.tex": main, "p/.hidden/a.tex": "SECRET", "p/keys.txt": "SECRET"})
    (tmp_path / "p/link.tex").symlink_to(tmp_path / "outside.tex")
    (tmp_path / "p/linked").symlink_to(tmp_path)
    reading = reading_of(tmp_path / "p/main.tex")
    assert reading.paper.body == "Text."
    assert "read without" in reading.notes


def test_a_cycle_of_inputs_is_read_once(load):
    files = {"main.tex": document(r"\input{a}"), "a.tex": r"A \input{b}", "b.tex": r"B \input{a}\input{main}"}
    assert load(archive(files)).paper.body == "A B"


@pytest.mark.parametrize(
    ("limit", "value", "named"),
    [("LATEX_BYTES", 100, "limit of 0 MB"), ("ARCHIVE_FILES", 3, "limit of 3 files"), ("WHOLE_FILE_BYTES", 9, "limit")],
)
def test_a_refusal_names_its_limit(load, monkeypatch, limit, value, named):
    monkeypatch.setattr(f"kg.sources.limits.{limit}", value)
    assert named in load(archive(PROJECT)).refusal.message


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (archive({"a.csv": "title"}), "a.tar.gz", "no LaTeX paper"),
        (archive(PROJECT, packed=False)[:700], "a.tar", "cut short"),
        (archive(PROJECT)[:-40], "a.tgz", "cut short"),
        ("Try again later.", "a.tar.gz", "not a tar archive"),
        ("\\section{One} % SECRET\nText.", "one.tex", "part of a LaTeX document"),
    ],
    ids=["no paper", "cut tar", "cut gzip", "no archive", "a section"],
)
def test_what_is_no_paper_is_refused_with_its_cause(load, content, name, cause):
    reading = load(content, name)
    assert cause in reading.refusal.message
    assert not reading.papers


def test_a_projects_folder_is_one_paper(tmp_path):
    write(tmp_path / "loom", PROJECT | {"figures/plot.pdf": "%PDF-1.4", "main.pdf": "%PDF-1.4"})
    write(tmp_path, {"list.bib": "@article{a, title={Heddle}}"})
    reading = reading_of(tmp_path)
    assert (reading.values("title"), reading.refused) == (["Heddle", TITLE], [])
    assert reading.papers[1].body == BODY
    assert "one LaTeX paper, from main.tex" in reading.notes
    assert "rebuttal.tex" in reading.notes


def test_a_projects_bib_is_no_list_of_papers(tmp_path):
    write(tmp_path, {"a.tex": document(r"\bibliography{refs}"), "refs.bib": "@article{a, title={Heddle}}"})
    reading = reading_of(tmp_path)
    assert reading.paper.title == TITLE
    assert "refs.bib" in reading.notes


def test_other_papers_in_a_project_are_still_read(shared, tmp_path):
    write(tmp_path, PROJECT | {"related/cypress.pdf": (shared / "papers/dev/cypress.pdf").read_bytes()})
    assert reading_of(tmp_path).values("title") == [TITLE, "Task-Based Tensor Computations on Modern GPUs"]


def test_a_folder_of_downloads_is_no_project(tmp_path):
    files = {"a.tex": document("A."), "b.tex": document("B."), "2401.01234v1": archive(PROJECT)}
    others = {"list.bib": "@article{a, title={Heddle}}", "data.tgz": archive({"a.csv": ""}), "page.html": "<html>Hi"}
    write(tmp_path, files | others)
    reading = reading_of(tmp_path)
    assert (reading.values("body"), reading.refused) == ([BODY, "A.", "B.", None], [])
    assert reading.notes.count("skipped, as") == 2


@pytest.mark.parametrize(
    "readme",
    [
        {"00README.json": '{"sources": [{"usage": "toplevel", "filename": "sample-sigconf.tex"}]}'},
        {"00README.XXX": "notes.tex ignore\nsample-sigconf.tex toplevelfile\n"},
    ],
)
def test_the_main_file_is_the_one_that_arxiv_compiles(load, readme):
    files = {"sample-sigconf.tex": document("The paper."), "notes.tex": document("SECRET"), **readme}
    assert load(archive(files), "loom.tar").paper.body == "The paper."
