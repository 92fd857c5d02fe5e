"""The library as a network: a selection of it, its projections, and the files that Gephi opens."""

from kg.graph.network.formats import FORMATS, lines
from kg.graph.network.network import Network
from kg.graph.network.paper_rows import PaperRows
from kg.graph.network.projections import project
from kg.graph.network.selection import PROJECTIONS, Selection

__all__ = ["FORMATS", "PROJECTIONS", "Network", "PaperRows", "Selection", "lines", "project"]
