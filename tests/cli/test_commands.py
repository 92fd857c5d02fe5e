import csv
import io
import json
import os
import shlex
import sys

import pytest

import kg
from kg.cli import options
from tests.libraries import LOOM, PASTED, WEFT, build, finish, numbered, run, start, write_jsonl

RULES = ("--extractors", "rules")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def papers(tmp_path):
    return write_jsonl(tmp_path / "papers.jsonl", [WEFT, LOOM, PASTED])


@pytest.fixture
def library():
    return build("kg-library", WEFT, LOOM)


def test_build_writes_four_files_and_its_suggestions_work(papers, tmp_path, capsys):
    ran = run(capsys, "build", papers)
    assert (ran.status, ran.err) == (0, "")
    assert ran.out.startswith("Read 3 papers: 3 new. The library kg-library holds 3 papers.\nThe graph has 4 cards")
    assert {path.name for path in (tmp_path / "exports").iterdir()} == {
        "graph.ttl",
        "graph.graphml",
        "graph.gexf",
        "graph.html",
    }
    suggestions = [shlex.split(line)[1:] for line in ran.out.splitlines() if line.startswith("  kg ")]
    assert suggestions
    for suggestion in suggestions:
        tried = run(capsys, *suggestion)
        assert tried.status == 0 and tried.out, suggestion


def test_build_with_nothing_to_read_leaves_the_exports_alone(tmp_path, capsys):
    ran = run(capsys, "build", "missing.txt")
    assert ran.status == 1 and "missing.txt" in ran.err and "nothing was written" in ran.err
    assert not (tmp_path / "exports").exists()


def test_add_says_what_became_of_each_record(library, tmp_path, capsys):
    library.add(PASTED, write_jsonl(tmp_path / "earlier.jsonl", numbered(1)), extractors="rules")
    edited = WEFT.model_copy(update={"abstract": WEFT.abstract.replace("H100", "A100")})
    records = [PASTED.model_copy(update={"id": "2403.00003"}), edited, *numbered(1), kg.Paper(title="Only a title")]
    assert run(capsys, "add", write_jsonl(tmp_path / "more.jsonl", records), *RULES).out == (
        "Read 4 papers: 1 new, 1 joined with an earlier record, 1 changed, 1 known. 1 had no abstract. "
        "The library kg-library holds 5 papers.\n"
    )


@pytest.mark.parametrize("command", ["add", "extract"])
def test_bad_input_is_named_and_the_good_is_kept(papers, tmp_path, capsys, command):
    papers.write_bytes(papers.read_bytes() + b'{"title": broken\n')
    (tmp_path / "empty.txt").write_bytes(b"")
    (tmp_path / "binary.txt").write_bytes(bytes(range(256)))
    ran = run(capsys, command, "missing.txt", "empty.txt", "binary.txt", papers, *RULES)
    assert ran.status == 1
    assert all(name in ran.err for name in ("missing.txt", "empty.txt", "binary.txt", "papers.jsonl, line 4"))
    assert (len(kg.Library().papers()) if command == "add" else len(ran.out.splitlines())) == 3


def test_extract_prints_a_line_for_each_record_and_makes_no_library(papers, tmp_path, capsys):
    lines = [
        json.loads(line) for line in run(capsys, "extract", papers, papers, "--match", "Weft", *RULES).out.splitlines()
    ]
    assert [line["id"] for line in lines] == ["2401.00001", "10.1234/loom"] * 2
    assert lines[0]["hardware"][0]["name"] == "NVIDIA H100"
    assert not (tmp_path / "kg-library").exists()


def test_columns_reach_the_reader(tmp_path, capsys):
    (tmp_path / "odd.dat").write_text(f'What,"Gist, short"\nStencils,"{PASTED.abstract}"\n', encoding="utf-8")
    run(capsys, "add", "odd.dat", "--format", "csv", "--columns", "abstract=Gist, short,title=What", *RULES)
    assert [(each.label, each.paper.abstract) for each in kg.Library().papers()] == [("Stencils", PASTED.abstract)]
    assert options.parse_columns(["Title=A", "abstract = B"]) == {"title": "A", "abstract": "B"}


def test_list_and_remove(library, capsys):
    assert run(capsys, "list", "TRITON", "fp8").out.splitlines()[2:] == [f"2401.00001  2024-01-15  {WEFT.title}"]
    assert run(capsys, "remove", "arXiv:2401.00001").out == f"Removed 2401.00001: {WEFT.title}\n"
    assert [row["id"] for row in json.loads(run(capsys, "list", "--format", "json").out)] == ["10.1234/loom"]
    assert run(capsys, "remove", "2401.00001").status == 1


def test_text_from_papers_stays_text(capsys):
    build("kg-library", kg.Paper(id="x", title="=1+1 | <b>bold</b> \x9b2J"))
    assert list(csv.reader(io.StringIO(run(capsys, "list", "--format", "csv").out)))[1][2].startswith("'=1+1")
    assert r"\| \<b\>" in run(capsys, "list", "--format", "md").out
    assert "\x9b" not in run(capsys, "list").out


