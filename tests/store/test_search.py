"""The search index follows the papers, and `kg list` matches text however the index splits it."""

import sqlite3
from contextlib import closing

import pytest

from kg import Paper
from kg.store import search
from kg.store.folder import Folder
from tests.libraries import LOOM, WEFT, build

ODD = Paper(
    id="W4390000001",
    title="Größe: a C++ library",
    authors=("Zoë Weiß",),
    abstract='It is NOT "near" eﬃcient (yet), for 矩阵乘法 on\nsparse   input.',
    body="A selvedge keeps the cloth from fraying.",
)


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    return build(tmp_path_factory.mktemp("search"), WEFT, LOOM, ODD)


def matched(library, words):
    with Folder(library.path).read() as database:
        return database.column("SELECT id FROM search WHERE search MATCH ? ORDER BY rank", search.phrase(words))


@pytest.mark.parametrize(
    "words",
    [["C++"], ["GRÖSSE"], ["weiss", "zoë"], ["efficient"], ["乘法"], ["on sparse input"], ['NOT "near"'], ["(yet),"]],
    ids=" ".join,
)
def test_whatever_is_typed_is_text(library, words):
    assert [each.id for each in library.listing(*words)] == [ODD.id]


@pytest.mark.parametrize("words", ["weft OR loom", "we*", "label:weft", "selvedge", "zoe", "weft\0", "\udcff"])
def test_syntax_and_bodies_match_nothing(library, words):
    assert library.listing(words) == []


def test_a_word_may_be_part_of_another_and_every_word_counts(library):
    assert [each.id for each in library.papers("blas", "01.000")] == ["2401.00001"]
    assert library.papers("blas", "pytorch") == []


def test_the_index_follows_adds_edits_and_removals(tmp_path):
    library = build(tmp_path, WEFT, ODD)
    assert (matched(library, "keeps the cloth"), matched(library, "cloth the keeps")) == ([ODD.id], [])
    library.add(ODD.model_copy(update={"body": "A selvedge keeps the linen from fraying."}), extractors="rules")
    assert (matched(library, "cloth"), matched(library, "linen")) == ([], [ODD.id])
    library.remove(ODD.id)
    assert matched(library, "linen") == []
    with Folder(library.path).write() as database:
        assert search.is_sound(database)


def test_check_rebuilds_an_index_that_lacks_a_paper(tmp_path, caplog):
    library = build(tmp_path, WEFT, LOOM)
    with closing(sqlite3.connect(library.path / "library.sqlite")) as database, database:
        search.remove(database, WEFT.arxiv_id)
    assert matched(library, "cublas") == []
    assert library.check().problems == [] and "search index" in caplog.text
    assert matched(library, "cublas") == [WEFT.arxiv_id]
