"""A page holds only the newest papers, and only those are read."""

import json

import pytest
from lxml import html

from kg import Selection
from kg.errors import NotFoundError
from kg.explorer import reading
from kg.store import papers
from tests.answers.workshop import ANVIL, BELLOWS
from tests.explorer.whole_papers import EMERY, FILE
from tests.graph.network.snapshots import page_of


def data_of(page, name="library"):
    return json.loads(html.fromstring(page).get_element_by_id(name).text)


@pytest.fixture
def written(library, tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "MAX_PAPERS", 2)
    return lambda **options: library.export(tmp_path / "page.html", **options)[0].read_text(encoding="utf-8")


def test_older_papers_are_not_unpacked(written, monkeypatch):
    unpacked, parsed = set(), papers._shown
    monkeypatch.setattr(papers, "_shown", lambda row, *rest: unpacked.add(row[0]) or parsed(row, *rest))
    page = written()
    assert unpacked == {EMERY, FILE} == set(data_of(page, "news")["papers"])
    assert [data_of(page)["about"][key] for key in ("library", "selected")] == [7, 7]


@pytest.mark.parametrize(
    "filters",
    [
        {"until": "2024"},
        {"since": "2023", "hide": "A100"},
        {"around": ["cublas"]},
        {"around": [ANVIL, "amd"]},
        {"around": [f"system/{BELLOWS}/name/bellows"]},
        {"kinds": ["bottleneck"]},
        {"min_degree": 3},
    ],
)
def test_reading_a_part_selects_what_reading_all_does(written, library, filters):
    selection = Selection(**filters)
    part, whole = data_of(written(selection=selection)), data_of(page_of(library.snapshot(), selection))
    assert (part["about"]["library"], part["about"]["selected"]) == (7, len(whole["papers"]))
    assert [paper["texts"] for paper in part["papers"]] == [paper["texts"] for paper in whole["papers"][:2]] != []


def test_a_filter_that_nothing_passes_is_explained(written):
    with pytest.raises(NotFoundError, match="1 of 7 have no date"):
        written(selection=Selection(since="2030"))


def test_a_least_confidence_is_among_the_stated_filters(written):
    assert data_of(written(min_confidence=0.8))["about"]["filters"] == ["only findings of confidence 0.8 or more"]
