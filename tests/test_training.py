"""Training runs from end to end on a few papers, and NumPy reads the weights as PyTorch meant them."""

import importlib.util

import numpy as np
import pytest

from kg.extract import Document, Pipeline
from kg.extract.learned import figures, network, phrases
from kg.vocabulary import load_vocabulary
from tests.support import need
from training.corpus import LABELS, Example, as_paper, examples, read_rows

RESULT = {"text": "2.5x", "value": 2.5, "unit": "x", "metric": "speed", "whose": "own", "standing": "ahead"}
LABEL = {
    "id": "weft",
    "abstract": "We present Weft, a GPU kernel. We test it on an H100. Weft is 2.5x faster than the serial code.",
    "systems": [["Weft"]], "frameworks": [], "baselines": [], "workloads": [],
    "hardware": [{"model": "H100", "text": "H100", "role": "used"}],
    "results": [RESULT | {"against": [{"text": "the serial code", "kind": "cpu"}], "hardware": ["H100"]}],
}  # fmt: skip
WEFT = Example(as_paper(LABEL), LABEL)


@pytest.fixture(autouse=True)
def torch_is_installed():
    need(all(map(importlib.util.find_spec, ("torch", "sklearn"))), "needs PyTorch: pip install '.[train]'")


@pytest.fixture
def use_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(network, "WEIGHTS", tmp_path / "network.npz")
    network.network.cache_clear()
    yield network.WEIGHTS
    network.network.cache_clear()


def test_a_network_trained_on_a_few_papers_gives_their_rows(use_weights):
    from training.train import train

    others = [example for example in examples({}) if example.label["id"].startswith("ieee")][:6]
    train([*others, *[WEFT] * 6], [], use_weights, epochs=50)
    (claim,) = Pipeline(load_vocabulary(), ["learned"]).run(WEFT.paper).findings.claims
    assert (claim.value, claim.direction, [card.name for card in claim.hardware]) == (2.5, "better", ["NVIDIA H100"])
    assert [(rival.text, rival.kind) for rival in claim.against] == [("serial code", "cpu")]


def test_numpy_and_pytorch_agree(use_weights):
    import torch

    from training.batches import Index, collate
    from training.lessons import lesson
    from training.network import Network
    from training.weights import write_weights

    torch.manual_seed(0)
    taught = lesson(WEFT)
    index = Index.of([taught] * 4, ["word=rare"])
    vectors = np.random.default_rng(0).normal(size=(len(index.features) + 1, 8)).astype(np.float32)
    vectors[[0, *(row for feature, row in index.features.items() if not feature.startswith("word="))]] = 0
    model = Network(index, vectors).eval()
    write_weights(model.arrays(), index, {}, use_weights)
    with torch.no_grad():
        expected = model(collate([index.encode(taught)] * 2)).full

    document = Document(WEFT.paper, load_vocabulary())
    ((figure, question),) = figures.questions(document).items()
    (answer,) = network.network().ask(document, "figure", [question])
    sentences = {number: nearness for number, (_, nearness) in phrases.sentences_to_tag(figure, document).items()}
    tagged = network.network().tag(document, answer, sentences)
    assert np.allclose(answer.chances, expected["figure"][1].sigmoid(), atol=0.003)
    assert np.allclose(tagged, expected["phrase"][len(tagged) :].sigmoid(), atol=0.001)


def test_no_blind_paper_is_among_the_training_labels():
    blind = {row["id"] for path in (LABELS / "blind").glob("*.jsonl") for row in read_rows(path)}
    assert len(blind) > 500
    assert not blind & {row["id"] for path in LABELS.glob("*.jsonl") for row in read_rows(path)}
    files = [{row["file"] for row in read_rows(LABELS / "papers" / f"{name}.jsonl")} for name in ("blind", "real")]
    assert files[0].isdisjoint(files[1])
    assert not any("/dev/" in file for file in files[1])


def test_written_trees_give_what_they_were_taught(tmp_path):
    from kg.extract.learned.trees import read_judges
    from training.trees import Case, fit_trees, write_trees

    values = np.random.default_rng(0).random((300, 2))
    cases = [Case({"cited": a, "often": b}, a > 0.5 and b > 0.5) for a, b in values]
    write_trees({"baselines": fit_trees(cases)}, {"baselines": 0.5}, tmp_path / "trees.npz")
    judge = read_judges(tmp_path / "trees.npz")["baselines"]
    both, one, none = judge.chances([{"cited": 0.9, "often": 0.9}, {"cited": 0.9}, {"unheard of": 1}])
    assert both > 0.9 > 0.1 > max(one, none)


def test_the_made_up_papers_give_lessons_and_cases():
    from kg.extract.learned.full_text.role_facts import role_facts
    from training.judges import read_paper, role_cases
    from training.whole_papers import _with_roles, made_up_papers

    example = made_up_papers()[0]
    taught = {name for each in _with_roles([example]) for names in each.label["baselines"] for name in names}
    assert taught == {name for names in example.label["baselines"] for name in names}
    paper = read_paper(example)
    assert {case.is_right for case in role_cases(paper, role_facts(paper.reading), "baselines")} == {True, False}
