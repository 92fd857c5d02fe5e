"""An extractor's version is a hash of its code, data and weights, so that `kg refresh` cannot miss a change.

The vocabulary is left out: it has a fingerprint of its own, and a change to it affects only some papers.
"""

import hashlib
import sys
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from kg.extract.document import Document
from kg.extract.protocol import Extractor
from kg.resources import DATA

_PACKAGE = Path(__file__).parents[1]
_CODE = ("extract", "model", "text", "vocabulary")


class BuiltIn:
    @property
    def version(self) -> str:
        return our_version(learned=False)

    def prepare(self, documents: Sequence[Document]) -> None:
        """May do ahead, for several papers at once, what `extract` would otherwise do for each."""


def full_version(extractor: Extractor) -> str:
    """A plug-in's own version, with a hash of its files in case its author forgot to raise that."""
    if isinstance(extractor, BuiltIn):
        return extractor.version
    return f"{extractor.version}+{hash_files(plugin_files(type(extractor).__module__))}"


def plugin_files(module: str) -> list[Path]:
    """A lone module, or all files of the package that a loaded module is in."""
    location = getattr(sys.modules.get(module.rpartition(".")[0] or module), "__file__", None)
    if not location:
        return []
    path = Path(location)
    files = path.parent.rglob("*") if path.stem == "__init__" else [path]
    return [file for file in files if file.is_file() and "__pycache__" not in file.parts]


@cache
def our_version(*, learned: bool) -> str:
    code = [path for folder in _CODE for path in (_PACKAGE / folder).rglob("*.py")]
    data = [path for path in (*DATA.glob("*"), *DATA.glob("models/*")) if path.suffix in (".txt", ".toml", ".npz")]
    return hash_files(
        path
        for path in code + data
        if learned or not (_PACKAGE / "extract" / "learned" in path.parents or path.suffix == ".npz")
    )


def hash_files(files: Iterable[Path]) -> str:
    """The same wherever the files are installed, and whichever line ends a checkout gave them."""
    digests = sorted(hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).digest() for path in files)
    return hashlib.sha256(b"".join(digests)).hexdigest()[:12]
