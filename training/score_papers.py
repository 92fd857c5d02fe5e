"""Scores the blind PDFs with the shared scorer, on all their pages. It prints no mistakes, so that they stay blind."""

import argparse
import runpy
from pathlib import Path

from kg.extract import Pipeline
from kg.extract.record import as_record
from kg.sources import read
from kg.vocabulary import load_vocabulary
from training.corpus import read_rows
from training.whole_papers import PAPERS


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.score_papers", description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds papers/ and results/")
    parser.add_argument("--extractors", nargs="*")
    args = parser.parse_args()

    score = runpy.run_path(str(args.shared / "results" / "score.py"))["Score"]()
    pipeline = Pipeline(load_vocabulary(), args.extractors)
    for label in read_rows(PAPERS / "blind.jsonl"):
        paper = next(read(args.shared / label["file"]))
        record = as_record(paper, pipeline.run(paper).findings, pipeline.vocabulary)
        score.paper(label["id"], label, record)
        given = [each for each in record["claims"] + record["measurements"] if each["field"] == "body"]
        for page in range(1, len(paper.page_starts) + 1):
            on_page = ([each for each in results if each["page"] == page] for results in (label["results"], given))
            score.results(label["id"], *on_page)
    for name, figure in score.figures().items():
        numbers = figure.values() if isinstance(figure, dict) else [figure]
        print(f"{name:19}", *(f"{number:7.3g}" for number in numbers))


if __name__ == "__main__":
    main()
