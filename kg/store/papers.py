"""The papers that the records form, each saved whole with what was found in it."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from pydantic_core import from_json

from kg.model import Findings, Frozen, LibraryPaper, Link, Paper
from kg.store.database import Database, reading

_PAPER_COLUMNS = ("date", "arxiv_id", "title", "abstract", "body")
"""The fields of a Paper that are columns as they stand."""
_PAPER = f"details, authors, {', '.join(_PAPER_COLUMNS)}"
_SHOWN = f"id, identifiers, label, coalesce(findings, extracted), {_PAPER}"


@dataclass(frozen=True)
class Extraction:
    """What the extractors made of a paper's text, before any correction."""

    findings: Findings
    extractors: str
    """The names that were asked for, joined by commas. Empty for the defaults, whatever they come to be."""
    signature: str
    failed: bool = False


@dataclass(frozen=True)
class StoredPaper:
    shown: LibraryPaper
    extraction: Extraction
    added_in: int
    corrected: bool = False


def count(database: Database) -> int:
    return database.number("SELECT count(*) FROM papers")


def ids(database: Database) -> list[str]:
    return database.column("SELECT id FROM papers ORDER BY id")


def corrected_ids(database: Database) -> list[str]:
    return database.column("SELECT id FROM papers WHERE corrected")


def get(database: Database, paper_id: str) -> StoredPaper | None:
    query = f"SELECT {_SHOWN}, extracted, extractors, signature, failed, added_in, corrected FROM papers WHERE id = ?"
    with reading(paper_id):
        row = database.execute(query, (paper_id,)).fetchone()
        if not row:
            return None
        extracted, extractors, signature, failed, added_in, corrected = row[-6:]
        shown = _shown(row[:-6])
        findings = shown.findings if extracted == row[3] else Findings.model_validate_json(extracted)
    return StoredPaper(shown, Extraction(findings, extractors, signature, bool(failed)), added_in, bool(corrected))


def shown(database: Database, ids: Iterable[str] | None = None, min_confidence: float = 0) -> Iterator[LibraryPaper]:
    """Papers as the graph shows them: all in id order, or those of `ids` that exist."""
    if ids is None:
        rows: Iterable[Any] = database.execute(f"SELECT {_SHOWN} FROM papers ORDER BY id")
    else:
        rows = (row for each in ids for row in database.execute(f"SELECT {_SHOWN} FROM papers WHERE id = ?", (each,)))
    return (_shown(row, min_confidence) for row in rows)


def _shown(row: Any, min_confidence: float = 0) -> LibraryPaper:
    with reading(row[0]):
        findings = Findings.model_validate_json(row[3])
        return _with_findings(row, findings.at_least(min_confidence) if min_confidence else findings)


def _with_findings(row: Any, findings: Findings) -> LibraryPaper:
    paper_id, identifiers, label, _, *columns = row
    paper = _paper(*columns)
    return LibraryPaper(id=paper_id, identifiers=from_json(identifiers), label=label, paper=paper, findings=findings)


class _Links(Frozen, extra="ignore"):
    links: tuple[Link, ...] = ()


def without_figures(database: Database, paper_id: str) -> LibraryPaper:
    """For a list of thousands of papers that quotes only their links. Figures take longer to unpack than the rest."""
    with reading(paper_id):
        row = database.execute(f"SELECT {_SHOWN} FROM papers WHERE id = ?", (paper_id,)).fetchone()
        return _with_findings(row, Findings(links=_Links.model_validate_json(row[3]).links))


def without_findings(database: Database, paper_id: str) -> Paper:
    with reading(paper_id):
        return _paper(*database.execute(f"SELECT {_PAPER} FROM papers WHERE id = ?", (paper_id,)).fetchone())


def texts(database: Database, paper_id: str) -> list[str]:
    """Those of its title, abstract and body that it has."""
    with reading(paper_id):
        row = database.execute("SELECT title, abstract, body FROM papers WHERE id = ?", (paper_id,)).fetchone()
    return [text for text in row if text]


def _paper(details: str, authors: str, *columns: Any) -> Paper:
    return Paper(**from_json(details), authors=from_json(authors), **dict(zip(_PAPER_COLUMNS, columns, strict=True)))


def put(database: Database, stored: StoredPaper, old: StoredPaper | None) -> None:
    """Save a paper over its `old` version, with all that follows from it."""
    from kg.store import derived  # Slow to load, and no reader needs it.

    looks_different = old is None or old.shown != stored.shown
    if old and looks_different:
        derived.remove(database, old.shown.id)
    row = _row(stored)
    columns, values = ", ".join(row), ", ".join(f":{name}" for name in row)
    database.execute(
        f"INSERT INTO papers ({columns}) VALUES ({values}) ON CONFLICT (id) DO UPDATE SET ({columns}) = ({values})", row
    )
    if looks_different:
        derived.add(database, stored.shown, old.shown if old else None)


def _row(stored: StoredPaper) -> dict[str, object]:
    shown, paper, extraction = stored.shown, stored.shown.paper, stored.extraction
    findings = shown.findings.model_dump_json(exclude_defaults=True)
    extracted = extraction.findings.model_dump_json(exclude_defaults=True)
    return {
        "id": shown.id,
        "added_in": stored.added_in,
        "year": paper.year,
        "extractors": extraction.extractors,
        "signature": extraction.signature,
        "failed": extraction.failed,
        "corrected": stored.corrected,
        "label": shown.label,
        "identifiers": json.dumps(shown.identifiers, ensure_ascii=False),
        "authors": json.dumps(paper.authors, ensure_ascii=False),
        "details": paper.model_dump_json(exclude={"authors", *_PAPER_COLUMNS}, exclude_defaults=True),
        "extracted": extracted,
        "findings": None if findings == extracted else findings,
        **{name: getattr(paper, name) for name in _PAPER_COLUMNS},
    }


def delete(database: Database, paper_id: str) -> None:
    from kg.store import derived
    from kg.store.citations import table as citations

    derived.remove(database, paper_id)
    citations.remove(database, paper_id)
    database.execute("DELETE FROM papers WHERE id = ?", (paper_id,))
