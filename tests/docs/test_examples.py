"""Runs the manual's examples, and compares what they print with what the pages show."""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys

import kg
from tests.docs.pages import PAGES, blocks, read
from tests.libraries import WEFT, build, run
from tests.support import ROOT, need

IN_READING_ORDER = ["papers", "answers", "explorer", "queries", "corrections", "library", "python"]
NO_OUTPUT_SHOWN = ["answers", "corrections"]
"""The pages whose `sh` blocks need no server, model or files of the reader's own."""


def pattern(shown):
    """A line of `...` stands for any lines, and `...` within a line for any text, which may wrap."""
    lines = (
        "(?:.*\n)*" if line == "..." else re.escape(line).replace(r"\.\.\.", "(?s:.*?)") + "\n"
        for line in shown.splitlines()
    )
    return "".join(lines)


def shell(command, folder):
    need(shutil.which("sh"), "needs a POSIX shell")
    python = shlex.quote(sys.executable)
    script = f'kg() {{ {python} -m kg "$@"; }}; python() {{ {python} "$@"; }}; set -e; exec 2>&1; {command}'
    environment = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONUNBUFFERED": "1", "COLUMNS": "116"}
    ran = subprocess.run(["sh", "-c", script], cwd=folder, env=environment, capture_output=True, encoding="utf-8")
    assert ran.returncode == 0, f"$ {command}\n{ran.stdout}"
    return ran.stdout


def follow(page, folder):
    steps = [
        step for block in blocks(page, "console") for step in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M)
    ]
    assert steps, page
    for command, shown in steps:
        printed = shell(command, folder)
        assert re.fullmatch(pattern(shown), printed), f"$ {command}\n{printed}"


def test_the_readme_prints_what_it_shows(tmp_path):
    kg.Library(tmp_path / "kg-library").add(ROOT / "data" / "sample.jsonl")
    follow("README.md", tmp_path)


def test_the_manual_prints_what_it_shows(tmp_path, capsys, monkeypatch):
    shutil.copytree(ROOT / "docs" / "examples", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    for name in IN_READING_ORDER:
        follow(f"docs/{name}.md", tmp_path)
        if name in NO_OUTPUT_SHOWN:
            for line in "".join(blocks(f"docs/{name}.md", "sh")).splitlines():
                ran = run(capsys, *shlex.split(line, comments=True)[1:])
                assert ran.status == 0, f"$ {line}\n{ran.err}"


def test_no_page_shows_output_that_is_not_checked():
    assert {page.stem for page in PAGES if blocks(page, "console")} == {"README", *IN_READING_ORDER}


def test_the_python_example(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = read("docs/python.md").replace("```", "")
    results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(page, {}, "python.md", None, 0))
    assert results.attempted > 5 and not results.failed


def test_the_labelled_text(tmp_path):
    (tmp_path / "pasted.txt").write_text(blocks("docs/papers.md", "text")[0], encoding="utf-8")
    (paper,) = kg.read(tmp_path / "pasted.txt")
    assert (paper.authors, paper.date) == (("A. Author", "B. Writer"), "2026-03")
    assert paper.abstract.endswith("on an A100.")


def test_the_vocabulary_the_query_and_the_corrections(tmp_path):
    (tmp_path / "vocabulary").mkdir()
    (tmp_path / "vocabulary" / "hardware.csv").write_text(blocks("docs/corrections.md", "csv")[0], encoding="utf-8")
    library = build(tmp_path, WEFT)
    assert [term.name for term in library.vocabulary.find("our big card")] == ["NVIDIA H100"]

    (query,) = blocks("docs/queries.md", "sparql")
    assert [(row["figure"], row["card"]) for row in library.query(query)] == [("up to 2.5×", "NVIDIA H100")]
    assert library.query(library.query_text(query, {"baseline": "vllm"})) == []

    (tmp_path / "corrections.txt").write_text(blocks("docs/corrections.md", "text")[0], encoding="utf-8")
    applied = [entry.correction.verb for entry in library.corrections() if not entry.fault]
    assert applied == ["reject", "claim", "reject-claim", "distinct-names"]


def test_the_plug_in_is_shown_as_it_is():
    assert read("examples/kg-intrinsics/kg_intrinsics.py") in blocks("docs/python.md", "python")
    assert blocks("docs/python.md", "toml")[0] in read("examples/kg-intrinsics/pyproject.toml")
