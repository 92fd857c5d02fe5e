"""The feeds and `kg fetch`, over real HTTP on loopback."""

import threading

import pytest

from kg import Library
from kg.cli import main
from kg.errors import RemoteError, UsageError
from kg.sources.feeds import arxiv
from kg.sources.feeds.arxiv_query import search_query
from kg.sources.feeds.batch import Cursor
from kg.sources.feeds.client import ATTEMPTS, LONGEST_WAIT, Client
from tests.llm.chat_server import WITH_MODEL, ChatServer
from tests.sources.pdfs import paper_pdf
from tests.sources.services import ERROR_FEED, Services, feed

ALL = [7, 6, 5, 4, 3, 2, 1]


@pytest.fixture
def services(monkeypatch):
    with Services() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        for name in ("KG_ARXIV_URL", "KG_DAILY_PAPERS_URL"):
            monkeypatch.setenv(name, server.url)
        monkeypatch.setenv("KG_FETCH_PAUSE", "0")
        yield server
        server.closing.set()
        server.shutdown()


@pytest.fixture
def waits():
    return []


@pytest.fixture
def client(services, waits):
    with Client("arXiv", services.url, pause=3, timeout=1, report=lambda notice: None, sleep=waits.append) as client:
        yield client


@pytest.fixture
def fetch(services, tmp_path, capsys):
    def fetch(*arguments, extractors="rules"):
        with pytest.raises(SystemExit) as stop:
            main(["fetch", *arguments, "--library", str(tmp_path / "library"), "--extractors", extractors])
        return stop.value.code, "".join(capsys.readouterr())

    return fetch


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path / "library")


def numbers(batches):
    return [int(paper.title.split()[1]) for batch in batches for paper in batch.papers]


def search(client, **options):
    return numbers(arxiv.search(client, "abs:GPU", Cursor(), page_size=3, **options))


def test_pages_are_paced(client, services, waits):
    assert search(client) == ALL
    assert [request["start"] for request in services.requests] == ["0", "3", "6"]
    assert waits == pytest.approx([3, 3], abs=1)


def test_arxiv_itself_is_never_asked_faster():
    assert arxiv.pause_for("https://export.arxiv.org", 0) == 3
    assert arxiv.pause_for("http://127.0.0.1:1", 0) == 0


@pytest.mark.parametrize(
    "fault",
    [
        "short",
        "cut",
        "hang",
        (200, feed([], 7)),
        (200, feed([], 0)),
        (200, feed([4], 7)[:-9]),
        (200, "<html/>"),
        (503, ""),
        (406, ""),
    ],
    ids=["short", "cut", "hang", "empty", "empty with total 0", "broken feed", "web page", "503", "406"],
)
def test_a_fault_in_mid_result_loses_nothing(client, services, fault):
    services.faults[2] = fault
    assert search(client) == ALL


@pytest.mark.parametrize(
    ("header", "wait"),
    [("20", 20), ("86400", LONGEST_WAIT), ("Fri, 01 Jan 2100 00:00:00 GMT", LONGEST_WAIT), ("soon", 3), ("0", 3)],
)
def test_retry_after_is_honoured_and_capped(client, services, waits, header, wait):
    services.faults[1] = (429, "", ("Retry-After", header))
    assert search(client) == ALL
    assert waits[0] == pytest.approx(wait, abs=1)


def test_it_backs_off_and_gives_up(client, services, waits):
    services.faults = dict.fromkeys(range(1, 99), (429, ""))
    with pytest.raises(RemoteError, match="429"):
        search(client)
    assert waits == pytest.approx([3, 6, 12, 24], abs=1)


def test_dates_and_limit(client, services):
    assert search(client, between=arxiv.period("2026-01-03", "2026-01"), limit=4) == [7, 6, 5, 4]
    assert services.requests[0]["search_query"] == "(abs:GPU) AND submittedDate:[202601030000 TO 202601312359]"
    assert arxiv.period("2024", "2024") == ("202401010000", "202412312359")


def test_a_search_past_the_cap_is_sliced_by_date(fetch, services, library, monkeypatch):
    assert services.cap == arxiv.RESULTS_A_QUERY
    monkeypatch.setattr(arxiv, "RESULTS_A_QUERY", 4)
    services.cap = 4
    status, said = fetch("arxiv", "abs:GPU", "--page-size", "3")
    assert (status, len(library.papers())) == (0, 7)
    assert "at most 4 results" in said


@pytest.mark.parametrize(
    ("arguments", "query"),
    [
        (["GPU", "kernel"], "all:GPU AND all:kernel"),
        (["GPU kernel"], "all:GPU AND all:kernel"),
        (['"flash attention" GPU'], 'all:"flash attention" AND all:GPU'),
        (["“flash attention”"], 'all:"flash attention"'),
        (["flash attention", "cat:cs.DC"], 'all:"flash attention" AND cat:cs.DC'),
        (["au:Ada Quill", "OR", "ti:divide and conquer"], 'au:"Ada Quill" OR ti:"divide and conquer"'),
        (["cat:cs.DC AND abs:GPU", "sparse"], "cat:cs.DC AND abs:GPU AND all:sparse"),
        (["cat:cs.DC+AND+abs:C++"], "cat:cs.DC AND abs:C++"),
        (['abs:"a OR b" (CUDA or HIP) AND NOT survey'], 'abs:"a OR b" AND (all:CUDA OR all:HIP) ANDNOT all:survey'),
        (["ti:(sparse solver) GPU"], "(ti:sparse AND ti:solver) AND all:GPU"),
        (["GPU submittedDate:[2024 TO 2025]"], "all:GPU AND submittedDate:[2024 TO 2025]"),
    ],
)
def test_words_are_joined_by_and_and_phrases_are_kept(arguments, query):
    assert search_query(arguments) == query


