"""Reads vocabulary folders, and reports all their faults at once."""

import csv
import io
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from kg.errors import InputError, VocabularyError
from kg.files import decode
from kg.model import Kind
from kg.resources import DATA
from kg.vocabulary.catalogue import Vocabulary
from kg.vocabulary.cues import parse_cue
from kg.vocabulary.lexicon import spelling_key
from kg.vocabulary.terms import Specs, Term

FILES: dict[str, Kind] = {
    "architectures.csv": "architecture",
    "hardware.csv": "hardware",
    "software.csv": "software",
    "workloads.csv": "workload",
    "techniques.csv": "technique",
    "features.csv": "feature",
    "number-formats.csv": "format",
    "bottlenecks.csv": "bottleneck",
}
_LISTS = ("aliases", "ambiguous", "cues", "broader", "architectures")
_SPECS = tuple(Specs.model_fields)
_COLUMNS = [name for name in (*Term.model_fields, *_SPECS) if name not in ("kind", "specs")]
_SLUG = re.compile(r"[a-z0-9][a-z0-9.+_-]*")


def load_vocabulary(extra: Path | None = None) -> Vocabulary:
    """The shipped vocabulary, plus the files of the same names in `extra`.

    A row in `extra` with a known id adds its aliases and cues to that term, and replaces the other cells it fills.
    """
    if extra is None or not any(extra.glob("*.csv")):
        return _shipped()
    return _Loader(checks=True).load(DATA, extra)


@cache
def _shipped() -> Vocabulary:
    """Every command waits for this, so it is the tests that check these files against each other."""
    return _Loader(checks=False).load(DATA)


class _Loader:
    def __init__(self, *, checks: bool) -> None:
        self.checks = checks
        self.terms: dict[str, Term] = {}
        self.places: dict[str, str] = {}
        self.faults: list[str] = []

    def load(self, *folders: Path) -> Vocabulary:
        for folder in folders:
            for path in sorted(folder.glob("*.csv")):
                if path.name in FILES:
                    self._read(path, FILES[path.name])
                else:
                    self.faults.append(f"{path}: not a vocabulary file; name it one of {', '.join(FILES)}")
        vocabulary = Vocabulary(self.terms.values())
        if self.checks:
            self._check(vocabulary)
        if self.faults:
            raise VocabularyError("\n  ".join(["The vocabulary cannot be used until this is put right:", *self.faults]))
        return vocabulary

    def _check(self, vocabulary: Vocabulary) -> None:
        self.faults.extend(self._broken_references())
        if not self.faults:
            circular = (key for key in self.terms if key in vocabulary.ancestors(key))
            self.faults.extend(f"{self.places[key]}: {key} is broader than itself" for key in circular)
        self.faults.extend(self._clashes())

    def _read(self, path: Path, kind: Kind) -> None:
        seen: set[str] = set()
        in_file = f"{path}, line "
        for line, row in self._rows(path):
            place = f"{in_file}{line}"
            try:
                term = self._term(row, kind)
            except ValidationError as error:
                self.faults.extend(f"{place}: {fault['loc'][-1]}: {fault['msg']}" for fault in error.errors())
            except ValueError as error:
                self.faults.append(f"{place}: {error}")
            else:
                if term.id in seen:
                    self.faults.append(f"{place}: the id {term.slug!r} is already used at {self.places[term.id]}")
                seen.add(term.id)
                self.terms[term.id], self.places[term.id] = term, place

    def _rows(self, path: Path) -> Iterator[tuple[int, dict[str, str]]]:
        try:
            text = decode(path.read_bytes(), path)
            delimiter = max(",;\t", key=text.lstrip().partition("\n")[0].count)
            reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, strict=True)
            rows = [(reader.line_num, cells) for row in reader if any(cells := list(map(str.strip, row)))]
        except InputError as error:
            self.faults.append(str(error))
            return
        except (OSError, csv.Error) as error:
            self.faults.append(f"{path}: cannot be read as CSV ({error})")
            return
        header = [cell.lower() for cell in rows[0][1]] if rows else []
        if unknown := [name for name in header if name and name not in _COLUMNS]:
            self.faults.append(f"{path}: unknown column {unknown[0]!r}; the first line may name {', '.join(_COLUMNS)}")
            return
        for line, cells in rows[1:]:
            if any(cells[len(header) :]):
                self.faults.append(f"{path}, line {line}: more cells than columns; separate aliases with |")
            else:
                yield line, {name: cell for name, cell in zip(header, cells, strict=False) if cell}

    def _term(self, row: dict[str, str], kind: Kind) -> Term:
        slug = row.pop("id", "").lower()
        if not _SLUG.fullmatch(slug):
            raise ValueError(f"the id must be letters, digits and hyphens, such as rtx-7090, not {slug!r}")
        key = f"{kind}/{slug}"
        known = self.terms.get(key)
        fields: dict[str, Any] = known.model_dump() if known else {"id": key, "kind": kind}
        for name, cell in row.items():
            if name in _LISTS:
                items = [item.strip() for item in cell.split("|") if item.strip()]
                prefix = {"broader": f"{kind}/", "architectures": "architecture/"}.get(name, "")
                fields[name] = tuple(dict.fromkeys((*fields.get(name, ()), *(prefix + item for item in items))))
            elif name in _SPECS:
                fields.setdefault("specs", {})[name] = cell
            elif name == "name" and "name" in fields:
                fields["aliases"], fields[name] = (*fields["aliases"], fields[name]), cell
            else:
                fields[name] = f"architecture/{cell.lower()}" if name == "architecture" else cell
        for cue in fields.get("cues", ()) if self.checks else ():
            parse_cue(cue)
        return Term.model_validate(fields)

    def _broken_references(self) -> Iterator[str]:
        for term in self.terms.values():
            for other in filter(None, (*term.broader, term.architecture, *term.architectures)):
                if other not in self.terms:
                    kind, _, slug = other.partition("/")
                    yield f"{self.places[term.id]}: there is no {kind} with the id {slug!r}"

    def _clashes(self) -> Iterator[str]:
        owners: dict[tuple[str, str], Term] = {}
        for term in self.terms.values():
            for key, spelling in {spelling_key(term, spelling): spelling for spelling in term.spellings}.items():
                if not key:
                    yield f"{self.places[term.id]}: the spelling {spelling!r} has no letter or digit"
                elif (owner := owners.setdefault((term.group, key), term)) is not term:
                    yield (
                        f"{spelling!r} is a spelling of both {owner.name} ({self.places[owner.id]})"
                        f" and {term.name} ({self.places[term.id]})"
                    )
