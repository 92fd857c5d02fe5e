"""Servers as they are: they refuse, throttle, hang and ramble. No paper is lost, and no key gets out."""

import json
import logging
import time
import traceback

import pytest

from kg import KgError, analyze
from kg.errors import UsageError
from tests.llm.chat_server import (
    GOOD,
    PAPER,
    RULES,
    WITH_MODEL,
    ChatServer,
    by_model,
    completion,
    others,
    refusal,
)

SECRET = "sk-0123456789abcdef"


def add(library, *papers):
    summary = library.add(*papers, extractors=WITH_MODEL, report=lambda notice: None)
    return " ".join(map(str, summary.notices)), summary.refused


@pytest.mark.parametrize("path", ["", "/", "/v1", "/v1/", "/v1/chat/completions"])
def test_the_request(server, monkeypatch, path):
    monkeypatch.setenv("KG_LLM_URL", f"http://{server.host}{path}")
    monkeypatch.setenv("KG_LLM_KEY", SECRET)
    assert by_model(analyze(PAPER, extractors=WITH_MODEL))
    [request] = server.requests
    assert (server.paths, server.headers[0]["Authorization"]) == (["/v1/chat/completions"], f"Bearer {SECRET}")
    assert (request["model"], request["temperature"]) == ("tiny", 0)
    schema = request["response_format"]["json_schema"]["schema"]
    assert json.dumps(schema, separators=(",", ":")) in request["messages"][0]["content"]


@pytest.mark.parametrize(
    ("answer", "requests", "cause"),
    [
        (refusal(401, "Incorrect API key"), 1, "401 Unauthorized. Set KG_LLM_KEY"),
        (refusal(404, "model 'tiny' not found"), 1, "model 'tiny' not found. Check KG_LLM_MODEL"),
        (refusal(429, "Slow down", Retry_After="3600"), 1, "a wait of 3,600 s"),
        (refusal(429, "insufficient_quota"), 1, "insufficient_quota"),
        (refusal(429, "Slow down"), 4, "429 Too Many Requests: Slow down"),
        (refusal(503, "Loading model"), 12, "Loading model"),
        (refusal(500, "Context size has been exceeded."), 3, "Context size"),
        ((200, "<html>A chat page</html>", {}), 3, "gave no chat completion. Check that KG_LLM_URL"),
        ((200, "null", {}), 3, "gave no chat completion"),
        ((200, {"choices": [{"message": None}]}, {}), 3, "gave no chat completion"),
        ((200, "{", {"Content-Length": 99}), 3, "broke off"),
    ],
)
def test_a_server_that_fails_is_soon_left_alone(server, library, answer, requests, cause):
    server.usual = answer
    said, refused = add(library, PAPER, others(5))
    assert (len(server.requests), len(refused), len(library.papers())) == (requests, 1, 6)
    assert cause in said and "6 requests are unanswered" in said
    assert library.paper(PAPER.arxiv_id).findings.claims == analyze(PAPER, extractors=RULES).claims


def test_nobody_listens(server, library, monkeypatch):
    with ChatServer() as gone:
        monkeypatch.setenv("KG_LLM_URL", gone.url)
    with pytest.raises(KgError, match=f"Cannot reach {gone.host}"):
        library.add(PAPER, extractors=WITH_MODEL)
    assert library.paper(PAPER.arxiv_id).findings.claims


def test_retry_after_is_heeded(server, library):
    times = []
    server.script = [lambda _: times.append(time.monotonic()) or refusal(429, Retry_After="0.3")]
    server.usual = lambda _: times.append(time.monotonic()) or completion(GOOD)
    assert not add(library, PAPER)[1]
    assert times[1] - times[0] >= 0.3


def test_after_a_time_out_the_rest_goes_on_and_only_that_request_is_sent_again(server, library, monkeypatch):
    monkeypatch.setenv("KG_LLM_TIMEOUT", "2")
    server.script = [server.hang]
    assert "did not answer within 2 s" in add(library, PAPER, others(1))[0]
    assert [bool(by_model(each.findings)) for each in library.papers()] == [False, True]
    assert not add(library, PAPER, others(1))[1]
    assert len(server.requests) == 3