def test_the_query_is_sent_and_shown(fetch, services):
    said = fetch("arxiv", "flash attention", "GPU")[1]
    assert services.requests[0]["search_query"] == 'all:"flash attention" AND all:GPU'
    assert '7 papers match all:"flash attention" AND all:GPU' in said


@pytest.mark.parametrize("status", [403, 429, 500])
@pytest.mark.parametrize(
    "body", [ERROR_FEED, "bad query.", '{"error": "bad query"}', "<html><title>bad query</title><p>Sorry</p></html>"]
)
def test_the_reason_in_a_reply_is_shown(client, services, status, body):
    services.faults = dict.fromkeys(range(1, 99), (status, body))
    with pytest.raises(RemoteError, match=rf"{status} .*\(bad query\)"):
        search(client)


def test_ids_left_off_a_short_page_are_asked_again(client, services):
    services.faults[1] = "short"
    assert numbers(arxiv.by_ids(client, ["2601.00001", "2601.00002v1"], Cursor())) == [2, 1]


def test_a_rerun_goes_on_where_a_failure_stopped(fetch, services, library):
    services.faults = dict.fromkeys(range(2, 2 + ATTEMPTS), (503, ""))
    status, said = fetch("arxiv", "abs:GPU", "--page-size", "4")
    assert (status, len(library.papers())) == (1, 4)
    assert "503" in said and "is kept" in said

    assert fetch("arxiv", "abs:GPU", "--page-size", "4")[0] == 0
    assert (services.requests[1 + ATTEMPTS]["start"], len(library.papers())) == ("4", 7)
    assert library.query("ASK { ?paper kg:usesHardware/rdfs:label 'NVIDIA A100' }") is True

    services.count = 8
    assert "1 new, 7 known" in fetch("arxiv", "abs:GPU")[1]


def test_a_models_requests_are_announced_once_for_all_that_arrives(fetch, services, library, monkeypatch):
    monkeypatch.delenv("KG_LLM_URL", raising=False)
    assert "needs KG_LLM_URL" in fetch("arxiv", "abs:GPU", extractors=WITH_MODEL)[1] and not services.requests
    services.faults = dict.fromkeys(range(3, 3 + ATTEMPTS), (503, ""))
    with ChatServer() as model:
        monkeypatch.setenv("KG_LLM_URL", model.url)
        monkeypatch.setenv("KG_LLM_MODEL", "tiny")
        for status, papers in ((1, 4), (0, 3)):
            ended, said = fetch("arxiv", "abs:GPU", "--page-size", "2", extractors=WITH_MODEL)
            assert (ended, said.count("Asking"), f"{papers} requests will go" in said) == (status, 1, True)
    assert len(model.requests) == len(library.papers()) == 7


@pytest.mark.parametrize("status", [200, 400])
def test_an_error_feed_is_an_error(fetch, services, library, status):
    services.faults[1] = (status, ERROR_FEED)
    code, said = fetch("arxiv", "abs:(")
    assert (code, "bad query" in said, len(services.requests), library.path.exists()) == (1, True, 1, False)


def test_no_results_is_no_error(fetch, services):
    status, said = fetch("arxiv", "abs:GPU", "--since", "2027")
    assert (status, "No papers were found" in said) == (0, True)


def test_ids_with_full_texts(fetch, services, library):
    services.pdfs = {"2601.00001v1": paper_pdf(), "2601.00002": b"Still being made."}
    arguments = ("arxiv", "--id", "arxiv.org/abs/2601.00001v1", "2601.00002", "--id", "2601.00099", "--pdf")
    status, said = fetch(*arguments)
    assert status == 1
    assert "only the abstract of 2601.00002" in said and "no paper 2601.00099" in said
    first, second = (library.paper(f"2601.0000{number}").paper for number in (1, 2))
    assert (first.title, first.body[:14], second.title, second.body) == ("Paper 1", "1 Introduction", "Paper 2", None)

    fetch(*arguments)
    assert [request["path"] for request in services.requests].count("/pdf/2601.00001v1") == 1
    assert library.paper("2601.00001").paper.body == first.body


def test_daily_papers(fetch, services, library):
    services.faults = {2: (429, ""), 4: (400, "")}
    arguments = ("daily-papers", "--week", "2026-01-14", "--match", "test [1-6]")
    assert (fetch(*arguments)[0], len(library.papers())) == (1, 5)
    assert (fetch(*arguments)[0], len(library.papers())) == (0, 6)
    assert [request["p"] for request in services.requests] == ["0", "1", "1", "2", "2", "3"]
    assert services.requests[0]["week"] == "2026-W03"


def test_a_service_that_cannot_be_reached(fetch, services):
    with Services() as closed:
        url = closed.url
    status, said = fetch("arxiv", "abs:GPU", "--base-url", url)
    assert (status, "Cannot reach" in said) == (1, True)


@pytest.mark.parametrize(
    "arguments",
    [
        "arxiv",
        "arxiv --id abc",
        'arxiv "GPU',
        "arxiv --id 2601.00001 --since 2026",
        "arxiv GPU --since 2026-13",
        "arxiv GPU --since 2026 --until 2025",
        "arxiv GPU --base-url nowhere",
        "daily-papers",
        "daily-papers --week 2026-W60",
        "daily-papers --month 2026-01 --date 2026-01-02",
    ],
)
def test_wrong_usage_sends_nothing(fetch, services, arguments):
    assert (fetch(*arguments.split())[0], services.requests) == (2, [])


def test_a_colon_in_a_search_is_punctuation_or_a_field():
    assert search_query(["Fuse-2: small, fast"]) == "all:Fuse-2 AND all:small AND all:fast"
    with pytest.raises(UsageError, match="no field author:"):
        search_query(["author:Quill"])
