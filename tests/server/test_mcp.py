"""`kg mcp`, through the package's own client and a real process."""

import hashlib
import json
import os
import shutil
import sys
from contextlib import contextmanager

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

from kg import KgError, Library, Paper
from kg.answers.base import Answer
from kg.server.mcp.paging import MOST_CHARACTERS, page
from kg.server.mcp.trimming import trimmed
from tests.libraries import LOOM, WEFT, finish, run, start
from tests.support import ROOT

MANY = 60
FOREVER = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l }"


class Assistant:
    def __init__(self, portal, client):
        self._portal, self._client = portal, client

    def ask(self, method, *arguments):
        return self._portal.call(getattr(self._client, method), *arguments)

    def call(self, tool, **arguments):
        result = self.ask("call_tool", tool, arguments)
        [content] = result.content
        assert not result.is_error, content.text
        assert len(content.text) <= MOST_CHARACTERS
        assert json.loads(content.text) == result.structured_content
        return result.structured_content

    def refused(self, tool, **arguments):
        result = self.ask("call_tool", tool, arguments)
        assert result.is_error
        return result.content[0].text


@contextmanager
def serving(path, *options):
    command = StdioServerParameters(
        command=sys.executable,
        args=["-m", "kg", "mcp", "--library", str(path), *options],
        env={**os.environ, "PYTHONPATH": str(ROOT)},
        cwd=path.parent,
    )
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(Client(command)) as client:
        yield Assistant(portal, client)


def state(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path: (hashlib.sha256(path.read_bytes()).digest(), path.stat().st_mtime_ns) for path in files}


def studies(count, start=0):
    return [
        Paper(
            arxiv_id=f"2502.{number:05}",
            title=f"Stencils, part {number}",
            abstract=f"On an A100, our kernel is {number + 2}x faster than CUTLASS{', and so on' * 60}.",
        )
        for number in range(start, start + count)
    ]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    library = Library(tmp_path_factory.mktemp("mcp") / "library")
    library.add(WEFT, LOOM, studies(MANY), extractors="rules")
    (library.path.parent / "secret.rq").write_text("SELECT ?x { BIND('hidden' AS ?x) }", encoding="utf-8")
    shutil.copy(library.path.parent / "secret.rq", library.path.parent / "cards-by-use")
    return library.path


@pytest.fixture(scope="module")
def assistant(folder):
    before = state(folder)
    with serving(folder, "--timeout", "3") as served:
        yield served
    assert state(folder) == before


def test_the_tools_are_typed_and_only_read(assistant):
    tools = {tool.name: tool for tool in assistant.ask("list_tools").tools}
    assert list(tools) == ["search", "claims", "show", "compare", "brief", "sparql"]
    assert all(tool.description and tool.annotations.read_only_hint for tool in tools.values())
    assert tools["claims"].input_schema["properties"]["sort"]["enum"] == ["newest", "oldest", "largest", "smallest"]
    assert tools["search"].input_schema["required"] == ["words"]


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("search", {"words": "faster cublas"}),
        ("claims", {"vs": ["cuBLAS"], "on": "hopper", "outcome": "win"}),
        ("show", {"name": "cublas"}),
        ("show", {"name": WEFT.arxiv_id}),
        ("compare", {"names": ["Weft", "Loom"]}),
        ("brief", {"on": "H100"}),
        ("sparql", {"query": "SELECT ?claim { ?claim kg:baseline software:cublas }"}),
    ],
)
def test_every_answer_has_the_paper_and_the_quote(assistant, tool, arguments):
    answer = assistant.call(tool, **arguments)
    assert "next" not in answer
    for evidence in (WEFT.arxiv_id, WEFT.title, "On an NVIDIA H100, Weft is up to 2.5x faster than cuBLAS."):
        assert evidence in json.dumps(answer)


@pytest.mark.parametrize(
    ("tool", "arguments", "rows"),
    [
        ("claims", {"vs": "cutlass"}, "claims"),
        ("search", {"words": "stencils faster"}, "matches"),
        ("show", {"name": "cutlass"}, "claims_against"),
        ("sparql", {"query": "SELECT ?paper { ?paper kg:comparesWith software:cutlass } ORDER BY ?paper"}, "rows"),
    ],
)
def test_a_long_answer_says_that_it_is_cut_and_leads_to_all_the_rest(assistant, tool, arguments, rows):
    answer = assistant.call(tool, **arguments, limit=50)
    assert f"{rows}: rows 1 to {len(answer[rows])} of {MANY}" in answer["cut"]
    seen = [row["paper"] for row in answer[rows]]
    while "next" in answer:
        assert f"offset={len(seen)} " in answer["next"]
        answer = assistant.call(tool, **arguments, limit=50, offset=len(seen))
        seen += [row["paper"] for row in answer[rows]]
    assert len(seen) == len(set(seen)) == MANY


def test_a_brief_is_a_whole_selection_and_says_where_the_rest_is(assistant, folder):
    answer = assistant.call("brief", on="cutlass", limit=10)
    chosen = Library(folder, read_only=True).brief("cutlass", limit=len(answer["runs"]))
    assert len(answer["runs"]) >= 6 and answer["runs"][0]["cards"] == ["A100"]
    for part in ("runs", "figures", "references"):
        assert [row["paper"] for row in answer[part]] == [row.paper for row in getattr(chosen, part)]
    assert f"runs: {len(chosen.runs)} of {MANY}" in answer["cut"] and "`claims`" in answer["next"]


