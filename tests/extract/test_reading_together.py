import json

import numpy as np
import pytest

from kg.extract import Document, Pipeline
from kg.extract.learned import network, ties
from kg.extract.learned.extractor import read_together
from kg.model import Paper
from kg.resources import DATA
from kg.vocabulary import load_vocabulary


@pytest.fixture(scope="module")
def papers():
    rows = map(json.loads, (DATA / "sample.jsonl").read_text(encoding="utf-8").splitlines())
    return [Paper(title=row.get("title"), abstract=row["abstract"]) for row in rows]


def test_a_papers_states_are_the_same_to_the_bit_in_any_company(papers):
    together = [Document(paper, load_vocabulary()) for paper in papers]
    read_together(together)
    for document in together:
        assert document.has(network.token_states)
        alone = network.token_states(Document(document.paper, load_vocabulary()))
        assert np.array_equal(document.shared(network.token_states).tokens, alone.tokens)


def test_many_papers_come_back_in_order_with_their_own_findings(pipeline, papers, monkeypatch):
    monkeypatch.setattr("kg.extract.pipeline._GROUP_CHARACTERS", 4000)
    mixed = [*papers[:5], Paper(body="We ran it on an H100."), *papers[5:]]
    assert list(pipeline.run_all(mixed)) == list(map(pipeline.run, mixed))


def test_a_paper_that_the_network_cannot_read_fails_alone(papers, monkeypatch):
    pipeline, token_rows = Pipeline(load_vocabulary(), ["learned-names"]), network.token_rows
    expected = pipeline.run(papers[0])

    def failing(document):
        if document.paper is papers[1]:
            raise ValueError("unreadable")
        return token_rows(document)

    monkeypatch.setattr(network, "token_rows", failing)
    first, second = pipeline.run_all(papers[:2])
    assert first == expected
    assert second.failures == ("the extractor 'learned-names' failed: ValueError: unreadable",)


def test_the_questions_for_a_figure_do_not_grow_with_the_text(monkeypatch):
    questions, sizes = ties.questions, []

    def counted(document, figure, subjects):
        sizes.append(len(subjects))
        return questions(document, figure, subjects)

    monkeypatch.setattr(ties, "questions", counted)
    results = " ".join(f"Weft is {2 + at}.5x faster than Loom{at}X." for at in range(150))
    analysis = Pipeline(load_vocabulary(), ["learned"]).run(Paper(abstract=f"We present Weft. {results}"))
    assert [[rival.name for rival in claim.baselines] for claim in analysis.findings.claims] == [
        [f"Loom{at}X"] for at in range(150)
    ]
    assert max(sizes) == 81
