"""The references that a body gives straight after a name: "Weft [3, 12]" or "Weft (Müller et al., 2024a)"."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from kg.model import SOFTWARE, LibraryPaper, Reference
from kg.store.identity.wording import squash
from kg.text import name_key

_MARKER = re.compile(r"\[([^\[\]]{1,200})\]|\(([^()]{1,200}\d[a-z]?)\)")
_RANGE = re.compile(r"(\d{1,3}) ?[-–] ?(\d{1,3})")
_AUTHOR_AND_YEAR = re.compile(r"([A-Z][^\s,]+)\D{0,60}((?:19|20)\d\d[a-z]?)")
_MOST_WORDS = 4
_LOOK_BACK = 80


def references_after_names(paper: LibraryPaper) -> dict[str, set[int]]:
    """For the id of each name that it links to, the places of those entries in its list of references."""
    references, body = paper.paper.references, paper.paper.body or ""
    if not references:
        return {}
    ids = {
        name_key(spelling): link.entity.id
        for link in paper.findings.links
        if link.entity.kind in SOFTWARE
        for spelling in (link.span.text, link.entity.name)
    }
    labels = {reference.label: place for place, reference in enumerate(references) if reference.label}
    found: dict[str, set[int]] = defaultdict(set)
    for marker in _MARKER.finditer(body):
        words = body[max(0, marker.start() - _LOOK_BACK) : marker.start()].split()
        if not words or words[-1].endswith((".", ",", ";", ":")):
            continue
        endings = (name_key(" ".join(words[-count:])) for count in range(_MOST_WORDS, 0, -1))
        if entity_id := next((ids[ending] for ending in endings if ending in ids), None):
            places = [labels[label] for label in _labels(marker[1] or "") if label in labels]
            found[entity_id].update(places or _by_author_and_year(marker[1] or marker[2], references))
    return found


def _labels(listed: str) -> Iterator[str]:
    for label in map(str.strip, listed.split(",")):
        if ends := _RANGE.fullmatch(label):
            yield from map(str, range(int(ends[1]), int(ends[2]) + 1))
        else:
            yield label


def _by_author_and_year(listed: str, references: Sequence[Reference]) -> Iterator[int]:
    """Only where one entry fits."""
    for surname, year in _AUTHOR_AND_YEAR.findall(listed):
        fitting = [
            place
            for place, reference in enumerate(references)
            if re.search(rf"\b{year}\b", reference.text) and squash(surname) in _first_author(reference)
        ]
        if len(fitting) == 1:
            yield fitting[0]


def _first_author(reference: Reference) -> list[str]:
    return [squash(word) for word in re.split(r"[,;]| and ", reference.text)[0].split()[:_MOST_WORDS]]