def test_only_a_models_rows_name_their_extractor():
    class Rows(Answer):
        rows: list[dict[str, str]]

    rows = [{"extractor": "claims"}, {"extractor": "llm:tiny"}]
    assert trimmed(Rows(title="", notes=[], rows=rows))["rows"] == [{}, rows[1]]


def test_no_column_of_a_query_is_trimmed(assistant):
    rows = assistant.call("sparql", query="SELECT * { BIND('a' AS ?setup) BIND('b' AS ?extractor) }")["rows"]
    assert rows == [{"setup": "a", "extractor": "b"}]


def test_the_sides_of_a_comparison_are_cut_alike(assistant):
    answer = assistant.call("compare", names=["Weft", "CUTLASS"], limit=2)
    assert [len(side["figures"]) for side in answer["sides"]] == [2, 2]
    assert f"CUTLASS, figures: rows 1 to 2 of {MANY}" in answer["cut"]


def test_one_huge_value_is_cut_too():
    [row] = page({"rows": [{"text": "x" * 100_000}]}, {}, 5, 0).structured_content["rows"]
    assert row["text"].endswith("[cut: 97,000 more characters]")


def test_the_resources_are_enough_to_write_sparql(assistant):
    def read(uri):
        return assistant.ask("read_resource", uri).contents[0].text

    offered = {str(each.uri) for each in assistant.ask("list_resources").resources}
    assert {"kg://ontology", "kg://queries", "kg://queries/evidence-for"} <= offered
    assert "kg:usesHardware" in read("kg://ontology")
    assert "thing (thing, by default h100)" in read("kg://queries")
    assert assistant.call("sparql", query=read("kg://queries/evidence-for"))["rows"][0]["id"] == WEFT.arxiv_id
    saved = assistant.call("sparql", query="evidence-for", parameters={"thing": "PyTorch"})
    assert [row["quote"] for row in saved["rows"]] == ["PyTorch"]
    assert assistant.call("sparql", query="ASK { ?p kg:usesHardware hardware:b200 }")["answer"] is False
    assert assistant.call("sparql", query="DESCRIBE hardware:h100")["columns"] == ["subject", "predicate", "object"]


@pytest.mark.parametrize(
    ("tool", "arguments", "message"),
    [
        ("sparql", {"query": "DELETE WHERE { ?s ?p ?o }"}, "read-only"),
        ("sparql", {"query": "SELECT * { SERVICE <urn:nowhere> { ?s ?p ?o } }"}, "SERVICE"),
        ("sparql", {"query": "secret.rq"}, "neither SPARQL nor a saved query"),
        ("sparql", {"query": "-"}, "neither SPARQL nor a saved query"),
        ("sparql", {"query": FOREVER}, "stopped after 3 s"),
        ("claims", {"card": "H100"}, "no argument 'card'. It takes vs, on"),
        ("claims", {"metric": "beauty"}, "'speed'"),
        ("claims", {"on": "H1000x"}, "H1000x"),
        ("show", {"name": "secret.rq"}, "secret.rq"),
    ],
)
def test_a_refusal_says_why_and_the_server_goes_on(assistant, tool, arguments, message):
    assert message in assistant.refused(tool, **arguments)
    assert assistant.call("sparql", query="cards-by-use", limit=1)["rows"][0]["papers"] == MANY + 1


def test_it_answers_while_another_process_writes_and_leaves_catching_up_to_that(folder, tmp_path):
    library = Library(shutil.copytree(folder, tmp_path / "library"))
    count = "SELECT (COUNT(*) AS ?n) { ?paper a kg:Paper }"
    with serving(library.path) as assistant:

        def arriving():
            yield from studies(1, start=100)
            raise KeyboardInterrupt

        def look(stage, done, total):
            if assistant.call("search", words='"part 100"').get("matches"):
                seen.append(assistant.call("sparql", query=count))

        seen = []
        with pytest.raises(KeyboardInterrupt):
            Library(library.path, progress=look).add(arriving(), extractors="rules")
        assert seen[0]["rows"] == [{"n": MANY + 2}] and "under way" in seen[0]["notes"][0]

        library.add(studies(1, start=101), extractors="rules")
        assert assistant.call("sparql", query=count)["rows"] == [{"n": MANY + 4}]

        (library.path / "corrections.txt").write_text(f"reject {WEFT.arxiv_id} H100\n", encoding="utf-8")
        shutil.rmtree(library.path / "index")
        before = state(library.path)
        assert assistant.call("sparql", query="ASK { ?p kg:usesHardware hardware:h100 }")["answer"] is False
    assert state(library.path) == before


def test_a_library_that_is_opened_read_only_is_not_even_upgraded(tmp_path):
    path = shutil.copytree(ROOT / "tests/store/release-0.1.0/library", tmp_path / "library")
    before = state(path)
    library = Library(path, read_only=True)
    assert library.papers() and library.query("ASK { ?paper a kg:Paper }")
    for change in (lambda: library.add(WEFT), lambda: library.refresh()):
        with pytest.raises(KgError, match="opened read-only"):
            change()
    assert state(path) == before


def test_stdout_has_only_the_protocol(folder):
    ran = finish(start("mcp", "--library", folder))
    assert (ran.status, ran.out) == (0, "")
    assert "Serving" in ran.err


def test_what_is_missing_is_named(tmp_path, folder, capsys, monkeypatch):
    assert f"no library in {tmp_path}" in run(capsys, "mcp", "--library", tmp_path).err
    monkeypatch.delitem(sys.modules, "kg.server.mcp")
    monkeypatch.setitem(sys.modules, "mcp.server", None)
    ran = run(capsys, "mcp", "--library", folder)
    assert (ran.status, ran.out) == (1, "") and "pip install '.[mcp]'" in ran.err
