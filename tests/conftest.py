import os
import signal

import pytest
from hypothesis import settings

from tests.support import SHARED, need

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A run that is started in the background ignores Ctrl-C, and so would the commands that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def shared():
    need(SHARED.is_dir(), "needs the ../shared folder of real papers and exports")
    return SHARED


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch):
    monkeypatch.delenv("KG_LIBRARY", raising=False)
    monkeypatch.delenv("COLUMNS", raising=False)  # Parallel workers inherit one from readline.
    for name in [name for name in os.environ if name.startswith("KG_LLM_")]:
        monkeypatch.delenv(name)
