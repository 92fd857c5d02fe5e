"""Extracts a set of labelled papers that training leaves out, and prints how well the findings agree with the labels.

It prints no mistakes, so that a blind set stays blind.
"""

import argparse
import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from training.corpus import LABELS, Label, corpus_rows, examples, read_rows, training_papers
from training.scoring.tables import tables
from training.scoring.tally import Json

_WITH_THEIR_TEXT = ("older-style", "who-won")
_FROM_SHARED = ("arxiv", "papers", "held-out", "dev")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m training.score", description=__doc__)
    parser.add_argument("set", choices=_WITH_THEIR_TEXT + _FROM_SHARED, help="all but the first two need --shared")
    parser.add_argument("--extractors", metavar="NAMES", help="as for `kg extract`: rules, llm or rules,llm, say")
    parser.add_argument("--library", metavar="DIR", help="use its vocabulary, and keep a model's replies there")
    parser.add_argument("--shared", metavar="DIR", type=Path, help="holds corpus/, eval/, papers/ and results/")
    args = parser.parse_args(arguments)
    if args.set in _FROM_SHARED and not (args.shared and (args.shared / "corpus").is_dir()):
        parser.error(
            f"the papers of {args.set} are not in the repository: give --shared the folder that holds corpus/,"
            f" or score {' or '.join(_WITH_THEIR_TEXT)}"
        )

    labels = read_set(args.set, args.shared)
    options = [f"--{name}={value}" for name in ("extractors", "library") if (value := getattr(args, name))]
    print(*tables(list(zip(labels, extract(labels, options), strict=True))), sep="\n")


def read_set(name: str, shared: Path) -> list[Label]:
    """Each label with its paper: a `file`, or an `abstract` and perhaps a `title`."""
    if name == "papers":
        return [label | {"file": shared / label["file"]} for label in read_rows(LABELS / "papers" / "blind.jsonl")]
    if name == "held-out":
        held_out = (each for each in examples(training_papers(shared)) if each.is_held_out and not each.is_made_up)
        return [each.label | {"title": each.paper.title, "abstract": each.paper.abstract} for each in held_out]
    if name == "dev":
        files = ("eval/dev.papers.jsonl", "eval/dev.labels.jsonl", "results/abstracts.dev.labels.jsonl")
        papers, links, results = ({row["id"]: row for row in read_rows(shared / file)} for file in files)
        return [papers[key] | links[key] | results.get(key, {}) for key in papers]
    labels = read_rows(LABELS / "blind" / f"{name}.jsonl")
    texts = {row["id"]: row for row in corpus_rows(shared)} if name in _FROM_SHARED else {}
    return [texts.get(label["id"], {}) | label for label in labels]


def extract(labels: list[Label], options: Sequence[str] = ()) -> list[Json]:
    """A line of `kg extract` for each label. The extractors get its text and nothing else of it."""
    with TemporaryDirectory() as folder:
        abstracts = Path(folder) / "abstracts.jsonl"
        texts = ({key: label.get(key) for key in ("id", "title", "abstract")} for label in labels)
        abstracts.write_text("".join(json.dumps(text) + "\n" for text in texts), encoding="utf-8")
        inputs = [label["file"] for label in labels if "file" in label] or [abstracts]
        run = subprocess.run([sys.executable, "-m", "kg", "extract", *options, *inputs], stdout=subprocess.PIPE)
    if run.returncode:
        raise SystemExit("Nothing is scored, as `kg extract` failed and the figures would mislead.")
    return [json.loads(line) for line in run.stdout.splitlines()]


if __name__ == "__main__":
    main()
