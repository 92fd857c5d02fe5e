"""The papers that `kg list` shows."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from kg.files import recovered
from kg.store.database import Database, reading


class Listed(NamedTuple):
    id: str
    date: str | None
    label: str


def containing(database: Database, words: Sequence[str]) -> list[Listed]:
    """The papers whose ids, label, authors or abstract hold every word, in id order.

    A word may be part of a longer one, and its punctuation counts: "blas" finds cuBLAS, and "C++" does not find C.
    The search index knows neither, so the text itself is compared.
    """
    if not words:
        return database.rows(Listed, "SELECT id, date, label FROM papers ORDER BY id")
    wanted = [recovered(word).casefold() for word in words]
    # Neither JSON nor line breaks change a run of letters and digits, so these are looked for in the row as it stands.
    # Only for a word with other signs, such as "C++", is a row that has its longest run unpacked.
    runs = [max(re.findall(r"\w*", word), key=len) for word in wanted]
    query = "SELECT id, date, label, identifiers, abstract, authors FROM papers"
    found = []
    for paper_id, date, label, identifiers, abstract, authors in database.execute(query):
        text = f"{paper_id} {identifiers} {label} {abstract or ''} {authors}".casefold()
        if runs != wanted and all(run in text for run in runs):
            with reading(paper_id):
                parts = [paper_id, *json.loads(identifiers), label, abstract or "", *json.loads(authors)]
                text = " ".join(" ".join(parts).casefold().split())
        if all(map(text.__contains__, wanted)):
            found.append(Listed(paper_id, date, label))
    return sorted(found)
