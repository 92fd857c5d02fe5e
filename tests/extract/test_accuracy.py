"""The shipped extractors on real papers. The floors sit just under the figures in docs/accuracy.md."""

import json
import subprocess
import sys
from collections import Counter

import pytest

import kg
from kg.extract import Pipeline, as_record
from kg.vocabulary import load_vocabulary

LINK_FLOORS = {
    "hardware": 0.96, "frameworks": 0.775, "baselines": 0.76, "techniques": 0.785, "claims": 0.87,
    "systems": 0.9, "workloads": 0.76, "bottlenecks": 0.75,
}  # fmt: skip
FIGURE_FLOORS = {"relative": 0.92, "absolute": 0.9}
PRECISION_AND_RECALL_FLOORS = {"against": (0.85, 0.73), "hardware": (0.89, 0.715), "workloads": (0.81, 0.465)}
PAPER_FLOORS = {
    "title": 1, "paper-hardware": 0.96, "paper-gpus": 0.68, "paper-frameworks": 0.76, "paper-versions": 0.86,
    "paper-baselines": 0.76, "paper-workloads": 0.65, "headline-baseline": 0.69, "headline-hardware": 0.68,
    "relative": 0.82,
}  # fmt: skip


def scored(records, labels, out):
    out.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
    scorer = [sys.executable, "-B", labels.with_name("score.py"), labels, out, "--json"]
    return json.loads(subprocess.check_output(scorer))


@pytest.fixture(scope="module")
def score(shared, tmp_path_factory):
    pipeline, out = Pipeline(load_vocabulary()), tmp_path_factory.mktemp("dev") / "dev.jsonl"
    papers = kg.read(shared / "eval" / "dev.papers.jsonl")
    records = [as_record(paper, pipeline.run(paper).findings, pipeline.vocabulary) for paper in papers]
    return lambda labels: scored(records, shared / labels, out)


def test_links_on_dev_do_not_fall_back(score):
    scores = score("eval/dev.labels.jsonl")
    assert not {field: scores[field]["f1"] for field, floor in LINK_FLOORS.items() if scores[field]["f1"] < floor}


def test_rows_on_dev_do_not_fall_back(score):
    scores = score("results/abstracts.dev.labels.jsonl")
    assert scores["whole rows"] >= 0.44
    assert scores["true rows"] >= 0.745
    assert scores["false wins"] == 0
    assert not {kind: scores[kind]["f1"] for kind, floor in FIGURE_FLOORS.items() if scores[kind]["f1"] < floor}
    for part, (precision, recall) in PRECISION_AND_RECALL_FLOORS.items():
        assert scores[part]["precision"] >= precision, part
        assert scores[part]["recall"] >= recall, part


def test_whole_papers_on_dev_do_not_fall_back(shared, tmp_path):
    pipeline, out = Pipeline(load_vocabulary()), tmp_path / "dev.jsonl"
    papers = kg.read(shared / "papers" / "dev")
    records = [as_record(paper, pipeline.run(paper).findings, pipeline.vocabulary) for paper in papers]
    scores = scored(records, shared / "results" / "papers.dev.labels.jsonl", out)
    assert not {part: scores[part]["f1"] for part, floor in PAPER_FLOORS.items() if scores[part]["f1"] < floor}
    assert scores["true rows"] >= 0.75
    assert scores["false wins"] == 0


def test_counts_in_the_two_reading_lists(shared, pipeline):
    files = [shared / "corpus" / name for name in ("daily-papers.txt", "gpu-abstracts-recent.txt")]
    counts = Counter()
    for paper in (paper for path in files for paper in kg.read(path)):
        links = {(link.relation, link.entity.id) for link in pipeline.run(paper).findings.links}
        cards = (pipeline.vocabulary.terms.get(key) for relation, key in links if relation == "usesHardware")
        counts.update(links | {("usesArchitecture", card.architecture) for card in cards if card})
    cards = {slug: counts["usesHardware", f"hardware/{slug}"] for slug in ("a100", "h100", "rtx-4090", "rtx-5090")}
    assert cards == {"a100": 12, "h100": 8, "rtx-4090": 7, "rtx-5090": 3}
    assert counts["usesArchitecture", "architecture/blackwell"] == 4
    assert counts["comparesWith", "software/cublas"] == 3
