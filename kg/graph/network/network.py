"""A network that is built once and then read in order.

Its attributes are kept compressed. As Python objects, those of 100,000 papers take over a gigabyte.
"""

import marshal
import zlib
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import networkx as nx

Attributes = dict[str, Any]

_BATCH = 500


class Rows:
    """A list that can only grow and be iterated over."""

    def __init__(self) -> None:
        self._batches: list[bytes] = []
        self._latest: list[Attributes] = []
        self.shapes: dict[tuple[tuple[str, ...], tuple[type, ...]], None] = {}
        """The names and the types that rows have, each combination once."""

    def append(self, row: Attributes) -> None:
        self.shapes[tuple(row), tuple(map(type, row.values()))] = None
        self._latest.append(row)
        if len(self._latest) == _BATCH:
            self._batches.append(zlib.compress(marshal.dumps(self._latest), 1))
            self._latest = []

    def __iter__(self) -> Iterator[Attributes]:
        for batch in self._batches:
            yield from marshal.loads(zlib.decompress(batch))
        yield from self._latest


class Network:
    """Nodes and edges are each held as parallel lists."""

    def __init__(self, projection: str) -> None:
        self.projection = projection
        self.node_ids: list[str] = []
        self.node_rows = Rows()
        self.sources: list[str] = []
        self.targets: list[str] = []
        self.weights: list[int] = []
        self.edge_rows = Rows()

    @property
    def is_directed(self) -> bool:
        return self.projection != "cooccurrence"

    @property
    def direction(self) -> str:
        return "directed" if self.is_directed else "undirected"

    def add_node(self, node: str, attributes: Attributes) -> None:
        self.node_ids.append(node)
        self.node_rows.append(attributes)

    def add_edge(self, source: str, target: str, attributes: Attributes) -> None:
        self.sources.append(source)
        self.targets.append(target)
        self.weights.append(attributes["weight"])
        self.edge_rows.append(attributes)

    def nodes(self) -> Iterator[tuple[str, Attributes]]:
        return zip(self.node_ids, self.node_rows, strict=True)

    def edges(self) -> Iterator[tuple[str, str, Attributes]]:
        return zip(self.sources, self.targets, self.edge_rows, strict=True)

    def to_networkx(self) -> "nx.Graph[str]":
        """A `MultiDiGraph` keyed by relation for "papers", a `Graph` for "cooccurrence" and a `DiGraph` for "beats"."""
        import networkx as nx

        if self.projection == "papers":
            multigraph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
            multigraph.add_nodes_from(self.nodes())
            for source, target, row in self.edges():
                multigraph.add_edge(source, target, row["relation"], **row)
            return multigraph
        graph: nx.Graph[str] = nx.DiGraph() if self.is_directed else nx.Graph()
        graph.add_nodes_from(self.nodes())
        graph.add_edges_from(self.edges())
        return graph
