"""More papers than the corpus has: copies of it, varied so that each is a paper of its own."""

import gzip
import json
import re
from pathlib import Path
from typing import Any

OWN_NAME = re.compile(r"[A-Z]\w{2,}(?=:)")


def write(corpus: Path, numbers: range, path: Path) -> Path:
    """These papers of the endless row of copies, whose first copy is the corpus itself."""
    with gzip.open(corpus, "rt", encoding="utf-8") as lines:
        originals = [json.loads(line) for line in lines]
    with path.open("w", encoding="utf-8") as file:
        for copy, at in (divmod(number, len(originals)) for number in numbers):
            print(json.dumps(varied(originals[at], copy, at) if copy else originals[at]), file=file)
    return path


def varied(paper: dict[str, Any], copy: int, at: int) -> dict[str, Any]:
    """With an arXiv id of a future year, one more sentence, and another name for the system in its title.

    So the open-ended names grow with the library, as real ones do.
    """
    title, abstract = paper["title"], f"{paper['abstract']} This is variant {copy} of study {at}."
    if name := OWN_NAME.match(title):
        title, abstract = (re.sub(rf"\b{name[0]}\b", name[0] + letter(copy), text) for text in (title, abstract))
    return paper | {"id": f"{30 + copy}01.{at:05}", "title": title, "abstract": abstract}


def letter(copy: int) -> str:
    return chr(ord("a") + copy % 26)


def origin(paper_id: str) -> tuple[int, int] | None:
    """Which copy a paper is in, and its place there. None for a paper of the corpus."""
    found = re.fullmatch(r"([3-9]\d)01\.(\d{5})", paper_id)
    return (int(found[1]) - 30, int(found[2])) if found else None
