"""The explorer page, put together."""

import base64
import gzip
import json
from dataclasses import dataclass, replace

from kg.answers.open_library import OpenLibrary
from kg.explorer import assets
from kg.explorer.content import MEANINGS, content
from kg.explorer.news import news
from kg.explorer.overview import MAIN, Overview, overview
from kg.explorer.reading import newest_selected
from kg.graph.network.kinds import STYLES
from kg.graph.network.selection import Selection
from kg.graph.network.subgraph import Subgraph
from kg.store.database import Database
from kg.update.workspace import Workspace
from kg.vocabulary import Vocabulary

_PLAIN_CHARACTERS = 2_000_000
"""Data past this size is compressed."""
_STYLES = ("theme", "header", "frame", "map", "panel", "evidence", "tables", "beats", "digests")


@dataclass(frozen=True)
class Origin:
    """The library of which a subgraph is a part."""

    library: OpenLibrary
    min_confidence: float
    selected: int
    """How many papers pass the filters, whether or not they are new enough for the page."""


def library_page(
    workspace: Workspace,
    database: Database,
    selection: Selection | None = None,
    min_confidence: float = 0,
    *,
    query_url: str | None = None,
) -> str:
    """The page of a stored library. With `query_url`, its header links to a query page."""
    selection = selection or Selection()
    library = OpenLibrary(database, workspace.folder, workspace.vocabulary)
    subgraph, selected = newest_selected(workspace, database, selection, min_confidence)
    origin = Origin(library, min_confidence, selected)
    return render_page(subgraph, workspace.vocabulary, selection, origin=origin, query_url=query_url)


def render_page(
    subgraph: Subgraph,
    vocabulary: Vocabulary,
    selection: Selection,
    *,
    origin: Origin | None = None,
    query_url: str | None = None,
) -> str:
    """One HTML document that makes no request. Only with an `origin` does it tell what is new."""
    from jinja2 import Environment

    filters = selection.describe()
    if origin and origin.min_confidence:
        filters.append(f"only findings of confidence {origin.min_confidence:g} or more")
    about = {
        **MEANINGS,
        "library": origin.library.size if origin else len(subgraph.papers),
        "selected": origin.selected if origin else len(subgraph.papers),
        "filters": filters,
        "view": "beats" if selection.projection == "beats" else "map",
        "main": MAIN,
        "kinds": {kind: style._asdict() for kind, style in STYLES.items()},
    }
    # The sort is stable, so undated papers keep their order, after the dated ones.
    newest = sorted(
        subgraph.papers, key=lambda paper: (paper.paper.date or "", paper.paper.arxiv_id or ""), reverse=True
    )
    subgraph = replace(subgraph, papers=newest)

    data = _json({"about": about, **content(subgraph, vocabulary)})
    packed = len(data) > _PLAIN_CHARACTERS
    return (
        Environment(autoescape=True, keep_trailing_newline=True)
        .from_string(assets.template())
        .render(
            style=assets.stylesheet(*_STYLES),
            vis=assets.vis_network(),
            script=assets.script(),
            network=_json(_network(overview(subgraph, vocabulary), subgraph)),
            data=base64.b64encode(gzip.compress(data.encode("ascii"), 4, mtime=0)).decode("ascii") if packed else data,
            packed=packed,
            news=_json(origin and news(origin.library, subgraph, origin.min_confidence)),
            query_url=query_url,
        )
    )


def _network(opening: Overview, subgraph: Subgraph) -> dict[str, object]:
    """The opening map as vis-network takes it. Positions are given, so physics stays off."""
    from pyvis.network import Network

    network = Network(directed=True)  # pyvis compares each undirected edge with all before it.
    for place in opening.positions:
        node = subgraph.nodes[place.id]
        style = STYLES[node.kind]
        network.add_node(
            place.id, node.short_label, style.shape, style.colour, x=place.x, y=place.y, community=place.community
        )
    for source, target, strength in opening.ties:
        network.add_edge(source, target, strength=strength, arrows="")
    network.toggle_physics(False)
    network.options.interaction.hover = True
    network.options.edges.smooth.enabled = False
    nodes, edges, *_, options = network.get_network_data()
    return {"nodes": nodes, "edges": edges, "options": json.loads(options)}


def _json(value: object) -> str:
    """JSON that cannot end or confuse the script element that holds it."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")
