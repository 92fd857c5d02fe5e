"""A model is asked only when a command says so, and what it gave stays."""

import json
import signal
import sqlite3
import time
from contextlib import closing

import pytest

from kg import Library, Paper, analyze
from tests.libraries import finish, run, start
from tests.llm.chat_server import PAPER, RULES, TIMING, WITH_MODEL, by_model, completion, others, refusal


def found(library, paper_id=PAPER.arxiv_id):
    return [(each.extractor, each.span.text) for each in by_model(library.paper(paper_id).findings)]


def write(path, papers):
    records = ({"id": each.arxiv_id, "title": each.title, "abstract": each.abstract} for each in papers)
    path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
    return path


def test_llm_adds_to_the_default_extractors_and_is_none_of_them(server):
    default = analyze(PAPER)
    assert server.requests == []
    row = {"quote": "We present Weft, a kernel library.", "name": "Weft", "role": "system"}
    count = {"quote": "All runs use 8 NVIDIA H100 GPUs", "name": "H100", "role": "card", "gpus": "8"}
    server.usual = completion(json.dumps({"names": [row, count]}))
    assert analyze(PAPER, extractors="llm").without_model() == default
    assert len(server.requests) == 1


def test_the_command_says_what_it_will_send_and_what_it_spent(server, library, tmp_path, capsys):
    papers = write(tmp_path / "papers.jsonl", others(3))
    ran = run(capsys, "add", papers, "--library", library.path, "--extractors", WITH_MODEL)
    announced, spent, gained = ran.err.splitlines()
    assert announced.startswith(f"Asking tiny about 3 papers: 3 requests will go to {server.host}, with about 2,")
    assert spent == "llm: 3 of 3 requests answered, for 2,700 tokens in and 150 out."
    assert gained == "llm: Of the model's rows, 3 added, 0 known already and 0 dropped."
    again = run(capsys, "add", papers, "--library", library.path, "--extractors", WITH_MODEL)
    assert "0 requests will go" in again.err and "3 replies are in the library already" in again.err
    assert (ran.status, again.status, len(server.requests)) == (0, 0, 3)
    assert library.query("SELECT DISTINCT ?by { ?e kg:extractor ?by FILTER(STRSTARTS(?by, 'llm')) }") == [
        {"by": "llm:tiny"}
    ]


def test_answers_say_which_findings_are_a_models(server, library, capsys):
    library.add(PAPER, extractors=WITH_MODEL)
    assert run(capsys, "claims", "--absolute", "--library", library.path).out.count("found by llm:tiny") == 1
    assert run(capsys, "show", "Harbor-7B", "--library", library.path).out.count("found by llm:tiny") >= 1


def test_a_models_count_is_its_own_evidence(server, library):
    row = {"quote": "All runs use 8 NVIDIA H100 GPUs", "name": "H100", "role": "card", "gpus": "8"}
    server.usual = completion(json.dumps({"names": [row]}))
    library.add(PAPER, extractors="hardware,llm")
    query = "SELECT ?by ?n { ?e kg:about hardware:h100; kg:extractor ?by OPTIONAL { ?e kg:gpus ?n } } ORDER BY ?by"
    assert library.query(query) == [{"by": "hardware", "n": None}, {"by": "llm:tiny", "n": 8}]
    assert library.check().problems == []


def test_no_later_command_asks_or_loses_anything(server, library, monkeypatch):
    library.add(PAPER, extractors=WITH_MODEL)
    before = found(library)
    assert ("llm:tiny", "41 ms") in before

    def new_code():
        for module in ("version", "learned.extractor"):
            monkeypatch.setattr(f"kg.extract.{module}.our_version", lambda learned: "other")
        assert library.refresh().extracted

    def damage():
        with closing(sqlite3.connect(library.path / "library.sqlite")) as database, database:
            database.execute("UPDATE papers SET extracted = '{' WHERE id = ?", (PAPER.arxiv_id,))
        assert library.repair().repaired == [PAPER.arxiv_id]

    steps = [
        lambda: library.add(PAPER, others(1), extractors=RULES),
        lambda: library.add(PAPER.model_copy(update={"body": "1 Introduction\n\nMore words."}), extractors=RULES),
        lambda: library.refresh(everything=True),
        new_code,
        lambda: library.fix(f"reject {PAPER.arxiv_id} cuBLAS"),
        damage,
    ]
    for step in steps:
        step()
        assert found(library) == before
    library.add(PAPER, extractors="hardware,names")
    assert found(library) == before
    assert (library.check().problems, library.refresh_due(), len(server.requests)) == ([], 0, 1)
    assert found(library, "2402.00001") == []


def test_a_new_term_reaches_the_models_findings_without_a_request(server, library):
    library.add(PAPER, extractors=WITH_MODEL)
    (library.path / "vocabulary").mkdir(exist_ok=True)
    (library.path / "vocabulary" / "workloads.csv").write_text(
        "id,name,aliases\nport,Port,Harbor-7B\n", encoding="utf-8"
    )
    library.refresh()
    [row] = library.paper(PAPER.arxiv_id).findings.measurements
    assert ([each.id for each in row.workloads], len(server.requests)) == (["workload/port"], 1)


