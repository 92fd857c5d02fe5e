"""The usual recipe: the graph in rdflib, loaded from its Turtle file and then queried.

Prints JSON: the CPU seconds of the load, and the seconds and rows of each query by its path.
One that is given up has no rows.
Run as: python benchmarks/peer.py PATIENCE_SECONDS GRAPH.ttl QUERY.rq...
"""

import json
import signal
import sys
import time
from pathlib import Path

import rdflib


class GivenUp(BaseException):
    """Not an Exception, which rdflib would take for a failed expression."""


def give_up(*_: object) -> None:
    raise GivenUp


def main(patience: str, turtle: str, *queries: str) -> None:
    start = time.process_time()
    graph = rdflib.Graph().parse(turtle, format="turtle")
    found: dict[str, object] = {"load": time.process_time() - start}
    graph.query("ASK {}")  # Builds the parser, so that the first query is as warm as the rest.
    signal.signal(signal.SIGPROF, give_up)
    for path in map(Path, queries):
        start = time.process_time()
        try:
            signal.setitimer(signal.ITIMER_PROF, int(patience))
            rows = len(graph.query(path.read_text(encoding="utf-8")))
            signal.setitimer(signal.ITIMER_PROF, 0)
        except GivenUp:
            rows = None
        found[str(path)] = (time.process_time() - start, rows)
    print(json.dumps(found))


if __name__ == "__main__":
    main(*sys.argv[1:])
