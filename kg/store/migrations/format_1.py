"""From format 1, of release 0.1.0.

Its tables are set aside, and each paper is saved again in the usual way, which fills the derived tables.
Nothing is extracted again, so the library shows what it showed before.
"""

import json
import logging
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from kg.errors import KgError
from kg.files import decode
from kg.model import Findings, LibraryPaper, Paper
from kg.store import documents, papers, records, schema
from kg.store.corrections import file
from kg.store.corrections.in_library import UNQUOTED_SETTING
from kg.store.database import Database
from kg.store.identity.record import Record, Strength
from kg.store.papers import Extraction, StoredPaper

log = logging.getLogger(__name__)

_KEPT = ("settings", "adds", "records", "names", "papers")


def migrate(database: Database, corrections: bytes) -> None:
    database.text_factory = lambda stored: stored.decode(errors="replace")  # Damage must not stop the rest.
    for index in database.column("SELECT name FROM sqlite_master WHERE type = 'index' AND sql IS NOT NULL"):
        database.execute(f'DROP INDEX "{index}"')
    for table in ("uses", "unindexed"):
        database.execute(f"DROP TABLE {table}")
    for table in _KEPT:
        database.execute(f"ALTER TABLE {table} RENAME TO old_{table}")
    schema.create(database)

    database.execute("INSERT INTO settings SELECT * FROM old_settings WHERE name NOT LIKE 'index%'")
    database.execute("INSERT INTO adds SELECT * FROM old_adds")
    # Whatever a record answered to, it goes on answering to.
    database.execute("INSERT INTO names SELECT name, record, ? FROM old_names", (Strength.FORMER,))
    query = "SELECT record, name FROM old_names WHERE strength = ? AND name GLOB 'text-*'"
    text_ids = dict(database.execute(query, (Strength.SHARED,)))
    for key, paper_id, added_in, content in _take_rows(database, "old_records"):
        try:
            record = Record(Paper.model_validate_json(content), key, text_ids.get(key))
            records.put(database, record, added_in=added_in)
            if record.file:
                documents.mark(database, key, record.file, readers="")
            records.assign(database, [key], paper_id)
        except ValueError:  # It stays as it is, for `kg check --repair`.
            database.execute(
                "INSERT INTO records (key, place, paper, added_in, content) VALUES (?1, ?1, ?2, ?3, ?4)",
                (key, paper_id, added_in, content),
            )
    for row in _take_rows(database, "old_papers"):
        try:
            papers.put(database, _stored_paper(row), old=None)
        except (ValueError, TypeError):
            log.warning("The stored paper %s is damaged and left out. `kg check --repair` brings it back.", row[0])
    database.set_setting(UNQUOTED_SETTING, "\n".join(_lines(corrections)))
    for table in _KEPT:
        database.execute(f"DROP TABLE old_{table}")


def _lines(corrections: bytes) -> Iterator[str]:
    """The corrections that the release accepted, each as `format_line` writes it."""
    with suppress(KgError):
        for line in decode(corrections).splitlines():
            with suppress(KgError):
                if correction := file.parse_line(line):
                    yield file.format_line(correction)


def _take_rows(database: Database, table: str) -> Iterator[Any]:
    """Each row is deleted as it is given, so that its space is used again and the file does not double."""
    while row := database.execute(f"SELECT rowid, * FROM {table} ORDER BY rowid LIMIT 1").fetchone():
        database.execute(f"DELETE FROM {table} WHERE rowid = ?", (row[0],))
        yield row[1:]


def _stored_paper(row: Any) -> StoredPaper:
    paper_id, added_in, _, extractors, signature, failed, corrected, label, identifiers, content, extracted, shown = row
    paper = LibraryPaper(
        id=paper_id,
        identifiers=json.loads(identifiers),
        label=label,
        paper=Paper.model_validate_json(content),
        findings=_findings(shown or extracted),
    )
    extraction = Extraction(_findings(extracted), extractors, signature, bool(failed))
    return StoredPaper(paper, extraction, added_in, bool(corrected))


def _findings(stored: str) -> Findings:
    """Findings from their JSON in format 1, which leaves out each field that had its default value."""
    findings = json.loads(stored)
    claims = [{"direction": "better", **claim} for claim in dict(findings).get("claims", ())]
    return Findings.model_validate({**findings, "claims": claims})
