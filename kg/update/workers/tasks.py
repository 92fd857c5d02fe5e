"""What travels to a worker and back, on this machine and on a cluster alike."""

import pickle
from collections.abc import Iterator, Sequence
from functools import lru_cache

from kg.extract import Analysis, Pipeline
from kg.model import Findings, Paper

_CHUNK = 32
"""Papers in one task: enough to fill the network's batches, few enough that all workers finish together."""

Packed = tuple[str, tuple[str, ...], tuple[str, ...]]
"""An analysis in transit. JSON is several times faster to read than pickled models."""


def chunks(papers: Sequence[Paper], workers: int) -> Iterator[bytes]:
    size = max(1, min(_CHUNK, len(papers) // (2 * workers)))
    return (pickle.dumps(papers[start : start + size]) for start in range(0, len(papers), size))


@lru_cache(maxsize=4)
def load_pipeline(pickled: bytes) -> Pipeline:
    pipeline: Pipeline = pickle.loads(pickled)
    return pipeline


def run(pipeline: bytes, papers: bytes) -> list[Packed]:
    analyses = load_pipeline(pipeline).run_all(pickle.loads(papers))
    return [(each.findings.model_dump_json(exclude_defaults=True), each.failures, each.dropped) for each in analyses]


def unpack(packed: Packed) -> Analysis:
    findings, failures, dropped = packed
    return Analysis(Findings.model_validate_json(findings), failures, dropped)
