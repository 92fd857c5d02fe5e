"""Saved queries through `Library.query`, each after one run that warms it.

Prints JSON: for each, the mean CPU seconds of this process and the query's child, and the rows.
Run as: python benchmarks/warm_queries.py LIBRARY QUERY.rq...
"""

import json
import sys
import time
from pathlib import Path

import psutil

from kg import Library

_LEAST_SECONDS = 0.4
"""A child's CPU time is counted in hundredths of a second, so a quick query is repeated."""


def timed(library: Library, query: Path) -> tuple[float, int]:
    text = query.read_text(encoding="utf-8")
    rows = library.query(text, timeout=600)
    assert isinstance(rows, list)
    children = psutil.Process().children()

    def cpu() -> float:
        return time.process_time() + sum(sum(child.cpu_times()[:2]) for child in children)

    start, runs = cpu(), 0
    while (spent := cpu() - start) < _LEAST_SECONDS:
        library.query(text, timeout=600)
        runs += 1
    return spent / runs, len(rows)


def main(path: str, *queries: str) -> None:
    library = Library(path)
    print(json.dumps({query.stem: timed(library, query) for query in map(Path, queries)}))


if __name__ == "__main__":
    main(*sys.argv[1:])
