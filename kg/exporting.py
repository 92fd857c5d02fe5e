"""Getting the graph out: to files, in the format that each name asks for, or to a triple store."""

import logging
import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from kg.errors import KgError, LibraryError, UsageError
from kg.files import replacing, write_atomically
from kg.graph.network import Network, Selection, lines
from kg.graph.rdf import formats
from kg.own_files import is_export
from kg.update import graph
from kg.update.reading import Reader
from kg.update.workspace import Workspace

if TYPE_CHECKING:
    import rdflib

    from kg.graph.remote import Target

log = logging.getLogger(__name__)

_NETWORKS = {".graphml": "graphml", ".gexf": "gexf", ".html": "html", ".htm": "html"}
_TABLES = ("nodes.csv", "edges.csv")
_BLANK = (b"", b"[]")  # The latter is an empty graph in JSON-LD.
_BLANK_BYTES = 8


def export(
    workspace: Workspace,
    reader: Reader,
    paths: Sequence[Path],
    min_confidence: float,
    selection: Selection | None,
    *,
    force: bool,
) -> list[Path]:
    """All the files show the library at one moment."""
    check_confidence(min_confidence)
    check_targets(paths, force=force)
    targets = {target: format for path in paths for target, format in _targets(path).items()}
    rdf = {path: formats.FORMATS[format] for path, format in targets.items() if format in formats.FORMATS}
    drawn = {path: format for path, format in targets.items() if path not in rdf}
    if rdf and selection is not None and selection != Selection():
        raise UsageError(f"Filters apply to networks and the page, not to {min(rdf).name}. Use a CONSTRUCT query.")
    with reader.database() as database:
        for path, rdf_format in rdf.items():
            progress = workspace.stage(f"Writing {path.name}")
            triples = graph.triples(database, workspace.vocabulary, progress, min_confidence=min_confidence)
            with replacing(path) as stream:
                formats.write(triples, stream, rdf_format)
        for path in (path for path, format in drawn.items() if format == "html"):
            from kg.explorer import library_page

            write_atomically(path, library_page(workspace, database, selection, min_confidence))
        networks = {path: format for path, format in drawn.items() if format != "html"}
        network = graph.network(workspace, database, min_confidence, selection) if networks else None
    if network:
        _draw(workspace, network, networks)
    return [*rdf, *drawn]


def check_targets(paths: Iterable[Path], *, force: bool) -> None:
    """Refuse, before anything is written, to replace a file that holds something and that kg did not write."""
    targets = [target for path in paths for target in _targets(path)]
    theirs = [str(target) for target in targets if not (force or _is_replaceable(target))]
    if theirs:
        raise KgError(
            f"kg did not write {' or '.join(theirs)}, and will not replace what is there. Nothing was written. "
            "Choose another place, or give --force."
        )


def _is_replaceable(path: Path) -> bool:
    try:
        if not path.is_file() or is_export(path):
            return True
        return path.stat().st_size < _BLANK_BYTES and path.read_bytes().strip() in _BLANK
    except OSError as error:
        raise KgError(f"Cannot write {path}: {error.strerror}. Choose another place.") from error


def _targets(path: Path) -> dict[Path, str]:
    """The files that a name stands for, each with its format: `graph.csv` stands for two."""
    suffix = path.suffix.lower()
    if suffix in formats.FORMATS:
        return {path: suffix}
    if suffix in _NETWORKS:
        return {path: _NETWORKS[suffix]}
    if suffix == ".csv":
        if table := next((table for table in _TABLES if path.name.lower().endswith(table)), None):
            return {path: table}
        return {path.with_name(f"{path.stem}.{table}"): table for table in _TABLES}
    endings = ", ".join([*formats.FORMATS, *_NETWORKS, ".csv"])
    raise UsageError(f"The name {path.name!r} does not tell the format. End it in one of {endings}.")


def _draw(workspace: Workspace, network: Network, targets: dict[Path, str]) -> None:
    from kg.graph.network.analysis import decorate

    workspace.progress("Placing nodes", len(network.nodes), None)
    decorate(network)
    for target, format in targets.items():
        workspace.progress(f"Writing {target.name}", len(network.nodes), None)
        with replacing(target) as stream:
            stream.writelines(formats.chunks(lines(network, format), 1 << 16))


def push(
    workspace: Workspace, reader: Reader, url: str, graph_name: str | None, min_confidence: float, timeout: float
) -> "Target":
    """Nothing is sent until the whole graph is in a file."""
    from rich.filesize import decimal

    from kg.graph import remote

    target = remote.Target.of(url, graph_name)
    with TemporaryDirectory(prefix="kg-push-") as folder:
        [turtle] = export(workspace, reader, [Path(folder) / "graph.ttl"], min_confidence, None, force=False)
        if not turtle.stat().st_size:
            path = workspace.folder.path
            raise LibraryError(f"The library {path} has no papers, and pushing it would only empty the graph.")
        log.info("Sending %s of Turtle.", decimal(turtle.stat().st_size))
        remote.push(turtle, target, timeout)
    return target


def check_page_name(path: Path) -> None:
    if _NETWORKS.get(path.suffix.lower()) != "html":
        raise UsageError(f"--out names a page, so end it in .html. For other formats, run: kg export {path}")


def open_in_browser(page: Path) -> None:
    import webbrowser

    address = page.resolve().as_uri()
    # Without a display, Python would start a text browser, which cannot run the page.
    headless = sys.platform == "linux" and not any(map(os.environ.get, ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY")))
    if headless or not webbrowser.open(address):
        log.warning("No browser could be started here. Open %s in one.", address)


def to_rdflib(workspace: Workspace, reader: Reader, min_confidence: float) -> "rdflib.Graph":
    from kg.graph.rdf import interchange

    check_confidence(min_confidence)
    with reader.database() as database:
        return interchange.to_rdflib(graph.triples(database, workspace.vocabulary, min_confidence=min_confidence))


def to_networkx(workspace: Workspace, reader: Reader, min_confidence: float, selection: Selection | None) -> Any:
    check_confidence(min_confidence)
    with reader.database() as database:
        return graph.network(workspace, database, min_confidence, selection).to_networkx()


def check_confidence(min_confidence: float) -> None:
    if not 0 <= min_confidence <= 1:
        raise UsageError(f"A confidence lies between 0 and 1, and {min_confidence:g} does not.")