def test_the_findings_follow_a_paper_that_gets_another_id(server, library):
    library.add(Paper(abstract=PAPER.abstract), extractors=WITH_MODEL)
    library.add(PAPER, extractors=RULES)
    library.refresh(everything=True)
    assert [each.id for each in library.papers()] == [PAPER.arxiv_id]
    assert ("llm:tiny", "41 ms") in found(library)


def test_a_revision_that_takes_a_quote_away_says_so(server, library, caplog):
    library.add(PAPER, extractors=WITH_MODEL)
    revised = PAPER.model_copy(update={"abstract": PAPER.abstract.replace(TIMING, "Weft finishes a step in 39 ms.")})
    library.add(revised, extractors=RULES)
    assert (found(library), len(server.requests)) == ([], 1)
    assert "keeps 0 of a model's 2 findings" in caplog.text


def test_a_refresh_with_other_extractors_takes_them_out_and_they_come_back_free(server, library):
    library.add(PAPER, extractors=WITH_MODEL)
    before = found(library)
    [notice] = library.refresh(extractors=RULES).notices
    assert "taken out of 1 paper" in notice.message
    assert found(library) == []
    library.refresh(extractors=WITH_MODEL)
    assert (found(library), len(server.requests)) == (before, 1)
    library.remove(PAPER.arxiv_id)
    library.add(PAPER, extractors=RULES)
    assert found(library) == []


def test_another_model_replaces_the_first_only_once_it_has_answered(server, library, monkeypatch):
    library.add(PAPER, extractors=WITH_MODEL)
    monkeypatch.setenv("KG_LLM_MODEL", "large")
    server.script = [refusal(401), completion("No.")]
    for model in ("tiny", "tiny", "large"):
        library.refresh(extractors=WITH_MODEL, everything=True)
        assert {extractor for extractor, _ in found(library)} == {f"llm:{model}"}


def test_a_correction_holds_for_a_models_finding(server, library):
    library.add(PAPER, extractors=WITH_MODEL)
    library.fix(f"reject {PAPER.arxiv_id} Harbor-7B")
    library.refresh(everything=True)
    assert library.paper(PAPER.arxiv_id).findings.measurements[0].workloads == ()


def test_ctrl_c_keeps_every_paper_and_reply(server, library, tmp_path):
    arguments = ("add", write(tmp_path / "papers.jsonl", others(4)), "--library", library.path)
    server.script = [server.usual, server.usual, server.hang]
    process = start(*arguments, "--extractors", WITH_MODEL)
    try:
        while process.poll() is None and not (len(server.requests) == 3 and found(library, "2402.00002")):
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        ran = finish(process)
    finally:
        process.kill()
    assert ran.status == 130 and "Traceback" not in ran.err
    assert [bool(by_model(each.findings)) for each in library.papers()] == [True, True, False, False]
    library.refresh(extractors=WITH_MODEL)
    assert all(by_model(each.findings) for each in library.papers())
    assert len(server.requests) == 5


def test_replies_that_ran_ahead_of_a_stopped_run_are_kept(server, library, monkeypatch):
    def stop_late(*arguments):
        while len(server.requests) < 4:
            time.sleep(0.01)
        raise KeyboardInterrupt

    server.script = [server.usual] * 3 + [server.hang]
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("kg.update.model_findings._rebuild", stop_late)
        library.add(others(4), extractors=WITH_MODEL)
    library.refresh(extractors=WITH_MODEL)
    assert len(server.requests) == 4 + 1


def test_workers_and_parallel_requests_give_the_same_library(server, library, tmp_path, monkeypatch):
    library.add(others(6), extractors=WITH_MODEL, jobs=1)
    monkeypatch.setattr("kg.update.workers.executor._TEXT_PER_WORKER", 1)
    monkeypatch.setenv("KG_LLM_PARALLEL", "3")
    parallel = Library(tmp_path / "parallel")
    parallel.add(others(6), extractors=WITH_MODEL, jobs=2)
    assert parallel.papers() == library.papers()
    assert len(server.requests) == 12


def test_extract_needs_no_library_and_can_use_the_replies_of_one(server, library, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    papers = write(tmp_path / "papers.jsonl", others(2))
    server.script = [refusal(400, "Too odd")]
    ran = run(capsys, "extract", papers, "--extractors", WITH_MODEL)
    failed, answered = map(json.loads, ran.out.splitlines())
    assert (ran.status, bool(failed["hardware"]), failed["measurements"]) == (1, True, [])
    assert answered["measurements"][0]["extractor"] == "llm:tiny"
    assert list(tmp_path.iterdir()) == [papers] and "no reply is kept" in ran.err

    for _ in range(2):
        assert run(capsys, "extract", papers, "--extractors", WITH_MODEL, "--library", library.path).status == 0
    library.add(others(3), extractors=WITH_MODEL)
    assert len(server.requests) == 2 + 2 + 1
