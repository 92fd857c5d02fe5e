"""After a change to the vocabulary, the index is mended where it changed, and then equals a rebuilt one."""

import shutil

import pytest

from kg import Library, Paper
from kg.update import graph
from tests.libraries import LOOM, PASTED, WEFT, build, exported, indexed, numbered

SPINDLE = Paper(
    arxiv_id="2401.00002", abstract="Our solver on an RX 7900 XTX is 2x faster than Spindle-2 and than Bobbin."
)
PAPERS = [WEFT, LOOM, PASTED, SPINDLE, *numbered(12)]
WEFT_ID, LOOM_ID = WEFT.arxiv_id, LOOM.doi

# The file, its text, and the papers whose own triples change though they are not extracted again.
CHANGES = {
    "a card's memory": ("hardware.csv", "id,memory_gb\nh100,94\n", []),
    "a card's architecture": ("hardware.csv", "id,architecture\nrx-7900-xtx,rdna-2\n", [SPINDLE.arxiv_id]),
    "a new card": ("hardware.csv", "id,name,vendor,architecture\nrtx-7090,RTX 7090,NVIDIA,rubin\n", None),
    "an architecture that lacks FP8": ("architectures.csv", "id,name,vendor\nlovecraft,Lovecraft,NVIDIA\n", []),
    "the name of a term that no paper names": ("techniques.csv", "id,name\nkernel-engineering,Kernel craft\n", []),
    "another broader term": ("techniques.csv", "id,broader\nkernel-fusion,size-reduction\n", [WEFT_ID]),
    "a move far above": ("techniques.csv", "id,broader\nstructured-sparsity,quantization\n", [LOOM_ID]),
    "the family of a name": ("software.csv", "id,name\nspindle,Spindle\n", []),
    "an alias that papers use as a name": ("software.csv", "id,name,aliases\nreel,Reel,Bobbin\n", []),
}


@pytest.fixture(scope="module")
def pristine(tmp_path_factory):
    return build(tmp_path_factory.mktemp("vocabulary") / "library", PAPERS)


@pytest.fixture
def library(pristine, tmp_path):
    return Library(shutil.copytree(pristine.path, tmp_path / "library"))


def change(library, name, text):
    (library.path / "vocabulary").mkdir()
    (library.path / "vocabulary" / name).write_text(text, encoding="utf-8")


def papers_indexed_by(action, monkeypatch):
    seen, real = [], graph.paper_triples
    with monkeypatch.context() as patch:
        patch.setattr(graph, "paper_triples", lambda paper, *more: seen.append(paper.id) or real(paper, *more))
        action()
    return sorted(seen)


def rebuilt(library):
    return set(exported(library).splitlines())


@pytest.mark.parametrize(("name", "text", "papers"), CHANGES.values(), ids=CHANGES)
def test_the_next_add_mends_the_index_and_so_does_undoing_the_change(library, monkeypatch, name, text, papers):
    before = indexed(library)
    change(library, name, text)
    seen = papers_indexed_by(lambda: library.add(numbered(1), extractors="rules"), monkeypatch)
    assert seen == (papers or [])
    assert indexed(library) == rebuilt(library)
    assert papers is None or indexed(library) != before  # A new card shows only once its paper is extracted again.

    assert len(papers_indexed_by(library.refresh, monkeypatch)) <= 1
    assert indexed(library) == rebuilt(library) != before
    shutil.rmtree(library.path / "vocabulary")
    assert len(papers_indexed_by(library.refresh, monkeypatch)) <= 1
    assert indexed(library) == before
