"""The labels in `labels/`, joined by arXiv id with papers that the repository does not hold."""

import gzip
import json
import re
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kg.extract.document import Excerpt
from kg.model import Paper

LABELS = Path(__file__).parent / "labels"
# A paper that shares this many five-word runs with a test paper is a rewording of it.
_REWORDED = 12
_HELD_OUT_ONE_IN = 9

Label = dict[str, Any]
"""Only what has a key is known: a label without `results` says nothing of the paper's results."""


@dataclass(frozen=True)
class Example:
    paper: Paper
    label: Label
    excerpt: Excerpt | None = None
    """The part of the paper's body that the label is about. Without one, it is about the title and the abstract."""

    @property
    def is_made_up(self) -> bool:
        """Then the label holds its own text, which was written for this project."""
        return "abstract" in self.label

    @property
    def is_held_out(self) -> bool:
        """A fixed sample that the network does not learn from. Its confidences and thresholds are fitted there."""
        return zlib.crc32(self.label["id"].encode()) % _HELD_OUT_ONE_IN == 0


def read_rows(path: Path) -> list[dict[str, Any]]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def as_paper(row: dict[str, Any]) -> Paper:
    return Paper(id=row["id"], title=row.get("title"), abstract=row["abstract"])


def corpus_rows(shared: Path) -> list[dict[str, Any]]:
    return [row for path in sorted((shared / "corpus").glob("*.jsonl.gz")) for row in read_rows(path)]


def training_papers(shared: Path) -> dict[str, Paper]:
    """Every paper that may be learned from: none of `dev` or `feed`, by id or by wording, and none of the blind set."""
    tests = [row for name in ("dev", "feed") for row in read_rows(shared / "eval" / f"{name}.papers.jsonl")]
    ids = {row["id"] for row in tests + read_rows(LABELS / "blind" / "arxiv.jsonl")}
    wording = {run for row in tests if not row["title"] for run in _runs(row["abstract"])}
    rows = read_rows(shared / "eval" / "train.papers.jsonl") + corpus_rows(shared)
    kept = (row for row in rows if row["id"] not in ids and len(_runs(row["abstract"]) & wording) < _REWORDED)
    return {row["id"]: as_paper(row) for row in kept}


def examples(papers: dict[str, Paper], folder: Path = LABELS) -> list[Example]:
    """A paper's lines in several files make one label."""
    labels: dict[str, Label] = {}
    for path in sorted(folder.glob("*.jsonl")):
        for row in read_rows(path):
            labels.setdefault(row["id"], {}).update(row)
    return [
        Example(as_paper(label) if "abstract" in label else papers[key], label)
        for key, label in sorted(labels.items())
        if key in papers or "abstract" in label
    ]


def unlabelled(papers: Iterable[Paper], labelled: Iterable[Example]) -> list[Example]:
    """The other papers, with labels that only say which questions to ask. A teacher gives the answers."""
    known = {example.label["id"] for example in labelled}
    asked: Label = {
        key: [] for key in ("hardware", "systems", "frameworks", "baselines", "workloads", "techniques", "results")
    }
    return [Example(paper, {"id": paper.id, **asked}) for paper in papers if paper.id not in known]


def _runs(text: str) -> set[str]:
    words = re.findall("[a-z]+", text.lower())
    return {" ".join(words[at : at + 5]) for at in range(len(words) - 4)}