@pytest.mark.parametrize(
    ("refuses", "message", "tries"),
    [
        (lambda r: r.get("response_format", {}).get("type") == "json_schema", "unknown variant `json_schema`", 2),
        (lambda r: "response_format" in r, "'response_format' is not supported", 3),
        (lambda r: "max_tokens" in r, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.", 2),
        (lambda r: "temperature" in r, "Unsupported value: 'temperature' does not support 0 with this model.", 2),
    ],
)
def test_what_a_server_refuses_is_left_out_from_then_on(server, library, refuses, message, tries):
    server.usual = lambda request: refusal(400, message) if refuses(request) else completion(GOOD)
    add(library, others(2))
    assert len(server.requests) == tries + 1
    assert all(by_model(each.findings) for each in library.papers())


@pytest.mark.parametrize("content", [None, "null", "As a language model, I \ud800 enjoy papers."])
def test_a_useless_reply_is_paid_for_once_unless_all_is_asked_again(server, library, content):
    server.script = [completion(content)]
    for _ in range(2):
        assert "1 reply held no rows" in add(library, PAPER)[0]
    assert len(server.requests) == 1
    assert library.paper(PAPER.arxiv_id).findings.claims
    for _ in range(2):
        library.refresh(extractors=WITH_MODEL, everything=True)
    assert len(server.requests) == 2
    assert by_model(library.paper(PAPER.arxiv_id).findings)


def test_a_cut_reply_gives_its_finished_rows_and_is_asked_again_only_with_more_room(server, library, monkeypatch):
    server.script = [completion(GOOD[:-3] + '[{"quote": "We', "length")]
    for _ in range(2):
        assert "1 reply was cut short" in add(library, PAPER)[0]
    assert by_model(library.paper(PAPER.arxiv_id).findings)
    monkeypatch.setenv("KG_LLM_MAX_TOKENS", "8000")
    assert "cut" not in add(library, PAPER)[0]
    assert [request["max_tokens"] for request in server.requests] == [2000, 8000]


def test_a_redirect_is_not_followed(server, library, monkeypatch):
    monkeypatch.setenv("KG_LLM_KEY", SECRET)
    with ChatServer() as elsewhere:
        server.usual = refusal(307, Location=f"{elsewhere.url}/chat/completions")
        assert "no redirect is followed" in add(library, PAPER)[0]
        assert elsewhere.requests == []


@pytest.mark.parametrize(
    "settings",
    [
        {"KG_LLM_KEY": SECRET},
        {"KG_LLM_URL": f"http://me:{SECRET}@HOST/v1"},
        {"KG_LLM_URL": f"http://HOST/v1?api-key={SECRET}"},
    ],
)
def test_a_secret_reaches_the_server_and_nothing_else(server, library, monkeypatch, caplog, tmp_path, settings):
    for name, value in settings.items():
        monkeypatch.setenv(name, value.replace("HOST", server.host))
    caplog.set_level(logging.DEBUG)

    def echo():
        return f"{SECRET} {server.headers[-1]['Authorization']} {server.paths[-1]}"

    server.script = [
        lambda _: completion(f"{echo()} {GOOD}"),
        lambda _: refusal(400, echo()),
        refusal(401, SECRET[:12]),
    ]
    with pytest.raises(KgError) as raised:
        library.add(others(3), extractors=WITH_MODEL)
    library.export(tmp_path / "graph.ttl", tmp_path / "graph.html")

    sent = (server.headers[0]["Authorization"] or "").partition(" ")[2] or server.paths[0].partition("=")[2]
    assert sent in (SECRET, "bWU6c2stMDEyMzQ1Njc4OWFiY2RlZg==")
    shown = "".join([caplog.text, *traceback.format_exception(raised.value)]).encode()
    stored = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert b"llm:tiny" in stored and b"400" in shown
    assert not any(secret.encode() in shown + stored for secret in (SECRET[:12], sent))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("KG_LLM_URL", ""),
        ("KG_LLM_MODEL", " "),
        ("KG_LLM_URL", f"localhost:1/{SECRET}"),
        ("KG_LLM_URL", f"http://me:{SECRET}/x@localhost/v1"),
        ("KG_LLM_KEY", f"Bearer {SECRET}"),
        ("KG_LLM_KEY", f"{SECRET}\né"),
        ("KG_LLM_TIMEOUT", "soon"),
        ("KG_LLM_PARALLEL", "0"),
    ],
)
def test_a_bad_setting_is_named_before_anything_is_done(server, library, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(UsageError, match=name) as raised:
        library.add(PAPER, extractors="llm")
    assert SECRET not in "".join(traceback.format_exception(raised.value))
    assert not library.path.exists()
