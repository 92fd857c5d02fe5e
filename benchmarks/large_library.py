"""Adds copies of the corpus through the rule extractors, but extracts only the first two of each paper.

The later copies differ from the second in one letter of a name and in a closing sentence without findings, so they take
its findings with that letter changed. Every 100th is extracted all the same, to check that. Storing and indexing are
those of `kg add`. This runs on whichever `kg` is on the path, release 0.1.0 included.

Run as: python benchmarks/large_library.py COPIES.jsonl LIBRARY
"""

import sys
from collections.abc import Iterator, Sequence

import copies

from kg import Library
from kg.extract import Analysis, Pipeline
from kg.model import Findings, Paper


class ReusingExecutor:
    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline
        self._second_copy: dict[int, str] = {}
        self._checked = self._different = 0

    def analyze(self, papers: Sequence[Paper]) -> Iterator[Analysis]:
        return map(self._analyze, papers)

    def _analyze(self, paper: Paper) -> Analysis:
        copy, at = copies.origin(paper.arxiv_id or "") or (0, 0)
        if copy < 2:
            analysis = self._pipeline.run(paper)
            if copy == 1:
                self._second_copy[at] = analysis.findings.model_dump_json(exclude_defaults=True)
            return analysis
        findings = self._second_copy[at]
        if name := copies.OWN_NAME.match(paper.title or ""):
            former = name[0][:-1] + copies.letter(1)
            if former.lower() in f"{paper.title} {paper.abstract}".lower():  # It is the start of another word.
                return self._pipeline.run(paper)
            findings = findings.replace(former, name[0]).replace(former.lower(), name[0].lower())
        reused = Analysis(Findings.model_validate_json(findings))
        if at % 100 == copy:
            self._checked += 1
            self._different += self._pipeline.run(paper).findings != reused.findings
        return reused

    def close(self) -> None:
        print(f"Of {self._checked} reused findings that were checked, {self._different} differ from extracted ones.")


if __name__ == "__main__":
    Library(sys.argv[2], executor=ReusingExecutor).add(sys.argv[1], extractors="rules")
