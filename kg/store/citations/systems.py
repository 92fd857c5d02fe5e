"""Which paper's system a name means, as far as the citation after it tells.

Two papers of the library may each introduce a Sphinx. A third that is "2x faster than Sphinx [12]" means the one that
its reference 12 cites. If that is neither, it means neither. `cited_names` holds only what the citing paper says. The
rest is looked up when it is asked for, so it cannot go stale.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher

from kg.model import LibraryPaper
from kg.store.citations import table
from kg.store.citations.after_names import references_after_names
from kg.store.citations.matching import Entry
from kg.store.database import Database

_FEWEST_LETTERS = 4
_NEARLY_THE_SAME = 0.85


def add(database: Database, paper: LibraryPaper) -> None:
    database.executemany("INSERT INTO cited_names VALUES (?, ?, ?, ?)", _rows(paper))


def remove(database: Database, paper_id: str) -> None:
    database.execute("DELETE FROM cited_names WHERE paper = ?", (paper_id,))


def are_in_step(database: Database, paper: LibraryPaper) -> bool:
    return set(database.execute("SELECT * FROM cited_names WHERE paper = ?", (paper.id,))) == set(_rows(paper))


def _rows(paper: LibraryPaper) -> Iterator[tuple[str, str, int, str]]:
    for entity_id, places in references_after_names(paper).items():
        yield from ((entity_id, paper.id, place, paper.paper.references[place].text) for place in places)


def citing_papers(database: Database) -> set[str]:
    """The ids of those that give a reference after some name."""
    return set(database.column("SELECT DISTINCT paper FROM cited_names"))


def meant_by(database: Database, paper_id: str, min_confidence: float = 0) -> dict[str, str]:
    """For the id of each name that the paper's citations settle, the id of the system."""
    query = """SELECT name.entity, system.entity, system.known_as
        FROM cited_names AS name CROSS JOIN citations USING (paper, place)
        CROSS JOIN uses AS system ON system.paper = cited
        WHERE name.paper = ? AND system.role = 'introduces' AND system.confidence >= ?"""
    same, alike = defaultdict(set), defaultdict(set)
    for name, system, known_as in database.execute(query, (paper_id, min_confidence)):
        if name == known_as:
            same[name].add(system)
        elif _is_other_spelling(name, known_as):
            alike[name].add(system)
    return {name: systems.pop() for name, systems in (alike | same).items() if len(systems) == 1}


def names_for(database: Database, citing: str, paper: LibraryPaper) -> set[str]:
    """The ids of the names under which the citing paper would mean one of this paper's systems."""
    own = {system.id: paper.public_id(system) for system in paper.findings.entities("introduces")}
    meant = meant_by(database, citing)
    free = {name for name in own.values() if name not in meant and citing not in disputing(database, name, paper.id)}
    return free | {name for name, system in meant.items() if system in own}


def _is_other_spelling(name_id: str, system_id: str) -> bool:
    """A slip, or a short form: Sarathi for Sarathi-Serve. Never another version, nor a term of the vocabulary."""
    name, system = (each.partition("/")[2].replace("-", "") for each in (name_id, system_id))
    if not name_id.startswith("name/") or re.findall(r"[\d+]", name) != re.findall(r"[\d+]", system):
        return False
    if name in system:
        return len(name) >= _FEWEST_LETTERS
    return system not in name and SequenceMatcher(None, name, system).ratio() >= _NEARLY_THE_SAME


def is_cited_for(database: Database, entity_id: str, paper_id: str) -> bool:
    """Whether some paper cites this one after the name."""
    query = "SELECT 1 FROM citations CROSS JOIN cited_names USING (paper, place) WHERE cited = ? AND entity = ? LIMIT 1"
    return bool(database.column(query, paper_id, entity_id))


def disputing(database: Database, entity_id: str, paper_id: str) -> set[str]:
    """The papers that cite after the name only what is plainly not this one."""
    query = """SELECT paper, text FROM cited_names WHERE entity = ?1 AND paper != ?2 AND paper NOT IN (
        SELECT paper FROM citations CROSS JOIN cited_names USING (paper, place) WHERE cited = ?2 AND entity = ?1
    )"""
    entries = defaultdict(list)
    for citing, text in database.execute(query, (entity_id, paper_id)):
        entries[citing].append(Entry(text))
    if not entries or not (paper := table.citable(database, paper_id)):
        return set()
    return {citing for citing, cited in entries.items() if all(entry.is_plainly_not(paper) for entry in cited)}