def test_the_library_comes_from_the_option_then_the_environment(papers, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("KG_LIBRARY", "from env")
    run(capsys, "add", papers, *RULES)
    ran = run(capsys, "list", "--library", "other")
    assert ran.status == 1 and "no library in other" in ran.err
    assert {path.name for path in tmp_path.iterdir()} == {"from env", "papers.jsonl"}


def test_query_takes_text_or_a_file_and_asks_a_library_or_a_graph(library, tmp_path, capsys):
    query = "SELECT ?card ?gb { ?card a kg:GPU ; kg:memoryGB ?gb FILTER (?card = hardware:h100) }"
    table = "card           gb\n-------------  --\nhardware:h100  80\n"
    assert run(capsys, "query", query).out == table
    (tmp_path / "cards.rq").write_text(query, encoding="utf-16")
    assert run(capsys, "export", "graph.ttl").status == 0
    assert run(capsys, "query", "cards.rq", "--graph", "graph.ttl", "--library", "none").out == table
    assert run(capsys, "query", "ASK {}").out == "true\n"
    assert 'rdfs:label "NVIDIA H100"' in run(capsys, "query", "DESCRIBE hardware:h100").out
    (tmp_path / "typo.rq").write_text("SELECT *\n{ ?s ?p }", encoding="utf-8")
    ran = run(capsys, "query", "typo.rq")
    assert ran.status == 1 and "typo.rq" in ran.err and "line 2" in ran.err


def test_fix_records_lists_and_undoes(library, capsys):
    for arguments in (
        ["reject", "2401.00001", "Triton"],
        ["link", "2401.00001", "limitedBy", "memory capacity limit", "--quote", "less memory"],
        ["claim", "2401.00001", "2.5x", "--on", "none", "--set", "scope=kernel"],
        ["claim", "2401.00001", "30%", "--reject"],
        ["merge", "Weft", "cuDNN"],
    ):
        assert run(capsys, "fix", *arguments).status == 0
    assert "line 14 no longer applies" in run(capsys, "remove", "2401.00001").err
    rows = json.loads(run(capsys, "fix", "list", "--format", "json").out)
    assert rows[2]["correction"] == 'claim 2401.00001 2.5x on=none scope=kernel was="speed up_to"'
    assert [row["status"] == "applied" for row in rows] == [False] * 4 + [True]
    checked = run(capsys, "check")
    assert checked.status == 0 and checked.out.count("no longer applies") == 4
    assert run(capsys, "fix", "undo", rows[4]["line"]).out == "Undone: merge-names Weft cuDNN\n"


@pytest.mark.parametrize(
    "arguments",
    [
        ["frobnicate"],
        ["add"],
        ["add", "papers.jsonl", "--extractors", "nope"],
        ["add", "papers.jsonl", "--format", "nope"],
        ["add", "papers.jsonl", "--match", "("],
        ["add", "papers.jsonl", "--columns", "abstract"],
        ["add", "papers.jsonl", "--jobs", "0"],
        ["add", "papers.jsonl", "--jobs", "2", "--scheduler", "nowhere"],
        ["export", "graph.png"],
        ["export", "graph.ttl", "--min-confidence", "2"],
        ["query", "ASK {}", "--timeout", "0"],
        ["fix", "claim", "2401.00001", "2.5x"],
        ["fix", "link", "2401.00001", "likes", "H100"],
    ],
)
def test_wrong_usage_exits_with_2(library, papers, capsys, arguments):
    ran = run(capsys, *arguments)
    assert (ran.status, ran.out) == (2, "") and "Error" in ran.err


def test_version(capsys):
    assert run(capsys, "--version").out == f"kg {kg.__version__}\n"


@pytest.mark.parametrize("arguments", [["--help"], ["query", "SELECT * { ?s ?p ?o } LIMIT 1"]])
def test_help_and_queries_import_nothing_heavy(library, arguments):
    report = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))"
    finish(start(*arguments))  # The first query may have to work out whether a refresh is due.
    ran = finish(start(*arguments, before=report))
    assert ran.status == 0 and "typer" in ran.err.split()
    assert not {"kg.model", "numpy", "rdflib", "networkx", "rich", "filelock"} & set(ran.err.split())


@pytest.mark.parametrize("arguments", [["list"], ["stats"], ["show", "h100"]])
def test_a_piped_answer_loads_only_what_it_needs(library, arguments, monkeypatch):
    monkeypatch.delenv("COLUMNS", raising=False)
    report = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))"
    finish(start(*arguments))
    ran = finish(start(*arguments, before=report))
    assert ran.status == 0 and "typer" in ran.err.split()
    unneeded = {"rich.text", "pyoxigraph", "kg.extract", "kg.answers.new", "kg.answers.review", "kg.answers.search"}
    assert not unneeded & set(ran.err.split())


@pytest.mark.skipif(sys.platform != "linux", reason="needs a pseudo-terminal")
def test_progress_shows_on_a_terminal_only(papers):
    at_once = "import kg.cli.output; kg.cli.output._QUIET_SECONDS = 0"
    assert finish(start("add", papers, *RULES, "--library", "piped", before=at_once)).err == ""
    screen, terminal = os.openpty()
    process = start("add", papers, *RULES, before=at_once, stderr=terminal, env={"TERM": "xterm"})
    os.close(terminal)
    shown = b""
    with pytest.raises(OSError):  # How Linux says that the other end has closed.
        while True:
            shown += os.read(screen, 4096)
    os.close(screen)
    assert b"Extracting" in shown and b"Indexing" in shown
    assert finish(process).out.startswith("Read 3 papers")
