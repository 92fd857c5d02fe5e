"""A network that is built once and then read in order."""

from typing import TYPE_CHECKING

from kg.graph.network.table import Table

if TYPE_CHECKING:
    import networkx as nx


class Network:
    """Every node has an `id`, `label` and `kind`, and every edge a `source`, `target`, `relation` and `weight`."""

    def __init__(self, projection: str) -> None:
        self.projection = projection
        self.nodes = Table()
        self.edges = Table()

    @property
    def is_directed(self) -> bool:
        return self.projection != "cooccurrence"

    @property
    def direction(self) -> str:
        return "directed" if self.is_directed else "undirected"

    def to_networkx(self) -> "nx.Graph[str]":
        """A `MultiDiGraph` keyed by relation for "papers", a `Graph` for "cooccurrence" and a `DiGraph` for "beats"."""
        import networkx as nx

        nodes = ((row.pop("id"), row) for row in self.nodes)
        edges = ((row.pop("source"), row.pop("target"), row) for row in self.edges)
        if self.projection == "papers":
            multigraph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
            multigraph.add_nodes_from(nodes)
            for source, target, row in edges:
                multigraph.add_edge(source, target, row["relation"], **row)
            return multigraph
        graph: nx.Graph[str] = nx.DiGraph() if self.is_directed else nx.Graph()
        graph.add_nodes_from(nodes)
        graph.add_edges_from(edges)
        return graph
