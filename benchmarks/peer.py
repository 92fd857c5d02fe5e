"""kg beside the usual recipe: the graph in rdflib, loaded from its Turtle file. They take turns at each query.

Files of one name are wordings of one query. kg runs the first, and rdflib all of them, of which the quickest counts.
Prints JSON: the CPU seconds of rdflib's load and, for each query, the seconds and rows of kg and of rdflib. One that
rdflib is stopped at has no rows.
Run as: python benchmarks/peer.py PATIENCE_SECONDS LIBRARY GRAPH.ttl QUERY.rq...
"""

import gc
import json
import signal
import sys
import time
from collections import defaultdict
from operator import itemgetter
from pathlib import Path

import rdflib
from warm_queries import timed

from kg import Library


class GivenUp(BaseException):
    """Not an Exception, which rdflib would take for a failed expression."""


def give_up(*_: object) -> None:
    raise GivenUp


def timed_in_rdflib(graph: rdflib.Graph, query: Path, patience: int) -> tuple[float, int | None]:
    start = time.process_time()
    try:
        signal.setitimer(signal.ITIMER_PROF, patience)
        rows = len(graph.query(query.read_text(encoding="utf-8")))
        signal.setitimer(signal.ITIMER_PROF, 0)
    except GivenUp:
        rows = None
    return time.process_time() - start, rows


def main(patience: str, path: str, turtle: str, *queries: str) -> None:
    start = time.process_time()
    graph = rdflib.Graph().parse(turtle, format="turtle")
    found: dict[str, object] = {"load": time.process_time() - start}
    graph.query("ASK {}")  # Builds the parser, so that the first query is as warm as the rest.
    gc.freeze()  # Or a search of the graph for cycles would be charged to whichever query it fell in.
    signal.signal(signal.SIGPROF, give_up)
    library, wordings = Library(path), defaultdict(list)
    for query in map(Path, queries):
        wordings[query.stem].append(query)
    for name, files in wordings.items():
        ours, theirs = timed(library, files[0]), [timed_in_rdflib(graph, each, int(patience)) for each in files]
        if theirs[0][1] not in (ours[1], None):
            sys.exit(f"{name} gives {ours[1]} rows here and {theirs[0][1]} in rdflib.")
        found[name] = (ours, min(theirs, key=itemgetter(0)))
    print(json.dumps(found))


if __name__ == "__main__":
    main(*sys.argv[1:])
