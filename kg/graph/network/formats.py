"""GEXF, GraphML and CSV as Gephi reads them.

networkx's own writers repeat edge ids, which makes Gephi drop edges, and do not mark the kind that keeps parallel
edges from merging. They also write control characters, which XML forbids.
"""

from collections.abc import Callable, Iterator, Mapping

from kg.graph.network import csv_tables
from kg.graph.network.network import Network
from kg.graph.network.table import Table, one_line

_VISUAL = ("x", "y", "size", "r", "g", "b")
_ENDS = ("source", "target")
_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'


def lines(network: Network, format: str) -> Iterator[str]:
    """A network that is decorated, as a file in one of `FORMATS`. The same network gives the same text."""
    return _WRITERS[format](network)


def _xml(value: object) -> str:
    if not isinstance(value, str):
        return str(value).lower()
    return one_line(value).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")


def _rows(table: Table, names: tuple[str, ...], tags: Mapping[str, str], end: str) -> Iterator[tuple[str, ...]]:
    """For each row, its values of `names`, and then one text with each other value between its tag and `end`."""

    def tagged(name: str) -> Iterator[str]:
        return table.texts(name, lambda value: f"{tags[name]}{_xml(value)}{end}")

    elements = map("".join, zip(*map(tagged, tags), strict=True))
    return zip(*(table.texts(name, _xml) for name in names), elements, strict=True)


def _gexf(network: Network) -> Iterator[str]:
    columns = {
        "node": network.nodes.types(without=("id", "label", *_VISUAL)),
        "edge": network.edges.types(without=(*_ENDS, "weight")),
    }
    tags = {element: {name: f'<attvalue for="{name}" value="' for name in types} for element, types in columns.items()}
    nodes = _rows(network.nodes, ("id", "label", *_VISUAL), tags["node"], '"/>')
    edges = _rows(network.edges, (*_ENDS, "relation", "weight"), tags["edge"], '"/>')

    yield _DECLARATION
    yield '<gexf xmlns="http://gexf.net/1.3" xmlns:viz="http://gexf.net/1.3/viz" version="1.3">\n'
    yield "<meta><creator>gpu-paper-kg</creator></meta>\n"
    yield f'<graph mode="static" defaultedgetype="{network.direction}">\n'
    for element, types in columns.items():
        yield f'<attributes class="{element}">\n'
        for name, column_type in types.items():
            declared = "integer" if column_type == "int" else column_type
            yield f'<attribute id="{name}" title="{name}" type="{declared}"/>\n'
        yield "</attributes>\n"
    yield "<nodes>\n"
    for node, label, x, y, size, red, green, blue, values in nodes:
        yield (
            f'<node id="{node}" label="{label}"><attvalues>{values}</attvalues>'
            f'<viz:color r="{red}" g="{green}" b="{blue}"/>'
            f'<viz:position x="{x}" y="{y}" z="0.0"/><viz:size value="{size}"/></node>\n'
        )
    yield "</nodes>\n<edges>\n"
    for number, (source, target, relation, weight, values) in enumerate(edges):
        yield (
            f'<edge id="e{number}" source="{source}" target="{target}" kind="{relation}" label="{relation}" '
            f'weight="{weight}"><attvalues>{values}</attvalues></edge>\n'
        )
    yield "</edges>\n</graph>\n</gexf>\n"


def _graphml(network: Network) -> Iterator[str]:
    columns = {"node": network.nodes.types(without=("id",)), "edge": network.edges.types(without=_ENDS)}

    def key(element: str, name: str) -> str:
        # Keys are unique in the whole file, and both nodes and edges have a year.
        return f"edge_{name}" if element == "edge" and name in columns["node"] else name

    tags = {element: {name: f'<data key="{key(element, name)}">' for name in columns[element]} for element in columns}
    nodes = _rows(network.nodes, ("id",), tags["node"], "</data>")
    edges = _rows(network.edges, (*_ENDS, "relation"), tags["edge"], "</data>")

    yield _DECLARATION
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    for element, types in columns.items():
        for name, column_type in types.items():
            declared = "double" if name == "weight" else column_type
            yield f'<key id="{key(element, name)}" for="{element}" attr.name="{name}" attr.type="{declared}"/>\n'
    yield f'<graph edgedefault="{network.direction}">\n'
    for node, data in nodes:
        yield f'<node id="{node}">{data}</node>\n'
    for number, (source, target, relation, data) in enumerate(edges):
        yield f'<edge id="e{number}" source="{source}" target="{target}" label="{relation}">{data}</edge>\n'
    yield "</graph>\n</graphml>\n"


_WRITERS: dict[str, Callable[[Network], Iterator[str]]] = {
    "graphml": _graphml,
    "gexf": _gexf,
    "nodes.csv": csv_tables.nodes,
    "edges.csv": csv_tables.edges,
}
FORMATS = tuple(_WRITERS)
