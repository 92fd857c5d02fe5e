from itertools import count

import pytest

from tests.answers import workshop
from tests.explorer import whole_papers
from tests.explorer.browsers import browser, load, save, tab, watched  # noqa: F401
from tests.graph.network.snapshots import page_of, rivalry, snapshot


@pytest.fixture
def open_file(tab, tmp_path_factory):  # noqa: F811
    def open_at(file, state="", **size):
        load(tab, f"{file.as_uri()}#{state}", **size)
        tab.wait_for_selector("body[data-ready]")
        return tab

    with watched(tab, tmp_path_factory.getbasetemp().as_uri()):
        yield open_at


@pytest.fixture
def explore(open_file, tmp_path):
    """Opens the page of some drafts."""
    numbers = count()

    def open_page(drafts=None, state="", selection=None, **size):
        file = tmp_path / f"page{next(numbers)}.html"
        library = snapshot(*(rivalry() if drafts is None else drafts))
        file.write_text(page_of(library, selection), encoding="utf-8")
        return open_file(file, state, **size)

    return open_page


@pytest.fixture(scope="session")
def library(tmp_path_factory):
    """The workshop's papers in two adds, the later with two whole papers. No test may change it."""
    path = tmp_path_factory.mktemp("explored") / "library"
    workshop.add(path, *workshop.earlier())
    library = workshop.add(path, *workshop.latest(), whole_papers.emery(), whole_papers.file())
    library.follow("cuBLAS")
    library.export(path.with_name("page.html"))
    return library


@pytest.fixture
def visit(open_file, library):
    """Opens the page of the stored library."""
    return lambda state="", **size: open_file(library.path.with_name("page.html"), state, **size)
