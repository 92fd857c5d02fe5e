"""The version of the readers of whole papers: a hash of their code and data, so that `kg refresh` notices a change."""

from functools import cache
from pathlib import Path

from kg.extract.version import hash_files
from kg.resources import DATA

_PACKAGE = Path(__file__).parents[1]
_CODE = ("sources/documents", "sources/fields", "text")


@cache
def readers_version() -> str:
    code = [path for folder in _CODE for path in (_PACKAGE / folder).rglob("*.py")]
    return hash_files([*code, *DATA.glob("readers/*.toml")])
