"""Filling a generation of the index."""

from collections import deque
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import product
from pathlib import Path

from pyoxigraph import NamedNode, RdfFormat, Store

from kg.graph.rdf.formats import chunks
from kg.graph.rdf.namespaces import KG, entity_iri, paper_iri

_CHUNK_BYTES = 24 << 20
"""The bulk loader holds all that it is given, several times over."""

_LOADERS = 2
"""Loading a chunk takes about twice as long as making it."""

_BULK_BYTES = 2 << 20
"""Below this, a transaction is quicker and leaves fewer files."""


def load(
    generation: Path, triples: Iterable[str], *, drop_papers: Iterable[str] = (), drop_entities: Iterable[str] = ()
) -> None:
    """Take out all that the given papers and entities own, and then put in `triples`."""
    store = Store(generation)
    try:
        for subject in [*_owned(store, drop_papers), *(NamedNode(entity_iri(each)) for each in drop_entities)]:
            for quad in list(store.quads_for_pattern(subject, None, None)):
                store.remove(quad)
        loaded = _fill(store, triples)
        store.flush()
        if loaded > _CHUNK_BYTES:
            store.optimize()  # Each chunk leaves tables of its own, which every lookup would have to visit.
    finally:
        del store  # The only way to close it, and a traceback would keep it open.
    Store(generation)  # Only on opening does RocksDB delete its flushed log, which each query would check for damage.


def _fill(store: Store, triples: Iterable[str]) -> int:
    """Chunks are loaded while the next is made. Returns the bytes loaded."""
    loaded = 0
    loading: deque[Future[None]] = deque()
    with ThreadPoolExecutor(_LOADERS) as threads:
        for chunk in chunks(triples, _CHUNK_BYTES):
            if len(loading) == _LOADERS:
                loading.popleft().result()
            method = store.bulk_load if loaded or len(chunk) >= _BULK_BYTES else store.load
            loading.append(threads.submit(method, chunk, RdfFormat.N_TRIPLES, lenient=True))
            loaded += len(chunk)
        for each in loading:
            each.result()
    return loaded


def _owned(store: Store, paper_ids: Iterable[str]) -> list[NamedNode]:
    def linked(subjects: list[NamedNode], *terms: str) -> list[NamedNode]:
        patterns = product(subjects, (NamedNode(f"{KG}{term}") for term in terms))
        objects = (quad.object for pattern in patterns for quad in store.quads_for_pattern(*pattern, None))
        return [node for node in objects if isinstance(node, NamedNode)]

    papers = [NamedNode(paper_iri(paper_id)) for paper_id in paper_ids]
    results = linked(papers, "claims", "reports")
    quoting = (
        quad.subject for paper in papers for quad in store.quads_for_pattern(None, NamedNode(f"{KG}paper"), paper)
    )
    evidence = [node for node in quoting if isinstance(node, NamedNode)]
    return [
        *papers,
        *results,
        *linked(results, "against", "partQuote"),
        *linked(papers, "citation"),
        *evidence,
        *linked(evidence, "partQuote"),
    ]
