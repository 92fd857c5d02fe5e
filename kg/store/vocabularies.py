"""The vocabularies that stored findings and the query index were made with, kept to tell what has changed since."""

from pydantic import TypeAdapter, ValidationError

from kg.store.database import Database
from kg.vocabulary import Term, Vocabulary

_TERMS = TypeAdapter(list[Term])
_PREFIX = "vocabulary "


def remember(database: Database, vocabulary: Vocabulary) -> None:
    name = _PREFIX + vocabulary.fingerprint
    if not database.column("SELECT 1 FROM settings WHERE name = ?", name):
        database.set_setting(name, _TERMS.dump_json(list(vocabulary.terms.values()), exclude_defaults=True).decode())


def fingerprints(database: Database) -> list[str]:
    names = database.column("SELECT name FROM settings WHERE name LIKE ?", f"{_PREFIX}%")
    return [name.removeprefix(_PREFIX) for name in names]


def recall(database: Database, fingerprint: str) -> Vocabulary | None:
    try:
        return Vocabulary(_TERMS.validate_json(database.setting(_PREFIX + fingerprint) or ""))
    except ValidationError:  # Written by a release whose terms had another shape.
        return None


def forget_unused(database: Database) -> None:
    signatures = " ".join(database.column("SELECT DISTINCT signature FROM papers"))
    signatures += f" {database.setting('index vocabulary')}"
    unused = [(_PREFIX + each,) for each in fingerprints(database) if each not in signatures]
    database.executemany("DELETE FROM settings WHERE name = ?", unused)
