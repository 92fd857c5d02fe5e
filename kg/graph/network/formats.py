"""GEXF, GraphML and CSV as Gephi reads them.

networkx's own writers repeat edge ids, which makes Gephi drop edges, and do not mark the kind that keeps parallel
edges from merging. They also write control characters, which XML forbids.
"""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache

from kg.graph.network import csv_tables
from kg.graph.network.attributes import column_types, one_line
from kg.graph.network.network import Attributes, Network

_VISUAL = ("x", "y", "size", "r", "g", "b")
_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>'


def lines(network: Network, format: str) -> Iterator[str]:
    """A network that is decorated, as a file in one of `FORMATS`. The same network gives the same text."""
    return (f"{line}\n" for line in _WRITERS[format](network))


@lru_cache(maxsize=4096, typed=True)
def _xml(value: object) -> str:
    return one_line(value).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")


def _gexf(network: Network) -> Iterator[str]:
    columns = {
        "node": column_types(network.node_rows, without=("label", *_VISUAL)),
        "edge": column_types(network.edge_rows, without=("weight",)),
    }

    @cache
    def template(element: str, names: tuple[str, ...]) -> str:
        numbered = [(at, name) for at, name in enumerate(names) if name in columns[element]]
        return "".join(f'<attvalue for="{name}" value="{{{at}}}"/>' for at, name in numbered)

    def values(element: str, row: Attributes) -> str:
        return f"<attvalues>{template(element, tuple(row)).format(*map(_xml, row.values()))}</attvalues>"

    yield _DECLARATION
    yield '<gexf xmlns="http://gexf.net/1.3" xmlns:viz="http://gexf.net/1.3/viz" version="1.3">'
    yield "<meta><creator>gpu-paper-kg</creator></meta>"
    yield f'<graph mode="static" defaultedgetype="{network.direction}">'
    for element, types in columns.items():
        yield f'<attributes class="{element}">'
        for name, column_type in types.items():
            yield f'<attribute id="{name}" title="{name}" type="{"integer" if column_type == "int" else column_type}"/>'
        yield "</attributes>"
    yield "<nodes>"
    for node, row in network.nodes():
        yield (
            f'<node id="{_xml(node)}" label="{_xml(row["label"])}">{values("node", row)}'
            f'<viz:color r="{row["r"]}" g="{row["g"]}" b="{row["b"]}"/>'
            f'<viz:position x="{row["x"]}" y="{row["y"]}" z="0.0"/><viz:size value="{row["size"]}"/></node>'
        )
    yield "</nodes>\n<edges>"
    for number, (source, target, row) in enumerate(network.edges()):
        yield (
            f'<edge id="e{number}" source="{_xml(source)}" target="{_xml(target)}" kind="{row["relation"]}" '
            f'label="{row["relation"]}" weight="{row["weight"]}">{values("edge", row)}</edge>'
        )
    yield "</edges>\n</graph>\n</gexf>"


def _graphml(network: Network) -> Iterator[str]:
    columns = {"node": column_types(network.node_rows), "edge": column_types(network.edge_rows)}

    def key(element: str, name: str) -> str:
        # Keys are unique in the whole file, and both nodes and edges have a year.
        return f"edge_{name}" if element == "edge" and name in columns["node"] else name

    def data(element: str, row: Attributes) -> str:
        return "".join(f'<data key="{key(element, name)}">{_xml(value)}</data>' for name, value in row.items())

    yield _DECLARATION
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
    for element, types in columns.items():
        for name, column_type in types.items():
            declared = "double" if name == "weight" else column_type
            yield f'<key id="{key(element, name)}" for="{element}" attr.name="{name}" attr.type="{declared}"/>'
    yield f'<graph edgedefault="{network.direction}">'
    for node, row in network.nodes():
        yield f'<node id="{_xml(node)}">{data("node", row)}</node>'
    for number, (source, target, row) in enumerate(network.edges()):
        yield (
            f'<edge id="e{number}" source="{_xml(source)}" target="{_xml(target)}" label="{row["relation"]}">'
            f"{data('edge', row)}</edge>"
        )
    yield "</graph>\n</graphml>"


_WRITERS: dict[str, Callable[[Network], Iterator[str]]] = {
    "graphml": _graphml,
    "gexf": _gexf,
    "nodes.csv": csv_tables.nodes,
    "edges.csv": csv_tables.edges,
}
FORMATS = tuple(_WRITERS)
