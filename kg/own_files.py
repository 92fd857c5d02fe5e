"""Telling the files that kg exports from everybody else's, so that it neither reads its own nor replaces theirs.

An export is known by its opening, which no other program and no person would write: a file that only uses our
namespace, or that Gephi has saved again, is the user's. When a writer changes, add its opening and keep the old one.
"""

import gzip
import re
import zlib
from pathlib import Path

HEAD_BYTES = 1 << 16

_BASE = r"https://w3id\.org/gpu-paper-kg/"
_PAPER = rf"{_BASE}paper/[^\s\"<>]+"
_XML = r'<\?xml version="1\.0" encoding="UTF-8"\?>\n'
_GRAPHML = rf'{_XML}<graphml xmlns="http://graphml\.graphdrawing\.org/xmlns">\n'
_NODE_ID = r'"?[a-z]+/'

_OPENINGS = {
    "Turtle": rf"(@prefix \w+: <\S+> \.\n){{10,}}<{_PAPER}> a kg:Paper ;\n\trdfs:label .*\n\tkg:id ",
    "N-Triples": rf"(<{_PAPER}>) <\S+#type> <{_BASE}ontology#Paper> \.\n\1 <\S+#label> .*\n\1 <{_BASE}ontology#id> ",
    "JSON-LD": (
        rf'\[\{{"@id":"{_PAPER}","[^"]+#type":\[\{{"@id":"{_BASE}ontology#Paper"\}}\],'
        rf'"[^"]+#label":\[.*?\],"{_BASE}ontology#id":'
    ),
    "RDF/XML": (
        rf'{_XML}<rdf:RDF (?=.* xmlns:its=)(?=.*xmlns:kg="{_BASE}ontology#").*>\n'
        rf'(</rdf:RDF>\n\Z|\t<kg:Paper rdf:about="{_PAPER}">\n\t\t<rdfs:label>[^<]*</rdfs:label>\n\t\t<kg:id>)'
    ),
    "GEXF": rf"{_XML}<gexf .*>\n<meta><creator>gpu-paper-kg</creator></meta>\n",
    "GraphML": (
        rf'{_GRAPHML}<key id="label" .*\n<key id="kind" .*\n(<key .*\n)*?'
        r'<key id="community" .*\n<key id="pagerank" .*\n<key id="x" .*\n'
    ),
    "GraphML with no node": rf'{_GRAPHML}<graph edgedefault="\w+">\n</graph>\n</graphml>\n\Z',
    "table of nodes": rf"Id,Label(\n\Z|,kind,(\w+,)*community,pagerank,x,y,size(,\w+)*\n{_NODE_ID})",
    "table of edges": rf"Source,Target,Type,Id,Kind,Weight(\n\Z|(,\w+)*\n{_NODE_ID}.*,(Directed|Undirected),e\d+,)",
    "page": (
        r'<!doctype html>\n<html lang="en">\n<head>\n(<meta .*>\n)+'
        r'<title>GPU paper graph</title>\n<link rel="icon" href="data:,">\n<style id="style">'
    ),
}
_ANSWER_OPENINGS = {
    "claims as a table": r"paper\W(title|paper_id)\Wdate\Wfigure\W|\| figure \| .*outcome \| .*sentence \|",
    "the page's papers": r"paper,paper_id,date,authors,cards,",
    "the page's comparison": r",.*,In common\s+Title,",
    "claims as JSON": r'\[\s+\{\s+"paper": .*\s+"title": .*\s+"date": .*\s+"figure": ',
    "claims as text": r"Claims\b.*\s+Figures \(\d",
    "list": r'id\Wdate\Wlabel\s|\[\s+\{\s+"id": .*\s+"date": .*\s+"label": ',
    "extract": r'\{"id": .*"hardware": \[.*"baselines": \[.*"claims": \[',
    "query": r'\{"head":\{.*?\},"(results|boolean)":',
    "stats": r'\{\s+"title": "The library",',
    "new": r'\{\s+"title": .*\s+"added": ',
    "new as text": r"(# )?[\d,]+ new papers? in the latest ",
    "compare": r'(# )?Side by side: .* · |aspect\Wname\W.*\Win common\W|\{\s+"title": "Side by side: ',
    "brief": r'# Brief: .*\s+Found in [\d,]+ of |\{\s+"title": "Brief: |part\Wreference\Wstatement\W',
    "review": r'\{\s+"lapsed_corrections": ',
}


def starts_like_export(head: bytes) -> bool:
    """Whether an export of any release starts with these bytes. Give `HEAD_BYTES` of them, or all of a short file."""
    text = head[:HEAD_BYTES].decode("utf-8", errors="replace").replace("\r\n", "\n")  # Git may change line ends.
    return any(re.match(opening, text) for opening in _OPENINGS.values())


def is_export(path: Path) -> bool:
    """Whether kg wrote this file, whatever it is called now, and even if it has been gzipped since."""
    return starts_like_export(_head(path))


def is_saved_answer(path: Path) -> bool:
    """Whether the file holds what a command printed, or claims saved from the page. The user may have added to it."""
    text = _head(path).decode("utf-8", errors="replace").removeprefix("\ufeff")
    return any(re.match(opening, text) for opening in _ANSWER_OPENINGS.values())


def _head(path: Path) -> bytes:
    if not path.is_file():
        return b""
    try:
        with path.open("rb") as stream:
            packed = stream.peek(2).startswith(b"\x1f\x8b")
            return (gzip.GzipFile(fileobj=stream) if packed else stream).read(HEAD_BYTES)
    except (OSError, EOFError, zlib.error):
        return b""


def library_parts(folder: Path) -> set[str]:
    """The names in a folder that belong to a library. A library may share its folder with the user's papers."""
    if not _is_library(folder):
        return set()
    parts = (
        "library.sqlite*",
        "writer.lock",
        "index",
        "corrections.txt*",
        "following.txt*",
        "vocabulary",
        "fetch-*.json",
    )
    return {path.name for pattern in parts for path in folder.glob(pattern)}


def _is_library(folder: Path) -> bool:
    """Also one that has no database yet, such as a clone that holds only the corrections and the vocabulary."""
    try:
        if folder.name == "kg-library" or (folder / "library.sqlite").is_file():
            return True
        corrections = folder / "corrections.txt"
        if not corrections.is_file():
            return False
        with corrections.open("rb") as file:
            return b"# Corrections to this library" in file.read(100) or (folder / "vocabulary").is_dir()
    except OSError:
        return False
