"""`python -m training.score`: on made-up texts, and against the scorers that came with the `dev` labels."""

import json
import subprocess
import sys

import pytest

from tests.llm.chat_server import PAPER, ChatServer, refusal
from tests.support import ROOT
from training import score
from training.corpus import read_rows
from training.scoring.links import score_links
from training.scoring.papers import score_papers
from training.scoring.rows import score_rows

WIN = {"value": 2.5, "unit": "x", "metric": "speed", "whose": "own", "standing": "ahead"}
CUBLAS = {"against": [{"text": "cuBLAS", "kind": "named"}]}
FASTER = "We present Weft, a kernel library. Weft is 2.5x faster than cuBLAS."


@pytest.fixture
def run(tmp_path, monkeypatch, capfd):
    def scored(labels, *options):
        (tmp_path / "blind").mkdir(exist_ok=True)
        lines = (json.dumps({"id": f"text-{at}", **label}) + "\n" for at, label in enumerate(labels))
        (tmp_path / "blind" / "who-won.jsonl").write_text("".join(lines))
        monkeypatch.setattr(score, "LABELS", tmp_path)
        score.main(["who-won", *options])
        return [" ".join(line.split()) for line in capfd.readouterr().out.splitlines()]

    return scored


@pytest.fixture
def server(monkeypatch):
    with ChatServer() as running:
        monkeypatch.setenv("KG_LLM_URL", running.url)
        monkeypatch.setenv("KG_LLM_MODEL", "tiny")
        yield running


def test_the_command_prints_figures_and_no_mistakes(run):
    labels = [
        {"abstract": FASTER, "baselines": [["cuBLAS"]], "results": [WIN | CUBLAS]},
        {"abstract": FASTER, "baselines": [["cuBLAS"], ["Loom"]], "results": [WIN | CUBLAS | {"hardware": ["H100"]}]},
        {"abstract": FASTER, "baselines": [], "results": [WIN | CUBLAS | {"standing": "behind"}]},
        {"abstract": "We study looms.", "baselines": [], "results": [WIN]},
    ]
    lines = run(labels, "--extractors", "rules")
    assert lines[:3] == ["Whole rows: 0.250 of 4 labelled", "True rows: 0.667 of 3 given", "Losses shown as wins: 1"]
    assert {"relative 1.000 0.750 0.857 4", "behind (1) 1 0 0 0", "ahead (3) 2 0 0 1"} <= set(lines)
    links = lines[lines.index("Links precision recall F1 labels") + 1 :]
    assert links[:3] == ["baselines 0.667 0.667 0.667 3", "", "Confidence findings mean right"]
    steps = [line.split() for line in links[3:]]
    assert sum(int(step[3]) for step in steps) == 6
    assert round(sum(int(step[3]) * float(step[5]) for step in steps)) == 5
    assert not any(word in line for line in lines for word in ("Weft", "Loom", "cuBLAS", "H100", "text-"))


def test_a_model_is_scored_and_asked_only_once(run, server, tmp_path):
    labels = [{"abstract": PAPER.abstract, "results": [{"value": 41, "unit": "ms", "metric": "speed"}]}]
    assert "absolute 0.000 0.000 0.000 1" in run(labels, "--extractors", "rules")
    for _ in range(2):
        lines = run(labels, "--extractors", "rules,llm", "--library", str(tmp_path / "replies"))
        assert "absolute 1.000 1.000 1.000 1" in lines
    assert len(server.requests) == 1


def test_a_model_that_does_not_answer_gets_no_score(run, server):
    server.usual = refusal(401)
    with pytest.raises(SystemExit, match="Nothing is scored"):
        run([{"abstract": PAPER.abstract, "results": []}], "--extractors", "rules,llm")


def test_a_set_without_its_papers_names_those_that_work(capsys):
    with pytest.raises(SystemExit):
        score.main(["arxiv"])
    assert "or score older-style or who-won" in capsys.readouterr().err


def test_scoring_needs_nothing_that_only_training_does():
    check = "import sys, training.score; sys.exit(bool({'torch', 'sklearn'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", check], cwd=ROOT).returncode == 0


def reference(scorer, labels, records, folder):
    out = folder / "out.jsonl"
    out.write_text("".join(json.dumps(record) + "\n" for record in records))
    return json.loads(subprocess.check_output([sys.executable, "-B", scorer, labels, out, "--json"]))


def figures(tallies):
    measures = ("precision", "recall", "f1", "labels")
    return {line: {name: getattr(tally, name) for name in measures} for line, tally in tallies.items()}


def row_figures(pairs):
    rows = score_rows(pairs)
    false_wins = rows.outcomes["behind", "ahead"]
    return figures(rows.parts) | {"true rows": rows.true_rows, "whole rows": rows.whole_rows, "false wins": false_wins}


def test_abstracts_score_as_with_the_reference_scorers(shared, tmp_path):
    labels = score.read_set("dev", shared)
    records = score.extract(labels)
    pairs = list(zip(labels, records, strict=True))
    rows = reference(shared / "results/score.py", shared / "results/abstracts.dev.labels.jsonl", records, tmp_path)
    assert row_figures(pairs) == rows
    links = reference(shared / "eval/score.py", shared / "eval/dev.labels.jsonl", records, tmp_path)
    ours = figures(score_links(pairs))
    assert len(ours) == 10
    assert ours == {line: links[line] for line in ours}


def test_whole_papers_score_as_with_the_reference_scorer(shared, tmp_path):
    labels = read_rows(shared / "results/papers.dev.labels.jsonl")[:3]
    (tmp_path / "labels.jsonl").write_text("".join(json.dumps(label) + "\n" for label in labels))
    records = score.extract([{"file": shared / "papers" / "dev" / f"{label['id']}.pdf"} for label in labels])
    pairs = list(zip(labels, records, strict=True))
    expected = reference(shared / "results/score.py", tmp_path / "labels.jsonl", records, tmp_path)
    assert expected["whole rows"] > 0
    assert row_figures(pairs) | figures(score_papers(pairs)) == expected
