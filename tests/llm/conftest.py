import pytest

from kg import Library
from tests.llm.chat_server import ChatServer


@pytest.fixture
def server(monkeypatch):
    with ChatServer() as running:
        monkeypatch.setenv("KG_LLM_URL", running.url)
        monkeypatch.setenv("KG_LLM_MODEL", "tiny")
        monkeypatch.setattr("kg.extract.llm.client._WAITS", (0, 0, 0))
        yield running


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path / "library")
